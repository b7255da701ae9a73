from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils import translation
from django.utils.http import urlencode

from turtlerace.core.admin.links import unlink_forbidden
from turtlerace.core.admin.pages import BaseAdmin
from turtlerace.core.lanes import Lane, in_lane
from turtlerace.core.problems import Invalid

MOST_FOUND = 20  # of each kind


class Site(admin.AdminSite):
    site_header = site_title = "Turtle Race admin"
    index_title = "Overview"
    index_template = "admin/overview.html"
    enable_nav_sidebar = False  # the board and the lists need the width
    password_change_form = AdminPasswordChangeForm

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def in_english(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            translation.activate("en")
            # Postgres raises on a NUL, wherever it is compared.
            if "%00" in request.get_full_path() + request.POST.urlencode():
                raise Invalid
            response = view(request, *args, **kwargs)
            if isinstance(response, TemplateResponse) and not request.user.is_superuser:
                response.add_post_render_callback(partial(unlink_forbidden, request))
            return response

        return super().admin_view(in_english, cacheable)

    @in_lane(Lane.PASSWORDS)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        translation.activate("en")
        return super().login(request, extra_context)

    @in_lane(Lane.PASSWORDS)
    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Django 5.2's own has no way to choose the form."""
        return PasswordChangeView.as_view(
            form_class=self.password_change_form,
            success_url=reverse("admin:password_change_done"),
            extra_context=self.each_context(request),
        )(request)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        listed = super().get_app_list(request, app_label)
        return sorted(listed, key=lambda app: app["app_label"] not in ("games", "players"))

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        viewable = self._viewable(request)
        status_lines = [line for pages in viewable for line in pages.status_lines()]
        status_lines.sort(key=lambda line: not line.is_urgent)
        panels = [
            render_to_string(template, context, request)
            for pages in viewable
            for template, context in pages.panels(request)
        ]
        return super().index(request, {"status_lines": status_lines, "panels": panels})

    def get_urls(self) -> list[Any]:
        return [path("search/", self.admin_view(self.search), name="search"), *super().get_urls()]

    def search(self, request: HttpRequest) -> HttpResponse:
        query = request.GET.get("q", "").strip()
        kinds = [_found(pages, request, query) for pages in self._viewable(request) if query]
        context = {"title": "Search", "query": query, "kinds": list(filter(None, kinds))}
        return TemplateResponse(request, "admin/found.html", self.each_context(request) | context)

    def _viewable(self, request: HttpRequest) -> list[BaseAdmin[Any]]:
        ours = [pages for pages in self._registry.values() if isinstance(pages, BaseAdmin)]
        return [pages for pages in ours if pages.has_view_permission(request)]


def _found(pages: BaseAdmin[Any], request: HttpRequest, query: str) -> dict[str, Any] | None:
    if (named := pages.named_like(query)) is None:
        return None
    rows = list(named.order_by(*pages.get_ordering(request))[: MOST_FOUND + 1])
    lines = [(pages.describe(row), pages.url("change", row.pk)) for row in rows[:MOST_FOUND]]
    more = rows[MOST_FOUND:] and f"{pages.url('changelist')}?{urlencode({'q': query})}"
    return {"title": pages.opts.verbose_name_plural, "rows": lines, "more": more} if rows else None
