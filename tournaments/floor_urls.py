from django.urls import URLPattern

site: list[URLPattern] = []
public: list[URLPattern] = []
staff: list[URLPattern] = []
