"""From descriptions to findings: the cache first, then the model for as many as the budget allows."""

import asyncio
from collections.abc import Mapping, Sequence

from graphvet.code.privacy import redacted
from graphvet.llm.answer import Answer
from graphvet.llm.budget import likely_cost, worst_cost
from graphvet.llm.cache import AnswerCache
from graphvet.llm.descriptions import Description, Part
from graphvet.llm.progress import progress_bar
from graphvet.llm.prompt import prompt_for
from graphvet.llm.providers.choice import answerer, completed, open_provider
from graphvet.llm.quotes import find_quote
from graphvet.llm.requests import RequestQueue
from graphvet.model.errors import GraphvetError
from graphvet.model.finding import Evidence, Finding
from graphvet.model.graph import Graph
from graphvet.model.review import Review, ReviewOptions
from graphvet.model.text import shortened
from graphvet.rules.base import Rule
from graphvet.rules.llm import misleading_layer, misleading_summary, misleading_tour_step

RULE_FOR: dict[Part, Rule] = {
    "nodes": misleading_summary.RULE,
    "layers": misleading_layer.RULE,
    "tour": misleading_tour_step.RULE,
}
_LONGEST_REASON = 400

Answers = list[tuple[Description, Answer]]


class Reviewer:
    """One run's review. Its graphs share one budget."""

    def __init__(self, options: ReviewOptions) -> None:
        self._options = options
        self._spent = 0
        self._planned = 0
        self._stopped = ""

    def review(
        self, graph: Graph, descriptions: Sequence[Description], not_sent: Mapping[str, int]
    ) -> tuple[Review, list[Finding]]:
        """Does not raise: the Review names any fault, and the findings made before it are returned too."""
        review = Review(status="complete", budget=self._options.budget, not_sent=dict(not_sent))
        review.total = len(descriptions) + sum(not_sent.values())
        answers: Answers = []
        try:
            self._collect(descriptions, review, answers)
        except GraphvetError as error:
            review.problem = str(error)
        except KeyboardInterrupt:
            review.problem = self._stopped = "it was interrupted; run it again to go on from here"
        review.reviewed = len(answers)
        review.left = len(descriptions) - review.reviewed - review.planned - review.failed
        if review.problem:
            review.status = "failed"
        elif self._options.dry_run:
            review.status = "dry-run"
        elif review.left:
            review.status = "partial"
        return review, [] if self._options.dry_run else _findings(graph, answers, review)

    def _collect(self, descriptions: Sequence[Description], review: Review, answers: Answers) -> None:
        options = completed(self._options)
        review.model = options.model
        if not descriptions:
            raise GraphvetError("the graph describes no code that may be sent")
        cache = AnswerCache(answerer(options))
        plan: list[Description] = []
        likely = 0
        # The plan rests on estimates alone, so a real run sends no file that a dry run did not list.
        for description in descriptions:
            prompt = prompt_for(description)
            if answer := cache.get(prompt):
                answers.append((description, answer))
                review.cached += 1
            elif self._planned + likely + worst_cost(prompt, options.max_reply) <= options.budget:
                plan.append(description)
                likely += likely_cost(prompt)
        self._planned += likely
        if options.dry_run:
            review.planned, review.tokens, review.tokens_estimated = len(plan), likely, bool(plan)
            review.files = sorted({excerpt.path for description in plan for excerpt in description.excerpts})
            return
        if plan:
            self._ask(options, plan, cache, review, answers)
        if not answers:
            needed = min(worst_cost(prompt_for(description), options.max_reply) for description in descriptions)
            problem = f"the budget has no room for a request, the smallest of which may cost {needed:,} tokens"
            raise GraphvetError(f"{problem}; raise --llm-budget")

    def _ask(
        self, options: ReviewOptions, plan: list[Description], cache: AnswerCache, review: Review, answers: Answers
    ) -> None:
        if self._stopped:
            raise GraphvetError(self._stopped)

        def on_done(description: Description, answer: Answer | None) -> None:
            if answer:
                cache.put(prompt_for(description), answer)
                answers.append((description, answer))
            advance(queue.budget.spent)

        queue = RequestQueue(options, options.budget - self._spent, on_done)
        try:
            with progress_bar(len(plan)) as advance:
                asyncio.run(queue.run(open_provider(options), plan))
        except GraphvetError:
            raise
        except Exception as error:  # an SDK can raise nearly anything, and the other findings must still be shown
            cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
            raise GraphvetError(shortened(redacted(f"{type(cause).__name__}: {cause}"), 200)) from error
        finally:
            self._spent += queue.budget.spent
            review.tokens, review.tokens_estimated = queue.budget.spent, queue.estimated
            review.requests, review.failed, review.files = queue.requests, queue.faults.total(), sorted(queue.files)
            review.cache_failed = cache.is_broken
        self._stopped = queue.stopped
        if queue.stopped or queue.faults:
            raise GraphvetError(queue.stopped or queue.faults.most_common(1)[0][0])


def _findings(graph: Graph, answers: Answers, review: Review) -> list[Finding]:
    findings = []
    for description, answer in sorted(
        answers, key=lambda entry: (list(RULE_FOR).index(entry[0].part), entry[0].position)
    ):
        review.unclear += answer.verdict == "unclear"
        if answer.verdict == "contradicted":
            if evidence := find_quote(answer.quote, description.excerpts):
                findings.append(_finding(graph, description, answer, evidence))
            else:
                review.discarded += 1
    return findings


def _finding(graph: Graph, description: Description, answer: Answer, evidence: Evidence) -> Finding:
    field = "summary" if description.part == "nodes" else "description"
    reason = shortened(" ".join(answer.reason.split()), _LONGEST_REASON) or "no reason given"
    label = graph.label(description.part, description.position)
    return RULE_FOR[description.part].finding(
        f"{label}: the model says that the code contradicts its {field}: {reason}",
        graph.path(description.part, description.position, field),
        graph.subject(description.part, description.position),
        evidence=evidence,
    )
