"""Large uploads through the page, on a warm server. Linux only.

    python -m tests.benchmarks.uploads

Each file is given to the editor in Chromium. The first time runs until the editor has read it, and
the second from Done until the page shows it. The peak is the server's anonymous memory.
"""

import io
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pillow_heif
from PIL import Image

from core.data.pictures import PHOTO
from pages.kit import catalog
from tests.benchmarks import memory
from tests.benchmarks.report import head, row
from tests.browser.reader import press
from tests.serving import LAPTOP, chromium, serve, settle, visit

RNG = np.random.default_rng(0)
TABLE = ("normal_tangent?data=table", "Upload a table", "Edit table")
PICTURE = ("what_fades?picture=picture", "Choose a picture", "Change the picture")
GAUGE = ("dimension?data=table", *TABLE[1:])
SET = ("normal_tangent?data=pictures", "Upload pictures", "Change the pictures")
LARGEST = "CSV, 200,000 × 20"


def written(write, **options):
    write(stream := io.BytesIO(), **options)
    return stream.getvalue()


def table(rows, columns, kind="csv"):
    frame = pd.DataFrame(RNG.normal(size=(rows, columns)).round(6))
    return written(getattr(frame.add_prefix("x"), f"to_{kind}"), index=False)


def photo(size, **options):
    """The portrait, cropped at random so that no two are alike."""
    left, top = RNG.uniform(0, 30, 2)
    picture = Image.open(PHOTO).convert("RGB").resize(size, box=(left, top, left + 90, top + 90))
    return written(picture.save, **options)


def archive(stream, count):
    with zipfile.ZipFile(stream, "w") as pictures:
        for index in range(count):
            pictures.writestr(f"{index}.jpg", photo((200, 200), format="JPEG"))


def cases():
    for rows, columns in [(20_000, 3), (200_000, 3), (200_000, 20)]:
        yield f"CSV, {rows:,} × {columns}", TABLE, [table(rows, columns)]
    yield "CSV, 976 × 4,096, on page 6", GAUGE, [table(976, 4096)]
    yield "xlsx, 200,000 × 3", TABLE, [table(200_000, 3, "excel")]
    pillow_heif.register_heif_opener(grid_tile_size=512)  # in tiles, as a phone saves it
    for name, size, options in [
        ("JPEG, 50", (8192, 6144), {"format": "JPEG"}),
        ("Progressive JPEG, 50", (8192, 6144), {"format": "JPEG", "progressive": True}),
        ("HEIC, 48", (8064, 6048), {"format": "HEIF", "enc_params": {"preset": "ultrafast"}}),
        ("PNG, 16", (4000, 4000), {"format": "PNG", "compress_level": 1}),
        ("WebP, 16", (4000, 4000), {"format": "WEBP", "method": 0}),
    ]:
        yield f"{name} megapixels", PICTURE, [photo(size, **options)]
    phone = [photo((4032, 3024), format="JPEG", quality=100) for _ in range(10)]
    yield "200 loose JPEGs of 12 megapixels", SET, phone * 20
    for count in (200, 2000):
        yield f"ZIP, {count:,} JPEGs of 200 × 200", SET, [written(archive, count=count)]


def hand_over(page, contents, folder):
    paths = [Path(folder) / f"{index}.jpg" for index in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)  # the content decides, not the name
    start = time.perf_counter()
    page.locator("input[type=file]").set_input_files(paths)
    return start


def finish(page, start):
    """Seconds until the editor has read the files, and from then until the page shows them.

    It gives None if the server had no room for them.
    """
    refusal = page.locator(".st-key-own-error .notice")
    page.get_by_role("button", name="Delete from the server").or_(refusal).wait_for(timeout=120_000)
    if refusal.count():
        assert "no room" in refusal.inner_text(), refusal.inner_text()
        return None
    read = time.perf_counter() - start
    settle(page)
    start = time.perf_counter()
    page.get_by_role("button", name="Done").click()
    page.get_by_role("dialog").wait_for(state="detached")
    settle(page, calm=50)
    return read, time.perf_counter() - start


def measure(server, page, editor, contents, others=()):
    """The readers on `others` upload the same at the same moment."""
    pages = [page, *others]
    with tempfile.TemporaryDirectory() as folder:
        for each in pages:
            press(visit(each, f"{server.url}/{editor[0]}"), editor[1])
        memory.peak(server.process.pid)
        folders = [tempfile.mkdtemp(dir=folder) for _ in pages]
        starts = list(map(hand_over, pages, [contents] * len(pages), folders, strict=True))
        accepted = list(filter(None, map(finish, pages, starts, strict=True)))
    times = [f"{seconds:.1f}" for seconds in max(accepted)] if accepted else ["", ""]
    if refused := len(pages) - len(accepted):
        times[0] += f" ({refused} refused for lack of room)"
    return f"{sum(map(len, contents)) / 1e6:.1f}", *times, f"{memory.peak(server.process.pid):.0f}"


def delete(page, editor):
    press(page, editor[2])
    press(page, "Delete from the server")


def main():
    with (
        chromium() as browser,
        tempfile.TemporaryDirectory() as empty,
        serve(env={"NUMBA_CACHE_DIR": empty}) as server,  # compiling leaves memory behind
        browser.new_page(viewport=LAPTOP, locale="en") as page,
    ):
        for name in catalog.QUESTIONS:
            visit(page, f"{server.url}/{name}")
        head("Files", "MB", "Read, s", "Shown, s", "Peak MB")
        files = {name: case for name, *case in cases()}
        for name, (editor, contents) in files.items():
            row(name, *measure(server, page, editor, contents))
            delete(page, editor)
        with browser.new_page(viewport=LAPTOP, locale="en") as other:
            measure(server, other, *files[LARGEST])
            name = "WebP, 16 megapixels"
            row(
                f"{name}, while another holds the largest CSV", *measure(server, page, *files[name])
            )
            delete(page, files[name][0])
            delete(other, TABLE)
            row(f"{LARGEST}, twice at once", *measure(server, page, *files[LARGEST], [other]))


if __name__ == "__main__":
    main()
