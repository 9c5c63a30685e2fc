"""Takes the codes of a filled-in sheet: all of them, or none."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from assessments import free_response
from assessments.coding import Code, InvalidCode
from studyserver.coding.cells import EXTRAS, STANCES, from_cells, plain, spellings
from studyserver.coding.queue import free_responses
from studyserver.coding.sheetfile import InvalidSheet, read_table
from studyserver.coding.sheets import CODER, RESPONSE, TEXT, terms_in, worlds_of
from studyserver.participants import audit
from studyserver.participants.models import Answer
from studyserver.scoring.codes import codes_by, store_codes
from studyserver.studies.design import design_of
from studyserver.studies.models import Study

MAX_PROBLEMS = 20
PART_OF_A_CODE = r"\w+( *> *\w+)+|.*: *(seeks|avoids|matters|ignores)"
FIXED = (RESPONSE, CODER, TEXT, *EXTRAS)


class Imported(NamedTuple):
    added: int
    replaced: int
    unchanged: int
    blank: int


def import_sheet(study: Study, content: bytes, user: User, coders: Sequence[User], replace: bool) -> Imported:
    """`coders` are those for whom `user` may bring codes. Raises InvalidSheet."""
    header, rows = read_table(content, RESPONSE)
    sheet, problems, blank = _Sheet(study, header, user, coders), [], 0
    given: dict[User, dict[Answer, Code]] = defaultdict(dict)
    for number, cells in rows:
        try:
            if not (coded := sheet.read(cells)):
                blank += 1
            elif not given[coded[0]].setdefault(coded[1], coded[2]).says_the_same_as(coded[2]):
                raise InvalidCode("An earlier row codes the same response differently. Remove one.")
        except InvalidCode as invalid:
            problems.append(f"Row {number}: {invalid}")
            if len(problems) == MAX_PROBLEMS:
                break
    if problems or not given:
        raise InvalidSheet(*problems or ["No row has a code yet."])
    try:
        return _store(study, given, user, replace)._replace(blank=blank)
    except InvalidCode as too_late:
        raise InvalidSheet(str(too_late)) from None


class _Sheet:
    def __init__(self, study: Study, header: list[str], user: User, coders: Sequence[User]) -> None:
        self.user, self.coders = user, coders
        answers = free_responses(study).select_related("participant")
        needed = ("task", "value", "participant__version", "participant__swapped")
        self.answers = {f"r{answer.pk}": answer for answer in answers.only(*needed)}
        # A spreadsheet may turn a text into anything, such as a date, so only another response's text is a fault.
        self.texts = {_letters(answer.value["text"]) for answer in self.answers.values()} - {""}
        self.names = cache(lambda design, task: spellings(terms_in(design, task)))
        self.headings = [plain(cell.removeprefix("'")) for cell in header]
        self.known = {*FIXED}.union(
            *(self.names(design_of(*place[:2]), place[2]) for places in worlds_of(study).values() for place in places)
        )
        for at, name in enumerate(self.headings):
            if name not in self.known and (meant := get_close_matches(name, self.known, 1, 0.8)):
                raise InvalidSheet(f"There is no column “{header[at]}”. Did you mean “{meant[0]}”?")
            if name in self.known and name in self.headings[:at]:
                raise InvalidSheet(f"There are two columns “{header[at]}”. Remove one.")

    def read(self, cells: list[str]) -> tuple[User, Answer, Code] | None:
        filled = {}
        for name, cell in zip_longest(self.headings, cells, fillvalue=""):
            if cell and name in self.known:
                filled[name] = cell
            # Any other column holds the coder's own remarks, unless ignoring it would lose part of a code.
            elif cell and (not name or plain(cell) in STANCES or re.fullmatch(PART_OF_A_CODE, cell)):
                place = f"“{name[:60]}”, which is no column of this sheet" if name else "no heading"
                raise InvalidCode(f"“{cell[:60]}” stands under {place}. Move it or clear it.")
        if filled.keys() <= {RESPONSE, CODER, TEXT}:
            return None
        if not (answer := self.answers.get(plain(filled.get(RESPONSE, "")))):
            given = filled.get(RESPONSE, "")[:60]
            raise InvalidCode(f"This study has no response “{given}”. If its writer was erased, remove the row.")
        # Sorting some columns and not others would give each text the code of another.
        if (letters := _letters(filled.get(TEXT, ""))) in self.texts and letters != _letters(answer.value["text"]):
            raise InvalidCode("The text is that of another response. Check that the rows were sorted whole.")
        design = answer.participant.design
        names, columns = self.names(design, answer.task), filled.keys() - FIXED
        stated = {names.get(name, name): cell for name, cell in filled.items() if name in columns}
        if len(stated) < len(columns):
            raise InvalidCode("Two columns give a stance for the same feature. Remove one.")
        if (code := from_cells(stated, filled, names)) is None:
            return None
        free_response.interpret(design.material(answer.task, "free_response"), code)
        return self._coder(filled.get(CODER, "").removeprefix("'")), answer, code

    def _coder(self, name: str) -> User:
        exact = [coder for coder in self.coders if coder.username == (name or self.user.username)]
        alike = exact or [coder for coder in self.coders if plain(coder.username) == plain(name)]
        if len(alike) != 1:
            allowed = ", ".join(coder.username for coder in self.coders)
            raise InvalidCode(f"You cannot bring codes by “{name[:60]}”. Under “{CODER}”, write one of: {allowed}.")
        return alike[0]


def _letters(text: str) -> str:
    """What is left of a text whatever a spreadsheet does to its numbers, quotes and line ends."""
    return "".join(filter(str.isalpha, plain(text)))


@transaction.atomic
def _store(study: Study, given: Mapping[User, Mapping[Answer, Code]], user: User, replace: bool) -> Imported:
    added = replaced = unchanged = 0
    for coder, codes in given.items():
        earlier = dict(codes_by(coder, False).filter(answer__in=free_responses(study)).values_list("answer", "code"))
        new = {answer: code for answer, code in codes.items() if answer.pk not in earlier}
        differing = {
            answer: code
            for answer, code in codes.items()
            if answer not in new and not code.says_the_same_as(Code.model_validate(earlier[answer.pk]))
        }
        if differing and not replace:
            raise InvalidSheet(
                f"{coder} has already coded {len(differing):,} of these texts differently, such as "
                f"r{next(iter(differing)).pk}. If this is another person’s work, put their username under “{CODER}”. "
                "Otherwise tick “Replace earlier codes”."
            )
        store_codes(new | differing, coder)
        added, replaced = added + len(new), replaced + len(differing)
        unchanged += len(codes) - len(new) - len(differing)
        audit.record(study.pk, user, "Imported codes", f"By {coder}: {len(new)} new, {len(differing)} replaced")
    return Imported(added, replaced, unchanged, 0)
