"""Runs the real `rewardlab` command in a data folder of its own. The benchmarks use this too."""

import csv
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

MANAGE = Path(__file__).parent.parent / "manage.py"
OWN_SETTINGS = ("DATABASE_URL", "REDIS_URL", "REWARDLAB_URL", "REWARDLAB_SECRET_KEY", "PORT")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def in_background(command, log, env):
    """Runs a command beside its log, in a process group of its own that is ended afterwards."""
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=env, cwd=log.parent, stdout=output, stderr=output, start_new_session=True
        )
    process.output = log.read_text
    try:
        yield process
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def find_chromium():
    names = (os.environ.get("REWARDLAB_TEST_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def read_csv(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def some_answer(step):
    """A valid answer to any step that the API sends."""
    if step["kind"] in ("practice", "demonstration"):
        successors, state, actions = step["content"]["scene"]["next"], 0, []
        while legal := [action for action, after in enumerate(successors) if after[state] >= 0]:
            actions.append(legal[0])
            state = successors[legal[0]][state]
        return {"actions": actions}
    return {
        "consent": {"agreed": True},
        "free_response": {"text": "It likes mushrooms."},
        "feature_selection": {"weights": {"mushroom": 8, "sand": -3}},
        "preference": {"side": 0},
    }.get(step["kind"], {})


class Lab:
    def __init__(self, folder, **env):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        inherited = {name: value for name, value in os.environ.items() if name not in OWN_SETTINGS}
        self.env = inherited | {"REWARDLAB_DATA": str(self.data), **env}

    def copy(self, folder):
        shutil.copytree(self.data, Path(folder) / "data")
        return Lab(folder)

    def run(self, *arguments, succeeds=True):
        command = [sys.executable, MANAGE, *map(str, arguments)]
        done = subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=600)
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    def export(self, *flags, study="quickstart", name="scores.csv"):
        self.run("export", study, "--out", "out", *flags)
        return read_csv(self.folder / "out" / name)

    def background(self, *arguments):
        command = [sys.executable, MANAGE, *map(str, arguments)]
        return in_background(command, self.folder / f"{arguments[0]}.log", self.env)

    @contextmanager
    def serving(self, command="demo", port=None):
        port = port or free_port()
        with self.background(command, "--port", port) as server:
            wait_for(lambda: "Ctrl-C" in server.output() or server.poll() is not None)
            assert server.poll() is None, server.output()
            server.port, server.url = port, f"http://127.0.0.1:{port}"
            server.password = "".join(re.findall(r"Password: (\S+)", server.output()))
            yield server
