"""`--format html`: one file that needs no network."""

from graphvet.output.html.page import detail, render

__all__ = ["detail", "render"]
