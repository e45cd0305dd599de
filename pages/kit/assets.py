"""Files under `assets/`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "assets"


def read(*names: str) -> str:
    """The named files, one after another."""
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)
