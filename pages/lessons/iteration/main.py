"""Page 8's main scene: its controls, its formula and its program."""

from core.experiments.iteration.generation import DENOISERS
from core.experiments.iteration.runs import RULES, Plan
from core.schedules import SCHEDULES
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Slider, Whole
from pages.kit.view import View

from . import generation
from .drawing import outline, thinned
from .settings import DATA, SCHEDULE, START, counter
from .tour import TOUR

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


def _program(pictures: bool, denoiser: str, plan: Plan, seed: int) -> str:
    """The falling σ's run. Its noise is plain, so its numbers are the page's up to chance."""
    kind = "LinearDenoiser" if denoiser == "linear" else "Denoiser"
    stand_in = f"  # standing in for the {denoiser} one" * (denoiser in ("exact", "learned"))
    schedule = type(SCHEDULES[plan.schedule]).__name__
    if plan.rule == "replace":
        names, run = "", "for sigma in sigmas[:-1]:\n    x = f(x, sigma)"
    else:
        names, run = ", sample", f'*_, x = sample(f, x, sigmas, "{plan.rule}", seed={seed})'
    count = 6 if pictures else 300
    lines = [
        f"from core import {kind}, nearest, schedules{names}",
        "",
        f"f = {kind}(data){stand_in}",
        f"sigmas = [*schedules.{schedule}().levels({plan.steps}, highest={plan.start:g}), 0]",
        f"noise = np.random.default_rng({seed}).standard_normal(({count}, *data.shape[1:]))",
        "x = sigmas[0] * noise",
        run,
        "found = nearest(x, data)",
        'print("mean distance to the data, results:", found.distance.mean())',
        'print("mean distance to the data, real data:", nearest(fresh, data).distance.mean())',
        *(['print("copies:", found.copy.sum(), "of", len(x))'] if pictures else []),
    ]
    return "\n".join(lines)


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
    view.text("note.pictures" if pictures else "note.points", **shown.texts)
    view.snippet(_program(pictures, denoiser, plan, seed), on=source)


MAIN = Scene(
    "generate",
    show,
    tries={
        "midway": {"step": 22},
        "few": {"steps": 4},
        "replace": {"rule": "replace"},
        "faces": {"data": "faces", "step": 10},
    },
    tour=TOUR,
)
