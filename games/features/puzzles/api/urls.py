from django.urls import path

from games.features.puzzles.api import views

urlpatterns = [
    path("puzzles/<slug:date>", views.PuzzleView.as_view()),
    path("puzzles/<slug:date>/attempts", views.AttemptsView.as_view()),
]
