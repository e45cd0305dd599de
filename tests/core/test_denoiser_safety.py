"""Threads, memory, cancelling, and the compiler's cache."""

import os
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from core import Denoiser
from core.data.source import Source
from core.denoisers.fast import frame, scan_kernels, summaries, tree
from core.denoisers.tools import along
from core.fitted import denoiser_for, soonest_denoiser_for
from core.progress import watched_by
from core.threads import for_each, serial_blas, slices
from core.warmup import warm_up

ROOT = Path(__file__).resolve().parents[2]

MANY_THREADS = """
from concurrent.futures import ThreadPoolExecutor
import numpy as np
from threadpoolctl import threadpool_info
from core import Denoiser

before = max(library["num_threads"] for library in threadpool_info())
rng = np.random.default_rng(0)
jobs = []
for count, width, queries in [(1000, 2, 2500), (5000, 12, 300), (2000, 600, 8)]:
    f = Denoiser(rng.standard_normal((count, width)))
    jobs += [(f, rng.standard_normal((queries, width)), sigma) for sigma in (0.01, 5)]
alone = [f(x, sigma) for f, x, sigma in jobs]
with ThreadPoolExecutor(12) as pool:
    together = list(pool.map(lambda job: job[0](*job[1:]), jobs * 6))
print(all(map(np.array_equal, alone * 6, together)))
print({library["num_threads"] for library in threadpool_info()} == {before})
"""

ONE_KERNEL = """
import numpy as np
from {package}.denoisers.fast.scan_kernels import squared_distances as run
print(run(np.ones((1, 3)), np.zeros(3))[0], sum(run.stats.cache_hits.values()))
"""

FORKED = """
import os, signal, threading
import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from core import Denoiser, threads

def blas_threads():
    return [library.get_num_threads() for library in threads._blas()]

data = np.random.default_rng(0).standard_normal((600, 12))
f = Denoiser(data)
expected, before = f(data, 1.0), blas_threads()
inside, forking, forked = (threading.Event() for _ in range(3))
os.register_at_fork(before=forking.set)

def busy():
    with threads.serial_blas():
        with threads._lock, global_compiler_lock:
            inside.set()
            forking.wait()
        forked.wait()

threading.Thread(target=busy).start()
inside.wait()
if (child := os.fork()) == 0:
    signal.alarm(20)
    same = np.array_equal(f(data, 1.0), expected) and numba.njit(lambda: 1)() == 1
    os._exit(0 if same and blas_threads() == before else 1)
forked.set()
print(os.waitpid(child, 0)[1])
"""

EXPONENTIAL = """
import numba
import numpy as np
from core.denoisers.fast.simd import exp2, load, store

@numba.njit(fastmath=True)
def run(t):
    for at in range(0, len(t), 16):
        store(t, at, exp2(load(t, at)))
    return t

t = np.linspace(-59, 0, 1600, dtype=np.float32).astype(float)
ends = run(np.repeat([0.0, -61.0, -1e300, -np.inf], 4))
print(abs(run(t.copy()) / 2**t - 1).max() < 3e-7, (ends == np.repeat([1, 0, 0, 0], 4)).all())
"""


def output(code, folder=ROOT, **variables):
    environment = {**os.environ, "PYTHONPATH": str(folder), **variables}
    command = [sys.executable, "-c", code]
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture
def checkout(tmp_path):
    """A copy of `core` with no compiled file, inside a package called `outer`."""
    shutil.copytree(ROOT / "core", tmp_path / "outer/core", ignore=shutil.ignore_patterns("__py*"))
    return tmp_path / "outer"


def test_many_threads_get_the_same_bits_as_one():
    threads = {"NUMBA_THREADING_LAYER": "workqueue", "OPENBLAS_NUM_THREADS": "2"}
    assert output(MANY_THREADS, **threads).split() == ["True", "True"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_child_forked_during_another_threads_call_works():
    assert output(FORKED, OPENBLAS_NUM_THREADS="2") == "0"


def test_the_cache_serves_both_import_names_and_notices_shared_files(checkout):
    plain, nested = ONE_KERNEL.format(package="core"), ONE_KERNEL.format(package="outer.core")
    assert output(plain, checkout) == "3.0 0"
    assert output(nested, checkout.parent) == "3.0 0"
    assert output(plain, checkout) == "3.0 1"
    with (checkout / "core/denoisers/fast/simd.py").open("a", encoding="utf-8") as shared:
        shared.write("# changed\n")
    assert output(plain, checkout) == "3.0 0"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ignores HOME")
def test_kernels_run_where_no_folder_is_writable(checkout):
    blocker = checkout / "core/denoisers/fast/__pycache__"
    blocker.touch()  # a file in a folder's place stops even the superuser
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocker))
    assert output(ONE_KERNEL.format(package="core"), checkout, **places) == "3.0 0"


def test_the_exponential_needs_no_special_processor():
    assert output(EXPONENTIAL, NUMBA_CPU_NAME="generic") == "True True"


FIRST_STAGE = """
from core.denoisers.fast import tree
from pages.kit.recording import record

record("normal_tangent")
print(tree.is_ready())
"""


def test_page_five_opens_without_compiling(tmp_path):
    assert output(FIRST_STAGE, NUMBA_CACHE_DIR=str(tmp_path)) == "False"
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_new_process_knows_that_the_kernels_are_on_disk():
    Denoiser(np.eye(100, 2))(np.ones((1, 2)), 1.0)
    assert output("from core.denoisers.fast import tree; print(tree.is_ready())") == "True"


@pytest.mark.parametrize("sigma", [0, 0.02, 0.3, 3])
def test_the_first_picture_is_the_same_before_the_kernels_exist(sigma, monkeypatch):
    source, x = Source("circle"), np.random.default_rng(0).standard_normal((50, 2))
    monkeypatch.setattr(tree, "is_ready", lambda: False)
    plain, fast = soonest_denoiser_for(source), denoiser_for(source)
    assert plain is not fast
    assert plain(x, sigma) == pytest.approx(fast(x, sigma), abs=2e-3 * min(sigma, 1) + 1e-12)


def test_nothing_compiles_after_warming_up():
    kernels = [
        value
        for module in (frame, scan_kernels, summaries, tree)
        for value in vars(module).values()
        if hasattr(value, "signatures")
    ]
    warm_up()
    before = [len(kernel.signatures) for kernel in kernels]
    rng = np.random.default_rng(0)
    for rank, width in [(1, 1), (2, 2), (1, 9), (3, 9), (8, 40), (9, 9)]:
        for dtype in (np.float32, np.float64):
            data = rng.standard_normal((300, rank)) @ rng.standard_normal((rank, width))
            f, x = Denoiser(np.asfortranarray(data, dtype)), data[::100].astype(dtype)
            x.flags.writeable = False
            f.posterior_along(x, np.asfortranarray(x), [0, 0.1, 10])
            f.posterior(x[:1] * 1e20, 1)
            f.jacobian_spectrum(x[0], 1, 2)
            f.weights_along(x[0], x[1], [1, 2])
    assert [len(kernel.signatures) for kernel in kernels] == before


@pytest.mark.parametrize("width", [2, 8])
def test_memory_does_not_grow_as_queries_times_data(width, monkeypatch):
    monkeypatch.setattr("core.threads.cores", lambda: 2)
    data = np.random.default_rng(0).standard_normal((12_000, width))
    f = Denoiser(data)
    f(data[:2], 1.0)
    tracemalloc.start()
    f.posterior(data[:6000], 1.0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # the float32 matrix of all pairs would take 288 MB


def test_it_holds_one_copy_of_wide_data():
    data = np.random.default_rng(0).standard_normal((500, 1000), np.float32)
    assert data.nbytes <= Denoiser(data).nbytes < 1.1 * data.nbytes


@pytest.mark.parametrize("width", [2, 8])
def test_a_watcher_stops_a_film(width):
    data = np.random.default_rng(0).standard_normal((500, width))
    f = Denoiser(data)

    def stop(_):
        raise TimeoutError

    with watched_by(stop), pytest.raises(TimeoutError):
        along(f, data, data, np.linspace(0.1, 1, 40))


def test_the_pool_does_each_task_once_and_passes_errors_on():
    done = []
    for_each(lambda part: for_each(done.append, range(100)[part]), slices(100, 7))
    assert sorted(done) == list(range(100))
    with pytest.raises(ZeroDivisionError):
        for_each(lambda n: 1 / (n - 50), range(100))


def test_blas_gets_its_threads_back():
    def threads():
        return [entry["num_threads"] for entry in threadpool_info() if entry["user_api"] == "blas"]

    with threadpool_limits(2):
        before = threads()
        with serial_blas():
            with serial_blas():
                pass
            assert 1 in threads() or not before
        assert threads() == before
