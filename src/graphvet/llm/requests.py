"""Sending descriptions to a model: a few at a time, within the budget, with retries."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from time import monotonic

from graphvet.llm.answer import Answer, read_answer
from graphvet.llm.budget import Budget, estimate, worst_cost
from graphvet.llm.descriptions import Description
from graphvet.llm.prompt import CODE_ROOM, Prompt, prompt_for
from graphvet.llm.providers.base import Provider, ProviderError, Reply
from graphvet.model.review import ReviewOptions

_RETRIES = {"wait": 2, "adapt": 3, "shorten": 2}  # for one description, by remedy
_FIRST_PAUSE = 1.0  # seconds; it doubles
_LONGEST_PAUSE = 60.0
_MOST_FAILURES_IN_A_ROW = 5


class RequestQueue:
    """One graph's requests. The attributes tell what happened, even if the run was interrupted."""

    def __init__(
        self, options: ReviewOptions, limit: int, on_done: Callable[[Description, Answer | None], None]
    ) -> None:
        self.budget = Budget(limit)
        self.faults = Counter[str]()  # the descriptions that failed, by cause
        self.stopped = ""  # why nothing more is asked
        self.requests = 0
        self.estimated = False
        self.files: set[str] = set()
        self._options = options
        self._on_done = on_done
        self._failures_in_a_row = 0
        self._resume_at = 0.0
        self._stop = asyncio.Event()

    async def run(self, provider: Provider, descriptions: Sequence[Description]) -> None:
        try:
            # Start with one request at a time, so that a wrong key or a refused parameter fails only once.
            queue = iter(descriptions)
            for description in queue:
                await self._work(provider, iter([description]))
                if self.stopped or not self._failures_in_a_row:
                    break
            async with asyncio.TaskGroup() as workers:
                for _ in range(min(self._options.concurrency, len(descriptions))):
                    workers.create_task(self._work(provider, queue))
        finally:
            await provider.close()

    async def _work(self, provider: Provider, queue: Iterator[Description]) -> None:
        for description in queue:
            if self.stopped:
                return
            try:
                answer = await self._judge(provider, description)
            except ProviderError as fault:
                answer = None
                self.faults[str(fault)] += 1
                self._failures_in_a_row += 1
                # One request may fail by chance. Two in a row mean that the server is down.
                is_down = fault.remedy == "wait" and self._failures_in_a_row > 1
                if fault.remedy == "stop" or is_down or self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
                    self._give_up(str(fault))
            if answer:
                self._failures_in_a_row = 0
            self._on_done(description, answer)

    async def _judge(self, provider: Provider, description: Description) -> Answer | None:
        """None if it was never sent."""
        retries = Counter[str]()
        fault: ProviderError | None = None
        while True:
            prompt = prompt_for(description, CODE_ROOM // 3 ** retries["shorten"])
            try:
                if reply := await self._request(provider, description, prompt):
                    return _answer_in(reply)
            except ProviderError as error:
                fault = error
            else:
                if fault:
                    raise fault
                return None
            if retries[fault.remedy] >= _RETRIES.get(fault.remedy, 0):
                raise fault
            if fault.remedy == "wait":
                self._pause(fault, retries["wait"])
            retries[fault.remedy] += 1

    async def _request(self, provider: Provider, description: Description, prompt: Prompt) -> Reply | None:
        """None if the budget has no room for it, or the review has stopped."""
        worst = worst_cost(prompt, self._options.max_reply)
        if not await self.budget.reserve(worst):
            return None
        used: int | None = 0
        try:
            while not self.stopped and (pause := self._resume_at - monotonic()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stop.wait(), pause)
            if self.stopped:
                return None
            self.requests += 1
            self.files.update(excerpt.path for excerpt in description.excerpts)
            used = None  # unknown from here on, unless a reply or an error tells
            reply = await self._ask_in_time(provider, prompt)
            used = reply.tokens or min(estimate(prompt.whole + reply.text), worst)
            self.estimated |= reply.tokens is None
            if used > worst:
                self._give_up(f"the server counted {used:,} tokens for a request of at most {worst:,}")
            return reply
        except ProviderError as fault:
            used = None if fault.maybe_billed else 0
            raise
        finally:
            self.estimated |= used is None
            self.budget.settle(worst, worst if used is None else used)

    async def _ask_in_time(self, provider: Provider, prompt: Prompt) -> Reply:
        try:
            async with asyncio.timeout(self._options.timeout):
                return await provider.ask(prompt)
        except TimeoutError:
            message = f"no reply within {self._options.timeout:g} s; raise --llm-timeout"
            raise ProviderError(message, "wait", maybe_billed=True) from None

    def _pause(self, fault: ProviderError, earlier_pauses: int) -> None:
        """Holds back every worker, since a rate limit is shared."""
        pause = _FIRST_PAUSE * 2**earlier_pauses if fault.delay is None else fault.delay
        if pause > _LONGEST_PAUSE:
            raise ProviderError(f"{fault}, and asks to wait {pause:,.0f} s; run again then", "stop")
        self._resume_at = max(self._resume_at, monotonic() + pause)

    def _give_up(self, reason: str) -> None:
        self.stopped = self.stopped or reason
        self._stop.set()


def _answer_in(reply: Reply) -> Answer:
    if reply.ending == "refused":
        raise ProviderError("the model refused to answer", "skip")
    if reply.ending == "cut off":
        raise ProviderError("the reply was cut off; raise --llm-max-reply", "skip")
    if reply.ending == "context full":
        raise ProviderError("the prompt is too long for the model", "shorten")
    answer = read_answer(reply.text)
    if answer is None:
        raise ProviderError("the reply is not the JSON that was asked for", "skip")
    return answer
