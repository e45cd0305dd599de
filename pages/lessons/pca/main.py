"""Page 7's main scene, and the same comparison on faces."""

from dataclasses import replace

from core.data.datasets import load
from core.data.source import Source
from core.denoisers.linear import MOST_AXES
from pages.kit.lesson import Scene
from pages.kit.picker import KNOBS
from pages.kit.settings import Number, Point
from pages.kit.stage import Probe
from pages.kit.view import View

from . import cloud, compare
from .settings import (
    DATA,
    GAIN,
    LAMBDA,
    LARGEST_SIDE,
    NOISE,
    ON_PICTURES,
    ON_POINTS,
    PCA,
    sigma_for,
)
from .tour import TOUR

LONG = Number("long", 4.0, 1, 4, 0.1)
SHORT = Number("thickness", 0.0, 0, 1, 0.01)
PROBE = Point("probe", (2.0, 2.5))
GRAIN = replace(ON_PICTURES, name="grain")

X, X_I = "[[x|x]]", "[[x|x_i]]"
KEEP = rf"[[{PCA}|P]]({X})_i = \mathbf{{1}}({LAMBDA} > {NOISE})\,{X_I}"
SYMBOLS = {"x": X_I, "variance": LAMBDA, "keep": r"\mathbf{1}(\cdot)"}


def _on_cloud(view: View) -> None:
    variances = (view.control(LONG), view.control(SHORT))
    probe = Probe(PROBE, cloud.probe_film, (variances,), cloud.LATTICE)
    shown = view.stage(ON_POINTS, cloud.film, variances, view.seed(), probe=probe)
    pair = r"= (@{0}1\,[[x|x_1]],\ @{0}2\,[[x|x_2]])"
    view.formula(
        rf"[[f|f]]({X}) = \Bigl({GAIN}\,{X_I}\Bigr)_i", pair.format("gain"), values=shown.texts
    )
    view.formula(
        rf"[[{PCA}|P]]({X}) = \bigl(\mathbf{{1}}({LAMBDA} > {NOISE})\,{X_I}\bigr)_i",
        pair.format("kept"),
        values=shown.texts,
        symbols=SYMBOLS,
    )
    view.snippet(f"""
        import numpy as np
        from core import LinearDenoiser

        variances, sigma = np.array({variances}), {shown.value}
        rng = np.random.default_rng(0)
        clean = np.sqrt(variances) * rng.standard_normal((100_000, 2))
        noisy = clean + sigma * rng.standard_normal(clean.shape)

        f = LinearDenoiser.from_spectrum(variances)
        print("gains", f.gains(sigma))
        for name, guess in ("denoiser", f(noisy, sigma)), ("PCA", f.project(noisy, sigma)):
            print(name, ((guess - clean) ** 2).sum(axis=1).mean() / sigma**2)
    """)


def _on_data(view: View, source: Source) -> None:
    slow = source.kind == "pictures"
    settings = source, view.seed(), view.presenting
    shown = view.stage(sigma_for(source), compare.film, *settings, slow=slow)
    data = load(source)
    if source.name == "faces":
        view.remark("inside")
    if data.held_out is data.points:
        view.remark("in_sample")
    if max(data.picture_shape or (0,)) > LARGEST_SIDE:
        view.remark("reduced")
    view.formula(rf"[[linear|L]]({X})_i = {GAIN}\,{X_I}")
    view.formula(KEEP, symbols=SYMBOLS)
    view.text("about.three")
    limit = f", most_axes={MOST_AXES}" if min(data.points.shape) > MOST_AXES else ""
    code = f"""
        from core import Denoiser, LinearDenoiser

        sigma, clean = {shown.value}, fresh[:200]
        noisy = clean + sigma * np.random.default_rng(0).standard_normal(clean.shape)

        linear = LinearDenoiser(data{limit})
        methods = {{"weighted": Denoiser(data), "linear": linear, "PCA": linear.project}}
        for name, f in methods.items():
            print(name, ((f(noisy, sigma) - clean) ** 2).sum() / len(clean) / sigma**2)
    """
    view.snippet(code, on=source)


def show(view: View) -> None:
    view.pick_data(DATA)
    chosen = DATA.get(view)
    if isinstance(chosen, Source):
        _on_data(view, chosen)
    else:
        _on_cloud(view)


def show_faces(view: View) -> None:
    source = Source("faces", knobs=view.control(KNOBS))
    view.stage(GRAIN, compare.film, source, view.seed(), slow=True)
    view.text("note")


MAIN = Scene(
    "cloud",
    show,
    tries={
        "small": {"sigma": 0.05},
        "thick": {"thickness": 0.2, "sigma": 0.5},
        "circle": {"data": "circle", "sigma": 0.1},
        "faces": {"data": "faces"},
    },
    tour=TOUR,
)
FACES = Scene("faces", show_faces, tries={"heavy": {"grain": 2}, "light": {"grain": 0.1}})
