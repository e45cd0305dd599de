"""Page 2: by what rule does a distribution change?"""

from core.experiments.spreading.cloud import spread_cloud
from core.experiments.spreading.particles import flow
from pages.kit.lesson import Lesson, Paper
from pages.kit.papers import DIFFUSION_PAPER

from .entropy import ENTROPY
from .exercises import EXERCISES
from .heat import HEAT
from .main import MAIN
from .particles import PARTICLES

LESSON = Lesson(
    "spreading",
    MAIN,
    (HEAT, PARTICLES),
    EXERCISES,
    further=(ENTROPY,),
    source=(spread_cloud, flow),
    papers=(
        DIFFUSION_PAPER,
        Paper(
            "Song, Sohl-Dickstein, Kingma, Kumar, Ermon and Poole (2021)",
            "Score-Based Generative Modeling through Stochastic Differential Equations",
            "https://arxiv.org/abs/2011.13456",
        ),
    ),
)
