"""Known numbers, through Python's encoder and the stage's own decoder."""

import numpy as np
import pytest

from core.data.source import Source
from core.experiments.normal_tangent import field
from core.experiments.pca.cloud import pull
from pages.kit.encode import encode
from pages.kit.layers import Film, Heat, Mix, Panel, PerStop, Pictures, Points, Readout, noised
from pages.kit.recording import record
from tests.browser.stage_file import as_base64, example

STOPS = (0.1, 0.5, 2.0)
RNG = np.random.default_rng(0)
MANY, NOISE = RNG.uniform(0, 1, (400, 2)), RNG.standard_normal((400, 2))
MOVING = RNG.uniform(0, 1, (3, 400, 2))
WITH_GAPS = np.where(MOVING > 0.9, np.nan, MOVING)
PIXELS = RNG.uniform(-1, 1, (16, 16, 3))
GRAIN = RNG.standard_normal(PIXELS.shape)
SIGMAS = np.reshape(STOPS, (-1, 1, 1))
NEARLY_CANCELLING = Mix((50 * GRAIN + PIXELS, GRAIN), [(1, -50)] * 3, fine=True)

READ = """([text, field]) => {
    const film = read(text), data = film.panels[0].layers[0][field];
    return film.stops.map((_, stop) => [...new Frame(film, stop).read(data)]);
}"""
AT_THE_PROBE = """([value, point]) => {
    const frame = probeFrame(stage.cue, stage.films, value, point);
    const layers = frame.film.panels[0].layers.map((layer) =>
        [...(layer.glow?.rings ? spotlight(frame, layer) : frame.read(layer.at ?? layer.head))]);
    return { place: frame.point, texts: frame.texts(), layers };
}"""


@pytest.mark.parametrize(
    ("layer", "name", "expected", "error"),
    [
        (Points([(0.25, -3e8)]), "at", [(0.25, -3e8)], 0),
        (Points(MANY), "at", MANY, 1e-5),
        (Points(1e4 * MANY), "at", 1e4 * MANY, 1e-3),  # 16 bits would show in a panel 1 wide
        (Points(PerStop(WITH_GAPS)), "at", WITH_GAPS, 1e-5),
        (Points(noised(MANY, NOISE, STOPS)), "at", MANY + SIGMAS * NOISE, 2e-4),
        (Points(MANY, glow=PerStop(MOVING[..., 0])), "glow", MOVING[..., 0], 1 / 500),
        (Pictures(3 * PIXELS), "pixels", np.clip(3 * PIXELS, -1, 1), 1 / 250),
        (Pictures(NEARLY_CANCELLING), "pixels", PIXELS, 1 / 150),
        (Heat(MANY, (0, 0, 1, 1)), "values", MANY, 1 / 500),
    ],
)
def test_an_array_comes_back(open_file, layer, name, expected, error):
    text = as_base64(encode(Film([Panel([layer])]), STOPS))
    found = np.array(open_file(example()).evaluate(READ, [text, name]))
    expected = np.reshape(expected, (-1, found.shape[1]))
    np.testing.assert_allclose(found, np.broadcast_to(expected, found.shape), rtol=0, atol=error)


def test_read_outs_come_back_as_python_wrote_them(open_file):
    readouts = {"small": Readout((-0.25, 1e-9, 3)), "count": Readout(3072, ",.0f")}
    text = as_base64(encode(Film([], readouts), STOPS))
    texts = open_file(example()).evaluate("(text) => new Frame(read(text), 0).texts()", text)
    assert texts == {"small": "−0.250", "count": "3,072", "value": "0.1"}


def _holds(layers, expected, error):
    same_size = [each for each in layers if len(each) == np.size(expected)]
    return any(np.allclose(each, np.ravel(expected), rtol=0, atol=error) for each in same_size)


@pytest.mark.parametrize("sigma", [0.02, 0.3123, 2.0])
def test_page_5s_lattice_has_the_exact_average_and_its_weights(open_file, sigma):
    page = open_file(record(f"normal_tangent?sigma={sigma}").stages[0])
    found = page.evaluate(AT_THE_PROBE, [sigma, [-0.71, 1.23]])
    assert np.allclose(found["place"], (-0.71, 1.23), atol=0.06)
    exact = field.probe(Source("circle"), (sigma,), tuple(found["place"]))
    assert _holds(found["layers"], exact.landed, 1e-4)
    assert _holds(found["layers"], exact.weights, 0.06)
    assert float(found["texts"]["f1"]) == pytest.approx(exact.landed[0, 1], abs=0.0051)


def test_page_7s_lattice_has_both_maps_and_the_trail(open_file):
    staged = record("pca?thickness=0.5").stages[0]
    sigma = staged.stops[-12]
    found = open_file(staged).evaluate(AT_THE_PROBE, [sigma, [-1.52, 2.07]])
    x = np.array([found["place"]])
    for landed in (*pull(x, (4.0, 0.5), (sigma,)), pull(x, (4.0, 0.5), staged.stops)[0]):
        assert _holds(found["layers"], landed, 5e-4)
