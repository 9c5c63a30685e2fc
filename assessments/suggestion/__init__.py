"""Suggests a code for a free response, from nothing but what the features are called."""

from assessments.suggestion.suggester import METHOD, Suggester, Suggestion
from assessments.suggestion.terms import Term, terms_of

__all__ = ["METHOD", "Suggester", "Suggestion", "Term", "terms_of"]
