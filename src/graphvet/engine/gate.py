"""`gate` from end to end."""

from graphvet.config.settings import Settings
from graphvet.engine.job import Job
from graphvet.formats.loading import load_graph, read_document
from graphvet.jsontext.document import Document
from graphvet.model.report import Report


def gate_report(path: str) -> Report:
    """Its findings have no line numbers, so the text, a third of the memory, goes as soon as it is parsed."""
    job = Job(path, Settings(source=False))
    context = job.context(load_graph(read_document(path)))
    return job.report(Document(path, b"{}"), context, job.findings(context))
