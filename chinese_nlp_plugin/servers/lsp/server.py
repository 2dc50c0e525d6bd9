"""The language server of ``chinese-nlp lsp``."""

from __future__ import annotations

import asyncio
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.corrector import load_pipeline
from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.engine.jobs import CorrectionJob
from chinese_nlp_plugin.engine.scheduler import Scheduler
from chinese_nlp_plugin.engine.underlines import underlines
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.servers.crashes import report_crash
from chinese_nlp_plugin.servers.lsp import actions
from chinese_nlp_plugin.servers.lsp.buffers import SOURCE, Buffer, shown, warning_of
from chinese_nlp_plugin.servers.lsp.loader import Loader, LoadError
from chinese_nlp_plugin.servers.offsets import well_formed
from chinese_nlp_plugin.settings.config import CONFIG_NAME, protect_word
from chinese_nlp_plugin.settings.ignoring import is_excluded
from chinese_nlp_plugin.settings.links import LinkedHeadings
from chinese_nlp_plugin.settings.personal_words import PersonalWords, checked_word
from chinese_nlp_plugin.settings.protecting import config_to_extend
from chinese_nlp_plugin.settings.resolving import Configs, Pipelines

MAX_CHARACTERS = 1_000_000
PAUSE_SECONDS = 0.25  # After the last change, before a check starts.
_REPORT_SECONDS = 1.0


class ProofreadingServer(LanguageServer):
    """Checks each open buffer when its writer pauses. The models load in the background."""

    def __init__(self, configs: Configs) -> None:
        super().__init__(SOURCE, __version__, types.TextDocumentSyncKind.Full)
        self.buffers: dict[str, Buffer] = {}
        self._configs = configs
        self._loader = Loader(self, Pipelines(load_pipeline), self._watch_those_lacking_models)
        self._words = PersonalWords()
        self._scheduler = Scheduler()
        self._last_complaint = ""

        kinds = types.CodeActionOptions(code_action_kinds=[actions.QUICK_FIX, actions.FIX_ALL])
        self.feature(types.TEXT_DOCUMENT_DID_OPEN)(_did_open)
        self.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_did_change)
        self.feature(types.TEXT_DOCUMENT_DID_SAVE)(_did_save)
        self.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_did_close)
        self.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_code_action)
        self.command(actions.PROTECT)(_protect)

    def watch(self, uri: str, pause: float = 0) -> None:
        """Check the present version of an open document, in place of any earlier one."""
        self.forget(uri)
        opened = self.workspace.get_text_document(uri)
        text = well_formed(opened.source)
        buffer = Buffer(uri, to_fs_path(uri), opened.language_id, opened.version or 0, text)
        buffer.checking = asyncio.create_task(self._check_or_complain(buffer, pause))
        self.buffers[uri] = buffer

    def watch_all(self) -> None:
        for uri in list(self.buffers):
            self.watch(uri)

    def _watch_those_lacking_models(self) -> None:
        for uri in [uri for uri, buffer in self.buffers.items() if buffer.lacks_models]:
            self.watch(uri)

    def forget(self, uri: str) -> None:
        buffer = self.buffers.pop(uri, None)
        if buffer and buffer.checking:
            buffer.checking.cancel()

    def is_config(self, path: str) -> bool:
        named = [self._words.path, self._configs.path or Path(CONFIG_NAME)]
        return Path(path).name in [each.name for each in named]

    def protect(self, word: str, path: str | None) -> None:
        """Protect a word in the project of the file at ``path``, or else everywhere."""
        if path is None:
            self._words.add(word)
        else:
            config = self._configs.of_file(path)
            protect_word(config_to_extend(path, config), checked_word(word))

    def complain(self, error: Exception) -> None:
        """Show an error to the writer, but not again at every keystroke."""
        is_expected = isinstance(error, InputError | OSError)
        message = f"{SOURCE}: {error if is_expected else report_crash(error)}"
        if message != self._last_complaint:
            self._last_complaint = message
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))

    async def _check_or_complain(self, buffer: Buffer, pause: float) -> None:
        await asyncio.sleep(pause)
        try:
            await self._check(buffer)
        except LoadError as error:
            cause = f"the models did not load, and will be tried again: {error}"
            if error.is_first:
                self.complain(InputError(cause))
            # With no diagnostic at all, the text would pass for a clean one.
            buffer.warnings = [warning_of(InputError(f"not checked: {cause}"))]
            buffer.lacks_models = True
            self._publish(buffer)
        except Exception as error:
            self.complain(error)
            self._publish(buffer)

    async def _check(self, buffer: Buffer) -> None:
        name = buffer.path or buffer.uri
        # A buffer that was never saved takes the settings of the workspace.
        folder = str(Path(buffer.path).parent) if buffer.path else self.workspace.root_path
        config = self._configs.in_folder(folder)
        if buffer.path and is_excluded(buffer.path, config):
            self._publish(buffer)
            return
        if len(buffer.text) > MAX_CHARACTERS:
            raise InputError(f"past the limit of {MAX_CHARACTERS:,} characters", name)
        pipeline = await self._loader.pipeline(config, self._words.as_config())
        job = CorrectionJob(pipeline)
        try:
            document = await asyncio.to_thread(open_text, name, buffer.text, format=buffer.format)
        except InputError as error:
            if not buffer.format.is_data:
                raise
            # A data file is malformed after most keystrokes, which is no cause for a message.
            buffer.warnings = [warning_of(error)]
            self._publish(buffer)
            return
        buffer.warnings = list(map(warning_of, document.warnings))
        passages = [passage.text for passage in document.passages]
        encoding = self.workspace.position_encoding or "utf-16"
        language, why_no_fix = pipeline.selector.language, buffer.format.why_not_written(name)
        headings = LinkedHeadings(self._configs)
        async for progress in self._scheduler.progress(job, [passages], _REPORT_SECONDS):
            results = await asyncio.to_thread(headings.guarded, document, progress.results)
            for each in await asyncio.to_thread(list, underlines(document, results, language)):
                level = each.level(config.levels)
                buffer.placed.append(shown(each, level, document, encoding, why_no_fix))
            buffer.placed.sort(key=lambda placed: placed.ours.start)
            buffer.is_checked = progress.share == 1
            self._publish(buffer)

    def _publish(self, buffer: Buffer) -> None:
        diagnostics = [placed.diagnostic for placed in buffer.placed] + buffer.warnings
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
        )


# pygls gives the server to a handler whose first parameter is named `ls`.


def _did_open(ls: ProofreadingServer, params: types.DidOpenTextDocumentParams) -> None:
    ls.watch(params.text_document.uri)


def _did_change(ls: ProofreadingServer, params: types.DidChangeTextDocumentParams) -> None:
    ls.watch(params.text_document.uri, PAUSE_SECONDS)


def _did_save(ls: ProofreadingServer, params: types.DidSaveTextDocumentParams) -> None:
    if ls.is_config(to_fs_path(params.text_document.uri) or ""):
        ls.watch_all()


def _did_close(ls: ProofreadingServer, params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.forget(uri)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


async def _code_action(
    ls: ProofreadingServer, params: types.CodeActionParams
) -> list[types.CodeAction]:
    buffer = ls.buffers.get(params.text_document.uri)
    if buffer is None or buffer.checking is None:
        return []
    # A quick fix on a diagnostic that is already showing does not wait for the rest of a long file.
    is_showing = any(placed.touches(params.range) for placed in buffer.placed)
    if not (is_showing and actions.is_wanted(actions.QUICK_FIX, params.context)):
        await asyncio.wait([buffer.checking])
    if ls.buffers.get(buffer.uri) is not buffer:
        return []
    workspace = ls.client_capabilities.workspace
    edits = workspace.workspace_edit if workspace else None
    return actions.actions(buffer, params, versioned=bool(edits and edits.document_changes))


def _protect(ls: ProofreadingServer, *arguments: str) -> None:
    word, *uri = arguments
    try:
        ls.protect(word, to_fs_path(uri[0]) if uri else None)
    except (InputError, OSError) as error:
        ls.window_show_message(types.ShowMessageParams(types.MessageType.Error, str(error)))
    ls.watch_all()
