from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from lexicon.access.models import Lexicon, Role


class LexiconForm(forms.ModelForm[Lexicon]):
    class Meta:
        model = Lexicon
        fields = ["name", "description"]

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class SettingsForm(LexiconForm):
    class Meta:
        model = Lexicon
        fields = ["name", "description", "second_approval", "stop_list"]
        help_texts = {
            "second_approval": _(
                "Every change to the approved entries waits until another person approves it. "
                "So does switching this off."
            )
        }


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"), choices=Role.choices, coerce=lambda value: Role(int(value)), initial=Role.REVIEWER
    )


class InvitationForm(RoleForm):
    note = forms.CharField(label=_("For whom"), max_length=100, required=False, help_text=_("Only curators see this."))


class AccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": "", "email": _("Optional. It lets you reset a forgotten password.")}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email and User.objects.filter(email__iexact=email).exists():
            raise forms.ValidationError(_("An account has this address already. Sign in with it instead."))
        return email
