import threading
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from chinese_nlp_plugin.servers.http import web
from chinese_nlp_plugin.servers.http.service import Service
from chinese_nlp_plugin.settings.personal_words import PersonalWords
from chinese_nlp_plugin.settings.resolving import Configs, Pipelines
from tests.servers import fakes


@pytest.fixture
def serve(tmp_path):
    """Runs a real server on a loopback port, in a thread of this process."""

    @contextmanager
    def running(port=0, origins=(), config=None, on_loopback=True, load_tagger=fakes.TableTagger):
        model = fakes.TableModel()
        pipelines, configs = Pipelines(lambda: fakes.pipeline(model)), Configs(config, is_live=True)
        service = Service(pipelines, configs, PersonalWords(tmp_path / "words.toml"), load_tagger)
        app = web.build_app(service, on_loopback, origins)
        server, listener = web.server_of(app), web.listen("127.0.0.1", port)
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()

        def stop():
            server.should_exit = True

        try:
            with httpx.Client(base_url=url, trust_env=False, verify=False, timeout=30) as client:
                fakes.wait_until(lambda: server.started)
                yield SimpleNamespace(url=url, port=port, client=client, model=model, stop=stop)
        finally:
            model.open_gate()
            stop()
            thread.join()

    return running


@pytest.fixture
def server(serve):
    with serve() as running:
        yield running
