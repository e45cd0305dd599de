"""Page 5's main scene."""

from core.data.source import BUILT_IN, Source
from core.experiments.normal_tangent import book
from pages.kit.lesson import Scene
from pages.kit.settings import Point, Switch
from pages.kit.stage import Probe, Readouts
from pages.kit.view import View

from . import pictures, points
from .settings import DATA, sigma_for

SCORE = Switch("score")
PROBES = {"plane": Point("probe", book.POINT), "space": Point("probe", (*book.POINT, 0.5))}

X, F, SIGMA = "[[x|x]]", "[[f|f]]([[x|x]])", r"[[sigma|\sigma]]"
AVERAGE = (F, r"= \sum\nolimits_i [[weight|w_i]]\,[[data|x_i]]")
WEIGHT = rf"[[weight|w_i]] \propto e^{{-\lVert {X} - [[data|x_i]] \rVert^2 / 2{SIGMA}^2}}"
SYMBOLS = {"x": X, "data": "[[data|x_i]]", "weight": WEIGHT, "sigma": rf"{SIGMA}"}
SCORE_FORMULA = (rf"\nabla \log p_{{{SIGMA}}}({X})", rf"= \frac{{{F} - {X}}}{{{SIGMA}^2}}")
KAPPA = rf"\lVert {X} \rVert / {SIGMA}^2"
OUTWARD = rf"\,\frac{{{X}}}{{\lVert {X} \rVert}}"
EXACT = {
    "circle": rf"= \frac{{I_1({KAPPA})}}{{I_0({KAPPA})}}{OUTWARD}",
    "sphere": rf"= \left(\coth({KAPPA}) - {SIGMA}^2 / \lVert {X} \rVert\right){OUTWARD}",
}


def _vector(shown: Readouts, name: str) -> str:
    slots = [f"@{name}{axis}" for axis in range(3) if f"{name}{axis}" in shown.texts]
    return "(" + r",\ ".join(slots) + ")"


def _on_points(view: View, source: Source) -> Readouts:
    score = source.kind == "plane" and view.control(SCORE)
    probe = Probe(PROBES[source.kind], points.probe_film, (source,), points.lattice(source))
    settings = source, view.seed(), score, view.presenting
    shown = view.stage(sigma_for(source), points.film, *settings, probe=probe)
    lines = [(*AVERAGE, f"= {_vector(shown, 'f')}")]
    about = "score" if score else source.name if source.name in EXACT else "average"
    if score:
        lines.append((*SCORE_FORMULA, f"= {_vector(shown, 'score')}"))
    elif source.name in EXACT:
        lines.append((F, EXACT[source.name], f"= {_vector(shown, 'exact')}"))
    for line in lines:
        view.formula(*line, values=shown.texts, symbols=SYMBOLS if line is lines[-1] else None)
    view.text(f"about.{about}")
    if source.name == "circle" and (shown.value, view.get(probe.setting)) == (
        book.SIGMA,
        book.POINT,
    ):
        x, y = book.LANDING
        if not view.hidden:
            view.remark("in_book", x=x, y=y, radius=book.LANDING_RADIUS, length=book.ARROW)
    return shown


def _snippet(source: Source, sigma: float) -> str:
    recipe = source if source.name in BUILT_IN else Source()
    return f"""
        import numpy as np
        from core import Denoiser
        from core.data.datasets import load
        from core.data.source import Source
        from core.denoisers.error_parts import split_errors

        data = load({recipe!r})
        sigma, rng = {sigma}, np.random.default_rng(0)
        f = Denoiser(data.points)

        fresh = data.draw(500, rng)
        x = fresh.points + sigma * rng.standard_normal(fresh.points.shape)
        for name, guess in [("before", x), ("after", f(x, sigma))]:
            normal, tangent = split_errors(guess, fresh.points, fresh.tangents)
            print(name, normal.mean() / sigma**2, tangent.mean() / sigma**2)
    """


def show(view: View) -> None:
    view.pick_data(DATA)
    source = DATA.source(view)
    if source.kind == "pictures":
        shown = view.stage(sigma_for(source), pictures.film, source, view.seed())
        view.formula(*AVERAGE, symbols=SYMBOLS)
        view.text("about.faces" if source.name == "faces" else "about.real")
        if source.name == "faces" and source.size > pictures.LARGEST:
            view.remark("reduced")
    else:
        shown = _on_points(view, source)
    if source.name == "table":
        view.remark("estimated")
    view.snippet(_snippet(source, shown.value))


MAIN = Scene(
    "pull",
    show,
    tries={
        "small": {"sigma": 0.05},
        "large": {"sigma": 0.8},
        "sphere": {"data": "sphere", "sigma": 0.2},
        "faces": {"data": "faces"},
    },
)
