from django.urls import path

from lexicon.jobs import views

app_name = "jobs"

urlpatterns = [
    path("l/<slug:lexicon>/jobs/", views.jobs, name="jobs"),
    path("l/<slug:lexicon>/jobs/<int:pk>/", views.job, name="job"),
    path("l/<slug:lexicon>/jobs/<int:pk>/cancel/", views.cancel, name="cancel"),
    path("l/<slug:lexicon>/jobs/<int:pk>/retry/", views.retry, name="retry"),
]
