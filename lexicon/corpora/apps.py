from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class CorporaConfig(AppConfig):
    name = "lexicon.corpora"
    verbose_name = gettext_lazy("Corpora")
