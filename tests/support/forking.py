"""Runs the program in a fork of a process that has already imported it.

Most of a short run is Python's starting and stopping. A fork has its own arguments, environment,
folder and streams, and nothing that another run left behind. But all forks hash strings alike.

Run as a module, this is the server. It takes an order from each line, and prints the exit status.
"""

import atexit
import gc
import importlib
import json
import multiprocessing
import os
import pkgutil
import runpy
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import solo

STREAMS = "stdin", "stdout", "stderr"
"""In the order of their descriptors."""


def run(arguments, typed, cwd, seconds):
    """Run to the end with this input, and return the `CompletedProcess`."""
    with tempfile.TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in STREAMS)
        stdin.write_text(typed, "utf-8")
        order = {
            "arguments": arguments,
            "environment": dict(os.environ),
            "cwd": str(Path(cwd).absolute()),
            "streams": folder,
            "seconds": seconds,
        }
        print(json.dumps(order), file=_server().stdin, flush=True)
        reply = _server().stdout.readline()
        assert reply, "the program cannot be imported"
        status = int(reply)
        shown, errors = stdout.read_text("utf-8"), stderr.read_text("utf-8")
    assert status != -signal.SIGALRM, f"the program ran for {seconds} seconds:\n{shown}{errors}"
    return subprocess.CompletedProcess(arguments, status, shown, errors)


@cache
def _server():
    server = subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(server.communicate)
    return server


def _serve():
    for module in pkgutil.walk_packages(solo.__path__, "solo."):
        if module.name != "solo.__main__":
            # Those that need bleak are left to fail when the program asks for them.
            with suppress(ImportError):
                importlib.import_module(module.name)
    gc.freeze()
    forks = multiprocessing.get_context("fork")
    for order in sys.stdin:
        program = forks.Process(target=_be_the_program, kwargs=json.loads(order))
        program.start()
        program.join()
        print(program.exitcode, flush=True)


def _be_the_program(arguments, environment, cwd, streams, seconds):
    for descriptor, name in enumerate(STREAMS):
        with Path(streams, name).open("w" if descriptor else "r") as stream:
            os.dup2(stream.fileno(), descriptor)
    # multiprocessing gives its children no input.
    sys.stdin = os.fdopen(0)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    sys.argv[1:] = arguments
    signal.alarm(seconds)
    runpy.run_module("solo", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _serve()
