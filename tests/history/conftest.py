import pytest

from tests.history.support import FILES, shop
from tests.source.projects import Project


@pytest.fixture
def repo(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def old(repo):
    """The true graph of the committed project."""
    return shop(repo.commit(FILES))
