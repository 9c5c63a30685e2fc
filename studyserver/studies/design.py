"""Versions and materials never change, so each process reads them once. Treat what it gets as read-only."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from domains.material import Json, Material
from studyserver.studies.models import StoredMaterial, Version


@lru_cache(maxsize=256)
def _material(key: str) -> Material:
    return Material(*StoredMaterial.objects.values_list("shown", "private").get(key=key))


@dataclass(frozen=True, eq=False)
class Design:
    """One version, as participants and scoring use it."""

    spec: Json
    keys: dict[str, dict[str, str]]
    label: str

    @cached_property
    def conditions(self) -> dict[str, Json]:
        return {condition["name"]: condition for condition in self.spec["conditions"]}

    @cached_property
    def tasks(self) -> dict[str, Json]:
        return {task["id"]: task for task in self.spec["tasks"]}

    def material(self, task: str, part: str) -> Material:
        return _material(self.keys[task][part])


@lru_cache(maxsize=256)
def design_of(version_id: int) -> Design:
    version = Version.objects.get(pk=version_id)
    return Design(version.spec, version.materials, f"v{version.number}-{version.short_hash}")
