"""`check` from end to end."""

from graphvet.engine.job import Job
from graphvet.engine.loading import load_graph
from graphvet.files.document import Document
from graphvet.model.report import Report


def check_document(job: Job, document: Document) -> Report:
    context = job.context(load_graph(document))
    return job.report(document, context, job.findings(context))
