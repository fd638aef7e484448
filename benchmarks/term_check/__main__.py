"""The term check on real parallel text, with its gold terms as the lexicon.

python -m benchmarks.term_check [scope] [terms] [sample] [scaling] [--rows 2000] [--seed 0]
"""

import argparse
import os
import tempfile

import django

_PARTS = ("scope", "terms", "sample", "scaling")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(_PARTS)} (default: all but sample)")
    parser.add_argument("--rows", type=int, default=2000, help="the most errors of a kind to plant in a text")
    parser.add_argument("--seed", type=int, default=0, help="of the errors and of the sample")
    parser.add_argument("--misses", action="store_true", help="print the scope errors that were not found")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(_PARTS):
        parser.error(f"there is no part {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith("TERMLOOM_")]:
            del os.environ[name]
        os.environ.update(TERMLOOM_HOME=folder, DJANGO_SETTINGS_MODULE="lexicon.settings")
        django.setup()
        from benchmarks.term_check import measures
        from lexicon.schema import ensure_migrated

        if not measures.DATA.is_dir():
            raise SystemExit("Skipped: the evaluation data is not at ../shared.")
        ensure_migrated()
        for part in options.parts or [part for part in _PARTS if part != "sample"]:
            getattr(measures, part)(options)


if __name__ == "__main__":
    main()
