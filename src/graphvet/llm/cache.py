"""Answers that were already paid for. One file each, written as it arrives, so a stopped run loses none."""

import hashlib

import msgspec

from graphvet.files.cache import read_cached, write_cached
from graphvet.llm.answer import Answer
from graphvet.llm.prompt import Prompt

_SECTION = "review-v1"


class AnswerCache:
    def __init__(self, answerer: str) -> None:
        """`answerer` tells models apart. Only its hash is stored, since a URL or a command may hold a key."""
        self._answerer = answerer
        self.is_broken = False

    def get(self, prompt: Prompt) -> Answer | None:
        try:
            return msgspec.json.decode(read_cached(_SECTION, self._name(prompt)), type=Answer)
        except (ValueError, msgspec.DecodeError):
            return None

    def put(self, prompt: Prompt, answer: Answer) -> None:
        if not write_cached(_SECTION, self._name(prompt), msgspec.json.encode(answer)):
            self.is_broken = True

    def _name(self, prompt: Prompt) -> str:
        return hashlib.sha256(ascii((self._answerer, prompt.whole)).encode()).hexdigest() + ".json"
