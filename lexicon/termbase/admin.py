"""Accounts and lexicons for superusers. What they change here goes into the lexicons' histories too."""

from contextlib import AbstractContextManager
from typing import Any

import django.contrib.auth.admin
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from unfold.admin import ModelAdmin, TabularInline
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from lexicon.access.admin import NamedPermissions  # It also takes the stock page for accounts away.
from lexicon.access.models import Lexicon, Member
from lexicon.messages import message
from lexicon.termbase.administration.members import recording_members
from lexicon.termbase.administration.settings import change_settings


def _recorded(request: HttpRequest, *lexicons: Lexicon) -> AbstractContextManager[None]:
    assert isinstance(request.user, User)
    return recording_members(lexicons or Lexicon.objects.all(), actor=request.user, origin=message("Administration"))


class AccountForm(UserChangeForm):  # type: ignore[misc]
    def __init__(self, *data: Any, **options: Any) -> None:
        super().__init__(*data, **options)
        # The theme's own sentence is in no catalogue.
        self.fields["password"].help_text = format_html(
            '{} <a href="../password/" class="text-primary-600 dark:text-primary-500">{}</a>',
            gettext("The password is not stored, and cannot be shown."),
            gettext("Set a new password"),
        )


class MemberInline(TabularInline):  # type: ignore[misc]
    model = Member
    extra = 0


@admin.register(User)
class UserAdmin(NamedPermissions, django.contrib.auth.admin.UserAdmin[User], ModelAdmin):  # type: ignore[misc]
    form = AccountForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    list_display = ["username", "email", "is_active", "is_superuser", "last_login"]
    filter_horizontal = []
    inlines = [MemberInline]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        with _recorded(request):
            super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        with _recorded(request):
            super().save_related(request, form, formsets, change)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        with _recorded(request):
            super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        with _recorded(request):
            super().delete_queryset(request, queryset)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Not one's own account, which the history is about to name as the actor."""
        return obj != request.user and super().has_delete_permission(request, obj)


@admin.register(Lexicon)
class LexiconAdmin(ModelAdmin):  # type: ignore[misc]
    list_display = ["name", "slug", "second_approval", "created_at"]
    search_fields = ["name"]
    inlines = [MemberInline]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Lexicon | None = None) -> dict[str, list[str]]:
        return {} if obj else {"slug": ["name"]}

    def get_readonly_fields(self, request: HttpRequest, obj: Lexicon | None = None) -> list[str]:
        """These are changed on the lexicon's own page, which tells of a colleague's change and asks for approval."""
        return ["name", "description", "second_approval", "stop_list"] if obj else []

    def save_model(self, request: HttpRequest, obj: Lexicon, form: Any, change: bool) -> None:
        assert isinstance(request.user, User)
        if change:
            change_settings(obj, {"slug": obj.slug}, actor=request.user)
        else:
            obj.save()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        with _recorded(request, form.instance):
            super().save_related(request, form, formsets, change)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A lexicon's history is never pruned."""
        return False
