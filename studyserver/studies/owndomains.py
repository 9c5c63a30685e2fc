"""Finds and checks the domain that a study file names. Only a file read from disk by the operator may name code."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from domains import DOMAINS, Domain, check_domain, get_domain
from domains.registry import SHIPPED, UnusableDomain, from_file
from studyserver.studies.fields import unknown


def find_domain(name: str, folder: Path | None) -> Domain[Any]:
    """`folder` holds the study file, or is None if its text came from anywhere else."""
    if not name.lower().endswith(".py"):
        if name.lower() not in DOMAINS:
            raise UnusableDomain(unknown("domain", name, DOMAINS))
        return DOMAINS[name.lower()]
    if folder is None:
        raise UnusableDomain(f"This study file may not run code. Name an installed domain: {', '.join(DOMAINS)}.")
    if not (path := (folder / name).resolve()).is_file():
        raise UnusableDomain(f"There is no file {path}.")
    return _from_file(path, path.read_bytes())


def usable_domain(name: str, folder: Path | None, stored: Mapping[str, str]) -> Domain[Any]:
    """`stored` has the references of files that were checked and copied when the operator loaded this study."""
    if name in stored:
        return get_domain(stored[name])
    domain = find_domain(name, folder)
    if problems := _problems(domain):
        raise UnusableDomain(f"“{name}” cannot be used. {' '.join(problems)}")
    return domain


@cache
def _from_file(path: Path, source: bytes) -> Domain[Any]:
    """`source` is only part of the cache's key."""
    domain = from_file(path)
    if getattr(domain, "id", None) in SHIPPED:
        raise UnusableDomain(f"{path.name} has the id of a shipped domain, “{domain.id}”. Give it its own.")
    return domain


@cache
def _problems(domain: Domain[Any]) -> list[str]:
    """The shipped domains are checked by the tests."""
    return list(filter(None, [domain.missing()])) if domain in SHIPPED.values() else check_domain(domain)
