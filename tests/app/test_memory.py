"""The one memory budget: cached results, work in progress, and what readers hold."""

import asyncio
import gc
import io
import time
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import pytest
from starlette.datastructures import UploadFile
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from core import InputError, read_picture
from core.data.datasets import load
from core.data.source import OwnData, Source
from core.fitted import denoiser_for
from core.readers.limits import announce
from pages.host import compat
from pages.host.own import uploads, workspace
from pages.host.own.workspace import Draft, Loaded, Workspace
from pages.kit.recording import record
from pages.runtime import jobs, memory, results, sessions
from pages.runtime.memory import MB
from tests.app.test_own import TABLE, done, editor, noise_picture, said, upload


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """One with a budget of 320 MB, and no readers yet."""
    with monkeypatch.context() as patch:
        patch.setattr(memory, "budget", lambda: 320 * MB)
        patch.setattr(memory, "_held", {"files": 0, "data": 0})
        patch.setattr(workspace, "_workspaces", weakref.WeakSet())
        patch.setattr(results, "POLL", 0.01)
        memory.fit_cache()
        yield
    memory.fit_cache()


def data(megabytes):
    own = OwnData(np.ones((1, 1)))
    own.points = np.empty((int(megabytes * MB) // 8, 1))  # never touched, so it costs nothing
    return Loaded("data", own)


def reader(name, megabytes=0, idle=0):
    sessions.note_activity(name)
    sessions._last_active[name] -= idle
    workspace._workspaces.add(space := Workspace(name))
    if megabytes:
        space.keep("table", data(megabytes))
    return space


def test_the_cache_gives_way_to_work_and_to_readers_data():
    results.forget()
    for key in "abcd":
        results.remember(key, lambda: np.empty(25 * MB, np.uint8))
    with memory.reserved(240 * MB - memory.CACHE_MARGIN):
        assert results.keys_with("") == [*"bcd"]
        memory.set_held("files", 50 * MB)
        assert results.keys_with("") == ["d"]


def test_a_large_job_starts_with_its_room_in_the_cache_empty():
    results.forget()
    results.remember("other data", lambda: np.empty(60 * MB, np.uint8))
    results.remember("a film", lambda: np.empty(MB, np.uint8))
    memory.set_held("data", 100 * MB)
    assert jobs.compute(lambda source: results.keys_with(""), Source("sphere", columns=70)) == [
        "a film"
    ]


def test_where_room_is_short_only_quick_jobs_run_beside_a_large_one():
    def starts(nbytes):
        with memory.reserved(nbytes, memory.JOB_DATA):
            pass

    memory.set_held("data", 100 * MB)
    with ThreadPoolExecutor(2) as readers:
        with memory.reserved(memory.LARGE_JOB, memory.JOB_DATA, "large"):
            readers.submit(starts, memory.JOB).result(30)
            slow = readers.submit(starts, memory.SLOW_JOB)
            assert wait([slow], 0.2).not_done
        slow.result(30)


def test_making_room_for_a_large_job_spares_its_own_data():
    source = Source("sphere", columns=60)
    loaded = load(source)
    results.remember("other", lambda: np.empty(memory.JOB_DATA, np.uint8))
    memory.set_held("data", 175 * MB - loaded.nbytes // 2)
    assert jobs.compute(lambda source: load(source) is loaded, source)
    assert results.peek("other") is results.MISSING


def test_the_gauge_on_a_wide_table_takes_no_more_than_its_job_reserves():
    own = OwnData(np.random.default_rng(0).standard_normal((20, 4096)) / 64)
    assert Source("table", own=own).is_large
    denoiser_for(Source("table", own=own))(own.points, 1.0)  # compiling is slow while traced
    tracemalloc.start()
    try:
        record("dimension?data=table", {"table": own})
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak - kept < memory.LARGE_JOB


def test_decoders_wait_only_if_they_do_not_fit_together():
    def decode(megabytes):
        with memory.decoding():
            announce(megabytes * MB)

    with ThreadPoolExecutor(2) as others:
        with memory.reserved(150 * MB):
            large, small = others.submit(decode, 200), others.submit(decode, 10)
            small.result(30)
            assert not large.done()
        large.result(30)


def test_a_decoder_is_refused_where_readers_data_leaves_no_room():
    other = reader("other", 150)
    with pytest.raises(InputError, match="no room"), memory.decoding():
        announce(200 * MB)
    assert other.loaded and not memory._working


def test_two_large_tables_fit_and_leave_room_for_a_class(monkeypatch):
    readers = [reader("one", 68), reader("two", 68)]
    late = reader("three")
    with pytest.raises(InputError, match="no room"):
        late.keep("table", data(30))
    monkeypatch.setattr(memory, "budget", lambda: 270 * MB)  # the class itself takes memory
    readers += [reader(f"student {number}", 0.4) for number in range(40)]
    assert all(each.loaded for each in readers) and not late.loaded


def test_a_refused_file_gives_way_before_anyones_data():
    refused, idle = reader("refused"), reader("idle", 68, idle=2 * workspace.IDLE)
    refused.start(Draft("a.csv", bytes(50 * MB), error=InputError("empty_file")))
    assert reader("new", 68).loaded and idle.loaded and not refused.draft.content


def test_idle_large_data_gives_way_only_when_room_is_short():
    idle, small = (reader(f"idle {size}", size, idle=2 * workspace.IDLE) for size in (68, 1))
    active = reader("active", 68)
    sessions.sweep(lambda session: True, time.monotonic())
    assert idle.loaded
    assert reader("new", 68).loaded and active.loaded and small.loaded
    assert not idle.loaded and idle.expired == {"table"}


def test_a_reader_is_told_what_has_given_way(monkeypatch):
    monkeypatch.setattr(memory, "SMALL_DATA", 0)
    app = upload(editor(), TABLE)
    workspace._give_way(MB)
    options = next(each for each in app.checkbox if "own-skip_unreadable" in each.key)
    assert "Upload it again" in said(options.check().run())
    done(app)
    monkeypatch.setattr(workspace, "IDLE", -1)
    workspace._give_way(MB)
    assert "to make room" in said(app.run())


def test_data_and_its_results_go_when_the_reader_leaves():
    space = reader("leaves", 0.001)
    own = space.loaded["table"].own
    key, points = f"result of {own!r}", weakref.ref(own.points)
    results.remember(key, lambda: "result")
    sessions.sweep(lambda session: False, time.monotonic())
    assert results.peek(key) == "result"
    sessions.sweep(lambda session: session != "leaves", time.monotonic() + sessions.GRACE + 1)
    assert results.peek(key) is results.MISSING and not space.loaded and points() is None
    results.remember(key, lambda: "of a job that was still running")
    del own
    gc.collect()
    assert results.peek(key) is results.MISSING


def test_raw_uploads_are_bounded_together_and_photos_shrink_as_they_arrive(monkeypatch):
    photo = noise_picture(500)
    monkeypatch.setattr(memory, "budget", lambda: memory.LARGE_JOB + 4 * len(photo))
    monkeypatch.setattr(uploads, "CROWDED", 0)
    inbox = uploads.Inbox(manager := MemoryUploadedFileManager("/"))
    monkeypatch.setattr(uploads, "_inbox", inbox)
    monkeypatch.setattr(UploadFile, "read", UploadFile.read)  # to put it back afterwards
    compat.load_uploads_in_turn(inbox.make_room)

    async def send(session, file_id, name, content):  # as Streamlit's route does
        file = UploadFile(io.BytesIO(content), size=len(content))
        loaded = await file.read()
        manager.add_file(session, compat.File(file_id, name, file.content_type, loaded))

    async def arrive():
        await asyncio.gather(*(send("one", str(n), "a.png", photo) for n in range(8)))
        await asyncio.gather(*(send("two", str(n), "a.csv", photo) for n in range(4)))

    asyncio.run(arrive())
    wait(inbox.shrinking)
    refused = [inbox.files.get("two", str(n)).type == compat.REFUSED for n in range(4)]
    assert refused == [False, False, True, True]
    last = inbox.files.get("one", "7").data
    np.testing.assert_array_equal(read_picture(last, 128), read_picture(photo, 128))
    sessions.note_activity("one")
    sessions.sweep(lambda session: True, time.monotonic() + uploads.UNREAD + 1)
    assert inbox.files.nbytes == 0
