"""A guided tour, as plain data: each step adds one thing to a scene's stage.

A step speaks of things by name:

    a panel's name      the panel with its title and its unnamed layers
    "<panel>.title"     that title alone, for a step that drops it
    "<panel>.caption"   the panel's caption, which waits until a step adds it
    a layer's name      every layer of that name, in the film or in the probe's film
    "slider"            the slider, Play and the value
    "probe"             the probe, and the unnamed layers of its film
    "controls", "tries", "formula"   what stands beside and below the stage

The last step is the whole stage, with its answer and at the scene's defaults, so it needs only a
name. What is `tour_only` has gone by then.

Words, under `<scene>.tour.<step>`, may hold read-outs:

    (the key itself)        the step's one or two sentences; optional for the last step
    .task                   what to do; optional, as each kind of task has its own words
    .done                   optional: the sentence once the task is done
    .option.<name>          a prediction's option, in a few words
    .option.<name>.why      the sentence once that option is chosen, right or wrong
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal

from .layers import Layer

CONTROLS = ("slider", "probe", "controls", "tries", "formula")
"""The names that are not a film's."""


@dataclass(frozen=True)
class Slide:
    """Done when the slider reaches `to`, from the side on which the step began."""

    to: float


@dataclass(frozen=True)
class Play:
    """Done when Play has run to the last stop."""


@dataclass(frozen=True)
class MoveProbe:
    """Done when the probe is let go elsewhere: with `to`, `within` that far of it."""

    to: tuple[float, ...] | None = None
    within: float = 0.3


@dataclass(frozen=True)
class Turn:
    """Done when the solid has been turned."""


@dataclass(frozen=True)
class Predict:
    """Done when the reader chooses one of two or three options."""

    options: tuple[str, ...]
    right: str

    def __post_init__(self) -> None:
        if self.right not in self.options:
            raise ValueError(f"{self.right} is not among {self.options}")


Task = Slide | Play | MoveProbe | Turn | Predict


@dataclass(frozen=True)
class Step:
    """`value`, `probe` and `settings` hold until a later step changes them."""

    name: str
    _: KW_ONLY
    adds: tuple[str, ...] = ()
    drops: tuple[str, ...] = ()
    task: Task | None = None  # Next never waits for it
    reveals: tuple[str, ...] = ()  # added once the task is done, or else by the next step
    touch: Literal["", "slider", "play", "probe", "turn"] = ""  # marked; by default, the task's
    value: float | None = None  # where the slider stands: one of its stops
    probe: tuple[float, ...] | None = None  # where the probe stands
    settings: Mapping[str, object] = field(default_factory=dict)  # a change costs a round trip
    focus: tuple[str, ...] = ()  # the panels that a phone shows; by default, those that change
    fills: bool = False  # a wide screen too shows only those panels, where it would be mostly empty


def only_in_tour(name: str, *layers: Layer) -> list[Layer]:
    """Layers that a step adds by one name, and that the whole stage leaves out."""
    return [replace(layer, name=name, tour_only=True) for layer in layers]


def settled(tour: Sequence[Step]) -> list[Step]:
    """The steps, each with the value, the probe and the settings that it inherits."""
    steps: list[Step] = []
    before = Step("")
    for step in tour[:-1]:
        before = replace(
            step,
            value=before.value if step.value is None else step.value,
            probe=step.probe or before.probe,
            settings={**before.settings, **step.settings},
        )
        steps.append(before)
    return [*steps, *tour[-1:]]
