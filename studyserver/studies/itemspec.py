"""What a study file may say about one item of a questionnaire."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from assessments.questionnaire import LARGEST_NUMBER, MAX_TEXT, has_answer_between
from domains.material import ANY_CASE, Json, Options
from studyserver.studies.fields import Problem, Slug, Text, plain_minus, unknown

CHECKS = ("correct", "expected", "eligible")
SETTINGS = {
    "choice": ("options", "multiple", *CHECKS),
    "likert": ("options", *CHECKS),
    "slider": ("min", "max", "step", "low", "high", *CHECKS),
    "number": ("min", "max", "step", *CHECKS),
    "text": (),
}

Number = Annotated[float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER), BeforeValidator(plain_minus)]
Label = Annotated[Text, Field(min_length=1, max_length=300)]


class AcceptedSpec(Options):
    """The answers that pass a check: some options, or a range of numbers."""

    options: list[Text] = []
    min: Number = -LARGEST_NUMBER
    max: Number = LARGEST_NUMBER


def _spelled_out(accepted: Any) -> Any:
    if isinstance(accepted, dict):
        return accepted
    return {"options": accepted if isinstance(accepted, list) else [accepted]}


Accepted = Annotated[
    AcceptedSpec, BeforeValidator(_spelled_out, json_schema_input_type=AcceptedSpec | str | float | list[str | float])
]


class ItemSpec(Options):
    id: Slug
    """Names the item in the export. Participants never see it."""
    type: Annotated[Literal["choice", "likert", "slider", "number", "text"], ANY_CASE]
    text: Text = Field(min_length=1, max_length=2000)
    """The question, in Markdown."""
    optional: bool = False
    options: list[Label] = Field([], min_length=2, max_length=50)
    """A Likert item's default is five levels of agreement."""
    multiple: bool = False
    """Whether several options may be ticked."""
    min: Number | None = None
    max: Number | None = None
    step: float | None = Field(None, ge=1e-6, le=LARGEST_NUMBER)
    low: Text = Field("", max_length=100)
    """The words at a slider's lower end."""
    high: Text = Field("", max_length=100)
    correct: Accepted | None = None
    """Makes it a comprehension check, with two tries."""
    expected: Accepted | None = None
    """Makes it an attention check, which flags and never turns anyone away."""
    eligible: Accepted | None = None
    """Screens out those who answer otherwise."""

    @model_validator(mode="after")
    def _suits_its_type(self) -> "ItemSpec":
        for name in sorted(self.model_fields_set - {"id", "type", "text", "optional", *SETTINGS[self.type]}):
            raise Problem(f"A {self.type} item has no `{name}`. Remove it, or change the `type`.", name)
        if self.type == "choice" and not self.options:
            raise Problem("A choice needs `options`. List at least two.")
        if len({option.casefold() for option in self.options}) < len(self.options):
            raise Problem("Two options are the same. Reword one.", "options")
        if len(roles := self.roles) > 1:
            raise Problem(f"An item can be only one kind of check. Remove `{roles[0]}` or `{roles[1]}`.", roles[1])
        if roles and self.optional:
            raise Problem("A check cannot be optional. Remove this line.", "optional")
        if self.type in ("slider", "number"):
            scale = self._scale()
            if scale["min"] >= scale["max"]:
                raise Problem(f"`min` is {scale['min']:g}, and must be below `max`, which is {scale['max']:g}.", "min")
            if self.type == "slider" and not has_answer_between(scale, scale["max"], scale["max"]):
                raise Problem("These steps do not lead from `min` to `max`. Change one of the three.", "step")
        return self

    @property
    def roles(self) -> list[str]:
        return [role for role in CHECKS if getattr(self, role)]

    def frozen(self, agreement: list[str]) -> Json:
        """`agreement` is the default Likert scale. Raises Problem if a check names no possible answer."""
        if self.type in ("choice", "likert"):
            form: Json = {"options": self.options or agreement, "multiple": self.multiple}
        elif self.type == "text":
            form = {"max_length": MAX_TEXT}
        else:
            form = self._scale() | self.model_dump(include={"low", "high"})
        check = next(({"role": role, **self._accepted(role, form)} for role in self.roles), None)
        return self.model_dump(include={"id", "type", "text", "optional"}) | form | {"check": check, "scored": False}

    def _scale(self) -> Json:
        usual = (0, 100, 1) if self.type == "slider" else (-LARGEST_NUMBER, LARGEST_NUMBER, None)
        given = self.model_dump(include={"type", "min", "max", "step"}, exclude_none=True)
        scale: Json = dict(zip(("min", "max", "step"), usual, strict=True)) | given
        if self.type == "slider" and not self.step and 0 < (span := scale["max"] - scale["min"]) <= 2:
            scale["step"] = span / 100
        return scale

    def _accepted(self, role: str, form: Json) -> Json:
        accepted: AcceptedSpec = getattr(self, role)
        if "options" in form:
            if not accepted.options:
                raise Problem("Name the options that pass, as in `[Yes, Maybe]`.", role)
            numbers = {option.casefold(): number for number, option in enumerate(form["options"], 1)}
            for option in accepted.options:
                if option.casefold() not in numbers:
                    raise Problem(unknown("option", option, form["options"]), role)
            return {"options": sorted({numbers[option.casefold()] for option in accepted.options})}
        if accepted.options:
            try:
                (exact,) = (float(plain_minus(option)) for option in accepted.options)
            except ValueError:
                raise Problem("Give one number, or a range as in `{min: 18, max: 65}`.", role) from None
            if role == "eligible":
                raise Problem(
                    f"That would admit only exactly {exact:g}. Give a range, as in `{{min: {exact:g}}}`.", role
                )
            span = {"min": exact, "max": exact}
        else:
            span = accepted.model_dump(include={"min", "max"})
        if not has_answer_between(form, span["min"], span["max"]):
            raise Problem("No possible answer would pass. Check this against `min`, `max` and `step`.", role)
        return span
