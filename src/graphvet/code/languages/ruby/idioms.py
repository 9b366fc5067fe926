"""Ruby has no habits that a parse does not show."""

from graphvet.model.idioms import Idioms

IDIOMS = Idioms()
