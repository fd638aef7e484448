from django import template

from lexicon.termbase.history.differences import proposed_differences

register = template.Library()
register.filter(proposed_differences)
