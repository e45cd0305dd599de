"""A point that the reader drags, and the small films that follow it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core import cache
from core.types import Stops

from .encode import EncodedFilm, encode
from .layers import Film, xy
from .settings import Point


@dataclass(frozen=True)
class Lattice:
    """Places in a plane, computed beforehand, to which the probe snaps while it is dragged.

    `build(stops, places, *probe.args)` gives the probe's film for all `places`, (count, 2), with
    `PerPlace` arrays. A read-out that it leaves out is written "…" until the release.
    """

    build: Callable[..., Film]
    x: tuple[float, float]
    y: tuple[float, float]
    columns: int = 43

    def __repr__(self) -> str:
        return cache.key_of(self.build, self.x, self.y, self.columns)

    def film(self, stops: Stops, main: str, args: tuple[object, ...]) -> EncodedFilm:
        """`main` names the film that it goes with."""
        rows = round((self.columns - 1) * (self.y[1] - self.y[0]) / (self.x[1] - self.x[0])) + 1
        across, up = np.linspace(*self.x, self.columns), np.linspace(*self.y, rows)
        places = xy(across, up[:, None]).reshape(-1, 2)
        lattice = {"of": main, "x": across.tolist(), "y": up.tolist()}
        return encode(self.build(stops, places, *args), stops, lattice=lattice)


@dataclass(frozen=True)
class Probe:
    """A point that the reader drags in the first panel.

    `build(stops, point, *args)` gives a small film whose layers and read-outs join the main one,
    panel by panel: in order, or by a panel's name. Without a `lattice`, it runs on every move.
    """

    setting: Point
    build: Callable[..., Film]
    args: tuple[object, ...] = ()
    lattice: Lattice | None = None

    def film(self, stops: Stops, point: tuple[float, ...]) -> EncodedFilm:
        return encode(self.build(stops, point, *self.args), stops, point=point)

    def cached_film(self, stops: Stops, point: tuple[float, ...]) -> EncodedFilm:
        key = cache.key_of(self.build, stops, point, self.args)
        return cache.remember(key, lambda: self.film(stops, point))
