"""Page 5's main scene."""

from core.data.source import Source
from core.experiments.normal_tangent import book
from pages.kit.lesson import Scene
from pages.kit.settings import Point, Switch
from pages.kit.stage import Probe, Readouts
from pages.kit.view import View

from . import pictures, points
from .settings import DATA, sigma_for
from .tour import TOUR

SCORE, CLOSED_FORM = Switch("score"), Switch("exact")
PROBES = {"plane": Point("probe", book.POINT), "space": Point("probe", (*book.POINT, 0.5))}

X, F, SIGMA = "[[x|x]]", "[[f|f]]([[x|x]])", r"[[sigma|\sigma]]"
MEAN = rf"\mathbb{{E}}[\,[[data|x_0]] \mid {X}\,]"
AVERAGE = (F, f"= {MEAN}", r"= \sum\nolimits_i [[weight|w_i]]\,[[data|x_i]]")
WEIGHT = rf"[[weight|w_i]] \propto e^{{-\lVert {X} - [[data|x_i]] \rVert^2 / 2{SIGMA}^2}}"
SYMBOLS = {"mean": MEAN, "data": "[[data|x_i]]", "weight": WEIGHT, "sigma": SIGMA}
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
    lines: list[tuple[str, ...]] = [(*AVERAGE, f"= {_vector(shown, 'f')}")]
    about = "average"
    if score:
        lines.append((*SCORE_FORMULA, f"= {_vector(shown, 'score')}"))
        about = "score"
    if source.name in EXACT and view.control(CLOSED_FORM):
        lines.append((F, EXACT[source.name], f"= {_vector(shown, 'exact')}"))
        about = source.name
    for line in lines:
        view.formula(*line, values=shown.texts, symbols=SYMBOLS if line is lines[-1] else None)
    view.text(f"about.{about}")
    setting = source.name, shown.value, view.get(probe.setting)
    if setting == ("circle", book.SIGMA, book.POINT) and not view.hidden:
        view.remark("in_book", sigma=book.SIGMA, point=str(book.POINT), landing=str(book.LANDING))
    return shown


def _snippet(view: View, source: Source, sigma: float) -> str:
    lines = [
        "from core import Denoiser",
        "",
        f"f, sigma = Denoiser(data), {sigma}",
        "x = fresh + sigma * np.random.default_rng(0).standard_normal(fresh.shape)",
        'for name, guess in ("before", x), ("after", f(x, sigma)):',
        "    miss = (guess - fresh).reshape(len(x), -1) / sigma",
        "    total = (miss**2).sum(axis=1).mean()",
    ]
    if source.name == "circle":
        lines += [
            "    normal = ((miss * fresh).sum(axis=1) ** 2).mean()  # n is x0 itself",
            '    print(name, "normal", normal, "tangent", total - normal)',
        ]
    else:
        lines.append('    print(name, "normal + tangent", total)')
    if source.kind == "plane":
        lines.append(f'print("f(x)", f([{view.get(PROBES["plane"])}], sigma)[0])')
    return "\n".join(lines)


def show(view: View) -> None:
    view.pick_data(DATA)
    source = DATA.source(view)
    if source.kind == "pictures":
        shown = view.stage(sigma_for(source), pictures.film, source, view.seed())
        view.formula(*AVERAGE, symbols=SYMBOLS)
        view.text("about.faces" if source.name == "faces" else "about.real")
        if source.name != "faces":
            view.link("normal_tangent", "to_night", tab="night")
        if source.name == "faces" and source.size > pictures.LARGEST:
            view.remark("reduced")
    else:
        shown = _on_points(view, source)
    if source.name == "table":
        view.remark("estimated")
    view.snippet(_snippet(view, source, shown.value), on=source)


MAIN = Scene(
    "pull",
    show,
    tries={
        "small": {"sigma": 0.05},
        "large": {"sigma": 0.8},
        "sphere": {"data": "sphere", "sigma": 0.2},
        "faces": {"data": "faces"},
    },
    book="circle",
    tour=TOUR,
)
