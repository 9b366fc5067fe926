import shutil

import pytest

from tests.harness import EXAMPLE


@pytest.fixture
def shop(tmp_path):
    """The example project, with the flawed graph as its own."""
    project = shutil.copytree(EXAMPLE, tmp_path / "shop")
    (project / "flawed-graph.json").replace(project / ".ua" / "knowledge-graph.json")
    return project
