"""Page 1: how much do many small noises add up to?"""

from core.experiments.adding_noise.walk import walk_and_jump
from core.experiments.brownian import brownian
from pages.kit.lesson import Lesson, Paper
from pages.kit.papers import DIFFUSION_PAPER

from .distances import ANGLE, FAR
from .exercises import EXERCISES
from .levels import LEVELS
from .main import MAIN
from .shell import SHELL
from .steps import STEPS
from .training import TRAINING
from .two import TWO
from .why import WHY

LESSON = Lesson(
    "adding_noise",
    MAIN,
    (WHY, TWO, TRAINING),
    EXERCISES,
    further=(LEVELS, STEPS, SHELL, ANGLE, FAR),
    source=(walk_and_jump, brownian),
    papers=(
        DIFFUSION_PAPER,
        Paper(
            "Ho, Jain and Abbeel (2020)",
            "Denoising Diffusion Probabilistic Models",
            "https://arxiv.org/abs/2006.11239",
        ),
    ),
)
