"""What Ruby does that a parse does not show."""

from graphvet.model.idioms import Idioms


class RubyIdioms(Idioms):
    has_calls_without_brackets = True


IDIOMS = RubyIdioms()
