from django.urls import path

from games.web import views

urlpatterns = [path("", views.client, name="client")]
