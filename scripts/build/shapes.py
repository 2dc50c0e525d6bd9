"""Rebuild shapes.txt and twins.txt, in chinese_nlp_plugin/text, from the glyphs of an open font.

    python scripts/build/shapes.py NotoSansCJK-Regular.ttc --index 2

Each GB2312 character is drawn, blurred and whitened, so that strokes which most characters share
count for little. Two characters are alike if the whole glyphs are, or their right or lower parts,
where the phonetic component usually stands. A rare character is the twin of a common one if the
whole glyphs are nearly the same. The shipped tables come from Noto Sans CJK SC (SIL Open Font
License 1.1).

Rerankers are fitted on shapes.txt: other look-alikes move the confidences of every stored one.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from chinese_nlp_plugin.text import shapes
from chinese_nlp_plugin.text.characters import fold, in_gb2312, is_common

Matrix = NDArray[np.float32]
UNIFIED_HAN = [chr(code) for code in range(0x4E00, 0x9FA6)]
SIZE = 32
TWIN_SIMILARITY = 0.75  # Below it come true words, such as 一抔土 beside 一杯土.


def draw(character: str, font: ImageFont.FreeTypeFont) -> Matrix:
    image = Image.new("L", (2 * SIZE, 2 * SIZE))
    ImageDraw.Draw(image).text((SIZE, SIZE), character, fill=255, font=font, anchor="mm")
    blurred = image.filter(ImageFilter.GaussianBlur(1.8)).resize((SIZE, SIZE))
    return np.asarray(blurred, dtype=np.float32)


def whitened(glyphs: Matrix, typical: Matrix) -> Matrix:
    """Return a unit vector for each glyph, half-whitened by the ``typical`` glyphs' variance."""
    flat = typical.reshape(len(typical), -1)
    centred = flat - flat.mean(0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    features = (glyphs.reshape(len(glyphs), -1) - flat.mean(0)) @ axes[:, -200:]
    features /= variances[-200:] ** 0.25
    return np.asarray(features / np.linalg.norm(features, axis=1, keepdims=True), dtype=np.float32)


def similarity(glyphs: Matrix) -> Matrix:
    """Return the cosine between each two of the glyphs."""
    features = whitened(glyphs, glyphs)
    return features @ features.T


def look_alike_rows(characters: Sequence[str], glyphs: Matrix) -> Iterator[str]:
    """Yield each character, followed by its look-alikes."""
    edge = SIZE * 3 // 8
    parts = np.maximum(similarity(glyphs[:, :, edge:]), similarity(glyphs[:, edge:]))
    scores = (similarity(glyphs) + parts) / 2
    scores[:, [not is_common(c) for c in characters]] -= 0.1  # Errors mostly hit common characters.
    np.fill_diagonal(scores, -1)
    nearest = np.argsort(-scores, axis=1)[:, : shapes.LOOK_ALIKES]
    for index, row in enumerate(nearest):
        yield "".join(characters[each] for each in (index, *row))


def twin_rows(
    characters: Sequence[str], glyphs: Matrix, font: ImageFont.FreeTypeFont
) -> Iterator[str]:
    """Yield each rare character that has a twin among the common ones, followed by that twin."""
    rare = [c for c in UNIFIED_HAN if not (in_gb2312(c) or is_common(c))]
    rare_glyphs = np.stack([draw(character, font) for character in rare])
    scores = whitened(rare_glyphs, glyphs) @ whitened(glyphs, glyphs).T
    scores[:, [not is_common(c) for c in characters]] = -1
    for character, row in zip(rare, scores, strict=True):
        twin = characters[row.argmax()]
        is_a_form_of_another = fold(character) not in (character, twin)
        if row.max() >= TWIN_SIMILARITY and not is_a_form_of_another:
            yield character + twin


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the tables of look-alike characters.")
    parser.add_argument("font")
    parser.add_argument("--index", type=int, default=0, help="the face within a .ttc file")
    args = parser.parse_args()

    font = ImageFont.truetype(args.font, 2 * SIZE - 4, index=args.index)
    characters = [c for c in UNIFIED_HAN if in_gb2312(c)]
    glyphs = np.stack([draw(character, font) for character in characters])
    tables = {
        "shapes.txt": look_alike_rows(characters, glyphs),
        "twins.txt": twin_rows(characters, glyphs, font),
    }
    for name, rows in tables.items():
        text = "".join(f"{row}\n" for row in rows)
        Path(shapes.__file__).with_name(name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
