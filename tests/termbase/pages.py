"""Using the pages as a browser would."""

from django.test import Client
from django.urls import reverse
from lxml import html


def url(name, *arguments):
    return reverse(name if ":" in name else f"termbase:{name}", args=["acme", *arguments])


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def form_values(response, having=None, **typed):
    """What a browser would send from the page's main form, or from the first that has a control of this name."""
    forms = html.fromstring(response.text).xpath("//main//form[@method='post']")
    [form] = [form for form in forms if form.xpath(".//*[@name=$name]", name=having)][:1] if having else forms
    # A browser drops the line break that follows <textarea>.
    return {name: value.removeprefix("\n") for name, value in form.form_values() if "__prefix__" not in name} | typed


def submit(client, address, having=None, **typed):
    """Open a page, fill its form in and send it. Returns the page that follows."""
    return client.post(address, form_values(client.get(address), having, **typed), follow=True)
