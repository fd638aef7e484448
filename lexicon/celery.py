import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexicon.settings")
# Django's checks would load every view into each worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("termloom", include=["lexicon.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
