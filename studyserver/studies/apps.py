from django.apps import AppConfig
from django.conf import settings

from domains import registry


class StudiesConfig(AppConfig):
    name = "studyserver.studies"

    def ready(self) -> None:
        registry.folders.append(settings.DOMAINS_FOLDER)
