from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def until(start: datetime | None, end: datetime | None) -> str:
    """The time from `start` to `end`, or to now, as `4 s`, `3 min 20 s` or `1 h 5 min`."""
    if start is None:
        return ""
    minutes, seconds = divmod(max(round(((end or timezone.now()) - start).total_seconds()), 0), 60)
    if minutes >= 60:
        return _("%(hours)s h %(minutes)s min") % {"hours": minutes // 60, "minutes": minutes % 60}
    pattern = _("%(minutes)s min %(seconds)s s") if minutes else _("%(seconds)s s")
    return pattern % {"minutes": minutes, "seconds": seconds}
