"""Page 4: when to add how much, and what does the choice change?"""

from core.experiments.schedules.compare import compare
from core.schedules import Book, Cosine, Ddpm, Edm, Geometric, RectifiedFlow, StableDiffusion
from pages.kit.lesson import Lesson, Paper

from .curves import CURVES, INFORMATION
from .exercises import EXERCISES
from .main import MAIN
from .resolution import RESOLUTION
from .steps import STEPS
from .terminal import TERMINAL

_PAPERS = (
    (
        "Ho, Jain and Abbeel (2020)",
        "Denoising Diffusion Probabilistic Models (code)",
        "https://github.com/hojonathanho/diffusion",
    ),
    (
        "Song et al. (2021)",
        "Score-Based Generative Modeling through Stochastic Differential Equations (code)",
        "https://github.com/yang-song/score_sde_pytorch",
    ),
    (
        "Nichol and Dhariwal (2021)",
        "Improved Denoising Diffusion Probabilistic Models (code)",
        "https://github.com/openai/improved-diffusion",
    ),
    (
        "Rombach et al. (2022)",
        "Stable Diffusion (code)",
        "https://github.com/CompVis/stable-diffusion",
    ),
    (
        "Karras et al. (2022)",
        "Elucidating the Design Space of Diffusion-Based Generative Models (code)",
        "https://github.com/NVlabs/edm",
    ),
    (
        "Liu, Gong and Liu (2022)",
        "Flow Straight and Fast: Learning to Generate and Transfer Data with Rectified Flow (code)",
        "https://github.com/gnobitab/RectifiedFlow",
    ),
    (
        "Lin et al. (2023)",
        "Common Diffusion Noise Schedules and Sample Steps are Flawed",
        "https://huggingface.co/papers/2305.08891",
    ),
)

LESSON = Lesson(
    "schedules",
    MAIN,
    (CURVES, TERMINAL, RESOLUTION),
    EXERCISES,
    source=(compare, Book, Geometric, Ddpm, Cosine, StableDiffusion, Edm, RectifiedFlow),
    further=(STEPS, INFORMATION),
    papers=tuple(Paper(*paper) for paper in _PAPERS),
)
