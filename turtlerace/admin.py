"""What all of the admin's pages have in common."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, ClassVar, Self, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin import apps
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import translation
from django.utils.text import capfirst

from turtlerace.problems import Invalid, NotFound, Problem

M = TypeVar("M", bound=Model)

COUNT_UP_TO = 1000


class Config(apps.AdminConfig):
    default_site = "turtlerace.admin.Site"


class Refused(Problem):
    code = "refused"


@dataclass(frozen=True)
class Concern:
    """A line of the first page."""

    subject: str
    state: str
    url: str
    is_urgent: bool

    @classmethod
    def about(cls, subject: str, rows: QuerySet[Any], url: str) -> Self:
        count = rows[:COUNT_UP_TO].count()
        state = f"{count}+" if count == COUNT_UP_TO else str(count or "none")
        return cls(subject, state, url, is_urgent=count > 0)


class Site(admin.AdminSite):
    site_header = site_title = "Turtle Race admin"
    index_title = "Overview"
    index_template = "admin/overview.html"
    enable_nav_sidebar = False  # the board and the lists need the width

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def in_english(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            translation.activate("en")
            # Postgres raises on a NUL, wherever it is compared.
            if "%00" in request.get_full_path() + request.POST.urlencode():
                raise Invalid
            return view(request, *args, **kwargs)

        return super().admin_view(in_english, cacheable)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        translation.activate("en")
        return super().login(request, extra_context)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        listed = super().get_app_list(request, app_label)
        return sorted(listed, key=lambda app: app["app_label"] not in ("games", "players"))

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        concerns = [
            concern
            for pages in self._registry.values()
            if isinstance(pages, BaseAdmin) and pages.has_view_permission(request)
            for concern in pages.concerns()
        ]
        concerns.sort(key=lambda concern: not concern.is_urgent)
        return super().index(request, {"concerns": concerns})


class CappedPaginator(Paginator[Any]):
    """An exact count would read the whole table."""

    object_list: QuerySet[Any]
    cap = COUNT_UP_TO

    @cached_property
    def count(self) -> int:
        return self.object_list.values("pk")[: self.cap].count()


class FixedOrderList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        """Django obeys `?o=` even for a column that is not sortable."""
        return list(self.model_admin.get_ordering(request))


class Operation(forms.Form):
    """A button on a row's page, with the form that confirms it."""

    slug: ClassVar[str]
    label: ClassVar[str]
    effect: ClassVar[str]
    permissions: ClassVar[list[str]]
    result_template: ClassVar[str] = ""
    level = messages.SUCCESS

    def __init__(self, request: HttpRequest, target: Any, data: Any = None) -> None:
        super().__init__(data)
        self.staff, self.target = request.user, target

    def applies(self) -> bool:
        """Whether to offer it. The service has the last word."""
        return True

    def is_permitted(self) -> bool:
        return self.staff.has_perms(self.permissions)

    def perform(self) -> str:
        """Says what was done, for the admin's history, or raises a Problem."""
        raise NotImplementedError


class BaseAdmin(admin.ModelAdmin[M]):
    """Lists that ask only what an index answers, and nothing that a URL makes up."""

    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()
    change_form_template = "admin/row.html"
    operations: ClassVar[list[type[Operation]]] = []
    # A search is for an exact id in one column, or else for a player's name.
    search_by_id: str | None = None
    search_by_player: str | None = None

    def concerns(self) -> Iterable[Concern]:
        return ()

    def url(self, page: str, *args: object) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{page}", args=args)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return FixedOrderList

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> CappedPaginator:
        """The count reaches a little beyond the page asked for, so that one can page on."""
        paginator = CappedPaginator(queryset, per_page)
        if (page := request.GET.get("p", "")).isdecimal() and len(page) < 5:
            paginator.cap += int(page) * per_page
        return paginator

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any of a model's own columns, so `?seed__startswith=` would be answered."""
        filters: Iterable[Any] = self.list_filter
        return lookup in [
            f"{f}__exact" if isinstance(f, str) else f.parameter_name for f in filters
        ]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [field for field in (self.search_by_id, self.search_by_player) if field]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        if self.search_by_id and (found := queryset.filter(**{self.search_by_id: term})).exists():
            return found, False
        if self.search_by_player and (player := get_user_model().objects.named(term).first()):
            return queryset.filter(**{self.search_by_player: player.pk}), False
        return queryset.none(), False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.operation_view)
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path(f"<object_id>/{kind.slug}/", view, {"kind": kind}, name=f"{prefix}_{kind.slug}")
            for kind in self.operations
        ] + super().get_urls()

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        if row := context["original"]:
            operations = [kind(request, row) for kind in self.operations]
            context["title"] = f"{capfirst(self.opts.verbose_name)}: {row}"
            context["subtitle"] = None
            context["has_operations"] = bool(operations)
            context["buttons"] = [
                (operation.label, self.url(operation.slug, row.pk))
                for operation in operations
                if operation.applies() and operation.is_permitted()
            ]
        return super().render_change_form(request, context, *args, **kw)

    def operation_view(
        self, request: HttpRequest, object_id: str, kind: type[Operation]
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, unquote(object_id))) is None:
            raise NotFound
        operation = kind(request, row, request.POST if request.method == "POST" else None)
        if not operation.is_permitted():
            raise PermissionDenied
        context = self.admin_site.each_context(request)
        context |= {"title": kind.label, "opts": self.opts, "original": row, "operation": operation}
        if not operation.is_valid():
            return render(request, "admin/confirm.html", context)
        try:
            with transaction.atomic():
                done = operation.perform()
                self.log_change(request, row, done)
        except Problem as refusal:
            messages.error(request, f"Nothing was done. {refusal}")
        else:
            if kind.result_template:
                return render(request, kind.result_template, context)
            messages.add_message(request, operation.level, done)
        if self.get_object(request, str(row.pk)):
            return redirect(self.url("change", row.pk))
        return redirect(self.url("changelist"))


class ReadOnlyAdmin(BaseAdmin[M]):
    """Shows only the columns that it names, so a new secret column stays unseen."""

    def get_fields(self, request: HttpRequest, obj: M | None = None) -> Any:
        return self.fields or self.list_display

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False
