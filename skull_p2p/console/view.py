"""What a player can see now. `View.take` is the one fold from a peer's notices."""

from collections import Counter, deque
from collections.abc import Sequence
from enum import Enum, auto

from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.state.lobby_view import LobbyView
from skull_p2p.console.state.seat_view import SeatView
from skull_p2p.console.words import banter, table_settings
from skull_p2p.console.words.history import MAX_HISTORY, Line, Tone
from skull_p2p.console.words.news import NEW_MATCH, as_watcher, describe, speaker
from skull_p2p.ledger.roster import Player, Roster
from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Event, Over
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.frames import NO_GAME
from skull_p2p.wire.names import first_hand, folded
from skull_p2p.wire.settings import Settings

# After one of these, a seat number may mean someone else.
NEW_SEATING = (nt.InLobby, nt.NoLobby, nt.Started)
EVERY_WATCHER = b"every watcher"  # among the muted keys
EVERY_BOT = b"every bot"
_NEVER_WORDED = frozenset({nt.Status, nt.Prompt, nt.Answered})
_COLOURS = tuple(f"seat{number}" for number in range(1, MAX_SEATS + 1))  # styles of the theme
_MOST_REMEMBERED = 200  # finished games, and again people's colours


class Showing(Enum):
    """What is on screen."""

    NOTHING = auto()  # no word from the table yet
    NO_LOBBY = auto()
    LOBBY = auto()
    TOSS = auto()
    GAME = auto()  # running, or with its result


class View:
    """The evening: the lobby or game on screen, the history, the score, and what is kept from view.

    `lobby` and `game` are set only while they are on screen, so a seat number is never read against
    the wrong table. Whoever wants a game that has gone from the screen asks for `latest_game`.
    """

    has_neighbours = True  # people may see this screen, and so learn from a hand or a refused move

    def __init__(self, hidden: bool = False) -> None:
        self.showing = Showing.NOTHING
        self.lobby: LobbyView | None = None  # it stays on screen through the toss
        self.latest_lobby: LobbyView | None = None
        self.latest_game: GameView | None = None
        self.unseated = nt.Unseated()
        self.knocks: tuple[nt.Visitor, ...] = ()
        self.stand_in: nt.StandIn | None = None  # whose changes wait for our yes or no
        self.indirect: tuple[str, ...] = ()
        self.no_lobby: nt.NoLobby | None = None
        self.toss_waits_for: tuple[str, ...] = ()
        self.listening: nt.Listening | None = None
        self.left_behind = False
        self.is_awaited = False  # by the game that the player has put aside
        self.leaving = False
        self.winners: dict[bytes, str] = {}  # by game id
        self.match_after = NO_GAME  # the match counts only the games after this one
        self.finished: deque[GameView] = deque(maxlen=_MOST_REMEMBERED)
        self.colours: dict[bytes, str] = {}  # by key
        self.typed_address = ""  # by which a watcher came in
        self.seats_friends = False  # the table is for people who all play at this computer
        self.hidden = hidden
        self.asks_about_hiding = False  # the player has yet to say whether others see the screen
        self.muted: dict[bytes, str] = {}  # the name that each key last spoke or sat under
        self._history: deque[Line] = deque(maxlen=MAX_HISTORY)

    @property
    def history(self) -> Sequence[Line]:
        return self._history

    @property
    def watchers(self) -> tuple[nt.Visitor, ...]:
        return self.unseated.watching

    @property
    def game(self) -> GameView | None:
        return self.latest_game if self.showing is Showing.GAME else None

    @property
    def running_game(self) -> GameView | None:
        game = self.game
        return game if game and game.running else None

    @property
    def result(self) -> GameView | None:
        """The game that has been won, until the next begins."""
        game = self.latest_game
        return game if game and game.over and self.showing is not Showing.TOSS else None

    @property
    def prompt(self) -> nt.Prompt | None:
        game = self.game
        return game.prompt if game else None

    @property
    def awaits_a_move(self) -> bool:
        game = self.game
        return bool(game and (game.prompt or game.covered))

    @property
    def shows_hiding_question(self) -> bool:
        return self.asks_about_hiding and self.showing is Showing.LOBBY and self.me != 0

    @property
    def me(self) -> int:
        table = self.lobby or self.game
        return table.me if table else 0

    @property
    def seats(self) -> Sequence[SeatView]:
        table = self.lobby or self.game
        return table.seats if table else ()

    @property
    def settings(self) -> Settings | None:
        table = self.lobby or self.game
        return table.settings if table else None

    def seat(self, number: int) -> SeatView:
        return self.seats[number - 1]

    def is_news(self, notice: nt.Notice) -> bool:
        """False for muted talk, and for what the player has just been told."""
        if isinstance(notice, nt.Said):
            is_hushed = not notice.seat and EVERY_WATCHER in self.muted
            is_muted = notice.key in self.muted or speaker(notice) in self.muted.values()
            return not is_hushed and not is_muted
        if isinstance(notice, nt.Nudged) and self.latest_game:
            return self.latest_game.seat(notice.by).key not in self.muted
        if isinstance(notice, nt.Pointing) and notice.urging and self.latest_game:
            return self.latest_game.seat(notice.seat).key not in self.muted
        if isinstance(notice, nt.LeftBehind):
            return notice.behind != self.left_behind
        return True

    def take(self, notice: nt.Notice, now: float) -> Line | None:
        """Fold a notice in. Gives the line that it adds to the history, if it adds one."""
        if not self.is_news(notice):
            return None
        last_lobby = self.latest_lobby
        is_new_match = isinstance(notice, nt.Wins) and notice.match_after != self.match_after
        self._follow(notice, now)
        if is_new_match and self.settings:
            return self.add_line(NEW_MATCH)
        if type(notice) in _NEVER_WORDED:
            return None
        return self._record(notice, last_lobby)

    def banter(self, notice: nt.Notice) -> nt.Said | None:
        """What a bot says to an event that has just been taken. A front end may show it as talk."""
        game = self.game
        if not game or game.catching_up or game.skipping or EVERY_BOT in self.muted:
            return None
        return banter.remark(notice, game) if isinstance(notice, Event) else None

    def urging(self) -> dict[int, int]:
        """The mat that each player's hand is over, but for the challenger's and those of the muted."""
        game = self.running_game
        if not game:
            return {}
        hands = {} if EVERY_BOT in self.muted else banter.hands(game)
        return hands | {
            by: at for by, at in game.urging.items() if game.seat(by).key not in self.muted
        }

    def rings(self, notice: nt.Notice) -> bool:
        """Whether it is a nudge for a seat that this computer plays."""
        game = self.latest_game
        if not (isinstance(notice, nt.Nudged) and game and self.is_news(notice)):
            return False
        return any(game.roster.player(seat).runner == game.me for seat in notice.seats)

    def add_line(self, text: str) -> Line:
        """Add the console's own word to the history."""
        self._history.append(Line(text))
        return self._history[-1]

    def _record(self, notice: nt.Notice, last_lobby: LobbyView | None) -> Line | None:
        if isinstance(notice, nt.InLobby) and last_lobby and self.lobby:
            line = table_settings.changes(last_lobby, self.lobby)
        else:
            line = describe(notice, self.latest_game)
        if not line:
            return None
        is_replacing = (
            line.topic != "" and bool(self._history) and self._history[-1].topic == line.topic
        )
        if is_replacing:
            self._history.pop()
        self._history.append(line)
        return line

    def _follow(self, notice: nt.Notice, now: float) -> None:
        match notice:
            case nt.InLobby():
                self.latest_lobby = LobbyView(notice, self._colours_of(notice.players))
                self._show(Showing.LOBBY, self.latest_lobby)
                self._keep_muted({player.key: player.name for player in notice.players})
            case nt.Wins(games, match_after):
                self.winners, self.match_after = dict(games), match_after
            case nt.Unseated():
                self.unseated = notice
                self._keep_muted({each.key: as_watcher(each.name) for each in notice.watching})
            case nt.Awaited(awaited):
                self.is_awaited = awaited
            case nt.AtTheDoor(visitors):
                self.knocks = visitors
            case nt.HostsQuestion(changes):
                self.stand_in = changes
            case nt.Indirect(names):
                self.indirect = names
            case nt.NoLobby():
                self._show(Showing.NO_LOBBY)
                self.no_lobby = notice
            case nt.Tossing(missing):
                self._show(Showing.TOSS, self.lobby)
                self.toss_waits_for = missing
            case nt.Started():
                self._start(notice)
                self._keep_muted({player.key: player.name for player in notice.roster.players})
            case nt.Listening():
                self.listening = notice
            case nt.LeftBehind(behind):
                self.left_behind = behind
            case nt.Leaving():
                self.leaving = True
            # A cheat in a toss has a seat in a game that is not on screen yet, so there is no mat to mark.
            case nt.Cheat() if not self.game:
                pass
            case Over(winner) if self.latest_game:
                game = self.latest_game
                game.take(notice, now)
                self.winners.setdefault(game.roster.game, game.seat(game.seat(winner).owner).name)
                if game not in self.finished:
                    self.finished.append(game)
                self.left_behind = False
            case _ if self.latest_game:
                self.latest_game.take(notice, now)

    def _keep_muted(self, names: dict[bytes, str]) -> None:
        """A mute follows a key to a new name, and a name to the new key of someone who has joined again."""
        muted_names = {folded(name) for name in self.muted.values()}
        for key, name in names.items():
            if key in self.muted or folded(name) in muted_names:
                self.muted[key] = name

    def toggle_mute(self, key: bytes, name: str) -> None:
        if key not in self.muted:
            self.muted[key] = name
            return
        unmuted = folded(self.muted[key])
        self.muted = {
            each: called for each, called in self.muted.items() if folded(called) != unmuted
        }

    def _show(self, showing: Showing, lobby: LobbyView | None = None) -> None:
        self.showing = showing
        self.lobby = lobby
        self.no_lobby = None
        self.toss_waits_for = ()
        self.left_behind = False

    def _start(self, started: nt.Started) -> None:
        game = self.game
        if game and game.roster == started.roster and game.me == started.seat:
            talk = [line for line in self._history if line.tone is Tone.CHAT]
            self._history = deque(talk, MAX_HISTORY)
            game.rewind(started.catching_up)
            return
        last = self.latest_game
        if last:
            self._history.clear()
        self._show(Showing.GAME)
        colours = self._colours_of(started.roster.players)
        self.latest_game = GameView(started, colours, may_cover=self.has_neighbours)
        self.latest_game.has_new_people = not last or _people(last.roster) != _people(
            started.roster
        )

    def _colours_of(self, players: Sequence[Player]) -> list[str]:
        """By seat. A colour goes with a key, so it outlasts a seat, and both hands have the same."""
        keys = [players[first_hand(players, seat) - 1].key for seat in range(1, len(players) + 1)]
        if len(self.colours) > _MOST_REMEMBERED:
            self.colours = {key: self.colours[key] for key in keys if key in self.colours}
        # Where two have come to have one colour, whoever got it last gives way.
        for key in [*reversed([key for key in self.colours if key in keys]), *keys]:
            taken = [self.colours.get(other) for other in keys if other != key]
            if self.colours.get(key) in (None, *taken):
                worn = Counter(self.colours.values())
                free = [colour for colour in _COLOURS if colour not in taken]
                self.colours.pop(key, None)
                self.colours[key] = min(free, key=lambda colour: worn[colour])
        return [self.colours[key] for key in keys]


def _people(roster: Roster) -> set[bytes]:
    return {roster.player(seat).key for seat in roster.people}


class LazyView(View):
    """A view that words its history only when someone reads it, which a script seldom does."""

    has_neighbours = False

    def __init__(self, hidden: bool = False) -> None:
        super().__init__(hidden)
        self._unworded: list[nt.Notice] = []
        # A sentence needs the table as it was at the time, so a second view follows behind.
        self._narrator = View()

    @property
    def history(self) -> Sequence[Line]:
        self._catch_up()
        return self._narrator.history

    def add_line(self, text: str) -> Line:
        self._catch_up()
        return self._narrator.add_line(text)

    def _record(self, notice: nt.Notice, last_lobby: LobbyView | None) -> None:
        self._unworded.append(notice)
        if len(self._unworded) > MAX_HISTORY:
            self._catch_up()

    def _catch_up(self) -> None:
        for notice in self._unworded:
            self._narrator.take(notice, 0)
        self._unworded.clear()
