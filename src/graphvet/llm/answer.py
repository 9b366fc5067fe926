"""What the model must reply, and reading it."""

import json
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from graphvet.code.privacy import redacted

Verdict = Literal["supported", "contradicted", "unclear"]

SCHEMA: dict[str, object] = {
    "type": "object",
    "properties": {
        "reason": {"type": "string"},
        "verdict": {"type": "string", "enum": list(get_args(Verdict))},
        "quote": {"type": "string"},
    },
    "required": ["reason", "verdict", "quote"],
    "additionalProperties": False,
}
_SEARCHED = 20_000  # characters at the end of a reply


class Answer(Struct, frozen=True):
    reason: str
    verdict: Verdict
    quote: str


class _Written(Struct):
    """Where the server does not enforce the schema, a model may leave the quote out or make it null."""

    reason: str
    verdict: str
    quote: str | None = None


def read_answer(reply: str) -> Answer | None:
    """The last object in the reply that fits the schema: without a JSON mode, models add fences and talk."""
    text = reply.rpartition("</think>")[2] if reply.lstrip().startswith("<think>") else reply
    text = text[-_SEARCHED:]
    decoder = json.JSONDecoder(strict=False)
    start = len(text)
    while (start := text.rfind("{", 0, start)) >= 0:
        try:
            written = msgspec.convert(decoder.raw_decode(text, start)[0], _Written)
            verdict: Verdict = msgspec.convert(written.verdict.strip().lower(), Verdict)
        except (ValueError, RecursionError):
            continue
        return Answer(_storable(written.reason), verdict, _storable(written.quote or ""))
    return None


def _storable(text: str) -> str:
    return redacted(text).encode(errors="replace").decode()
