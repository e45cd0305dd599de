"""KaTeX and the app's typeface, with their font files inside their style sheets."""

import base64
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from pages.kit import assets

CREDITS = (
    "KaTeX and its fonts: (c) Khan Academy and other contributors, MIT License, katex.org. "
    "Source Sans: (c) Adobe, SIL Open Font License 1.1, openfontlicense.org."
)


def _source(font: Path) -> str:
    return f"src:url(data:font/woff2;base64,{base64.b64encode(font.read_bytes()).decode()})"


@cache
def typeface() -> str:
    """The very file that the live app uses. Streamlit installs it, and is not imported."""
    media = Path(str(distribution("streamlit").locate_file("streamlit/static/static/media")))
    (font,) = media.glob("SourceSansVF-Upright.*.woff2")
    return f'@font-face{{font-family:"Source Sans";font-weight:100 900;{_source(font)}}}'


@cache
def katex_style() -> str:
    """Without the rules for the fonts that no formula needs, and that the app does not ship."""

    def embedded(rule: re.Match[str]) -> str:
        font = assets.ASSETS / "export" / "katex" / rule[2]
        return f"{rule[1]}{_source(font)}}}" if font.exists() else ""

    sheet = assets.read("export/katex/katex.min.css")
    return re.sub(r"(@font-face\{[^}]*?)src:url\(fonts/([^)]+)\)[^}]*\}", embedded, sheet)
