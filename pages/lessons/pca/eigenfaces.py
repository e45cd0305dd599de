"""Eigenfaces, and how many of them a few knobs need."""

import numpy as np

from core.data.datasets import load
from core.data.source import Source
from core.data.thumbnails import thumbnails
from core.experiments.pca.components import SHARE, components
from core.types import Stops
from pages.kit.layers import (
    Film,
    Layer,
    Panel,
    Paths,
    PerStop,
    Pictures,
    Readout,
    Text,
    grid_boxes,
    picture_panel,
    rectangles,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.picker import KNOBS
from pages.kit.settings import Slider
from pages.kit.view import View

from .marks import PROJECTION, marker
from .settings import DATA, LARGEST_SIDE, PCA

RANK = Slider("rank", 3, (*range(31), *range(32, 41, 2), *range(44, 65, 4)), "m", whole=True)
SHOWN, ACROSS = 20, 10
GAIN = 3  # what the components miss is drawn this many times as strong
FLOOR = 0.01  # per cent: the foot of the logarithmic axis


def film(stops: Stops, source: Source, seed: int) -> Film:
    data, found = load(source), components(source, SHOWN, seed, stops)
    axes, clean, rebuilt = (
        thumbnails(data.as_pictures(each), LARGEST_SIDE)
        for each in (found.axes, found.clean, found.rebuilt)
    )
    every = np.arange(RANK.stops[-1] + 1, dtype=int)
    curve, explained = found.held(every), found.held(stops)
    boxes = grid_boxes(len(axes), ACROSS)
    unused = np.where(np.arange(len(axes)) >= np.array(stops)[:, None], 1, np.nan)
    veils = rectangles(*boxes.T) * unused[..., None, None]
    gallery: list[Layer] = [
        Pictures(axes, boxes),
        Paths(PerStop(veils), ink="paper", alpha=0.5, fill=True),
    ]
    missed = np.maximum(100 * (1 - curve), FLOOR)
    goal = 100 * (1 - SHARE)
    shares = [
        Paths(xy((0, every[-1]), goal), ink="muted", width=1, dash=True),
        Text((every[-1], goal), "goal", ink="muted", align="right", size=12, nudge=(-4, -10)),
        Paths(xy(every, missed), ink=PCA, width=2, answer=True),
        PROJECTION.points(marker(stops, missed[np.array(stops, int)]), 3.6),
    ]
    readouts = {
        "share": Readout(explained, ".1%"),
        "needed": Readout(found.enough, ".0f"),
    }
    if data.dimension:
        readouts["knobs"] = Readout(data.dimension, ".0f", answer=False)
    return Film(
        [
            picture_panel(clean, "short.clean"),
            picture_panel(PerStop(rebuilt), "panel.rebuilt", answer=True),
            picture_panel(PerStop(GAIN * (rebuilt - clean)), "panel.missed", answer=True),
            Panel(
                shares,
                (0, every[-1]),
                (FLOOR, 140),
                title="panel.share",
                x_label="axis.rank",
                caption="caption.share",
                equal=False,
                log_y=True,
            ),
            Panel(gallery, (0, ACROSS), (-SHOWN / ACROSS, 0), title="panel.axes", axes=False),
        ],
        readouts,
        f"answer.{found.finding}",
        layout=("aabbccddd", "e" * 9),
    )


def show(view: View) -> None:
    source = DATA.get(view)
    if not isinstance(source, Source) or source.kind != "pictures":
        source = Source("faces", knobs=view.get(KNOBS))
    if source.name == "faces":
        view.control(KNOBS)
    view.stage(RANK, film, source, view.seed(), slow=True, values={"gain": GAIN})
    if source.name == "faces":
        view.text("note")


EIGENFACES = Scene("eigenfaces", show, tries={"one": {"knobs": 1, "rank": 1}, "many": {"rank": 20}})
