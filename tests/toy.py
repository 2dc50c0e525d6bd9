"""A toy language, and tiny models of it. The sentences are generated and model-labelled."""

import json
import random
from dataclasses import asdict

import torch

from chinese_nlp_plugin.decoding.tags import tag_set, to_tags
from chinese_nlp_plugin.decoding.vocabulary import EOS, MASK_SYMBOL, PAD, Vocabulary
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from chinese_nlp_plugin.modules.tagger.network import TaggerConfig, TaggerNetwork
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.runtimes.torch.folder import torch_payload
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.storage.lse_config import LSEConfig
from chinese_nlp_plugin.storage.model_folder import ModelSpec
from chinese_nlp_plugin.text.differences import Pair

PEOPLE = ["李明", "王芳", "陈小红", "刘洋", "赵大伟"]
PLACES = ["上海", "广州", "杭州", "哈尔滨", "成都"]
TIMES = ["明天", "周末", "下午", "早上", "去年", "每天"]
DEEDS = ["学习数学", "参加比赛", "看电影", "买东西", "开会", "教英语"]
MISTAKES = {"学习": "学席", "比赛": "笔赛", "电影": "店影", "东西": "冬西", "英语": "英雨"}
CHARACTERS = "".join([*PEOPLE, *PLACES, *TIMES, *DEEDS, *MISTAKES.values(), "在和，。abc123这个"])
VOCABULARY = Vocabulary.of(CHARACTERS)

AWKWARD = [
    *" \t\u3000\u200b\u2028\x0b\x85\ufeff😀𠮷犇́éİßAＡ１“”…<>&\"'\\。！",
    *["\n", "\r\n", "<unk>", "</s>", "[MASK]", "👩‍👩‍👧", "電影", "這個", "iPhone 15"],
]


def taggings(count, seed=0):
    rng, found = random.Random(seed), {}
    while len(found) < count:
        people = rng.sample(PEOPLE, rng.randint(1, 2))
        place = rng.choice(PLACES)
        text = f"{'和'.join(people)}{rng.choice(TIMES)}在{place}{rng.choice(DEEDS)}。"
        names = [*((name, "PER") for name in people), (place, "LOC")]
        spans = [Entity(text.index(n), text.index(n) + len(n), n, label) for n, label in names]
        found[text] = Tagging(text, tuple(spans))
    return list(found.values())


def pairs(count, seed=0):
    found = []
    for index, tagging in enumerate(taggings(count, seed)):
        text = tagging.text
        for right, wrong in MISTAKES.items() if index % 3 else ():
            text = text.replace(right, wrong)
        found.append(Pair(text, tagging.text))
    return found


def awkward_text(rng, longest=40):
    parts = [*AWKWARD, *CHARACTERS, *DEEDS]
    return "".join(rng.choices(parts, k=rng.randint(0, longest)))


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def tsv(examples):
    return "".join(f"{pair.text}\t{pair.corrected}\n" for pair in examples)


def jsonl(examples):
    return "".join(json.dumps(asdict(example), ensure_ascii=False) + "\n" for example in examples)


def bio(examples):
    rows = ("".join(map("{}\t{}\n".format, t.text, to_tags(t))) for t in examples)
    return "\n".join(rows)


def save_bert(folder, seed=0):
    from transformers import BertConfig, BertForMaskedLM

    tokens = ["[PAD]", "[unused1]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##a"]
    tokens += reversed(VOCABULARY.symbols[4:])
    sizes = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 4}
    torch.manual_seed(seed)
    config = BertConfig(
        vocab_size=len(tokens), intermediate_size=64, initializer_range=0.1, **sizes
    )
    BertForMaskedLM(config).save_pretrained(folder)
    write(folder / "vocab.txt", "\n".join(tokens) + "\n")
    return folder


def lse(seed=0, **options):
    """An untrained corrector, in which nothing is left at zero."""
    sizes = {"embed_dim": 16, "ffn_embed_dim": 32, "layers": 2, "attention_heads": 2}
    sizes["bias_layers"] = [0, 1]
    both = {
        f"{side}_{name}": value for side in ("encoder", "decoder") for name, value in sizes.items()
    }
    config = asdict(LSEConfig(**both | options))
    torch.manual_seed(seed)
    source = [*VOCABULARY.symbols, *[MASK_SYMBOL] * config["slips"]]
    spec = ModelSpec("spelling", config, source, list(VOCABULARY.han().symbols))
    network = LSENetwork(spec)
    if network.decoder.prior is not None:
        network.decoder.prior.describe(network.target)
    return shaken(network)


def tagger(seed=0, **options):
    """An untrained tagger."""
    config = asdict(TaggerConfig(**{"embed_dim": 16, "rnn_dim": 8, "attention_heads": 2} | options))
    torch.manual_seed(seed)
    spec = ModelSpec("entities", config, list(VOCABULARY.symbols), tag_set(["LOC", "PER"]))
    return shaken(TaggerNetwork(spec))


def shaken(network):
    for parameter in network.parameters():
        parameter.data += 0.2 * torch.randn_like(parameter)
    return network.eval()


def save(network, folder):
    files = model_folder.folder_files(network.spec, "torch", torch_payload(network), "# A toy\n")
    model_folder.write_folder(folder, files)
    return folder


def sentences(lengths, size, seed=0):
    generator = torch.Generator().manual_seed(seed)
    rows = (torch.randint(4, size, (length,), generator=generator) for length in lengths)
    return [torch.cat([row, torch.tensor([EOS])]) for row in rows]


def padded(rows, side="right"):
    return torch.nn.utils.rnn.pad_sequence(rows, True, PAD, side)


def conllu(rows):
    """One sentence, from a ``form upos head relation [features]`` for each word."""
    lines = []
    for number, row in enumerate(rows, 1):
        form, upos, head, relation, features = [*row.split(), "_"][:5]
        lines.append(f"{number}\t{form}\t_\t{upos}\t_\t{features}\t{head}\t{relation}\t_\t_\n")
    return "".join(lines) + "\n"
