"""Why add noise at all: averages blur, and noise is an encoder that needs no learning."""

import numpy as np

from core.experiments.adding_noise.encoder import MOST_FACES, average_faces, encode_with_noise
from core.experiments.adding_noise.walk import TIMES
from core.types import Stops
from pages.kit.layers import Film, Mix, Panel, Paths, PerStop, Readout, noised, picture_panel, xy
from pages.kit.lesson import Scene
from pages.kit.settings import Choice, Slider
from pages.kit.shapes import skyline
from pages.kit.view import View

ENCODER = Choice("encoder", "learned", ("learned", "noise"))
FACES = Slider("averaged", 8, tuple(map(float, range(1, MOST_FACES + 1))), "n", snap=True)
TIME = Slider("encoded", 0.02, TIMES, "t")
PICTURES = ("face", "photo", "board")


def averages(stops: Stops, seed: int) -> Film:
    found = average_faces(seed, stops)
    faces, newest = list(found.faces), np.equal.outer(stops, FACES.stops)
    return Film(
        [
            picture_panel(Mix(faces, newest), "panel.newest", smooth=True),
            picture_panel(Mix(faces, found.weights), "panel.average", smooth=True, answer=True),
        ],
        {"sharpness": Readout(found.sharpness, ".0%")},
        [f"answer.{finding}" for finding in found.findings],
    )


def encodings(stops: Stops, seed: int) -> Film:
    found = encode_with_noise(seed, stops)
    pictures, laws = [], []
    for index, name in enumerate(PICTURES):
        pixels = noised(
            found.clean[index], found.noise[index], found.shrink * found.sigma, found.shrink
        )
        heights = found.histograms[index]
        layers = [
            Paths(
                PerStop(skyline(found.edges, heights)),
                ink="x",
                alpha=0.45,
                fill=True,
                label="legend.values",
                answer=True,
            ),
            Paths(xy(found.edges, found.bell), ink="sigma", width=2, label="legend.normal"),
        ]
        top = PerStop(xy(0, 1.05 * np.maximum(heights.max(axis=1), 0.6)))
        pictures.append(picture_panel(pixels, f"panel.{name}"))
        laws.append(
            Panel(
                layers,
                (-3.6, 3.6),
                top,
                caption=f"caption.{name}",
                equal=False,
                axes="x",
                small=True,
            )
        )
    least = found.overlap.min(axis=0)
    return Film(
        [panel for pair in zip(pictures, laws, strict=True) for panel in pair],
        {name: Readout(found.overlap[k], ".0%") for k, name in enumerate(PICTURES)}
        | {"least": Readout(least, ".0%"), "sigma": Readout(found.sigma, ".2f", answer=False)},
        [f"answer.{finding}" for finding in found.findings],
        layout=("ace", "bdf"),
    )


def show(view: View) -> None:
    encoder = view.control(ENCODER)
    slider, film = (FACES, averages) if encoder == "learned" else (TIME, encodings)
    view.stage(slider, film, view.seed())
    view.text(f"text.{encoder}")


WHY = Scene(
    "why_noise",
    show,
    tries={
        "two": {"averaged": 2},
        "start": {"encoder": "noise", "encoded": 0},
        "end": {"encoder": "noise", "encoded": 1},
    },
    book="forward",
)
