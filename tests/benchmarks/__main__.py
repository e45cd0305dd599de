"""Times every control, every upload and every public function: python -m tests.benchmarks"""

import subprocess
import sys

from tests.serving import ROOT

for name in (
    "controls",
    "probe",
    "inputs",
    "uploads",
    "api",
    "start",
    "fresh",
    "scenes",
    "static",
    "window",
):
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], cwd=ROOT, check=True)
