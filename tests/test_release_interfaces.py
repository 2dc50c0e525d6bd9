"""What was written against an earlier release keeps working."""

import argparse
import dataclasses
import inspect
import json
from operator import attrgetter

import pytest
from fairseq import criterions, models, optim, tasks

import chinese_nlp_plugin
from chinese_nlp_plugin.cli.main import build_parser
from tests.releases import FIXTURES


def recorded_in(section):
    """Each entry of one section of each release's interface."""
    return [
        pytest.param(name, recorded, id=f"{path.parent.name}-{name}")
        for path in sorted(FIXTURES.glob("release_*/interface.json"))
        for name, recorded in json.loads(path.read_bytes())[section].items()
    ]


@pytest.mark.parametrize(("name", "recorded"), recorded_in("calls"))
def test_a_documented_call_takes_the_same_arguments(name, recorded):
    parameters = inspect.signature(attrgetter(name)(chinese_nlp_plugin)).parameters.values()
    now = [parameter for parameter in parameters if parameter.name != "self"]
    by_position = [each for each, kind in recorded if kind == "POSITIONAL_OR_KEYWORD"]
    positional = [each.name for each in now if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert positional[: len(by_position)] == by_position
    assert {each.name for each in now} >= dict(recorded).keys()
    assert {each.name for each in now if each.default is each.empty} <= set(by_position)


@pytest.mark.parametrize(("command", "recorded"), recorded_in("commands"))
def test_a_command_has_the_same_flags_and_choices(command, recorded):
    actions = build_parser()._actions
    (commands,) = (each for each in actions if isinstance(each, argparse._SubParsersAction))
    flags = commands.choices[command]._option_string_actions
    for flag, choices in recorded.items():
        assert set(choices) <= set(flags[flag].choices or ())


@pytest.mark.parametrize(("kind", "recorded"), recorded_in("fairseq"))
def test_fairseq_has_the_same_names_and_options(kind, recorded):
    chinese_nlp_plugin.register()
    registries = {
        "tasks": tasks.TASK_DATACLASS_REGISTRY,
        "models": models.MODEL_DATACLASS_REGISTRY,
        "criterions": criterions.CRITERION_DATACLASS_REGISTRY,
        "optimizers": optim.OPTIMIZER_DATACLASS_REGISTRY,
    }
    for name, options in recorded.items():
        assert set(options) <= {field.name for field in dataclasses.fields(registries[kind][name])}
