from lexicon.messages import Message, Text


class UserError(Exception):
    """A mistake that the user can put right. Its message is one line that names the cause."""

    @property
    def text(self) -> Text:
        """What to store, or to put in another message. `str()` is in the language of the present reader."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], Message) else str(self)
