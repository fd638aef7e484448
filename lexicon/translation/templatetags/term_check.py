from typing import Any

from django import template

from lexicon.termbase.models import Concept
from lexicon.translation.models import UncheckedEntry

register = template.Library()


@register.inclusion_tag("translation/check_switch.html", takes_context=True)
def check_switch(context: template.RequestContext, concept: Concept) -> dict[str, Any]:
    shared = {name: context.get(name) for name in ("lexicon", "can_curate", "csrf_token")}
    return shared | {"concept": concept, "unchecked": UncheckedEntry.objects.filter(concept=concept).first()}
