"""Answers that were already paid for. One file each, written as it arrives, so a stopped run loses none."""

import hashlib

import msgspec

from graphvet.files.cache import read_cached, write_cached
from graphvet.llm.providers.base import ProviderError
from graphvet.llm.question import Prompt, Question, T


class AnswerCache:
    def __init__(self, section: str, answerer: str) -> None:
        """`answerer` tells models apart. Only its hash is stored, since a URL or a command may hold a key."""
        self._section = section
        self._answerer = answerer
        self.is_broken = False

    def get(self, question: Question[T]) -> T | None:
        stored = read_cached(self._section, self._name(question.prompt()))
        try:
            return question.read(stored.decode(errors="replace"))
        except ProviderError:
            return None

    def put(self, question: Question[T], answer: T) -> None:
        if not write_cached(self._section, self._name(question.prompt()), msgspec.json.encode(answer)):
            self.is_broken = True

    def _name(self, prompt: Prompt) -> str:
        return hashlib.sha256(ascii((self._answerer, prompt.whole)).encode()).hexdigest() + ".json"
