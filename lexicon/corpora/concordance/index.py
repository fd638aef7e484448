"""The concordance's index. Trigram indexes cannot serve the one- and two-character words of Japanese and Chinese.

The grams of a search key are its wide characters, the bigrams that begin with one, and runs of four narrow ones. For
each gram, a segment lists the groups of 16 pairs that hold it. The index only narrows a search, and pairs that it does
not cover yet are read in full, so a result is always complete.
"""

import zlib
from collections.abc import Iterator

import numpy as np
from django.db.models import Max
from numpy.typing import NDArray

from lexicon.corpora.concordance.keys import Codes, codes_of, key_codes
from lexicon.corpora.models import Corpus, IndexBucket, IndexSegment, SentencePair
from lexicon.database import bulk_insert
from lexicon.jobs.registry import Task, job_step
from lexicon.jobs.steps import RunningStep

# A posting is 8 bits of a gram's hash that choose its bucket, 22 more bits of the hash, and 10 bits for the group.
_GROUP_BITS = 10
_GROUP_SIZE = 16
_SEGMENT_SIZE = _GROUP_SIZE << _GROUP_BITS
_HASH_BITS = 30
_BUCKETS = 256
_FIRST_WIDE = 0x2E80
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_GRAMS_TRIED = 4
_PAIRS_AT_ONCE = 512  # Their arrays stay in the processor's cache.
_ROWS_PER_READ = 200
_NO_END = 2**63 - 1


@job_step("corpora.plan_index")
def plan_index(step: RunningStep, corpus_id: int) -> None:
    step.then(index_tasks(corpus_id))


def index_tasks(corpus_id: int) -> list[Task]:
    """What completes the index, in any order and beside any step that only reads pairs. Hold the corpus's lock."""
    segments = IndexSegment.objects.filter(corpus=corpus_id)
    covered = segments.aggregate(last=Max("last"))["last"] or 0
    ids = SentencePair.objects.filter(corpus=corpus_id).order_by("pk").values_list("pk", flat=True)
    while some := list(ids.filter(pk__gt=covered)[:_SEGMENT_SIZE]):
        covered = segments.create(corpus_id=corpus_id, first=some[0], last=some[-1]).last
    return [build_segment.task(pk) for pk in segments.filter(group_starts=None).values_list("pk", flat=True)]


@job_step("corpora.build_index_segment")
def build_segment(step: RunningStep, segment_id: int) -> None:
    segment = IndexSegment.objects.filter(pk=segment_id, group_starts=None).first()
    if segment is None:
        return
    pairs = SentencePair.objects.filter(corpus=segment.corpus_id, pk__range=(segment.first, segment.last))
    rows = list(pairs.order_by("pk").values_list("pk", "source", "target"))
    buckets = [(segment_id, number, postings) for number, postings in _buckets(rows)]
    with step.commit():
        bulk_insert(IndexBucket, ["segment", "number", "postings"], buckets)
        segment.group_starts = np.array([pk for pk, _, _ in rows[::_GROUP_SIZE]], "<i8").tobytes()
        segment.save()


def forget(corpus: Corpus, first: int, last: int) -> None:
    """Empty the segments that cover these pairs, so that not even hashes of their text stay. The next job refills."""
    segments = corpus.index_segments.filter(first__lte=last, last__gte=first)
    segments.update(group_starts=None)
    IndexBucket.objects.filter(segment__in=segments).delete()


def likely_pairs(corpus: Corpus, keys: list[str], after: int) -> Iterator[tuple[int, str, str]]:
    """(id, source, target) in order of id: among them every counted pair above `after` that has all the search keys."""
    pairs = SentencePair.objects.filter(
        corpus=corpus, standing=SentencePair.Standing.COUNTED, alignment__batch__isnull=False
    ).order_by("pk")
    for first, last in _likely_ranges(corpus, keys, after):
        while rows := list(
            pairs.filter(pk__range=(first, last)).values_list("pk", "source", "target")[:_ROWS_PER_READ]
        ):
            yield from rows
            if len(rows) < _ROWS_PER_READ:
                break
            first = rows[-1][0] + 1


def _likely_ranges(corpus: Corpus, keys: list[str], after: int) -> Iterator[tuple[int, int]]:
    hashes = np.concatenate([_telling_grams(key) for key in keys])
    segments = list(corpus.index_segments.filter(last__gt=after).order_by("first"))
    buckets = IndexBucket.objects.filter(number__in=(hashes >> (32 - _GROUP_BITS)).tolist())
    for start in range(0, len(segments), 16):
        some = segments[start : start + 16]
        rows = buckets.filter(segment__in=some).values_list("segment", "number", "postings")
        postings = {(segment_id, number): bytes(packed) for segment_id, number, packed in rows}
        for segment in some:
            for first, last in _ranges(segment, hashes, postings):
                if last > after:
                    yield max(first, after + 1), last
    yield (segments[-1].last if segments else after) + 1, _NO_END


def _ranges(
    segment: IndexSegment, hashes: NDArray[np.uint64], postings: dict[tuple[int, int], bytes]
) -> list[tuple[int, int]]:
    if segment.group_starts is None or not len(hashes):
        return [(segment.first, segment.last)]
    starts = np.frombuffer(segment.group_starts, "<i8")
    possible = np.ones(len(starts), bool)
    for gram in hashes.tolist():
        number, rest = divmod(gram << _GROUP_BITS, 1 << 32)
        if (segment.pk, number) not in postings:
            return []
        bucket = _unpacked(postings[segment.pk, number])
        holding = np.zeros(len(starts), bool)
        holding[bucket[bucket >> _GROUP_BITS == rest >> _GROUP_BITS] - rest] = True
        possible &= holding
        if not possible.any():
            return []
    ends = np.append(starts[1:] - 1, segment.last)
    # Neighbouring groups make one range.
    opens, closes = possible & ~np.append(False, possible[:-1]), possible & ~np.append(possible[1:], False)
    return list(zip(starts[opens].tolist(), ends[closes].tolist(), strict=True))


def _grams(key: Codes) -> list[tuple[NDArray[np.uint64], NDArray[np.bool_]]]:
    """For the lengths 1, 2 and 4: the hash of the run at each offset, and whether that is a gram. NUL parts texts."""
    size, codes = len(key), np.concatenate([key, np.zeros(3, np.uint64)])
    wide, present = codes >= _FIRST_WIDE, codes > 0
    narrow = present & ~wide
    one = codes[:size] * _MIXER
    two = (one + codes[1:-2]) * _MIXER
    four = ((two + codes[2:-1]) * _MIXER + codes[3:]) * _MIXER
    return [
        (one >> (64 - _HASH_BITS), wide[:size]),
        (two >> (64 - _HASH_BITS), wide[:size] & present[1:-2]),
        (four >> (64 - _HASH_BITS), narrow[:size] & narrow[1:-2] & narrow[2:-1] & narrow[3:]),
    ]


def _telling_grams(key: str) -> NDArray[np.uint64]:
    """A few of the longer grams, spread over the key."""
    single, *longer = (hashes[is_gram] for hashes, is_gram in _grams(codes_of(key)))
    hashes = np.concatenate(longer) if any(map(len, longer)) else single
    return hashes[:: len(hashes) // _GRAMS_TRIED + 1]


def _postings(rows: list[tuple[int, str, str]], first: int) -> NDArray[np.uint64]:
    """`first` is the place of the first row in its segment."""
    key = key_codes([text.replace("\0", "") + "\0" for row in rows for text in row[1:]])
    lengths = np.diff(np.flatnonzero(key == 0)[1::2], prepend=-1)
    groups = np.repeat(np.arange(first, first + len(rows), dtype=np.uint64) // _GROUP_SIZE, lengths)
    return np.concatenate([(hashes << _GROUP_BITS | groups).compress(is_gram) for hashes, is_gram in _grams(key)])


def _buckets(rows: list[tuple[int, str, str]]) -> Iterator[tuple[int, bytes]]:
    parts = [_postings(rows[start : start + _PAIRS_AT_ONCE], start) for start in range(0, len(rows), _PAIRS_AT_ONCE)]
    postings = np.concatenate([np.empty(0, np.uint64), *parts])
    del parts
    postings.sort()
    postings = postings.compress(np.append(True, postings[1:] != postings[:-1])[: len(postings)])
    bounds = np.searchsorted(postings, np.arange(1, _BUCKETS, dtype=np.uint64) << 32)
    for number, bucket in enumerate(np.split(postings.astype(np.uint32), bounds)):
        if len(bucket):
            gaps = np.diff(bucket, prepend=np.uint32(0)).astype("<u4")
            # Byte by byte, because the high bytes of most gaps are zero and pack to almost nothing.
            yield number, zlib.compress(gaps.view(np.uint8).reshape(-1, 4).T.tobytes(), 1)


def _unpacked(packed: bytes) -> NDArray[np.int64]:
    planes = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(4, -1)
    return np.cumsum(planes.T.copy().view("<u4").ravel(), dtype=np.int64)
