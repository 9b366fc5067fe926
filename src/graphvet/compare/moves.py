"""Telling from two graphs alone which files were moved."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping

from msgspec import Struct

from graphvet.compare.pairing import grouped, sole_pairs


class FileProfile(Struct):
    """What a graph says of one file."""

    summary: str = ""
    symbols: frozenset[str] = frozenset()


def infer_moves(gone: Mapping[str, FileProfile], come: Mapping[str, FileProfile]) -> dict[str, str]:
    """From the path of a file that only the old graph has to that of one that only the new graph has."""
    moves: dict[str, str] = {}

    def candidates(key: Callable[[str, FileProfile], Hashable]) -> list[tuple[str, str]]:
        taken = set(moves.values())
        old = grouped((path for path in gone if path not in moves), lambda path: key(path, gone[path]))
        new = grouped((path for path in come if path not in taken), lambda path: key(path, come[path]))
        return list(sole_pairs(old, new))

    moves.update(candidates(lambda _, profile: profile.summary))
    moves.update(candidates(lambda _, profile: len(profile.symbols) > 1 and profile.symbols))
    # A name alone proves little: the file must keep a symbol, or move in company.
    namesakes = candidates(lambda path, _: path.rpartition("/")[2])
    routes = Counter(route(*pair) for pair in (*moves.items(), *namesakes))
    moves.update(
        (old, new) for old, new in namesakes if gone[old].symbols & come[new].symbols or routes[route(old, new)] > 1
    )
    _follow_directories(gone, come, moves)
    return moves


def _follow_directories(
    gone: Mapping[str, FileProfile], come: Mapping[str, FileProfile], moves: dict[str, str]
) -> None:
    """The index.ts of a directory that moved went with it."""
    routes = dict(route(*pair) for pair in moves.items())
    free = come.keys() - moves.values()
    for path in sorted(gone.keys() - moves.keys()):
        for folder in folders_of(path):
            if folder in routes and (moved := routes[folder] + path.removeprefix(folder)) in free:
                moves[path] = moved
                free.remove(moved)
                break


def folders_of(path: str) -> list[str]:
    """From the nearest up, each with its slash. The last is "", for the root."""
    return [*(path[: at + 1] for at in reversed(range(len(path))) if path[at] == "/"), ""]


def route(old: str, new: str) -> tuple[str, str]:
    """The directories that a move leaves and enters, less the end that they share."""
    before, after = old.split("/")[:-1], new.split("/")[:-1]
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    return "".join(f"{step}/" for step in before), "".join(f"{step}/" for step in after)
