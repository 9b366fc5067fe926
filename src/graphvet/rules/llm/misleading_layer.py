from graphvet.rules.base import Rule

RULE = Rule(
    name="misleading-layer",
    family="llm",
    needs="model",
    severity="warning",
    summary="A layer's description contradicts the code of its members",
    explanation="""\
With `--review`, a model reads a layer's name and description beside outlines of its most connected members. This fires
when the model finds them at odds and quotes code that is really in one of those files.

Layers are the first view of a project, so a wrong one gives a wrong idea of the whole architecture.

The quote is checked, but the judgement is the model's: read the quoted code before you rename the layer or move a file.
""",
    check=lambda _claims: (),
)
