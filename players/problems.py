from django.utils.translation import gettext_lazy as _

from turtlerace.core.problems import Problem

SUSPENDED = _("This account is suspended. Ask whoever runs this site about it.")


class InvalidCredentials(Problem):
    status = 401
    code = "invalid_credentials"
    detail = _("The name or the password is wrong.")


class WrongPassword(Problem):
    status = 403
    code = "wrong_password"
    detail = _("That is not your current password.")


class RegistrationClosed(Problem):
    status = 403
    code = "registration_closed"
    detail = _("This server takes no new players. Ask its operator for an account.")


class GuestNotAllowed(Problem):
    status = 403
    code = "guest_not_allowed"
    detail = _("A guest cannot do this. Sign up first: you keep your games.")


class PupilNotAllowed(Problem):
    status = 403
    code = "pupil_not_allowed"
    detail = _("A pupil's account cannot do this.")


class NotAGuest(Problem):
    code = "not_a_guest"
    detail = _("You have already signed up.")


class InvalidLink(Problem):
    status = 400
    code = "invalid_link"
    detail = _("This link is incomplete, used or too old. Ask for a new one.")


class BirthYearLocked(Problem):
    code = "birth_year_locked"
    detail = _("The year of birth can be set only once.")


class BotStatusLocked(Problem):
    code = "bot_status_locked"
    detail = _("A bot account stays one for good.")


class NothingToVerify(Problem):
    code = "nothing_to_verify"
    detail = _("You have no unverified address. Set one first.")


class StaffAccount(Problem):
    code = "staff_account"
    detail = _("An admin's account can be deleted only in the admin, by another admin.")


class LimitReached(Problem):
    code = "limit_reached"
    detail = _("You have as many of these as one player may. Delete one first.")


class LastSuperuser(Problem):
    code = "last_superuser"
    detail = _("This is the site's only superuser. Make someone else a superuser first.")


class Muted(Problem):
    status = 403
    code = "muted"
    detail = _(
        "A moderator has muted you for a time, so you can write no message or name, and can "
        "invite only those who follow you. Your inbox says for how long."
    )
