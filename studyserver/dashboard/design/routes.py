from django.views.decorators.http import require_POST

from studyserver.dashboard.access import Routes, View
from studyserver.dashboard.design import creating, editing, previewing, saving, versions
from studyserver.studies.models import Role

ROUTES: Routes = {
    "design/": (Role.COLLABORATOR, editing.design_page),
    "design/review/": (Role.COLLABORATOR, saving.review_changes),
    "versions/": (Role.COLLABORATOR, versions.version_list),
    "versions/file/": (Role.COLLABORATOR, versions.version_file),
    "preview/": (Role.COLLABORATOR, previewing.preview_explanations),
    "preview/steps/": (Role.COLLABORATOR, previewing.preview_steps),
    "preview/pack/": (Role.COLLABORATOR, previewing.ethics_pack),
    "preview/frame/": (Role.COLLABORATOR, previewing.preview_frame),
    "preview/step/": (Role.COLLABORATOR, previewing.preview_step),
    "preview/ahead/": (Role.COLLABORATOR, require_POST(previewing.preview_ahead)),
}
SITE_ROUTES: dict[str, View] = {"new/": creating.new_study}
"""Pages that belong to no study, for anyone who is signed in."""
