from django.views.decorators.http import require_POST

from studyserver.dashboard.access import Routes
from studyserver.dashboard.data import downloads, pages, tokens
from studyserver.studies.models import Role

ROUTES: Routes = {
    "export/": (Role.COLLABORATOR, pages.export_page),
    "export/codebook/": (Role.COLLABORATOR, pages.codebook_page),
    "export/tokens/": (Role.COLLABORATOR, tokens.tokens_page),
    "export/tokens/<int:pk>/revoke/": (Role.COLLABORATOR, require_POST(tokens.revoke_token)),
    "download/<str:name>": (Role.COLLABORATOR, downloads.download),
}
