"""oTree on loopback, from the environment that `make benchmark` installs."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

from tests.harness import free_port, in_background, is_listening, wait_for

BIN = Path(sys.prefix) / "otree" / "bin"


class OTree:
    def __init__(self, folder, port):
        self.database, self.url = folder / "db.sqlite3", f"http://127.0.0.1:{port}"

    def call(self, path, body=None):
        with urlopen(f"{self.url}/api/{path}", body and json.dumps(body).encode(), timeout=300) as response:
            return response.read()

    def start_links(self, participants):
        session = json.loads(self.call("sessions", {"session_config_name": "survey", "num_participants": participants}))
        people = json.loads(self.call(f"get_session/{session['code']}", {"participant_vars": []}))["participants"]
        return [f"{self.url}/InitializeParticipant/{person['code']}" for person in people]


@contextmanager
def running_otree(scratch):
    folder, port = shutil.copytree(Path(__file__).with_name("otree_study"), scratch / "otree"), free_port()
    (folder / "_static").mkdir()
    env = {"PATH": f"{BIN}{os.pathsep}{os.defpath}", "OTREE_PRODUCTION": "1"}
    subprocess.run([BIN / "otree", "resetdb", "--noinput"], cwd=folder, env=env, check=True, capture_output=True)
    with in_background([BIN / "otree", "prodserver", f"127.0.0.1:{port}"], folder / "server.log", env):
        wait_for(lambda: is_listening(port))
        yield OTree(folder, port)
