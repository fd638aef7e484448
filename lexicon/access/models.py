from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from lexicon.access.preferences import Preferences as Preferences
from lexicon.access.tokens import Token as Token


class Role(models.IntegerChoices):
    """Ordered: each role may do all that the lower ones may."""

    VIEWER = 1
    REVIEWER = 2
    CURATOR = 3


class Lexicon(models.Model):
    """A termbase with its corpora and its team. Access control keeps one client's from the next."""

    name = models.CharField(max_length=100, unique=True)
    slug = models.SlugField(max_length=100, unique=True)
    description = models.CharField(max_length=300, blank=True)
    second_approval = models.BooleanField(
        "require a second approval",
        default=False,
        help_text="New terms, and changes to usages and definitions, wait until another person approves them.",
    )
    stop_list = models.TextField(blank=True, help_text="Terms that mining should never propose, one on each line.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("site:dashboard", args=[self.slug])

    def stop_terms(self) -> list[str]:
        lines = (line.strip() for line in self.stop_list.splitlines())
        return list(dict.fromkeys(line for line in lines if line))


class Member(models.Model):
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "user"], name="one_role_per_member")]

    def __str__(self) -> str:
        return f"{self.user} in {self.lexicon}"


class Invitation(models.Model):
    """A link that admits one person. Only its hash is kept, so a copy of the database admits nobody."""

    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    note = models.CharField(max_length=100, blank=True)
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation to {self.lexicon}"
