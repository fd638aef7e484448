from django import template

from lexicon.termbase.entries.imported_fields import imported_fields

register = template.Library()
register.filter(imported_fields)
