from typing import Any

from lexicon import commands
from lexicon.access.models import Lexicon
from lexicon.review.key_recomputation import recompute_keys
from lexicon.termbase.conflicts.verdicts import colliding_verdicts


class Command(commands.Command):
    help = "Recompute the stored keys that were made by other rules for spelling and inflection."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rows brought up to date: {recompute_keys():,}")
        for lexicon in Lexicon.objects.all():
            if collisions := colliding_verdicts(lexicon):
                self.stdout.write(f"Pairs whose verdicts collide in {lexicon}: {len(collisions):,} (see Conflicts)")
