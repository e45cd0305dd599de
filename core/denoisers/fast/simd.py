"""Sixteen floats as one value inside a kernel.

LLVM maps such a vector onto whatever registers the processor has. Loops written with it do not
depend on the auto-vectoriser, which gives up on short loops, on maxima and on `exp`.
`+`, `-` and `*` work between vectors, and between a vector and a number on its right.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import DTypeLike

from ...types import Array

LANES = 16
LOG2_E = 1 / math.log(2)
_INT = ir.IntType(32)
_INTS, _SINGLES = ir.VectorType(_INT, LANES), ir.VectorType(ir.FloatType(), LANES)
# 2^t on [-1/2, 1/2], highest power first. The relative error is below 2e-7, and 0 at t = 0.
_EXP2 = (0.00132647265, 0.00967151329, 0.0555073375, 0.240222421, 0.693146978, 1.0)
_LEAST_EXPONENT = -60.0  # products of larger weights never become subnormal, which is slow


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike = np.float64) -> Array:
    """An array that starts on a cache line, so that no load straddles two."""
    size = math.prod(shape)
    spare = np.zeros(size + LANES, dtype)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + size].reshape(shape)


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, LANES))


def _shuffle(builder: Any, vector: Any, order: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(order))(list(order)))


def _vector(context: Any, builder: Any, value: Any, found: Any, wanted: Lanes) -> Any:
    """`value` as a vector. A number fills every lane."""
    if isinstance(found, Lanes):
        return value
    number = context.cast(builder, value, found, wanted.dtype)
    first = builder.insert_element(context.get_value_type(wanted)(None), number, _INT(0))
    return _shuffle(builder, first, [0] * LANES)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    start = context.make_array(array)(context, builder, args[0]).data
    vector = context.get_value_type(Lanes(array.dtype))
    return builder.bitcast(builder.gep(start, [args[1]]), vector.as_pointer())


@intrinsic
def load(_: Any, array: Any, at: Any) -> Any:
    """The vector that starts at flat index `at` of a contiguous array. No bounds are checked."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return Lanes(array.dtype)(array, types.intp), emit


@intrinsic
def store(_: Any, array: Any, at: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.none(array, types.intp, Lanes(array.dtype)), emit


@intrinsic
def fill(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _vector(context, builder, args[0], number, signature.return_type)

    return Lanes(number)(number), emit


def _lanewise(combine: Callable[..., Any]) -> Any:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return combine(builder, args[0], _vector(context, builder, args[1], right, left))

        return left(left, right), emit

    return apply


def _folded(combine: Callable[..., Any]) -> Any:
    @intrinsic
    def fold(_: Any, vector: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            value = args[0]
            while half := value.type.count // 2:
                low, high = range(half), range(half, 2 * half)
                value = combine(
                    builder, _shuffle(builder, value, low), _shuffle(builder, value, high)
                )
            return builder.extract_element(value, _INT(0))

        return vector.dtype(vector), emit

    return fold


def _arithmetic(name: str) -> Callable[..., Any]:
    # With a flag of its own, an instruction escapes the kernel's reordering, which `exp2` needs.
    return lambda builder, a, b: getattr(builder, name)(a, b, flags=["contract"])


def _choice(comparison: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(comparison, a, b), a, b)


def _operator(symbol: Any, combine: Callable[..., Any]) -> None:
    """Emits the instruction in place. An `overload` would compile a function for each use."""

    @type_callable(symbol)
    def _(context: Any) -> Any:
        return lambda left, right: left if isinstance(left, Lanes) else None

    @lower_builtin(symbol, Lanes, types.Any)
    def _(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = signature.args
        return combine(builder, args[0], _vector(context, builder, args[1], right, left))


_add, _subtract, _multiply = map(_arithmetic, ("fadd", "fsub", "fmul"))
_operator(operator.add, _add)
_operator(operator.sub, _subtract)
_operator(operator.mul, _multiply)
minimum, maximum = _lanewise(_choice("<")), _lanewise(_choice(">"))
total, least, most = _folded(_add), _folded(_choice("<")), _folded(_choice(">"))


@intrinsic
def at_least(_: Any, vector: Any, bound: Any) -> Any:
    """An integer whose bit i says whether lane i reaches `bound`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bounds = _vector(context, builder, args[1], bound, vector)
        bits = builder.bitcast(builder.fcmp_ordered(">=", args[0], bounds), ir.IntType(LANES))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(vector, bound), emit


@intrinsic
def exp2(_: Any, vector: Any) -> Any:
    """2^t for t <= 0, to single precision. It is exactly 0 below t = -60."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def constant(number: float) -> Any:
            return _SINGLES([number] * LANES)

        double = vector.dtype == types.float64
        t = builder.fptrunc(args[0], _SINGLES) if double else args[0]
        # Adding 1.5 * 2^23 rounds t to a whole number, and leaves that in the low bits.
        rounded = _add(builder, t, constant(1.5 * 2**23))
        fraction = _subtract(builder, t, _subtract(builder, rounded, constant(1.5 * 2**23)))
        power = constant(_EXP2[0])
        for coefficient in _EXP2[1:]:
            power = _add(builder, _multiply(builder, power, fraction), constant(coefficient))
        exponent = builder.shl(builder.bitcast(rounded, _INTS), _INTS([23] * LANES))
        power = builder.bitcast(builder.add(builder.bitcast(power, _INTS), exponent), _SINGLES)
        alive = builder.fcmp_ordered(">", t, constant(_LEAST_EXPONENT))
        power = builder.select(alive, power, constant(0.0))
        return builder.fpext(power, args[0].type) if double else power

    return vector(vector), emit
