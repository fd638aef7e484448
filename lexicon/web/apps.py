from django.apps import AppConfig
from django.utils import translation

from lexicon.messages import Message, translate_with


class WebConfig(AppConfig):
    name = "lexicon.web"

    def ready(self) -> None:
        translate_with(_in_active_language)


def _in_active_language(text: Message) -> str:
    if text.plural:
        return translation.ngettext(text.code, text.plural, text.values["count"])
    return translation.pgettext(text.context, text.code) if text.context else translation.gettext(text.code)
