"""Written by generate.py. Do not edit."""

from typing import Any, Literal, NotRequired, TypedDict


class AbortedEvent(TypedDict):
    """The game ended with no result. No event follows."""

    seq: "int"
    type: "Literal['aborted']"
    at: "str"
    reason: "AbortReason"
    seed: "str"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class Account(TypedDict):
    """The optional fields are shown only to a token with the `account` scope."""

    username: "str"
    language: "Language"
    joined_at: "str"
    guest: NotRequired["bool"]
    pupil_of: NotRequired["str | None"]
    """A club's id."""
    has_code: NotRequired["bool"]
    """In place of a password."""
    seen_at: NotRequired["str | None"]
    bot: NotRequired["bool"]
    allows_bots: NotRequired["bool"]
    accepts_strangers: NotRequired["bool"]
    email: NotRequired["str"]
    email_verified: NotRequired["bool"]
    birth_year: NotRequired["int | None"]
    mail_mode: NotRequired["MailMode"]
    muted_notices: NotRequired["list[NoticeType]"]
    digest_hour: NotRequired["int"]
    """In `time_zone`."""
    time_zone: NotRequired["str"]
    """An IANA name."""
    time_zone_chosen: NotRequired["bool"]
    """False while `time_zone` is only the default."""
    night_starts: NotRequired["int"]
    """An hour in `time_zone`."""
    listed: NotRequired["bool"]
    muted_until: NotRequired["str | None"]
    """Set while a moderator has stopped you sending messages."""


class App(TypedDict):
    """An OAuth app that you have registered."""

    client_id: "str"
    name: "str"
    redirect_uris: "list[str]"
    confidential: "bool"
    device: "bool"
    """Whether it uses the device flow."""
    stopped: "bool"
    """By an admin, so nobody can connect it."""


class AppPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[App]"
    next: "str | None"


class AwaitedTurn(TypedDict):
    """A game that the round is waiting for."""

    game: "str"
    player: "str | None"
    """Null on a bot's turn."""
    deadline: "str"


class AwayEvent(TypedDict):
    """A bot took over a seat, until its player reclaims it."""

    seq: "int"
    type: "Literal['away']"
    at: "str"
    seat: "int"
    cause: "Cause"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class ChosenOptions(TypedDict):
    """The options that a table was made with."""

    seats: "int"
    bots: "list[BotLevel]"
    """The last seats."""
    name: "str"
    """It never changes. It is empty for a player whom a stranger invited or matched. A
    public table's holds no web or email address."""
    visibility: "Visibility"
    turn_seconds: "int"
    bank_seconds: "int"
    """Extra time for each player in each race, drawn on when a turn runs over."""
    pause_nights: "bool"
    """A clock stands still in its player's night. It needs turns of an hour or more."""
    pause_weekends: "bool"
    """The same, on its player's Saturday and Sunday."""
    on_timeout: "OnTimeout"
    """Whether a turn that runs out is skipped, or a bot plays it. Both are a strike."""
    start_towers: "StartTowers"
    """What becomes of a tower moved back to the start."""
    first_player: "FirstPlayer"
    """The youngest begins only at a table among friends. Elsewhere a lot decides."""
    open_turtles: "bool"
    rated: "bool"
    """It needs secret turtles, two registered accounts and no guest. A table that bots fill
    before a second account comes is played unrated."""
    fill_after_seconds: "int | None"
    """This long after the table is made, `medium` bots take its free seats."""
    chat: "Chat"
    """By default `free` at a private table, and `phrases` at a public one."""
    series_length: "int"
    club: "str | None"
    """A club's id. Only its members may sit, and all of them may watch and join. A private
    club's table is always private."""


class Claim(TypedDict):
    """What turns a guest into a registered player."""

    email: NotRequired["str | None | str"]
    birth_year: NotRequired["int | None"]
    """Private, and set only once. It decides who begins a game among friends."""
    language: NotRequired["Language"]
    """Of mail and chat messages."""
    time_zone: NotRequired["str"]
    """An IANA name. A new account's is `UTC`."""
    bot: NotRequired["bool"]
    """Declares the account a program: for good, and before its first rated game."""
    password: "str"
    username: NotRequired["str | None"]
    """By default, the guest's name stays."""


class ClassList(TypedDict):
    """The names of pupils."""

    names: "list[str]"
    """Up to 100 names, or the lines of a pasted list. Numbering, a heading, empty lines and
    a spreadsheet's other columns are left out."""


class Club(TypedDict):
    """A club as one viewer may see it."""

    id: "str"
    name: "str"
    description: "str"
    visibility: "Visibility"
    owner: "str"
    member_count: "int"
    """Pupils count only for a member."""
    pupil_count: "int"
    """0 for anyone who is not a member."""
    chat: "Chat"
    """The most that any of its tables allows."""
    created_at: "str"
    role: "ClubRole | None"
    """Yours. Null if you are out."""
    invite: NotRequired["str"]
    """For organisers, with the scope `organise`."""
    invite_url: NotRequired["str"]
    """The same, as a link to the web client."""


class ClubClosing(TypedDict):
    """A request to close a club."""

    pupils: NotRequired["PupilsFate"]
    """What becomes of them. Needed if it has any."""


class ClubJoin(TypedDict):
    """A request to become a member."""

    invite: NotRequired["str | None"]
    """For a private club, or for one that removed you."""


class ClubLeader(TypedDict):
    """One line of a club's leaderboard."""

    place: "int"
    """By leaves, then wins. Equals share a place."""
    player: "str"
    bot: "bool"
    leaves: "int"
    wins: "int"
    games: "int"
    rating: "int | None"
    """On the whole site. Null if they have none."""


class ClubLeaderPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[ClubLeader]"
    next: "str | None"


class ClubLeaving(TypedDict):
    """A request to leave a club."""

    expected: NotRequired["ExpectedRole"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class ClubPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Club]"
    next: "str | None"


class Consequence(TypedDict):
    """What giving up your seat would do, as the table stands now."""

    state: "SeatState"
    """What your seat would become."""
    ending: "Ending | None"
    """Null if a bot would play on for you. `resignation`: the last rival wins. `aborted`:
    there is no result, and it is a loss for you. Either also ends a series."""


class CreatedApp(TypedDict):
    """A new OAuth app, with its secret if it has one."""

    client_id: "str"
    name: "str"
    redirect_uris: "list[str]"
    confidential: "bool"
    device: "bool"
    """Whether it uses the device flow."""
    stopped: "bool"
    """By an admin, so nobody can connect it."""
    client_secret: "str | None"
    """Shown only now."""


class CreatedWebhook(TypedDict):
    """A new webhook, with the secret that signs its requests."""

    id: "str"
    url: "str"
    format: "WebhookFormat"
    enabled: "bool"
    """Goes off after three days of failures."""
    types: "list[NoticeType]"
    failing_since: "str | None"
    created_at: "str"
    client_id: "str | None"
    """The app that owns it."""
    token_id: "str | None"
    """The personal token that owns it."""
    secret: "str"
    """For checking signatures. Shown only now."""


class Declining(TypedDict):
    """An answer to an invitation."""

    reason: NotRequired["DeclineReason | None"]


class Delivery(TypedDict):
    """One notice on its way to a webhook."""

    id: "str"
    """Sent as `webhook-id`."""
    notice: "DeliveredNoticeType"
    game_id: "str"
    status: "DeliveryStatus"
    attempts: "int"
    last_error: "str"
    created_at: "str"
    due_at: "str | None"
    sent_at: "str | None"


class DeliveryPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Delivery]"
    next: "str | None"


class EarlyStart(TypedDict):
    """A request to start with those present."""

    expected: NotRequired["ExpectedInvitations"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class Effect(TypedDict):
    """What a move does on the board."""

    from_space: "int"
    to_space: "int"
    carried: "list[Colour]"
    """On the turtle's back, lowest first."""


class Entrant(TypedDict):
    """A seat as it was at the deal."""

    is_bot: "bool"
    chosen_turtle: "Colour | None"
    """Only with open turtles."""
    state: "SeatState"
    strikes: "int"


class EventPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Event]"
    next: "str | None"


class ExpectedApp(TypedDict):
    """The name and addresses that you began to edit."""

    name: NotRequired["str"]
    redirect_uris: NotRequired["list[str]"]


class ExpectedDetails(TypedDict):
    """What you began to edit."""

    name: NotRequired["str"]
    description: NotRequired["str"]
    chat: NotRequired["Chat"]


class ExpectedEnding(TypedDict):
    """As in the view's `you.if_resigned`."""

    ending: NotRequired["Ending | None"]
    state: NotRequired["SeatState"]


class ExpectedHost(TypedDict):
    """As in the view's `waiting`."""

    host_if_left: NotRequired["str | None"]


class ExpectedInvitations(TypedDict):
    """Who would be left behind."""

    invited: NotRequired["list[str]"]
    """In the order of seats."""


class ExpectedNote(TypedDict):
    """The text that you began to edit."""

    text: NotRequired["str"]


class ExpectedOccupant(TypedDict):
    """As in the view's `seats`."""

    player: NotRequired["str | None"]
    invited: NotRequired["str | None"]
    bot: NotRequired["BotLevel | None"]


class ExpectedPlan(TypedDict):
    """As in the view's `you.plan`. With no plan, the list is empty."""

    moves: NotRequired["list[PlannedMove]"]


class ExpectedRole(TypedDict):
    """Your own role in the club."""

    role: NotRequired["ClubRole"]


class ExpectedStatus(TypedDict):
    """The tournament's status. Leaving, removing and cancelling do more once it has started."""

    status: NotRequired["GameStatus"]


class ExpectedTournament(TypedDict):
    """The name that you began to edit."""

    name: NotRequired["str"]


class ExpectedTypes(TypedDict):
    """The types that you began to edit, in their order."""

    types: NotRequired["list[NoticeType]"]


class Explanation(TypedDict):
    """Why a race has its result."""

    unowned_ahead: "list[Colour]"
    """Turtles ahead of the winner's that do not count, since nobody owns them."""
    places: "list[PlaceReason]"
    """In the order of `result.places`."""


class Export(TypedDict):
    """A game that is over, for `turtlerace verify`."""

    format: "Literal['turtlerace-game']"
    version: "int"
    id: "str"
    status: "FinalStatus"
    options: "ChosenOptions"
    series: "SeriesPosition | None"
    seats: "list[ExportedSeat]"
    seed: "str"
    seed_hash: "str"
    towers: "list[Tower]"
    result: "Result | None"
    events: "list[Event]"


class ExportedSeat(TypedDict):
    """A seat of an exported game."""

    seat: "int"
    player: "str | None"
    """Null for a bot, a free seat or a former player."""
    bot: "BotLevel | None"
    state: "SeatState"
    turtle: "Colour | None"


class ExtendedEvent(TypedDict):
    """A turn was given a later deadline."""

    seq: "int"
    type: "Literal['extended']"
    at: "str"
    turn: "int"
    seat: "int"
    deadline: "str"
    """As an admin set it."""
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class FinishedEvent(TypedDict):
    """The game ended with a result. No event follows."""

    seq: "int"
    type: "Literal['finished']"
    at: "str"
    result: "Result"
    seed: "str"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class Game(TypedDict):
    """A game as one viewer may see it."""

    id: "str"
    status: "GameStatus"
    options: "ChosenOptions"
    turn: "int"
    """0 before the deal. Up by one with every move, pass and skip."""
    current_seat: "int | None"
    deadline: "str | None"
    """The time bank and every pause included."""
    pause: "Pause | None"
    """Set while the clock stands still. Null for a spectator."""
    next_pause: "Pause | None"
    """If one starts before the deadline. Null for a spectator."""
    last_event: "int"
    towers: "list[Tower]"
    """Ordered by space."""
    deck_count: "int"
    discard: "list[Card]"
    """Oldest first."""
    seats: "list[Seat]"
    you: "OwnSeat | None"
    """Null for a spectator."""
    series: "SeriesPosition | None"
    tournament: "str | None"
    """The id of its tournament."""
    result: "Result | None"
    explanation: "Explanation | None"
    """Null when `result` is."""
    abort_reason: "AbortReason | None"
    annulled: "bool"
    """An admin ruled that it counts for nobody."""
    allows_hints: "bool"
    """Whether its player may ask for a hint on their turn."""
    host_seat: "int"
    waiting: "Waiting | None"
    """Null unless the table is waiting."""
    rematch: "str | None"
    """The id of the rematch, once one is offered."""
    is_rematch: "bool"
    """A waiting rematch closes if anyone leaves it."""
    created_at: "str"
    expires_at: "str | None"
    """When a waiting table closes."""
    fills_at: "str | None"
    """When bots take its free seats."""
    seat_expires_at: "str | None"
    """Set at a live match's table. Fetch the game before then to keep your seat."""
    ended_at: "str | None"
    seed_hash: "str"
    """The SHA-256 of the seed behind every shuffle."""
    seed: NotRequired["str"]
    """Once the game is over."""
    invite: NotRequired["str"]
    """For the players of a private game."""
    invite_url: NotRequired["str"]
    """The same, as a link to the web client."""


class GamePage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Game]"
    next: "str | None"


class Grant(TypedDict):
    """An app that may act for you, and what it may do."""

    client_id: "str"
    name: "str"
    scopes: "list[Scope]"


class GrantPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Grant]"
    next: "str | None"


class GuessScore(TypedDict):
    """How well you guessed the other seats' turtles."""

    rivals: "int"
    guessed: "int"
    right: "int"


class Guest(TypedDict):
    """A new guest, and the only way in to their account."""

    username: "str"
    token: "str"
    """Shown only now. It does not expire."""
    token_id: "str"


class HeadToHead(TypedDict):
    """How a player has placed against you, in rated and unrated games with a result."""

    games: "int"
    ahead: "int"
    """Those in which they placed ahead of you."""
    behind: "int"
    """Those in which they placed behind you."""


class Hint(TypedDict):
    """What `hard` would play in your place, knowing only what you know."""

    turn: "int"
    move: "Move"
    reason: "str"
    """What it does, in your language."""


class HintedEvent(TypedDict):
    """The seat to move was given a hint."""

    seq: "int"
    type: "Literal['hinted']"
    at: "str"
    turn: "int"
    seat: "int"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class InboxEntry(TypedDict):
    """Something that you have been told."""

    id: "int | None"
    """Null for what is streamed but not stored."""
    type: "str"
    """Ignore a type that you do not know."""
    at: "str"
    read: "bool"
    text: "str"
    """In the language of `Accept-Language`, or else of the account."""
    url: "str"
    """A page of the web client."""
    data: "dict[str, Any]"
    """By type: `game`, `player`, `turn`, `deadline`, `reason`, `action`, `app`."""


class InboxPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[InboxEntry]"
    next: "str | None"
    unread: "int"
    """In the whole inbox."""


class Invitation(TypedDict):
    """Whom to hold a seat for."""

    username: "str"


class Join(TypedDict):
    """A request for a seat."""

    invite: NotRequired["str | None"]
    """For a private table, unless you were invited by name."""
    turtle: NotRequired["Colour | None"]
    """Yours, with `open_turtles`."""


class Judgement(TypedDict):
    """The played move beside the suggested one, by what the seat could know."""

    verdict: "Verdict"
    """Missing a sure win is a `mistake`, whatever it cost."""
    cost: "float"
    """The chance of winning that it gave up. Negative if it was better."""
    margin: "float"
    """How far `cost` may be off, by noise and by the judges' doubt."""
    reason: "str | None"
    """What the two moves do. Null unless the suggested one is clearly better."""


class Ladder(TypedDict):
    """Your record against each level of bot."""

    levels: "list[LevelRecord]"
    """All of them, weakest first."""
    next: "BotLevel | None"
    """The level above the strongest that you have beaten. Null after the last."""


class Leader(TypedDict):
    """One line of a leaderboard."""

    rank: "int"
    """From 1. Equal ratings are ordered by their fractions."""
    player: "str"
    bot: "bool"
    rating: "int"
    games: "int"


class LeaderPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Leader]"
    next: "str | None"


class LeagueStanding(TypedDict):
    """One member's total over a club's finished tournaments."""

    player: "str"
    bot: "bool"
    """A program plays this account."""
    place: "int"
    """By leaves, then titles, then wins. Equals share one."""
    leaves: "int"
    titles: "int"
    """Tournaments won."""
    wins: "int"
    """Races won."""
    tournaments: "int"
    """Those played in."""


class LeagueStandingPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[LeagueStanding]"
    next: "str | None"


class Leaving(TypedDict):
    """A request to leave a waiting table."""

    expected: NotRequired["ExpectedHost"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class LevelRecord(TypedDict):
    """Your games at tables with a bot of one level, finished or given up."""

    level: "BotLevel"
    games: "int"
    wins: "int"
    """First places. With one, you have beaten the level."""


class Link(TypedDict):
    """The token from a mailed link."""

    token: "str"
    """From the link in the mail."""


class Login(TypedDict):
    """A name and password, or a code, to exchange for a personal token."""

    username: NotRequired["str"]
    """In any letter case."""
    password: NotRequired["str"]
    code: NotRequired["str"]
    """A pupil's, in place of those two."""
    name: NotRequired["str"]
    """To tell tokens apart."""
    scopes: NotRequired["list[Scope]"]


class LoginCard(TypedDict):
    """A pupil's way in. It is shown only now."""

    username: "str"
    code: "str"
    """For `POST /tokens`. Case, spaces and look-alikes do not matter."""
    login_url: "str"
    """A page that logs in by that code, at the press of a button."""
    qr_code: "list[str]"
    """Of `login_url`: rows of 0, and 1 for dark."""


class LoginCardPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[LoginCard]"
    next: "str | None"


class LuckAndSkill(TypedDict):
    """An even share of a win, plus `luck`, plus `skill`, is the seat's share of the win."""

    seat: "int"
    luck: "float"
    """What the deal, the draws and all that it could not know gave."""
    skill: "float"
    """What the seat's choices did, beside those of its rivals."""


class MailChoices(TypedDict):
    """For each kind of notice, whether to mail it."""

    your_turn: NotRequired["bool"]
    deadline_near: NotRequired["bool"]
    invitation: NotRequired["bool"]
    rematch_offered: NotRequired["bool"]
    joined: NotRequired["bool"]
    left: NotRequired["bool"]
    declined: NotRequired["bool"]
    removed: NotRequired["bool"]
    table_closed: NotRequired["bool"]
    game_started: NotRequired["bool"]
    skipped: NotRequired["bool"]
    away: NotRequired["bool"]
    admin_action: NotRequired["bool"]
    game_over: NotRequired["bool"]
    club_joined: NotRequired["bool"]
    club_left: NotRequired["bool"]
    club_removed: NotRequired["bool"]
    club_role: NotRequired["bool"]
    club_closed: NotRequired["bool"]
    message: NotRequired["bool"]
    tournament_changed: NotRequired["bool"]
    round_started: NotRequired["bool"]
    tournament_over: NotRequired["bool"]
    own_tournament_over: NotRequired["bool"]
    withdrawn_from_tournament: NotRequired["bool"]


class Member(TypedDict):
    """A member of a club."""

    player: "str"
    role: "ClubRole"
    guest: "bool"
    pupil: "bool"
    bot: "bool"
    joined_at: "str"


class MemberPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Member]"
    next: "str | None"


class Message(TypedDict):
    """Something said at a table."""

    id: "int"
    """Grows with each message at a table."""
    game: "str"
    seat: "int | None"
    """Null if its author has left."""
    player: "str"
    bot: "bool"
    """Its author is a program."""
    text: "str"
    """Plain text. A phrase follows `Accept-Language`, or the account's language."""
    phrase: "Phrase | None"
    at: "str"


class MessagePage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Message]"
    next: "str | None"
    unread: "int"
    """At this table."""
    unread_from: "int | None"
    """Others' messages from this id on are unread."""
    muted: "bool"
    """Whether I have muted this table."""
    allowed: "Chat"
    """The table's `chat`, within its club's, for those seated now."""
    among_strangers: "bool"
    """The table's `chat` is `free`, but it is not among friends, so only phrases work."""
    supervised: "bool"
    """A pupil is seated, so the club's organisers can read this after the race."""
    unknown_players: "list[str]"
    """Whom I must follow for this table to be among friends. Others may have to too."""
    muted_until: "str | None"
    """Set while a moderator has stopped me sending."""


class MessagesRead(TypedDict):
    """How much of a table's chat you have read."""

    up_to: "int"
    """A message's id."""


class Move(TypedDict):
    """A card, and the turtle that it moves."""

    card: "Card"
    turtle: "Colour"


class MovedEvent(TypedDict):
    """What a move does on the board."""

    seq: "int"
    type: "Literal['moved']"
    at: "str"
    turn: "int"
    seat: "int"
    from_space: "int"
    to_space: "int"
    carried: "list[Colour]"
    """On the turtle's back, lowest first."""
    card: "Card"
    turtle: "Colour"
    stand_in: "bool"
    """A bot made the move for a player."""
    timed_out: "bool"
    """It did so because this turn ran out: a strike."""
    deadline: NotRequired["str"]
    """The one that was missed."""
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class NewApp(TypedDict):
    """An OAuth app to register."""

    name: "str"
    """Shown to players on the consent page."""
    redirect_uris: NotRequired["list[str]"]
    """At least one, or none with `device`."""
    device: NotRequired["bool"]
    """True for a terminal or a chat bot, which uses the device flow."""
    confidential: NotRequired["bool"]
    """True for an app on a server, which can keep a secret."""


class NewAttempt(TypedDict):
    """A try at a puzzle."""

    moves: "list[PuzzleMove]"
    """Mine so far, without the rival's answers."""


class NewBot(TypedDict):
    """A bot to seat at a waiting table."""

    level: "BotLevel"


class NewClub(TypedDict):
    """A club to make. You become its owner."""

    name: "str"
    description: NotRequired["str"]
    visibility: NotRequired["Visibility"]
    """Anyone may see and join a public club. It cannot be changed later."""


class NewClubTable(TypedDict):
    """Members to seat, and the options of their table."""

    players: "list[str]"
    """Their names, in the order of their seats."""
    bots: NotRequired["list[BotLevel]"]
    """The last seats."""
    name: NotRequired["str"]
    """It never changes. It is empty for a player whom a stranger invited or matched. A
    public table's holds no web or email address."""
    visibility: NotRequired["Visibility"]
    turn_seconds: NotRequired["int"]
    bank_seconds: NotRequired["int"]
    """Extra time for each player in each race, drawn on when a turn runs over."""
    pause_nights: NotRequired["bool"]
    """A clock stands still in its player's night. It needs turns of an hour or more."""
    pause_weekends: NotRequired["bool"]
    """The same, on its player's Saturday and Sunday."""
    on_timeout: NotRequired["OnTimeout"]
    """Whether a turn that runs out is skipped, or a bot plays it. Both are a strike."""
    start_towers: NotRequired["StartTowers"]
    """What becomes of a tower moved back to the start."""
    first_player: NotRequired["FirstPlayer"]
    """The youngest begins only at a table among friends. Elsewhere a lot decides."""
    open_turtles: NotRequired["bool"]
    rated: NotRequired["bool"]
    """It needs secret turtles, two registered accounts and no guest. A table that bots fill
    before a second account comes is played unrated."""
    chat: NotRequired["Chat"]
    """By default `free` at a private table, and `phrases` at a public one."""
    series_length: NotRequired["int"]


class NewEntry(TypedDict):
    """A request to enter a tournament."""

    invite: NotRequired["str | None"]
    """For a private tournament that is not a club's."""


class NewGame(TypedDict):
    """The options of a new table. All have defaults."""

    seats: NotRequired["int"]
    bots: NotRequired["list[BotLevel]"]
    """The last seats."""
    name: NotRequired["str"]
    """It never changes. It is empty for a player whom a stranger invited or matched. A
    public table's holds no web or email address."""
    visibility: NotRequired["Visibility"]
    turn_seconds: NotRequired["int"]
    bank_seconds: NotRequired["int"]
    """Extra time for each player in each race, drawn on when a turn runs over."""
    pause_nights: NotRequired["bool"]
    """A clock stands still in its player's night. It needs turns of an hour or more."""
    pause_weekends: NotRequired["bool"]
    """The same, on its player's Saturday and Sunday."""
    on_timeout: NotRequired["OnTimeout"]
    """Whether a turn that runs out is skipped, or a bot plays it. Both are a strike."""
    start_towers: NotRequired["StartTowers"]
    """What becomes of a tower moved back to the start."""
    first_player: NotRequired["FirstPlayer"]
    """The youngest begins only at a table among friends. Elsewhere a lot decides."""
    open_turtles: NotRequired["bool"]
    rated: NotRequired["bool"]
    """It needs secret turtles, two registered accounts and no guest. A table that bots fill
    before a second account comes is played unrated."""
    fill_after_seconds: NotRequired["int | None"]
    """This long after the table is made, `medium` bots take its free seats."""
    chat: NotRequired["Chat"]
    """By default `free` at a private table, and `phrases` at a public one."""
    series_length: NotRequired["int"]
    club: NotRequired["str | None"]
    """A club's id. Only its members may sit, and all of them may watch and join. A private
    club's table is always private."""
    turtle: NotRequired["Colour | None"]
    """Yours, with `open_turtles`."""
    invitees: NotRequired["list[str]"]
    """Players to invite. By default the table is then private, and has just the seats for
    them, its bots and you. If one cannot be invited, no table is made."""


class NewGuest(TypedDict):
    """A player with no password."""

    username: NotRequired["str | None"]
    """By default, one such as `Guest 42`."""
    number_if_taken: NotRequired["bool"]
    """Add a number to a name that is taken, instead of refusing it."""
    invite: NotRequired["str | None"]
    """That of a club, tournament or table. A site needs it if `registration` is `invite`."""


class NewMatch(TypedDict):
    """The kind of game that you want."""

    pace: "Pace"
    seats: NotRequired["int | None"]
    """By default any number will do, and a new table has two."""
    rated: NotRequired["bool | None"]
    """With null either will do, and a new table is rated unless you are a guest. It becomes
    unrated for someone who would otherwise find no table."""
    fill_after_seconds: NotRequired["int | None"]
    """The option of that name, for a table that you host."""
    pause_nights: NotRequired["bool"]
    """The option of that name, if a `daily` table is opened for you."""


class NewMessage(TypedDict):
    """Either `text` or `phrase`."""

    text: NotRequired["str | None"]
    phrase: NotRequired["Phrase | None"]


class NewMove(TypedDict):
    """One of your `legal_moves`, and the turn that it is for."""

    turn: "int"
    """The turn that this move is meant for."""
    card: "Card"
    turtle: NotRequired["Colour | None"]
    """May be left out when only one is possible."""


class NewPlan(TypedDict):
    """Moves for my next turns."""

    moves: "list[PlannedMove]"
    stop_at_space: NotRequired["int"]
    """The plan stops once any turtle stands here or beyond."""
    expected: NotRequired["ExpectedPlan"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class NewPushSubscription(TypedDict):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: "str"
    expirationTime: NotRequired["float | None"]
    """Ignored: the push service says when it ends."""
    keys: "SubscriptionKeys"


class NewReport(TypedDict):
    """Whom or what you report, and why."""

    player: NotRequired["str"]
    """A name. It may be left out if what is reported has an author."""
    club: NotRequired["str"]
    """A club's id, for what it says."""
    game: NotRequired["str | None"]
    """Where it happened."""
    message: NotRequired["int | None"]
    """The id of a message."""
    tournament: NotRequired["str"]
    """A tournament's id, for its name."""
    reason: "str"
    """Any short text. The usual: `abuse`, `spam`, `name`, `cheating`, `other`."""
    text: NotRequired["str | None"]
    """What happened, in your words."""


class NewToken(TypedDict):
    """A new personal token, with its secret."""

    id: "str"
    name: "str"
    scopes: "list[Scope]"
    created_at: "str"
    last_used_at: "str"
    """To the nearest day."""
    used: "bool"
    """Until it is, `last_used_at` is the time of its making."""
    token: "str"
    """Shown only now."""


class NewTournament(TypedDict):
    """A tournament to open. Its organiser is not entered."""

    name: "str"
    """Its tables bear it too."""
    format: "TournamentFormat"
    rounds: NotRequired["int | None"]
    """For `swiss` only, which needs it."""
    options: NotRequired["TournamentOptions"]
    starts_at: NotRequired["str | None"]
    """At most a year ahead. With no offset it is in your zone. Without it, the tournament
    waits 30 days for you to start it."""
    visibility: NotRequired["Visibility"]
    club: NotRequired["str | None"]
    """The id of a club that you organise. Only its members may enter."""
    max_players: NotRequired["int | None"]
    """By default the most: 500, or 30 in a round robin."""
    repeat_days: NotRequired["int | None"]
    """As it starts, the next opens for this many days later, by your wall clock."""
    allows_bots: NotRequired["bool"]
    """Whether bot accounts may enter. By default they may not."""


class NewVacation(TypedDict):
    """A vacation to begin now, or to book."""

    starts_at: NotRequired["str | None"]
    """By default now, and at most a year ahead. With no offset it is in your zone."""
    days: NotRequired["int | None"]
    """By default, until you return or the allowance runs out."""


class NewWebhook(TypedDict):
    """An address to send your notices to."""

    url: "str"
    format: NotRequired["WebhookFormat"]
    types: NotRequired["list[NoticeType]"]
    """At first `your_turn`, `deadline_near`, `invitation`, `skipped`, `game_over`."""


class Note(TypedDict):
    """Your private text about a game, and your guesses at its turtles."""

    game: "str"
    text: "str"
    guesses: "dict[str, Colour]"
    """A turtle by seat number."""
    score: "GuessScore | None"
    """Null until the game is over, and with open turtles."""


class NoteChange(TypedDict):
    """What to write down about a game."""

    text: NotRequired["str"]
    guesses: NotRequired["dict[str, Colour | None]"]
    """A turtle by seat number, or null for no guess."""
    expected: NotRequired["ExpectedNote"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class Notice(TypedDict):
    """The body of a request to a webhook in the `json` format."""

    type: "WebhookNoticeType"
    timestamp: "str"
    data: "NoticeFacts"


class NoticeFacts(TypedDict):
    """A ping has only `player` and `text`."""

    club: NotRequired["str"]
    game: NotRequired["str"]
    turn: NotRequired["int | None"]
    reason: NotRequired["str"]
    """Why a table was closed, or a seat declined."""
    action: NotRequired["str"]
    """What an admin did."""
    seat: NotRequired["int"]
    """This and the rest are left out for one who has no seat now."""
    status: NotRequired["GameStatus"]
    deadline: NotRequired["str | None"]
    result: NotRequired["Result | None"]
    message: NotRequired["int"]
    """The id of a message."""
    tournament: NotRequired["str"]
    round: NotRequired["int"]
    player: "str"
    """The webhook's owner."""
    text: "str"
    """In the player's language."""
    url: NotRequired["str"]
    actor: NotRequired["str"]
    """Who invited, joined, left or declined, or else the host."""


class NoticeKind(TypedDict):
    """A kind of notice, and how you get it."""

    type: "NoticeType"
    mail: "bool"
    """Whether I have it mailed, unless mail is off."""
    webhook_default: "bool"
    """Whether a new webhook gets it."""
    label: "str"


class NoticeKindPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[NoticeKind]"
    next: "str | None"


class OwnClub(TypedDict):
    """One of your clubs, in the download of your data."""

    id: "str"
    name: "str"
    description: "str"
    visibility: "Visibility"
    role: "ClubRole"
    joined_at: "str"


class OwnEntry(TypedDict):
    """Your part in a tournament."""

    organiser: "bool"
    """You may start and cancel it, and remove its players."""
    entered: "bool"
    withdrawn: "bool"
    game: "str | None"
    """Your latest game in it."""


class OwnGame(TypedDict):
    """One of your games, in the download of your data."""

    game: "Game"
    events: "list[Event]"


class OwnNote(TypedDict):
    """What you have written down about one of your games."""

    game: "str"
    text: "str"
    guesses: "dict[str, Colour]"
    """A turtle by seat number."""


class OwnSeat(TypedDict):
    """What only you see of a game: your turtle, your hand and your moves."""

    seat: "int"
    turtle: "Colour | None"
    """Null before the deal."""
    hand: "list[Card]"
    legal_moves: "list[Move]"
    """Empty unless it is your turn."""
    move_effects: "list[Effect]"
    """Of each legal move, in their order."""
    plan: "Plan | None"
    plan_stopped: "Literal['illegal', 'ends_race', 'near_finish', None]"
    """Why your plan was dropped, until your next move or plan."""
    planned_turns: "list[int]"
    """Those that your plan played, until your next move or plan."""
    if_resigned: "Consequence | None"
    """Null if you cannot resign."""
    if_timed_out: "TimeoutConsequence | None"
    """Null unless you are playing the seat in a running game."""


class OwnTournament(TypedDict):
    """A tournament that you made or entered, in the download of your data."""

    id: "str"
    name: "str"
    status: "GameStatus"
    created_at: "str"
    organiser: "bool"
    """You made it."""
    joined_at: "str | None"
    withdrawn_at: "str | None"


class PassedEvent(TypedDict):
    """A seat had no card that it could play."""

    seq: "int"
    type: "Literal['passed']"
    at: "str"
    turn: "int"
    seat: "int"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class PasswordChange(TypedDict):
    """Your current password and a new one."""

    password: "str"
    new_password: "str"


class PasswordConfirmation(TypedDict):
    """Your password, to confirm an act that cannot be undone."""

    password: NotRequired["str"]
    """Only a guest may omit it."""


class PatchedAccountChange(TypedDict):
    """The settings to change. Those left out stay."""

    email: NotRequired["str | None | str"]
    birth_year: NotRequired["int | None"]
    """Private, and set only once. It decides who begins a game among friends."""
    language: NotRequired["Language"]
    """Of mail and chat messages."""
    time_zone: NotRequired["str"]
    """An IANA name. A new account's is `UTC`."""
    bot: NotRequired["bool"]
    """Declares the account a program: for good, and before its first rated game."""
    listed: NotRequired["bool"]
    """Whether search and leaderboards show you."""
    accepts_strangers: NotRequired["bool"]
    """Allows typed chat at a table where everyone has set it. A guest cannot."""
    password: NotRequired["str"]
    """Your current one. Changing `email` needs it, except for a guest."""
    mail_mode: NotRequired["MailMode"]
    muted_notices: NotRequired["list[NoticeType]"]
    digest_hour: NotRequired["int"]
    """In `time_zone`."""
    night_starts: NotRequired["int"]
    """In `time_zone`. A night lasts eight hours."""
    allows_bots: NotRequired["bool"]
    """Whether a match may seat you with bot accounts."""


class PatchedAppChange(TypedDict):
    """What to change about an app. What is left out stays."""

    name: NotRequired["str"]
    redirect_uris: NotRequired["list[str]"]
    expected: NotRequired["ExpectedApp"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class PatchedClubChange(TypedDict):
    """What to change about a club. What is left out stays."""

    name: NotRequired["str"]
    description: NotRequired["str"]
    chat: NotRequired["Chat"]
    """A ceiling for all of its tables."""
    expected: NotRequired["ExpectedDetails"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class PatchedNoteChange(TypedDict):
    """What to write down about a game."""

    text: NotRequired["str"]
    guesses: NotRequired["dict[str, Colour | None]"]
    """A turtle by seat number, or null for no guess."""
    expected: NotRequired["ExpectedNote"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class PatchedNoticeChoices(TypedDict):
    """The choices of notices to change. Those left out stay."""

    mail: NotRequired["MailChoices"]
    """A kind that is left out stays as it is."""


class PatchedPupilChange(TypedDict):
    """A pupil's new name."""

    new_name: NotRequired["str"]


class PatchedRoleChange(TypedDict):
    """A member's new role."""

    role: NotRequired["ClubRole"]
    """`owner` hands the club over."""


class PatchedTournamentChange(TypedDict):
    """What is left out stays as it is, in `options` too."""

    name: NotRequired["str"]
    """Its tables bear it too."""
    format: NotRequired["TournamentFormat"]
    rounds: NotRequired["int | None"]
    """For `swiss` only, which needs it."""
    options: NotRequired["TournamentOptions"]
    starts_at: NotRequired["str | None"]
    """At most a year ahead. With no offset it is in your zone. Without it, the tournament
    waits 30 days for you to start it."""
    max_players: NotRequired["int | None"]
    """By default the most: 500, or 30 in a round robin."""
    repeat_days: NotRequired["int | None"]
    """As it starts, the next opens for this many days later, by your wall clock."""
    allows_bots: NotRequired["bool"]
    """Whether bot accounts may enter. By default they may not."""
    expected: NotRequired["ExpectedTournament"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class PatchedWebhookChange(TypedDict):
    """What to change about a webhook. What is left out stays."""

    enabled: NotRequired["bool"]
    types: NotRequired["list[NoticeType]"]
    """At first `your_turn`, `deadline_near`, `invitation`, `skipped`, `game_over`."""
    expected: NotRequired["ExpectedTypes"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class Pause(TypedDict):
    """A time in which the clock of the player to move stands still. They may still move."""

    reason: "PauseReason"
    """A weekend includes the nights that touch it."""
    starts_at: "str"
    ends_at: "str | None"
    """Null for an outage."""
    seconds_left: "int"
    """On the clock throughout the pause, the bank included."""


class Person(TypedDict):
    """A player in a list."""

    username: "str"
    bot: "bool"
    """A program plays this account."""
    guest: "bool"
    pupil_of: "str | None"
    """A club's id."""
    online: "bool"
    """A bot that has held its inbox stream in the last 10 seconds. False for people."""


class PersonPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Person]"
    next: "str | None"


class PersonalData(TypedDict):
    """Your account, and what the server holds about it."""

    account: "Account"
    notices: "list[NoticeKind]"
    tokens: "list[Token]"
    webhooks: "list[Webhook]"
    push_subscriptions: "list[PushSubscription]"
    deliveries: "list[Delivery]"
    apps: "list[App]"
    grants: "list[Grant]"
    inbox: "list[InboxEntry]"
    messages: "list[Message]"
    """Those that you wrote."""
    muted_tables: "list[str]"
    clubs: "list[OwnClub]"
    vacation: "Vacation"
    games: "list[OwnGame]"
    notes: "list[OwnNote]"
    """Empty without the `read` scope."""
    follows: "list[Relation]"
    blocks: "list[Relation]"
    """Those whom you have blocked."""
    puzzle_streak: "Streak"
    rating: "Rating | None"
    rating_changes: "list[RatingChange]"
    reports: "list[Report]"
    """Those that you made."""
    tournaments: "list[OwnTournament]"


class Place(TypedDict):
    """Where one seat finished."""

    seat: "int"
    turtle: "Colour"
    place: "int"
    leaves: "int"


class PlaceReason(TypedDict):
    """Why one seat has its place."""

    seat: "int"
    space: "int"
    """Where its turtle ended."""
    compared_with: "int"
    """The seat listed before it. For the first seat, the one listed second."""
    decided_by: "DecidedBy"
    """`state`: playing ranks before away, and away before resigned. `space`: the farther
    turtle is ahead. `height`: on one space the lower is ahead. `tie`: they share."""


class Plan(TypedDict):
    """Moves that are played as soon as your turns come."""

    moves: "list[Move]"
    """Those that are left, the next first."""
    stop_at_space: "int"


class PlannedMove(TypedDict):
    """A move from my hand. It need not be legal yet."""

    card: "Card"
    turtle: NotRequired["Colour | None"]
    """May be left out for a coloured card."""


class Problem(TypedDict):
    """Every error, as RFC 9457 describes. Each route lists the codes that it can give."""

    status: "int"
    title: "str"
    code: "str"
    """Never changes. Branch on this."""
    detail: "str"
    """What to do, in the language of `Accept-Language`."""
    turn: NotRequired["int"]
    """The current turn, if yours is stale."""
    suspended: NotRequired["bool"]
    """Keep the token: it works again if its player is reinstated."""
    errors: NotRequired["dict[str, list[str]]"]


class Profile(TypedDict):
    """What anyone may know about a player."""

    username: "str"
    guest: "bool"
    """They have not signed up."""
    pupil_of: "str | None"
    """The id of a pupil's club."""
    joined_at: "str"
    bot: "bool"
    """It has declared itself a program."""
    rating: "Rating | None"
    """Null before their first rated game."""
    games: "int"
    """Finished or aborted."""
    wins: "int"
    losses: "int"
    """Aborted games included."""
    leaves: "int"
    timeouts: "int"
    """Turns that ran out, in those games."""
    no_shows: "int"
    """Games that they left without having made a move."""
    vacation_until: "str | None"
    """Shown only to them, and to their rivals in running games."""


class ProposedName(TypedDict):
    """A name that was found in a list."""

    name: "str"
    username: "str | None"
    """With a number, if the name is taken."""
    problem: "str | None"
    """Why it cannot be a name."""
    in_club: "bool"
    """A pupil of the club has it already."""


class ProposedNamePage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[ProposedName]"
    next: "str | None"


class Pupil(TypedDict):
    """A pupil, as their organisers see them."""

    username: "str"
    seen_at: "str | None"
    """To the nearest ten minutes."""
    games: "int"
    wins: "int"
    beaten: "BotLevel | None"
    """The strongest bot that they have beaten."""
    turns: "list[PupilTurn]"
    """The longest wait comes first."""


class PupilPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Pupil]"
    next: "str | None"


class PupilTurn(TypedDict):
    """A game that waits for a pupil."""

    game: "str"
    since: "str"
    deadline: "str"


class PushKey(TypedDict):
    """The key with which this server signs its pushes."""

    public_key: "str"
    """In base64url, for `applicationServerKey`."""


class PushSubscription(TypedDict):
    """A device that is sent your notices."""

    id: "str"
    endpoint: "str"
    failing_since: "str | None"
    refusal: "str"
    """Why its push service refused the latest push, if it did."""
    created_at: "str"
    client_id: "str | None"
    """The app that owns it."""
    token_id: "str | None"
    """The personal token that owns it."""


class PushSubscriptionPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[PushSubscription]"
    next: "str | None"


class Puzzle(TypedDict):
    """An ending to win, whatever the rival plays. No card is drawn."""

    date: "str"
    moves_left: "int"
    """In which you must end the race as its winner."""
    towers: "list[Tower]"
    you: "PuzzleSeat"
    rival: "PuzzleRival"
    streak: "Streak | None"
    """Null without the scope `read` or `play`."""


class PuzzleAttempt(TypedDict):
    """The puzzle after your moves, and the rival's answer to the last."""

    date: "str"
    moves_left: "int"
    """In which you must end the race as its winner."""
    towers: "list[Tower]"
    you: "PuzzleSeat"
    rival: "PuzzleRival"
    streak: "Streak | None"
    """Null without the scope `read` or `play`."""
    state: "PuzzleState"
    """It has `failed` as soon as the rival can escape."""
    reply: "Move | None"
    """Null if your move ended the race."""
    legal_moves: "list[Move]"
    """Empty unless it is to `continue`."""


class PuzzleMove(TypedDict):
    """One of the solver's moves."""

    card: "Card"
    turtle: NotRequired["Colour | None"]
    """May be left out when only one is possible."""


class PuzzleRival(TypedDict):
    """The other seat of a puzzle."""

    turtle: "Colour"
    hand: "list[Card]"


class PuzzleSeat(TypedDict):
    """The solver's seat."""

    turtle: "Colour"
    hand: "list[Card]"
    legal_moves: "list[Move]"


class QrCode(TypedDict):
    """The address of a tournament's page, for phones to scan."""

    url: "str"
    rows: "list[str]"
    """From the top. `1` is dark. It has no margin."""


class Rating(TypedDict):
    """A player's rating now."""

    value: "int"
    """Newcomers start from 1500."""
    provisional: "bool"
    """True for the first ten games."""
    games: "int"
    """Those that were rated."""


class RatingChange(TypedDict):
    """What one game did to a player's rating."""

    game: "str | None"
    """Null for a game that you may not see."""
    before: "int"
    after: "int"
    at: "str"


class RatingChangePage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[RatingChange]"
    next: "str | None"


class Read(TypedDict):
    """How much of the inbox you have read."""

    up_to: "int"
    """An entry's id."""


class ReclaimedEvent(TypedDict):
    """A player took their seat back from a bot."""

    seq: "int"
    type: "Literal['reclaimed']"
    at: "str"
    seat: "int"
    cause: "Cause"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class RedealtEvent(TypedDict):
    """Hands were dealt anew."""

    seq: "int"
    type: "Literal['redealt']"
    at: "str"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class Registration(TypedDict):
    """A new account."""

    email: NotRequired["str | None | str"]
    birth_year: NotRequired["int | None"]
    """Private, and set only once. It decides who begins a game among friends."""
    language: NotRequired["Language"]
    """Of mail and chat messages."""
    time_zone: NotRequired["str"]
    """An IANA name. A new account's is `UTC`."""
    bot: NotRequired["bool"]
    """Declares the account a program: for good, and before its first rated game."""
    username: "str"
    """2 to 30 characters, any script."""
    password: "str"
    invite: NotRequired["str | None"]
    """That of a club, tournament or table. A site needs it if `registration` is `invite`."""


class Relation(TypedDict):
    """A player whom you follow, or have blocked."""

    username: "str"
    bot: "bool"
    """A program plays this account."""
    guest: "bool"
    pupil_of: "str | None"
    """A club's id."""
    online: "bool"
    """A bot that has held its inbox stream in the last 10 seconds. False for people."""
    since: "str"


class RelationPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Relation]"
    next: "str | None"


class Report(TypedDict):
    """A report that you have made."""

    id: "int"
    player: "str"
    kind: "str"
    """What it is about, such as `player` or `message`."""
    reason: "str"
    text: "str"
    status: "ReportStatus"
    created_at: "str"


class ReportPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Report]"
    next: "str | None"


class Reset(TypedDict):
    """The token from a reset link, and a new password."""

    token: "str"
    """From the link in the mail."""
    password: "str"


class ResetRequest(TypedDict):
    """The address to send a reset link to."""

    email: "str"


class ReshuffledEvent(TypedDict):
    """The discards were shuffled into a new deck."""

    seq: "int"
    type: "Literal['reshuffled']"
    at: "str"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class Resignation(TypedDict):
    """A request to resign."""

    expected: NotRequired["ExpectedEnding"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class ResignedEvent(TypedDict):
    """A player gave up their seat for good."""

    seq: "int"
    type: "Literal['resigned']"
    at: "str"
    seat: "int"
    cause: "Cause"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class Result(TypedDict):
    """How a finished game came out."""

    reason: "ResultReason"
    places: "list[Place]"
    """Best first."""


class RetriedTurn(TypedDict):
    """The coach's opinion of a move that you might have played."""

    turn: "int"
    played: "Move"
    suggested: "Move"
    judgement: "Judgement"


class Review(TypedDict):
    """A bot's opinion of each turn of a finished game."""

    game: "str"
    turns: "list[ReviewedTurn]"
    luck_and_skill: "list[LuckAndSkill] | None"
    """Null if a seat ended away or resigned, and in reviews made by release 1.0.0."""


class ReviewProgress(TypedDict):
    """How far a review has got. Ask again later."""

    game: "str"
    turns_done: "int"
    turns_total: "int"


class ReviewedTurn(TypedDict):
    """A bot's opinion of one turn."""

    turn: "int"
    seat: "int"
    played: "Move | None"
    """Null for a pass or a skip."""
    suggested: "Move | None"
    """By `hard`, knowing what the seat knew."""
    judgement: "Judgement | None"
    """Null for a pass, and in reviews made by release 1.0.0."""
    hand: "list[Card] | None"
    """Only before your own turns."""
    win_chances: "list[float]"
    """Of each seat, after this turn. 0 and 1 only once it is certain."""
    guessability: "list[float]"
    """The chance that an onlooker gives each seat's true turtle."""
    turning_point: "bool"


class Round(TypedDict):
    """A round that has begun."""

    number: "int"
    """From 1."""
    games: "list[str]"
    """Their ids, the leaders' table first."""


class Seat(TypedDict):
    """One seat at a table, as you may see it."""

    seat: "int"
    player: "str | None"
    """Null for a bot, a free seat or a former player."""
    bot: "BotLevel | None"
    bot_account: "bool"
    """The account has declared itself a program."""
    invited: "str | None"
    """For whom the seat is held."""
    state: "SeatState"
    strikes: "int"
    hand_count: "int"
    turtle: "Colour | None"
    """Null until the end, unless they are open."""
    bank_seconds: "int"
    """What was left of the time bank when this turn began."""
    vacation_until: "str | None"
    """Set while their clock is stopped. Only their rivals see it, once the game runs."""
    series_leaves: "int"
    """From the earlier races of its series."""
    rating: "int | None"
    """Before this game. Null if it is unrated."""
    rating_change: "int | None"
    """Null until the end, and for a seat that the game did not rate."""


class SeatClearing(TypedDict):
    """A request to free a seat."""

    expected: NotRequired["ExpectedOccupant"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class SeenEntry(TypedDict):
    """An entry whose page a player has on their screen."""

    id: "int"


class SeenTurn(TypedDict):
    """The turn that a player has on their screen."""

    turn: "int"
    """The `turn` of the view that the player is looking at."""


class Series(TypedDict):
    """Several races among the same players, and their standings."""

    id: "str"
    status: "GameStatus"
    length: "int"
    games: "list[str]"
    """Their ids, in the order of play."""
    standings: "list[Standing]"
    """Best first."""


class SeriesPosition(TypedDict):
    """Which race of which series a game is."""

    id: "str"
    number: "int"
    """From 1."""
    length: "int"


class SetPhrase(TypedDict):
    """A set phrase or a reaction."""

    phrase: "Phrase"
    group: "PhraseGroup"
    text: "str"
    """In the language of `Accept-Language`."""


class SetPhrasePage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[SetPhrase]"
    next: "str | None"


class Site(TypedDict):
    """What this site offers, so that a client promises nothing else."""

    registration: "Literal['on', 'invite', 'off']"
    """Whether it takes new players and guests. Unless it is `on`, reading anything of
    players, games, clubs or tournaments needs a token."""
    mail: "bool"
    """False when no letter can reach anyone."""
    mail_printed: "bool"
    """Letters are printed where the server runs. Only on a loopback address."""
    contact: "str | None"
    """How to reach whoever runs it."""


class SkippedEvent(TypedDict):
    """A turn ended with no card played."""

    seq: "int"
    type: "Literal['skipped']"
    at: "str"
    turn: "int"
    seat: "int"
    cause: "Cause"
    deadline: NotRequired["str"]
    """The one that was missed."""
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class Standing(TypedDict):
    """One seat's score in a series."""

    seat: "int"
    player: "str | None"
    """Null for a bot, a free seat or a former player."""
    bot: "BotLevel | None"
    bot_account: "bool"
    """The account has declared itself a program."""
    state: "SeatState"
    """The resigned rank last."""
    leaves: "int"
    place: "int"


class StartedEvent(TypedDict):
    """The cards were dealt. It is the first event of a game."""

    seq: "int"
    type: "Literal['started']"
    at: "str"
    seed_hash: "str"
    first_seat: "int"
    start_towers: "StartTowers"
    open_turtles: "bool"
    entrants: "list[Entrant]"
    text: NotRequired["str"]
    """With `?text=true`: a sentence in my language."""


class Streak(TypedDict):
    """The days in a row on which you solved that day's puzzle."""

    days: "int"
    """0 once a whole day has been missed."""
    best: "int"
    last_solved: "str | None"


class SubscriptionKeys(TypedDict):
    """The keys that a browser's pushes are encrypted with."""

    p256dh: "str"
    auth: "str"


class Talk(TypedDict):
    """A pupil's table at which something was said, and whose race is over."""

    game: "str"
    players: "list[str]"
    messages: "int"
    typed: "int"
    """How many of them are not set phrases."""
    at: "str"
    """Of the last one."""


class TalkPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Talk]"
    next: "str | None"


class Ticket(TypedDict):
    """Opens a stream in place of a token, for a short time."""

    ticket: "str"
    expires_in: "int"
    """Seconds in which to open a stream with it."""


class TimeoutConsequence(TypedDict):
    """What missing turns would do, as the table stands now."""

    state: "SeatState"
    """What your seat would become."""
    ending: "Ending | None"
    """Null if a bot would play on for you. `resignation`: the last rival wins. `aborted`:
    there is no result, and it is a loss for you. Either also ends a series."""
    timeouts: "int"
    """How many more in a row it takes. 1 means the next one."""


class Token(TypedDict):
    """A personal token, without its secret."""

    id: "str"
    name: "str"
    scopes: "list[Scope]"
    created_at: "str"
    last_used_at: "str"
    """To the nearest day."""
    used: "bool"
    """Until it is, `last_used_at` is the time of its making."""


class TokenPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Token]"
    next: "str | None"


class Tournament(TypedDict):
    """A tournament as one viewer may see it."""

    id: "str"
    name: "str"
    status: "GameStatus"
    abort_reason: "TournamentAbortReason | None"
    format: "TournamentFormat"
    options: "TournamentOptions"
    visibility: "Visibility"
    organiser: "str | None"
    """Who made it. Null for a former player."""
    club: "str | None"
    max_players: "int"
    allows_bots: "bool"
    """Bot accounts may enter."""
    round_count: "int | None"
    """A round robin's is null until it starts, and can change if a player leaves."""
    rounds: "list[Round]"
    standings: "list[TournamentStanding]"
    """Best first."""
    waiting_for: "list[AwaitedTurn]"
    """Most urgent first."""
    you: "OwnEntry | None"
    """Null without a token."""
    created_at: "str"
    starts_at: "str | None"
    started_at: "str | None"
    ended_at: "str | None"
    repeat_days: "int | None"
    time_zone: "str"
    """By whose wall clock it repeats."""
    next: "str | None"
    """The id of its repeat."""
    invite: NotRequired["str"]
    """For a private one's organiser and players, with the scope `organise`."""
    invite_url: NotRequired["str"]
    """The same, as a link to the web client."""


class TournamentAct(TypedDict):
    """A request to withdraw, to remove a player, or to cancel."""

    expected: NotRequired["ExpectedStatus"]
    """What you last saw. If any of it has changed, the answer is 409 `changed`."""


class TournamentOptions(TypedDict):
    """The options of every table of a tournament."""

    seats: NotRequired["int"]
    turn_seconds: NotRequired["int"]
    bank_seconds: NotRequired["int"]
    """Extra time for each player in each race, drawn on when a turn runs over."""
    pause_nights: NotRequired["bool"]
    """A clock stands still in its player's night. It needs turns of an hour or more."""
    pause_weekends: NotRequired["bool"]
    """The same, on its player's Saturday and Sunday."""
    on_timeout: NotRequired["OnTimeout"]
    """Whether a turn that runs out is skipped, or a bot plays it. Both are a strike."""
    start_towers: NotRequired["StartTowers"]
    """What becomes of a tower moved back to the start."""
    open_turtles: NotRequired["bool"]
    rated: NotRequired["bool"]
    """It needs secret turtles, two registered accounts and no guest. A table that bots fill
    before a second account comes is played unrated."""
    chat: NotRequired["Chat"]
    """By default `free` at a private table, and `phrases` at a public one."""


class TournamentPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Tournament]"
    next: "str | None"


class TournamentStanding(TypedDict):
    """One player's score in a tournament, from the games that are over."""

    player: "str | None"
    """Null for a former player."""
    bot: "bool"
    """A program plays this account."""
    place: "int"
    """Equals share one."""
    leaves: "int"
    wins: "int"
    """The first tie-break."""
    rival_leaves: "int"
    """The second: a rival's leaves for each meeting. A bot's are the player's own."""
    withdrawn: "bool"
    disqualified: "bool"
    """Removed or suspended, and so ranked last."""


class Tower(TypedDict):
    """Turtles that stand on one another, lowest first."""

    space: "int"
    """From 0, the start, to 9, the cabbage field."""
    turtles: "list[Colour]"
    """Bottom first."""


class UnreadChat(TypedDict):
    """A table with messages that you have not read."""

    game: "str"
    unread: "int"


class UnreadChatPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[UnreadChat]"
    next: "str | None"


class Vacation(TypedDict):
    """Your vacation, during which your deadlines wait."""

    until: "str | None"
    """Null when not on vacation."""
    starts_at: "str | None"
    """Of the vacation that I am on or have booked. Null if there is none."""
    ends_at: "str | None"
    seconds_left: "int"
    """Of this year's allowance, beyond what is booked."""


class Waiting(TypedDict):
    """What can be done at a table before the deal."""

    can_start: "bool"
    """Whether its host may start with those present."""
    can_add_bot: "bool"
    admits_new_guest: "bool"
    """Whether a visitor can join by becoming a guest."""
    host_if_left: "str | None"
    """The host once you have left. Null if the table would close, or for a visitor."""


class Webhook(TypedDict):
    """An address that is sent your notices."""

    id: "str"
    url: "str"
    format: "WebhookFormat"
    enabled: "bool"
    """Goes off after three days of failures."""
    types: "list[NoticeType]"
    failing_since: "str | None"
    created_at: "str"
    client_id: "str | None"
    """The app that owns it."""
    token_id: "str | None"
    """The personal token that owns it."""


class WebhookPage(TypedDict):
    """One page of a list. `next` leads to the rest."""

    results: "list[Webhook]"
    next: "str | None"


class ListClubsQuery(TypedDict):
    limit: NotRequired["int"]
    mine: NotRequired["bool"]
    """Clubs of which I am a member."""
    q: NotRequired["str"]
    """Parts of the name. Case and accents are ignored."""


class GetClubQuery(TypedDict):
    invite: NotRequired["str"]
    """Shows a private club."""


class ListClubBansQuery(TypedDict):
    limit: NotRequired["int"]


class GetClubLeaderboardQuery(TypedDict):
    limit: NotRequired["int"]


class GetClubLeagueQuery(TypedDict):
    limit: NotRequired["int"]


class ListClubMembersQuery(TypedDict):
    limit: NotRequired["int"]


class ListPupilsQuery(TypedDict):
    limit: NotRequired["int"]


class ListGamesQuery(TypedDict):
    club: NotRequired["str"]
    """A club's id."""
    invited: NotRequired["bool"]
    """Tables that hold a seat for me."""
    joinable: NotRequired["bool"]
    """The lobby: public tables, and my clubs', with a seat for me."""
    limit: NotRequired["int"]
    max_turn_seconds: NotRequired["int"]
    min_turn_seconds: NotRequired["int"]
    mine: NotRequired["bool"]
    """Games in which I have a seat."""
    my_turn: NotRequired["bool"]
    """Most urgent first."""
    open: NotRequired["bool"]
    """Games that are not over, in which I have a seat or an invitation."""
    open_turtles: NotRequired["bool"]
    opponent: NotRequired["str"]
    """Their games against `player`, or else against me."""
    player: NotRequired["str"]
    """Games in which they have a seat."""
    rated: NotRequired["bool"]
    seats: NotRequired["int"]
    start_towers: NotRequired["StartTowers"]
    status: NotRequired["GameStatus"]


class GetGameQuery(TypedDict):
    invite: NotRequired["str"]
    """Shows a private table that is still waiting."""


class GetBoardPngQuery(TypedDict):
    turn: NotRequired["int"]
    """The board after that turn. 0 is the deal."""


class GetBoardSvgQuery(TypedDict):
    turn: NotRequired["int"]
    """The board after that turn. 0 is the deal."""


class ListEventsQuery(TypedDict):
    after: NotRequired["int"]
    limit: NotRequired["int"]
    text: NotRequired["bool"]
    """Give each event its sentence."""


class ListMessagesQuery(TypedDict):
    after: NotRequired["int"]
    """Only messages with a greater id."""
    limit: NotRequired["int"]
    newest_first: NotRequired["bool"]


class StreamGameQuery(TypedDict):
    after: NotRequired["int"]
    """`Last-Event-ID` overrides it."""
    text: NotRequired["bool"]
    """Give each event its sentence."""


class GetLeaderboardQuery(TypedDict):
    after_rank: NotRequired["int"]
    """Taken from `next`."""
    bots: NotRequired["bool"]
    """Bot accounts in place of people."""
    limit: NotRequired["int"]


class ListBlocksQuery(TypedDict):
    limit: NotRequired["int"]
    player: NotRequired["str"]
    """Only the player of this name."""


class ListFollowsQuery(TypedDict):
    limit: NotRequired["int"]
    player: NotRequired["str"]
    """Only the player of this name."""


class ListInboxQuery(TypedDict):
    after: NotRequired["int"]
    """Only entries with a greater id."""
    game: NotRequired["str"]
    """Only entries about this game."""
    limit: NotRequired["int"]
    unread: NotRequired["bool"]


class StreamInboxQuery(TypedDict):
    after: NotRequired["int"]
    """An entry's id, or 0. `Last-Event-ID` overrides it."""
    changes: NotRequired["bool"]
    """For a live display: also send `game_changed`, `chat_changed`, `inbox_read` and
    `account_changed`."""


class ListPushSubscriptionsQuery(TypedDict):
    limit: NotRequired["int"]


class StreamMyGamesQuery(TypedDict):
    after: NotRequired["str"]
    """An event's id. `Last-Event-ID` overrides it."""


class SearchPlayersQuery(TypedDict):
    bot: NotRequired["bool"]
    """Only bot accounts, or only people."""
    limit: NotRequired["int"]
    online: NotRequired["bool"]
    """Only bots that are online."""
    q: NotRequired["str"]
    """How words of the name begin. Case and accents are ignored."""


class ListRatingChangesQuery(TypedDict):
    limit: NotRequired["int"]


class ListReportsQuery(TypedDict):
    limit: NotRequired["int"]


class ListTokensQuery(TypedDict):
    limit: NotRequired["int"]


class ListTournamentsQuery(TypedDict):
    club: NotRequired["str"]
    """A club's id."""
    limit: NotRequired["int"]
    mine: NotRequired["bool"]
    """Those that I made or entered."""
    status: NotRequired["GameStatus"]


class GetTournamentQuery(TypedDict):
    invite: NotRequired["str"]
    """Shows a private one that is still waiting."""


class ListTournamentBansQuery(TypedDict):
    limit: NotRequired["int"]


class ListRoundGamesQuery(TypedDict):
    limit: NotRequired["int"]


class DownloadStandingsQuery(TypedDict):
    separator: NotRequired["Literal['comma', 'semicolon']"]
    """By default the one that spreadsheets expect in the first `Accept-Language`."""


class StreamTournamentQuery(TypedDict):
    invite: NotRequired["str"]
    """Shows a private one that is still waiting."""


class ListWebhooksQuery(TypedDict):
    limit: NotRequired["int"]


class ListDeliveriesQuery(TypedDict):
    limit: NotRequired["int"]


AbortReason = Literal["abandoned", "admin", "cancelled", "expired"]

BotLevel = Literal["easy", "novice", "medium", "skilled", "strong", "hard", "expert"]

Card = Literal[
    "red+2",
    "red+1",
    "red-1",
    "yellow+2",
    "yellow+1",
    "yellow-1",
    "green+2",
    "green+1",
    "green-1",
    "blue+2",
    "blue+1",
    "blue-1",
    "purple+2",
    "purple+1",
    "purple-1",
    "any+1",
    "any-1",
    "last+1",
    "last+2",
]

Cause = Literal["player", "timeout", "admin"]

Chat = Literal["free", "phrases", "off"]

ClubRole = Literal["owner", "organiser", "member"]

Colour = Literal["red", "yellow", "green", "blue", "purple"]

DecidedBy = Literal["state", "space", "height", "tie"]

DeclineReason = Literal[
    "later", "too_fast", "too_slow", "rated", "unrated", "seats", "friends_only"
]

DeliveredNoticeType = Literal[
    "verify_email",
    "reset_password",
    "address_changed",
    "ping",
    "webhook_switched_off",
    "inbox_read",
    "account_changed",
    "app_disconnected",
    "token_revoked",
    "password_set",
    "report_closed",
    "content_removed",
    "muted",
    "unmuted",
    "renamed",
    "suspended",
    "reinstated",
    "your_turn",
    "deadline_near",
    "game_changed",
    "invitation",
    "rematch_offered",
    "joined",
    "left",
    "declined",
    "removed",
    "table_closed",
    "game_started",
    "skipped",
    "away",
    "admin_action",
    "game_over",
    "game_annulled",
    "club_joined",
    "club_left",
    "club_removed",
    "club_role",
    "club_changed",
    "club_pupil",
    "club_closed",
    "message",
    "chat_changed",
    "tournament_changed",
    "round_started",
    "tournament_over",
    "own_tournament_over",
    "withdrawn_from_tournament",
]

DeliveryStatus = Literal["pending", "sending", "sent", "dropped", "failed"]

Ending = Literal["finish", "resignation", "aborted"]

Event = (
    StartedEvent
    | MovedEvent
    | PassedEvent
    | SkippedEvent
    | ReshuffledEvent
    | RedealtEvent
    | AwayEvent
    | ReclaimedEvent
    | ResignedEvent
    | ExtendedEvent
    | HintedEvent
    | FinishedEvent
    | AbortedEvent
)

FinalStatus = Literal["finished", "aborted"]

FirstPlayer = Literal["youngest", "random"]

GameStatus = Literal["waiting", "active", "finished", "aborted"]

Language = Literal["en", "ru"]

MailMode = Literal["instant", "digest", "off"]

NoticeType = Literal[
    "your_turn",
    "deadline_near",
    "invitation",
    "rematch_offered",
    "joined",
    "left",
    "declined",
    "removed",
    "table_closed",
    "game_started",
    "skipped",
    "away",
    "admin_action",
    "game_over",
    "club_joined",
    "club_left",
    "club_removed",
    "club_role",
    "club_closed",
    "message",
    "tournament_changed",
    "round_started",
    "tournament_over",
    "own_tournament_over",
    "withdrawn_from_tournament",
]

OnTimeout = Literal["skip", "bot"]

Pace = Literal["live", "daily"]

PauseReason = Literal["night", "weekend", "vacation", "outage"]

Phrase = Literal[
    "hello",
    "good_luck",
    "nice_move",
    "oops",
    "sorry",
    "thanks",
    "your_move",
    "back_soon",
    "well_played",
    "good_game",
    "play_again",
    "goodbye",
    "i_am_red",
    "i_am_yellow",
    "i_am_green",
    "i_am_blue",
    "i_am_purple",
    "not_my_turtle",
    "oh_no_my_turtle",
    "thanks_for_the_ride",
    "just_as_planned",
    "i_know_your_turtle",
    "i_dont_believe_you",
    "thumbs_up",
    "applause",
    "laugh",
    "surprise",
    "thinking",
    "sad",
]

PhraseGroup = Literal["remark", "bluff", "reaction"]

PupilsFate = Literal["delete", "release"]

PuzzleState = Literal["solved", "failed", "continue"]

ReportStatus = Literal["open", "dismissed", "upheld"]

ResultReason = Literal["finish", "resignation"]

Scope = Literal["read", "play", "account", "notify", "organise"]

SeatState = Literal["playing", "away", "resigned"]

StartTowers = Literal["keep", "split"]

TournamentAbortReason = Literal["cancelled", "admin", "too_few_players", "not_started"]

TournamentFormat = Literal["swiss", "round_robin"]

Verdict = Literal["same", "as_good", "weaker", "mistake"]

Visibility = Literal["public", "private"]

WebhookFormat = Literal["json", "discord", "slack"]

WebhookNoticeType = Literal[
    "your_turn",
    "deadline_near",
    "invitation",
    "rematch_offered",
    "joined",
    "left",
    "declined",
    "removed",
    "table_closed",
    "game_started",
    "skipped",
    "away",
    "admin_action",
    "game_over",
    "club_joined",
    "club_left",
    "club_removed",
    "club_role",
    "club_closed",
    "message",
    "tournament_changed",
    "round_started",
    "tournament_over",
    "own_tournament_over",
    "withdrawn_from_tournament",
    "ping",
]
