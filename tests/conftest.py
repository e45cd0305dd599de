from core.cache import use_store
from pages.runtime import memory, results

# Tests share their results as the app's readers do.
use_store(results.remember)
memory.fit_cache()
