from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class AccessConfig(AppConfig):
    name = "lexicon.access"
    verbose_name = gettext_lazy("Lexicons and members")
