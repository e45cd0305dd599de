"""Page 7: on flat data, is the denoiser PCA?"""

from core.experiments.pca.cloud import pull
from core.experiments.pca.spectrum import shrinkage, water_filling
from pages.kit.lesson import Lesson, Paper

from .bend import BEND
from .eigenfaces import EIGENFACES
from .exercises import EXERCISES
from .gains import GAINS
from .main import FACES, MAIN
from .water import WATER

LESSON = Lesson(
    "pca",
    MAIN,
    (GAINS, BEND),
    EXERCISES,
    further=(WATER, EIGENFACES, FACES),
    source=(pull, shrinkage, water_filling),
    papers=(
        Paper(
            "Kadkhodaie, Guth, Simoncelli and Mallat (2024)",
            "Generalization in Diffusion Models Arises from Geometry-Adaptive Harmonic"
            " Representations",
            "https://arxiv.org/abs/2310.02557",
        ),
        Paper(
            "Li, Dai and Qu (2024)",
            "Understanding Generalizability of Diffusion Models Requires Rethinking the Hidden"
            " Gaussian Structure",
            "https://arxiv.org/abs/2410.24060",
        ),
    ),
)
