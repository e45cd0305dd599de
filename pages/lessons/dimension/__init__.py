"""Page 6: can a denoiser tell the data's dimension as a number?"""

from core.dimension import estimate_dimension
from core.dimension.balls import neighbour_readings
from core.dimension.curve import reading_curve
from core.experiments.dimension.readings import readings, squared_errors
from pages.kit.lesson import Lesson, Paper

from .automatic import AUTOMATIC
from .cifar import CIFAR
from .exercises import EXERCISES
from .faces import DIRECTIONS, FACES
from .learning import LEARNING
from .main import MAIN
from .scarcity import SCARCITY
from .spectrum import SPECTRUM
from .thickness import THICKNESS

LESSON = Lesson(
    "dimension",
    MAIN,
    (THICKNESS, CIFAR, AUTOMATIC),
    EXERCISES,
    further=(LEARNING, SCARCITY, SPECTRUM, FACES, DIRECTIONS),
    source=(squared_errors, readings, estimate_dimension, reading_curve, neighbour_readings),
    papers=(
        Paper(
            "Stanczuk, Batzolis, Deveney and Schönlieb (2024)",
            "Diffusion Models Encode the Intrinsic Dimension of Data Manifolds",
            "https://openreview.net/forum?id=a0XiA6v256",
        ),
        Paper(
            "Ho, Jain and Abbeel (2020)",
            "Denoising Diffusion Probabilistic Models",
            "https://arxiv.org/abs/2006.11239",
        ),
    ),
)
