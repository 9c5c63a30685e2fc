"""As many pages as quickstart has steps, each asking for one number: the least that oTree could do."""

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, Page, models

FIELDS = [f"answer{number}" for number in range(21)]


class C(BaseConstants):
    NAME_IN_URL = "survey"
    NUM_ROUNDS = 1
    PLAYERS_PER_GROUP = None


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    pass


class Player(BasePlayer):
    locals().update({field: models.IntegerField() for field in FIELDS})


page_sequence = [
    type(
        field.title(),
        (Page,),
        {"__module__": __name__, "form_model": "player", "form_fields": [field], "template_name": "survey/Ask.html"},
    )
    for field in FIELDS
]
