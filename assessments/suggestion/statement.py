"""One naming of a thing, with the words that speak of it."""

from dataclasses import dataclass, field

from assessments.suggestion.clauses import Clause
from assessments.suggestion.stances import Sureness, View, view_of
from assessments.suggestion.tokens import Token


@dataclass(eq=False)
class Statement:
    clause: Clause
    name: Token
    before: list[Token]
    after: list[Token]
    group: list["Statement"] = field(default_factory=list)
    """Those that are spoken of together with it, itself included."""

    @property
    def tokens(self) -> list[Token]:
        return [*self.before, self.name, *self.after]

    @property
    def view(self) -> View:
        view = view_of(self.tokens)
        name = self.name.names[0]
        if view.sureness is Sureness.NAMED and name.is_deed and not self.name.is_gerund:
            return View("seeks", Sureness.IMPLIED)
        return view
