from django.apps import AppConfig


class MiningConfig(AppConfig):
    name = "lexicon.mining"

    def ready(self) -> None:
        from lexicon.termbase.keys import recomputing

        recomputing.connect(_recompute_keys)


def _recompute_keys(**_signal: object) -> int:
    from lexicon.mining.keys import recompute_keys

    return recompute_keys()
