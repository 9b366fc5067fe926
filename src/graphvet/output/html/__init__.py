"""`--format html`: one file that needs no network."""

from graphvet.output.html.page import render

__all__ = ["render"]
