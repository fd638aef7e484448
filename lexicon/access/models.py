from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lexicon.access.preferences import Preferences as Preferences
from lexicon.access.tokens import Token as Token
from lexicon.messages import Message, message


class Role(models.IntegerChoices):
    """Ordered: each role may do all that the lower ones may."""

    VIEWER = 1, _("Viewer")
    REVIEWER = 2, _("Reviewer")
    CURATOR = 3, _("Curator")

    @property
    def word(self) -> Message:
        """As it stands within a sentence."""
        return [message("viewer"), message("reviewer"), message("curator")][self - 1]


class Lexicon(models.Model):
    """A termbase with its corpora and its team. Access control keeps one client's from the next."""

    name = models.CharField(_("name"), max_length=100, unique=True)
    slug = models.SlugField(_("slug"), max_length=100, unique=True)
    description = models.CharField(pgettext_lazy("lexicon", "description"), max_length=300, blank=True)
    second_approval = models.BooleanField(
        _("require a second approval"),
        default=False,
        help_text=_("New terms, and changes to usages and definitions, wait until another person approves them."),
    )
    stop_list = models.TextField(
        _("stop list"), blank=True, help_text=_("Terms that mining should never propose, one on each line.")
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name = _("lexicon")
        verbose_name_plural = _("lexicons")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("site:dashboard", args=[self.slug])

    def stop_terms(self) -> list[str]:
        lines = (line.strip() for line in self.stop_list.splitlines())
        return list(dict.fromkeys(line for line in lines if line))


class Member(models.Model):
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="members", verbose_name=_("lexicon"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships", verbose_name=_("user")
    )
    role = models.PositiveSmallIntegerField(_("role"), choices=Role)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "user"], name="one_role_per_member")]
        verbose_name = _("member")
        verbose_name_plural = _("members")

    def __str__(self) -> str:
        return str(message("%(name)s in %(lexicon)s", name=self.user, lexicon=self.lexicon))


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
