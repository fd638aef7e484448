import numba
import numpy as np

from extraction.arrays.prefetch import prefetch


def test_a_prefetch_far_outside_an_array_neither_faults_nor_writes():
    @numba.njit
    def hint(values, index):
        prefetch(values, index)

    values = np.arange(5, dtype=np.int16)
    for index in 0, 5, -1, 2**40:
        hint(values, index)
    assert values.tolist() == [0, 1, 2, 3, 4]
    assert "llvm.prefetch" in hint.inspect_llvm(hint.signatures[0])
