from lexicon.jobs.steps import Task


def clustering_task(corpus_id: int) -> Task:
    return Task("lexicon.topics.steps.cluster_corpus", {"corpus_id": corpus_id}, "Clustering")


def placement_task(corpus_id: int) -> Task:
    return Task("lexicon.topics.pipeline.place_documents", {"corpus_id": corpus_id}, "Placing documents in clusters")


def place_documents(step: object, corpus_id: int) -> None:
    """No corpus has clusters yet."""
