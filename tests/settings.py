"""The real settings, kept away from any real data. REWARDLAB_TEST_POSTGRES_URL is used by tests that ask for it."""

import atexit
import os
import shutil
import tempfile

for name in ("DATABASE_URL", "REDIS_URL", "REWARDLAB_URL", "REWARDLAB_SECRET_KEY", "PORT"):
    os.environ.pop(name, None)
os.environ["REWARDLAB_DATA"] = tempfile.mkdtemp(prefix="rewardlab-tests-")
atexit.register(shutil.rmtree, os.environ["REWARDLAB_DATA"], ignore_errors=True)

from studyserver.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
