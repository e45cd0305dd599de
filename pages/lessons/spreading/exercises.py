"""Page 2's exercises."""

from core.data.source import Source
from core.experiments.brownian import time_at
from core.experiments.spreading.cloud import spread_cloud
from core.experiments.spreading.line import TwoBumps, spread_on_a_line
from pages.kit.charts import Axis, Dots, Line, Rule
from pages.kit.lesson import Exercise
from pages.kit.settings import SEED
from pages.kit.view import View


def _merge(view: View) -> dict[str, object]:
    (even, _), (uneven, time) = TwoBumps().merging(), TwoBumps(0.8).merging()
    before, at = (view.compute(spread_on_a_line, TwoBumps(s), (time,)) for s in (0.5, 0.8))
    view.chart(
        Line(before.x[0], before.density[0], ink="muted", dash=True, label="=50 : 50"),
        Line(at.x[0], at.density[0], ink="x", label="=20 : 80", answer=True),
        x=Axis("=x"),
        y=Axis("density"),
        title="chart",
        sigma="?" if view.hidden else f"{uneven:.3f}",
    )
    return {"even": even, "uneven": f"{uneven:.3f}"}


def _gaps(view: View) -> dict[str, object]:
    times = tuple(time_at((0.05, 0.15)).tolist())
    cloud = view.compute(spread_cloud, Source("swiss_roll"), view.get(SEED), times)
    view.chart(
        Line(cloud.cut_x[0], cloud.cut[0], ink="muted", width=1.4, dash=True, label="=σ = 0.05"),
        Line(cloud.cut_x[1], cloud.cut[1], ink="x", width=3, label="=σ = 0.15", answer=True),
        x=Axis("=x"),
        y=Axis("density"),
        title="chart",
    )
    return dict(zip(("early", "late"), cloud.peaks, strict=True))


def _velocity(view: View) -> dict[str, object]:
    bumps, time, place = TwoBumps(), float(time_at(0.5)), 0.3
    x = view.compute(spread_on_a_line, bumps, (time,)).x[0]
    view.chart(
        Rule(y=0, dash=False, ink="faint"),
        Dots(place, bumps.velocity(place, time), ink="x", size=110, label="=x = 0.3", answer=True),
        Line(x, bumps.velocity(x, time), ink="x", label="legend.velocity", answer=True),
        Line(x, bumps.score(x, time), ink="f", dash=True, label="legend.slope", answer=True),
        x=Axis("=x", domain=(-2, 2)),
        y=Axis("axis", domain=(-16, 16)),
    )
    return {
        "score": bumps.score(place, time),
        "velocity": bumps.velocity(place, time),
        "denoised": bumps.denoised(place, time),
    }


EXERCISES = (
    Exercise("gaps", ("narrow", "wide", "together"), "narrow", _gaps),
    Exercise("merge", ("sooner", "same", "later"), "sooner", _merge),
    Exercise("drift", ("peak", "valley", "still"), "valley", _velocity),
)
