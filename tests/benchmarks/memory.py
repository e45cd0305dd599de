"""The anonymous memory (RssAnon) of a process, in MB. Linux only."""

import re
from pathlib import Path

from pages.runtime.memory import MB
from pages.runtime.process import anonymous_bytes


def now(pid="self"):
    return anonymous_bytes(pid) / MB


def peak(pid="self"):
    """Since the last call. Linux keeps the peak of all resident memory, so files are taken off."""
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    Path(f"/proc/{pid}/clear_refs").write_text("5", encoding="utf-8")
    most, files = (int(re.search(rf"{name}:\s+(\d+)", status)[1]) for name in ("VmHWM", "RssFile"))
    return (most - files) * 1024 / MB
