"""Passing a named tuple to kernels as one pointer.

numba would pass it by value, some 450 numbers for the search's state. Those would be unpacked at
every call from Python and copied at every call between kernels, and would take long to compile.
"""

from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core.typing.templates import AttributeTemplate

T = TypeVar("T")

_SLOT = ir.IntType(64)


def pinned(fields: T) -> T:
    """Stands in for a named tuple of numbers, contiguous arrays and other pinned tuples."""
    return cast(T, _Pinned(fields))


class _Pinned:
    """Each field has a run of slots: its value; or its address, and for an array its shape."""

    def __init__(self, fields: Any) -> None:
        vars(self).update(fields._asdict())  # For Python to read, and to keep the arrays alive.
        slots, layout = list[int](), {}
        for name, value in fields._asdict().items():
            layout[name] = len(slots), numba.typeof(value)
            if isinstance(value, np.ndarray):
                assert value.flags.c_contiguous, name
                slots += [value.ctypes.data, *value.shape]
            else:
                slots.append(value.address if isinstance(value, _Pinned) else value)
        self._slots = np.array(slots, np.int64)
        self.address: int = self._slots.ctypes.data
        self._numba_type_ = _Pointer(type(fields).__name__, layout)


class _Pointer(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, layout: dict[str, tuple[int, Any]]) -> None:
        self.layout = layout
        super().__init__(name=f"{name}({', '.join(str(kind) for _, kind in layout.values())})")


class _PointerModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, pointer: _Pointer) -> None:
        super().__init__(manager, pointer, _SLOT.as_pointer())


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _Pointer

    def generic_resolve(self, pointer: _Pointer, name: str) -> Any:
        return pointer.layout[name][1]


def _unbox(pointer: _Pointer, python_object: Any, compiler: Any) -> Any:
    address = compiler.pyapi.object_getattr_string(python_object, "address")
    number = compiler.pyapi.long_as_longlong(address)
    compiler.pyapi.decref(address)
    return extending.NativeValue(compiler.builder.inttoptr(number, _SLOT.as_pointer()))


def _read_field(context: Any, builder: Any, pointer: _Pointer, slots: Any, name: str) -> Any:
    first, kind = pointer.layout[name]

    def slot(index: int, as_type: Any = _SLOT) -> Any:
        address = builder.gep(slots, [_SLOT(first + index)])
        value = builder.load(builder.bitcast(address, as_type.as_pointer()))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    if isinstance(kind, _Pointer):
        return slot(0, _SLOT.as_pointer())
    if not isinstance(kind, types.Array):
        return context.cast(builder, slot(0), types.int64, kind)
    array, item = context.make_array(kind)(context, builder), context.get_data_type(kind.dtype)
    shape, strides = [slot(1 + i) for i in range(kind.ndim)], [_SLOT(context.get_abi_sizeof(item))]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    context.populate_array(
        array,
        data=slot(0, item.as_pointer()),
        shape=shape,
        strides=strides,
        itemsize=strides[-1],
        meminfo=None,
    )
    return array._getvalue()


extending.register_model(_Pointer)(_PointerModel)
extending.infer_getattr(_Fields)
extending.unbox(_Pointer)(_unbox)
extending.lower_getattr_generic(_Pointer)(_read_field)
