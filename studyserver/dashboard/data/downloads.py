"""The files that a researcher downloads. Each is written whole first, so a failure is an error and not a short file."""

import shutil
import tempfile
import zipfile
from pathlib import Path

from django.http import FileResponse, Http404, HttpRequest

from studyserver.participants.models import KINDS
from studyserver.scoring.export import write_export
from studyserver.scoring.tables import TABLES
from studyserver.spreadsheets import CSV
from studyserver.studies.models import Study

ARCHIVE = "data.zip"


def download(request: HttpRequest, study: Study, name: str) -> FileResponse:
    kind = request.GET.get("kind", "real")
    if name not in (*TABLES, ARCHIVE) or kind not in KINDS:
        raise Http404
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_export(study, kind, folder, request.user, TABLES if name == ARCHIVE else [name], "excel" in request.GET)
        if name == ARCHIVE:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for path in sorted(folder.iterdir()):
                    archive.write(path, path.name)
        else:
            with (folder / name).open("rb") as written:
                shutil.copyfileobj(written, file)
    file.seek(0)
    filename = "-".join([study.slug, *[kind] * (kind != "real"), name])
    return FileResponse(file, as_attachment=True, filename=filename, content_type=None if name == ARCHIVE else CSV)
