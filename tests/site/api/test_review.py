from tests.termbase.building import contents


def targets(call, **filters):
    return [one["target_term"] for one in call("GET", "candidates/", filters, 200).json()["results"]]


def test_candidates_are_filtered_as_on_the_site(api, viewer, candidates):
    call = api(viewer)
    assert targets(call) == ["衬底", "电极", "底板"]
    assert targets(call, q="基板", status="validated") == ["衬底"]
    assert call("GET", "candidates/", {"corpus": 999999}, 400).json()["detail"].startswith("corpus: ")


def test_a_candidate_shows_no_sentence_of_an_unpublished_corpus(api, lexicon, viewer, candidates):
    call, route = api(viewer), f"candidates/{candidates[0].address}/"
    assert [one["target_text"] for one in call("GET", route).json()["examples"]] == ["在衬底上形成电极。"]
    lexicon.corpora.update(unpublished=True)
    assert call("GET", route).json()["examples"] == []


def test_a_rival_needs_its_relation_and_a_verdict_is_never_overwritten(api, lexicon, reviewer, curator, candidates):
    call = api(reviewer)
    best, rival = ({"candidate": one.address, "verdict": "accepted"} for one in candidates[:2])
    call("POST", "decisions/", best, 201)
    assert (
        api(curator)("POST", "decisions/", best | {"verdict": "rejected", "reason": "x"}, 409).json()["code"] == "stale"
    )
    refusal = call("POST", "decisions/", rival, 409).json()
    assert refusal["code"] == "rival"
    call("POST", "decisions/", rival | {"relation": "synonym", "entry": refusal["entries"][0]}, 201)
    assert contents(lexicon) == [["基板", "衬底", "底板"]]
    assert targets(call, review="waiting") == ["电极"]


def test_a_pair_is_corrected(api, lexicon, reviewer, candidates):
    body = {"candidate": candidates[1].address, "verdict": "accepted", "target_term": "基板"}
    api(reviewer)("POST", "decisions/", body, 400)
    api(reviewer)("POST", "decisions/", body | {"verdict": "corrected"}, 201)
    assert contents(lexicon) == [["基板", "基板"]]


def test_a_rejection_needs_a_reason_and_can_be_reopened(api, reviewer, candidates):
    call, body = api(reviewer), {"candidate": candidates[1].address, "verdict": "rejected"}
    call("POST", "decisions/", body, 400)
    call("POST", "decisions/", body | {"reason": "Wrong translation"}, 201)
    (decision,) = call("GET", "decisions/", {"verdict": "rejected"}).json()["results"]
    assert (decision["target_term"], decision["actor"], decision["entry"]) == ("底板", "reviewer", None)
    call("DELETE", f"decisions/{decision['id']}/", status=200)
    assert "底板" in targets(call, review="waiting")


def test_many_pairs_are_previewed_then_decided_as_one_changeset(api, lexicon, reviewer, candidates):
    call, body = api(reviewer), {"candidates": [one.address for one in candidates], "verdict": "accepted"}
    preview = call("POST", "decisions/bulk/", body | {"dry_run": True}, 200).json()
    assert (preview["decided"], preview["skipped"][0]["candidate"], contents(lexicon)) == (2, candidates[1].address, [])
    number = call("POST", "decisions/bulk/", body, 200).json()["changeset"]["number"]
    assert contents(lexicon) == [["基板", "衬底"], ["電極", "电极"]]
    assert call("POST", f"changesets/{number}/undo/", {}, 200).json()["verdicts"] == 2
