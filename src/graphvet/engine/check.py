"""`check` from end to end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphvet.engine.job import Job
from graphvet.formats.loading import load_graph
from graphvet.jsontext.document import Document
from graphvet.model.finding import Finding
from graphvet.model.report import Report

if TYPE_CHECKING:
    from graphvet.engine.review import ReviewPass


def check_document(job: Job, document: Document, review_pass: ReviewPass | None = None) -> Report:
    context = job.context(load_graph(document))
    findings = job.findings(context)
    review, reviewed = None, list[Finding]()
    if review_pass:
        review, reviewed = review_pass.run(job, context, job.sifted(context, findings).findings)
    return job.report(document, context, findings + reviewed, review)
