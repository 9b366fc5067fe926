"""What the model must reply in a review, and reading it."""

from typing import Literal, get_args

from msgspec import Struct

from graphvet.llm.question import object_schema, objects_in, storable

Verdict = Literal["supported", "contradicted", "unclear"]

SCHEMA = object_schema(
    reason={"type": "string"}, verdict={"type": "string", "enum": list(get_args(Verdict))}, quote={"type": "string"}
)


class ReviewAnswer(Struct, frozen=True):
    reason: str
    verdict: Verdict
    quote: str


class _Written(Struct):
    """Where the server does not enforce the schema, a model may leave the quote out or make it null."""

    reason: str
    verdict: str
    quote: str | None = None


def read_answer(reply: str) -> ReviewAnswer | None:
    for written in objects_in(reply, _Written):
        for verdict in get_args(Verdict):
            if written.verdict.strip().lower() == verdict:
                return ReviewAnswer(storable(written.reason), verdict, storable(written.quote or ""))
    return None
