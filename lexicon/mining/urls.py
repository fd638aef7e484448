from django.urls import path

from lexicon.mining.views import runs, validators

app_name = "mining"

urlpatterns = [
    path("l/<slug:lexicon>/runs/", runs.runs, name="runs"),
    path("l/<slug:lexicon>/runs/<int:pk>/", runs.run, name="run"),
    path("l/<slug:lexicon>/validators/", validators.validators, name="validators"),
    path("l/<slug:lexicon>/validators/shipped/switch/", validators.switch, name="restore_validator"),
    path("l/<slug:lexicon>/validators/<int:pk>/", validators.validator, name="validator"),
    path("l/<slug:lexicon>/validators/<int:pk>/switch/", validators.switch, name="switch_validator"),
]
