import os

from core.cache import use_store
from pages.runtime import memory, results

# Tests share their results as the app's readers do.
use_store(results.remember)
memory.fit_cache()


def pytest_configure():
    """The model hub's client cannot wait longer than about 24 days: more overflows its socket."""
    if wait := os.environ.get("HF_HUB_ETAG_TIMEOUT"):
        os.environ["HF_HUB_ETAG_TIMEOUT"] = str(min(int(wait), 24 * 3600))
