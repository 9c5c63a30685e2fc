"""export."""

import tempfile
from pathlib import Path

from studyserver.commands.studies import find_study
from studyserver.participants import audit
from studyserver.participants.models import participants_of
from studyserver.scoring.export import MANIFEST, write_export


def export(study: str, out: Path, kind: str, excel: bool) -> None:
    found = find_study(study)
    out.mkdir(parents=True, exist_ok=True)
    # Moved into place when whole, so that a failure leaves no short file under a real name.
    with tempfile.TemporaryDirectory(dir=out, prefix=".partial-") as draft:
        files = write_export(found, kind, Path(draft), audit.COMMAND_LINE, for_excel=excel)
        for name in (*files, MANIFEST):
            (Path(draft) / name).replace(out / name)
    for name, file in files.items():
        print(f"Wrote {out / name}: {file['rows']:,} {f'{kind} ' * (kind != 'real')}row{'s' * (file['rows'] != 1)}.")
    print(f"Their checksums are in {out / MANIFEST}.")
    if kind == "real" and not participants_of(found).exists() and participants_of(found, "simulated").exists():
        print("No real participant has begun. Add --pilot to export the simulated ones.")
