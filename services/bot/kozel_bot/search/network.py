"""A network with one hidden layer, whose inputs are all 0 or 1.

Row 0 of its table is the output layer. Each other row is what one input adds to the hidden layer, so an
evaluation is a sum of the few rows whose inputs are on.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

NETWORK_ROWS = 1792
NETWORK_WIDTH = 32


def _evaluate(_: Any, table: Any, rows: Any, count: Any) -> Any:
    """Returns the output for the first `count` of `rows`.

    It is written as vector instructions, since numba compiles such short loops one number at a time.
    """

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), NETWORK_WIDTH)
        weights, inputs = (
            context.make_array(signature.args[at])(context, builder, given[at]).data for at in (0, 1)
        )
        weights, zero = builder.bitcast(weights, vector.as_pointer()), vector([0.0] * NETWORK_WIDTH)
        total = cgutils.alloca_once_value(builder, zero)
        with cgutils.for_range(builder, given[2]) as loop:
            row = builder.gep(weights, [builder.load(builder.gep(inputs, [loop.index]))])
            builder.store(builder.fadd(builder.load(total), builder.load(row, align=4)), total)
        hidden = builder.load(total)
        hidden = builder.select(builder.fcmp_ordered(">", hidden, zero), hidden, zero)
        terms = builder.fmul(hidden, builder.load(weights, align=4))
        while (half := terms.type.count // 2) > 0:
            places = ir.VectorType(ir.IntType(32), half)
            halves = (places(list(range(start, start + half))) for start in (0, half))
            terms = builder.fadd(*(builder.shuffle_vector(terms, terms, which) for which in halves))
        return builder.extract_element(terms, ir.IntType(32)(0))

    return types.float32(table, rows, count), generate


evaluate_network: Any = intrinsic(_evaluate)
