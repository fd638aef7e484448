from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from lexicon.notifications.activation import is_active
from lexicon.notifications.digests.subscriptions import subscribe
from lexicon.notifications.models import Subscription


class _DigestForm(forms.Form):
    frequency = forms.ChoiceField(label=gettext_lazy("Send me a digest"), choices=Subscription.Frequency.choices)
    hour = forms.TypedChoiceField(
        label=pgettext_lazy("digest", "Time"), coerce=int, choices=[(hour, f"{hour:02}:00") for hour in range(24)]
    )
    weekday = forms.TypedChoiceField(label=gettext_lazy("Day, for a weekly digest"), coerce=int, choices=WEEKDAYS)


@login_required
def digest(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    subscription = Subscription.objects.filter(user=request.user).first() or Subscription()
    initial = {name: getattr(subscription, name) for name in _DigestForm.base_fields}
    form = _DigestForm(request.POST or None, initial=initial)
    if form.is_valid() and settings.EMAIL_URL:
        subscribe(request.user, site_url=request.build_absolute_uri("/").rstrip("/"), **form.cleaned_data)
        messages.success(request, _("Your choice is saved."))
        return redirect("notifications:digest")
    context = {
        "form": form,
        "subscription": subscription,
        "has_server": bool(settings.EMAIL_URL),
        "paused": not is_active(),
        "zone": timezone.get_current_timezone_name(),
    }
    return render(request, "notifications/digest.html", context)


@never_cache
@csrf_exempt  # A mail program's own button posts here, and the key is the proof.
def stop_digest(request: HttpRequest, key: str) -> HttpResponse:
    """A GET changes nothing, since mail scanners follow links."""
    subscription = get_object_or_404(Subscription, stop_key=key)
    if request.method == "POST":
        subscription.frequency = Subscription.Frequency.NEVER
        subscription.save(update_fields=["frequency"])
    stopped = subscription.frequency == Subscription.Frequency.NEVER
    return render(request, "notifications/stop_digest.html", {"stopped": stopped})
