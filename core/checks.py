"""Input checks that every denoiser and instrument shares.

Points come as an (M, ...) array: M rows of numbers, or M pictures.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .types import Array, Denoise

Shape = tuple[int, ...]


def refuse_masked(values: object, name: str) -> None:
    """NumPy drops a mask when it converts, and the hidden values would then count as real."""
    parts = values if isinstance(values, list | tuple) else [values]
    if any(isinstance(part, np.ma.MaskedArray) and np.ma.is_masked(part) for part in parts):
        raise InputError("masked", name=name)


def as_numbers(values: ArrayLike, name: str) -> Array:
    """`values` as a finite array of any shape: float32 stays, the rest becomes float64."""
    refuse_masked(values, name)
    try:
        numbers = np.asarray(values)
        if numbers.dtype.kind == "c":
            raise TypeError(numbers.dtype)
        if numbers.dtype != np.float32:
            numbers = numbers.astype(np.float64, copy=False)
    except TypeError, ValueError:
        raise InputError("not_numbers", name=name) from None
    if not np.isfinite(numbers).all():
        raise InputError("not_finite", name=name)
    return numbers


def as_points(values: ArrayLike, name: str, shape: Shape | None = None) -> Array:
    """(M, ...) rows or pictures. With `shape`, each of them must have that shape."""
    points = as_numbers(values, name)
    if points.ndim < 2:
        raise InputError("not_rows", name=name, shape=points.shape)
    if shape is None or points.shape[1:] == shape:
        return points
    if points.ndim == 2 and len(shape) == 1:
        raise InputError("wrong_width", name=name, found=points.shape[1], wanted=shape[0])
    raise InputError("wrong_shape", name=name, found=points.shape, wanted=stack_of(shape))


def as_point(values: ArrayLike, name: str, shape: Shape) -> Array:
    """(1, ...): one point of that shape, given with or without the leading 1."""
    point = as_numbers(values, name)
    return as_points(point if point.shape == (1, *shape) else point[None], name, shape)


def as_rows(values: ArrayLike, name: str, width: int | None = None) -> Array:
    """(M, d) rows, for code that takes no pictures."""
    rows = as_points(values, name, None if width is None else (width,))
    if rows.ndim != 2:
        raise InputError("not_rows", name=name, shape=rows.shape)
    return rows


def as_examples(values: ArrayLike, name: str = "data") -> Array:
    """(N, ...) rows or pictures, of which there is at least one."""
    examples = as_points(values, name)
    if examples.size == 0:
        raise InputError("empty_data")
    return examples


def as_data(values: ArrayLike) -> Array:
    """(N, d): a data set, with each picture laid out as one row."""
    return flat(as_examples(values))


def flat(points: Array) -> Array:
    """(M, ...) points as (M, d) rows. M may be 0."""
    return points.reshape(len(points), math.prod(points.shape[1:]))


def stack_of(shape: Shape) -> str:
    """The shape of M such points, for a message."""
    return f"(M, {', '.join(map(str, shape))})"


def as_sigma(sigma: Any) -> float:
    """One noise level, from 0 to infinity."""
    refuse_masked(sigma, "sigma")
    try:
        level = float(sigma)
    except TypeError, ValueError:
        level = math.nan
    if not level >= 0:
        raise InputError("bad_sigma", sigma=sigma)
    return level


def as_sigmas(sigmas: ArrayLike) -> Array:
    """Noise levels from 0 to infinity, as float64 in the shape given."""
    refuse_masked(sigmas, "sigma")
    try:
        levels = np.asarray(sigmas).astype(np.float64, casting="same_kind")
    except TypeError, ValueError:
        raise InputError("bad_sigma", sigma=sigmas) from None
    if not (levels >= 0).all():
        raise InputError("bad_sigma", sigma=levels[~(levels >= 0)][0])
    return levels


def as_row_sigmas(sigma: ArrayLike, count: int) -> Array:
    """(count,): a noise level for each point, from one for all or from one each.

    One each may come as (count,) or, ready to broadcast, as (count, 1, ...).
    """
    levels = as_sigmas(sigma)
    if levels.size == 1:
        return np.full(count, levels.item())
    if not levels.size == len(levels) == count:
        raise InputError("sigma_per_row", found=levels.shape, count=count)
    return levels.ravel()


def by_sigma(sigma: ArrayLike, count: int) -> Iterator[tuple[float, Array]]:
    """Each distinct noise level, and the indices of the points that have it."""
    levels = as_row_sigmas(sigma, count)
    order = np.argsort(levels, kind="stable")
    distinct, starts = np.unique(levels[order], return_index=True)
    return zip(distinct.tolist(), np.split(order, starts[1:]), strict=False)


def as_count(count: object, name: str) -> int:
    """A whole number of at least 1."""
    if not isinstance(count, int | np.integer) or count < 1:
        raise InputError("bad_count", name=name, count=count)
    return int(count)


def as_eigenvalue_count(count: object, width: int) -> int:
    """How many eigenvalues to give: `count`, or all `width` of them if that is fewer."""
    if not isinstance(count, int | np.integer) or count < 1:
        raise InputError("bad_eigenvalue_count", count=count)
    return min(int(count), width)


def as_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError("bad_sampling_seed", seed=seed)
    return int(seed)


def as_denoiser(f: Denoise) -> Callable[[Array, Any], Array]:
    """`f`, made to raise where a bad answer would otherwise spoil all that follows from it.

    It works on copies, so `f` may write into its input, or reuse its output.
    """
    if not callable(f):
        raise InputError("not_a_denoiser", found=type(f).__name__)
    if hasattr(f, "state_dict"):
        raise InputError("bare_module", found=type(f).__name__)

    def checked(x: Array, sigma: Any) -> Array:
        answer = f(x.copy(), sigma)
        refuse_masked(answer, "f(x, sigma)")
        guess = np.asarray(answer).copy()
        if guess.shape != x.shape:
            raise InputError("guess_wrong_shape", found=guess.shape, wanted=x.shape)
        if not np.isfinite(guess).all():
            raise InputError("guess_not_finite", sigma=np.max(sigma))
        return guess

    return checked
