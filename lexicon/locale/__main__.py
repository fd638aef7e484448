import sys
from pathlib import Path

from lexicon.locale.catalogues import CATALOGUES, faults, update
from lexicon.locale.compiling import compile_catalogues
from lexicon.locale.sources import messages_under

found = messages_under(Path(__file__).parents[2])
for catalogue in CATALOGUES:
    update(catalogue, found)
compile_catalogues()
left = [f"{catalogue.parts[-3]}: {fault}" for catalogue in CATALOGUES for fault in faults(catalogue, found)]
print(*left, f"{len(found):,} messages, {len(left):,} to put right.", sep="\n")
sys.exit(bool(left))
