from datetime import timedelta

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.cache import never_cache

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.access.shown_once import redirect_with_secret, render_with_secret
from lexicon.notifications.activation import is_active
from lexicon.notifications.models import Event, Webhook
from lexicon.notifications.webhooks import administration
from lexicon.notifications.webhooks.addresses import LONGEST_URL
from lexicon.termbase.views.common import errors_on, numbers
from lexicon.web.components import paginate

_EVENTS = [(event.value, event.label) for event in Event if event != Event.TEST]


class _WebhookForm(forms.Form):
    url = forms.CharField(label=pgettext_lazy("webhook", "Address"), max_length=LONGEST_URL, widget=forms.URLInput)
    events = forms.MultipleChoiceField(
        label=gettext_lazy("Send when"),
        choices=_EVENTS,
        initial=[value for value, label in _EVENTS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


@requires(Role.CURATOR)
@never_cache
def webhooks(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = _WebhookForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            added = administration.add_webhook(lexicon, actor=request.user, **form.cleaned_data)
            return redirect_with_secret(request, added.secret)
    rows = [(one, one.deliveries.order_by("pk").last()) for one in lexicon.webhooks.all()]
    context = {"form": form, "rows": rows, "any_host": bool(settings.WEBHOOK_HOSTS), "paused": not is_active()}
    return render_with_secret(request, "notifications/webhooks.html", context)


@requires(Role.CURATOR)
@never_cache
def webhook(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    shown = get_object_or_404(lexicon.webhooks, pk=pk)
    if request.method == "POST" and (done := _act(request, shown)):
        return done
    form = _WebhookForm(request.POST or None, initial={"url": shown.url, "events": shown.events})
    if form.is_valid():
        with errors_on(form):
            administration.change_webhook(shown, **form.cleaned_data)
            messages.success(request, _("The webhook is saved."))
            return redirect(shown)
    now = timezone.now()
    page = paginate(request, shown.deliveries.order_by("-pk"), 25)
    # An attempt that is under way has its next time set already.
    recent = now - timedelta(seconds=15)
    busy = any(one.due_at and (one.due_at <= now or (one.attempted_at or now) > recent) for one in page)
    context = {"webhook": shown, "form": form, "page": page, "paused": not is_active(), "busy": busy, "now": now}
    return render_with_secret(request, "notifications/webhook.html", context)


def _act(request: MemberRequest, shown: Webhook) -> HttpResponse | None:
    if "renew" in request.POST:
        return redirect_with_secret(request, administration.renew_secret(shown))
    if "delete" in request.POST:
        administration.remove_webhook(shown)
        messages.success(request, _("The webhook is deleted."))
        return redirect("notifications:webhooks", request.lexicon.slug)
    if "test" in request.POST:
        administration.send_test(shown)
    elif again := numbers(request.POST.getlist("again")):
        administration.send_again(shown, again[0])
    else:
        return None
    messages.info(request, _("It is queued. A worker will send it shortly."))
    return redirect(shown)
