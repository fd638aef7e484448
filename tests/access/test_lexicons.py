import pytest

from lexicon.access.lexicons import lexicon_named, lexicons_of, role_of
from lexicon.access.models import Role
from lexicon.errors import UserError


def test_a_command_finds_a_lexicon_by_name_or_slug_and_lists_them_otherwise(lexicon):
    assert lexicon_named("Acme") == lexicon_named("acme", create=True) == lexicon
    with pytest.raises(UserError, match=r"no lexicon named 'Acne' \(there are: Acme\)"):
        lexicon_named("Acne")


def test_names_in_kanji_get_slugs_of_their_own(db):
    assert [lexicon_named(name, create=True).slug for name in ("半導体", "電池")] == ["lexicon", "lexicon-2"]


@pytest.mark.parametrize("name", ["", "two\nlines", "x" * 101])
def test_a_name_is_one_short_line(db, name):
    with pytest.raises(UserError, match="one line"):
        lexicon_named(name, create=True)


def test_each_person_has_only_their_own_lexicons(lexicon, reviewer, outsider, admin_user):
    assert [role_of(user, lexicon) for user in (reviewer, outsider, admin_user, None)] == [2, None, 3, 3]
    assert list(lexicons_of(reviewer)) == [lexicon] and not lexicons_of(reviewer, Role.CURATOR)
    reviewer.is_active = False
    assert role_of(reviewer, lexicon) is None and not lexicons_of(reviewer)


def test_whoever_makes_a_lexicon_curates_it(admin_client, admin_user):
    assert admin_client.post("/lexicons/new/", {"name": "見本　電機 KK"}).url == "/l/kk/"
    assert admin_user.memberships.get().role == Role.CURATOR


def test_a_curator_sets_the_stop_list_and_the_second_approval(lexicon, curator, client):
    client.force_login(curator)
    client.post(
        "/l/acme/settings/", {"name": "Acme KK", "second_approval": "on", "stop_list": "本発明\r\n\r\n　図\r\n図"}
    )
    lexicon.refresh_from_db()
    assert (lexicon.slug, lexicon.second_approval, lexicon.stop_terms()) == ("acme", True, ["本発明", "図"])


def test_the_sidebar_offers_only_what_the_role_allows(lexicon, viewer, reviewer, curator, client):
    def links(user):
        client.force_login(user)
        sections = client.get("/l/acme/decisions/comments/").context["sidebar"]()
        return {link.label: link.current for section in sections.values() for link in section}

    assert links(reviewer).keys() - links(viewer).keys() == {"Queue"}
    assert "Members" in links(curator).keys() - links(reviewer).keys()
    assert [label for label, current in links(curator).items() if current] == ["Decisions"]
