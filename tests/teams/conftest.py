import os
import sys

import pytest

from tests.teams.support import Repository


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """An empty repository, on a machine that has graphvet on its PATH and no git config of its own."""
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_EDITOR", ":")
    made = Repository(tmp_path / "project")
    made.git("init", "-q", "-b", "main")
    made.git("config", "user.name", "Test")
    made.git("config", "user.email", "test@example.org")
    return made
