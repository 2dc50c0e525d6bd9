"""What a plain install must do. ``scripts/test_light_install`` and ``test_windows`` run this.

The argument is the source that the wheel was built from. Only the standard library is used, so that
nothing is installed for the test's sake.
"""

import importlib.util
import json
import re
import subprocess
import sys
import threading
import urllib.parse
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import chinese_nlp_plugin

COMMAND = Path(sys.executable).with_name("chinese-nlp")
MOST_MEGABYTES = 400
WRONG, RIGHT = "我们因该早点出发。", "我们应该早点出发。"


def run(*arguments, stdin="", status=0):
    done = subprocess.run([COMMAND, *arguments], input=stdin, capture_output=True, encoding="utf-8")
    assert done.returncode == status, (arguments, done.stdout, done.stderr)
    return done.stdout + done.stderr


@contextmanager
def server(*arguments, **streams):
    with subprocess.Popen([COMMAND, *arguments], **streams) as process:
        watchdog = threading.Timer(300, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def check_it_is_light():
    for module in ("torch", "fairseq", "transformers"):
        assert importlib.util.find_spec(module) is None, module
    megabytes = sum(path.lstat().st_size for path in Path(sys.prefix).rglob("*")) / 1e6
    print(f"Python {sys.version.split()[0]}: {megabytes:.0f} MB installed")
    assert megabytes <= MOST_MEGABYTES


def check_the_wheel_is_whole():
    def files(package):
        paths = (path.relative_to(package) for path in package.rglob("*") if path.is_file())
        return {path for path in paths if path.suffix != ".pyc" and not path.name.startswith(".")}

    installed = Path(chinese_nlp_plugin.__file__).parent
    assert installed.is_relative_to(sys.prefix)
    missing = files(Path(sys.argv[1], "chinese_nlp_plugin")) - files(installed)
    assert not missing, missing


def check_correct_and_tag():
    assert run("correct", stdin=WRONG).strip() == RIGHT
    tagged = json.loads(run("tag", "--format=jsonl", stdin="李明来到上海。"))
    assert [entity["text"] for entity in tagged["entities"]] == ["李明", "上海"]


def check_proofread():
    documents = {"a.md": f"# {WRONG}\n", "a.html": f"<p>{WRONG}</p>", "a.tex": f"{WRONG}\n"}
    documents |= {"a.yaml": f"a: {WRONG}\n", "a.po": f'msgid "a"\nmsgstr "{WRONG}"\n'}
    documents |= {"a.py": f"# {WRONG}\n"}
    for name, text in documents.items():
        Path(name).write_text(text, encoding="utf-8")
    report = run("proofread", "--checks=all", *documents, status=1)
    assert all(f"{name}:" in report for name in documents), report


def check_writing_under_a_chinese_name():
    Path("文稿").mkdir()
    Path("规则.tsv").write_text("帐户\t账户\n", encoding="utf-8")
    path, lines = Path("文稿", "第一章.txt"), "请在今天下午登录你的{}。\r\n然后修改密码。\r\n"
    path.write_bytes(lines.format("帐户").encode("gbk"))
    assert path.name in run("proofread", "--rules=规则.tsv", "文稿", status=1)
    run("proofread", "--rules=规则.tsv", "--write", "文稿")
    assert path.read_bytes() == lines.format("账户").encode("gbk")


def check_serve():
    with server("serve", "--port=0", stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        found = (re.search(rb"http://[\w.]+:\d+", line) for line in process.stdout)
        address = next(filter(None, found))[0].decode()
        ask = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        assert b"<script" in ask(address).read()
        form = urllib.parse.urlencode({"text": WRONG, "language": "zh-CN"}).encode()
        assert json.load(ask(f"{address}/v2/check", form))["matches"]


def check_lsp():
    document = {"uri": "untitled:a", "languageId": "plaintext", "version": 1, "text": WRONG}
    messages = [
        {"id": 1, "method": "initialize", "params": {"processId": None, "capabilities": {}}},
        {"method": "initialized", "params": {}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
    ]
    with server("lsp", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for message in messages:
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        process.stdin.flush()
        answer = {}
        while not answer.get("params", {}).get("diagnostics"):
            headers = b"".join(iter(lambda: process.stdout.readline().strip(), b""))
            answer = json.loads(process.stdout.read(int(re.search(rb"Length: (\d+)", headers)[1])))


def check_the_rest_names_its_extra():
    Path("pairs.tsv").write_text(f"{WRONG}\t{RIGHT}\n", encoding="utf-8")
    for arguments in (
        ["correct", "--runtime=torch"],
        ["export", "spelling", "--out=folder"],
        ["average", ".", "--out=mean.pt"],
        ["score", "spelling", "--gold=pairs.tsv", "--pred=pairs.tsv"],
        ["probe", "pairs.tsv", "--out=folder"],
    ):
        assert 'pip install ".[' in run(*arguments, stdin=WRONG, status=2), arguments


if __name__ == "__main__":
    for name, check in list(globals().items()):
        if name.startswith("check_"):
            check()
            print(name, "passed", flush=True)
