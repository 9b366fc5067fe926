import pytest

from tests.fuzz.run import OWN_TARGETS, target


@pytest.mark.parametrize("name", OWN_TARGETS)
def test_a_quick_round_of(name):
    target(name)()
