"""Whether this installation sends at all. A restored one does not, since the original may still be running."""

from lexicon.notifications.models import Activation


def is_active() -> bool:
    return Activation.objects.exists()


def activate() -> None:
    Activation.objects.get_or_create(pk=1)


def deactivate() -> None:
    Activation.objects.all().delete()
