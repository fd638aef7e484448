"""What a purge would erase, row by row, and what it would leave."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from lexicon.access.models import Lexicon
from lexicon.messages import Message, Text, message
from lexicon.operations.purge import files, tables, terms
from lexicon.operations.purge.targets import Target
from lexicon.operations.purge.traces import Trace
from lexicon.operations.purge.wording import Wording


@dataclass(frozen=True)
class Preview:
    erased: list[tuple[Text, str]]  # Each place, with the text that goes from it. An entry's history counts as one.
    out_of_reach: list[Text]
    sharers: list[Text]

    @classmethod
    def of(cls, target: Target) -> Self:
        wording = Wording(target)
        traces = [*tables.quotations(wording), *terms.dismissals(wording), *terms.terms(wording, mined_again=False)]
        traces += [*terms.questions(wording), *files.files(wording)]
        others = dict(Lexicon.objects.exclude(pk=target.lexicon.pk).values_list("pk", "name"))

        def place(trace: Trace) -> Text:
            if trace.lexicon_id not in others:
                return trace.place
            return message("%(lexicon)s: %(place)s", lexicon=others[trace.lexicon_id], place=trace.place)

        erased = dict.fromkeys((place(trace), trace.excerpt) for trace in traces if trace.erase)
        left = [place(trace) for trace in (*traces, *unknown_wording(wording)) if not trace.erase]
        return cls(list(erased), left, [shared_wording(*sharer) for sharer in wording.sharers])


def shared_wording(number: str, share: int) -> Message:
    return message("%(number)s has %(share)s%% of the same wording, and keeps it.", number=number, share=share)


def unknown_wording(wording: Wording) -> Iterator[Trace]:
    for number in wording.unknown:
        yield Trace(
            message(
                "Any quotations and copies of %(number)s, which Termloom 0.1.0 withdrew (ingest it again to find them)",
                number=number,
            )
        )
    for number in wording.too_large:
        yield Trace(
            message(
                "Any excerpts of %(number)s, which is too large "
                "(ingest it again as smaller files, and purge them with it)",
                number=number,
            )
        )
