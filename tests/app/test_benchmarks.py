"""No test runs the benchmarks, so this one notices when they lose a name that they import."""

from importlib import import_module

import pytest


@pytest.mark.parametrize(
    "name",
    [
        "api",
        "fresh",
        "scenes",
        "controls",
        "denoiser",
        "dimension",
        "inputs",
        "load",
        "start",
        "uploads",
    ],
)
def test_a_benchmark_can_be_imported(name):
    assert import_module(f"tests.benchmarks.{name}").__doc__
