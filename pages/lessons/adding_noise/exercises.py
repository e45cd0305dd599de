"""Page 1's exercises, one after each problem of the chapter."""

import numpy as np

from core.book import DIFFUSION, PIXELS
from core.experiments.adding_noise import book
from core.experiments.adding_noise.distances import measure_triangles
from core.experiments.adding_noise.shell import measure_shell
from core.experiments.adding_noise.step_size import split_into_steps
from core.experiments.adding_noise.two_noises import add_two_noises
from pages.kit.charts import Axis, Bars, Dots, Line
from pages.kit.lesson import Exercise
from pages.kit.settings import SEED
from pages.kit.view import View

from .steps import COUNT
from .two import CORRELATION


def _stated(figures: dict) -> Dots:
    places, values = zip(*figures.items(), strict=True)
    return Dots(places, values, shape="diamond", hollow=True, size=190, label="book", answer=True)


def _commute(view: View) -> dict[str, object]:
    rho = CORRELATION.stops
    added = view.compute(add_two_noises, 0.0, *book.COMMUTE_NOISES, view.get(SEED), rho)
    view.chart(
        Line(rho, added.theory, ink="sigma", label="theory", answer=True),
        Dots(rho[::4], added.measured[::4], ink="x", label="simulation", answer=True),
        _stated(book.COMMUTE_TOTALS),
        x=Axis("correlation"),
        y=Axis("axis"),
    )
    apart = rho.index(0)
    return {
        "total": added.theory[apart],
        "measured": f"{added.measured[apart]:.2f}",
        "locked": added.theory[-1],
    }


def _finer(view: View) -> dict[str, object]:
    steps = COUNT.stops[COUNT.stops.index(10) :]
    split = view.compute(split_into_steps, DIFFUSION, view.get(SEED), steps)
    view.chart(
        Line(steps, split.root.theory, ink="x", label="=√(2DΔt)"),
        Line(steps, split.proportional.theory, ink="wrong", dash=True, label="=2DΔt", answer=True),
        Dots(steps[::3], split.root.measured[::3], size=24, label="simulation"),
        Dots(steps[::3], split.proportional.measured[::3], size=24, answer=True),
        _stated(book.PROPORTIONAL_TOTALS),
        x=Axis("steps", log=True),
        y=Axis("axis"),
    )
    coarse, fine = split.proportional.theory[[0, -1]]
    return {"coarse": f"{coarse:.2f}", "fine": f"{fine:.3f}", "root": split.root.theory[0]}


def _distance(view: View) -> dict[str, object]:
    shell = view.compute(measure_shell, 0.1, view.get(SEED), (PIXELS,))
    found = view.compute(measure_triangles, book.NORM, view.get(SEED), (0.1, 1.0))
    edges, widths = shell.edges[0], np.diff(shell.edges[0])
    view.chart(
        Bars(
            edges[1:] - widths / 2,
            shell.histogram[0],
            width=widths,
            ink="x",
            alpha=0.45,
            label="simulation",
            answer=True,
        ),
        Line(shell.grid[0], shell.law[0], ink="sigma", label="theory", answer=True),
        _stated({book.SHELL_RADII[0.1]: 0}),
        x=Axis("distance"),
        y=Axis("axis"),
    )
    return {
        "radius": f"{shell.radius[0]:.2f}",
        "thickness": f"{shell.thickness[0]:.2f}",
        "pair": f"{found.pair[0]:.2f}",
        "norm": book.NORM,
        "length": f"{found.length[1]:.1f}",
    }


EXERCISES = (
    Exercise("commute", ("mean", "squares", "sum"), "squares", _commute, problem="1"),
    Exercise("finer", ("more", "same", "less"), "less", _finer, problem="2"),
    Exercise("how_far", ("pixel", "root", "sum"), "root", _distance, problem="3"),
)
