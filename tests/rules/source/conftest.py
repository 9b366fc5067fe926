import pytest

from tests.rules.source.shop import CODE, Shop


@pytest.fixture
def shop(tmp_path):
    """The project of the harness's graph, committed. That commit is the graph's."""
    made = Shop(tmp_path / "shop")
    made.analyse(CODE)
    return made


@pytest.fixture
def bare(tmp_path):
    """The same without git."""
    return Shop(tmp_path / "shop").write(CODE)
