"""Page 8's main scene: its controls, its formula and its program."""

from core.data.source import OWN, Source
from core.experiments.iteration.generation import DENOISERS
from core.experiments.iteration.runs import RULES, Plan
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Slider, Whole
from pages.kit.view import View

from . import generation
from .drawing import outline, thinned
from .settings import DATA, SCHEDULE, START, counter

RULE = Choice("rule", Plan.rule, tuple(RULES))
STEP_COUNTS = (1, 2, 3, 4, 6, 10, 18, 25, 40, 60, 100)
STEPS = Whole("steps", Plan.steps, STEP_COUNTS)
PICTURE_STEPS = Whole("steps", 25, STEP_COUNTS)
HELD = Slider("hold", 0.5, (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1))
DENOISER = Choice("denoiser", "weighted", DENOISERS)
WITHOUT_FORMULA = Choice("denoiser", "weighted", tuple(n for n in DENOISERS if n != "exact"))

X, F, A, B = "[[x|x]]", "[[f|f]]", r"[[sigma|\sigma]]", r"[[sigma|\sigma']]"
NEXT, GAP = "[[x|x']]", f"({X} - {F})"
FORMULAS = {
    "ddim": (rf"= {F} + \frac{{{B}}}{{{A}}}{GAP}", rf"= {F} + \frac{{@b}}{{@a}}{GAP}"),
    "heun": (
        rf"= {X} + ({B} - {A})\,\frac{{d + d'}}{{2}}",
        rf"= {X} - @fall\,\frac{{d + d'}}{{2}}",
    ),
    "ancestral": (
        rf"= {F} + \frac{{{B}^2}}{{{A}^2}}{GAP}",
        rf"+ {B}\sqrt{{1 - {B}^2/{A}^2}}\,[[eps|\varepsilon]]",
        rf"= {F} + @kept\,{GAP} + @fresh\,[[eps|\varepsilon]]",
    ),
    "replace": (f"= {F}({X}, {A})", rf"= {F}({X},\ @a)"),
}
SYMBOLS = {"x": rf"{X} \to {NEXT}", "f": f"{F} = {F}({X}, {A})", "sigma": rf"{A} \to {B}"}
MORE_SYMBOLS = {
    "heun": {"slope": f"d = {GAP}/{A}", "slope_ahead": "d'"},
    "ancestral": {"eps": r"[[eps|\varepsilon]]"},
}


def _program(source: Source, denoiser: str, plan: Plan, seed: int) -> str:
    if source.name in OWN:
        source = Source("digits" if source.kind == "pictures" else "spiral")
    loop = (
        f'for x in sample(f, x, sigmas, "{plan.rule}", seed={seed}):\n            print(x[0, :2])'
    )
    if plan.rule == "replace":
        loop = "for sigma in sigmas[:-1]:\n            x = f(x, sigma)\n            print(x[0, :2])"
    return f"""
        import numpy as np
        from core import sample
        from core.data.datasets import load
        from core.data.source import Source
        from core.experiments.iteration.generation import denoiser_named
        from core.schedules import SCHEDULES

        source = {source!r}
        f = denoiser_named(source, "{denoiser}")
        sigmas = [*SCHEDULES["{plan.schedule}"].levels({plan.steps}, highest={plan.start:g}), 0]
        width = load(source).points.shape[1]
        x = sigmas[0] * np.random.default_rng({seed}).standard_normal((6, width))
        {loop}
    """


def show(view: View) -> None:
    view.pick_data(DATA)
    source = DATA.source(view)
    pictures = source.kind == "pictures"
    facts = view.compute(outline, source)
    choice = DENOISER if facts.has_formula else WITHOUT_FORMULA
    rule, steps = view.control(RULE), view.control(PICTURE_STEPS if pictures else STEPS)
    view.more(SCHEDULE, START, choice, *(() if pictures else (HELD,)))
    plan, denoiser, seed = (
        Plan(rule, view.get(SCHEDULE), steps, view.get(START)),
        view.get(choice),
        view.seed(),
    )
    # Pictures open half-emerged: at the end, each would equal the guess beside it.
    stops = thinned(range(steps + 1), facts.most_stops)
    slider = counter("step", stops, 0.6 * steps if pictures else None)
    slow = pictures or source.name == "table" or denoiser == "learned"
    film, held = (
        (generation.picture_film, ()) if pictures else (generation.point_film, (view.get(HELD),))
    )
    shown = view.stage(slider, film, source, denoiser, plan, seed, *held, slow=slow)
    # Heun's last step is Euler's, since there is no slope at σ = 0.
    taken = "ddim" if rule == "heun" and shown.numbers["b"] == 0 else rule
    symbols = SYMBOLS | MORE_SYMBOLS.get(taken, {})
    view.formula(NEXT, *FORMULAS[taken], values=shown.texts, symbols=symbols)
    view.text("note.pictures" if pictures else "note.points")
    view.snippet(_program(source, denoiser, plan, seed))


MAIN = Scene(
    "generate",
    show,
    tries={
        "midway": {"step": 22},
        "few": {"steps": 4},
        "replace": {"rule": "replace"},
        "faces": {"data": "faces", "step": 8},
    },
)
