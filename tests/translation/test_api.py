# ruff: noqa: F811
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.corpora.building import add_pairs, make_corpus
from tests.site.api.conftest import api, openapi, schema  # noqa: F401
from tests.termbase.exchange.importing import take

LANGUAGES = {"source_language": "ja", "target_language": "zh"}
TERMS = "ja,zh,usage\n基板,衬底,preferred\n基板,底板,forbidden\nプリント基板,印刷电路板,\nモータ,电机,\n"


def test_the_terms_of_a_segment_come_with_their_offsets_and_translations(api, lexicon, viewer):
    take(lexicon, TERMS)
    asked = LANGUAGES | {"segments": ["𠮷のﾓｰﾀｰとプリント基板", ""]}
    first, second = api(viewer, read_only=True)("POST", "terms/", asked, 200).json()["segments"]
    assert [(one["start"], one["end"], one["text"], one["term"], one["nested"]) for one in first["terms"]] == [
        (2, 6, "ﾓｰﾀｰ", "モータ", False),
        (7, 13, "プリント基板", "プリント基板", False),
        (11, 13, "基板", "基板", True),
    ]
    assert [(one["text"], one["allowed"]) for one in first["terms"][2]["translations"]] == [
        ("衬底", True),
        ("底板", False),
    ]
    assert second == {"terms": []}


def test_a_job_glossary_is_json_or_a_file(api, lexicon, viewer):
    def make(**more):
        file = SimpleUploadedFile("a.txt", "【請求項１】基板保持具を備える。\n【技術分野】\n基板１０を洗う。".encode())
        return api(viewer, read_only=True)("POST", "glossary/", LANGUAGES | {"file": file, **more}, 200, "multipart")

    take(lexicon, TERMS)
    known, compound = make().json()["lines"][:2]
    assert (known["kind"], known["signs"], known["in_claims"], known["occurrences"]) == ("approved", ["10"], True, 2)
    assert (compound["entry"], compound["parts"]) == (None, [{"term": "基板", "translation": "衬底"}])
    assert make(format="deepl").getvalue().decode().splitlines() == ["基板\t衬底"]


def test_the_concordance_pages_through_published_corpora_alone(api, lexicon, viewer):
    add_pairs(make_corpus(lexicon), [(f"基板{n}を洗う。", f"清洗衬底{n}。") for n in range(55)])
    add_pairs(secret := make_corpus(lexicon, "drafts", unpublished=True), [("秘密の基板", "秘密的衬底")])
    call = api(viewer)
    first = call("GET", "concordance/", {"q": "基板", "translation": "衬底"}, 200).json()
    second = call("GET", first["next"], status=200).json()
    assert (len(first["results"]), len(second["results"]), second["next"]) == (50, 5, None)
    assert (first["results"][0]["source_spans"], first["results"][0]["target_spans"]) == ([[0, 2]], [[2, 4]])
    assert call("GET", "concordance/", {"q": "基板", "corpus": secret.pk}, 200).json()["results"] == []
    call("GET", "concordance/", {"q": "基板", "corpus": secret.pk + 1}, 404)


def test_a_check_reports_scope_and_leaves_out_the_kinds_asked(api, lexicon, viewer):
    asked = LANGUAGES | {
        "segments": [{"source_text": "５ｍｍ以上である。", "target_text": "为5cm以下。"}],
        "skip": ["unit"],
    }
    report = api(viewer)("POST", "check/segments/", asked, 200).json()
    assert ([one["kind"] for one in report["findings"]], report["skipped"], report["dismissed"]) == (
        ["bound"],
        ["unit"],
        0,
    )
