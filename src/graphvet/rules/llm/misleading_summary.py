from graphvet.rules.base import Rule

RULE = Rule(
    name="misleading-summary",
    family="llm",
    needs="model",
    severity="warning",
    summary="A node's summary contradicts its code",
    explanation="""\
With `--review`, a model reads a node's summary beside the file or the definition that it describes. This fires when
the model finds the two at odds and quotes code that is really in that file. A short or vague summary does not count.

People and agents read the summary instead of the code, so a wrong one sends them to the wrong place.

The quote is checked, but the judgement is the model's: read the quoted code before you rewrite the summary.
""",
    check=lambda _claims: (),
)
