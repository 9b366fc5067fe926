"""The options of `check --review`."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from graphvet.model.errors import GraphvetError
from graphvet.model.review import ReviewOptions

if TYPE_CHECKING:
    from graphvet.engine.review import ReviewPass

_SHORTEST_REPLY = 300  # tokens


def add_review_options(parser: ArgumentParser) -> None:
    usual = ReviewOptions()
    add = parser.add_argument_group("LLM review").add_argument
    add("--review", action="store_true", help="if there is no error, have a model check the prose against the code")
    add("--llm-provider", choices=("openai", "anthropic"), help="whose API to use")
    add("--llm-model", metavar="NAME", help="the model (default: a small one of the provider's)")
    add("--llm-base-url", metavar="URL", help="another server, such as Ollama, vLLM or llama.cpp")
    add("--llm-command", metavar="CMD", help="instead of an API, a program that reads the prompt on standard input")
    add("--llm-budget", metavar="TOKENS", type=_count, help=f"the most that a run spends (default: {usual.budget})")
    add("--llm-max-reply", metavar="TOKENS", type=_count, help=f"the longest reply (default: up to {usual.max_reply})")
    add("--llm-concurrency", metavar="N", type=_count, help=f"requests at a time (default: {usual.concurrency})")
    add("--llm-timeout", metavar="SECONDS", type=_seconds, help=f"for one request (default: {usual.timeout})")
    add("--llm-dry-run", action="store_true", default=None, help="show the files and tokens that would be sent")


def review_options(arguments: Namespace) -> ReviewOptions | None:
    """None if no review is asked for."""
    values = {name: getattr(arguments, f"llm_{name}") for name in ReviewOptions.__struct_fields__}
    given = {name: value for name, value in values.items() if value is not None}
    if not (arguments.review or arguments.llm_dry_run):
        if given:
            raise GraphvetError(f"--llm-{next(iter(given)).replace('_', '-')} needs --review")
        return None
    if "command" in given and given.keys() & {"provider", "model", "base_url"}:
        raise GraphvetError("--llm-command cannot be used with --llm-provider, --llm-model or --llm-base-url")
    if "budget" in given:  # each request reserves its longest reply, which would leave a small budget no room
        given.setdefault("max_reply", min(max(given["budget"] // 10, _SHORTEST_REPLY), ReviewOptions().max_reply))
    return ReviewOptions(**given)


def review_pass_from(arguments: Namespace) -> ReviewPass | None:
    options = review_options(arguments)
    if options is None:
        return None
    from graphvet.engine.review import ReviewPass

    return ReviewPass(options)


def _count(text: str) -> int:
    """Reports write 100,000, and people write 100k."""
    digits = re.sub(r"(?<=\d)[kK]$", "000", re.sub(r"(?<=\d)[,_](?=\d{3})", "", text))
    if not (digits.isdecimal() and len(digits) < 16 and int(digits) > 0):
        raise ArgumentTypeError("must be a whole number above 0")
    return int(digits)


def _seconds(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and 0 < float(text) <= 86_400):
        raise ArgumentTypeError("must be a number of seconds above 0, and at most a day")
    return float(text)
