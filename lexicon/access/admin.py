"""The theme for the pages that other packages add to the admin."""

import allauth.account.admin
import allauth.socialaccount.admin  # noqa: F401 (each registers its models, which get the theme below)
import django.contrib.auth.admin  # noqa: F401
import django_celery_beat.admin  # noqa: F401
from django.contrib import admin
from django.contrib.auth.models import User
from unfold.admin import ModelAdmin

admin.site.unregister(User)
for _model, _plain in list(admin.site._registry.items()):
    if not isinstance(_plain, ModelAdmin):
        admin.site.unregister(_model)
        admin.site.register(_model, type(type(_plain).__name__, (type(_plain), ModelAdmin), {}))
