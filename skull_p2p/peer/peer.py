"""The door of a participant. Each public method takes one input and the time, and gives the effects."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from skull_p2p.bots.bot import LEVELS
from skull_p2p.errors import SkullError
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.ledger.records import Leave, Message, Record, Result, Vote
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer import commands
from skull_p2p.peer.commands import Command, Rejected
from skull_p2p.peer.effects import Effect, Exit, ForgetSecrets, Learn, Link, World
from skull_p2p.peer.entry import Entry
from skull_p2p.peer.evening import Evening
from skull_p2p.peer.game.game import BotMaker, Game
from skull_p2p.peer.notes import Notes
from skull_p2p.peer.notices import Said
from skull_p2p.peer.seat import SavedSeat
from skull_p2p.wire import frames, limits
from skull_p2p.wire.frames import FRAMES, NO_GAME, Beat, Chat, Contact, Frame, Note, Poll, Settings
from skull_p2p.wire.names import CHAT_LENGTH, clean


class Options(NamedTuple):
    rng: Random
    make_bot: BotMaker
    first_serial: (
        int  # the wall clock in milliseconds, so that notes after a restart outrank earlier ones
    )
    password: str = ""
    direct: bool = True


class Peer:
    def __init__(self, entry: Entry, host: bytes, options: Options, now: float) -> None:
        self.world = world = World(now)
        self.key = entry.key.public
        self.direct = options.direct
        self._notes = Notes(world, entry.key, options.first_serial)
        self.evening = Evening(
            world, self._notes, entry, host, options.password, options.rng, options.make_bot
        )
        self._chat = limits.own_note_allowance()
        self._next_beat = now
        self._host_seen = now
        self._exit_by: float | None = None
        self._giving_up = False
        self._exited = False

    def open_table(self, settings: Settings, bots: int, now: float) -> list[Effect]:
        self.evening.settings = settings
        for _ in range(bots):
            self.evening.entry.add_bot(settings.bot_level)
        return self.join(now)

    def join(self, now: float, watch: bool = False) -> list[Effect]:
        self.world.now = now
        self.evening.wants_seat, self.evening.only_watching = not watch, watch
        self.evening.introduce()
        return self._settle()

    def resume(
        self, saved: SavedSeat, roster: Roster, history: Iterable[Record], now: float
    ) -> list[Effect]:
        self.world.now = now
        self.evening.resume(saved, roster, history)
        return self._settle()

    def reachable_at(self, port: int, addresses: tuple[bytes, ...], now: float) -> list[Effect]:
        self.world.now = now
        self._notes.publish(Contact, port, addresses[: limits.MAX_ADDRESSES])
        return self._settle()

    def link_up(self, key: bytes, address: str, now: float) -> list[Effect]:
        world, evening = self.world, self.evening
        world.now = now
        world.links[key] = Link(address, now, now, introduced=key == evening.host)
        # The oldest make room, so that links which ask for nothing can't keep a friend out.
        for silent in [*filter(self._is_silent, world.links)][: -limits.MAX_SILENT]:
            world.close(silent)
        self._beat_soon()
        if key == evening.host:
            evening.introduce()
        self._notes.send_standing(key)
        if evening.running:
            evening.running.sync.ask(key)
        return self._settle(links_changed=True)

    def link_down(self, key: bytes, now: float) -> list[Effect]:
        self.world.now = now
        if self.world.links.pop(key, None):
            self.world.closing.append(key)
        return self._settle()

    def receive(self, key: bytes, data: bytes, now: float) -> list[Effect]:
        self.world.now = now
        if key not in self.world.links:
            return []
        self.world.links[key].heard = now
        try:
            frame: Frame = FRAMES.decode(data)
            self._dispatch(key, frame)
        except Malformed:
            self.world.close(key)
            return self._settle()
        except SkullError as error:
            self._exit(error)
        return self._settle(links_changed=isinstance(frame, Beat))

    def command(self, command: Command, now: float) -> list[Effect]:
        self.world.now = now
        try:
            self._obey(command)
        except Rejected as error:
            self.world.warn(error.code, str(error))
        except SkullError as error:
            self._exit(error)
        return self._settle()

    def tick(self, now: float) -> list[Effect]:
        """Call it at `deadline`, or later."""
        world, game = self.world, self.evening.game
        world.now = now
        for key, link in list(world.links.items()):
            is_dead = now >= link.heard + limits.SILENCE
            if is_dead or (now >= link.opened + limits.INTRODUCTION and self._is_silent(key)):
                world.close(key)
        if now >= self._next_beat:
            self._next_beat = now + limits.BEAT_EVERY
            world.send(game.sync.beat() if game else Beat(NO_GAME, NO_GAME, ()), *world.links)
            self._notes.keep_only({self.key, *self._members(), *world.links})
        if game:
            game.tick()
        self._watch_host()
        return self._settle(links_changed=True)

    @property
    def deadline(self) -> float:
        game = self.evening.game
        return min(
            self._next_beat,
            *(link.heard + limits.SILENCE for link in self.world.links.values()),
            *(game.deadlines() if game else ()),
            *self.evening.deadlines(),
            self._exit_by or self._next_beat,
        )

    def is_at_table(self, key: bytes) -> bool:
        return key in self.world.links or key in self._members()

    def _dispatch(self, key: bytes, frame: Frame) -> None:
        evening, link = self.evening, self.world.links[key]
        match frame:
            case Message() | Vote() | Leave() | Result():
                if evening.game and frame.game == evening.game.referee.game:
                    evening.game.receive(key, frame)
            case Beat():
                link.beat = frame
                self._heard_beat(key, frame)
            case frames.Want():
                for game in self._games():
                    allowed = key in game.sync.people or (
                        link.introduced and self._allows_watching(key)
                    )
                    if (
                        game.referee.game == frame.game
                        and allowed
                        and link.requests.take(self.world.now)
                    ):
                        game.sync.answer(key, frame)
            case frames.Sent():
                if evening.game and frame.game == evening.game.referee.game:
                    evening.game.answered(key, frame)
            case Chat() | Contact() | Poll():
                self._heard_note(key, frame)
            case frames.Sit() | frames.Watch():
                if not link.requests.take(self.world.now):
                    raise Malformed("too many requests")
                evening.asked(key, frame)
                link.introduced = self._allows_watching(key)
            case frames.Lobby() if key == evening.host and evening.is_asking:
                evening.shown(frame)
            case frames.Begin() if key == evening.host:
                evening.proposed(frame)
                self._beat_soon()
            case frames.Refused() if key == evening.host and evening.is_asking:
                evening.refused(frame)

    def _is_silent(self, key: bytes) -> bool:
        return not self.world.links[key].introduced and not any(
            key in game.sync.people for game in self._games()
        )

    def _allows_watching(self, key: bytes) -> bool:
        return key in self.evening.seating.watchers or key in self.evening.seating.people

    def _heard_beat(self, key: bytes, beat: Beat) -> None:
        game = self.evening.running
        if not game:
            return
        if key == self.evening.host and beat.game != game.referee.game:
            if game.tossing:
                self.evening.break_toss()
                return
            game.host_is_elsewhere()
        if beat[:2] != game.sync.beat()[:2]:
            game.sync.ask(key)

    def _heard_note(self, source: bytes, note: Note) -> None:
        members, game = self._members(), self.evening.running
        known = note.key in members or (isinstance(note, Contact) and note.key == source)
        if not known or not self._notes.accept(note, source):
            return
        if isinstance(note, Contact):
            self.world.do(Learn(note))
        elif isinstance(note, Chat):
            if text := clean(note.text):
                self.world.show(Said(*members[note.key], text))
        elif game and note.key in game.sync.people:
            game.polls[game.sync.people[note.key]] = note

    def _members(self) -> dict[bytes, tuple[int, str]]:
        """The seat and name of each person at the table that the player sees."""
        evening = self.evening
        tables = [evening.game.roster.players] if evening.game else []
        if evening.entry.shown and not evening.running:
            tables.insert(len(tables) if evening.in_lobby else 0, evening.entry.shown.players)
        return {
            p.key: (seat, p.name)
            for each in tables
            for seat, p in enumerate(each, 1)
            if p.runner == seat
        }

    def _games(self) -> list[Game]:
        return [game for game in (self.evening.game, self.evening.previous) if game]

    def _obey(self, command: Command) -> None:
        evening, game = self.evening, self.evening.running
        match command:
            case commands.Say(text):
                self._say(text)
            case commands.AddBot(level):
                if not (evening.in_lobby and evening.wants_seat and evening.settings):
                    raise Rejected("You can only add a bot from a seat in the lobby.")
                level = level or evening.settings.bot_level
                evening.entry.add_bot(level if level in LEVELS else "normal")
                evening.introduce()
            case commands.Start():
                evening.start()
                self._beat_soon()
            case commands.Kick(seat):
                evening.kick(seat)
            case commands.Rematch():
                if game or not evening.game or evening.only_watching:
                    raise Rejected("Players can ask for a rematch once a game is over.")
                evening.wants_seat = True
                evening.introduce()
            case commands.GiveUp() | commands.StepAway():
                self._go(isinstance(command, commands.GiveUp))
            case _ if not game or game.tossing:
                raise Rejected("No game is being played now.")
            case commands.Drop() | commands.Keep():
                if not game.seated:
                    raise Rejected("Only players have a say in that.")
                if not self._chat.take(self.world.now):
                    raise Rejected("That is too fast. Wait a moment.", "too-fast")
                if isinstance(command, commands.Drop):
                    game.presence.propose(command.seat)
                else:
                    game.presence.keep()
            case _:
                game.play(command)

    def _say(self, text: str) -> None:
        members, line = self._members(), clean(text, 2 * CHAT_LENGTH)
        if self.key not in members:
            raise Rejected("Only players can talk at the table.")
        if not 0 < len(line) <= CHAT_LENGTH:
            raise Rejected(f"A line of talk has 1 to {CHAT_LENGTH} characters.", "bad-text")
        if not self._chat.take(self.world.now):
            raise Rejected("You are talking too fast. Wait a moment.", "too-fast")
        self._notes.publish(Chat, line)
        self.world.show(Said(*members[self.key], line))

    def _go(self, giving_up: bool) -> None:
        game = self.evening.running
        self._giving_up |= giving_up
        if game and game.seated and not game.tossing and (giving_up or not game.has_living_seat):
            # Someone who is out has nothing to come back for, and must not be waited for in a vote.
            game.leaving = True
            self._exit_by = self._exit_by or self.world.now + limits.LEAVE
            return
        if giving_up and game and game.seated:
            self.world.do(ForgetSecrets())
        if giving_up or not game:
            self.evening.close_table()
        self._exit()

    def _finish_going(self, game: Game) -> None:
        if self._exit_by and self.world.now >= self._exit_by:
            game.stop_waiting()
            game.settle()
            message = "You can't leave in the middle of a vote, so your seat is kept. Try `skull-p2p resume` later."
            self._exit(SkullError(message, "frozen") if game.seated and self._giving_up else None)
        elif self._exit_by and not game.seated:
            self._exit()

    def _watch_host(self) -> None:
        """A game goes on without its host, but a lobby or a toss does not."""
        evening = self.evening
        needs_host = evening.in_lobby or (evening.game and evening.game.tossing)
        if not needs_host or evening.hosting or evening.host in self.world.links:
            self._host_seen = self.world.now
        elif self.world.now > self._host_seen + limits.HOST_GONE:
            self._exit(
                SkullError(
                    "The host has gone. Find another table with `skull-p2p join`.", "host-gone"
                )
            )

    def _beat_soon(self) -> None:
        self._next_beat = min(self._next_beat, self.world.now + limits.BEAT_SOON)

    def _forget_link(self, key: bytes) -> None:
        evening = self.evening
        self._beat_soon()
        evening.seating.remove(key)
        for game in self._games():
            game.sync.link_down(key)
        if key == evening.host and not evening.game:
            self.world.warn("host-away", "The link to the host broke. Trying again.")
        if (
            evening.hosting
            and evening.game
            and evening.game.tossing
            and key in evening.game.sync.people
        ):
            evening.break_toss()

    def _exit(self, error: SkullError | None = None) -> None:
        if not self._exited:
            self._exited = True
            self.world.do(Exit(error))

    def _settle(self, links_changed: bool = False) -> list[Effect]:
        world, evening = self.world, self.evening
        while not self._exited:
            links_changed |= bool(world.closing)
            while world.closing:
                self._forget_link(world.closing.pop())
            game = evening.game
            if game:
                if links_changed:
                    game.refresh_presence()
                game.settle()
                self._finish_going(game)
            try:
                if not self._exited:
                    evening.settle()
            except SkullError as error:
                self._exit(error)
            if evening.game is game and not world.closing:
                break
            self._beat_soon()
        effects, world.effects = world.effects, []
        return effects
