import re
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connections, transaction
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.inbox.ingestion import start_ingestion
from lexicon.jobs.dispatch import dispatch
from lexicon.jobs.steps import RunningStep
from lexicon.notifications.activation import activate
from lexicon.notifications.models import Delivery, Event
from lexicon.notifications.webhooks import events, posting
from lexicon.notifications.webhooks.addresses import allowed_address
from lexicon.notifications.webhooks.administration import add_webhook, send_again, send_test
from lexicon.notifications.webhooks.deliveries import MOST_ATTEMPTS, deliver_due
from lexicon.operations.backup.restoring import restore_backup
from lexicon.operations.backup.writing import write_backup
from lexicon.termbase.history.releases import create_release
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import ingest, table, text_file
from tests.installation import ROOT, missing, wait_for
from tests.review.building import words

threaded = pytest.mark.django_db(transaction=True)


def hook(lexicon, server, *chosen):
    return add_webhook(lexicon, server.url, chosen or Event.values[:3], actor=None)


def deliver():
    for thread in deliver_due():
        thread.join()


def posted(lexicon, server):
    """What one attempt comes to, made on this thread."""
    return posting.post(events.enqueue(hook(lexicon, server), Event.TEST, {}))


@threaded
def test_a_curator_adds_a_webhook_whose_test_passes_the_documented_check(client, lexicon, curator, receiver):
    server = receiver()
    client.force_login(curator)
    secret = client.post("/l/acme/webhooks/", {"url": server.url, "events": "release.created"}, follow=True)
    secret, page = secret.context["secret"], lexicon.webhooks.get().get_absolute_url()
    assert secret and all(secret not in client.get(url).text for url in ("/l/acme/webhooks/", page))
    client.post(page, {"test": ""})
    deliver()
    assert "Delivered 204" in words(client.get(page))

    example = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/guide/notifications.md").read_text(), re.S)[1], example)
    [request] = server.requests
    assert request.path == "/hook?team=1"
    assert example["is_genuine"](secret, request.headers, request.body)
    assert not example["is_genuine"](secret, request.headers, request.body + b" ")

    renewed = client.post(page, {"renew": ""}, follow=True).context["secret"]
    client.post(page, {"again": Delivery.objects.get().pk})
    deliver()
    again = server.requests[1]
    assert [example["is_genuine"](one, again.headers, again.body) for one in (secret, renewed)] == [False, True]
    client.post(page, {"delete": ""})
    assert not Delivery.objects.exists()


def test_ingestions_and_releases_are_told_with_no_text_of_the_corpus(lexicon, outsider, receiver):
    everything, releases = hook(lexicon, receiver()), hook(lexicon, receiver(), Event.RELEASE)
    foreign = hook(Lexicon.objects.get(slug="elsewhere"), receiver())
    corpus = make_corpus(lexicon, "secret")
    ingest(corpus, table("secret.tsv", ("秘密の基板。", "秘密衬底。")), text_file("secret.xml", "<secret"))
    failing = start_ingestion(corpus, [table("secret-2.tsv", ("秘密。", "秘密。"))], actor=None)
    dispatch()
    failing.steps.due().update(state="running")
    RunningStep(failing.steps.due().get()).fail("secret.tsv: 秘密")
    create_release(lexicon, "2027年春", actor=None, note="secret")
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        create_release(lexicon, "never", actor=None)
        raise ZeroDivisionError

    server = receiver()
    everything.url = server.url
    for delivery in everything.deliveries.order_by("pk"):
        posting.post(delivery)
    finished, failed, release = server.bodies
    assert [one["event"] for one in server.bodies] == ["ingestion.finished", "ingestion.failed", "release.created"]
    assert (finished["corpus"], finished["counts"]["pairs"], finished["counts"]["failed_files"]) == (corpus.pk, 1, 1)
    assert (failed["job"], release["release"], release["lexicon"]) == (failing.pk, "2027年春", "acme")
    assert not re.search("secret|秘密", str(server.bodies))
    assert (releases.deliveries.count(), foreign.deliveries.count()) == (1, 0)


@threaded
def test_a_failing_server_is_tried_at_growing_intervals_and_then_given_up(lexicon, receiver):
    server = receiver(500)
    webhook = hook(lexicon, server)
    send_test(webhook)
    pauses = []
    for _ in range(MOST_ATTEMPTS):
        deliver()
        deliver()  # Not due yet.
        delivery = Delivery.objects.get()
        pauses.append(delivery.due_at and (delivery.due_at - delivery.attempted_at) / timedelta(minutes=1))
        Delivery.objects.exclude(due_at=None).update(due_at=timezone.now())
    assert pauses == [1, 5, 30, 120, 360, 1440, None]
    assert (delivery.result, delivery.status, len(server.requests)) == ("refused", 500, MOST_ATTEMPTS)
    server.behaviour = 200
    send_again(webhook, delivery.pk)
    deliver()
    assert (Delivery.objects.get().result, len({body["id"] for body in server.bodies})) == ("delivered", 1)


@threaded
def test_a_server_that_hangs_holds_up_nothing_and_several_workers_send_once(lexicon, receiver, monkeypatch):
    monkeypatch.setattr(posting, "DEADLINE_SECONDS", 600)
    hanging, sound = receiver("hang"), receiver()
    hook(lexicon, hanging), hook(lexicon, sound)
    for name in "abc":
        create_release(lexicon, name, actor=None)

    def worker(_):
        try:
            return deliver_due()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(3) as pool:
        threads = [thread for started in pool.map(worker, range(3)) for thread in started]
    wait_for(lambda: Delivery.objects.filter(result="delivered").count() == len(hanging.requests) == 3)
    assert sorted(body["release"] for body in sound.bodies) == ["a", "b", "c"]
    assert (len(threads), Delivery.objects.filter(result="").count()) == (6, 3)
    hanging.ending.set()
    for thread in threads:
        thread.join()


@pytest.mark.one_database
@pytest.mark.parametrize(("behaviour", "result"), [("hang", "timeout"), ("drip", "timeout"), ("close", "unreachable")])
def test_an_attempt_ends_at_its_deadline(lexicon, receiver, monkeypatch, behaviour, result):
    monkeypatch.setattr(posting, "DEADLINE_SECONDS", 0.4 if result == "timeout" else 60)
    assert posted(lexicon, receiver(behaviour)) == (result, None)


@pytest.mark.one_database
def test_neither_a_redirect_nor_a_proxy_takes_it_to_another_host(lexicon, receiver, monkeypatch):
    server, other = receiver(307), receiver(allowed=False)
    server.location = other.url
    for name in "http_proxy", "HTTP_PROXY", "all_proxy":
        monkeypatch.setenv(name, f"http://{other.host}")
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    assert (posted(lexicon, server), other.requests) == (("redirected", 307), [])


@pytest.mark.one_database
def test_a_certificate_must_be_trusted(lexicon, receiver, monkeypatch, tmp_path):
    if not shutil.which("openssl"):
        missing("OpenSSL is not installed (apt install openssl).")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=receiver"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(f"{request} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    assert posted(lexicon, receiver(tls=tls)) == ("certificate", None)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    assert posted(lexicon, receiver(tls=tls)) == ("delivered", 204)
    monkeypatch.setattr(posting, "DEADLINE_SECONDS", 0.4)
    assert posted(lexicon, receiver("drip", tls=tls)) == ("timeout", None)


@threaded
def test_a_host_is_checked_when_saved_and_at_every_delivery(client, lexicon, curator, receiver, settings):
    server, other = receiver(), receiver(allowed=False)
    webhook = hook(lexicon, server)
    client.force_login(curator)
    for page in "/l/acme/webhooks/", webhook.get_absolute_url():
        assert f"has not allowed webhooks to reach {other.host}" in words(client.post(page, {"url": other.url}))
    settings.WEBHOOK_HOSTS = []
    send_test(webhook)
    deliver()
    assert (lexicon.webhooks.get().url, server.requests, other.requests) == (server.url, [], [])
    assert list(Delivery.objects.values_list("result", "due_at")) == [("not_allowed", None)]


def test_an_address_must_name_an_allowed_host_and_port_plainly(settings):
    settings.WEBHOOK_HOSTS = ["hooks.example", "ci.example:8443", "[::1]:9000"]
    assert allowed_address("HTTPS://Hooks.Example?a=b") == (True, "hooks.example", 443, "/?a=b")
    assert allowed_address("http://[::1]:9000/x") == (False, "::1", 9000, "/x")
    assert allowed_address("https://ci.example:8443").port == 8443
    hosts = ["hooks.example:22", "ci.example", "a.hooks.example", "hooks.example.other.example", "hooks.example:0"]
    hosts += ["hooks.example@other.example", "other.example\\@hooks.example", "other.example#hooks.example"]
    hosts += ["hooks.example/a b", "hooks.example/\r\nHost: x", "hooks.example/\n", "hoo\u212as.example", ""]
    for url in [*(f"https://{host}" for host in hosts), "ftp://hooks.example", "hooks.example"]:
        with pytest.raises(UserError):
            allowed_address(url)


def test_old_deliveries_are_dropped_but_none_that_waits(lexicon, receiver, monkeypatch):
    monkeypatch.setattr(events, "KEPT_DELIVERIES", 2)
    webhook = hook(lexicon, receiver())
    made = [events.enqueue(webhook, Event.TEST, {}).pk for _ in range(5)]
    Delivery.objects.exclude(pk=made[0]).update(due_at=None)
    last = events.enqueue(webhook, Event.TEST, {}).pk
    assert set(Delivery.objects.values_list("pk", flat=True)) == {made[0], *made[3:], last}


@threaded
def test_a_restored_copy_sends_nothing_until_it_is_told_to(client, lexicon, curator, receiver, tmp_path):
    server = receiver()
    send_test(hook(lexicon, server))
    write_backup(tmp_path / "backup.zip")
    call_command("flush", interactive=False)
    activate()  # As in a new installation.
    restore_backup(tmp_path / "backup.zip")
    deliver()
    client.force_login(curator)
    assert (server.requests, "termloom notifications resume" in client.get("/l/acme/webhooks/").text) == ([], True)
    call_command("notifications", "resume")
    deliver()
    assert len(server.requests) == 1
