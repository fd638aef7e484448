from argparse import ArgumentParser
from typing import Any

from lexicon import commands
from lexicon.notifications.activation import activate, deactivate, is_active
from lexicon.notifications.models import Delivery, Subscription, Webhook


class Command(commands.Command):
    help = "Show whether digests and webhooks are sent, pause them, or resume them after a restore."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", nargs="?", choices=["pause", "resume"])

    def handle(self, *args: Any, action: str | None, **options: Any) -> None:
        if action:
            {"pause": deactivate, "resume": activate}[action]()
        digests = Subscription.objects.exclude(frequency=Subscription.Frequency.NEVER).count()
        waiting = Delivery.objects.exclude(due_at=None).count()
        self.stdout.write(
            f"Notifications are {'sent' if is_active() else 'paused'}. "
            f"Digests: {digests:,}. Webhooks: {Webhook.objects.count():,}. Deliveries that wait: {waiting:,}."
        )
