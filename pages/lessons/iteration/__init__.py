"""Page 8: what remains when the denoiser is applied again and again?"""

from core.denoisers.reference import window_weights
from core.experiments.iteration.guidance import guided
from core.sampling import ancestral, ancestral_mix, ddim, heun, walk
from pages.kit.lesson import Lesson, Paper

from .cifar import CIFAR
from .clumps import CLUMPS
from .copies import COPIES
from .exercises import EXERCISES
from .fixed import FIXED
from .gaps import GAPS
from .guidance import GUIDANCE
from .invent import INVENT
from .main import MAIN
from .radius import RADIUS
from .samplers import SAMPLERS
from .shares import SHARES

LESSON = Lesson(
    "iteration",
    MAIN,
    (RADIUS, INVENT, GUIDANCE),
    EXERCISES,
    further=(CIFAR, SHARES, SAMPLERS, FIXED, CLUMPS, COPIES, GAPS),
    source=(walk, ddim, heun, ancestral, ancestral_mix, window_weights, guided),
    papers=(
        Paper(
            "Comaniciu and Meer (2002)",
            "Mean Shift: A Robust Approach Toward Feature Space Analysis",
            "https://doi.org/10.1109/34.1000236",
        ),
        Paper(
            "Song, Meng and Ermon (2021)",
            "Denoising Diffusion Implicit Models",
            "https://arxiv.org/abs/2010.02502",
        ),
        Paper(
            "Karras, Aittala, Aila and Laine (2022)",
            "Elucidating the Design Space of Diffusion-Based Generative Models",
            "https://arxiv.org/abs/2206.00364",
        ),
        Paper(
            "Kadkhodaie, Guth, Simoncelli and Mallat (2024)",
            "Generalization in Diffusion Models Arises from Geometry-Adaptive Harmonic "
            "Representations",
            "https://arxiv.org/abs/2310.02557",
        ),
        Paper(
            "Kamb and Ganguli (2024)",
            "An Analytic Theory of Creativity in Convolutional Diffusion Models",
            "https://arxiv.org/abs/2412.20292",
        ),
        Paper(
            "Ho and Salimans (2022)",
            "Classifier-Free Diffusion Guidance",
            "https://arxiv.org/abs/2207.12598",
        ),
    ),
)
