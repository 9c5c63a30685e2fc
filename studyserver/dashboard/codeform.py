"""The coding form, to and from a Code."""

from collections.abc import Iterator
from typing import Any, get_args

from django import forms
from django.http import QueryDict

from assessments.coding import Code, Stance
from domains.material import Json

STANCES = [("", "Not mentioned"), *((stance, stance.title()) for stance in get_args(Stance))]
OTHER_FACTORS = 10
COMPARISONS = 30


class CodeForm(forms.Form):
    """A row has a key: a feature's or concept's id, or `other-N` for a factor that the coder names."""

    stances = STANCES

    def __init__(self, vocabulary: Json, earlier: Code, data: QueryDict | None) -> None:
        self.features, self.concepts = vocabulary["features"], vocabulary["concepts"]
        self.labels = {entry["id"]: entry["label"] for entry in self.features + self.concepts}
        self.others = {f"other-{number}": f"Other factor {number}" for number in range(1, OTHER_FACTORS + 1)}
        named = dict(zip((name for name in earlier.stances if name not in self.labels), self.others, strict=False))
        self.comparison_count = max(COMPARISONS, len(earlier.more_important))
        initial: dict[str, Any] = {f"name-{key}": name for name, key in named.items()}
        initial |= {f"stance-{named.get(name, name)}": stance for name, stance in earlier.stances.items()}
        for row, (more, less) in enumerate(earlier.more_important):
            initial |= {f"more-{row}": named.get(more, more), f"less-{row}": named.get(less, less)}
        super().__init__(data, initial=initial)
        self.choices = [("", "—"), *(self.labels | self.others).items()]
        for key in self.labels | self.others:
            self.fields[f"stance-{key}"] = forms.ChoiceField(choices=STANCES, required=False)
        for key in self.others:
            self.fields[f"name-{key}"] = forms.CharField(max_length=100, required=False)
        for row in range(self.comparison_count):
            for side in ("more", "less"):
                self.fields[f"{side}-{row}"] = forms.ChoiceField(choices=self.choices, required=False)

    def sections(self) -> Iterator[tuple[str, list[tuple[str, Any, Any]]]]:
        """Rows of (label, name field or None, stance field), under their headings."""
        yield "Features", [(entry["label"], None, self[f"stance-{entry['id']}"]) for entry in self.features]
        yield (
            "Concepts, which code all their members",
            [
                (f"{entry['label']} ({', '.join(entry['members'])})", None, self[f"stance-{entry['id']}"])
                for entry in self.concepts
            ],
        )
        yield (
            "Factors that are not listed",
            [(label, self[f"name-{key}"], self[f"stance-{key}"]) for key, label in self.others.items()],
        )

    def comparisons(self) -> list[tuple[Any, Any]]:
        return [(self[f"more-{row}"], self[f"less-{row}"]) for row in range(self.comparison_count)]

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError("A choice or a name is not valid. Names can have up to 100 characters.")
        taken = {word.casefold() for entry in self.labels.items() for word in entry}
        for key, label in self.others.items():
            name = self.cleaned_data[f"name-{key}"]
            if bool(name) != bool(self.cleaned_data[f"stance-{key}"]):
                raise forms.ValidationError(f"{label} needs both a name and a stance.")
            if name and name.casefold() in taken:
                raise forms.ValidationError(f"“{name}” already has a row. Give its stance there.")
            taken.add(name.casefold())
        if not all(more and less for more, less in self._compared()):
            raise forms.ValidationError("A comparison has an empty side, or names an unnamed factor.")

    def code(self) -> Code:
        stances = {self._name(key): self.cleaned_data[f"stance-{key}"] for key in self.labels | self.others}
        return Code(
            stances={name: stance for name, stance in stances.items() if stance}, more_important=self._compared()
        )

    def _name(self, key: str) -> str:
        return str(self.cleaned_data[f"name-{key}"]) if key in self.others else key

    def _compared(self) -> list[tuple[str, str]]:
        rows = [[self.cleaned_data[field.name] for field in row] for row in self.comparisons()]
        return [(self._name(more), self._name(less)) for more, less in rows if more or less]
