"""Finding the idioms of a file's language, without loading its parser."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from graphvet.model.idioms import Idioms


class UnknownLanguageIdioms(Idioms):
    has_hyphens_in_names = True


@cache
def idioms_of(family: str | None) -> Idioms:
    if family is None:
        return UnknownLanguageIdioms()
    module = f"graphvet.code.languages.{family}.idioms"
    return import_module(module).IDIOMS if find_spec(module) else Idioms()
