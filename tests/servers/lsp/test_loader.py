"""A load that is slow or fails. The server runs in this process, on two pipes."""

import asyncio
import os
import threading
import time
from contextlib import asynccontextmanager
from itertools import pairwise

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.io_ import StdoutWriter, run_async

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.servers.lsp import loader, progress, server
from chinese_nlp_plugin.settings.resolving import Configs
from chinese_nlp_plugin.storage import hub
from tests.servers import fakes
from tests.servers.lsp.test_server import Editor

URI = "untitled:1"


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(server, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "REPORT_SECONDS", 0.01)


async def connect(sender, receiver):
    reader, (read_end, write_end) = asyncio.StreamReader(), os.pipe()
    protocol = asyncio.StreamReaderProtocol(reader)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, os.fdopen(read_end, "rb"))
    writer = StdoutWriter(os.fdopen(write_end, "wb"))
    sender.protocol.set_writer(writer)
    return writer, asyncio.create_task(run_async(threading.Event(), reader, receiver.protocol))


@pytest.fixture
def editing(monkeypatch):
    @asynccontextmanager
    async def session(before_loading, shows_progress=False):
        def load():
            before_loading()
            return fakes.pipeline(fakes.TableModel())

        monkeypatch.setattr(server, "load_pipeline", load)
        client = pytest_lsp.make_test_lsp_client()
        ours = server.ProofreadingServer(Configs(is_live=True))
        pipes = [await connect(client, ours), await connect(ours, client)]
        capabilities = types.ClientCapabilities(
            window=types.WindowClientCapabilities(work_done_progress=shows_progress),
            text_document=types.TextDocumentClientCapabilities(
                publish_diagnostics=types.PublishDiagnosticsClientCapabilities()
            ),
        )
        try:
            await client.initialize_session(types.InitializeParams(capabilities))
            yield Editor(client, "utf-16")
        finally:
            for writer, reading in pipes:
                writer.close()
                await reading

    return session


async def until(condition):
    await asyncio.to_thread(fakes.wait_until, condition)


def test_a_failed_load_is_tried_again_unasked_after_pauses_that_grow(editing, monkeypatch):
    monkeypatch.setattr(loader, "FIRST_PAUSE_SECONDS", 0.04)
    attempts = []

    def load():
        attempts.append(time.monotonic())
        if len(attempts) < 4:
            raise InputError(f"no network, {len(attempts)}")

    async def run():
        async with editing(load) as editor:
            await editor.open(URI, "有问提\n")
            await until(lambda: editor.client.diagnostics[URI][0].code == "spelling")
            assert len(editor.client.diagnostics[URI]) == 1
            (complaint,) = editor.client.messages
            assert complaint.message.endswith("will be tried again: no network, 1")

    asyncio.run(run())
    pauses = [later - earlier for earlier, later in pairwise(attempts)]
    assert all(pause > least for pause, least in zip(pauses, [0.03, 0.07, 0.15], strict=True))


def test_typing_and_opening_start_no_load_during_the_pause(editing, monkeypatch):
    monkeypatch.setattr(loader, "FIRST_PAUSE_SECONDS", 300)
    attempts = []

    def load():
        attempts.append(1)
        raise OSError("no space")

    async def run():
        async with editing(load) as editor:
            await editor.open(URI, "有\n")
            for text in "有问\n", "有问提\n":
                editor.change(URI, text)
                await editor.shown(URI)
            await editor.open("untitled:2", "好\n")
            for (notice,) in editor.client.diagnostics.values():
                assert notice.message.startswith("not checked")
                assert notice.message.endswith("no space")

    asyncio.run(run())
    assert len(attempts) == 1


def test_progress_shows_the_download_and_outlasts_typing(editing, monkeypatch):
    arrived = threading.Event()

    async def run():
        async with editing(lambda: arrived.wait(30), shows_progress=True) as editor:
            bars = editor.client.progress_reports
            opening = asyncio.create_task(editor.open(URI, "有"))
            await until(lambda: any(len(reports) > 1 for reports in list(bars.values())))
            (reports,) = bars.values()
            assert (reports[0].title, reports[1].message[-2:]) == ("Loading the models", " s")
            editor.change(URI, "有问提")
            monkeypatch.setattr(hub.Progress, "received", 2_000_000)
            await until(lambda: reports[-1].message.startswith("downloading BERT, 2 MB"))
            arrived.set()
            assert await opening == ["问提"]
            await until(lambda: reports[-1].kind == "end")
            assert (len(bars), editor.client.messages) == (1, [])

    asyncio.run(run())
