from typing import Any

from django.apps import AppConfig


class TermbaseConfig(AppConfig):
    name = "lexicon.termbase"

    def ready(self) -> None:
        from lexicon.jobs.sweeping import tidying

        tidying.connect(_sweep_drafts)


def _sweep_drafts(**_: Any) -> None:
    from lexicon.termbase.drafts import sweep_drafts

    sweep_drafts()
