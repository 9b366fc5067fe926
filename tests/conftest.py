import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile(
    "quick", derandomize=True, max_examples=100, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", parent=settings.get_profile("quick"), derandomize=False, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and sys.platform == "win32":
        pytest.skip("needs POSIX")
    if item.get_closest_marker("sh") and not shutil.which("sh"):
        pytest.skip("needs sh, with which git runs hooks, drivers and local clones")
    if item.get_closest_marker("links") and not _can_make_links():
        pytest.skip("needs the right to make symbolic links")


def _can_make_links():
    with TemporaryDirectory() as directory, suppress(OSError):
        Path(directory, "link").symlink_to("target")
        return Path(directory, "link").is_symlink()
    return False


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "corpus").is_dir():
        pytest.skip("needs the corpus and cases in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GRAPHVET_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
