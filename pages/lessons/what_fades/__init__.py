"""Page 3: what goes first, and what lasts?"""

from core.experiments.what_fades.spectrum import wiener_gain
from core.experiments.what_fades.wiener import fading
from pages.kit.lesson import Lesson, Paper

from .bands import BANDS
from .curves import FLOOR, LIKENESS
from .exercises import EXERCISES
from .field import FIELD
from .main import MAIN

LESSON = Lesson(
    "what_fades",
    MAIN,
    (BANDS, FLOOR),
    EXERCISES,
    source=(wiener_gain, fading),
    further=(LIKENESS, FIELD),
    papers=(
        Paper(
            "Dieleman (2024)",
            "Diffusion is spectral autoregression",
            "https://sander.ai/2024/09/02/spectral-autoregression.html",
        ),
        Paper(
            "Falck (2025)",
            "Diffusion is not necessarily Spectral Autoregression",
            "https://www.fabianfalck.com/posts/spectralauto",
        ),
    ),
)
