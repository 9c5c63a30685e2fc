from studyserver.dashboard.access import Routes, View

ROUTES: Routes = {}
SITE_ROUTES: dict[str, View] = {}
"""Pages that belong to no study, for anyone who is signed in."""
