"""What people are shown for the codes that the termbase stores. In English, most read as the code itself."""

from lexicon.messages import Message, Text, in_context, message

LOCAL_CURATOR = "Local curator"

# Forms, the API and mining know these reasons by their English.
REJECTION_REASONS: dict[str, Message] = {
    reason.code: reason
    for reason in (
        message("Wrong translation"),
        message("Not a term"),
        message("Part of a longer term"),
        message("Too general"),
        message("Against the client's usage"),
    )
}

# As nouns inside a sentence.
ATTRIBUTES: dict[str, Message] = {
    "term": in_context("attribute", "term"),
    "field": in_context("attribute", "subject field"),
    "definition": in_context("attribute", "definition"),
    "note": in_context("attribute", "note"),
    "usage": in_context("attribute", "usage"),
    "state": in_context("attribute", "state"),
    "part_of_speech": in_context("attribute", "part of speech"),
    "context": in_context("attribute", "context"),
}

_WORDS = {
    one.code: one
    for one in (
        in_context("status", "preferred"),
        in_context("status", "admitted"),
        in_context("status", "deprecated"),
        in_context("status", "forbidden"),
        in_context("status", "allowed"),
        in_context("status", "proposed"),
        in_context("status", "approved"),
        in_context("status", "accepted"),
        in_context("status", "rejected"),
        in_context("status", "corrected"),
        in_context("status", "added"),
        in_context("status", "changed"),
        in_context("status", "removed"),
        in_context("status", "on"),
        in_context("status", "off"),
        in_context("status", "viewer"),
        in_context("status", "reviewer"),
        in_context("status", "curator"),
        in_context("status", "administrator"),
        in_context("status", "deactivated"),
    )
}


def word(code: str) -> Text:
    """For a usage, a state, a verdict, what a change did to an entry, a switch or a member's standing."""
    return _WORDS.get(code, code)


def person(name: str) -> Text:
    """For a stored actor's name."""
    return message("Local curator") if name == LOCAL_CURATOR else name
