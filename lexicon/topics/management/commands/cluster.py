import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.core.management.base import CommandParser

from clustering.documents import Clustering, Member, WordPair
from clustering.options import METHODS, Options
from extraction.languages import base_language
from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.access.models import Lexicon
from lexicon.corpora.lookup import corpus_named, language_code
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.side_files import notes_on, without_side_files
from lexicon.formats.tables.writing import check_table_path, write_table
from lexicon.formats.texts import shortened
from lexicon.jobs.terminal import run_to_end
from lexicon.topics.clustering.texts import Text, stored_texts
from lexicon.topics.models import Run
from lexicon.topics.pipeline import checked_options, start_clustering

_CLUSTERS_IN_SUMMARY = 40
_OPTIONS = ("method", "clusters", "embeddings", "model", "alpha", "beta", "sigma", "min_documents", "seed")


@dataclass(frozen=True)
class _Result:
    texts: list[Text]
    clustering: Clustering
    labels: list[list[tuple[str, list[str]]]]
    names: list[str]


class Command(commands.Command):
    help = "Group documents by topic, across languages. With --corpus the run is a job, and is stored for the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="*", metavar="PATH", help="patents, or JSON Lines with id, lang and text")
        parser.add_argument("--corpus", help="cluster this corpus instead of files")
        parser.add_argument("--lexicon", help="the corpus's lexicon, and the one whose entries link the languages")
        parser.add_argument("--clusters", type=int, metavar="K", help="how many (default: the graph method chooses)")
        parser.add_argument("--languages", help="take only documents in these, such as en,es")
        parser.add_argument("--method", choices=METHODS, help="direct and star are the paper's (default: graph)")
        parser.add_argument("--embeddings", action="store_true", help="add a multilingual sentence encoder")
        parser.add_argument("--model", help="the encoder, by its name on the Hugging Face hub or its folder")
        parser.add_argument("--seed", type=int, help="for the random starts (default: 0)")
        parser.add_argument("--encoding", help="of JSON Lines files (default: detected)")
        parser.add_argument("-o", "--output", metavar="FILE", help="write every membership to .tsv, .csv or .xlsx")
        paper = parser.add_argument_group("direct and star")
        paper.add_argument("--alpha", type=float, help=f"least likeness in spelling (default: {Options.alpha})")
        paper.add_argument("--beta", type=float, help=f"least cosine of a thematic pair (default: {Options.beta})")
        paper.add_argument("--sigma", type=float, help=f"least cosine within a star (default: {Options.sigma})")
        paper.add_argument("--min-documents", type=int, metavar="N", help="a rarer word makes no thematic pair")
        paper.add_argument("--pairs", metavar="FILE", help="write the word pairs that were used")

    def handle(self, *args: Any, **given: Any) -> None:
        if bool(given["paths"]) == bool(given["corpus"]):
            raise UserError("Give either files to cluster or --corpus.")
        options = checked_options(**{name: given[name] for name in _OPTIONS})
        if given["pairs"] and options.method == "graph":
            raise UserError("Only --method direct and --method star use word pairs.")
        if options.method == "star" and options.clusters:
            self.stderr.write("Star finds its own number of clusters, by --sigma; --clusters is ignored.")
        for path in filter(None, (given["output"], given["pairs"])):
            check_table_path(path)
        names = (given["languages"] or "").split(",")
        languages = sorted({base_language(language_code(name.strip())) for name in names if name.strip()})
        self._failed = False
        result = (self._of_corpus if given["corpus"] else self._of_files)(given, options, languages)
        if given["pairs"]:
            _write_pairs(given["pairs"], result)
        if given["output"]:
            write_table(given["output"], ("id", "cluster", "language", "typicality", "label"), _rows(result))
        else:
            self._print_clusters(result)
        ending = f"written to {given['output']}" if given["output"] else "-o FILE writes every membership"
        self.stdout.write(
            f"Clusters: {len(result.labels):,}. Documents: {len(result.texts):,}, "
            f"of which {len(_unassigned(result)):,} unassigned ({ending})."
        )
        if self._failed:
            sys.exit(2)

    def _of_files(self, given: dict[str, Any], options: Options, languages: list[str]) -> _Result:
        from lexicon.topics.clustering.analysis import cluster_texts
        from lexicon.topics.clustering.files import read_texts
        from lexicon.topics.clustering.labels import label_clusters

        lexicon = (
            lexicon_named(given["lexicon"]) if given["lexicon"] else Lexicon.objects.filter(name="default").first()
        )
        files, left_out = without_side_files(find_inputs(given["paths"], given["encoding"]))
        notes = notes_on(left_out)
        texts, failures = read_texts(files, languages, notes)
        for note in shortened(notes):
            self.stderr.write(f"Note: {note}")
        for failure in failures:
            self.stderr.write(str(failure))
            self._failed = True
        if failures and not texts:
            sys.exit(2)
        if missing := sorted(set(languages) - {text.language for text in texts}):
            raise UserError(f"No document is in {' or '.join(missing)}.")
        self.progress(f"Clustering {len(texts):,} documents")
        clustering = cluster_texts(texts, options, lexicon)
        labels = label_clusters(texts, clustering, lexicon.stop_terms() if lexicon else ())
        return _Result(texts, clustering, labels, [""] * len(labels))

    def _of_corpus(self, given: dict[str, Any], options: Options, languages: list[str]) -> _Result:
        corpus = corpus_named(lexicon_named(given["lexicon"] or "default"), given["corpus"])
        job = start_clustering(corpus, options, actor=None, languages=languages)
        run_to_end(job)
        return _stored_result(corpus.clustering_runs.filter(finished__gte=job.started).earliest("finished"))

    def _print_clusters(self, result: _Result) -> None:
        shown = list(zip(result.clustering.clusters, result.labels, result.names, strict=True))[:_CLUSTERS_IN_SUMMARY]
        for number, (members, label, name) in enumerate(shown, 1):
            mix = sorted(Counter(result.texts[member.document].language for member in members).items())
            sizes = ", ".join(f"{language} {count:,}" for language, count in mix)
            self.stdout.write(f"{number}. {name + ': ' if name else ''}{len(members):,} documents ({sizes})")
            for language, terms in label:
                self.stdout.write(f"   {language}: {', '.join(terms[:6])}")
            self.stdout.write(f"   typical: {', '.join(result.texts[member.document].name for member in members[:3])}")


def _stored_result(run: Run) -> _Result:
    texts = stored_texts(run.corpus.documents.ready(), run.options["languages"])
    places = {pk: place for place, pk in enumerate(texts)}
    clusters = list(run.clusters.order_by("number"))
    members = [
        [Member(places[pk], typicality) for pk, typicality in rows if pk in places]
        for cluster in clusters
        for rows in [cluster.memberships.order_by("-typicality", "pk").values_list("document", "typicality")]
    ]
    pairs = [
        WordPair(pair.first, pair.second, pair.similarity, pair.kind == pair.Kind.THEMATIC, pair.document_count)
        for pair in run.word_pairs.order_by("pk")
    ]
    labels, names = [cluster.labels for cluster in clusters], [cluster.name for cluster in clusters]
    return _Result(list(texts.values()), Clustering(members, pairs), labels, names)


def _unassigned(result: _Result) -> list[Text]:
    assigned = {member.document for members in result.clustering.clusters for member in members}
    return [text for place, text in enumerate(result.texts) if place not in assigned]


def _rows(result: _Result) -> Iterator[tuple[str, int | str, str, float | str, str]]:
    clusters = zip(result.clustering.clusters, result.labels, result.names, strict=True)
    for number, (members, label, name) in enumerate(clusters, 1):
        title = name or " / ".join(", ".join(terms[:3]) for _, terms in label)
        for place, typicality in members:
            yield result.texts[place].name, number, result.texts[place].language, typicality, title
    for text in _unassigned(result):
        yield text.name, "", text.language, "", ""


def _write_pairs(path: str, result: _Result) -> None:
    rows = (
        (
            pair.first,
            pair.second,
            "thematic" if pair.thematic else "orthographic",
            round(pair.similarity, 4),
            pair.documents,
        )
        for pair in sorted(result.clustering.pairs, key=lambda pair: -pair.documents)
    )
    write_table(path, ("first", "second", "kind", "similarity", "documents"), rows)
