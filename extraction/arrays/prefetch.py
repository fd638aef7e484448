"""A hint to the processor, for kernels that know which scattered data they will need next."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _compile_prefetch(_typing_context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        for_reading, into_every_cache, data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [builder.bitcast(address, cgutils.voidptr_t), for_reading, into_every_cache, data])

    return types.void(array, types.intp), generate


# prefetch(array, index) starts loading an item of a contiguous array. It changes no result, even out of bounds.
prefetch: Any = intrinsic(_compile_prefetch)
