"""The marks that a chart is made of. Labels are keys into the page's text, as in a film."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from numpy.typing import ArrayLike

from .layers import PerStop

Numbers = ArrayLike | PerStop
"""`PerStop` is for a chart in a film: see `chart_panels.py`."""


@dataclass(frozen=True)
class Axis:
    label: str
    log: bool = False
    domain: tuple[float, float] | None = None
    names: tuple[str, ...] = ()  # keys that name the positions 0, 1, 2, ...
    whole: bool = False  # ticks on whole numbers only
    spec: str = ".6~g"  # a d3 format, such as ".0%"


@dataclass(frozen=True)
class Mark:
    x: Numbers | None = None
    y: Numbers | None = None
    _: KW_ONLY
    ink: str = "ink"
    label: str = ""  # its entry in the legend
    alpha: float = 1.0
    answer: bool = False  # left out while the answer is hidden
    name: str = ""  # for a tour, as a layer of a film has (see `chart_panels.py`)
    tour_only: bool = False


@dataclass(frozen=True, kw_only=True)
class Line(Mark):
    """A curve, or with y of shape (curves, n) several alike."""

    dash: bool = False
    width: float = 2.2
    steps: bool = False


@dataclass(frozen=True, kw_only=True)
class Dots(Mark):
    """By custom, simulation is dots, theory a line, and the book's figure a hollow diamond."""

    shape: Literal["circle", "square", "diamond", "triangle"] = "circle"
    hollow: bool = False
    size: float = 46
    error: Numbers | None = None  # half the length of an error bar


@dataclass(frozen=True, kw_only=True)
class Bars(Mark):
    """Bars centred on x, from `base` to y."""

    width: Numbers = 0.8
    base: Numbers = 0.0


@dataclass(frozen=True, kw_only=True)
class Area(Mark):
    base: Numbers = 0.0
    alpha: float = 0.18


@dataclass(frozen=True, kw_only=True)
class Rule(Mark):
    """A line across the chart at x or at y. With `to`, a shaded stretch."""

    to: Numbers | None = None
    dash: bool = True
    ink: str = "muted"


@dataclass(frozen=True, kw_only=True)
class Note(Mark):
    """Words beside a point. `values` fill their placeholders."""

    text: str
    values: Mapping[str, object] | None = None
    align: Literal["left", "center", "right"] = "left"
    nudge: tuple[float, float] = (6, -9)  # pixels right and down


def swatch(mark: Mark) -> str:
    """The mark's sign in a legend, as HTML."""
    kind = "block"
    if isinstance(mark, Dots):
        kind = f"{mark.shape} {'hollow' * mark.hollow}"
    elif isinstance(mark, Line) or (isinstance(mark, Rule) and mark.to is None):
        kind = "line dashed" if mark.dash else "line"
    faded = isinstance(mark, Rule) and mark.to is not None
    opacity = 0.3 if faded else max(mark.alpha, 0.35)
    return f'<i class="swatch {kind}" style="--c: var(--ink-{mark.ink}); opacity: {opacity}"></i>'
