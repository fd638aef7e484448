"""What readers say of the parts of a file that they leave out."""

from lexicon.messages import Message, Text, message


def about(name: str, note: Text) -> Message:
    """A note such as "has no claims" has no subject, which is the name of its file or publication."""
    return message("%(name)s %(note)s", name=name, note=note)
