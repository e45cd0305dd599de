"""Page 5: what does a denoiser erase, and what does it leave?"""

from core.denoisers.error_parts import split_errors
from core.denoisers.reference import weighted_average, weights
from pages.kit.lesson import Lesson, Paper

from .columns import COLUMNS
from .compressor import COMPRESSOR
from .errors import ERRORS
from .exercises import EXERCISES
from .learning import LEARNING
from .main import MAIN
from .night import NIGHT

LESSON = Lesson(
    "normal_tangent",
    MAIN,
    (ERRORS, NIGHT, COLUMNS),
    EXERCISES,
    further=(COMPRESSOR, LEARNING),
    source=(weights, weighted_average, split_errors),
    papers=(
        Paper(
            "Alain and Bengio (2014)",
            "What Regularized Auto-Encoders Learn from the Data-Generating Distribution",
            "https://arxiv.org/abs/1211.4246",
        ),
        Paper(
            "Vincent (2011)",
            "A Connection Between Score Matching and Denoising Autoencoders",
            "https://doi.org/10.1162/NECO_a_00142",
        ),
        Paper(
            "Zoran and Weiss (2011)",
            "From Learning Models of Natural Image Patches to Whole Image Restoration",
            "https://doi.org/10.1109/ICCV.2011.6126278",
        ),
        Paper(
            "Mohan, Kadkhodaie, Simoncelli and Fernandez-Granda (2020)",
            "Robust and Interpretable Blind Image Denoising via Bias-Free Convolutional "
            "Neural Networks",
            "https://labforcomputationalvision.github.io/bias_free_denoising/",
        ),
    ),
)
