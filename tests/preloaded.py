"""The real commands, forked from a process that has imported torch, transformers and fairseq.

A recipe starts up to dozens of commands. At a tiny size nearly all their time goes to imports and
to building the lexicon.
"""

import gc
import json
import logging
import os
import shlex
import socket
import subprocess
import sys
import traceback
from contextlib import contextmanager
from importlib import import_module

ENTRY_POINTS = {
    "fairseq-train": ("fairseq_cli.train", "cli_main"),
    "fairseq-generate": ("fairseq_cli.generate", "cli_main"),
    "fairseq-interactive": ("fairseq_cli.interactive", "cli_main"),
    "fairseq-preprocess": ("fairseq_cli.preprocess", "cli_main"),
    "fairseq-validate": ("fairseq_cli.validate", "cli_main"),
    "chinese-nlp": ("chinese_nlp_plugin.cli.main", "main"),
}
PRELOADED = "fairseq", "transformers.models.bert.modeling_bert", "torch._dynamo"
SOCKET = "socket"  # Relative, since the path of a socket may have only about 100 bytes.


@contextmanager
def commands(folder, environment):
    """Put stand-ins for the commands into the folder, and serve them."""
    for name in ENTRY_POINTS:
        client = shlex.join([sys.executable, "-S", __file__, str(folder), name])
        (folder / name).write_text(f'#!/bin/sh\nexec {client} "$@"\n')
        (folder / name).chmod(0o755)
    command = [sys.executable, __file__]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline() == b"ready\n"
            yield f"{folder}{os.pathsep}{environment['PATH']}"
        finally:
            server.kill()


def ask(folder, *argv):
    request = json.dumps([argv, os.getcwd(), dict(os.environ)])
    os.chdir(folder)
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(SOCKET)
        socket.send_fds(connection, [b"."], [0, 1, 2])
        connection.sendall(f"{request}\n".encode())
        return connection.recv(1)[0]


def execute(streams, argv, directory, environment):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    os.chdir(directory)
    os.environ.update(environment)
    sys.argv, (module, function) = argv, ENTRY_POINTS[argv[0]]
    try:
        status = getattr(import_module(module), function)() or 0
    except BaseException:
        status = traceback.print_exc() or 1
    sys.stdout.flush()
    os._exit(status)


def serve():
    for module in PRELOADED:
        import_module(module)
    import_module("chinese_nlp_plugin").register()
    import_module("chinese_nlp_plugin.corpora.synthesis.lexicon").lexicon()
    gc.freeze()  # A collection in a child would copy every page.
    logging.root.handlers.clear()  # Each command sets up its own.
    listener = socket.create_server(SOCKET, family=socket.AF_UNIX)
    print("ready", flush=True)
    while True:
        with listener.accept()[0] as connection:
            streams = socket.recv_fds(connection, 1, 3)[1]
            request = json.loads(connection.makefile().readline())
            if (child := os.fork()) == 0:
                execute(streams, *request)
            for stream in streams:
                os.close(stream)
            connection.send(bytes([os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) % 256]))


if __name__ == "__main__":
    sys.exit(ask(*sys.argv[1:]) if sys.argv[1:] else serve())
