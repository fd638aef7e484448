"""Accounts and lexicons for superusers, and the theme for the pages that other packages add to the admin."""

from typing import Any

import allauth.account.admin
import allauth.socialaccount.admin  # noqa: F401 (each registers its models, which are dressed below)
import django.contrib.auth.admin
import django_celery_beat.admin  # noqa: F401
from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpRequest
from unfold.admin import ModelAdmin, TabularInline
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from lexicon.access.models import Lexicon, Member

admin.site.unregister(User)
for _model, _plain in list(admin.site._registry.items()):
    if not isinstance(_plain, ModelAdmin):
        admin.site.unregister(_model)
        admin.site.register(_model, type(type(_plain).__name__, (type(_plain), ModelAdmin), {}))


class MemberInline(TabularInline):  # type: ignore[misc]
    model = Member
    extra = 0


@admin.register(User)
class UserAdmin(django.contrib.auth.admin.UserAdmin[User], ModelAdmin):  # type: ignore[misc]
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    list_display = ["username", "email", "is_active", "is_superuser", "last_login"]
    filter_horizontal = []
    inlines = [MemberInline]


@admin.register(Lexicon)
class LexiconAdmin(ModelAdmin):  # type: ignore[misc]
    list_display = ["name", "slug", "second_approval", "created_at"]
    search_fields = ["name"]
    prepopulated_fields = {"slug": ["name"]}
    inlines = [MemberInline]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A lexicon's history is never pruned."""
        return False
