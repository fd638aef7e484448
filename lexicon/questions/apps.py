from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_save


class QuestionsConfig(AppConfig):
    name = "lexicon.questions"

    def ready(self) -> None:
        post_save.connect(_changeset_saved, sender="termbase.Changeset")


def _changeset_saved(instance: Any, **_: Any) -> None:
    """The termbase lies below this part, and cannot call it."""
    if instance.number and (instance.changed or instance.removed or instance.undoes_id):
        from lexicon.questions.outcomes import follow

        follow(instance)
