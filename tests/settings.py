"""The real settings, kept away from any real data."""

import atexit
import os
import shutil
import tempfile

from tests.harness import OWN_SETTINGS

for name in OWN_SETTINGS:
    os.environ.pop(name, None)
os.environ["REWARDLAB_DATA"] = tempfile.mkdtemp(prefix="rewardlab-tests-")
atexit.register(shutil.rmtree, os.environ["REWARDLAB_DATA"], ignore_errors=True)

from studyserver.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
