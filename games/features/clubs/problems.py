"""Why a request about a club is refused, in words for players."""

from django.utils.translation import gettext_lazy as _

from turtlerace.core.problems import Problem


class NotOrganiser(Problem):
    status = 403
    code = "not_organiser"
    detail = _("Only an organiser may do that.")


class NotOwner(Problem):
    status = 403
    code = "not_owner"
    detail = _("Only the club's owner may do that.")


class AlreadyMember(Problem):
    code = "already_member"
    detail = _("You are a member of this club already.")


class RemovedFromClub(Problem):
    code = "removed_from_club"
    detail = _("You were removed from this club. Only a link from an organiser can bring you back.")


class ClubFull(Problem):
    code = "club_full"
    detail = _("This club has as many members as a club may.")


class TooManyClubs(Problem):
    code = "too_many_clubs"
    detail = _("You are in as many clubs as one player may be. Leave one first.")


class OwnerNeeded(Problem):
    code = "owner_needed"
    detail = _("A club needs an owner. Hand it over to another member first.")


class ClubNotPrivate(Problem):
    code = "club_not_private"
    detail = _("Only a private club can have pupils. Make one for your class.")


class ClubHasPupils(Problem):
    code = "club_has_pupils"
    detail = _("This club has pupils. Say whether to delete them or to release them.")


class MemberIsPupil(Problem):
    code = "member_is_pupil"
    detail = _("A pupil has no role, and no account outside the club. Release or delete them.")


class NameTakenInClub(Problem):
    code = "name_taken_in_club"
    detail = _("A member of this club has a name like yours. Ask an organiser to rename them.")
