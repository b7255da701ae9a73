"""What the pages of every model have in common."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst

from turtlerace.core.admin.audit import AuditedAdmin, record
from turtlerace.core.admin.lists import CappedPaginator, FixedOrderList
from turtlerace.core.admin.operations import Operation
from turtlerace.core.admin.status import Panel, StatusLine
from turtlerace.core.lanes import in_lane
from turtlerace.core.models import AuditEntry
from turtlerace.core.problems import NotFound, Problem
from turtlerace.core.registry import Registry
from turtlerace.core.search import words_within

M = TypeVar("M", bound=Model)

MAX_PLAYERS_FOUND = 200


class BaseAdmin(AuditedAdmin[M]):
    """Lists that use only indexed queries, and refuse filters that they do not declare."""

    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()
    change_form_template = "admin/row.html"
    operations: ClassVar[Registry[type[Operation]]] = Registry()
    # A search is for an exact id in one column, or else for a folded name or a player's name.
    search_by_id: str | None = None
    search_by_name: str | None = None
    search_by_player: str | None = None

    def status_lines(self) -> Iterable[StatusLine]:
        return ()

    def panels(self, request: HttpRequest) -> Iterable[Panel]:
        return ()

    def named_like(self, term: str) -> QuerySet[M] | None:
        """The rows with these words in their own name, for a model that has names."""
        if not (column := self.search_by_name):
            return None
        # The first condition is that of a partial index.
        rows = self.model._default_manager.exclude(**{column: ""})
        return rows.filter(words_within(column, term))

    def describe(self, row: M) -> str:
        """A row's line in the results of the site's search."""
        return str(row)

    def url(self, page: str, *args: object) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{page}", args=args)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> M | None:
        try:
            return super().get_object(request, object_id, from_field)
        except OverflowError:  # from SQLite, for a key that is itself a foreign key
            return None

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
        if self.search_by_id:
            found = queryset.filter(**{f"{self.search_by_id}__in": {term, term.lower()}})
            if found.exists():
                return found, False
        if not self.search_by_player:
            return queryset.none(), False
        player_ids = self.find_players(term)
        theirs = {f"{self.search_by_player}__in": player_ids}
        if (named := self.named_like(term)) is not None:
            owned = self.model._default_manager.filter(**theirs).values("pk")
            return queryset.filter(pk__in=owned.union(named.values("pk"))), False
        found = queryset.filter(**theirs)
        # One row can belong to several of them, as a game does.
        return found.distinct() if len(player_ids) > 1 else found, False

    def find_players(self, term: str) -> list[int]:
        """The player of that whole name, or else those whose names have such words."""
        players = get_user_model().objects
        whole = list(players.named(term, among=Q()).values_list("pk", flat=True))
        return whole or list(
            players.matching(term).values_list("pk", flat=True)[:MAX_PLAYERS_FOUND]
        )

    def get_urls(self) -> list[URLPattern]:
        return [*map(self._route_of, self.operations.values()), *super().get_urls()]

    def _route_of(self, kind: type[Operation]) -> URLPattern:
        view = in_lane(kind.lane)(self.admin_site.admin_view(self.operation_view))
        name = f"{self.opts.app_label}_{self.opts.model_name}_{kind.slug}"
        return path(f"<object_id>/{kind.slug}/", view, {"kind": kind}, name=name)

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        if row := context["original"]:
            operations = [kind(request, row) for kind in self.operations.values()]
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
            operation.prepare()
            done = _perform_once(operation)
        except Problem as refusal:
            messages.error(request, f"Nothing was done. {refusal}")
        else:
            if kind.result_template:
                return render(request, kind.result_template, context)
            messages.add_message(request, operation.level, done)
        if self.get_object(request, str(row.pk)):
            return redirect(self.url("change", row.pk))
        return redirect(self.url("changelist"))


def _perform_once(operation: Operation) -> str:
    """Perform an operation. A form that is sent again gets the first answer, and does nothing."""
    # A result is made afresh each time that it is shown, so each time is recorded.
    submission = None if operation.result_template else operation.cleaned_data["submission"]
    earlier = AuditEntry.objects.exclude(submission=None).filter(submission=submission)
    try:
        with transaction.atomic():
            done = operation.perform()
            staff, row = operation.staff, operation.target
            record(staff, row, done, player=operation.player, submission=submission)
            return done
    except (IntegrityError, Problem):  # either way, this attempt has been rolled back
        if first := earlier.first():
            return first.message
        raise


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
