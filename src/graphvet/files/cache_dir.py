"""Where graphvet keeps what it can recompute."""

import os
import sys


def cache_dir() -> str:
    """The user's cache directory for graphvet, which may not exist yet."""
    if chosen := os.environ.get("GRAPHVET_CACHE_DIR"):
        return chosen
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
    elif sys.platform == "darwin":
        base = os.path.expanduser("~/Library/Caches")
    else:
        base = os.environ.get("XDG_CACHE_HOME", "")
        if not os.path.isabs(base):
            base = os.path.expanduser("~/.cache")
    return os.path.join(base, "graphvet")
