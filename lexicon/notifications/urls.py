from django.urls import path

from lexicon.notifications.digests import views as digests
from lexicon.notifications.webhooks import views as webhooks

app_name = "notifications"
urlpatterns = [
    path("digest/", digests.digest, name="digest"),
    path("digest/stop/<slug:key>/", digests.stop_digest, name="stop_digest"),
    path("l/<slug:lexicon>/webhooks/", webhooks.webhooks, name="webhooks"),
    path("l/<slug:lexicon>/webhooks/<int:pk>/", webhooks.webhook, name="webhook"),
]
