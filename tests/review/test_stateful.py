"""Two reviewers decide two rivals at random, each from a view that may be out of date."""

from itertools import combinations

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from lexicon.termbase.models import Decision
from lexicon.termbase.subject_fields import create_field
from tests.review.building import Screen, candidate, publish_run, words
from tests.termbase.building import contents

_API = "/api/v1/lexicons/acme/decisions/"
_TARGETS = ["衬底", "底板"]
_WHO, _TARGET = st.integers(0, 1), st.sampled_from(_TARGETS)
_FIELD = st.sampled_from(["", "Chips", "Boards"])
_CHOICE = st.sampled_from(["Keep both", "Replace it with mine", "Cancel"])
_VERDICTS = {"accept": "accepted", "reject": "rejected", "correct": "corrected"}


def _identity(decision):
    """The same for a verdict and for the copy that an undo puts back."""
    return decision.actor_id, decision.target, decision.field, decision.decided_at


class _Reviewer:
    """`shown` is read off the words of the pages, and not from the ids that they hand back."""

    def __init__(self, user):
        self.user, self.client, self.shown, self.listed, self.preview = user, Client(), set(), [], None
        self.screen = Screen(self.client, user, f"pair={candidate(_TARGETS[0]).address}")

    def read(self, text, pair=""):
        for one in Decision.objects.all():
            name, where = one.actor_name, f" for {one.field}" if one.field else ""
            told = [f"{name} has already {one.verdict} {one}{where}.", f"{one} {name} {one.verdict} this pair{where}."]
            if pair == str(one):
                told += [f"{name} {one.verdict} this pair{where}{end}" for end in ".:"]
            if any(sentence in text for sentence in told):
                self.shown.add(_identity(one))

    def read_screen(self):
        self.read(self.screen.text, self.screen.pair)


class TwoReviewers(RuleBasedStateMachine):
    def __init__(self, lexicon, users, outcomes):
        super().__init__()
        self.lexicon, self.outcomes, self.savepoint = lexicon, outcomes, transaction.savepoint()
        self.people, self.before, self.actor = list(map(_Reviewer, users)), {}, None

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def _turn(self, who):
        self.actor = self.people[who]
        return self.actor

    @rule(who=_WHO, action=st.sampled_from(list(_VERDICTS)), field=_FIELD, choice=_CHOICE, then=_TARGET)
    def decide_on_the_screen(self, who, action, field, choice, then):
        person = self._turn(who)
        screen, target = person.screen, person.screen.pair.split()[-1]
        [other] = set(_TARGETS) - {target}
        screen.press(action, field=field, reason="Too general", source="基板", target=other)
        for button in choice, "Another concept":
            if button != "Cancel" and button in screen.text:
                person.read_screen()
                self.outcomes.add(button)
                screen.click(button)
        if done := screen.response.context.get("done"):
            self.outcomes.add(str(done))
            assert Decision.objects.filter(actor=person.user, target=target, field=field, verdict=_VERDICTS[action])
            if action != "reject":
                assert any((target if action == "accept" else other) in terms for terms in contents(self.lexicon))
        else:
            person.read_screen()
        screen.open(f"pair={candidate(then).address}", keeping="trail")
        # Before the new screen is read: looking afterwards must not pass for being told.
        self.verdicts_were_shown()
        person.read_screen()

    @rule(who=_WHO)
    def undo(self, who):
        person = self._turn(who)
        if person.screen.state["trail"]:
            person.screen.press("undo")
            person.read_screen()

    @rule(
        who=_WHO, target_term=_TARGET, accept=st.booleans(), field=_FIELD, choice=st.sampled_from(["keep", "replace"])
    )
    def decide_through_the_api(self, who, target_term, accept, field, choice):
        person = self._turn(who)
        body = {"candidate": candidate(target_term).address, "verdict": "accepted" if accept else "rejected"}
        body |= {"field": field, "reason": "Too general", "relation": "concept", "on_conflict": choice}
        answer = person.client.post(_API, body | {"seen": person.listed}, "application/json")
        assert answer.status_code in (201, 409)
        self.outcomes.add(answer.status_code)
        person.read(answer.json().get("detail", ""))
        person.listed += answer.json().get("decisions", [])

    @rule(who=_WHO, field=_FIELD)
    def preview_or_confirm_a_bulk_rejection(self, who, field):
        person = self._turn(who)
        form = person.preview or {"action": "rejected", "reason": "Too general", "subject_field": field, "limit": 5}
        page = person.client.post(f"/l/acme/queue/bulk/?field={form['subject_field']}", form)
        person.preview = form | {"confirm": page.context["seal"]} if page.status_code == 200 else None
        person.read(words(page))

    @invariant()
    def verdicts_were_shown(self):
        shown = {person.user.pk: person.shown for person in self.people}
        now = {_identity(one): one for one in Decision.objects.all()}
        for one, other in combinations(now.values(), 2):
            if one.target == other.target and one.actor_id != other.actor_id:
                assert _identity(one) in shown[other.actor_id] or _identity(other) in shown[one.actor_id]
        for gone in self.before.keys() - now.keys():
            assert self.before[gone].actor_id == self.actor.user.pk or gone in self.actor.shown
        self.before = now


@pytest.mark.one_database
def test_two_reviewers_never_leave_verdicts_in_force_that_neither_was_shown(
    lexicon, corpus, reviewer, curator, request
):
    request.getfixturevalue("settings").REQUESTS_PER_MINUTE = 100_000
    for name in "Chips", "Boards":
        create_field(lexicon, name)
    publish_run(corpus, *(("基板", target) for target in _TARGETS))
    outcomes = set()
    run_state_machine_as_test(
        lambda: TwoReviewers(lexicon, [reviewer, curator], outcomes),
        # Each step renders pages, so shrinking a failure would take minutes.
        settings=settings(
            max_examples=8, stateful_step_count=14, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        ),
    )
    assert outcomes >= {"Accepted", "Rejected", "Keep both", "Replace it with mine", 201, 409}
