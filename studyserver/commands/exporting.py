"""export and score."""

import tempfile
from pathlib import Path

from studyserver.analysis.results import counted
from studyserver.coding.suggesting import catch_up
from studyserver.commands.studies import find_study
from studyserver.errors import UserError
from studyserver.exports.csvfiles import MANIFEST, write_folder
from studyserver.exports.export import WHO, Export, exporting, file_name
from studyserver.exports.psychds import write_dataset
from studyserver.exports.workbook import WORKBOOK, write_workbook
from studyserver.participants import audit
from studyserver.participants.models import Participant, participants_of
from studyserver.scoring.scores import score_again


def export(study: str, out: Path, kind: str, form: str) -> None:
    found = find_study(study)
    out.mkdir(parents=True, exist_ok=True)
    if form == "psych-ds" and any(out.iterdir()):
        raise UserError(f"{out} is not empty, and all that it holds would be published. Give --out a new folder.")
    # Moved into place when whole, so that a failure leaves no short file under a real name.
    with tempfile.TemporaryDirectory(dir=out, prefix=".partial-") as draft:
        with exporting(found, kind, audit.COMMAND_LINE) as made:
            FORMS[form](made, Path(draft))
        for path in list(Path(draft).iterdir()):
            path.replace(out / path.name)
    for name, file in made.files.items():
        rows = f": {counted(file['rows'], f'{kind} row'.removeprefix('real '))}" if "rows" in file else ""
        print(f"Wrote {out / name}{rows}.")
    if form == "xlsx":
        print(f"Its SHA-256 is {file['sha256']}.")
    else:
        print(f"Their checksums are in {out / ('documentation' if form == 'psych-ds' else '') / MANIFEST}.")
    if not participants_of(found, kind).exists():
        hint = kind == "real" and participants_of(found, "simulated").exists()
        print(f"There are no {WHO[kind]} yet, so the tables are empty." + " Add --pilot for the simulated ones." * hint)


def score(study: str) -> None:
    found = find_study(study)
    if not any(counts := score_again(Participant.objects.filter(version__study=found))):
        print(f"No one in {found} has been assigned to a condition yet, so there is nothing to score.")
        return
    # Afterwards, since a new suggestion drops the scores that were to be compared.
    catch_up(found.pk)
    summary = f"{counts.changed:,} changed, {counts.unchanged:,} the same, {counts.new:,} new."
    audit.record(found.pk, audit.COMMAND_LINE, "Computed every score again", summary)
    print(f"Computed {counted(sum(counts), 'row')} of scores from the stored answers and codes: {summary}")


def _write_workbook(made: Export, folder: Path) -> None:
    name = file_name(made.study, made.kind, WORKBOOK)
    with (folder / name).open("w+b") as file:
        write_workbook(made, file, name)


FORMS = {"csv": write_folder, "xlsx": _write_workbook, "psych-ds": write_dataset}
