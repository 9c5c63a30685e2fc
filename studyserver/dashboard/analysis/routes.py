from studyserver.dashboard.access import Routes
from studyserver.dashboard.analysis import views
from studyserver.studies.models import Role

ROUTES: Routes = {
    "analysis/": (Role.COLLABORATOR, views.analysis_page),
    "analysis/report.html": (Role.COLLABORATOR, views.download_report),
    "analysis/tests.csv": (Role.COLLABORATOR, views.download_tests),
    "analysis/plots/<slug:plot>.<slug:form>": (Role.COLLABORATOR, views.analysis_plot),
}
