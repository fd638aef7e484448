"""Compiled code is made once, is complete, and follows its source."""

import subprocess
import sys
import textwrap

from extraction.arrays.kernels import compiling_environment
from tests.mining.mining import SAMPLE


def test_compiling_leaves_nothing_for_mining_to_compile(termloom):
    missed = termloom.python(f"""
        from django.core.management import call_command
        from extraction.arrays.kernels import KERNELS
        from extraction.compiling import PARTS

        for part in PARTS.values():
            part()
        compiled = {{kernel: set(kernel.signatures) for kernel in KERNELS}}
        call_command("demo")
        call_command("extract", {str(SAMPLE)!r}, "--source", "ja", "--target", "zh", "--method", "paper")
        print(json.dumps([repr(kernel) for kernel in KERNELS if set(kernel.signatures) != compiled.get(kernel)]))
    """)
    assert missed == []


def test_a_kernel_is_compiled_again_when_what_it_calls_or_reads_has_changed(tmp_path):
    (tmp_path / "outer.py").write_text(
        textwrap.dedent("""
            from extraction.arrays.kernels import kernel
            from inner import step
            from numbers_used import FACTOR

            @kernel
            def result():
                return FACTOR * step()

            print(result(), len(result.stats.cache_hits))
        """)
    )

    def run(step, factor):
        inner = f"from extraction.arrays.kernels import inner_kernel\n@inner_kernel\ndef step(): return {step}"
        (tmp_path / "inner.py").write_text(inner)
        (tmp_path / "numbers_used.py").write_text(f"FACTOR = {factor}")
        command = [sys.executable, "-B", "-m", "outer"]
        return subprocess.check_output(command, cwd=tmp_path, env=compiling_environment(), text=True).split()

    assert [run(1, 2), run(1, 2), run(3, 2), run(3, 5)] == [["2", "0"], ["2", "1"], ["6", "0"], ["15", "0"]]
