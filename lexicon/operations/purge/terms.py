"""Traces that are single terms: what reviewers and clusterings attached to terms that only the documents had."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from django.db.models import Exists, OuterRef

from lexicon.corpora import former_documents
from lexicon.corpora.fingerprints import text_batches
from lexicon.mining.models import Candidate
from lexicon.operations.purge.places import row_place
from lexicon.operations.purge.traces import Trace
from lexicon.operations.purge.wording import Wording
from lexicon.questions.models import Post, Question
from lexicon.review.models import Assignment, Comment, Flag
from lexicon.topics.models import Cluster, WordPair
from lexicon.translation.check.dismissals import dismissals_from
from lexicon.translation.models import Dismissal


def dismissals(wording: Wording) -> Iterator[Trace]:
    target = wording.target
    sentences = chain.from_iterable(map(former_documents.wording, target.ids))
    for pk, is_secret in dismissals_from(
        target.lexicon, sentences, wording.own.shared, wording.surviving_text()
    ).items():
        row = Dismissal.objects.filter(pk=pk)
        if is_secret:
            yield Trace(row_place(Dismissal, pk), erase=row.delete)
        else:
            yield Trace(row_place(Dismissal, pk, "passages"), erase=partial(row.update, passages=b""))


def questions(wording: Wording) -> Iterator[Trace]:
    """People typed these terms, and one that no document has is the usual case. So it goes only on evidence:
    the documents hold it, or its question quotes them. Call it before their text and the quotations are erased.
    """
    posts = Post.objects.filter(question__lexicon=wording.target.lexicon)
    rows = list(posts.values_list("pk", "target", "question", "question__source", "quotation"))
    suspects = wording.terms_only_here(term for _, target, _, source, _ in rows for term in (source, target))
    sentences = chain.from_iterable(map(former_documents.wording, wording.target.ids if suspects else ()))
    secret: set[str] = set()
    for batch in text_batches(sentences):
        text = "\n".join(batch).casefold()
        secret |= {term for term in suspects if term.casefold() in text}
    for *_, source, quotation in rows:
        if source in suspects and source in quotation and len(wording.own.found_in([quotation])):
            secret.add(source)
    for question, source in {(question, source) for _, _, question, source, _ in rows if source in secret}:
        yield Trace(row_place(Question, question), source, erase=Question.objects.filter(pk=question).delete)
    for pk, target, *_ in rows:
        if target in secret:
            erase = partial(Post.objects.filter(pk=pk).update, target="")
            yield Trace(row_place(Post, pk, "target"), target, erase=erase)


def terms(wording: Wording, *, mined_again: bool) -> Iterator[Trace]:
    """Once the corpora are `mined_again`, a term that is still a candidate is known to be another document's too."""
    lexicon = wording.target.lexicon
    candidates = Candidate.objects.current().filter(lexicon=lexicon, source_key=OuterRef("source_key"))
    gone = [~Exists(candidates)] if mined_again else []
    sources = [
        (Comment.objects.filter(*gone, lexicon=lexicon), "source"),
        (Assignment.objects.filter(*gone, lexicon=lexicon), "source_key"),
        (Flag.objects.filter(lexicon=lexicon), "target"),
        (WordPair.objects.filter(run__corpus__lexicon=lexicon), "first"),
        (WordPair.objects.filter(run__corpus__lexicon=lexicon), "second"),
    ]
    deleted = [(rows.model, *row) for rows, column in sources for row in rows.values_list("pk", column)]
    rivals = list(Comment.objects.filter(lexicon=lexicon).values_list("pk", "target"))
    clusters = Cluster.objects.filter(run__corpus__lexicon=lexicon).values_list("pk", "labels")
    labels = [(pk, term) for pk, by_language in clusters for _, label in by_language for term in label]
    secret = wording.terms_only_here(row[-1] for row in (*deleted, *rivals, *labels))
    for model, pk, term in deleted:
        if term in secret:
            yield Trace(row_place(model, pk), term, erase=model._base_manager.filter(pk=pk).delete)
    for pk, term in rivals:
        if term in secret:
            erase = partial(Comment.objects.filter(pk=pk).update, target="")
            yield Trace(row_place(Comment, pk, "target"), term, erase=erase)
    for pk, term in labels:
        if term in secret:
            yield Trace(row_place(Cluster, pk, "labels"), term, erase=partial(_erase_label, pk, term))


def _erase_label(cluster_id: int, term: str) -> None:
    for cluster in Cluster.objects.filter(pk=cluster_id):
        kept = [(language, [one for one in label if one != term]) for language, label in cluster.labels]
        cluster.labels = [(language, label) for language, label in kept if label]
        cluster.save(update_fields=["labels"])
