"""Every route in a pseudo-language: nothing shown is left in English, and nothing stored or exported is translated."""

from dataclasses import replace

import pytest
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.http import HttpResponse
from django.template import Context, Template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import trans_real

from lexicon.access.members import invite
from lexicon.access.models import Role
from lexicon.formats.files.inputs import Input
from lexicon.inbox.ingestion import start_ingestion
from lexicon.site.accounts import first_account_path, password_path
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import finish
from tests.locale.pseudo import PseudoLanguage, is_translated, untranslated
from tests.site.browsing import browse, is_page, offers_on, route_of, tree_of
from tests.site.furnishing import client_of, furnish_fully
from tests.site.routes import ACCOUNTS, ELSEWHERE, IN_A_LEXICON

pytestmark = pytest.mark.one_database

_TYPED = ["zircon", "Acme", "acme", "Zircon", "Checked", "5mm", "6mm"]
# A language's name for itself, and what the admin's libraries do not mark.
_TYPED += [
    "English",
    "Provider",
    "One of clocked, interval, crontab, or solar must be set.",
    "Expecting value: line 1 column 1 (char",
]
_TRANSLATION = """ja\tzh
基板(10)は、zircon電極と軸受とを備え、厚さが5mm以上である。\t基板(12)具备zircon极，厚度为6mm以下。
請求項1に記載の端子。\t根据权利要求2所述的です。
歯車を含む。\t
"""
_GLOSSARY = "ja,zh,USAGE,謎\nzircon電極,电極,FORBIDDEN,\n軸,轴,謎,\n孔,孔,,謎\n孔,孔,,\n,,,謎\n"


class Reader:
    """Reads answers as somebody who knows no English."""

    def __init__(self, language):
        self.language, self.faults, self.routes = language, {}, set()

    def read(self, response):
        route = route_of(response.wsgi_request.path)
        self.routes |= {route, *(route_of(url) for url, _ in getattr(response, "redirect_chain", ()))}
        if is_page(response):
            self.faults |= {f"English: {text}": route for text in untranslated(response, _TYPED)}
        elif ("Content-Disposition" in response or route.startswith("api:")) and is_translated(response.getvalue()):
            self.faults[f"A translated export: {response.get('Content-Disposition')}"] = route
        return response

    def watch(self, execute, sql, parameters, many, context):
        # A session holds notices for its own reader, and the admin's log names things as its writer saw them.
        writes = sql.startswith(("INSERT", "UPDATE")) and "django_" not in sql.partition("(")[0]
        if writes and not many and is_translated(repr(parameters)):
            self.faults[f"Stored in one language: {parameters}"] = sql[:50]
        return execute(sql, parameters, many, context)

    def conclude(self):
        for language in ("ja", "zh-hans"):
            self.faults |= {f"No {language} for {code!r}": "" for code in self.language.missing_in(language)}
        assert not self.faults, "\n".join(sorted(f"{route}  {fault}" for fault, route in self.faults.items()))


@pytest.fixture
def reader(monkeypatch, db):
    monkeypatch.setitem(trans_real._translations, "ja", language := PseudoLanguage())
    with connection.execute_wrapper((reader := Reader(language)).watch):
        yield reader


@pytest.fixture
def furnished(lexicon, viewer, reviewer, curator):
    """Their names would hide the roles' names."""
    for user, name in (viewer, "見る人"), (reviewer, "読む人"), (curator, "編む人"):
        user.username = name
        user.save()
    return furnish_fully(lexicon, reviewer, curator)


def _client(user):
    client = client_of(user)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ja"
    return client


def _file(name, text):
    return SimpleUploadedFile(name, text if isinstance(text, bytes) else text.encode())


def _ingest(lexicon):
    """A job whose report has counts, notes and failures."""
    samples = sorted((settings.SAMPLES_DIR / "second-batch").glob("*204A.xml"))
    files = {"1.tsv": _TRANSLATION.encode(), "2.xml": b"<1", "3.docx": b"PK", "4.png": b"\x89PNG", "5.txt": b""}
    inputs = [*map(Input.from_path, samples), *(Input.from_bytes(*file) for file in files.items())]
    finish(job := start_ingestion(make_corpus(lexicon, "公報"), inputs, actor=None, mine=False))
    assert job.report["failures"] and job.report["pairs"]
    return job


def test_the_reader_notices_each_kind_of_unmarked_text(reader):
    page = """{% load i18n %}<p title="A hint">{% translate "Marked" %} Bare <code>code</code><b lang="en">term</b></p>
        {% blocktranslate with what="glued" %}It is {{ what }}.{% endblocktranslate %}
        <input lang="ja" placeholder="Type here"><input type="submit" value="Send"><i data-busy="Saving now"></i>"""
    with translation.override("ja"):
        response = HttpResponse(Template(page).render(Context()))
    found = set(untranslated(response))
    assert found == {"A hint", "𝐌𝐚𝐫𝐤𝐞𝐝 Bare", "𝐈𝐭 𝐢𝐬 glued.", "Type here", "Send", "Saving now"}
    assert reader.language.missing_in("zh-hans") == {"Marked", "It is %(what)s."}
    with translation.override("ja"):
        Group.objects.create(name=translation.gettext("Save"))
    with pytest.raises(AssertionError, match="Stored in one language"):
        reader.conclude()


def test_every_page_of_a_lexicon(reader, furnished, lexicon, viewer, reviewer, curator):
    job = _ingest(lexicon)
    User.objects.filter(pk=curator.pk).update(is_superuser=True)
    client = _client(curator)
    for offer, response in browse(client):
        reader.routes.add(route_of(offer.url))
        reader.read(response)
        if offer.data:
            with transaction.atomic():
                kept = ("csrfmiddlewaretoken", "seen", "version", "_FORMS")
                nonsense = tuple((name, value if name.endswith(kept) else "謎\0") for name, value in offer.data)
                reader.read(replace(offer, data=nonsense).take(client))
                transaction.set_rollback(True)
    reader.read(client.get(job.get_absolute_url()))

    for name, text in ("1.csv", _GLOSSARY), ("2.csv", "治具,夹具\n"), ("3.tbx", "<1"):
        preview = reader.read(client.post("/l/acme/import/", {"file": _file(name, text)}, follow=True))
        reader.read(client.post(preview.wsgi_request.get_full_path(), follow=True))
    for route in ("translation:check", "translation:glossary"):
        for name, text in ("1.tsv", _TRANSLATION), ("2.docx", "PK"):
            for export in ("", "xlsx"):
                form = {"file": _file(name, text), "source": "ja", "target": "zh", "format": export}
                reader.read(client.post(reverse(route, args=["acme"]), form))

    # Some words are for the lower roles alone, such as the refusals.
    for user in (viewer, reviewer):
        client = _client(user)
        for route, access in IN_A_LEXICON.items():
            if access.read:
                arguments = ["acme", furnished[access.subject]] if access.subject else ["acme"]
                reader.read(client.get(reverse(route, args=arguments), {"q": "謎"}))
    reader.faults |= {f"Not read: {route}": "" for route in IN_A_LEXICON.keys() - reader.routes}
    reader.conclude()


def test_every_page_outside_a_lexicon(reader, lexicon, curator, settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    User.objects.update(username="編む人")
    paths = [
        reverse(name)
        for name in ELSEWHERE.keys() - {"site:revoke_token", "site:join", "first_account", "notifications:stop_digest"}
    ]
    paths += [f"/accounts/{path}" for path in ACCOUNTS]
    paths += [first_account_path(), password_path(curator), "/nowhere/", "/join/used/", "/search/?q=謎"]
    paths += [reverse("site:join", args=[invite(lexicon, Role.VIEWER, actor=None)])]
    for user in (None, curator):
        client = _client(user)
        for path in sorted(paths):
            response = reader.read(client.get(path, follow=True))
            for offer in offers_on(client, response, path) if is_page(response) else ():
                if offer.method == "POST" and route_of(offer.url) not in ("choose_language", "account_logout"):
                    with transaction.atomic():
                        reader.read(offer.take(client))
                        transaction.set_rollback(True)
    with translation.override("ja"):
        for name in ("400", "403", "403_csrf", "500"):
            reader.faults |= dict.fromkeys(untranslated(HttpResponse(render_to_string(f"{name}.html"))), name)
    reader.conclude()


def test_every_page_of_the_admin(reader, furnished, curator):
    curator.is_superuser = curator.is_staff = True
    curator.set_unusable_password()  # The page would show the name of its hash.
    curator.save()
    User.objects.exclude(pk=curator.pk).update(password="!")
    client = _client(curator)
    reader.read(client.get("/admin/"))
    reader.read(client.get(reverse("admin:auth_user_password_change", args=[curator.pk])))
    for model in admin.site._registry:
        changelist = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        reader.read(client.get(changelist))
        reader.read(form := client.get(f"{changelist}add/"))
        hidden = tree_of(form).xpath("//input[@type='hidden']")
        reader.read(client.post(f"{changelist}add/", {one.name: one.value or "" for one in hidden}))
        if first := model._default_manager.order_by("pk").first():
            for page in ("change", "history", "delete"):
                reader.read(client.get(f"{changelist}{first.pk}/{page}/"))
    reader.conclude()
