"""Vector and atomic operations that numba lacks.

A `Lanes` value is LANES unsigned numbers worked on at once. LLVM maps it to whatever vector
registers the processor has. Lanes support + - * ^ & | << >>, `min` and `max`. With == and >,
each lane becomes 1 or 0.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from treegen.search.kernels.jit import UNCHECKED

LANES = 128
_CACHE_LINE = 64

Emit = Callable[[Any, Any, Any], Any]


def _intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], extending.intrinsic(definition))


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Lanes({dtype})")


class _LanesModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, _vector_type(lanes.dtype))


def _vector_type(dtype: Any) -> Any:
    return ir.VectorType(ir.IntType(dtype.bitwidth), LANES)


def _address(context: Any, builder: Any, signature: Any, args: Any, count: int = LANES) -> Any:
    """The address of `array[index : index + count]`, from an intrinsic's first two arguments."""
    array = context.make_array(signature.args[0])(context, builder, args[0])
    for offset in () if UNCHECKED else (0, count - 1):
        index = builder.add(args[1], args[1].type(offset))
        cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.gep(array.data, [args[1]])


def _block_address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    address = _address(context, builder, signature, args, LANES // 64)
    return builder.bitcast(address, ir.IntType(LANES).as_pointer())


def _broadcast(builder: Any, number: Any, vector: Any) -> Any:
    index = ir.IntType(32)
    first = builder.insert_element(vector(None), builder.trunc(number, vector.element), index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, LANES)(None))


@_intrinsic
def load(typer: Any, array: Any, index: Any) -> Any:
    """The lanes `array[index : index + LANES]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _vector_type(array.dtype).as_pointer()
        address = builder.bitcast(_address(context, builder, signature, args), pointer)
        return builder.load(address, align=1)

    return Lanes(array.dtype)(array, types.int64), emit


@_intrinsic
def prefetch(typer: Any, array: Any, index: Any) -> Any:
    """Start fetching the 128 bytes from a flat index on. They may lie past the array's end."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data, flag = context.make_array(array)(context, builder, args[0]).data, ir.IntType(32)
        first = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for line in (first, builder.gep(first, [flag(_CACHE_LINE)])):
            builder.call(fetch, [line, flag(0), flag(3), flag(1)])  # To read, to keep, as data.

    return types.void(array, types.int64), emit


@_intrinsic
def store(typer: Any, array: Any, index: Any, lanes: Any) -> Any:
    """Write lanes to `array[index : index + LANES]`, whose numbers may be wider."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = _vector_type(array.dtype)
        address = builder.bitcast(_address(context, builder, signature, args), vector.as_pointer())
        builder.store(builder.zext(args[2], vector), address, align=1)

    return types.void(array, types.int64, lanes), emit


@_intrinsic
def splat(typer: Any, array: Any, number: Any) -> Any:
    """One number in every lane, in the type of `array`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _broadcast(builder, args[1], _vector_type(array.dtype))

    return Lanes(array.dtype)(array, types.int64), emit


@_intrinsic
def splat_where(typer: Any, array: Any, number: Any, lanes: Any) -> Any:
    """As `splat`, but zero wherever `lanes`, whose numbers may be narrower, is zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = _vector_type(array.dtype)
        is_set = builder.icmp_unsigned("!=", args[2], args[2].type(None))
        return builder.select(is_set, _broadcast(builder, args[1], vector), vector(None))

    return Lanes(array.dtype)(array, types.int64, lanes), emit


@_intrinsic
def any_above(typer: Any, lanes: Any, number: Any) -> Any:
    """Whether any lane exceeds a number, which must fit in a lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        above = builder.icmp_unsigned(">", args[0], _broadcast(builder, args[1], args[0].type))
        return cgutils.is_not_null(builder, builder.bitcast(above, ir.IntType(LANES)))

    return types.boolean(lanes, types.int64), emit


@_intrinsic
def load_bits(typer: Any, bits: Any, index: Any, array: Any) -> Any:
    """The LANES bits from `bits[index]` on, each as a lane in the type of `array`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        block = builder.load(_block_address(context, builder, signature, args), align=8)
        flags = builder.bitcast(block, ir.VectorType(ir.IntType(1), LANES))
        return builder.zext(flags, _vector_type(array.dtype))

    return Lanes(array.dtype)(bits, types.int64, array), emit


@_intrinsic
def keep_where(typer: Any, bits: Any, index: Any, lanes: Any) -> Any:
    """In the LANES bits from `bits[index]` on, clear each whose lane is zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        block, address = ir.IntType(LANES), _block_address(context, builder, signature, args)
        kept = builder.bitcast(builder.icmp_unsigned("!=", args[2], args[2].type(None)), block)
        builder.store(builder.and_(builder.load(address, align=8), kept), address, align=8)

    return types.void(bits, types.int64, lanes), emit


@_intrinsic
def count_bits(typer: Any, lanes: Any) -> Any:
    """How many bits are set in each lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(args[0].type, [args[0].type])
        name = f"llvm.ctpop.v{LANES}i{lanes.dtype.bitwidth}"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)

    return lanes(lanes), emit


def _atomic(operation: str) -> Callable[..., Any]:
    """Make `update(array, index, number)`, which returns the int64 that was there before."""

    def update(typer: Any, array: Any, index: Any, number: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            address = _address(context, builder, signature, args, 1)
            return builder.atomic_rmw(operation, address, args[2], "seq_cst")

        return types.int64(array, types.int64, types.int64), emit

    return _intrinsic(update)


def _comparison(symbol: str) -> Emit:
    return lambda builder, a, b: builder.zext(builder.icmp_unsigned(symbol, a, b), a.type)


def _define(operation: Any, emit: Emit) -> None:
    extending.type_callable(operation)(
        lambda context: lambda a, b: a if isinstance(a, Lanes) and a == b else None
    )
    extending.lower_builtin(operation, Lanes, Lanes)(
        lambda context, builder, signature, args: emit(builder, *args)
    )


atomic_add = _atomic("add")
atomic_min = _atomic("min")

extending.register_model(Lanes)(_LanesModel)
_define(operator.add, ir.IRBuilder.add)
_define(operator.sub, ir.IRBuilder.sub)
_define(operator.mul, ir.IRBuilder.mul)
_define(operator.xor, ir.IRBuilder.xor)
_define(operator.and_, ir.IRBuilder.and_)
_define(operator.or_, ir.IRBuilder.or_)
_define(operator.lshift, ir.IRBuilder.shl)
_define(operator.rshift, ir.IRBuilder.lshr)
_define(operator.eq, _comparison("=="))
_define(operator.gt, _comparison(">"))
_define(min, lambda builder, a, b: builder.select(builder.icmp_unsigned("<", a, b), a, b))
_define(max, lambda builder, a, b: builder.select(builder.icmp_unsigned(">", a, b), a, b))
