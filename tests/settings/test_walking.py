import os
import random
import subprocess
from pathlib import Path

import pytest

from chinese_nlp_plugin.engine.inputs import ReadOptions
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.settings.config import CONFIG_NAME, read_config
from chinese_nlp_plugin.settings.resolving import Configs
from chinese_nlp_plugin.settings.walking import Walk
from tests import toy

FOLDERS = ["", "a/", "a/b/", "b/", "文 档/"]
PATTERNS = [
    *("*.txt", "!x.txt", "/x.md", "b/", "/b", "!b/", "a/b", "**/b/x.md", "a/**", "!a/x.md"),
    *("*", "!*/", "!*.md", "文*/", "# x.md", "!", "x.md ", "[xy].txt", "b", "!a", "!/a/b", "a/*"),
]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def walk(*names, summary=None, fixed=None):
    files = Walk(names, ReadOptions(), Configs(fixed and fixed.path), summary or Summary())
    return [file.name for file in files]


def touch(*names):
    for name in names:
        toy.write(Path(name), "")


def git(*arguments):
    command = ["git", "-c", f"core.excludesFile={os.devnull}", *arguments]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def test_it_ignores_what_git_ignores():
    git("init")
    touch(*(folder + name for folder in FOLDERS for name in ("x.md", "y.md", "x.txt")))
    rng = random.Random(0)
    for _ in range(60):
        lists = {"./.gitignore": 3, "a/.gitignore": 2, ".git/info/exclude": 1}
        chosen = {name: rng.sample(PATTERNS, count) for name, count in lists.items()}
        for name, patterns in chosen.items():
            toy.write(Path(name), "\r\n".join(patterns) + "\r\n")
        listed = git("ls-files", "-z", "--others", "--exclude-standard").split("\0")
        expected = {name for name in listed if name.endswith((".md", ".txt"))}
        assert set(walk(".")) == expected, chosen
        if in_folder := {name for name in expected if name.startswith("a/")}:
            assert set(walk("a")) == in_folder, chosen


def test_what_is_named_is_checked_unless_the_config_excludes_it():
    touch(".git/HEAD", "build/a.md", "drafts/a.md", "docs/old/a.md", "docs/b.md", "notes.adoc")
    toy.write(Path(".gitignore"), "build/\n")
    toy.write(Path(CONFIG_NAME), 'exclude = ["drafts/", "/docs/old"]')
    assert walk(".") == walk("docs") == ["docs/b.md"]
    summary = Summary()
    named = walk("build", "notes.adoc", "drafts/a.md", summary=summary)
    assert named == ["build/a.md", "notes.adoc"]
    assert summary.passed_over == ["drafts/a.md: left out by the setting exclude"]


def test_the_patterns_of_a_config_elsewhere_count_from_the_working_folder():
    touch("docs/a.md", "docs/old/a.md")
    config = read_config(toy.write(Path("ci/zh.toml"), 'exclude = ["docs/old"]'))
    assert walk("docs", fixed=config) == ["docs/a.md"]


def test_no_file_comes_twice_and_no_link_pipe_or_hidden_file_is_followed():
    touch("a/x.md", "a/y.md", ".venv/x.md", "~$x.docx")
    os.symlink("..", "a/loop")
    os.symlink("x.md", "a/z.md")
    os.mkfifo("pipe.txt")
    assert walk(".") == ["a/x.md", "a/y.md"]
    assert walk("a/y.md", ".", "a", "./a/", "a/loop/a/y.md") == ["a/y.md", "a/x.md"]
