"""How things stand now, in whole sentences: above all, whom or what the player waits for."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from skull_p2p.console import room
from skull_p2p.console.state.game_view import GameSeat, GameView
from skull_p2p.console.state.lobby_view import LobbySeat, LobbyView
from skull_p2p.console.state.seat_view import SeatView
from skull_p2p.console.view import Showing, View
from skull_p2p.console.words import grammar, manual, table_settings
from skull_p2p.console.words.awards import awards
from skull_p2p.console.words.grammar import does, is_or_are, joined, listed, names, plural, whose
from skull_p2p.console.words.news import AWAITED, GONE_ON, LEAVING, hovering
from skull_p2p.net.addresses import DEFAULT_PORT
from skull_p2p.peer.notices import Delay, Listening, NoLobby
from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS, Phase
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Starting
from skull_p2p.wire.settings import Door, Settings, Watchers

OLDER = "older version"
SAME_ADDRESS = "same address"


def waiting(view: View) -> str:
    """Whom or what the screen waits for. It is never empty."""
    if view.leaving:
        return LEAVING
    if view.left_behind:
        return GONE_ON
    if view.is_awaited:
        return AWAITED
    if view.showing is Showing.TOSS:
        return f"Tossing for who starts. Waiting for {listed(view.toss_waits_for)}."
    if view.no_lobby:
        return _waiting_for_a_lobby(view.no_lobby)
    if view.lobby and view.stand_in:
        return "The others are waiting for your answer."
    if view.lobby and view.seats_friends and len(view.lobby.seats) == 1:
        return "Who else is playing at this computer? Give each friend a seat."
    if view.lobby:
        return _waiting_in_lobby(view.lobby)
    if view.game:
        return _waiting_in_game(view.game)
    return "Waiting for the table."


def _waiting_for_a_lobby(no_lobby: NoLobby) -> str:
    host = no_lobby.host or "the host"
    match no_lobby.delay:
        case Delay.ASKING:
            return f"Waiting for {host} to answer."
        case Delay.CALLING:
            return f"Trying to reach {host}."
        case Delay.KNOCKING:
            return f"You have knocked. Waiting for {host} to let you in."
        case Delay.GAME_ON:
            return (
                f"Waiting for {host}'s game to end. It can't be watched, but you are in the next."
            )


def _waiting_in_lobby(lobby: LobbyView) -> str:
    if lobby.absent_host:
        return f"Waiting to see if {lobby.absent_host}, the host, plays again."
    if lobby.starting is Starting.SOON:
        return "The game starts in a moment, once everyone has had time to read this lobby."
    if lobby.starting is Starting.ON_ENTER:
        is_marked = any(seat.same_address for seat in lobby.seats)
        why = "Some seats come from one address" if is_marked else "More are seated than planned"
        return f"{why}, so the game waits for {'you' if lobby.hosting else lobby.host} to start it."
    return joined(not_back_yet(lobby), _uneven_hands(lobby), _waiting_to_start(lobby))


def not_back_yet(lobby: LobbyView) -> str:
    if not lobby.waiting:
        return ""
    return f"{listed(lobby.waiting)} {is_or_are(lobby.waiting)} not back from the last game yet."


def _uneven_hands(lobby: LobbyView) -> str:
    """A second hand stays from game to game, also when more friends have come."""
    owners = [lobby.seats[seat.owner - 1].name for seat in lobby.seats if seat.is_second_hand]
    if not owners or not lobby.one_handed or lobby.suits_second_hands:
        return ""
    return f"Only {listed(owners)} {'has' if len(owners) == 1 else 'have'} a second hand."


def gone_on(game: GameView) -> str:
    seats = [seat.number for seat in game.seats if seat.has_gone_on]
    if not seats:
        return ""
    return f"{names(game, seats)} {is_or_are(seats)} ready for the next game."


def watchers(view: View) -> str:
    """Everyone who can hear the table, and has no seat at it."""
    watching = [each.name for each in view.watchers]
    listening = [each.name for each in view.unseated.listening]
    sentences = []
    if watching:
        sentences.append(f"{listed(watching)} {is_or_are(watching)} watching.")
    if listening:
        sentences.append(f"{listed(listening)} {is_or_are(listening)} listening, with no seat.")
    return joined(*sentences)


def _waiting_to_start(lobby: LobbyView) -> str:
    starts_itself = lobby.settings.players > 0
    missing = (lobby.settings.players or MIN_SEATS) - len(lobby.seats)
    if starts_itself and missing == 1:
        return "The game starts when 1 more seat is filled."
    if starts_itself and missing > 1:
        return f"The game starts when {missing} more seats are filled."
    if starts_itself:
        return "The game is about to start."
    if lobby.suits_second_hands:
        if len(lobby.seats) > 2:
            return f"{lobby.one_handed[0].name} has yet to take a second hand."
        return "Two can play with a second hand each, or add a bot."
    if 0 < missing <= len(lobby.waiting):
        return ""
    if missing > 0:
        return f"Skull needs {plural(missing, 'more player')}. A bot will do."
    if lobby.hosting:
        return "Start the game when everyone is here."
    return f"Waiting for {lobby.host} to start."


def _waiting_in_game(game: GameView) -> str:
    status = game.status
    if not game.running:
        return "The game is over."
    if not status:
        return "Catching up with the game."
    if status.stuck:
        return "Votes have stopped the game, and nothing shows whose computer starts them."
    if status.voting and status.waiting:
        return f"The table is agreeing how to go on, and waits for {names(game, status.waiting)}."
    if status.voting:
        return "The table is agreeing how to go on."
    if not status.waiting:
        return "Waiting for enough players to countersign the result."
    seat = status.waiting[0]
    match status.table.phase:
        case Phase.OPENING:
            return f"Waiting for a first disc from {names(game, status.waiting)}."
        case Phase.STACKING:
            return f"{does(game, seat, 'have')} to add a disc or bid."
        case Phase.BIDDING:
            return f"The bid is {game.bid}. {does(game, seat, 'have')} to raise or pass."
        case Phase.FLIPPING if game.pointing:
            return hovering(game, game.pointing)
        case Phase.FLIPPING:
            return f"{does(game, seat, 'need')} {plural(game.bid - game.found, 'more flower')}."
        case Phase.SHOWING:
            return f"{does(game, seat, 'turn')} a disc over."
        case Phase.PICKING if seat != game.challenger:
            return f"{does(game, seat, 'pick')} one of {whose(game, game.challenger)} discs, blind."
        case Phase.NAMING:
            return f"{does(game, seat, 'choose')} who leads next."
    return f"{does(game, seat, 'have')} to give up a disc."


def stuck(view: View) -> str:
    """Why the game can't go on by itself, if it can't."""
    game = view.running_game
    if not game or not game.me or not game.status or view.left_behind:
        return ""
    if game.status.stuck:
        return (
            "The votes are used up, so the game can go on only without whoever kept starting them."
        )
    if not game.status.majority:
        return "Half or more of the computers are away, so nobody can be dropped."
    return ""


def unanswered(game: GameView, now: float) -> str:
    """Whom a proposal to drop someone waits for, and for how much longer."""
    poll = game.poll
    if not poll.waiting:
        return ""
    have = "have" if len(poll.waiting) > 1 or poll.waiting == (game.you,) else "has"
    text = f"{names(game, poll.waiting)} {have} not answered."
    text = text.replace("you", "You", 1) if poll.waiting[0] == game.you else text
    left = ceil(game.counting_since + limits.GOING_ALONG - now)
    if poll.must_answer:
        why = f"Your computer has seen no direct link to {names(game, poll.seats)}"
        return f"{text} {why}, so it won't agree for you."
    # A computer goes along only with dropping someone whom it has had a link to. Where guests take no direct links,
    # that leaves the host's computer, and a drop of the host. Ours has been dealt with above.
    can_go_along = game.settings.direct or poll.seats == (1,) or {1, game.me} >= set(poll.waiting)
    are_here = game.away_since.keys().isdisjoint(poll.waiting)
    if poll.counting and left > 0 and can_go_along and are_here:
        return f"{text} In {plural(left, 'second')}, silence counts as a yes."
    return text


def lobby_seat(seat: LobbySeat, lobby: LobbyView) -> str:
    """A clause, for a list of them."""
    if seat.number == lobby.me:
        return f"you are in seat {seat.number}"
    who = _introduced(seat, lobby.seats, lobby.me, seat.level)
    if seat.older:
        who += f", who has an {OLDER},"
    if seat.same_address:
        who = f"{who.removesuffix(',')}, who calls from the {SAME_ADDRESS} as another,"
    return f"{who} is in seat {seat.number}"


def game_seat(seat: GameSeat, game: GameView, now: float) -> str:
    label = f"In seat {seat.number}, {_introduced(seat, game.seats, game.you)}"
    has = grammar.agreeing(game, seat.number, "have")
    if seat.left:
        return f"{label} {has} left the game."
    if seat.dropped:
        return f"{label} {has} been dropped."
    if not seat.alive:
        return f"{label} {grammar.agreeing(game, seat.number, 'are')} out."
    points = grammar.counted(seat.points, "point")
    owns = f"{label} {has} {plural(seat.discs, 'disc')} and {points}."
    is_here = game.roster.player(seat.number).runner not in game.away_since
    stand_in = "A bot is playing that seat for now." if seat.on_auto and is_here else ""
    return joined(owns, _this_round(seat, game), stand_in, _absence(seat, game, now))


def _introduced(seat: SeatView, seats: Sequence[SeatView], me: int, level: str = "") -> str:
    if seat.number == me:
        return "you"
    if not seat.run_by:
        return seat.name
    if seat.is_second_hand:
        whose_hand = "your" if seat.owner == me else f"{seats[seat.owner - 1].name}'s"
        return f"{seat.name}, {whose_hand} second hand,"
    owner = "your" if me and seat.run_by == seats[me - 1].name else f"{seat.run_by}'s"
    if seat.is_shared:
        return f"{seat.name}, on {owner} computer,"
    return joined(owner, level, "bot", seat.name)


def _this_round(seat: GameSeat, game: GameView) -> str:
    deeds = []
    if seat.placed:
        deeds.append(f"put down {plural(seat.placed, 'disc')}")
    if seat.passed:
        deeds.append("passed")
    elif seat.bid:
        deeds.append(f"bid {seat.bid}")
    shown = [plural(seat.shown.count(face), str(face)) for face in Face if face in seat.shown]
    if shown:
        deeds.append(f"shown {listed(shown)}")
    if not deeds:
        return ""
    who = "You" if seat.number == game.you else "They"
    return f"{who} have {listed(deeds)}."


def _absence(seat: GameSeat, game: GameView, now: float) -> str:
    if seat.number in game.slow_since.keys() - game.away_since.keys():
        return f"They have taken {plural(int(now - game.slow_since[seat.number]), 'second')}."
    if seat.number not in game.away_since:
        return ""
    gone_for = int(now - game.away_since[seat.number])
    if gone_for < 1:
        return "They have just gone away."
    return f"They have been away for {plural(gone_for, 'second')}."


def wins(view: View) -> list[tuple[str, int]]:
    """The leaders first: of the match that is on, or else of the evening."""
    score = room.standings(view)
    has_a_new_match_begun = room.target(view) in score.values() and view.running_game is not None
    return [] if has_a_new_match_begun else score.most_common(MAX_SEATS)


def at_match_point(view: View) -> list[str]:
    """Who would take the match by winning the game that is on."""
    game = view.running_game
    if not game or not game.settings.match:
        return []
    score = Counter(dict(wins(view)))
    living = [seat.name for seat in game.seats if seat.alive]
    leaders = [name for name in living if room.wins_of(name, score) == game.settings.match - 1]
    return leaders if score else []


def match_point(view: View) -> str:
    leaders = at_match_point(view)
    return f"Match point for {listed(leaders)}." if leaders else ""


def is_in_a_match(view: View) -> bool:
    """Whether the next game belongs to a match that has begun."""
    return room.target(view) > 0 and not room.champion(view)


def after_the_game(view: View) -> str:
    return manual.AFTER_THE_GAME.format("the next game" if is_in_a_match(view) else "again")


def score(view: View) -> str:
    """The short form, for a header."""
    tallies = ", ".join(f"{winner} {count}" for winner, count in wins(view))
    if not tallies:
        return ""
    if room.target(view):
        return f"Match to {room.target(view)}: {tallies}."
    return f"Games won: {tallies}."


def spoken_score(view: View) -> str:
    if room.champion(view) and not view.game:
        return f"{room.champion(view)} took the last match."
    return _have_won("In this match" if room.target(view) else "So far", wins(view))


def standings(view: View) -> list[str]:
    """The whole evening, for someone who asks or goes."""
    evening = _have_won("This evening", Counter(view.winners.values()).most_common(MAX_SEATS))
    return [evening, *map(str, awards(view.finished, view.seats))] if evening else []


def _have_won(span: str, wins: list[tuple[str, int]]) -> str:
    tallies = [f"{winner} has won {plural(count, 'game')}" for winner, count in wins]
    return f"{span}, {listed(tallies)}." if tallies else ""


def table_rules(lobby: LobbyView) -> str:
    """The house rules, and who may get in unless that is anyone."""
    settings = lobby.settings
    sentences = [table_settings.house_rules(settings)]
    if settings.match:
        sentences.append(table_settings.match_rule(settings))
    if settings.watchers is not Watchers.YES:
        sentences.append(table_settings.watchers_rule(settings))
    if settings.door is Door.ASK and not settings.lock:
        sentences.append(table_settings.door_rule(settings))
    if settings.lock:
        sentences.append("It has a password.")
    return joined(*sentences)


def ways_in(listening: Listening, settings: Settings | None) -> list[tuple[str, str]]:
    """What friends can type, each after its lead-in. Only an announced table is found with no address."""
    port = "" if listening.port == DEFAULT_PORT else f":{listening.port}"
    commands = [f"skull-p2p join {address}{port}" for address in listening.addresses[:2]]
    friends, by_address = "Friends on this Wi-Fi type: ", listed(commands, "or")
    if settings and not settings.announce:
        return [(friends, by_address)]
    return [(friends, "skull-p2p join"), ("If that finds nothing: ", by_address)]


def on_a_tv(settings: Settings | None) -> str:
    if settings and settings.watchers and settings.announce:
        return "On a TV, skull-p2p watch shows the table to the room."
    return ""
