"""The files that a researcher downloads. Each is written whole first, so a failure is an error and not a short file."""

import csv
import json
import shutil
import tempfile
import zipfile
from pathlib import Path

from django.http import FileResponse, Http404, HttpRequest, HttpResponse

from studyserver.participants import audit
from studyserver.participants.models import KINDS
from studyserver.payments.bonus import accounts_of
from studyserver.scoring.export import write_export
from studyserver.scoring.tables import TABLES, as_text
from studyserver.studies.models import Study

ARCHIVE = "data.zip"
CSV = "text/csv; charset=utf-8"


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


def download_payments(request: HttpRequest, study: Study) -> HttpResponse:
    """The only file with platform ids."""
    disposition = f'attachment; filename="{study.slug}-payments.csv"'
    response, accounts = (
        HttpResponse(content_type=CSV, headers={"Content-Disposition": disposition}),
        accounts_of(study),
    )
    writer = csv.writer(response)
    writer.writerow(
        ["participant", "platform", "platform_id", "references", "outcome", "failed_checks", "bonus", "bonus_paid"]
    )
    for account in accounts:
        person, identity = account.participant, account.identity
        who = (as_text(identity.platform_id), json.dumps(identity.references)) if identity else ("", "")
        standing = person.status, person.quality["failed_checks"], account.earned, account.paid
        writer.writerow([person.code, person.platform, *who, *standing])
    audit.record(study.pk, request.user, "Exported platform ids", f"payments.csv: {len(accounts)} rows")
    return response
