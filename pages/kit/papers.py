"""Papers that more than one page cites."""

from .lesson import Paper

DIFFUSION_PAPER = Paper(
    "Sohl-Dickstein, Weiss, Maheswaranathan and Ganguli (2015)",
    "Deep Unsupervised Learning using Nonequilibrium Thermodynamics",
    "https://arxiv.org/abs/1503.03585",
)
