"""The domains that can be named: the shipped ones, those of installed packages, and stored files."""

import hashlib
import inspect
import os
import sys
import traceback
import types
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from domains.contract import Domain
from domains.gridworld.world import DOMAINS as GRIDS
from domains.lander.world import LunarLander
from domains.threats.world import DOMAINS as MISSIONS

ENTRY_POINTS = "rewardlab.domains"
_shipped: list[Domain[Any]] = [*GRIDS, *MISSIONS, LunarLander()]
SHIPPED = {domain.id: domain for domain in _shipped}

folders: list[Path] = []
"""Where `get_domain` looks for stored files, which are named after their `reference`."""


class UnusableDomain(ValueError):
    """The message is for the domain's author, or for whoever installs it."""


class Installed(Mapping[str, Domain[Any]]):
    """A package's domain is imported only when it is asked for, so a broken one harms no other."""

    def __getitem__(self, name: str) -> Domain[Any]:
        return SHIPPED[name] if name in SHIPPED else _load(_plugins()[name])

    def __contains__(self, name: object) -> bool:
        return name in SHIPPED or name in _plugins()

    def __iter__(self) -> Iterator[str]:
        return iter(SHIPPED | _plugins())

    def __len__(self) -> int:
        return len(SHIPPED | _plugins())


DOMAINS = Installed()


@cache
def get_domain(name: str) -> Domain[Any]:
    """By id, or by `reference`."""
    for folder in folders:
        if (stored := folder / f"{name}.py").exists():
            return from_file(stored)
    if (id := name.partition("@")[0]) not in DOMAINS:
        raise UnusableDomain(f"There is no domain {name!r}. The installed ones are {', '.join(DOMAINS)}.")
    if advice := DOMAINS[id].missing():
        raise UnusableDomain(advice)
    return DOMAINS[id]


def source_of(domain: Domain[Any]) -> bytes:
    """The file that defines it."""
    module = import_module(type(domain).__module__)
    return getattr(module, "__source__", None) or Path(inspect.getfile(module)).read_bytes()


def reference(domain: Domain[Any]) -> str:
    """Its id and, unless it is shipped, a hash of its code, so that an edit is prepared anew."""
    return domain.id if SHIPPED.get(domain.id) is domain else f"{domain.id}@{_digest(source_of(domain))}"


def from_file(path: Path) -> Domain[Any]:
    """Runs a Python file, and makes the one domain that it defines."""
    source = path.read_bytes()
    module = types.ModuleType(f"rewardlab_domain_{_digest(source)}")
    module.__dict__.update(__file__=str(path), __source__=source)
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, path, "exec"), module.__dict__)
        classes = {each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Domain)}
        own = [each for each in classes if each.__module__ == module.__name__ and not each.__subclasses__()]
        made = [each() for each in own]
    except Exception as error:
        raise UnusableDomain(f"{path.name} cannot be loaded. {describe_error(error, str(path))}") from error
    if len(made) != 1:
        raise UnusableDomain(f"{path.name} defines {len(made)} subclasses of `Domain`. It must define one.")
    return made[0]


def store(domain: Domain[Any], folder: Path) -> None:
    """Keeps a copy of a domain that came from a file, so that editing the file cannot change a running study."""
    if source := getattr(import_module(type(domain).__module__), "__source__", None):
        folder.mkdir(exist_ok=True)
        draft = folder / f"{os.getpid()}.partial"
        draft.write_bytes(source)
        draft.replace(folder / f"{reference(domain)}.py")


def describe_error(error: Exception, filename: str | None) -> str:
    """The error in one line, with its last place in the author's file."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == filename]
    return f"{f'Line {lines[-1]}: ' if lines else ''}{type(error).__name__}: {str(error).rstrip('.')}."


def _digest(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()[:16]


@cache
def _plugins() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}


@cache
def _load(entry: EntryPoint) -> Domain[Any]:
    try:
        domain = entry.load()()
    except Exception as error:
        raise UnusableDomain(f"{entry.value} cannot be loaded. {describe_error(error, None)}") from error
    if not isinstance(domain, Domain) or getattr(domain, "id", None) != entry.name:
        raise UnusableDomain(
            f"The entry point {entry.value} must be a subclass of `Domain` with the id “{entry.name}”."
        )
    return domain
