from tests.site.api.conftest import api, openapi, schema  # noqa: F401
from tests.termbase.building import add, entry

# ruff: noqa: F811
SECRET = "未公開の電極を備える。"
ASKED = {"source_term": "電極", "source_language": "ja", "target_language": "zh"}


def test_a_cat_tool_asks_and_reads_the_answer_and_the_sentence_never_comes_back(api, lexicon, viewer, reviewer):
    tool, review = api(viewer), api(reviewer)
    question = tool("POST", "questions/", ASKED | {"quotation": SECRET, "target_term": "电级"}, 201).json()
    here = f"questions/{question['id']}/"
    given = {"version": question["version"], "target_term": "电极"}
    tool("POST", f"{here}answer/", given, 403)
    assert tool("POST", f"{here}replies/", {"text": "Claim 1"}, 200).json()["version"] > question["version"]
    assert review("POST", f"{here}answer/", given, 409).json()["code"] == "stale"
    review("POST", f"{here}answer/", given | {"version": review("GET", here).json()["version"]}, 200)

    [told] = tool("GET", "questions/?show=unseen").json()["results"]
    assert (told["state"], told["answer"]["target_term"], told["outcome"]["status"]) == ("answered", "电极", "approved")
    assert tool("POST", f"{here}seen/", {"version": told["version"]}).json()["unseen"] is False
    for route in "questions/", "entries/", "changesets/", "decisions/", "export/?format=tbx":
        text = b"".join(review("GET", route, status=200)).decode()
        assert "电极" in text and SECRET not in text


def test_joining_withdrawing_and_declining(api, lexicon, viewer, reviewer, curator):
    [known] = add(lexicon, entry("基板", "衬底"))
    first = api(viewer)("POST", "questions/", ASKED, 201).json()["id"]
    assert api(curator)("POST", "questions/", ASKED, 200).json()["id"] == first
    states = [api(user)("DELETE", f"questions/{first}/", status=200).json()["state"] for user in (viewer, curator)]
    assert states == ["open", "withdrawn"]
    comment = api(viewer)("POST", "questions/", {"entry": known.id, "text": "Too narrow?"}, 201).json()
    route, given = f"questions/{comment['id']}/answer/", {"version": comment["version"], "decline": True, "text": "No."}
    api(reviewer)("POST", route, given | {"entry": known.id}, 400)
    assert api(reviewer)("POST", route, given, 200).json()["state"] == "declined"
