"""Escaped text is rendered with cmark-gfm, GitHub's own parser."""

import html
import re

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import given
from hypothesis import strategies as st

from graphvet.model.text import printable
from graphvet.output import markdown_text as md

PIECES = [*"\\`*_[]()<>&~#|!$@:'-+=. \n\t1a\x1b", "```", "<b>", "&amp;", "www.a.org", "http://a.org", "a@b.org", " '"]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)


def rendered(markdown):
    return cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE).strip()


def inside(tag, page):
    """The text of the one `tag`, which may hold no element but code."""
    (content,) = re.findall(f"<{tag}>(.*?)</{tag}>", page, re.DOTALL)
    content = re.sub("</?code>", "", content)
    assert "<" not in content
    return html.unescape(content)


@given(hostile)
def test_text_reads_as_written(value):
    expected = printable(value).strip()
    assert inside("p", rendered(md.text(value))) == expected
    assert inside("li", rendered(f"- {md.text(value)}")) == expected
    assert inside("h2", rendered(f"## {md.text(value)}")) == expected
    assert inside("td", rendered("\n".join(md.table(["a"], [[md.text(value)]])))) == expected


@given(hostile)
def test_code_reads_as_written(value):
    assert inside("code", rendered(md.code(value))) == printable(value)
    assert inside("code", rendered("\n".join(md.table(["a"], [[md.code(value)]])))) == printable(value)


@given(hostile)
def test_a_message_loses_only_quotes(value):
    page = rendered(md.message(value))
    assert re.sub("[' ]", "", inside("p", page)) == re.sub("[' ]", "", printable(value))
    assert "@" not in re.sub("<code>.*?</code>", "", page)


@pytest.mark.parametrize("word", ["@octocat", "@org/team", "#12", "a/b#12", "GH-12", ":tada:", "$x$", "https://a.org"])
def test_what_github_would_act_on_is_code(word):
    assert rendered(md.text(f"see {word} now")) == f"<p>see <code>{word}</code> now</p>"


def test_quoted_ids_are_code_and_apostrophes_are_not():
    assert md.message("Node ('a_b') isn't in 'c', it's gone") == "Node (`a_b`) isn't in `c`, it's gone"
