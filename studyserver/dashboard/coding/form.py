"""The coding form, to and from a Code."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, get_args

from django import forms
from django.http import QueryDict

from assessments.coding import MAX_COMPARISONS, MAX_NAME, MAX_UNLISTED, Code, Stance
from domains.material import Json
from studyserver.coding.cells import plain, spellings

STANCES = [("", "Not mentioned"), *((stance, stance.title()) for stance in get_args(Stance))]
OTHERS = {f"other-{number}": f"Other factor {number}" for number in range(1, MAX_UNLISTED + 1)}


class Row(NamedTuple):
    key: str
    label: str
    name: str | None
    """What the coder typed, for a factor that is not listed."""
    cells: list[tuple[str, str, bool, list[str]]]
    """For each stance: its value, its word, whether it is chosen, and who else gave it."""
    is_disputed: bool


class CodeForm(forms.Form):
    """A row has a key: a feature's or concept's id, or `other-N` for a factor that the coder names."""

    stances, max_name = STANCES, MAX_NAME
    nothing = forms.BooleanField(required=False)

    def __init__(
        self, vocabulary: Json, earlier: Code | None, offered: Mapping[str, Code], data: QueryDict | None
    ) -> None:
        """`offered` are the codes to show beside the form, each under a short mark."""
        self.features, self.concepts, self.offered = vocabulary["features"], vocabulary["concepts"], offered
        self.labels = {entry["id"]: entry["label"] for entry in self.features + self.concepts}
        super().__init__(data, initial=self.values_of(earlier) if earlier else {"pairs": []})
        self.choices = [("", "—"), *(self.labels | OTHERS).items()]
        self.pairs = list(zip(*map(data.getlist, ("more", "less")), strict=False)) if data else self.initial["pairs"]
        for key in self.labels | OTHERS:
            self.fields[f"stance-{key}"] = forms.ChoiceField(choices=STANCES, required=False)
        for key in OTHERS:
            self.fields[f"name-{key}"] = forms.CharField(max_length=MAX_NAME, required=False)

    def values_of(self, code: Code) -> Json:
        """The fields as they would stand for this code."""
        keys = dict(zip((name for name in code.stances if name not in self.labels), OTHERS, strict=False))
        return {
            **{f"name-{key}": name for name, key in keys.items()},
            **{f"stance-{keys.get(name, name)}": stance for name, stance in code.stances.items()},
            "pairs": [[keys.get(name, name) for name in pair] for pair in code.more_important],
            "nothing": not code.stances,
        }

    def sections(self) -> Iterator[tuple[str, list[Row]]]:
        yield "Features", [self._row(entry["id"], entry["label"]) for entry in self.features]
        concepts = [
            self._row(entry["id"], f"{entry['label']} ({', '.join(entry['members']).replace('_', ' ')})")
            for entry in self.concepts
        ]
        yield "Concepts, which code all their members", concepts
        yield "Not listed", [self._row(key, label, self[f"name-{key}"].value() or "") for key, label in OTHERS.items()]

    def comparisons(self) -> list[tuple[str, str]]:
        """With an empty one to fill in."""
        return [*(pair for pair in self.pairs[:MAX_COMPARISONS] if any(pair)), ("", "")]

    def clean(self) -> None:
        if self.errors or len(self.pairs) > MAX_COMPARISONS + 1:
            limits = f"Names can have {MAX_NAME} characters, and a code {MAX_COMPARISONS} comparisons."
            raise forms.ValidationError(f"A choice or a name is not valid. {limits}")
        taken = set(spellings(self.features + self.concepts))
        for key, label in OTHERS.items():
            name = self.cleaned_data[f"name-{key}"]
            if bool(name) != bool(self.cleaned_data[f"stance-{key}"]):
                raise forms.ValidationError(f"{label} needs both a name and a stance.")
            if name and plain(name) in taken:
                raise forms.ValidationError(f"“{name}” already has a row. Give its stance there.")
            if set(name) & set(":;>\n"):
                raise forms.ValidationError(f"Write “{name}” without “:”, “;” or “>”, which sheets use.")
            taken.add(plain(name))
        code = self.code()
        if not all(map(all, code.more_important)):
            raise forms.ValidationError("A comparison has an empty side, or names an unnamed factor.")
        # An empty code scores 0, so a stray Enter must not save one.
        if not code.stances and not self.cleaned_data["nothing"]:
            raise forms.ValidationError("Give a stance, or tick “The text mentions nothing”.")
        if code.stances and self.cleaned_data["nothing"]:
            raise forms.ValidationError("There is a stance, so untick “The text mentions nothing”.")

    def code(self) -> Code:
        stances = {self._name(key): self.cleaned_data[f"stance-{key}"] for key in self.labels | OTHERS}
        pairs = dict.fromkeys((self._name(more), self._name(less)) for more, less in self.comparisons()[:-1])
        return Code(stances={name: stance for name, stance in stances.items() if stance}, more_important=list(pairs))

    def _name(self, key: str) -> str:
        return key if key in self.labels else str(self.cleaned_data.get(f"name-{key}", ""))

    def _row(self, key: str, label: str, name: str | None = None) -> Row:
        chosen, given = self[f"stance-{key}"].value() or "", {m: c.stances.get(key) for m, c in self.offered.items()}
        cells = [
            (value, word, value == chosen, [mark for mark, stance in given.items() if stance == value])
            for value, word in STANCES
        ]
        return Row(key, label, name, cells, len(set(given.values())) > 1)
