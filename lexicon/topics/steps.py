"""The steps of clustering jobs. They load the numerical code only when there is work for it."""

from typing import Any

from clustering.options import Options
from extraction.languages import base_language
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep
from lexicon.messages import listed, message
from lexicon.termbase.entries.reading import latest_changeset
from lexicon.topics import runs
from lexicon.topics.clustering.texts import stored_texts
from lexicon.topics.clusters import current_run
from lexicon.topics.models import Membership, Run


@job_step("topics.cluster")
def cluster_corpus(step: RunningStep, corpus_id: int, chosen: dict[str, Any] | None = None) -> None:
    from lexicon.topics.clustering.analysis import cluster_texts
    from lexicon.topics.clustering.labels import label_clusters

    corpus = Corpus.objects.filter(pk=corpus_id).first()
    if corpus is None:
        return
    if chosen is None:
        chosen = before.options if (before := current_run(corpus)) else {}
    options = Options(**{name: value for name, value in chosen.items() if name != "languages"})
    languages = chosen.get("languages", [])
    if options.method != "graph" and not languages:
        languages = [base_language(corpus.source_language), base_language(corpus.target_language)]
    stored = stored_texts(corpus.documents.ready(), languages)
    if not stored and languages:
        raise UserError(
            message(
                "The corpus %(corpus)s has no documents in %(languages)s to cluster.",
                corpus=corpus.name,
                languages=listed(languages),
            )
        )
    if not stored:
        raise UserError(message("The corpus %(corpus)s has no documents in it to cluster.", corpus=corpus.name))
    texts, changeset = list(stored.values()), latest_changeset(corpus.lexicon)
    clustering = cluster_texts(texts, options, corpus.lexicon, changeset)
    labels = label_clusters(texts, clustering, corpus.lexicon.stop_terms())
    run = Run(corpus=corpus, actor=step.job.actor, options=chosen | {"languages": languages}, changeset=changeset)
    runs.store(run, stored, clustering, labels)
    with step.commit():
        runs.publish(run)
        step.report(clusters=len(clustering.clusters), clustered_documents=len(texts) - run.unassigned_count)


@job_step("topics.place")
def place_documents(step: RunningStep, corpus_id: int) -> None:
    run = Run.objects.filter(corpus=corpus_id, current=True).first()
    if run is None:
        return
    from lexicon.topics.clustering.placement import new_memberships

    memberships = new_memberships(run)
    with step.commit():
        Membership.objects.bulk_create(memberships, batch_size=2000)
        if memberships:
            step.report(placed_in_clusters=len({membership.document_id for membership in memberships}))
