from django.urls import path

from lexicon.topics import views

app_name = "topics"

urlpatterns = [
    path("l/<slug:lexicon>/clusters/", views.clusters, name="clusters"),
    path("l/<slug:lexicon>/clusters/<int:pk>/", views.cluster, name="cluster"),
    path("l/<slug:lexicon>/clusters/corpora/<int:pk>/start/", views.start, name="start"),
    path("l/<slug:lexicon>/clusters/corpora/<int:pk>/schedule/", views.schedule, name="schedule"),
    path("l/<slug:lexicon>/clusters/jobs/<int:pk>/", views.progress, name="progress"),
    path("l/<slug:lexicon>/clusters/runs/<int:pk>/", views.run, name="run"),
    path("l/<slug:lexicon>/clusters/runs/<int:pk>/pairs/", views.word_pairs, name="word_pairs"),
    path("l/<slug:lexicon>/clusters/runs/<int:pk>/use/", views.use_run, name="use_run"),
    path("l/<slug:lexicon>/clusters/runs/<int:pk>/delete/", views.delete_run, name="delete_run"),
]
