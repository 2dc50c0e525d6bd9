"""The language server, in a process of its own, under pytest-lsp's client."""

import ast
import asyncio
import re
import sys

import pytest
import pytest_lsp
from lsprotocol import types

from chinese_nlp_plugin.proofreading.checks.spelling.check import WRONG_CHARACTER
from tests.commands import ENVIRONMENT, ROOT

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


class Editor:
    """Keeps the texts that it has opened, and reads ranges by the protocol's own rules."""

    def __init__(self, client, encoding):
        self.client, self.encoding = client, encoding
        self.texts, self.versions = {}, {}

    def offset(self, uri, position):
        codec, unit = CODECS[self.encoding]
        text = self.texts[uri]
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position.line]
        return start + len(text[start:].encode(codec)[: unit * position.character].decode(codec))

    def span(self, uri, span):
        return self.offset(uri, span.start), self.offset(uri, span.end)

    async def shown(self, uri):
        """The text under each diagnostic that is published next."""
        published = None
        while published is None or published.uri != uri:
            waiting = self.client.protocol.wait_for_notification_async(
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS
            )
            published = await asyncio.wait_for(waiting, 60)
        assert published.version == self.versions.get(uri)
        return [self.texts[uri][slice(*self.span(uri, d.range))] for d in published.diagnostics]

    async def open(self, uri, text, language="plaintext"):
        self.texts[uri], self.versions[uri] = text, 1
        item = types.TextDocumentItem(uri, language, 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.shown(uri)

    def change(self, uri, text):
        self.texts[uri] = text
        self.versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(version=self.versions[uri], uri=uri)
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    async def close(self, uri):
        del self.versions[uri]
        document = types.TextDocumentIdentifier(uri)
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))
        return await self.shown(uri)

    async def actions(self, uri, diagnostic=0, only=None):
        span = self.client.diagnostics[uri][diagnostic].range
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(types.TextDocumentIdentifier(uri), span, context)
        return await self.client.text_document_code_action_async(params)

    def edited(self, uri, action):
        if action.edit.changes:
            edits = action.edit.changes[uri]
        else:
            (change,) = action.edit.document_changes
            assert change.text_document.version == self.versions[uri]
            edits = change.edits
        text = self.texts[uri]
        for edit in reversed(edits):
            start, end = self.span(uri, edit.range)
            text = text[:start] + edit.new_text + text[end:]
        return text

    async def execute(self, uri, action):
        shown = asyncio.ensure_future(self.shown(uri))
        # lsprotocol's client mistakes an action that has a command for the command itself.
        command = ast.literal_eval(action.command)
        params = types.ExecuteCommandParams(command["command"], command["arguments"])
        await self.client.workspace_execute_command_async(params)
        return await shown


def session(encoding, home, scenario):
    async def run():
        client = pytest_lsp.make_test_lsp_client()
        environment = ENVIRONMENT | {"HOME": str(home), "XDG_CONFIG_HOME": str(home)}
        command = sys.executable, "-m", "tests.servers.fakes", "lsp"
        await client.start_io(*command, cwd=ROOT, env=environment)
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            text_document=types.TextDocumentClientCapabilities(
                publish_diagnostics=types.PublishDiagnosticsClientCapabilities()
            ),
            workspace=types.WorkspaceClientCapabilities(
                workspace_edit=types.WorkspaceEditClientCapabilities(encoding == "utf-16")
            ),
        )
        try:
            answer = await client.initialize_session(types.InitializeParams(capabilities))
            assert answer.capabilities.position_encoding == encoding
            await scenario(Editor(client, encoding))
        finally:
            await client.shutdown_session()
            await client.stop()
        assert client._server.returncode == 0

    asyncio.run(run())


@pytest.mark.parametrize("encoding", CODECS)
def test_a_writers_session(encoding, tmp_path):
    """One process serves all the steps, since each would take a second to start."""
    project = tmp_path / "我的 项目"
    (project / ".git").mkdir(parents=True)

    async def scenario(editor):
        await type_and_fix(editor, (project / "a.md").as_uri())
        await read_only_prose(editor, project)
        await fix_only_what_has_a_reader(editor, project)
        await protect_words(editor, project)
        await obey_the_config(editor, project)

    session(encoding, tmp_path, scenario)


async def type_and_fix(editor, uri):
    text = "# 标题\r\n\r\né😀\u2028\x0c这个问提，他**以**经去图馆。\r\r我有建意。`高心`\n"
    assert await editor.open(uri, text) == ["问提", "以**经", "图馆", "建意"]
    diagnostics = editor.client.diagnostics[uri]
    reason = f"{WRONG_CHARACTER.message.zh} (spelling/character)"
    assert diagnostics[0].message == f"错别字：建议将“问提”改为“问题”。{reason}"
    assert [each.code for each in diagnostics[::2]] == ["spelling", "missing"]
    assert [each.severity for each in diagnostics] == [2, 2, 2, 4]

    best, other, _, _, fix_all = await editor.actions(uri)
    assert (best.is_preferred, other.is_preferred) == (True, False)
    assert editor.edited(uri, best) == text.replace("问提", "问题")
    assert editor.edited(uri, other) == text.replace("问提", "问号")
    fixed = text.replace("问提", "问题").replace("图馆", "图书馆")
    assert editor.edited(uri, fix_all).replace("已", "以") == fixed  # A rule finds that one too.

    # An action that is asked for straight after a change is for the new text.
    editor.change(uri, "😀" + text)
    (fix_all,) = await editor.actions(uri, only=["source.fixAll"])
    assert editor.edited(uri, fix_all).replace("已", "以") == "😀" + fixed

    editor.change(uri, "# 问提\n\n[很高心](#问提)")  # Fixing all breaks no link.
    (fix_all,) = await editor.actions(uri, only=["source.fixAll"])
    assert editor.edited(uri, fix_all) == "# 问提\n\n[很高兴](#问提)"

    for typed in "很", "很高", "很高心":  # Only the last version is published.
        editor.change(uri, typed)
    assert await editor.shown(uri) == ["高心"]
    editor.change(uri, "很高兴")
    assert await editor.shown(uri) == []
    editor.change(uri, "很高心")
    assert await editor.close(uri) == []


async def read_only_prose(editor, project):
    code = '问提 = "高心"  # 他以经走了\n'
    for uri in (project / "a.py").as_uri(), "untitled:Untitled-1":
        assert await editor.open(uri, code, "python") == ["以经"]
        await editor.close(uri)
    uri = "untitled:Untitled-2"
    assert await editor.open(uri, "他以经走了::\n\n   问提\n", "restructuredtext") == ["以经"]
    await editor.close(uri)


async def fix_only_what_has_a_reader(editor, project):
    for uri, language, expected in [
        ((project / "a.json").as_uri(), "json", '{"问提":"问题"}'),
        ((project / "COMMIT_EDITMSG").as_uri(), "gitcommit", '{"问题":"问题"}'),
        ("untitled:Untitled-8", "plaintext", '{"问题":"问题"}'),
        ("untitled:Untitled-9", "asciidoc", None),
        ((project / "a.strings").as_uri(), "plaintext", None),
    ]:
        await editor.open(uri, '{"问提":"问提"}', language)
        fixes = [action for action in await editor.actions(uri) if hasattr(action, "edit")]
        assert (editor.edited(uri, fixes[-1]) if fixes else None) == expected
        assert ("--input-format" in editor.client.diagnostics[uri][0].message) == (not expected)
        await editor.close(uri)
    uri = (project / "b.json").as_uri()
    assert await editor.open(uri, "[\n问提\n]") == ["问提\n"]
    assert "not valid JSON" in editor.client.diagnostics[uri][0].message
    await editor.close(uri)
    uri = (project / "off.md").as_uri()
    assert await editor.open(uri, "好\n\n<!-- chinese-nlp: off -->\n") == [
        "<!-- chinese-nlp: off -->\n"
    ]
    await editor.close(uri)


async def protect_words(editor, project):
    uri = (project / "b.txt").as_uri()
    assert await editor.open(uri, "有问提，很高心。") == ["问提", "高心"]
    in_project = (await editor.actions(uri, only=["quickfix"]))[-2]
    assert await editor.execute(uri, in_project) == ["高心"]
    everywhere = (await editor.actions(uri, only=["quickfix"]))[-1]
    assert await editor.execute(uri, everywhere) == []
    config = (project / ".chinese-nlp.toml").read_text(encoding="utf-8")
    assert ("问提" in config, "高心" in config) == (True, False)
    await editor.close(uri)


async def obey_the_config(editor, project):
    config, uri = project / ".chinese-nlp.toml", (project / "c.txt").as_uri()

    async def save(settings):
        config.write_text(settings, encoding="utf-8")
        saved = types.TextDocumentIdentifier(config.as_uri())
        editor.client.text_document_did_save(types.DidSaveTextDocumentParams(saved))
        return await editor.shown(uri)

    assert await editor.open(uri, "有问提，咱们很高心。") == []
    assert await save('[rules]\n"咱们" = "我们"\n') == ["问提", "咱们"]
    assert await save('language = "en"\n') == ["问提"]
    assert editor.client.diagnostics[uri][0].message.startswith("Wrong character: Change “问提”")
    assert await save('ignore = ["spelling/character"]\n') == []
    assert await save('exclude = ["c.*"]\n') == []
    assert await save("\nprotekt = []\n") == []
    (complaint,) = editor.client.messages
    assert ".chinese-nlp.toml:2: unknown key 'protekt'" in complaint.message
