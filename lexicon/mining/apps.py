from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class MiningConfig(AppConfig):
    name = "lexicon.mining"
    verbose_name = gettext_lazy("Mining")
