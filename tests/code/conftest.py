import pytest

from tests.code.projects import Project


@pytest.fixture
def repo(tmp_path):
    made = Project(tmp_path / "project")
    yield made
    made.close()
