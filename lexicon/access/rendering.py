"""How Django writes out every form of the site."""

from typing import Any

from django.forms import BoundField
from django.forms.renderers import DjangoTemplates
from django.utils.safestring import SafeString


class _Field(BoundField):
    def label_tag(
        self, contents: Any = None, attrs: Any = None, label_suffix: Any = None, tag: Any = None
    ) -> SafeString:
        """A label stands above its field, where a colon has nothing to point at."""
        return super().label_tag(contents, attrs, "", tag)


class FormRenderer(DjangoTemplates):
    bound_field_class = _Field
