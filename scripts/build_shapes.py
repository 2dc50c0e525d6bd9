"""Rebuild chinese_nlp_plugin/text/shapes.txt from the glyphs of an open font.

    python scripts/build_shapes.py NotoSansCJK-Regular.ttc --index 2

Each GB2312 character is drawn, blurred and whitened, so that strokes which most characters share
count for little. Two characters are alike if the whole glyphs are, or their right or lower parts,
where the phonetic component usually stands. The shipped table comes from Noto Sans CJK SC
(SIL Open Font License 1.1).
"""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from chinese_nlp_plugin.text import shapes
from chinese_nlp_plugin.text.characters import in_gb2312, is_common

Matrix = NDArray[np.float32]
SIZE = 32


def draw(character: str, font: ImageFont.FreeTypeFont) -> Matrix:
    image = Image.new("L", (2 * SIZE, 2 * SIZE))
    ImageDraw.Draw(image).text((SIZE, SIZE), character, fill=255, font=font, anchor="mm")
    blurred = image.filter(ImageFilter.GaussianBlur(1.8)).resize((SIZE, SIZE))
    return np.asarray(blurred, dtype=np.float32)


def similarity(glyphs: Matrix) -> Matrix:
    """Cosines between half-whitened images."""
    flat = glyphs.reshape(len(glyphs), -1)
    flat = flat - flat.mean(0)
    variances, axes = np.linalg.eigh(flat.T @ flat)
    features = flat @ axes[:, -200:] / variances[-200:] ** 0.25
    features /= np.linalg.norm(features, axis=1, keepdims=True)
    return np.asarray(features @ features.T, dtype=np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the table of look-alike characters.")
    parser.add_argument("font")
    parser.add_argument("--index", type=int, default=0, help="the face within a .ttc file")
    args = parser.parse_args()

    font = ImageFont.truetype(args.font, 2 * SIZE - 4, index=args.index)
    characters = [c for c in map(chr, range(0x4E00, 0xA000)) if in_gb2312(c)]
    glyphs = np.stack([draw(character, font) for character in characters])
    edge = SIZE * 3 // 8
    parts = np.maximum(similarity(glyphs[:, :, edge:]), similarity(glyphs[:, edge:]))
    scores = (similarity(glyphs) + parts) / 2
    scores[:, [not is_common(c) for c in characters]] -= 0.1  # Errors mostly hit common characters.
    np.fill_diagonal(scores, -1)
    nearest = np.argsort(-scores, axis=1)[:, : shapes.LOOK_ALIKES]
    rows = ("".join(characters[j] for j in (i, *row)) + "\n" for i, row in enumerate(nearest))
    Path(shapes.__file__).with_suffix(".txt").write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
