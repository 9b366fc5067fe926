"""The user's checkout, for the commands that change it: `merge` and `init`.

Unlike the rest of graphvet, these run git with the user's own settings, as the user would at the prompt.
"""

import os
import subprocess

from graphvet.code.git import decode, executable
from graphvet.model.errors import GraphvetError


def _git(directory: str, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    if not executable():
        raise GraphvetError("git is not installed")
    return subprocess.run([executable(), "-C", directory, *arguments], stdin=subprocess.DEVNULL, capture_output=True)


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return decode(done.stderr).strip().partition("\n")[0].removeprefix("fatal: ").removeprefix("error: ")


def merge_lines(base: str, ours: str, theirs: str) -> bytes | None:
    """What git's own merge makes of three files, with markers if they conflict. None if it cannot read them."""
    done = _git(".", "merge-file", "-p", "-L", "ours", "-L", "base", "-L", "theirs", "--", ours, base, theirs)
    return done.stdout if 0 <= done.returncode < 128 else None


class Checkout:
    """Paths are from the top of the work tree."""

    def __init__(self, directory: str) -> None:
        done = _git(directory, "rev-parse", "--show-toplevel")
        if done.returncode:
            raise GraphvetError(f"{os.path.abspath(directory)} is not in a git work tree ({_complaint(done)})")
        self.top = os.path.normpath(decode(done.stdout).removesuffix("\n"))

    def files_named(self, *patterns: str) -> list[str]:
        """The files that git tracks or could track, in any folder, whose path ends in one of these."""
        wanted = (f":(glob)**/{pattern}" for pattern in patterns)
        listed = self._run("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *wanted)
        return sorted(set(decode(listed).split("\0")[:-1]))

    def unmerged(self) -> dict[str, dict[int, str]]:
        """The blob of each stage of the files in conflict: 1 is the base, 2 ours and 3 theirs."""
        found: dict[str, dict[int, str]] = {}
        for entry in decode(self._run("ls-files", "-z", "--unmerged")).split("\0")[:-1]:
            details, _, path = entry.partition("\t")
            _, blob, stage = details.split()
            found.setdefault(path, {})[int(stage)] = blob
        return found

    def content(self, blob: str, path: str) -> bytes:
        """As a checkout would write it to this path, with its line ends."""
        return self._run("cat-file", "--filters", f"--path={path}", blob)

    def stage(self, path: str) -> None:
        self._run("update-index", "--", path)

    def commit_that_wrote(self, file: str, path: str) -> str:
        """The oldest commit, on any branch, that gave `path` the content of `file`. Empty if there is none."""
        blob = decode(self._run("hash-object", f"--path={path}", "--", file)).strip()
        commits = decode(self._run("log", "--all", "--format=%H", f"--find-object={blob}", "--", f":(literal){path}"))
        return "".join(commits.split()[-1:])

    def _run(self, *arguments: str) -> bytes:
        done = _git(self.top, *arguments)
        if done.returncode:
            raise GraphvetError(f"git {arguments[0]} failed: {_complaint(done)}")
        return done.stdout
