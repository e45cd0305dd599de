"""Which encoding some bytes are in."""

from charset_normalizer import from_bytes


def encoding_of(content: bytes, candidates: list[str]) -> str | None:
    """The likeliest candidate. Bytes are rarely valid UTF-8 by chance, so it ranks first."""
    matches = from_bytes(content, cp_isolation=candidates, threshold=float("inf"))
    names = [match.encoding for match in matches]
    return min(names, key=lambda name: name != "utf_8", default=None)
