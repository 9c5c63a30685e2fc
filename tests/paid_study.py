"""`quickstart` as a lab would put it on Prolific, with every kind of item and check. It shares the materials."""

from studyserver.studies.studyfile import SHIPPED

QUICKSTART = SHIPPED["quickstart"].read_text(encoding="utf-8")
CODES = {
    "completed": "CDONE001",
    "no_consent": "CNOCONS2",
    "unsuitable_device": "CDEVICE3",
    "screened_out": "CSCREEN4",
    "failed_comprehension": "CCOMPRE5",
    "study_full": "CFULL006",
    "withdrew": "CLEFT007",
}
QUESTIONNAIRES = """\
instructions:
  - You will meet a **robot**. [More about us](https://example.org/lab)
  - Then you will answer questions about it.
questionnaires:
  - id: screening
    items:
      - {id: reads, type: choice, text: Do you read English easily?, options: ["No", "Yes"], eligible: "Yes"}
      - {id: years, type: number, text: How old are you?, min: 0, max: 120, step: 1, eligible: {min: 18}}
  - comprehension
  - {use: confidence, when: after_explanation}
  - nasa-tlx
  - {use: satisfaction, attention_check: true}
  - use: demographics
    items:
      - {id: games, type: choice, text: "What do you play *on*?", options: [Phone, Console, Desk], multiple: true}
      - {id: remarks, type: text, text: Anything else?, optional: true}
"""


def recruiting(settings, text=QUICKSTART):
    return text + "recruitment:\n" + "".join(f"  {line}\n" for line in settings.splitlines())


def on_prolific(settings="", text=QUICKSTART):
    exits = ", ".join(f"{outcome}: {code}" for outcome, code in CODES.items())
    return recruiting(f"platform: prolific\nexits: {{{exits}}}\n{settings}", text)


def with_conditions(*names, text=QUICKSTART):
    return f"{text[: text.index('conditions:')]}conditions: [{', '.join(names)}]\n{text[text.index('tasks:') :]}"


def prolific_id(number):
    return f"60ffe5c8371090c7{number:08x}"


def from_prolific(number):
    return f"?PROLIFIC_PID={prolific_id(number)}&STUDY_ID=65a1b2c3d4e5f6a7b8c9d0e1&SESSION_ID=66{number:022x}"


WITH_QUESTIONNAIRES = QUICKSTART.replace("questionnaires: [confidence, nasa-tlx]\n", QUESTIONNAIRES)
PAID = on_prolific(text=WITH_QUESTIONNAIRES) + "bonus: {score: p, maximum: 2.00}\nexclude: [inattentive]\n"
