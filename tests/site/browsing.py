"""What a page offers to click, and a visitor who clicks all of it."""

import re
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.db import transaction
from django.urls import Resolver404, resolve
from lxml import html

# Accounts and the admin are libraries' pages, with tests of their own. One of their buttons signs the visitor out.
_LEFT_ALONE = ("/accounts/", "/admin/", "/static/", "/api/")


@dataclass(frozen=True)
class Offer:
    """A link, or a button with what its form would send."""

    method: str
    url: str
    label: str
    source: str
    data: tuple = ()
    button: tuple = ()
    in_notice: bool = False
    number: int | None = None

    @property
    def kind(self):
        """Offers of one kind differ only in the row that they are about."""
        query = parse_qsl(urlsplit(self.url).query) if self.method == "GET" else ()
        names = tuple(sorted({name for name, _ in query}))
        wording = re.sub(r"[^A-Za-z𝐀-𝐳]+", "", self.label) if self.method == "POST" or self.number is not None else ""
        return self.method, route_of(self.url), names, wording, self.in_notice and self.source

    def __str__(self):
        return f"“{self.label[:40]}” on {self.source} ({self.method} {self.url})"

    def take(self, client):
        if self.method == "POST":
            body = urlencode([*self.data, *self.button])
            return client.post(self.url, body, "application/x-www-form-urlencoded", follow=True)
        query = urlencode([*self.data, *self.button])
        return client.get(f"{self.url.partition('?')[0]}?{query}" if query else self.url, follow=True)


def route_of(url):
    try:
        return resolve(urlsplit(url).path).view_name
    except Resolver404:
        return url


def is_page(response):
    return not response.streaming and "html" in response.get("Content-Type", "") and response.content.strip()


def tree_of(response):
    return html.fromstring(f"<div>{response.text}</div>" if "<html" not in response.text else response.text)


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


def offers_on(client, response, source):
    here, tree = response.wsgi_request.get_full_path(), tree_of(response)
    # Some counts arrive after their page.
    for address in tree.xpath("//*[@hx-trigger='load']/@hx-get"):
        for late in tree_of(client.get(address)).xpath("//*[@hx-swap-oob='true']"):
            tree.get_element_by_id(late.get("id")).text = late.text
    for link in tree.xpath("//a[@href] | //*[@hx-get][not(self::form)]"):
        url = urljoin(here, link.get("href") or link.get("hx-get"))
        in_notice = bool(link.xpath("ancestor::*[@role='status']"))
        if not link.get("href", "").startswith("#"):
            yield Offer("GET", url.partition("#")[0], text_of(link), source, in_notice=in_notice, number=_number(link))
    for form in tree.xpath("//form"):
        method = "POST" if form.get("hx-post") is not None else form.get("method", "GET").upper()
        action = form.get("hx-post") or form.get("hx-get") or form.get("action") or here
        included = [
            tree.get_element_by_id(one, form) for one in re.findall(r"#([\w-]+)", _inherited(form, "hx-include"))
        ]
        data = tuple(
            _values(
                [
                    form,
                    *(one for one in included if one is not form),
                    *tree.xpath("//*[@form=$id]", id=form.get("id", "")),
                ]
            )
        )
        buttons = form.xpath(".//button[not(@form)] | //button[@form=$id]", id=form.get("id", ""))
        sends_itself = form.get("hx-trigger") or form.xpath(".//*[@data-autosubmit or @type='search']")
        for button in buttons or ([form] if sends_itself else []):
            if button.get("type") != "button" and button.get("disabled") is None:
                pressed = ((button.get("name"), button.get("value", "")),) if button.get("name") else ()
                url = urljoin(here, button.get("formaction") or button.get("hx-post") or action)
                verb = "POST" if button.get("hx-post") else button.get("formmethod", method).upper()
                yield Offer(verb, url, text_of(button) if buttons else "", source, data, pressed)


def _inherited(element, attribute):
    return " ".join(element.xpath(f"ancestor-or-self::*/@{attribute}")[-1:])


def _number(link):
    """The count that a link shows: on a tile or a badge, as its whole text, before a noun, or in brackets."""
    if link.tag != "a" or link.xpath("ancestor::nav[@class='pagination']"):
        return None
    parts = link.xpath("self::*[contains(@class, 'stat')]/b | .//*[@class='badge']") or [link]
    found = re.fullmatch(r"(\d[\d,]*)(?: [a-z ]+)?|.* \((\d[\d,]*)\)", text_of(parts[0]))
    return int((found[1] or found[2]).replace(",", "")) if found else None


def _values(parents):
    """What a person sends who ticks every row and fills in what is required."""
    for field in (one for parent in parents for one in parent.iter("input", "select", "textarea")):
        name, kind = field.get("name"), field.get("type", "text")
        if not name or kind == "file" or field.get("disabled") is not None:
            continue
        if kind in ("checkbox", "radio"):
            if field.get("checked") is not None or (kind == "checkbox" and field.get("value")):
                yield name, field.get("value", "on")
        elif field.tag == "select":
            options = field.xpath(".//option[@selected]") or field.xpath(".//option")[:1]
            yield from ((name, option.get("value", option.text or "")) for option in options)
        else:
            yield name, field.value or ("電極" if field.get("required") is not None else "")


def browse(client, start="/"):
    """Take one offer of each kind, and give it with its answer. What a button wrote lasts while its page is read."""
    taken = set()

    def explore(first):
        waiting, buttons = [first], []
        for offer in waiting:
            response = offer.take(client)
            yield offer, response
            if response.status_code != 200 or not is_page(response):
                continue
            source = route_of(response.wsgi_request.path)
            for found in offers_on(client, response, source):
                if found.url.startswith("/") and not found.url.startswith(_LEFT_ALONE):
                    # What a confirmation offers depends on what was confirmed.
                    found = replace(found, source=f"{route_of(offer.url)}, done") if found.in_notice else found
                    if found.kind not in taken:
                        taken.add(found.kind)
                        (buttons if found.method == "POST" else waiting).append(found)
        for button in buttons:
            with transaction.atomic():
                yield from explore(button)
                transaction.set_rollback(True)

    yield from explore(Offer("GET", start, "", "the start"))
