"""Pictures in every usual format give the same pixels, alone or in a set."""

import io
import zipfile

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageFile

from core import InputError, read_picture
from core.readers import limits, pictures
from core.readers.albums import read_album

QUARTERS = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 0]]], np.uint8)
UPRIGHT = Image.fromarray(QUARTERS).resize((96, 64), Image.Resampling.NEAREST)
STORED = dict(enumerate(["", "FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM"], 1))
STORED |= {5: "TRANSPOSE", 6: "ROTATE_90", 7: "TRANSVERSE", 8: "ROTATE_270"}


def saved(image, kind="PNG", **options):
    stream = io.BytesIO()
    if kind == "HEIC":
        pillow_heif.from_pillow(image).save(stream, **options)
    else:
        image.save(stream, kind, **options)
    return stream.getvalue()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def assert_upright(content):
    picture = read_picture(content, 16)
    assert picture.shape == (16, 16, 3)
    np.testing.assert_allclose(picture[3::9, 3::9], QUARTERS / 127.5 - 1, atol=0.06)


def cause(read, *args):
    with pytest.raises(InputError) as caught:
        read(*args, 8)
    assert caught.value.message("ko")
    return caught.value.cause


@pytest.mark.parametrize(
    "form",
    ["PNG RGB", "PNG P", "PNG RGBA", "JPEG RGB", "JPEG CMYK", "WEBP RGB", "GIF P", "BMP RGB",
     "TIFF RGB", "TIFF CMYK", "HEIC RGB", "AVIF RGB", "PPM RGB"],
)  # fmt: skip
def test_formats(form):
    kind, mode = form.split()
    assert_upright(saved(UPRIGHT.convert(mode), kind))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "HEIC", "AVIF"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_a_turned_photo_stands_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    turned = UPRIGHT.transpose(Image.Transpose[STORED[orientation]])
    assert_upright(saved(turned, kind, exif=exif.tobytes()))


@pytest.mark.parametrize(
    ("kind", "dtype", "white"), [("PNG", "u2", 65535), ("TIFF", "u2", 65535), ("TIFF", "f4", 1)]
)
def test_deep_grey_keeps_its_ramp(kind, dtype, white):
    ramp = np.tile(np.linspace(0, 1, 16), (16, 1))
    picture = read_picture(saved(Image.fromarray((ramp * white).astype(dtype)), kind), 16)
    np.testing.assert_allclose(picture[..., 1], 2 * ramp - 1, atol=0.01)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P", "L", "RGB", "I;16"])
def test_transparency_goes_onto_white(mode):
    key = {} if "A" in mode else {"transparency": (0, 0, 0) if mode == "RGB" else 0}
    assert (read_picture(saved(Image.new(mode, (9, 9)), **key), 4) == 1).all()


def test_the_centre_is_cropped_and_bands_leave_no_seam(monkeypatch):
    wide = np.zeros((200, 600), np.uint8)
    wide[:, 200:400] = np.arange(50, 250)[:, None]
    whole = read_picture(saved(Image.fromarray(wide)), 10)
    np.testing.assert_allclose((whole[:, 0, 0] + 1) * 127.5, np.arange(60, 250, 20), atol=3)
    monkeypatch.setattr(pictures, "BAND_PIXELS", 2_000)
    np.testing.assert_array_equal(read_picture(saved(Image.fromarray(wide)), 10), whole)


def test_a_50_megapixel_jpeg_is_decoded_small(monkeypatch):
    content = saved(Image.new("L", (8192, 6144), 255), "JPEG")
    sizes, load = [], ImageFile.ImageFile.load
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda im: sizes.append(im.size) or load(im))
    assert (read_picture(content, 64) == 1).all()
    assert max(sizes) == (1024, 768)


def test_too_many_pixels_are_refused_before_decoding(monkeypatch):
    content = saved(Image.new("1", (5000, 4000)))
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    assert cause(read_picture, content) == "too_many_pixels"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "HEIC"])
def test_a_file_cut_short_is_refused(kind):
    content = saved(UPRIGHT, kind)
    assert cause(read_picture, content[: len(content) * 2 // 3]) == "not_a_picture"


def test_a_zip_may_hold_folders_mixed_sizes_and_clutter():
    files = {
        "사진/b.PNG": saved(Image.new("L", (5, 9), 255)),
        "사진/": b"",
        "a/deep/a.jpg": saved(Image.new("RGB", (40, 30)), "JPEG"),
        "__MACOSX/a/._a.jpg": b"fork",
        "a/.DS_Store": b"finder",
        "notes.txt": b"words",
        "broken.png": b"words",
    }
    album = read_album([("set.zip", zipped(files))], 8)
    assert album.pixels.mean(axis=(1, 2, 3)).tolist() == [0, 255]
    assert [name for name, _ in album.skipped] == ["notes.txt", "broken.png"]


@pytest.mark.parametrize("encoding", ["cp949", "utf-8"])
def test_korean_names_survive_a_zip_that_does_not_state_their_encoding(encoding):
    name = "메모.txt".encode(encoding)
    content = zipped({"a.png": saved(UPRIGHT), "x" * len(name): b"words"})
    album = read_album([("set.zip", content.replace(b"x" * len(name), name))], 8)
    assert album.skipped[0][0] == "메모.txt"


def test_a_very_large_heic_is_read_from_its_thumbnail(monkeypatch):
    monkeypatch.setattr(limits, "OTHER_PIXELS", 1000)
    content, announced = saved(UPRIGHT.resize((384, 256)), "HEIC", thumbnails=[96]), []
    with limits.announcing_to(announced.append):
        assert_upright(content)
        read_picture(content, 64)
    assert [nbytes - len(content) for nbytes in announced] == [5 * 96 * 64, 5 * 384 * 256]


def test_a_pgm_states_its_own_white():
    assert read_picture(b"P2 1 1 1000 250 ", 1)[0, 0, 0] == pytest.approx(-0.5, abs=0.01)
    assert read_picture(b"P2 1 1 65535 200 ", 1)[0, 0, 0] == pytest.approx(-1, abs=0.01)


def test_a_set_past_a_limit_is_refused_before_unpacking(monkeypatch):
    many = zipped({f"{n}.png": b"x" for n in range(limits.ZIPPED_PICTURES + 1)})
    large = zipped({"a.png": bytes(2 * limits.MB)})
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    monkeypatch.setattr(limits, "ZIP_BYTES", limits.MB)
    assert cause(read_album, [("a.zip", many)]) == "too_many_pictures"
    assert cause(read_album, [("a.zip", large)]) == "unpacks_too_large"
    assert cause(read_album, [("a.png", b"x")] * 201) == "too_many_files"
    assert cause(read_album, [("a.png", b"x")] * 2) == "no_pictures"
