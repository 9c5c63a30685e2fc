"""The private folder for the SQLite database, the secret key and the compressed static files."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def open_data_folder() -> Path:
    folder = Path(os.environ.get("REWARDLAB_DATA") or "~/.rewardlab").expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / "static").mkdir(exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Written aside and then linked, so that processes starting together all read one whole key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def database_file(folder: Path) -> Path:
    path = folder / "rewardlab.sqlite3"
    # SQLite would make it readable by everyone, and the folder may be one that already was.
    if not path.exists():
        path.touch(mode=0o600)
    return path
