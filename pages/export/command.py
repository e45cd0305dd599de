"""`spread-and-pull export FOLDER`."""

import argparse
import os
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from cachetools import LRUCache

from core import cache
from pages.kit.link import PUBLIC_ADDRESS

lazy from .site import Site

_RESULTS_KEPT = 200  # enough for all the variants of one scene, which the second language needs


def _keep_more_results() -> None:
    results: LRUCache[str, object] = LRUCache(_RESULTS_KEPT)

    def store(key: str, compute: Callable[[], object]) -> object:
        if key not in results:
            results[key] = compute()
        return results[key]

    cache.use_store(store)


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "spread-and-pull export", description="Writes the edition that needs no server."
    )
    parser.add_argument("folder", type=Path, help="gets ko/, en/, parcels/ and index.html")
    parser.add_argument(
        "--live",
        default=os.environ.get(PUBLIC_ADDRESS, ""),
        metavar="URL",
        help=f"the live app, to which the pages link for what needs Python (or {PUBLIC_ADDRESS})",
    )
    asked = parser.parse_args(arguments)
    if asked.live and urlsplit(asked.live).scheme not in ("http", "https"):
        parser.error("the live app's address must begin with https:// or http://")
    if not (find_spec("vl_convert") and find_spec("pygments")):
        parser.error('this needs the extra "export". In a clone: pip install ".[export]"')

    _keep_more_results()
    try:
        for name in Site(asked.folder, asked.live).write_all():
            print(name, flush=True)
    except OSError as error:
        parser.exit(1, f"Could not write the edition: {error}\n")
    print(f"Open {asked.folder / 'index.html'}")
