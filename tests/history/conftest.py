import pytest

from tests.code.projects import Project
from tests.history.support import FILES, shop


@pytest.fixture
def repo(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def old(repo):
    """The true graph of the committed project."""
    return shop(repo.commit(FILES))
