"""A code as the cells of a spreadsheet's row, and back."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import get_args
from unicodedata import normalize

from assessments.coding import MAX_COMPARISONS, MAX_NAME, MAX_UNLISTED, Code, InvalidCode, Stance
from domains.material import Json
from studyserver.studies.fields import unknown

OTHER, IMPORTANCE, NOTHING = EXTRAS = ("other factors", "importance", "mentions nothing")
STANCES: dict[str, Stance] = {
    spelling: stance for stance in get_args(Stance) for spelling in (stance, stance[:-1], stance[0])
}
TICKS = {
    "yes": True,
    "y": True,
    "x": True,
    "true": True,
    "1": True,
    "no": False,
    "n": False,
    "false": False,
    "0": False,
}


def plain(text: str) -> str:
    return " ".join(normalize("NFKC", text).replace("_", " ").casefold().split())


def heading(term: Json) -> str:
    return f"{term['label']} ({term['id']})"


def spellings(terms: Iterable[Json]) -> dict[str, str]:
    """Each way to name a feature or concept, with its id."""
    terms = list(terms)
    forms = [(term["label"], term) for term in terms] + [(term["id"], term) for term in terms]
    return {plain(name): term["id"] for name, term in forms + [(heading(term), term) for term in terms]}


def to_cells(code: Code, listed: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """The stances of what is listed, by id, and the cells under EXTRAS."""
    stances: dict[str, str] = {name: code.stances[name] for name in listed if name in code.stances}
    others = "; ".join(f"{name}: {stance}" for name, stance in code.stances.items() if name not in stances)
    importance = "; ".join(f"{more} > {less}" for more, less in code.more_important)
    return stances, [others, importance, "" if code.stances else "yes"]


def from_cells(stated: Mapping[str, str], extras: Mapping[str, str], names: Mapping[str, str]) -> Code | None:
    """`stated` is by id and `names` comes from `spellings`. None if the row is not coded. Raises InvalidCode."""
    stances = {name: _stance(cell, name) for name, cell in stated.items()}
    if foreign := stances.keys() - names.values():
        raise InvalidCode(f"This text’s world has no “{min(foreign)}”. Clear that cell.")
    known = dict(names)
    for entry in _entries(extras.get(OTHER, "")):
        name, _, stance = map(str.strip, normalize("NFC", entry).rpartition(":"))
        if not name or len(name) > MAX_NAME or ">" in name or re.search(r":\s*\w+\s*,", name):
            raise InvalidCode(f"Write each of the {OTHER} as “speed: seeks”, with “;” between. It has “{entry[:60]}”.")
        if plain(name) in known:
            raise InvalidCode(f"“{name}” has its own column, or is named twice. Give its stance once.")
        known[plain(name)], stances[name] = name, _stance(stance, name)
    pairs: list[tuple[str, str]] = []
    for chain in _entries(extras.get(IMPORTANCE, "")):
        if len(links := [plain(link) for link in chain.split(">")]) < 2:
            raise InvalidCode(f"Write {IMPORTANCE} as “a > b > c”, with “;” between chains. It has “{chain[:60]}”.")
        for link in links:
            if link not in known:
                raise InvalidCode(unknown("factor", link, dict.fromkeys(known.values())))
        pairs += pairwise(known[link] for link in links)
    if len(known) - len(names) > MAX_UNLISTED or len(pairs) > MAX_COMPARISONS:
        raise InvalidCode(f"A code can have {MAX_UNLISTED} {OTHER} and {MAX_COMPARISONS} comparisons.")
    if (is_empty := TICKS.get(plain(extras.get(NOTHING, "no")))) is None:
        raise InvalidCode(f"Under “{NOTHING}”, write yes or leave the cell empty.")
    if is_empty and stances:
        raise InvalidCode(f"It has a stance, and also says that the text {NOTHING}. Clear one.")
    return Code(stances=stances, more_important=pairs) if stances or pairs or is_empty else None


def _entries(cell: str) -> list[str]:
    # The apostrophe is the one that kept a spreadsheet from taking the cell for a formula.
    return [entry for part in re.split("[;\n]", re.sub("^'(?=[-=+@])", "", cell)) if (entry := part.strip())]


def _stance(cell: str, name: str) -> Stance:
    if plain(cell) not in STANCES:
        raise InvalidCode(f"“{cell[:60]}” is no stance for “{name}”. Write seeks, avoids, matters or ignores.")
    return STANCES[plain(cell)]
