from studyserver.dashboard.access import Routes
from studyserver.dashboard.data import downloads
from studyserver.studies.models import Role

ROUTES: Routes = {
    "download/<str:name>": (Role.COLLABORATOR, downloads.download),
}
