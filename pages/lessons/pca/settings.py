"""The settings and symbols that page 7's scenes share."""

from core.data.source import Source
from core.experiments.pca.spectrum import Subject
from pages.kit.picker import DataPicker
from pages.kit.settings import Number, Slider, log_stops
from pages.kit.view import View

DATA = DataPicker("cloud", extra=("cloud",))

ON_POINTS = Slider("sigma", 0.5, log_stops(0.02, 5, 0.05, 0.1, 0.3, 0.5, 1, 2), "σ")
ON_PICTURES = Slider("sigma", 1.0, log_stops(0.1, 10, 0.3, 1, 3, count=40), "σ")

LARGEST_SIDE = 48  # of a picture on a stage, in pixels

FOUR = (4.0, 1.0, 0.09, 0.01)
VARIANCES = tuple(
    Number(f"var{axis + 1}", variance, 0.001, 9, 0.01, typed=True)
    for axis, variance in enumerate(FOUR)
)

PCA = "tangent"  # PCA's ink: the axes that it keeps are the tangents of flat data
LAMBDA, NOISE = r"[[data|\lambda_i]]", r"[[sigma|\sigma]]^2"
GAIN = rf"\dfrac{{{LAMBDA}}}{{{LAMBDA} + {NOISE}}}"


def sigma_for(subject: Subject) -> Slider:
    """Pictures lie far apart, so they take more noise."""
    return ON_PICTURES if isinstance(subject, Source) and subject.kind == "pictures" else ON_POINTS


def pick_subject(view: View) -> Subject:
    """The chosen data set or, for the Gaussian cloud, four variances."""
    view.pick_data(DATA)
    chosen = DATA.get(view)
    if isinstance(chosen, Source):
        return chosen
    view.more(*VARIANCES)
    return tuple(view.get(setting) for setting in VARIANCES)
