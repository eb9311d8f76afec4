from django.urls import URLPattern

of_event: list[URLPattern] = []
