"""Changes a study file's data by replacing only the characters concerned, so comments and spelling stay."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events

from studyserver.studies.yamltree import BadYaml, read_tree
from studyserver.studies.yamlwriting import after_mark, entry, inline

Splice = tuple[int, int, str]


class Span(NamedTuple):
    """Where a value stands in the text."""

    start: int
    end: int
    entries: list["Entry"] = []
    is_inline: bool = False
    is_alias: bool = False


class Entry(NamedTuple):
    start: int
    """Of its key or dash."""
    mark: int
    """Just past its colon or dash."""
    value: Span


def rewrite(text: str, data: Any) -> str:
    """The text, with line ends of "\\n", changed so that it reads as `data`. Raises BadYaml if it cannot be."""
    if (old := read_tree(text)[0]) == data:
        return text
    text = text.removesuffix("\n") + "\n"
    stream = iter(YAML(typ="safe", pure=True).parse(text))
    root = _span(next(event for event in stream if isinstance(event, events.NodeEvent)), stream, text)
    # A change to an anchor would reach its aliases, and then they are spelled out.
    for spells_out in (False, True):
        splices = sorted(_Rewriter(text, spells_out).within(root, old, data), key=lambda splice: splice[:2])
        ends = [0, *(end for _, end, _ in splices)]
        changed = "".join(text[at:start] + new for at, (start, _, new) in zip(ends, splices, strict=False))
        with suppress(BadYaml):
            if read_tree(changed := changed + text[ends[-1] :])[0] == data:
                return changed
    raise BadYaml(1, "The file is too long, or laid out too unusually, for this change. Make it in the YAML.")


def _span(event: Any, stream: Iterator[Any], text: str) -> Span:
    start = event.start_mark.index
    if not isinstance(event, events.CollectionStartEvent):
        end = start + len(text[start : event.end_mark.index].rstrip(" \n"))
        return Span(start, end, is_alias=isinstance(event, events.AliasEvent))
    entries: list[Entry] = []
    while not isinstance(following := next(stream), events.CollectionEndEvent):
        first = _span(following, stream, text)
        if isinstance(event, events.MappingStartEvent):
            entries.append(Entry(first.start, text.find(":", first.end) + 1, _span(next(stream), stream, text)))
        elif event.flow_style:
            entries.append(Entry(first.start, first.start, first))
        else:
            after = entries[-1].value.end if entries else text.rfind("\n", 0, start) + 1
            dash = re.compile(r"(?m)^ *-(?=\s)").search(text, after, first.start)
            mark = dash.end() if dash else first.start
            entries.append(Entry(mark - 1, mark, first))
    end = following.end_mark.index if event.flow_style else entries[-1].value.end
    return Span(start, end, entries, bool(event.flow_style))


def _pairs(old: Any, new: Any) -> tuple[dict[int, Any], list[tuple[str | None, Any]]]:
    """The new value of each entry that stays, by its place, and the entries to add."""
    if isinstance(old, dict):
        added: list[tuple[str | None, Any]] = [(key, value) for key, value in new.items() if key not in old]
        return {at: new[key] for at, key in enumerate(old) if key in new}, added
    same = next((at for at, value in enumerate(new[: len(old)]) if value != old[at]), len(new))
    places = [at for at in range(len(old)) if not same <= at < same + len(old) - len(new)]
    return dict(zip(places, new, strict=False)), [(None, value) for value in new[len(old) :]]


@dataclass
class _Rewriter:
    text: str
    spells_out: bool

    def within(self, span: Span, old: Any, new: Any) -> Iterator[Splice]:
        kept, added = _pairs(old, new)
        for at, (place, was) in enumerate(
            zip(span.entries, old.values() if isinstance(old, dict) else old, strict=True)
        ):
            if at in kept:
                yield from self._changed(place, was, kept[at], span.is_inline, isinstance(old, list))
            else:
                yield (*self._extent(span, at, list(kept), isinstance(old, list)), "")
        if span.is_inline:
            end = span.entries[-1].value.end
            yield from ((end, end, f", {f'{inline(key)}: ' if key else ''}{inline(value)}") for key, value in added)
        else:
            end, column = self._line_end(span.end), self._column(span.entries[-1].start)
            for key, value in added:
                written = entry(key, value, column)
                gap = "\n" if key and not column and "\n" in written else ""
                yield end, end, f"{gap}\n{' ' * column}{written}"

    def _changed(self, place: Entry, old: Any, new: Any, is_inline: bool, in_list: bool) -> Iterator[Splice]:
        span = place.value
        if span.entries and type(old) is type(new) and _pairs(old, new)[0]:
            yield from self.within(span, old, new)
        elif old == new and not (span.is_alias and self.spells_out):
            return
        elif is_inline or span.is_inline or span.is_alias:
            yield span.start, span.end, inline(new)
        else:
            header = re.compile(r" *[|>][-+\d]*( +#.*)").match(self.text, place.mark)
            comment = header[1] if header else self.text[span.end : self._line_end(span.end)]
            written = f" {inline(new)}" if self.spells_out else after_mark(new, self._column(place.start), in_list)
            first, newline, rest = written.partition("\n")
            yield place.mark, self._line_end(span.end), first + comment + newline + rest

    def _extent(self, span: Span, at: int, kept: list[int], in_list: bool) -> tuple[int, int]:
        """What goes with an entry that is removed. An item takes along the comment above it."""
        entries, text = span.entries, self.text
        if span.is_inline and at > kept[-1]:
            return entries[at - 1].value.end, entries[at].value.end
        shares_a_line = text[entries[0].start - self._column(entries[0].start) : entries[0].start].strip()
        if span.is_inline or (shares_a_line and at < kept[0]):
            return entries[at].start, entries[at + 1].start
        start = text.rfind("\n", 0, entries[at].start)
        floor = entries[at - 1].value.end if at else 0
        while in_list and (above := text.rfind("\n", floor, start)) >= 0 and text[above:start].strip()[:1] == "#":
            start = above
        return max(start, 0), self._line_end(entries[at].value.end)

    def _column(self, at: int) -> int:
        return at - self.text.rfind("\n", 0, at) - 1

    def _line_end(self, at: int) -> int:
        return self.text.index("\n", at)
