"""Under a second approval, nothing that one person does changes the approved export."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from lexicon.access.models import Lexicon, Member, Role
from lexicon.access.tokens import create_token
from lexicon.errors import UserError
from lexicon.termbase.approval.lexicon_proposals import open_proposals
from lexicon.termbase.approval.proposals import approve_entries
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.bulk_edits import set_usage
from lexicon.termbase.entries.reading import get_entry, latest_changeset, read_entries
from lexicon.termbase.exchange.importing import apply_import
from lexicon.termbase.models import Revision
from lexicon.termbase.subject_fields import rename_field
from tests.termbase.building import add, entry, pair
from tests.termbase.deciding import accept, correct
from tests.termbase.exchange.importing import exported, preview
from tests.termbase.pages import form_values, signed_in, url

pytestmark = pytest.mark.one_database

# All that the one person types has this in it.
MARK = "独"
PLACES = st.integers(0, 20)
SOURCES = st.sampled_from(["軸受", "歯車", "弁"])
TARGETS = st.sampled_from(["轴承", "齿轮", "阀", f"{MARK}轴"])
TYPED = st.dictionaries(
    st.sampled_from(
        ["field", "definition", "note", "terms-1-text", "terms-0-note", "terms-1-part_of_speech", "terms-0-context_0"]
    ),
    st.just(MARK),
    max_size=2,
) | st.sampled_from([{"terms-1-usage": "forbidden"}, {"terms-1-remove": "on"}, {"definition": ""}])
BULK_EDITS = st.sampled_from(
    [
        {"action": "field", "field": MARK},
        {"action": "usage", "usage": "forbidden", "language": "zh"},
        {"action": "replace", "old": "轴", "new": MARK},
        {"action": "note", "note": MARK},
        {"action": "deprecate"},
        {"action": "remove"},
    ]
)


def approved_export(lexicon):
    return [exported(lexicon), exported(lexicon, format="tbx")]


@pytest.mark.parametrize("colleague_has_proposed", [False, True])
def test_random_actions_by_one_person_never_change_the_approved_export(
    lexicon, curator, reviewer, outsider, switch_on, colleague_has_proposed
):
    """Where a colleague's proposals wait, those may come in, but nothing of the one person's with them."""
    User.objects.filter(pk=curator.pk).update(is_superuser=True, is_staff=True)
    elsewhere = outsider.memberships.get().lexicon
    Member.objects.create(lexicon=elsewhere, user=curator, role=Role.CURATOR)
    [foreign] = add(elsewhere, entry(f"{MARK}楽", "陀螺", field="Machines"))
    first = entry("軸受", "轴承", "轴座", field="Machines", definition="It bears a shaft")
    bearing, gear, cog = add(lexicon, first, entry("歯車", "齿轮", field="Gears"), entry("ギヤ", "齿轮"), actor=curator)
    curation.edit_entry(lexicon, replace(bearing, note="Checked"), actor=reviewer)
    curation.merge_entries(lexicon, [gear, cog], actor=curator)
    rename_field(lexicon, "Gears", "Drives", actor=curator)
    accept(lexicon, pair("ばね", "弹簧"), actor=curator)
    switch_on()
    [nut] = add(lexicon, entry("ナット", "螺母"), actor=curator)
    approve_entries(lexicon, [nut], actor=reviewer)
    if colleague_has_proposed:
        add(lexicon, entry("弁", "阀", definition="It stops a flow"), actor=reviewer)
        accept(lexicon, pair("歯車", "牙轮"), relation="synonym", actor=reviewer)
        curation.edit_entries(lexicon, [nut.id], set_usage("admitted", "zh"), actor=reviewer)
    expected, untouched = approved_export(lexicon), get_entry(lexicon, bearing.id)
    client, token = signed_in(curator), create_token(curator, "script", read_only=False)
    waited = set()

    def post(address, values):
        assert client.post(address, values).status_code in (200, 302, 403, 404, 409)

    def api(method, route, body=None):
        address, headers = f"/api/v1/lexicons/acme/{route}", {"Authorization": f"Bearer {token}"}
        response = getattr(client, method)(address, body, content_type="application/json", headers=headers)
        assert response.status_code < 500
        return response.json()

    class OnePerson(RuleBasedStateMachine):
        @initialize()
        def begin(self):
            self.start = transaction.savepoint()

        def pick(self, place):
            entries = list(read_entries(lexicon))
            return entries[place % len(entries)]

        @rule(source=SOURCES, translation=TARGETS)
        def create(self, source, translation):
            terms = [{"language": "ja", "text": source}, {"language": "zh", "text": translation, "usage": "forbidden"}]
            api("post", "entries/", {"terms": terms, "definition": MARK})

        @rule(place=PLACES, typed=TYPED)
        def edit(self, place, typed):
            address = url("edit_entry", self.pick(place).id)
            post(address, form_values(client.get(address), **typed))

        @rule(place=PLACES, state=st.sampled_from(["approved", "proposed"]), note=st.sampled_from(["", MARK]))
        def edit_through_the_api(self, place, state, note):
            route = f"entries/{self.pick(place).id}/"
            shown = api("get", route)
            api("put", route, shown | {"terms": [t | {"state": state, "note": note} for t in shown["terms"][::-1]]})

        @rule(place=PLACES, how=st.sampled_from(["remove", "deprecate"]))
        def retire(self, place, how):
            one = self.pick(place)
            post(url("retire_entry", one.id), {"version": one.version, how: ""})

        @rule(place=PLACES, edit=BULK_EDITS)
        def edit_in_bulk(self, place, edit):
            chosen = "all=on" if place % 2 else f"entry={self.pick(place).id}"
            post(f"{url('bulk_edit')}?{chosen}", {**edit, "apply": ""})

        @rule(kept=PLACES, other=PLACES)
        def merge(self, kept, other):
            kept, other = self.pick(kept).id, self.pick(other).id
            post(f"{url('merge')}?entry={kept}&entry={other}&keep={kept}", {"reason": ""})

        @rule(place=PLACES)
        def split(self, place):
            one = self.pick(place)
            moved = {"term-0": "both", f"term-{len(one.terms) - 1}": "move"}
            post(url("split_entry", one.id), {"version": one.version, "definition": MARK, **moved})

        @rule(place=PLACES)
        def restore(self, place):
            revisions = list(Revision.history.filter(lexicon=lexicon).order_by("pk"))
            old = revisions[place % len(revisions)]
            version = Revision.objects.get(concept=old.concept_id).changeset.number
            post(url("restore_entry", old.concept_id), {"restored": old.changeset.number, "version": version})

        @rule(back=st.integers(0, 2) | PLACES, through_api=st.booleans())
        def undo(self, back, through_api):
            number = max(latest_changeset(lexicon) - back, 1)
            api("post", f"changesets/{number}/undo/", {}) if through_api else post(url("undo", number), {"reason": ""})

        @rule()
        def copy_from_another_lexicon(self):
            post(f"/l/elsewhere/entries/copy/?entry={foreign.id}", {"target": lexicon.pk})

        @rule(conflicts=st.sampled_from(["merge", "replace", "separate"]), returned=st.booleans())
        def import_a_sheet(self, conflicts, returned):
            sheet = f"ja,zh,definition,field\n軸受,{MARK}承,{MARK},Machines\n弁,阀,{MARK},\n"
            if returned:
                sheet = exported(lexicon, state="all").replace("轴座", MARK).replace("It stops", MARK)
            apply_import(lexicon, preview(lexicon, sheet, conflicts=conflicts), actor=curator)

        @rule(source=SOURCES, translation=TARGETS, corrected=st.booleans())
        def decide(self, source, translation, corrected):
            with suppress(UserError):
                if corrected:
                    correct(lexicon, pair(source, "错"), pair(source, translation), actor=curator, relation="synonym")
                else:
                    accept(lexicon, pair(source, translation), actor=curator, relation="synonym")

        @rule(place=PLACES, how=st.sampled_from(["save", "delete"]))
        def change_a_field(self, place, how):
            fields = list(lexicon.subject_fields.all())
            post(url("field", fields[place % len(fields)].pk), {"name": f"{MARK}{place}", how: ""})

        @rule(place=PLACES)
        def decline(self, place):
            one = self.pick(place)
            api("post", f"entries/{one.id}/approval/", {"version": one.version, "approve": False})

        @rule(how=st.sampled_from([{"remove": ""}, {"role": Role.VIEWER.value}, "deactivate", None]))
        def switch_off(self, how):
            if how == "deactivate":
                joined = {"date_joined_0": "2026-01-01", "date_joined_1": "00:00", "username": "reviewer"}
                inline = {"memberships-TOTAL_FORMS": 0, "memberships-INITIAL_FORMS": 0}
                post(f"/admin/auth/user/{reviewer.pk}/change/", joined | inline)
                assert not User.objects.get(pk=reviewer.pk).is_active
            elif how and (member := reviewer.memberships.first()):
                post(url("site:member", member.pk), how)
            post(url("site:settings"), {"name": "Acme"})

        @invariant()
        def approving_brings_in_nothing_of_ones_own(self):
            """It is tried after every step, and then rolled back so that later steps find proposals waiting."""
            trial = transaction.savepoint()
            post(url("approvals"), {"all": "on"})
            for proposal in open_proposals(lexicon):
                post(url("approvals"), {"proposal": proposal.number})
            export = approved_export(lexicon)
            assert Lexicon.objects.get(pk=lexicon.pk).second_approval
            if colleague_has_proposed:
                assert not re.search(f"{MARK}|forbidden|deprecated", export[0])
                assert get_entry(lexicon, bearing.id).as_approved() == untouched
                assert {"歯車", "齿轮", "ギヤ", "ばね", "弹簧", "ナット", "螺母"} <= set(re.findall(r"\w+", export[0]))
            else:
                assert export == expected
            transaction.savepoint_rollback(trial)

        def teardown(self):
            waited.update(changeset.kind for changeset in lexicon.changesets.all() if changeset.waiting)
            if hasattr(self, "start"):
                transaction.savepoint_rollback(self.start)

    run_state_machine_as_test(OnePerson, settings=settings(max_examples=5, stateful_step_count=10))
    assert len(waited) >= 7, waited
