"""The theme for the pages that other packages add to the admin, and permissions in the reader's language."""

from typing import Any

import allauth.account.admin
import allauth.socialaccount.admin  # noqa: F401 (each registers its models, which get the theme below)
import django.contrib.auth.admin  # noqa: F401
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy, gettext_noop
from django_celery_beat.admin import CrontabScheduleAdmin, PeriodicTaskAdmin
from django_celery_beat.models import CrontabSchedule, PeriodicTask, SolarSchedule
from unfold.admin import ModelAdmin

from lexicon.access.models import Member

_ACTIONS = {
    "add": gettext_noop("Can add %(model)s"),
    "change": gettext_noop("Can change %(model)s"),
    "delete": gettext_noop("Can delete %(model)s"),
    "view": gettext_noop("Can view %(model)s"),
}


class NamedPermissions:
    """Django stores the names of permissions in English. Those of tables that the admin lacks would do nothing."""

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        field = super().formfield_for_manytomany(db_field, request, **options)  # type: ignore[misc]
        if db_field.related_model is Permission:
            shown = Q()
            models: list[Any] = [*admin.site._registry, Member]
            for model in models:
                shown |= Q(content_type__app_label=model._meta.app_label, content_type__model=model._meta.model_name)
            field.queryset = Permission.objects.filter(shown).select_related("content_type")
            field.label_from_instance = _permission_name
        return field


def _permission_name(permission: Permission) -> str:
    action = _ACTIONS.get(permission.codename.partition("_")[0])
    return gettext(action) % {"model": permission.content_type.name} if action else permission.name


# Without the sentence that describes a cron line, which is only ever in English.
_OPTIONS: dict[type, dict[str, Any]] = {
    CrontabSchedule: {"list_display": ["__str__"], "fields": CrontabScheduleAdmin.fields[1:], "readonly_fields": []},
    PeriodicTask: {
        "change_form_template": None,
        "fieldsets": [
            (title, options | {"fields": [name for name in options["fields"] if name != "crontab_translation"]})
            for title, options in PeriodicTaskAdmin.fieldsets
        ],
    },
}

# Solar schedules need a library that Termloom does not install.
admin.site.unregister([User, SolarSchedule])
for _model, _plain in list(admin.site._registry.items()):
    if not isinstance(_plain, ModelAdmin):
        for _field in _model._meta.fields:
            if isinstance(_field.verbose_name, str):
                _field.verbose_name = gettext_lazy(_field.verbose_name)
        admin.site.unregister(_model)
        admin.site.register(
            _model, type(type(_plain).__name__, (NamedPermissions, type(_plain), ModelAdmin), _OPTIONS.get(_model, {}))
        )
