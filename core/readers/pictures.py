"""Reads one picture: upright, centre-cropped, in sRGB and on white."""

import io
import math
from collections.abc import Callable
from contextlib import suppress
from numbers import Integral
from typing import Any

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps
lazy import pillow_heif

from ..errors import InputError
from ..types import Array
from . import limits

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "PPM")  # PPM includes PGM and PBM
LARGEST_SIZE = 2_048
BAND_PIXELS = 1_000_000
HEADROOM = 3  # the coarse, fast shrinking stops at this many times the final size
PROGRESSIVE_SAMPLES = 80_000_000  # two bytes each, all held at once whatever the scale

Box = tuple[int, int, int, int]


def _check_pixels(width: int, height: int, limit: int) -> None:
    if width * height > limit:
        raise InputError("too_many_pixels", width=width, height=height, limit=limit // 10**6)


def _pixel_limit(image: Image.Image) -> int:
    if image.format not in ("JPEG", "MPO"):
        return limits.OTHER_PIXELS
    if not image.info.get("progressive"):
        return limits.PHOTO_PIXELS
    shares = [across * down for _, across, down, _ in getattr(image, "layer", ())]
    return min(limits.PHOTO_PIXELS, PROGRESSIVE_SAMPLES * max(shares) // sum(shares))


def _bytes_per_pixel(image: Image.Image) -> int:
    """About what its decoder holds. A baseline JPEG is shrunk while it is read."""
    if image.format in ("JPEG", "MPO"):
        return (
            2 * PROGRESSIVE_SAMPLES // _pixel_limit(image) if image.info.get("progressive") else 0
        )
    return 12 if image.format in ("WEBP", "AVIF") else 4


def _on_white(band: Image.Image, white: float) -> Image.Image:
    """8-bit RGB or CMYK. `white` is the brightest value of a deep grey picture."""
    if band.mode.startswith(("I", "F")):
        values = np.asarray(band)
        grey = np.nan_to_num(values.astype(np.float32) * (255 / white)).clip(0, 255)
        grey[values == band.info.get("transparency", np.nan)] = 255
        band = Image.fromarray(grey.round().astype(np.uint8))
    if band.has_transparency_data:
        band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
    return band if band.mode in ("RGB", "CMYK") else band.convert("RGB")


def _white_of(image: Image.Image) -> float:
    """Floats and 32-bit integers have no fixed range, so the smallest usual one that fits."""
    if image.mode not in ("I", "F") or (image.format, image.mode) == ("PPM", "I"):
        return 65_535
    peak = float(np.nanmax(np.asarray(image)))
    return next((white for white in (1, 255, 65_535) if peak <= 1.05 * white), peak)


def _shrink(
    crop: Callable[[Box], Image.Image], width: float, height: float, size: int, white: float
) -> Image.Image:
    """The central square, converted a band at a time so that no second full copy exists."""
    side = min(width, height)
    x, y = (width - side) / 2, (height - side) / 2
    left, top, right, bottom = int(x), int(y), math.ceil(x + side), math.ceil(y + side)
    factor = max(1, int(side) // (HEADROOM * size))
    step = factor * max(1, BAND_PIXELS // (factor * (right - left)))
    bands = [
        _on_white(crop((left, row, right, min(row + step, bottom))), white).reduce(factor)
        for row in range(top, bottom, step)
    ]
    coarse = Image.new(bands[0].mode, (bands[0].width, sum(band.height for band in bands)))
    for index, band in enumerate(bands):
        coarse.paste(band, (0, index * step // factor))
    x, y, side = (x - left) / factor, (y - top) / factor, side / factor
    return coarse.resize((size, size), Image.Resampling.LANCZOS, (x, y, x + side, y + side))


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # as viewers do, ignore an unfit profile
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, source, srgb, outputMode="RGB") or image
    return image.convert("RGB")


def _smallest_sufficient(photo: Any, size: int) -> Any:
    """For a very large HEIC, its thumbnail if that is sharp enough: it needs far less memory."""
    width, height = photo.size
    if width * height > limits.OTHER_PIXELS:
        for index in range(len(photo.info.get("thumbnails", ()))):
            small = photo.get_thumbnail(index)
            same_view = math.isclose(small.size[0] / small.size[1], width / height, rel_tol=0.01)
            if same_view and min(small.size) >= 1.5 * size:
                return small
    return photo


def _decode_heif(content: bytes, size: int) -> Image.Image:
    photo = pillow_heif.open_heif(io.BytesIO(content))  # libheif turns it upright
    _check_pixels(photo.size[0], photo.size[1], limits.PHOTO_PIXELS)
    source = _smallest_sufficient(photo[photo.primary_index], size)
    limits.announce(len(content) + 5 * source.size[0] * source.size[1])
    pixels = np.asarray(source)  # a view of the decoder's own buffer

    def crop(box: Box) -> Image.Image:
        return Image.fromarray(pixels[box[1] : box[3], box[0] : box[2]])

    small = _shrink(crop, source.size[0], source.size[1], size, 65_535)
    return _in_srgb(small, photo.info.get("icc_profile"))


def _rescale_transparent_colour(image: Image.Image, content: bytes) -> None:
    """Pillow brings a PNG's pixels to 8 bits, but leaves its transparent colour as stored."""
    key, depth = image.info.get("transparency"), content[24]
    if image.mode == "L" and isinstance(key, int) and key < 2**depth:
        image.info["transparency"] = key * 255 // (2**depth - 1)
    elif image.mode == "RGB" and isinstance(key, tuple) and depth == 16:
        image.info["transparency"] = tuple(channel >> 8 for channel in key)


def _decode(content: bytes, size: int) -> Image.Image:
    if content[4:8] == b"ftyp" and content[8:11] != b"avi":
        return _decode_heif(content, size)
    try:
        image = Image.open(io.BytesIO(content), formats=FORMATS)
    except Image.DecompressionBombError, Image.DecompressionBombWarning:
        raise InputError("huge_picture", limit=limits.PHOTO_PIXELS // 10**6) from None
    with image:
        _check_pixels(*image.size, _pixel_limit(image))
        limits.announce(len(content) + _bytes_per_pixel(image) * image.width * image.height)
        drafted = image.draft(None, (HEADROOM * size, HEADROOM * size))
        image.load()
        if image.format == "PNG":
            _rescale_transparent_colour(image, content)
        width, height = drafted[1][2:] if drafted else image.size
        small = _shrink(image.crop, width, height, size, _white_of(image))
        upright = Image.fromarray(np.asarray(_in_srgb(small, image.info.get("icc_profile"))))
        orientation = ExifTags.Base.Orientation
        upright.getexif()[orientation] = image.getexif().get(orientation, 1)
    return ImageOps.exif_transpose(upright)


def read_pixels(content: bytes, size: int) -> Array:
    """(size, size, 3) bytes from 0 to 255. An animation gives its first frame."""
    if not isinstance(size, Integral) or not 1 <= size <= LARGEST_SIZE:
        raise InputError("bad_picture_size", size=size, limit=LARGEST_SIZE)
    limits.check_file(content, limits.PICTURE_BYTES)
    with limits.failing_as("not_a_picture"):
        return np.asarray(_decode(content, int(size)))


def brightness(pixels: Array) -> Array:
    """Bytes from 0 to 255 as brightness from −1 to 1."""
    return pixels.astype(np.float32) / 127.5 - 1


def without_repeats(pictures: Array) -> Array:
    """The first of each group of identical pictures, in order."""
    return np.stack(list({picture.tobytes(): picture for picture in pictures}.values()))


def read_picture(content: bytes, size: int) -> Array:
    """(size, size, 3) in [−1, 1]: upright, centre-cropped, with transparency on white."""
    return brightness(read_pixels(content, size))
