from django.urls import path

from lexicon.operations import withdrawal
from lexicon.operations.purge import views as purge

app_name = "operations"
urlpatterns = [
    path("l/<slug:lexicon>/corpora/documents/<int:pk>/withdraw/", withdrawal.withdraw, name="withdraw"),
    path("l/<slug:lexicon>/corpora/<int:pk>/delete/", withdrawal.delete, name="delete_corpus"),
    path("l/<slug:lexicon>/corpora/purges/", purge.purges, name="purges"),
]
