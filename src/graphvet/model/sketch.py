"""A summary of some code, small enough to store, that tells how far other code differs from it.

Graphs store sketches, so a change to how they are made needs a new `SKETCH_VERSION`.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from itertools import compress
from operator import eq

from msgspec import Struct

from graphvet.model.facts import Definition

SKETCH_VERSION = 1
_BINS = 128
_EMPTY = "-"
_LETTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_STORED = rf"{SKETCH_VERSION}:([0-9a-f]{{8,16}}):([0-9a-f]{{0,8}}):([0-9]{{1,9}}):([-0-9A-Za-z]{{{_BINS}}})"
_MIXER = 0x9E3779B97F4A7C15
_BAND = 4
_TOKEN = r"[\w$]+|\S"
# All code is full of these, and formatters add and remove them, so they say little about how far it has changed.
PUNCTUATION = frozenset("()[]{}.,:;'\"`")


class Sample(Struct, frozen=True, array_like=True, gc=False):
    """A MinHash of a bag of tokens: each token falls into a bin, and a letter stands for the bin's least token."""

    size: int
    letters: str

    @classmethod
    def of(cls, tokens: Iterable[str]) -> "Sample":
        counts = Counter(tokens)
        hashes: list[int] = []
        for token, count in counts.items():
            seed = zlib.crc32(token.encode(errors="replace")) << 20
            hashes += [(each * each * _MIXER >> 48) & 0xFFFFFFF for each in range(seed + _MIXER, seed + _MIXER + count)]
        least = {each % _BINS: each // _BINS for each in sorted(hashes, reverse=True)}
        letters = (_LETTERS[least[at] % len(_LETTERS)] if at in least else _EMPTY for at in range(_BINS))
        return cls(len(hashes), "".join(letters))

    def distance(self, other: "Sample") -> float:
        """The share of the larger bag that the other lacks. It is an estimate, with a standard error of 0.04."""
        return self.lost(other) if self.size >= other.size else other.lost(self)

    def lost(self, other: "Sample") -> float:
        """The share of this bag that the other lacks."""
        if not self.size:
            return 0
        agreed = "".join(compress(self.letters, map(eq, self.letters, other.letters)))
        both_empty = agreed.count(_EMPTY)
        jaccard = (len(agreed) - both_empty) / max(_BINS - both_empty, 1)
        return 1 - min(jaccard * (self.size + other.size) / (1 + jaccard), self.size, other.size) / self.size

    def bands(self) -> list[tuple[int, str]]:
        """Keys for an index. Similar bags are likely to have one in common, and others are not."""
        starts = range(0, _BINS, _BAND)
        return [(at, band) for at in starts if (band := self.letters[at : at + _BAND]).count(_EMPTY) <= _BAND // 2]


class Sketch(Struct, frozen=True, array_like=True, gc=False):
    digest: str  # of the tokens in their order
    parameters: str  # a digest of a function's parameter names; empty for other code
    sample: Sample

    @classmethod
    def of(cls, code: str, definition: Definition | None = None) -> "Sketch":
        """`code` has no comments. A definition's own name is left out, so that a new name is no change."""
        own_name = definition.name.lstrip("#") if definition else ""
        tokens = [token for token in re.findall(_TOKEN, code) if token != own_name]
        parameters = _digest(definition.parameters, 4) if definition and definition.is_function else ""
        return cls(_digest(tokens, 6), parameters, Sample.of(token for token in tokens if token not in PUNCTUATION))

    def __str__(self) -> str:
        return f"{SKETCH_VERSION}:{self.digest}:{self.parameters}:{self.sample.size}:{self.sample.letters}"

    @classmethod
    def parse(cls, stored: str) -> "Sketch | None":
        """None if it is damaged, or of another version."""
        found = re.fullmatch(_STORED, stored)
        return cls(found[1], found[2], Sample(int(found[3]), found[4])) if found else None


def _digest(words: Iterable[str], size: int) -> str:
    return blake2b(" ".join(words).encode(errors="replace"), digest_size=size).hexdigest()
