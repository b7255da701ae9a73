"""What an organiser may do with pupils' accounts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.core.models import Game
from games.core.services.locking import game_transaction
from games.features.clubs import limits, problems, selectors
from games.features.clubs.models import Club, Membership
from games.features.clubs.notifications import ClubChanged, PupilChanged
from games.features.clubs.services import clubs, pupil_names
from games.features.clubs.services.locking import locked_club
from players import codes, naming
from players.limits import CLASS_AT_ADDRESS, network_number
from players.locking import hold_all, locked_if_active
from players.models import Player
from players.models.player import NO_PUPILS, known_to
from players.notifications import inbox
from players.notifications.notify import notify
from players.problems import GuestNotAllowed, LimitReached
from players.services import deletions, tokens
from players.services.accounts import refusing_bad_name
from turtlerace.core.problems import Invalid, NotFound


class Fate(StrEnum):
    DELETE = "delete"
    RELEASE = "release"


class Card(NamedTuple):
    username: str
    code: str


def preview(*, club_id: str, organiser: Player, lines: Sequence[str]) -> list[pupil_names.Proposal]:
    if not selectors.require_organiser(club_id, organiser).club.is_private:
        raise problems.ClubNotPrivate
    if organiser.is_guest:
        raise GuestNotAllowed
    naming.require_unmuted(organiser)
    return pupil_names.propose(lines, club_id, organiser)


def enrol(*, club_id: str, organiser: Player, lines: Sequence[str], client: str) -> list[Card]:
    """Make all of them or none."""
    understood = preview(club_id=club_id, organiser=organiser, lines=lines)
    if refused := [f"{each.name}: {each.problem}" for each in understood if each.problem]:
        raise Invalid.field("names", *refused)
    fresh = [codes.new_code() for _each in understood]
    digests = list(map(codes.digest_of, fresh))  # slow, so before any lock
    with transaction.atomic():
        organiser = locked_if_active(organiser)
        with locked_club(club_id) as club:
            # Again, because another list may have been added meanwhile.
            named = preview(club_id=club_id, organiser=organiser, lines=lines)
            _require_room(club, len(named))
            limits.NEW_PUPILS_BY_PLAYER.spend(organiser.pk, uses=len(named))
            if club.chat == Game.Chat.FREE and not club.pupils.exists():
                clubs.set_chat(club, Game.Chat.PHRASES, by=organiser)
            pupils = [
                _create(club, each.username or "", digest, organiser)
                for each, digest in zip(named, digests, strict=True)
            ]
            Membership.objects.bulk_create(Membership(club=club, player=each) for each in pupils)
            _tell_organisers(club, organiser)
    CLASS_AT_ADDRESS.grant(club_id, client)
    return [Card(pupil.username, code) for pupil, code in zip(pupils, fresh, strict=True)]


def renew_code(*, club_id: str, organiser: Player, username: str, client: str) -> Card:
    code = codes.new_code()
    digest = codes.digest_of(code)
    with _changing(club_id, organiser, username, PupilChanged.Change.CODE) as pupil:
        pupil.code_digest = digest
        pupil.save(update_fields=["code_digest"])
        tokens.revoke_all(player=pupil)
    CLASS_AT_ADDRESS.grant(club_id, client)
    return Card(pupil.username, code)


def rename(*, club_id: str, organiser: Player, username: str, new_name: str) -> None:
    with _changing(club_id, organiser, username, PupilChanged.Change.NAME) as pupil:
        naming.require_unmuted(organiser)
        if Player.objects.twins(new_name, known_to(organiser)).exclude(pk=pupil.pk).exists():
            taken = _("That name, or one that looks like it, is taken. Choose another.")
            raise Invalid.field("new_name", taken)
        pupil.username = new_name
        try:
            pupil.clean()
            pupil.save_unless_name_taken()
        except ValidationError as error:
            raise Invalid.field("new_name", *error.messages) from None


def release(*, club_id: str, organiser: Player, username: str) -> Player:
    with _changing(club_id, organiser, username, PupilChanged.Change.RELEASED) as pupil:
        _release(pupil)
    return pupil


def delete(*, club_id: str, organiser: Player, username: str) -> None:
    club = selectors.require_organiser(club_id, organiser).club
    if (pupil := Player.objects.named(username, Q(pupil_of=club_id)).first()) is None:
        raise NotFound
    deletions.delete_account(player=pupil)
    _tell_organisers(club, organiser)


@game_transaction()
def close_club(*, club_id: str, player: Player, fate: Fate | None) -> None:
    club = selectors.require_owner(club_id, player).club
    hold_all(club.pupils.values_list("pk", flat=True))
    with locked_club(club_id) as club:
        selectors.require_owner(club_id, player)
        if fate is None and club.pupils.exists():
            raise problems.ClubHasPupils
        for pupil in club.pupils.order_by("pk") if fate == Fate.RELEASE else []:
            _release(pupil)
            _tell_pupil(pupil, club, PupilChanged.Change.RELEASED, player)
        clubs.close(club, by=player)


def _require_room(club: Club, count: int) -> None:
    if club.pupils.count() + count > limits.MAX_PUPILS:
        raise LimitReached(_("A club has at most %(most)d pupils.") % {"most": limits.MAX_PUPILS})
    if club.memberships.count() + count > limits.MAX_MEMBERS:
        detail = _("This club is full: a club has at most %(most)d members.")
        raise problems.ClubFull(detail % {"most": limits.MAX_MEMBERS})


def _create(club: Club, username: str, digest: str, organiser: Player) -> Player:
    pupil = Player(
        username=username,
        pupil_of=club,
        code_digest=digest,
        is_listed=False,
        guest_network=network_number(f"organiser {organiser.pk}"),
        language=organiser.language,
        time_zone=organiser.time_zone,
    )
    pupil.set_unusable_password()
    pupil.save()
    return pupil


def _release(pupil: Player) -> None:
    """They keep their code, and stay out of search. Their name must now be free on the site."""
    others = (NO_PUPILS | Q(pupil_of=pupil.pupil_of_id)) & ~Q(pk=pupil.pk)
    pupil.username = pupil_names.first_free(pupil.username, others, set())
    pupil.pupil_of, pupil.guest_network = None, None
    with refusing_bad_name():
        pupil.save_unless_name_taken()


@contextmanager
def _changing(
    club_id: str, organiser: Player, username: str, change: PupilChanged.Change
) -> Iterator[Player]:
    with game_transaction():
        selectors.require_organiser(club_id, organiser)
        named = Player.objects.named(username, Q(pupil_of=club_id))
        if (pupil := named.select_for_update(no_key=True).first()) is None:
            raise NotFound
        with locked_club(club_id) as club:
            limits.PUPIL_CHANGES_BY_PLAYER.spend(organiser.pk)
            yield pupil
            _tell_pupil(pupil, club, change, organiser)
            _tell_organisers(club, organiser)


def _tell_pupil(pupil: Player, club: Club, change: PupilChanged.Change, by: Player) -> None:
    notify([PupilChanged(pupil, {"club": club.pk, "change": change.value}, by)])
    inbox.report_account_change(pupil.pk)


def _tell_organisers(club: Club, by: Player) -> None:
    clubs.notify_organisers(ClubChanged, club, by, change=ClubChanged.Change.PUPILS.value)
