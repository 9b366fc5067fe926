"""Answers that were already paid for. One file each, written as it arrives, so a stopped run loses none."""

import hashlib
import os
from contextlib import suppress

import msgspec

from graphvet.files.cache_dir import cache_dir
from graphvet.files.writing import write_atomically
from graphvet.llm.answer import Answer
from graphvet.llm.prompt import Prompt
from graphvet.model.errors import GraphvetError

_DIRECTORY = "review-v1"


class AnswerCache:
    def __init__(self, answerer: str) -> None:
        """`answerer` tells models apart. Only its hash is stored, since a URL or a command may hold a key."""
        self._answerer = answerer
        self._directory = os.path.join(cache_dir(), _DIRECTORY)
        self.is_broken = False

    def get(self, prompt: Prompt) -> Answer | None:
        with suppress(OSError, ValueError), open(self._path(prompt), "rb") as file:
            return msgspec.json.decode(file.read(), type=Answer)
        return None

    def put(self, prompt: Prompt, answer: Answer) -> None:
        try:
            os.makedirs(self._directory, mode=0o700, exist_ok=True)  # answers quote private code
            write_atomically(self._path(prompt), msgspec.json.encode(answer), durable=False)
        except (OSError, GraphvetError):
            self.is_broken = True

    def _path(self, prompt: Prompt) -> str:
        key = hashlib.sha256(ascii((self._answerer, prompt.whole)).encode()).hexdigest()
        return os.path.join(self._directory, f"{key}.json")
