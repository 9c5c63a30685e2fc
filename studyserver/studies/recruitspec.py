"""What a study file may say about where people come from and where they are sent back to."""

import re
from typing import Annotated, Literal
from urllib.parse import parse_qs, urlsplit

from pydantic import Field, model_validator

from domains.material import ANY_CASE, Json, Options
from studyserver.studies.fields import Problem, Text
from studyserver.studies.platforms import PLATFORMS

PROLIFIC_EXIT = "https://app.prolific.com/submissions/complete?cc="
CODE = "[A-Za-z0-9_-]{1,64}"
KNOWN_HOSTS = r"(prolific|sona|cloudresearch)(-systems)?\.co"
TEST_PARAMETER = "test_run"

Exit = Annotated[Text, Field(min_length=1, max_length=2000)] | None


class Exits(Options):
    """For each outcome, a code or an address. In an address, {id} stands for the person's platform id."""

    completed: Exit = None
    no_consent: Exit = None
    unsuitable_device: Exit = None
    screened_out: Exit = None
    failed_comprehension: Exit = None
    study_full: Exit = None
    withdrew: Exit = None


class RecruitmentSpec(Options):
    """It applies at once and to everyone, so changing it makes no new version."""

    platform: Annotated[Literal["open", "prolific", "sona", "connect", "panel", "lab"], ANY_CASE] = "open"
    id_parameter: str | None = Field(None, pattern=r"^[A-Za-z0-9_-]+$", max_length=50)
    """The part of a panel's link that holds the person's id."""
    id_placeholder: Text = Field("{id}", min_length=1, max_length=100)
    """What the panel replaces with that id."""
    exits: Exits = Exits()
    places_per_cell: int | None = Field(None, ge=1, le=1_000_000)
    """How many people are wanted in each condition of each group."""
    overbook: bool | None = None
    """Whether people get in while every place is held by someone who has not finished. Not by default on open links."""
    timeout_minutes: int = Field(30, ge=1, le=100_000)
    """How long someone may go without answering before their place reopens."""

    @model_validator(mode="after")
    def _suits_the_platform(self) -> "RecruitmentSpec":
        for name in sorted(self.model_fields_set & {"id_parameter", "id_placeholder"}):
            if self.platform != "panel":
                raise Problem(f"`{name}` is only for `platform: panel`. Remove it, or change the platform.", name)
        if (self.id_parameter or "").lower() == TEST_PARAMETER:
            raise Problem("That name marks a test run. Pick another.", "id_parameter")
        if PLATFORMS[self.platform].name and not self.exits.completed:
            name = PLATFORMS[self.platform].name
            raise Problem(f"Nobody could be paid. Under `exits`, give `completed` as {name} shows it.", "platform")
        exits = self._exits()
        for outcome, exit in exits.items():
            if outcome != "completed" and exit == exits.get("completed"):
                raise Problem(
                    "This is the exit for `completed`, so anyone could be paid without taking part. Give this outcome "
                    "its own, or remove the line.",
                    *("exits", outcome),
                )
        return self

    def frozen(self) -> Json:
        platform = PLATFORMS[self.platform]
        return {
            **self.model_dump(include={"platform", "places_per_cell", "timeout_minutes", "id_placeholder"}),
            "parameter": self.id_parameter or platform.parameter,
            "query": f"?{self.id_parameter}={self.id_placeholder}" if self.id_parameter else platform.query,
            "overbook": self.platform != "open" if self.overbook is None else self.overbook,
            "exits": self._exits(),
        }

    def _exits(self) -> dict[str, Json]:
        return {outcome: self._exit(text, "exits", outcome) for outcome, text in self.exits if text}

    def _exit(self, text: str, *path: str) -> Json:
        # An address copied from a web page or an e-mail may be escaped, and a panel's comes with its own placeholder.
        text = re.sub(rf"(?<=[=/]){re.escape(self.id_placeholder)}(?=[&/#]|$)", "{id}", text.replace("&amp;", "&"))
        is_code = bool(re.fullmatch(CODE, text))
        if "platform" not in self.model_fields_set and (known := re.search(KNOWN_HOSTS, text)):
            name = "connect" if known[1] == "cloudresearch" else known[1]
            raise Problem(f"No ids would be recorded. Add `platform: {name}`, or `platform: open` to mean that.", *path)
        if not is_code and not re.fullmatch(r"https?://[\w.:-]+([/?#]\S*)?", text, re.IGNORECASE):
            raise Problem("Give a code of letters and digits, or a whole address that starts with https://.", *path)
        if self.platform == "prolific":
            code = text if is_code else parse_qs(urlsplit(text).query).get("cc", [""])[0]
            if not re.fullmatch(CODE, code):
                raise Problem(f"Give the code, or the address as Prolific shows it: {PROLIFIC_EXIT}CODE.", *path)
            return {"code": code, "address": PROLIFIC_EXIT + code}
        if self.platform == "sona" and (path[-1] == "completed" or "credit_token=" in text):
            if not re.search(r"/webstudy_credit\.aspx\?.*credit_token=", text, re.IGNORECASE):
                raise Problem("Give SONA’s client-side completion URL, which holds “webstudy_credit.aspx”.", *path)
            text = re.sub("&survey_code=[^&]*", "", text, flags=re.IGNORECASE) + "&survey_code={id}"
        if "{id}" in text and not (self.id_parameter or PLATFORMS[self.platform].parameter):
            raise Problem("People arrive with no id to put here. Use `platform: panel` with an `id_parameter`.", *path)
        if re.search(r"[{}]|=\[|%(?![0-9A-Fa-f]{2})", text.replace("{id}", "")):
            raise Problem("The only placeholder that is filled in is {id}. Replace the other one.", *path)
        return {"code": text, "address": ""} if is_code else {"code": "", "address": text}
