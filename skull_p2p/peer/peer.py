"""One participant. Each public method takes one input and the time, and gives the effects.

An input goes to the one part that owns what it is about. Then every part settles, in a fixed order:
it compares what is with what should be, and acts on the difference.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from skull_p2p.ledger.encoding import Malformed
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer import commands
from skull_p2p.peer.audience import Audience
from skull_p2p.peer.company import Company
from skull_p2p.peer.effects import Effect, Learn, Outbox, Recall
from skull_p2p.peer.evening import Evening, Wish
from skull_p2p.peer.game.bot_supply import BotMaker, BotSupply
from skull_p2p.peer.game.game import Services
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.link_policy import LinkPolicy
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.host import Host
from skull_p2p.peer.lobby.requests import Requests
from skull_p2p.peer.lobby.waiting import Waiting
from skull_p2p.peer.part import Core, Door
from skull_p2p.peer.routing import RECORDS, WITHOUT_A_SEAT, Phase, Role, Verdict, verdict_on
from skull_p2p.peer.score import Scorekeeper
from skull_p2p.peer.seat import OwnSeat
from skull_p2p.peer.talk import Talk
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.peer.updates import Updates
from skull_p2p.rules.moves import Move
from skull_p2p.wire import frames, limits
from skull_p2p.wire.features import Features

_LOBBY_FRAMES = frames.Request | frames.FromHost | frames.News | frames.Askers | frames.Hands


@dataclass(frozen=True)
class Options:
    """What a peer is given once, for the whole evening."""

    rng: Random
    make_bot: BotMaker
    first_serial: int  # the wall clock in milliseconds, so that notes outrank an earlier run's
    password: str = ""
    direct: bool = True
    quiet: bool = False  # onlookers may not talk, at a table that we open


class Peer:
    """Routes frames and commands to its parts."""

    def __init__(self, application: Application, first_host: bytes, options: Options) -> None:
        """`first_host` is the key of whom we first ask: our own, to open a table."""
        self.key = key = application.key.public
        self._application = application
        self._outbox = outbox = Outbox()
        self._recalls = limits.all_recalls_allowance()
        self.links = links = Links(outbox)
        self.gossip = gossip = Gossip(outbox, links, application.key, options.first_serial)
        self.company = company = Company(key, first_host)
        bots = BotSupply(options.make_bot, options.rng)
        services = Services(outbox, links, gossip, options.rng, bots)
        self.evening = evening = Evening(services, company, key)
        self._door = Door(options.password, quiet=options.quiet)
        core = Core(key, outbox, links, gossip, company, evening, self._door)
        self._guest = guest = Guest(core, application)
        self._requests = requests = Requests(core, guest)
        self._score = score = Scorekeeper(core)
        self._host = Host(core, application, guest, requests, score, options.rng)
        self._waiting = Waiting(core, guest, requests.seating)
        self._updates = Updates(core, application, requests)
        self._audience = audience = Audience(core, guest, requests)
        self._talk = Talk(core, guest, audience)
        self.policy = LinkPolicy(core, guest, requests.seating, options.direct)
        self._handlers: dict[type, Callable[[Link, Any], None]] = {
            **dict.fromkeys(RECORDS, self._hear_record),
            frames.Beat: self._hear_beat,
            frames.News: self._hear_news,
            frames.Want: self._hear_want,
            frames.Sent: self._hear_sent,
            frames.Contact: self._hear_contact,
            frames.Poll: self._hear_poll,
            frames.Chat: self._talk.hear,
            frames.Sit: requests.hear,
            frames.Watch: requests.hear,
            frames.Hands: self._hear_hands,
            frames.Discs: self._hear_discs,
            frames.Called: audience.hear_name,
            frames.Askers: audience.hear,
            frames.Details: guest.hear_details,
            frames.Score: score.hear,
            frames.Password: guest.hear_password,
            frames.Heir: self._host.hear_heir,
            frames.Lobby: self._hear_lobby,
            frames.Begin: guest.hear_begin,
            frames.Refused: self._hear_refusal,
        }

    @property
    def deadline(self) -> float:
        """When to call `tick`."""
        game = self.evening.current
        return min([self.links.deadline, *game.deadlines()]) if game else self.links.deadline

    def open_table(self, settings: frames.Settings, bots: int, now: float) -> list[Effect]:
        self.evening.settings = settings
        for _ in range(bots):
            self._application.add_bot(settings.bot_level, [])
        return self.join(Wish.SEAT, now)

    def join(self, wish: Wish, now: float) -> list[Effect]:
        self._outbox.now = now
        self.evening.wish = wish
        return self._settle()

    def resume(
        self, own: OwnSeat, rosters: Sequence[Roster], history: list[Record], wish: Wish, now: float
    ) -> list[Effect]:
        """`rosters` are those of our games at this table, ending with the one to resume."""
        self._outbox.now = now
        *earlier, roster = rosters
        for each in earlier:
            self.company.add_game(each)
        self._application.restore(own)
        self._door.quiet = own.quiet
        self.evening.resume(own, roster, history)
        return self.join(wish, now)

    def reachable_at(self, port: int, addresses: tuple[bytes, ...], now: float) -> list[Effect]:
        self._outbox.now = now
        self.gossip.reachable_at(port, addresses)
        return self._outbox.take()

    def link_up(self, key: bytes, address: str, features: Features, now: float) -> list[Effect]:
        self._outbox.now = now
        self.links.add(key, address, features)
        return self._settle()

    def link_down(self, key: bytes, now: float) -> list[Effect]:
        self._outbox.now = now
        self.links.remove(key)
        return self._settle()

    def turned_away(self, key: bytes, trouble: Trouble, now: float) -> list[Effect]:
        """Someone refused our call. That is the end only if we know of nobody else to ask."""
        self._outbox.now = now
        phase = self.evening.phase
        # Someone else's wrong passwords can get a guest told to slow down as they call again, and
        # a guest can call the first lobby's heir before the heir has been told.
        may_pass = trouble in (Trouble.SLOW_DOWN, Trouble.NOT_HOSTING)
        is_final = phase is Phase.JOINING or (phase is Phase.LOBBY and not may_pass)
        if is_final and key == self.evening.host and not self.company.latest:
            self._outbox.exit(trouble)
        return self._outbox.take()

    def receive(self, key: bytes, data: bytes, now: float) -> list[Effect]:
        self._outbox.now = now
        link = self.links.get(key)
        if not link:
            return []
        link.heard = now
        try:
            frame = frames.read_frame(data, link.features)
        except Malformed:
            self.links.close(link)
            return self._settle()
        verdict = verdict_on(type(frame), link.role, self.evening.phase)
        if verdict is Verdict.IGNORE:
            return []
        if verdict is Verdict.CLOSE:
            self.links.close(link)
            return self._settle()
        before = self._game_state()
        self._handlers[type(frame)](link, frame)
        if isinstance(frame, _LOBBY_FRAMES):
            return self._settle()
        return self._settle_game(before)

    def command(self, command: commands.Command, now: float) -> list[Effect]:
        self._outbox.now = now
        before = self._game_state()
        try:
            self._obey(command)
        except CommandRefused as refusal:
            self._outbox.warn(refusal.trouble, refusal.subject)
        if isinstance(command, Move):
            return self._settle_game(before)
        return self._settle()

    def tick(self, now: float) -> list[Effect]:
        self._outbox.now = now
        self.links.close_idle()
        self.links.beat_if_due(self.evening.beat)
        self.gossip.keep_only(self.policy.cares_about() | self._audience.keys)
        if self.evening.game:
            self.evening.game.tick()
        return self._settle()

    def heartbeat(self) -> list[Effect]:
        """A heartbeat outside the peer's own time, for as long as the disk holds that up."""
        self.links.send_beat(self.evening.beat())
        return self._outbox.take()

    def _obey(self, command: commands.Command) -> None:
        evening = self.evening
        if isinstance(command, commands.GameCommand):
            game = evening.running
            if not game or not game.started:
                raise CommandRefused(Trouble.NO_GAME)
            game.obey(command)
            if isinstance(command, commands.Auto) and game.on_auto:
                self._guest.warn_of_older(Trouble.OLDER_NOT_TOLD, game.roster.players)
        elif isinstance(command, commands.Reveal):
            if not evening.current:
                raise CommandRefused(Trouble.NOT_FINAL)
            evening.current.reveal(command.seat)
            self._guest.warn_of_older(Trouble.OLDER_NOT_TOLD, evening.current.roster.players)
        elif isinstance(command, commands.GuestCommand):
            self._guest.obey(command)
        elif isinstance(command, commands.HostCommand):
            self._host.obey(command)
        elif isinstance(command, commands.Say):
            self._talk.say(command.text)
        elif isinstance(command, commands.Rematch):
            evening.rematch()
        else:
            giving_up = isinstance(command, commands.GiveUp)
            if giving_up or not evening.running:
                self._host.hand_on()
            evening.depart(giving_up)

    def _hear_record(self, link: Link, record: Record) -> None:
        game = self.evening.game
        if game and record.game == game.referee.game:
            game.receive(link, record)

    def _hear_beat(self, link: Link, beat: frames.Beat) -> None:
        self.links.hear_beat(link, beat)
        self.evening.hear_beat(link, beat)

    def _hear_news(self, link: Link, news: frames.News) -> None:
        link.news = news
        self._requests.hear_news(link, news)

    def _hear_refusal(self, link: Link, refused: frames.Refused) -> None:
        if refused.code == Trouble.KICKED.value and refused.key != self.key:
            self.company.shun(refused.key)
        self._guest.hear_refusal(link, refused)

    def _hear_lobby(self, link: Link, lobby: frames.Lobby) -> None:
        self.company.welcome_back(player.key for player in lobby.players)
        self._guest.hear_lobby(link, lobby)
        if self._guest.lobby:
            self._score.follow_names(lobby.players)

    def _hear_want(self, link: Link, want: frames.Want) -> None:
        game, now = self.evening.game, self._outbox.now
        if game and want.game == game.referee.game:
            if link.hears(frames.Sent) and link.requests.take(now):
                game.sync.answer(link, want)
        elif link.key in self.company and link.recalls.take(now) and self._recalls.take(now):
            self._outbox.do(Recall(link.key, want.game, want.start))

    def _hear_sent(self, link: Link, sent: frames.Sent) -> None:
        game = self.evening.game
        if game and sent.game == game.referee.game:
            game.sync.answered(link, sent)

    def _hear_contact(self, link: Link, contact: frames.Contact) -> None:
        if contact.key in self.policy.cares_about() and self.gossip.accept(contact, link):
            self._outbox.do(Learn(contact))

    def _hear_hands(self, link: Link, hands: frames.Hands) -> None:
        if hands.key in self.policy.cares_about():
            self.gossip.accept(hands, link)

    def _hear_discs(self, link: Link, discs: frames.Discs) -> None:
        game = self.evening.game
        if game and discs.game == game.referee.game:
            game.showdown.hear(link, discs)

    def _hear_poll(self, link: Link, poll: frames.Poll) -> None:
        game = self.evening.running
        if not game or poll.game != game.referee.game or poll.key not in game.sync.people:
            return
        if self.gossip.accept(poll, link):
            game.polls.receive(game.sync.people[poll.key], poll)

    def _role_of(self, link: Link) -> Role:
        evening, game = self.evening, self.evening.game
        if evening.phase in WITHOUT_A_SEAT and link.key == evening.host:
            return Role.HOST
        if game and link.key in game.sync.people:
            return Role.PLAYER
        by_request = self._requests.role_of(link)
        if by_request:
            return by_request
        return Role.COMPANY if link.key in self.company else Role.STRANGER

    def _circumstances(self) -> tuple[object, ...]:
        """While these stay the same, one part's settling gives the others nothing new to do."""
        evening = self.evening
        return evening.phase, evening.host, evening.wish, evening.game, self._game_state()

    def _game_state(self) -> tuple[object, ...]:
        """The part of the circumstances that a record, a move or a heartbeat can change."""
        game = self.evening.current
        if not game:
            return (self.links.version,)
        return self.links.version, game.started, game.ended, game.seat_state

    def _settle_game(self, before: tuple[object, ...]) -> list[Effect]:
        """The short way, for an input that is about the game alone."""
        game = self.evening.current
        if game and self._game_state() == before:
            game.settle()
            if self._game_state() == before:
                return self._outbox.take()
        return self._settle()

    def _settle(self) -> list[Effect]:
        before = None
        while before != self._circumstances() and self.evening.phase is not Phase.CLOSED:
            before = self._circumstances()
            self.evening.settle()
            self._updates.tell_hands()
            self._requests.settle()
            self.links.assign_roles(self._role_of)
            self._updates.send_news()
            self._guest.settle()
            self._host.settle()
            if self._circumstances() != before:
                continue
            self._updates.send_notes()
            game = self.evening.current
            if game:
                game.refresh_presence()
                game.settle()
            self._score.settle()
            self._waiting.settle()
            self._audience.settle()
        return self._outbox.take()
