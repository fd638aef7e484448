from django.apps import AppConfig


class CorporaConfig(AppConfig):
    name = "lexicon.corpora"

    def ready(self) -> None:
        from lexicon.jobs.sweeping import tidying

        tidying.connect(_tidy)


def _tidy(**_signal: object) -> None:
    # Imported late, so that starting a command does not load the file readers.
    from lexicon.corpora.removal import tidy

    tidy()
