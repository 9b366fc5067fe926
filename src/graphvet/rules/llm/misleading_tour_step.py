from graphvet.rules.base import Rule

RULE = Rule(
    name="misleading-tour-step",
    family="llm",
    needs="model",
    severity="warning",
    summary="A tour step contradicts the code that it points at",
    explanation="""\
With `--review`, a model reads a tour step's title and description beside the code of its nodes. This fires when the
model finds them at odds and quotes code that is really in one of those files.

The tour is read by newcomers, who are the least able to tell that it is wrong.

The quote is checked, but the judgement is the model's: read the quoted code before you rewrite the step.
""",
    check=lambda _claims: (),
)
