"""From lobby to game to rematch: which game is on, and who hosts the next.

The host of a lobby is the one who opened the table. After a game it is the lowest seat that is still linked.
"""

from collections.abc import Iterable
from random import Random

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import SkullError
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.commands import Rejected
from skull_p2p.peer.effects import DiscardGame, OpenGame, World
from skull_p2p.peer.entry import Entry, check_names, check_proposal, roster_of
from skull_p2p.peer.game.game import BotMaker, Game
from skull_p2p.peer.lobby import Seating
from skull_p2p.peer.notes import Notes
from skull_p2p.peer.notices import InLobby, Tossing
from skull_p2p.peer.refusals import refusal
from skull_p2p.peer.seat import SEAT_FORMAT, SavedSeat
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Begin, Lobby, Refused, Settings, Sit, Watch
from skull_p2p.wire.names import folded


class Evening:
    def __init__(
        self,
        world: World,
        notes: Notes,
        entry: Entry,
        host: bytes,
        password: str,
        rng: Random,
        make_bot: BotMaker,
    ) -> None:
        self._world = world
        self._notes = notes
        self._rng = rng
        self._make_bot = make_bot
        self.key = entry.key.public
        self.entry = entry
        self.host = host
        self.password = password
        self.settings: Settings | None = None
        self.seating = Seating(self.key)
        self.game: Game | None = None
        self.previous: Game | None = None  # kept so that a straggler can still get its end
        self.wants_seat = False
        self.only_watching = False
        self._announced: tuple[Lobby, list[bytes]] | None = None
        self._on_screen: InLobby | Tossing | None = None
        self._watched = limits.watched_games_allowance()
        self._full_since: float | None = None

    @property
    def hosting(self) -> bool:
        return self.host == self.key

    @property
    def running(self) -> Game | None:
        return self.game if self.game and not self.game.ended else None

    @property
    def in_lobby(self) -> bool:
        return not self.running and (self.wants_seat or self.only_watching)

    @property
    def is_asking(self) -> bool:
        """Only someone who has asked for a seat or to watch, and holds no seat, listens to a host."""
        return (self.wants_seat or self.only_watching) and not (
            self.running and self.running.seated
        )

    def resume(self, saved: SavedSeat, roster: Roster, history: Iterable[Record]) -> None:
        self.settings = saved.settings
        self.entry.bots = {SigningKey(bot.secret).public: bot for bot in saved.bots}
        self._open(roster, saved.settings, saved).catch_up(history)

    def introduce(self) -> None:
        """Tell the host what we want. Saying it again does no harm."""
        if self.only_watching:
            self._world.send(Watch(), self.host)
        elif self.wants_seat and self.hosting:
            self.asked(self.key, self.entry.request)
        elif self.wants_seat:
            self._world.send(self.entry.request, self.host)

    def asked(self, key: bytes, request: Sit | Watch) -> None:
        """Someone asks us for a seat in the next game, or to watch."""
        game = self.running
        # Someone with a seat in the running game may have seen its end before we have.
        late = game is not None and key not in game.sync.people
        self._announced = None
        refusals = []
        if (late or isinstance(request, Watch)) and not (self.settings and self.settings.watchers):
            refusals = [Refused("no-watchers", key)]
        elif (
            isinstance(request, Watch) and len(self.seating.watchers - {key}) >= limits.MAX_WATCHERS
        ):
            refusals = [Refused("crowded", key)]
        elif isinstance(request, Watch):
            self.seating.watchers.add(key)
        else:
            refusals = self.seating.sit(key, request, self._kept_from(key))
        for each in refusals:
            self._refuse(key, each)
        if game and late and self.settings and all(each.key != key for each in refusals):
            self._world.send(Begin(self.settings, game.roster.players, 1), key)
            self._notes.send_standing(key)

    def refused(self, frame: Refused) -> None:
        if bot := self.entry.bots.pop(frame.key, None):
            why = "The host removed" if frame.code == "kicked" else "There is no seat for"
            self._world.warn("bot-refused", f"{why} your bot {bot.name}.")
        elif frame.key == self.key and not (self.running and self.running.seated):
            if frame.code != "name-taken" or not self.entry.rename():
                raise refusal(frame.code)
            self.introduce()

    def shown(self, lobby: Lobby) -> None:
        check_names(lobby)
        self.entry.shown = lobby

    def proposed(self, begin: Begin) -> None:
        roster = roster_of(begin.settings, begin.players)
        known = [game.referee.game for game in (self.game, self.previous) if game]
        if roster.game in known or (self.running and self.running.seated):
            return
        if not (self.wants_seat or self.only_watching):
            return
        check_names(begin)
        check_proposal(begin)
        saved = None
        if roster.seat_of(self.key):
            self.entry.agree(begin, self.host)
            self.wants_seat = False
            bots = tuple(self.entry.bots.values())
            seed = self._rng.randbytes(32)
            saved = SavedSeat(
                SEAT_FORMAT,
                roster.game,
                self.entry.key.secret,
                seed,
                bots,
                begin.settings,
                self.password,
            )
        elif not self._watched.take(self._world.now):
            raise SkullError(
                "The host's computer keeps starting games without you. Have someone else host."
            )
        self.settings = begin.settings
        self._world.do(OpenGame(roster, roster.seat_of(self.key), saved))
        game = self._open(roster, begin.settings, saved)
        if begin.late and not saved:
            game.catch_up()
            game.sync.ask(self.host)

    def start(self) -> None:
        players = self._own_lobby("start the game").players
        if len(players) < MIN_SEATS:
            raise Rejected(
                f"Skull needs {MIN_SEATS} seats. Wait for friends, or add a bot.", "too-few"
            )
        self._announce()
        assert self.settings
        begin = Begin(self.settings, players, 0)
        audience = [*self.seating.people, *self.seating.watchers]
        self.seating.clear()
        self.proposed(begin)
        self._world.send(begin, *audience)
        self._notes.send_standing(*audience)

    def kick(self, seat: int) -> None:
        players = self._own_lobby("remove a player").players
        if not 1 < seat <= len(players):
            raise Rejected(
                "You can't kick yourself." if seat == 1 else f"There is no seat {seat}.", "bad-seat"
            )
        player = players[seat - 1]
        link = self._world.links.get(player.key)
        self.seating.kick(player.key, link.address if link else "")
        if player.runner == 1:
            del self.entry.bots[player.key]
        else:
            self._world.send(Refused("kicked", player.key), players[player.runner - 1].key)
            self._world.close(player.key)

    def close_table(self) -> None:
        """After a game the lobby passes to the next seat. Before the first one it ends with its host."""
        if self.hosting and not self.previous and (not self.game or self.game.tossing):
            for key in self._world.links:
                self._world.send(Refused("closed", key), key)

    def break_toss(self) -> None:
        game = self.game
        assert game
        missing = ", ".join(self._missing_from_toss(game))
        # A guest can't tell a silent player from a host who passes nothing on.
        why = (
            "nothing came from"
            if self.hosting
            else "the host's computer called it off, with nothing passed on from"
        )
        message = (
            f"The toss broke off: {why} {missing}. Back to the lobby."
            " If this keeps happening, someone may be fishing for a toss that they like."
        )
        self._world.warn("toss-broken", message)
        self._world.do(DiscardGame())
        self.wants_seat = not self.only_watching
        self.game, self.entry.shown = None, None
        self.introduce()

    def deadlines(self) -> list[float]:
        due = (
            [self.game.opened + 1, self.game.opened + limits.TOSS]
            if self.game and self.game.tossing
            else []
        )
        if self._full_since is not None:
            due.append(self._full_since + limits.STRAGGLERS)
        return [when for when in due if when > self._world.now]

    def settle(self) -> None:
        game = self.game
        if game and game.tossing and self.hosting and self._world.now >= game.opened + limits.TOSS:
            self.break_toss()
        elif game and game.tossing and self._world.now >= game.opened + 1:
            self._show(Tossing(self._missing_from_toss(game)))
        if not self.running or not (self.running.seat or self.running.tossing):
            self._choose_host()
        if self.running or (self.hosting and not self.settings):
            return
        if self.hosting:
            self._announce()
        self._show_lobby()
        if self.hosting and self._is_ready():
            self.start()

    def _open(self, roster: Roster, settings: Settings, saved: SavedSeat | None) -> Game:
        self.previous = self.game or self.previous
        self.game = Game(
            self._world, self._notes, roster, settings, saved, self._rng, self._make_bot
        )
        self.entry.shown = self._announced = self._on_screen = self._full_since = None
        return self.game

    def _kept_from(self, key: bytes) -> set[str | bytes]:
        """The names and keys of those who may yet ask for a rematch. Nobody else can take them."""
        if not self.game:
            return set()
        roster = self.game.roster
        here = roster.people if self.running else self.game.sync.linked | {self.game.seat}
        others = map(roster.player, roster.run_by(here - {roster.seat_of(key)}))
        return {mark for player in others for mark in (folded(player.name), player.key)}

    def _choose_host(self) -> None:
        if not self.game:
            return
        people = self.game.sync.people
        here = [key for key in people if key == self.key or key in self._world.links]
        host = min(here, key=people.__getitem__, default=self.host)
        if host != self.host:
            self.host, self.entry.shown, self._announced = host, None, None
            self.seating.remove(self.key)
            self.introduce()

    def _announce(self) -> None:
        assert self.settings
        lobby = Lobby(self.settings, self.seating.players)
        audience = [*self.seating.people, *sorted(self.seating.watchers)]
        if (lobby, audience) != self._announced:
            self._announced = lobby, audience
            self._world.send(lobby, *audience)
            self.entry.shown = lobby

    def _show_lobby(self) -> None:
        lobby = self.entry.shown
        if lobby and self.in_lobby:
            self.settings = lobby.settings
            keys = [player.key for player in lobby.players]
            seat = keys.index(self.key) + 1 if self.key in keys else 0
            absent = (
                self.game.roster.seat_of(self.host) if self.game and self.host not in keys else 0
            )
            waiting_for = self.game.roster.player(absent).name if self.game and absent else ""
            self._show(InLobby(lobby.settings, lobby.players, seat, self.hosting, waiting_for))

    def _show(self, notice: InLobby | Tossing) -> None:
        if notice != self._on_screen:
            self._on_screen = notice
            self._world.show(notice)

    def _is_ready(self) -> bool:
        """With `--players`. A latecomer must not fill the seat of someone who is about to ask for a rematch."""
        assert self.settings
        if not (
            self.wants_seat and MIN_SEATS <= self.settings.players <= len(self.seating.players)
        ):
            self._full_since = None
            return False
        if self._full_since is None:
            self._full_since = self._world.now
        linked = self.game.sync.people.keys() & self._world.links.keys() if self.game else set()
        return (
            linked <= set(self.seating.people)
            or self._world.now >= self._full_since + limits.STRAGGLERS
        )

    def _own_lobby(self, doing: str) -> Seating:
        if not self.in_lobby:
            raise Rejected(f"You can only {doing} in the lobby.")
        if not self.hosting:
            raise Rejected(f"Only the host can {doing}.", "not-host")
        return self.seating

    def _refuse(self, key: bytes, frame: Refused) -> None:
        if key == self.key:
            self.refused(frame)
        else:
            self._world.send(frame, key)

    @staticmethod
    def _missing_from_toss(game: Game) -> tuple[str, ...]:
        return tuple(game.roster.player(seat).name for seat in game.referee.best.waiting)
