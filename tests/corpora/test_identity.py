"""Own files of the same name are documents of their own, and links by hand outlast the member that carried them."""

import pytest
from django.core.management import call_command

from lexicon.corpora.lookup import document_numbered
from lexicon.errors import UserError
from lexicon.inbox.ingestion import start_linking, start_unlinking
from lexicon.operations.withdrawal import start_withdrawal
from tests.corpora.ingesting import CN, CN_GRANT, JP, OTHER_CN, families, finish, ingest, purge, text_file

JA, ZH = "明細書_ja.txt", "明細書_zh.txt"


def case(folder, japanese, chinese):
    return (
        text_file(f"{folder}{JA}", f"【発明の名称】{japanese}\n【技術分野】\n本発明は{japanese}に関する。\n"),
        text_file(f"{folder}{ZH}", f"发明名称：{chinese}\n技术领域\n本发明涉及{chinese}。\n摘要\n{chinese}。\n"),
    )


FIRST, SECOND = case("/srv/jobs/case1/", "軸受", "轴承"), case("/srv/jobs/case2/", "歯車", "齿轮")
BY_PATH = [[f"{folder}/{JA}", f"{folder}/{ZH}"] for folder in ("case1", "case2")]


@pytest.mark.parametrize("order", [["0123"], ["02", "13"]])
def test_two_cases_with_the_same_file_names_are_two_families_named_by_path(corpus, order):
    for batch in order:
        ingest(corpus, *([*FIRST, *SECOND][int(place)] for place in batch))
    assert families(corpus) == BY_PATH
    assert sorted(corpus.families.values_list("name", flat=True)) == [members[0] for members in BY_PATH]


def test_each_can_be_named_to_withdraw_and_purge_and_the_bare_name_is_refused(lexicon, corpus):
    ingest(corpus, *FIRST, *SECOND)
    with pytest.raises(UserError, match=f"could be any of case1/{JA}.*case2/{JA}"):
        purge(lexicon, JA, family=True)
    purge(lexicon, f"case1/{JA}", family=True)
    assert families(corpus) == BY_PATH[1:]
    call_command("withdraw", f"/srv/jobs/case2/{ZH}", "--corpus=patents", "--lexicon=acme")
    assert families(corpus) == [[f"case2/{JA}"]]


def test_uploads_that_have_no_folder_are_told_apart_by_id(lexicon, corpus):
    ingest(corpus, *case("", "軸受", "轴承"))
    for file in case("", "歯車", "齿轮"):
        ingest(corpus, file)
    assert families(corpus) == [[JA, ZH]] * 2
    purge(lexicon, f"id:{corpus.documents.get(title='軸受').pk}", family=True)
    assert sorted(corpus.documents.values_list("title", flat=True)) == ["歯車", "齿轮"]


@pytest.mark.parametrize("how", ["unlink", "withdraw"])
def test_a_family_linked_by_hand_stays_together_when_its_first_member_leaves(corpus, how):
    ingest(corpus, JP, OTHER_CN)
    first = document_numbered(corpus, JP)
    finish(start_linking(first, document_numbered(corpus, OTHER_CN), actor=None))
    ingest(corpus, CN)
    first.refresh_from_db()
    finish(start_unlinking(first, actor=None) if how == "unlink" else start_withdrawal(corpus, [first], actor=None))
    ingest(corpus, CN_GRANT)
    assert families(corpus)[0] == [CN, CN_GRANT, OTHER_CN]
