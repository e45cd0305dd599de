import numpy as np
import pytest

from core import InputError
from core.data import faces, plane
from core.data.datasets import MOST_BYTES, load
from core.data.geometry import embed, random_sphere, sphere_tangents
from core.data.pictures import Portrait, load_portrait
from core.data.source import BUILT_IN, PLANE, OwnData, Source
from core.denoisers.error_parts import split_errors
from core.fitted import denoiser_for, exact_for


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def table(points):
    return Source("table", own=OwnData(np.asarray(points, float)))


def nearest(points, to):
    return np.linalg.norm(points[:, None] - to, axis=2).min(1)


def assert_orthonormal(tangents):
    products = tangents @ tangents.transpose(0, 2, 1)
    assert np.abs(products - np.eye(tangents.shape[1])).max() < 1e-4


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_data_set_draws_fresh_points_with_orthonormal_tangents(name, rng):
    data = load(Source(name, count=300))
    draw = data.draw(7, rng)
    assert data.kind == Source(name).kind
    assert draw.tangents.shape == (7, data.tangent_count, data.points.shape[1])
    assert_orthonormal(draw.tangents)
    assert nearest(draw.points, data.points).min() > 0
    assert np.abs(data.view(data.points)).max() < data.extent
    assert data.spread == pytest.approx(np.sqrt(data.points.var(0).sum()), rel=1e-3)


@pytest.mark.parametrize("name", plane.CURVES)
def test_curves_are_even_by_arc_length_and_tangents_follow_them(name):
    points, tangents = plane.sample_curve(plane.CURVES[name], 2000)
    steps = np.diff(points, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    joined = lengths < 0.1
    assert joined.sum() == 1999 - (name == "moons")
    assert np.ptp(lengths[joined]) < 0.02 * lengths[joined].mean()
    assert (np.abs((steps * tangents[1:, 0]).sum(1)) / lengths)[joined].min() > 0.999


@pytest.mark.parametrize("name", [*PLANE, "sphere"])
def test_only_random_points_depend_on_the_seed(name):
    assert load(Source(name, seed=1)) is load(Source(name, seed=2))
    first, second = (load(Source(name, even=False, seed=seed)).points for seed in (1, 2))
    assert not np.allclose(first, second)
    assert first.mean(0) == pytest.approx(load(Source(name)).points.mean(0), abs=0.07)


def test_the_mixture_has_its_weights_and_width():
    points = load(Source("mixture")).points
    heavy = points[points[:, 0] < 0]
    assert len(heavy) == 0.8 * len(points)
    assert heavy.std(0) == pytest.approx(plane.MIXTURE_STD, rel=0.01)


@pytest.mark.parametrize("columns", [3, 50, 1000])
def test_the_sphere_keeps_its_shape_in_any_columns(columns, rng):
    data = load(Source("sphere", count=500, columns=columns))
    draw = data.draw(20, rng)
    assert np.linalg.norm(data.view(data.points), axis=1) == pytest.approx(1, abs=1e-5)
    assert np.abs(draw.tangents @ draw.points[..., None]).max() < 1e-12
    assert exact_for(Source("sphere", count=500, columns=columns))(
        3 * draw.points, 0
    ) == pytest.approx(draw.points)
    assert (data.points.std(0) > 0).all()


def test_embedding_keeps_lengths_and_right_angles(rng):
    points = random_sphere(30, rng, dimension=4)
    frames = np.concatenate([points[:, None], sphere_tangents(points)], axis=1)
    assert_orthonormal(embed(frames, 12, rng))
    assert not embed(points, 12)[:, 5:].any()


def test_a_drawing_is_resampled_by_length_and_not_across_strokes():
    strokes = (((0, 0), (0.1, 0), (0.1, 0), (0.9, 0)), ((0, 1), (0, 1.3)))
    points = load(Source("drawing", count=120, strokes=strokes)).points
    assert (points[:, 1] == 0).sum() == 90
    assert (points[:, 1] > 1).sum() == 30
    tap = load(Source("drawing", strokes=(((0.5, 0.5),),)))
    assert tap.points.mean(0) == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ({"name": "torus"}, "unknown_data"),
        ({"name": "sphere", "columns": 2}, "data_setting"),
        ({"name": "circle", "count": 0}, "data_setting"),
        ({"name": "drawing"}, "empty_drawing"),
        ({"name": "drawing", "strokes": (((0, np.nan),),)}, "not_finite"),
        ({"name": "table"}, "no_own_data"),
    ],
)
def test_a_bad_recipe_names_its_cause(recipe, cause):
    with pytest.raises(InputError) as error:
        load(Source(**recipe))
    assert error.value.cause == cause
    assert error.value.message("ko") != error.value.message("en")


@pytest.mark.parametrize("rows", [1, 2, 3, 40])
@pytest.mark.parametrize("width", [1, 2, 3, 4, 60])
@pytest.mark.parametrize("varying", [0, 1])
def test_degenerate_tables_give_a_result(rows, width, varying, rng):
    points = np.zeros((rows, width))
    points[:, 0] = varying * np.arange(rows)
    data = load(table(points))
    draw = data.draw(9, rng)
    assert_orthonormal(draw.tangents)
    assert data.view(draw.points).shape == (9, 2 if width <= 2 else 3)
    assert np.isfinite(data.view(draw.points)).all()
    assert data.extent > 0


@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_local_pca_finds_the_tangents_of_a_table(dimension, rng):
    data = load(table(embed(random_sphere(3000, rng, dimension), 10, rng)))
    draw = data.draw(50, rng)
    assert (data.estimated, data.dimension, data.tangent_count) == (True, None, dimension)
    assert np.abs(draw.tangents @ draw.points[..., None]).mean() < 0.05


def test_a_big_table_is_subsampled_and_returns_to_its_units(rng):
    own = OwnData(rng.standard_normal((20_000, 1)), centre=np.array([5.0]), scale=2.0)
    data = load(Source("table", own=own))
    assert len(data.points) < data.total == 20_000
    assert np.isin(own.restore(data.points), 5 + 2 * own.points).all()


@pytest.mark.parametrize("size", [32, 64])
def test_the_knobs_paths_are_about_equally_long(size):
    lengths = []
    for knob in np.eye(3):
        path = faces.draw_faces(np.linspace(-1, 1, 41)[:, None] * knob, size).reshape(41, -1)
        lengths.append(np.linalg.norm(np.diff(path, axis=0), axis=1).sum())
        assert np.abs(path).max() <= 1
    assert max(lengths) < 1.25 * min(lengths)


def test_a_small_turn_of_the_knobs_follows_the_derivatives(rng):
    knobs, turn = rng.uniform(-0.9, 0.9, (20, 3)), 0.01 * rng.standard_normal(3)
    change = faces.draw_faces(knobs + turn, 32) - faces.draw_faces(knobs - turn, 32)
    linear = 2 * np.einsum("k,mk...->m...", turn, faces.face_derivatives(knobs, 32))
    assert np.linalg.norm(change - linear) < 0.03 * np.linalg.norm(change)


@pytest.mark.parametrize("knobs", [1, 2, 3])
def test_the_noise_that_survives_on_faces_counts_the_knobs(knobs, rng):
    source = Source("faces", knobs=knobs)
    draw = load(source).draw(400, rng)
    noisy = draw.points + rng.standard_normal(draw.points.shape)
    normal, tangent = split_errors(denoiser_for(source)(noisy, 1.0), draw.points, draw.tangents)
    assert round((normal + tangent).mean()) == knobs
    assert normal.mean() < 0.25 * tangent.mean()


def test_larger_faces_are_fewer():
    points = load(Source("faces", size=128)).points
    assert points.dtype == np.float32
    assert points.nbytes <= MOST_BYTES


@pytest.mark.parametrize("size", [32, 256])
def test_portraits(size, rng):
    own = OwnData(rng.uniform(-1, 1, (1, 64, 64, 3)))
    for portrait in (Portrait("face"), Portrait("photo"), Portrait("picture", own)):
        picture = load_portrait(portrait, size)
        assert picture.shape == (size, size, 3)
        assert picture.std() > 0.1
        assert np.abs(picture).max() <= 1
