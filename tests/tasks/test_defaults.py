"""What a command line means once the plugin has filled in the flags that it leaves out."""

import pytest
from fairseq import options, tasks
from fairseq.dataclass.utils import convert_namespace_to_omegaconf

import chinese_nlp_plugin
from chinese_nlp_plugin import InputError
from chinese_nlp_plugin.corpora.preparation import prepared
from chinese_nlp_plugin.corpora.records import Report
from tests import toy
from tests.commands import ROOT, TINY_LSE

chinese_nlp_plugin.register()

LSE, TAGGER = "--arch=transformer_lse_plus", "--arch=bert_bigru_mha_crf"
STORED = ROOT / "tests" / "fixtures" / "release_2"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("data")
    for job, examples in {"spelling": toy.pairs(9), "entities": toy.taggings(9)}.items():
        prepared.write(root / job, job, {"train": examples}, Report())
    toy.write(root / "binarized/train.src-tgt.src.idx", "")
    for side in ("src", "tgt"):
        toy.write(root / f"binarized/dict.{side}.txt", "学 1\n")
    return root


def parse(*argv, parser=options.get_training_parser, function=options.parse_args_and_arch):
    return function(parser(), list(map(str, argv)))


@pytest.mark.parametrize("arch", ["transformer_lse", "transformer_lse_plus"])
@pytest.mark.parametrize(
    ("folder", "task", "criterion"),
    [
        ("spelling", "spelling_correction", "spelling_cross_entropy"),
        ("binarized", "translation", "label_smoothed_cross_entropy"),
    ],
)
def test_the_plain_command_has_the_papers_training(data, arch, folder, task, criterion):
    args = parse(data / folder, "--arch", arch)
    assert (args.task, args.criterion, args.label_smoothing) == (task, criterion, 0.1)
    assert (args.optimizer, args.lr, args.max_tokens) == ("adam", [5e-4], 4096)
    assert args.lr_scheduler == "inverse_sqrt"
    assert (args.warmup_init_lr, args.warmup_updates) == (1e-7, 4000)


def test_the_tagger_brings_its_task_and_criterion(data):
    args = parse(data / "entities", TAGGER)
    assert (args.task, args.criterion) == ("entity_tagging", "crf_likelihood")
    assert (args.optimizer, args.best_checkpoint_metric) == ("grouped_adam", "f1")


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--warmup-updates", 7, "--lr=1"], {"warmup_updates": 7, "lr": [1], "optimizer": "adam"}),
        (["--label-smoothing=0"], {"label_smoothing": 0}),
        (["--batch-size=8"], {"batch_size": 8, "max_tokens": None}),
        (["--lr-scheduler=fixed"], {"warmup_updates": 0, "lr": [5e-4]}),
        (["--optimizer=sgd"], {"optimizer": "sgd", "max_tokens": 4096}),
        (["--best-checkpoint-metric=loss"], {"maximize_best_checkpoint_metric": False}),
        (["--init-from", "spelling"], {"optimizer": "grouped_adam"}),
    ],
)
def test_a_flag_that_is_given_wins(data, flags, expected):
    args = vars(parse(data / "spelling", LSE, *flags))
    assert {name: args[name] for name in expected} == expected


@pytest.mark.parametrize(
    "flags",
    [
        ["binarized", LSE, "--optimizer=adam", "--max-tokens=99"],
        ["binarized", "--arch=transformer"],
        ["spelling", LSE, "--task=spelling_correction", "--optimizer=adam", "--batch-size=8"],
        [
            *("entities", TAGGER, "--task=entity_tagging", "--criterion=crf_likelihood"),
            *("--optimizer=grouped_adam", "--max-tokens=99"),
        ],
    ],
)
def test_a_command_that_needs_no_defaults_gets_none(data, flags):
    argv = data / flags[0], *flags[1:]
    assert parse(*argv) == parse(*argv, function=options.parse_args_and_arch.__wrapped__)


@pytest.mark.parametrize("flag", ["--slips", "--error-rate=0.1", "--init-from=spelling"])
def test_a_flag_of_the_spelling_task_chooses_that_task(data, flag):
    assert parse(data / "binarized", LSE, flag).task == "spelling_correction"
    assert parse(data / "binarized", LSE, "--seed=2", "--source-lang=src").task == "translation"


@pytest.mark.parametrize("parser", [options.get_generation_parser, options.get_validation_parser])
@pytest.mark.parametrize(
    ("name", "task"), [("spelling.pt", "spelling_correction"), ("entities.pt", "entity_tagging")]
)
def test_decoding_takes_the_task_from_the_checkpoint(data, parser, name, task):
    assert parse(data, "--path", STORED / name, parser=parser).task == task


def test_a_checkpoint_that_cannot_be_read_is_left_to_fairseq(data):
    args = parse(data, "--path", data / "absent.pt", parser=options.get_generation_parser)
    assert args.task == "translation"


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["spelling", "--arch=transformer"], "--lse-bias none"),
        (["spelling", "--arch=transformer", "--task=spelling_correction"], "--task translation"),
        (["spelling", LSE, "--task=translation"], "leave out --task"),
        (["entities", LSE, "--task=entity_tagging"], "--arch bert_bigru_mha_crf"),
        (["binarized", TAGGER, "--task=translation"], "--task entity_tagging"),
        (
            ["spelling", LSE, *TINY_LSE, "--finetune-from-model", STORED / "spelling.pt"],
            "--init-from",
        ),
    ],
)
def test_a_habit_that_cannot_work_is_told_what_does(data, flags, advice):
    with pytest.raises(InputError, match=advice):
        cfg = convert_namespace_to_omegaconf(parse(data / flags[0], *flags[1:]))
        tasks.setup_task(cfg.task).build_model(cfg.model)
