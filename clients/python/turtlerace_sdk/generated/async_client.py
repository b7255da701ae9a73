"""Written by generate.py. Do not edit."""

from collections.abc import AsyncIterator
from typing import Any, Unpack

from turtlerace_sdk.calls import Call, segment
from turtlerace_sdk.generated import types as t
from turtlerace_sdk.transport import AsyncTransport


class AsyncClient(AsyncTransport):
    """One method for each operation of the API."""

    async def register(self, **body: Unpack[t.Registration]) -> t.Account:
        """Register.

        An address is sent a link to verify it. No other mail goes to it until then."""
        answer: t.Account = await self._json(Call("POST", "/accounts", body=body))
        return answer

    async def request_password_reset(self, **body: Unpack[t.ResetRequest]) -> None:
        """Ask for a password reset link.

        The answer is the same whether or not anyone has verified this address.

        Nothing is sent by a site whose `GET /site` has `mail` false."""
        answer: None = await self._json(Call("POST", "/accounts/forgot-password", body=body))
        return answer

    async def reset_password(self, **body: Unpack[t.Reset]) -> None:
        """Set a new password from a reset link.

        The link works once, for three hours. Tokens are revoked, and webhooks switched off."""
        answer: None = await self._json(Call("POST", "/accounts/reset-password", body=body))
        return answer

    async def verify_email(self, **body: Unpack[t.Link]) -> None:
        """Verify an address."""
        answer: None = await self._json(Call("POST", "/accounts/verify-email", body=body))
        return answer

    def list_apps(self) -> AsyncIterator[t.App]:
        """The apps that I have registered."""
        answer: AsyncIterator[t.App] = self._list(Call("GET", "/apps"))
        return answer

    async def register_app(self, **body: Unpack[t.NewApp]) -> t.CreatedApp:
        """Register an OAuth app.

        One that another app registers is deleted when that app is disconnected."""
        answer: t.CreatedApp = await self._json(Call("POST", "/apps", body=body))
        return answer

    async def update_app(self, client_id: str, **body: Unpack[t.PatchedAppChange]) -> t.App:
        """Change my app.

        It keeps its id, its secret and its users. An OAuth app cannot do this."""
        answer: t.App = await self._json(Call("PATCH", f"/apps/{segment(client_id)}", body=body))
        return answer

    async def delete_app(self, client_id: str) -> None:
        """Delete my app.

        Every token that it was given stops working, and its webhooks are removed."""
        answer: None = await self._json(Call("DELETE", f"/apps/{segment(client_id)}"))
        return answer

    async def renew_app_secret(self, client_id: str) -> t.CreatedApp:
        """Give my app a new secret.

        The old one stops working. Its users stay connected. An OAuth app cannot do this."""
        answer: t.CreatedApp = await self._json(Call("POST", f"/apps/{segment(client_id)}/secret"))
        return answer

    def list_clubs(self, **query: Unpack[t.ListClubsQuery]) -> AsyncIterator[t.Club]:
        """List clubs.

        Public clubs and my own, newest first."""
        answer: AsyncIterator[t.Club] = self._list(Call("GET", "/clubs", query=query))
        return answer

    async def create_club(self, **body: Unpack[t.NewClub]) -> t.Club:
        """Make a club."""
        answer: t.Club = await self._json(Call("POST", "/clubs", body=body, takes_key=True))
        return answer

    async def get_club(self, club_id: str, **query: Unpack[t.GetClubQuery]) -> t.Club:
        """See a club.

        To an outsider without its `invite`, a private club does not exist."""
        answer: t.Club = await self._json(Call("GET", f"/clubs/{segment(club_id)}", query=query))
        return answer

    async def update_club(self, club_id: str, **body: Unpack[t.PatchedClubChange]) -> t.Club:
        """Change a club's name, description or chat."""
        answer: t.Club = await self._json(Call("PATCH", f"/clubs/{segment(club_id)}", body=body))
        return answer

    async def close_club(self, club_id: str, **body: Unpack[t.ClubClosing]) -> None:
        """Close a club for good.

        Its waiting tables and unfinished tournaments are cancelled.

        Players keep their own games, and the finished tournaments that they entered."""
        answer: None = await self._json(Call("DELETE", f"/clubs/{segment(club_id)}", body=body))
        return answer

    def list_club_bans(
        self, club_id: str, **query: Unpack[t.ListClubBansQuery]
    ) -> AsyncIterator[t.Person]:
        """The players who are banned from a club."""
        answer: AsyncIterator[t.Person] = self._list(
            Call("GET", f"/clubs/{segment(club_id)}/bans", query=query)
        )
        return answer

    async def ban_from_club(self, club_id: str, username: str) -> None:
        """Keep a player out of a club.

        A member is removed too. No link lets them in until the ban is lifted."""
        answer: None = await self._json(
            Call("PUT", f"/clubs/{segment(club_id)}/bans/{segment(username)}")
        )
        return answer

    async def unban_from_club(self, club_id: str, username: str) -> None:
        """Let a player join a club again."""
        answer: None = await self._json(
            Call("DELETE", f"/clubs/{segment(club_id)}/bans/{segment(username)}")
        )
        return answer

    async def join_club(self, club_id: str, **body: Unpack[t.ClubJoin]) -> t.Club:
        """Join a club."""
        answer: t.Club = await self._json(
            Call("POST", f"/clubs/{segment(club_id)}/join", body=body)
        )
        return answer

    def get_club_leaderboard(
        self, club_id: str, **query: Unpack[t.GetClubLeaderboardQuery]
    ) -> AsyncIterator[t.ClubLeader]:
        """A club's leaderboard.

        Best first, by its games of the last 365 days that had two people or more."""
        answer: AsyncIterator[t.ClubLeader] = self._list(
            Call("GET", f"/clubs/{segment(club_id)}/leaderboard", query=query)
        )
        return answer

    def get_club_league(
        self, club_id: str, **query: Unpack[t.GetClubLeagueQuery]
    ) -> AsyncIterator[t.LeagueStanding]:
        """A club's league table.

        Its members, best first, over its finished tournaments."""
        answer: AsyncIterator[t.LeagueStanding] = self._list(
            Call("GET", f"/clubs/{segment(club_id)}/league", query=query)
        )
        return answer

    async def leave_club(self, club_id: str, **body: Unpack[t.ClubLeaving]) -> None:
        """Leave a club.

        You leave its waiting tables and its tournaments too, and resign against its pupils.

        If the owner leaves, the longest-standing organiser, or else member, becomes the
        owner. So an owner also needs the scope `organise`."""
        answer: None = await self._json(Call("POST", f"/clubs/{segment(club_id)}/leave", body=body))
        return answer

    def list_club_members(
        self, club_id: str, **query: Unpack[t.ListClubMembersQuery]
    ) -> AsyncIterator[t.Member]:
        """A club's members.

        In the order of joining. Those who keep out of search are shown only to members.

        Reading those, or a private club's members, needs the scope `organise`."""
        answer: AsyncIterator[t.Member] = self._list(
            Call("GET", f"/clubs/{segment(club_id)}/members", query=query)
        )
        return answer

    async def set_club_role(
        self, club_id: str, username: str, **body: Unpack[t.PatchedRoleChange]
    ) -> t.Member:
        """Change a member's role, or hand the club over.

        An owner who hands the club over becomes an organiser."""
        answer: t.Member = await self._json(
            Call("PATCH", f"/clubs/{segment(club_id)}/members/{segment(username)}", body=body)
        )
        return answer

    async def remove_club_member(self, club_id: str, username: str) -> None:
        """Remove a member.

        Only the owner removes an organiser. The club gets a new `invite`, their one way back."""
        answer: None = await self._json(
            Call("DELETE", f"/clubs/{segment(club_id)}/members/{segment(username)}")
        )
        return answer

    async def preview_pupils(self, club_id: str, **body: Unpack[t.ClassList]) -> t.ProposedNamePage:
        """See how a list of names is understood.

        It makes nobody."""
        answer: t.ProposedNamePage = await self._json(
            Call("POST", f"/clubs/{segment(club_id)}/pupil-names", body=body)
        )
        return answer

    def list_pupils(
        self, club_id: str, **query: Unpack[t.ListPupilsQuery]
    ) -> AsyncIterator[t.Pupil]:
        """A club's pupils.

        In order of name."""
        answer: AsyncIterator[t.Pupil] = self._list(
            Call("GET", f"/clubs/{segment(club_id)}/pupils", query=query)
        )
        return answer

    async def add_pupils(self, club_id: str, **body: Unpack[t.ClassList]) -> t.LoginCardPage:
        """Make accounts for pupils.

        All of them or none, in that order. A name that is taken gets a number.

        The first pupils lower a club's `chat` to `phrases`. Codes are not kept, so there is
        no `Idempotency-Key`: after a lost answer, list the pupils and give them new codes."""
        answer: t.LoginCardPage = await self._json(
            Call("POST", f"/clubs/{segment(club_id)}/pupils", body=body)
        )
        return answer

    async def rename_pupil(
        self, club_id: str, username: str, **body: Unpack[t.PatchedPupilChange]
    ) -> None:
        """Rename a pupil.

        Their code stays."""
        answer: None = await self._json(
            Call("PATCH", f"/clubs/{segment(club_id)}/pupils/{segment(username)}", body=body)
        )
        return answer

    async def delete_pupil(self, club_id: str, username: str) -> None:
        """Delete a pupil's account.

        Their seats resign and lose the name. It cannot be undone."""
        answer: None = await self._json(
            Call("DELETE", f"/clubs/{segment(club_id)}/pupils/{segment(username)}")
        )
        return answer

    async def renew_pupil_code(self, club_id: str, username: str) -> t.LoginCard:
        """Give a pupil a new code.

        The old code and all of the pupil's tokens end."""
        answer: t.LoginCard = await self._json(
            Call("POST", f"/clubs/{segment(club_id)}/pupils/{segment(username)}/code")
        )
        return answer

    async def release_pupil(self, club_id: str, username: str) -> t.Person:
        """Make a pupil's account an ordinary one.

        They stay in the club and out of search. A name that the site has already gets a
        number.

        Their code still logs in, and is their password until they choose one."""
        answer: t.Person = await self._json(
            Call("POST", f"/clubs/{segment(club_id)}/pupils/{segment(username)}/release")
        )
        return answer

    async def renew_club_invite(self, club_id: str) -> t.Club:
        """Give a club a new link.

        The old `invite` stops working. Members stay."""
        answer: t.Club = await self._json(Call("POST", f"/clubs/{segment(club_id)}/renew-invite"))
        return answer

    async def seat_club_members(self, club_id: str, **body: Unpack[t.NewClubTable]) -> t.Game:
        """Make a table for chosen members.

        The race begins at once. You sit at it only if you name yourself."""
        answer: t.Game = await self._json(
            Call("POST", f"/clubs/{segment(club_id)}/tables", body=body, takes_key=True)
        )
        return answer

    def list_club_talk(self, club_id: str) -> AsyncIterator[t.Talk]:
        """The pupils' tables whose talk can be read.

        The latest 100. `GET /games/{game_id}/messages` has the messages."""
        answer: AsyncIterator[t.Talk] = self._list(Call("GET", f"/clubs/{segment(club_id)}/talk"))
        return answer

    def list_games(self, **query: Unpack[t.ListGamesQuery]) -> AsyncIterator[t.Game]:
        """List games.

        The games that I may see, newest first, each as a whole view. Filters combine."""
        answer: AsyncIterator[t.Game] = self._list(Call("GET", "/games", query=query))
        return answer

    async def create_game(self, **body: Unpack[t.NewGame]) -> t.Game:
        """Make a table.

        You take seat 0. The game starts when its last seat is taken.

        A table that a pupil makes, or is among the `invitees` of, is their club's."""
        answer: t.Game = await self._json(Call("POST", "/games", body=body, takes_key=True))
        return answer

    async def get_game(self, game_id: str, **query: Unpack[t.GetGameQuery]) -> t.Game:
        """See a game.

        Anyone may watch a public game. To outsiders a private one does not exist."""
        answer: t.Game = await self._json(Call("GET", f"/games/{segment(game_id)}", query=query))
        return answer

    async def get_board_png(self, game_id: str, **query: Unpack[t.GetBoardPngQuery]) -> bytes:
        """The board as PNG.

        800 by 640 pixels, and the same for everyone who may see the game."""
        answer: bytes = await self._bytes(
            Call("GET", f"/games/{segment(game_id)}/board.png", query=query)
        )
        return answer

    async def get_board_svg(self, game_id: str, **query: Unpack[t.GetBoardSvgQuery]) -> bytes:
        """The board as SVG.

        It needs no font and no other file."""
        answer: bytes = await self._bytes(
            Call("GET", f"/games/{segment(game_id)}/board.svg", query=query)
        )
        return answer

    async def add_bot(self, game_id: str, **body: Unpack[t.NewBot]) -> t.Game:
        """Give the last free seat to a bot."""
        answer: t.Game = await self._json(
            Call("POST", f"/games/{segment(game_id)}/bots", body=body, takes_key=True)
        )
        return answer

    async def cancel_table(self, game_id: str) -> t.Game:
        """Cancel a waiting table."""
        answer: t.Game = await self._json(Call("POST", f"/games/{segment(game_id)}/cancel"))
        return answer

    async def decline_invitation(self, game_id: str, **body: Unpack[t.Declining]) -> None:
        """Decline an invitation.

        The seat becomes free. Declining a rematch cancels it."""
        answer: None = await self._json(
            Call("POST", f"/games/{segment(game_id)}/decline", body=body)
        )
        return answer

    def list_events(
        self, game_id: str, **query: Unpack[t.ListEventsQuery]
    ) -> AsyncIterator[t.Event]:
        """A game's log.

        The events with `seq` above `after`. The log is gapless, and the same for everyone."""
        answer: AsyncIterator[t.Event] = self._list(
            Call("GET", f"/games/{segment(game_id)}/events", query=query)
        )
        return answer

    async def export_game(self, game_id: str) -> t.Export:
        """Export a game that is over.

        `turtlerace verify` checks the file against its seed."""
        answer: t.Export = await self._json(Call("GET", f"/games/{segment(game_id)}/export"))
        return answer

    async def get_hint(self, game_id: str) -> t.Hint:
        """Ask for a hint.

        Only in an unrated game in which every rival is one of the server's bots.

        The first hint of a turn adds a `hinted` event to the log. Asking again gives the same
        hint."""
        answer: t.Hint = await self._json(Call("GET", f"/games/{segment(game_id)}/hint"))
        return answer

    async def invite_player(self, game_id: str, **body: Unpack[t.Invitation]) -> t.Game:
        """Invite a player by name.

        A seat is held for them until they join or decline."""
        answer: t.Game = await self._json(
            Call("POST", f"/games/{segment(game_id)}/invitations", body=body)
        )
        return answer

    async def join_game(self, game_id: str, **body: Unpack[t.Join]) -> t.Game:
        """Take a seat, or accept an invitation."""
        answer: t.Game = await self._json(
            Call("POST", f"/games/{segment(game_id)}/join", body=body)
        )
        return answer

    async def leave_table(self, game_id: str, **body: Unpack[t.Leaving]) -> None:
        """Leave a waiting table.

        If the host leaves, the next player is host. A table with no player left is cancelled."""
        answer: None = await self._json(Call("POST", f"/games/{segment(game_id)}/leave", body=body))
        return answer

    def list_messages(
        self, game_id: str, **query: Unpack[t.ListMessagesQuery]
    ) -> AsyncIterator[t.Message]:
        """A table's messages.

        Oldest first. Only those with a seat may read them, also after the game.

        Once a race is over, its club's organisers can read what was said with a pupil seated.
        They need the scope `organise` too."""
        answer: AsyncIterator[t.Message] = self._list(
            Call("GET", f"/games/{segment(game_id)}/messages", query=query)
        )
        return answer

    async def send_message(self, game_id: str, **body: Unpack[t.NewMessage]) -> t.Message:
        """Say something at a table.

        The others at the table get a `message` entry in their inbox, and on its stream.

        The phrase `your_move` is for a player who waits for another, once a turn."""
        answer: t.Message = await self._json(
            Call("POST", f"/games/{segment(game_id)}/messages", body=body, takes_key=True)
        )
        return answer

    async def mark_messages_read(self, game_id: str, **body: Unpack[t.MessagesRead]) -> None:
        """Mark a table's messages as read.

        That message and all before it. Their entries leave my inbox."""
        answer: None = await self._json(
            Call("POST", f"/games/{segment(game_id)}/messages/read", body=body)
        )
        return answer

    async def make_move(self, game_id: str, **body: Unpack[t.NewMove]) -> t.Game:
        """Play a card.

        The answer comes once the move is committed. A refusal changes nothing.

        Sending a move again is always safe, because it names its turn."""
        answer: t.Game = await self._json(
            Call("POST", f"/games/{segment(game_id)}/moves", body=body, takes_key=True)
        )
        return answer

    async def mute_table(self, game_id: str) -> None:
        """Mute a table.

        I am told of none of its messages, and their entries leave my inbox. Nobody knows."""
        answer: None = await self._json(Call("PUT", f"/games/{segment(game_id)}/mute"))
        return answer

    async def unmute_table(self, game_id: str) -> None:
        """Unmute a table."""
        answer: None = await self._json(Call("DELETE", f"/games/{segment(game_id)}/mute"))
        return answer

    async def get_notes(self, game_id: str) -> t.Note:
        """My notes on a game.

        Nobody else can read them, even when the game is over."""
        answer: t.Note = await self._json(Call("GET", f"/games/{segment(game_id)}/notes"))
        return answer

    async def replace_notes(self, game_id: str, **body: Unpack[t.NoteChange]) -> t.Note:
        """Write my notes on a game.

        What is left out is cleared. Once the game is over, the guesses stay as they are."""
        answer: t.Note = await self._json(
            Call("PUT", f"/games/{segment(game_id)}/notes", body=body)
        )
        return answer

    async def update_notes(self, game_id: str, **body: Unpack[t.PatchedNoteChange]) -> t.Note:
        """Change a part of my notes on a game.

        What is left out stays, seat by seat, so one device does not undo another's change."""
        answer: t.Note = await self._json(
            Call("PATCH", f"/games/{segment(game_id)}/notes", body=body)
        )
        return answer

    async def set_plan(self, game_id: str, **body: Unpack[t.NewPlan]) -> t.Game:
        """Plan my next moves.

        It replaces any earlier plan. Each move is played the moment that its turn comes.

        Repeat a request only under its `Idempotency-Key`, as the plan may have been played
        since."""
        answer: t.Game = await self._json(
            Call("PUT", f"/games/{segment(game_id)}/plan", body=body, takes_key=True)
        )
        return answer

    async def drop_plan(self, game_id: str) -> None:
        """Drop my plan.

        Once it is answered, no more of the plan is played."""
        answer: None = await self._json(Call("DELETE", f"/games/{segment(game_id)}/plan"))
        return answer

    async def reclaim(self, game_id: str) -> t.Game:
        """Take my seat back from the bot.

        It restarts no clock, and only a move of your own clears your strikes."""
        answer: t.Game = await self._json(Call("POST", f"/games/{segment(game_id)}/reclaim"))
        return answer

    async def rematch(self, game_id: str) -> t.Game:
        """Offer or accept a rematch.

        The answer is the new table. It has the same seats and options, and invites the rest."""
        answer: t.Game = await self._json(Call("POST", f"/games/{segment(game_id)}/rematch"))
        return answer

    async def resign(self, game_id: str, **body: Unpack[t.Resignation]) -> t.Game:
        """Resign for good.

        The view's `you.if_resigned` says beforehand whether the game would go on."""
        answer: t.Game = await self._json(
            Call("POST", f"/games/{segment(game_id)}/resign", body=body)
        )
        return answer

    async def review_game(self, game_id: str) -> t.Review | t.ReviewProgress:
        """The review of a finished game.

        Computed when one of its players first asks. The answer is 202 until it is ready."""
        answer: t.Review | t.ReviewProgress = await self._json(
            Call("GET", f"/games/{segment(game_id)}/review")
        )
        return answer

    async def retry_turn(self, game_id: str, **body: Unpack[t.NewMove]) -> t.RetriedTurn:
        """Try another move in one of my turns of a finished game.

        The coach judges it as it judged the played one. It counts as a hint, for the limit."""
        answer: t.RetriedTurn = await self._json(
            Call("POST", f"/games/{segment(game_id)}/review/attempts", body=body)
        )
        return answer

    async def clear_seat(self, game_id: str, number: int, **body: Unpack[t.SeatClearing]) -> t.Game:
        """Remove a bot, a player or an invitation.

        A removed player cannot join again uninvited, and a private table gets a new `invite`."""
        answer: t.Game = await self._json(
            Call("DELETE", f"/games/{segment(game_id)}/seats/{segment(number)}", body=body)
        )
        return answer

    async def mark_turn_seen(self, game_id: str, **body: Unpack[t.SeenTurn]) -> None:
        """Say that I am looking at my turn.

        Mail and push about this turn then wait 15 minutes, and are not sent if you move."""
        answer: None = await self._json(Call("POST", f"/games/{segment(game_id)}/seen", body=body))
        return answer

    async def start_game(self, game_id: str, **body: Unpack[t.EarlyStart]) -> t.Game:
        """Start with those present.

        The seats close up in their order, so their numbers may change."""
        answer: t.Game = await self._json(
            Call("POST", f"/games/{segment(game_id)}/start", body=body)
        )
        return answer

    def stream_game(
        self, game_id: str, **query: Unpack[t.StreamGameQuery]
    ) -> AsyncIterator[t.Event]:
        """Follow a game.

        Each message has an `Event` as its data, and the event's `seq` as its id.

        The stream closes after the game's last event. Resuming from there gives 204."""
        answer: AsyncIterator[t.Event] = self._stream(
            Call("GET", f"/games/{segment(game_id)}/stream", query=query)
        )
        return answer

    def list_grants(self) -> AsyncIterator[t.Grant]:
        """The apps that may act for me."""
        answer: AsyncIterator[t.Grant] = self._list(Call("GET", "/grants"))
        return answer

    async def revoke_grant(self, client_id: str) -> None:
        """Disconnect an app.

        Its tokens stop working, and what it made for me is removed."""
        answer: None = await self._json(Call("DELETE", f"/grants/{segment(client_id)}"))
        return answer

    async def create_guest(self, **body: Unpack[t.NewGuest]) -> t.Guest:
        """Play as a guest.

        One unseen for 90 days is deleted, unless they have an open game or tournament, a club
        or a verified address."""
        answer: t.Guest = await self._json(Call("POST", "/guests", body=body))
        return answer

    def get_leaderboard(self, **query: Unpack[t.GetLeaderboardQuery]) -> AsyncIterator[t.Leader]:
        """The leaderboard.

        Best first: those with ten rated games, one of them in the last 90 days."""
        answer: AsyncIterator[t.Leader] = self._list(Call("GET", "/leaderboard", query=query))
        return answer

    async def find_match(self, **body: Unpack[t.NewMatch]) -> t.Game:
        """Find a game.

        Seats you at the waiting public table that suits best, or opens one.

        Asking again while it waits gives the same table. At a `live` one, keep your seat by
        fetching the game before `seat_expires_at`, or by following its stream."""
        answer: t.Game = await self._json(Call("POST", "/matches", body=body, takes_key=True))
        return answer

    async def get_me(self) -> t.Account:
        """My account.

        Who the token belongs to."""
        answer: t.Account = await self._json(Call("GET", "/me"))
        return answer

    async def update_me(self, **body: Unpack[t.PatchedAccountChange]) -> t.Account:
        """Change my account.

        A new address is sent a link, and the old one is told. An OAuth app cannot change it."""
        answer: t.Account = await self._json(Call("PATCH", "/me", body=body))
        return answer

    async def delete_me(self, **body: Unpack[t.PasswordConfirmation]) -> None:
        """Delete my account.

        My seats resign and lose my name. My rivals keep their games. It cannot be undone."""
        answer: None = await self._json(Call("DELETE", "/me", body=body))
        return answer

    def list_blocks(self, **query: Unpack[t.ListBlocksQuery]) -> AsyncIterator[t.Relation]:
        """The players whom I have blocked.

        Newest first. No other player can see this list."""
        answer: AsyncIterator[t.Relation] = self._list(Call("GET", "/me/blocks", query=query))
        return answer

    async def block(self, username: str) -> None:
        """Block a player.

        Neither of us can then sit down with, invite or write to the other. They are not told.

        I stop following them, and we are parted at waiting tables. A running game goes on."""
        answer: None = await self._json(Call("PUT", f"/me/blocks/{segment(username)}"))
        return answer

    async def unblock(self, username: str) -> None:
        """Unblock a player."""
        answer: None = await self._json(Call("DELETE", f"/me/blocks/{segment(username)}"))
        return answer

    async def claim_account(self, **body: Unpack[t.Claim]) -> t.Account:
        """Sign up as the guest that I am.

        It is the same account, with its games and this token."""
        answer: t.Account = await self._json(Call("POST", "/me/claim", body=body))
        return answer

    async def download_my_data(self) -> t.PersonalData:
        """Download my data.

        My hand and turtle in running games are included only with the `read` scope as well."""
        answer: t.PersonalData = await self._json(Call("GET", "/me/data"))
        return answer

    def list_follows(self, **query: Unpack[t.ListFollowsQuery]) -> AsyncIterator[t.Relation]:
        """The players whom I follow.

        Newest first. Nobody else can see this list."""
        answer: AsyncIterator[t.Relation] = self._list(Call("GET", "/me/follows", query=query))
        return answer

    async def follow(self, username: str) -> None:
        """Follow a player.

        They are not told."""
        answer: None = await self._json(Call("PUT", f"/me/follows/{segment(username)}"))
        return answer

    async def unfollow(self, username: str) -> None:
        """Stop following a player."""
        answer: None = await self._json(Call("DELETE", f"/me/follows/{segment(username)}"))
        return answer

    def list_inbox(self, **query: Unpack[t.ListInboxQuery]) -> AsyncIterator[t.InboxEntry]:
        """My inbox.

        Newest first. Entries are kept for 90 days."""
        answer: AsyncIterator[t.InboxEntry] = self._list(Call("GET", "/me/inbox", query=query))
        return answer

    async def mark_inbox_read(self, **body: Unpack[t.Read]) -> None:
        """Mark entries as read.

        That entry and all before it. Nothing becomes unread again."""
        answer: None = await self._json(Call("POST", "/me/inbox/read", body=body))
        return answer

    async def mark_entry_seen(self, **body: Unpack[t.SeenEntry]) -> None:
        """Say that I am looking at what an entry is about.

        It is then not pushed, nor mailed in place of the push. It stays unread."""
        answer: None = await self._json(Call("POST", "/me/inbox/seen", body=body))
        return answer

    def stream_inbox(self, **query: Unpack[t.StreamInboxQuery]) -> AsyncIterator[t.InboxEntry]:
        """Follow my inbox, and my turns.

        Each message has an `InboxEntry` as its data. With no id to resume from, it begins
        now.

        `your_turn` has no id. It is sent on connecting for each game that waits for me, and
        whenever a turn comes."""
        answer: AsyncIterator[t.InboxEntry] = self._stream(
            Call("GET", "/me/inbox/stream", query=query)
        )
        return answer

    async def get_ladder(self) -> t.Ladder:
        """Which bots I have beaten."""
        answer: t.Ladder = await self._json(Call("GET", "/me/ladder"))
        return answer

    def list_notice_kinds(self) -> AsyncIterator[t.NoticeKind]:
        """The kinds of notice, and which I have mailed."""
        answer: AsyncIterator[t.NoticeKind] = self._list(Call("GET", "/me/notices"))
        return answer

    async def choose_notice_kinds(self, **body: Unpack[t.PatchedNoticeChoices]) -> t.NoticeKindPage:
        """Choose which kinds are mailed."""
        answer: t.NoticeKindPage = await self._json(Call("PATCH", "/me/notices", body=body))
        return answer

    def list_opponents(self) -> AsyncIterator[t.Person]:
        """The players whom I have lately played.

        From my last 50 races, latest first. Those whom I have blocked are left out."""
        answer: AsyncIterator[t.Person] = self._list(Call("GET", "/me/opponents"))
        return answer

    async def change_password(self, **body: Unpack[t.PasswordChange]) -> None:
        """Change my password.

        Every token but this one is revoked, those of OAuth apps too.

        Every push subscription ends, so subscribe this device again. Webhooks are switched
        off."""
        answer: None = await self._json(Call("POST", "/me/password", body=body))
        return answer

    def list_push_subscriptions(
        self, **query: Unpack[t.ListPushSubscriptionsQuery]
    ) -> AsyncIterator[t.PushSubscription]:
        """My push subscriptions.

        Without `account`, only those that this app, or this personal token, made."""
        answer: AsyncIterator[t.PushSubscription] = self._list(
            Call("GET", "/me/push-subscriptions", query=query)
        )
        return answer

    async def add_push_subscription(
        self, **body: Unpack[t.NewPushSubscription]
    ) -> t.PushSubscription:
        """Subscribe a device.

        Each push is an `InboxEntry`. The subscription ends with the token that made it.

        The same endpoint again gives the same subscription."""
        answer: t.PushSubscription = await self._json(
            Call("POST", "/me/push-subscriptions", body=body)
        )
        return answer

    async def remove_push_subscription(self, subscription_id: str) -> None:
        """Unsubscribe a device."""
        answer: None = await self._json(
            Call("DELETE", f"/me/push-subscriptions/{segment(subscription_id)}")
        )
        return answer

    async def request_verification(self) -> None:
        """Send the verification link again.

        Nothing is sent by a site whose `GET /site` has `mail` false."""
        answer: None = await self._json(Call("POST", "/me/resend-verification"))
        return answer

    def stream_my_games(self, **query: Unpack[t.StreamMyGamesQuery]) -> AsyncIterator[t.Event]:
        """Follow all my games.

        Each message has an `Event` as its data, with the game's id added as `game`.

        Ids are opaque. Without one to resume from, the stream begins now."""
        answer: AsyncIterator[t.Event] = self._stream(Call("GET", "/me/stream", query=query))
        return answer

    def list_unread_chats(self) -> AsyncIterator[t.UnreadChat]:
        """My tables that have unread messages.

        The 200 in which something was said most lately."""
        answer: AsyncIterator[t.UnreadChat] = self._list(Call("GET", "/me/unread-chats"))
        return answer

    async def get_vacation(self) -> t.Vacation:
        """My vacation."""
        answer: t.Vacation = await self._json(Call("GET", "/me/vacation"))
        return answer

    async def begin_vacation(self, **body: Unpack[t.NewVacation]) -> t.Vacation:
        """Go on vacation, or book one.

        It stops my clock in every game of a day or more a turn. I can still move.

        I can have one at a time, whether it has begun or is booked."""
        answer: t.Vacation = await self._json(Call("POST", "/me/vacation", body=body))
        return answer

    async def end_vacation(self) -> t.Vacation:
        """Come back early, or cancel a booking.

        The unused time goes back to my allowance."""
        answer: t.Vacation = await self._json(Call("DELETE", "/me/vacation"))
        return answer

    def list_phrases(self) -> AsyncIterator[t.SetPhrase]:
        """The set phrases and reactions."""
        answer: AsyncIterator[t.SetPhrase] = self._list(Call("GET", "/phrases"))
        return answer

    def search_players(self, **query: Unpack[t.SearchPlayersQuery]) -> AsyncIterator[t.Person]:
        """Search for players by name.

        In order of name. Guests, the suspended and those who chose so are not listed.

        Nor are pupils. A pupil finds just the members of their club."""
        answer: AsyncIterator[t.Person] = self._list(Call("GET", "/players", query=query))
        return answer

    async def get_profile(self, username: str) -> t.Profile:
        """A player's public profile."""
        answer: t.Profile = await self._json(Call("GET", f"/players/{segment(username)}"))
        return answer

    def export_player_games(self, username: str) -> AsyncIterator[t.Export]:
        """Export a player's finished games.

        Those that I may see, oldest first. Aborted games are left out."""
        answer: AsyncIterator[t.Export] = self._lines(
            Call("GET", f"/players/{segment(username)}/export")
        )
        return answer

    async def get_head_to_head(self, username: str) -> t.HeadToHead:
        """A player's record against me.

        `GET /games?opponent=` lists those games."""
        answer: t.HeadToHead = await self._json(
            Call("GET", f"/players/{segment(username)}/head-to-head")
        )
        return answer

    def list_rating_changes(
        self, username: str, **query: Unpack[t.ListRatingChangesQuery]
    ) -> AsyncIterator[t.RatingChange]:
        """A player's rating, game by game.

        Newest first. Each game starts from the rating that the one before it left."""
        answer: AsyncIterator[t.RatingChange] = self._list(
            Call("GET", f"/players/{segment(username)}/ratings", query=query)
        )
        return answer

    async def get_push_key(self) -> t.PushKey:
        """The server's VAPID key."""
        answer: t.PushKey = await self._json(Call("GET", "/push-key"))
        return answer

    async def get_puzzle(self, date: str) -> t.Puzzle:
        """The puzzle of a day.

        `date` may be `today`, by my time zone or else UTC. A day not begun anywhere is 404.

        Exactly one first move wins. Puzzles grow harder from Monday to Sunday."""
        answer: t.Puzzle = await self._json(Call("GET", f"/puzzles/{segment(date)}"))
        return answer

    async def attempt_puzzle(self, date: str, **body: Unpack[t.NewAttempt]) -> t.PuzzleAttempt:
        """Try moves in a puzzle.

        Solving it on its own day adds to my streak, with the scope `play`."""
        answer: t.PuzzleAttempt = await self._json(
            Call("POST", f"/puzzles/{segment(date)}/attempts", body=body)
        )
        return answer

    def list_reports(self, **query: Unpack[t.ListReportsQuery]) -> AsyncIterator[t.Report]:
        """The reports that I have made.

        Newest first. A closed one is kept for a year."""
        answer: AsyncIterator[t.Report] = self._list(Call("GET", "/reports", query=query))
        return answer

    async def create_report(self, **body: Unpack[t.NewReport]) -> t.Report:
        """Report a player, a name or a message.

        The player never learns who reported them. My inbox tells me when it has been handled.

        While it is open, the same report sent again makes no second one."""
        answer: t.Report = await self._json(Call("POST", "/reports", body=body))
        return answer

    async def get_series(self, series_id: str) -> t.Series:
        """The standings of a series."""
        answer: t.Series = await self._json(Call("GET", f"/series/{segment(series_id)}"))
        return answer

    async def get_site(self) -> t.Site:
        """About this site."""
        answer: t.Site = await self._json(Call("GET", "/site"))
        return answer

    async def create_stream_ticket(self) -> t.Ticket:
        """Get a short-lived ticket for EventSource.

        It opens streams, and does nothing else."""
        answer: t.Ticket = await self._json(Call("POST", "/stream-tickets"))
        return answer

    def list_tokens(self, **query: Unpack[t.ListTokensQuery]) -> AsyncIterator[t.Token]:
        """My tokens."""
        answer: AsyncIterator[t.Token] = self._list(Call("GET", "/tokens", query=query))
        return answer

    async def create_token(self, **body: Unpack[t.Login]) -> t.NewToken:
        """Log in.

        The token lasts until it is revoked."""
        answer: t.NewToken = await self._json(Call("POST", "/tokens", body=body))
        return answer

    async def revoke_token(self, token_id: str) -> None:
        """Revoke a token."""
        answer: None = await self._json(Call("DELETE", f"/tokens/{segment(token_id)}"))
        return answer

    def list_tournaments(
        self, **query: Unpack[t.ListTournamentsQuery]
    ) -> AsyncIterator[t.Tournament]:
        """List tournaments.

        Those that I may see, newest first. A page holds at most 2,000 players in all."""
        answer: AsyncIterator[t.Tournament] = self._list(Call("GET", "/tournaments", query=query))
        return answer

    async def create_tournament(self, **body: Unpack[t.NewTournament]) -> t.Tournament:
        """Open a tournament.

        You organise it. To play in it too, join it."""
        answer: t.Tournament = await self._json(
            Call("POST", "/tournaments", body=body, takes_key=True)
        )
        return answer

    async def get_tournament(
        self, tournament_id: str, **query: Unpack[t.GetTournamentQuery]
    ) -> t.Tournament:
        """See a tournament.

        To outsiders a private one does not exist."""
        answer: t.Tournament = await self._json(
            Call("GET", f"/tournaments/{segment(tournament_id)}", query=query)
        )
        return answer

    async def update_tournament(
        self, tournament_id: str, **body: Unpack[t.PatchedTournamentChange]
    ) -> t.Tournament:
        """Change a tournament before it starts.

        Those who have entered are told. Ending `allows_bots` withdraws the bot accounts."""
        answer: t.Tournament = await self._json(
            Call("PATCH", f"/tournaments/{segment(tournament_id)}", body=body)
        )
        return answer

    def list_tournament_bans(
        self, tournament_id: str, **query: Unpack[t.ListTournamentBansQuery]
    ) -> AsyncIterator[t.Person]:
        """The players who are banned from a tournament."""
        answer: AsyncIterator[t.Person] = self._list(
            Call("GET", f"/tournaments/{segment(tournament_id)}/bans", query=query)
        )
        return answer

    async def ban_from_tournament(self, tournament_id: str, username: str) -> None:
        """Keep a player out of a tournament and its repeats.

        If they have entered, they are removed too."""
        answer: None = await self._json(
            Call("PUT", f"/tournaments/{segment(tournament_id)}/bans/{segment(username)}")
        )
        return answer

    async def unban_from_tournament(self, tournament_id: str, username: str) -> None:
        """Let a player enter a tournament and its repeats again."""
        answer: None = await self._json(
            Call("DELETE", f"/tournaments/{segment(tournament_id)}/bans/{segment(username)}")
        )
        return answer

    async def cancel_tournament(
        self, tournament_id: str, **body: Unpack[t.TournamentAct]
    ) -> t.Tournament:
        """Cancel a tournament.

        Its unrated games are aborted, and rated ones go on. A waiting one repeats no more."""
        answer: t.Tournament = await self._json(
            Call("POST", f"/tournaments/{segment(tournament_id)}/cancel", body=body)
        )
        return answer

    async def join_tournament(self, tournament_id: str, **body: Unpack[t.NewEntry]) -> t.Tournament:
        """Enter a tournament."""
        answer: t.Tournament = await self._json(
            Call("POST", f"/tournaments/{segment(tournament_id)}/join", body=body)
        )
        return answer

    async def remove_from_tournament(
        self, tournament_id: str, username: str, **body: Unpack[t.TournamentAct]
    ) -> t.Tournament:
        """Remove a player.

        They resign, rank last, and are banned. A private tournament gets a new `invite`."""
        answer: t.Tournament = await self._json(
            Call(
                "DELETE",
                f"/tournaments/{segment(tournament_id)}/players/{segment(username)}",
                body=body,
            )
        )
        return answer

    async def get_tournament_qr_code(self, tournament_id: str) -> t.QrCode:
        """A QR code of a tournament's page.

        It holds the invite, for those who may see that."""
        answer: t.QrCode = await self._json(
            Call("GET", f"/tournaments/{segment(tournament_id)}/qr-code")
        )
        return answer

    def list_round_games(
        self, tournament_id: str, number: int, **query: Unpack[t.ListRoundGamesQuery]
    ) -> AsyncIterator[t.Game]:
        """The tables of a round.

        Each as a whole view, the leaders' table first."""
        answer: AsyncIterator[t.Game] = self._list(
            Call(
                "GET",
                f"/tournaments/{segment(tournament_id)}/rounds/{segment(number)}",
                query=query,
            )
        )
        return answer

    async def download_standings(
        self, tournament_id: str, **query: Unpack[t.DownloadStandingsQuery]
    ) -> bytes:
        """The standings as CSV.

        A name that a spreadsheet would take for a formula or a number has `'` before it."""
        answer: bytes = await self._bytes(
            Call("GET", f"/tournaments/{segment(tournament_id)}/standings.csv", query=query)
        )
        return answer

    async def start_tournament(self, tournament_id: str) -> t.Tournament:
        """Start a tournament now.

        With more than 50 players, the first round begins a few seconds after the answer."""
        answer: t.Tournament = await self._json(
            Call("POST", f"/tournaments/{segment(tournament_id)}/start")
        )
        return answer

    def stream_tournament(
        self, tournament_id: str, **query: Unpack[t.StreamTournamentQuery]
    ) -> AsyncIterator[dict[str, Any]]:
        """Hear when a tournament changes.

        The message `{"tournament": id}` means: fetch it again.

        One comes within two seconds of opening, and of each change. Beyond 50 players, it
        takes up to a second more for each 25."""
        answer: AsyncIterator[dict[str, Any]] = self._stream(
            Call("GET", f"/tournaments/{segment(tournament_id)}/stream", query=query)
        )
        return answer

    async def withdraw_from_tournament(
        self, tournament_id: str, **body: Unpack[t.TournamentAct]
    ) -> t.Tournament:
        """Withdraw from a tournament.

        Once it has started, you resign your open game, keep your leaves, and cannot return."""
        answer: t.Tournament = await self._json(
            Call("POST", f"/tournaments/{segment(tournament_id)}/withdraw", body=body)
        )
        return answer

    def list_webhooks(self, **query: Unpack[t.ListWebhooksQuery]) -> AsyncIterator[t.Webhook]:
        """My webhooks.

        Without `account`, only those that this app, or this personal token, made."""
        answer: AsyncIterator[t.Webhook] = self._list(Call("GET", "/webhooks", query=query))
        return answer

    async def add_webhook(self, **body: Unpack[t.NewWebhook]) -> t.CreatedWebhook:
        """Add a webhook.

        Deliveries are signed as Standard Webhooks specifies.

        One that an app adds, or a personal token without `account`, ends when that is
        revoked."""
        answer: t.CreatedWebhook = await self._json(Call("POST", "/webhooks", body=body))
        return answer

    async def switch_webhook(
        self, webhook_id: str, **body: Unpack[t.PatchedWebhookChange]
    ) -> t.Webhook:
        """Switch a webhook on or off, or choose its types."""
        answer: t.Webhook = await self._json(
            Call("PATCH", f"/webhooks/{segment(webhook_id)}", body=body)
        )
        return answer

    async def remove_webhook(self, webhook_id: str) -> None:
        """Remove a webhook."""
        answer: None = await self._json(Call("DELETE", f"/webhooks/{segment(webhook_id)}"))
        return answer

    def list_deliveries(
        self, webhook_id: str, **query: Unpack[t.ListDeliveriesQuery]
    ) -> AsyncIterator[t.Delivery]:
        """A webhook's delivery log."""
        answer: AsyncIterator[t.Delivery] = self._list(
            Call("GET", f"/webhooks/{segment(webhook_id)}/deliveries", query=query)
        )
        return answer

    async def ping_webhook(self, webhook_id: str) -> t.Delivery:
        """Send a test message.

        It is tried once, even if the webhook is off. The delivery log shows how it went."""
        answer: t.Delivery = await self._json(Call("POST", f"/webhooks/{segment(webhook_id)}/ping"))
        return answer
