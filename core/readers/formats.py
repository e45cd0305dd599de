"""Knows the files that are no tables by their first bytes, so that a refusal can name them."""

import re

from ..errors import InputError

WORKBOOK = "xl/workbook.xml"  # the part that makes a ZIP an xlsx
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also a workbook with a password

_MESHES = {
    "PLY": rb"ply\s+format ",
    "OFF": rb"C?N?OFF\s+(#.*\s+)*+\d+ +\d+ +\d+",
    "OBJ": rb"(#.*\n|\r?\n)*+(mtllib \S+\s|([og] \S+\s+)?v +\S+ +\S+ +\S(?s:.*)\n(f|vn|vt) +-?\d)",
    "STL": rb"solid.*\s+facet ",
    "PCD": rb"# \.PCD|VERSION .*\s+FIELDS ",
    "VTK": rb"# vtk DataFile",
    "LAS": rb"LASF",
    "glTF": rb"glTF",
}
_OTHERS = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "TIFF": rb"II\*\0|MM\0\*",
    "WebP": rb"(?s:RIFF....WEBP)",
    "HEIC": rb"(?s:....ftyp(hei|mif1))",
    "AVIF": rb"(?s:....ftypavi)",
    "PGM/PPM": rb"P[2356]\s+(#.*\s+)*+\d+ \d+\s+(255|65535)\s",
    "PDF": rb"%PDF-",
    "RTF": rb"\{\\rtf",
    "JSON": rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"',
    "HTML/XML": rb"(\xef\xbb\xbf)?\s*<(?i:\?xml|!doctype|html|svg|table)",
    "Matrix Market": rb"%%MatrixMarket",
    "gzip": rb"\x1f\x8b",
    "7z": rb"7z\xbc\xaf",
    "Parquet": rb"PAR1\x15",
    "Arrow": rb"ARROW1",
    "pickle": rb"\x80[\x02-\x05]",
    "HDF5": rb"\x89HDF",
    "MATLAB 7.3": rb"MATLAB 7\.3 MAT",
    "SQLite": rb"SQLite format",
    "SPSS": rb"\$FL[23]",
    "Stata": rb"<stata_dta>",
}
_ARCHIVES = {
    "xl/workbook.bin": "xlsb",
    "word/document.xml": "Word",
    "ppt/presentation.xml": "PowerPoint",
    "content.xml": "OpenDocument",
    "Contents/content.hpf": "HWPX",
    "Index/Document.iwa": "Numbers",
    "format.npy": "SciPy sparse",
}


def refuse_other_archives(paths: list[str]) -> None:
    """Lets only xlsx and npz pass, given the paths inside a ZIP."""
    name = next((name for path, name in _ARCHIVES.items() if path in paths), None)
    is_npz = {path.rpartition(".")[2] for path in paths} == {"npy"}
    if name or not (is_npz or WORKBOOK in paths):
        raise InputError("other_format", format=name or "ZIP")


def refuse_other_formats(content: bytes) -> None:
    if content.startswith(_OLD_EXCEL):
        raise InputError("old_excel")
    for cause, signatures in (("mesh_format", _MESHES), ("other_format", _OTHERS)):
        for name, signature in signatures.items():
            if re.match(signature, content):
                raise InputError(cause, format=name)
