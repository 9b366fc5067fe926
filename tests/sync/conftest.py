import pytest

from tests.sync.support import Shop


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "shop")
