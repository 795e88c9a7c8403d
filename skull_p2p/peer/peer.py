"""One participant. Each public method takes one input and the time, and gives the effects.

An input goes to the one part that owns what it is about. Then every part **settles**: it compares what is with what
should be, and acts on the difference. So no part has to be told what another has done.

Say that the host's `table` bars Dev. `receive` only stores that note. In `_settle`, `Members` adopts it and takes Dev
off the list, so his link gets a stranger's role. From then on he is sent nothing of the table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from skull_p2p.ledger.encoding import Malformed
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer import commands, routing
from skull_p2p.peer.effects import Effect, Learn, Outbox, Recall
from skull_p2p.peer.game.game import PlayersNote, Services
from skull_p2p.peer.game.own_seats import BotMaker, BotSupply
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.link_policy import LinkPolicy
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.host import Host
from skull_p2p.peer.lobby.waiting import Waiting
from skull_p2p.peer.routing import RECORDS, WITHOUT_A_SEAT, EveningPhase, Role
from skull_p2p.peer.seat import OwnSeat
from skull_p2p.peer.table.door import Doorkeeper
from skull_p2p.peer.table.evening import Evening
from skull_p2p.peer.table.members import Members
from skull_p2p.peer.table.score import Scorekeeper
from skull_p2p.peer.table.stand_ins import StandIns
from skull_p2p.peer.table.succession import Succession
from skull_p2p.peer.talk import Talk
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.moves import Move
from skull_p2p.wire import frames, limits
from skull_p2p.wire.frames import Wish
from skull_p2p.wire.settings import Settings, Watchers

# Only for speed: these can't change the table. Any other frame settles everything.
_GAME_FRAMES = (
    Record | frames.Beat | frames.Want | frames.Sent | frames.Poll | frames.Chat | frames.PointNote
)


@dataclass(frozen=True)
class Options:
    """What a peer is given once, for the whole evening."""

    rng: Random
    make_bot: BotMaker
    first_serial: int  # the wall clock in milliseconds, so that notes outrank an earlier run's
    password: str = ""
    direct: bool = True
    attended: bool = True  # a person is there to answer a knock or a question


class Peer:
    """Routes frames and commands to its parts."""

    def __init__(self, application: Application, options: Options) -> None:
        self.key = key = application.key.public
        self._application = application
        self._options = options
        self._outbox = outbox = Outbox()
        self._recalls = limits.all_recalls_allowance()
        self.links = links = Links(outbox)
        self.gossip = gossip = Gossip(outbox, links, application.key, options.first_serial)
        self.members = members = Members(key, outbox, links, gossip, options.password)
        self.succession = succession = Succession(key, outbox, links, members)
        bots = BotSupply(options.make_bot, options.rng)
        services = Services(outbox, links, gossip, options.rng, bots, options.attended)
        self.evening = evening = Evening(key, services, members, succession)
        self._shared = shared = (key, outbox, links, gossip, members, succession, evening)
        self._score = Scorekeeper(*shared)
        self._stand_ins = StandIns(*shared, self._score, options.attended)
        self._door = Doorkeeper(*shared, self._stand_ins)
        self._guest = guest = Guest(*shared, application)
        self._host: Host | None = None
        self.policy = LinkPolicy(*shared, self._door, options.direct)
        self._waiting = Waiting(*shared, guest, self.policy)
        self._talk = Talk(*shared, guest)
        self._handlers: dict[type, Callable[[Link, Any], None]] = {
            **dict.fromkeys((*RECORDS, frames.Sent, frames.ShownDiscs), self._hear_of_a_game),
            frames.Me: links.hear_me,
            frames.TableNote: self._hear_table,
            frames.Begin: self._hear_begin,
            frames.Refused: lambda _, refused: guest.hear_refusal(refused),
            frames.Beat: self._hear_beat,
            frames.Want: self._hear_want,
            frames.Contact: self._hear_contact,
            **dict.fromkeys(routing.PLAYERS_NOTES, self._hear_players_note),
            frames.Chat: self._talk.hear,
            frames.PlayedBy: self._hear_played_by,
        }

    @property
    def deadline(self) -> float:
        """When to call `tick`."""
        game = self.evening.current
        return min([self.links.deadline, *game.deadlines()]) if game else self.links.deadline

    def open_table(self, settings: Settings, bots: int, now: float) -> list[Effect]:
        self._outbox.now = now
        self.members.open(settings, self._application.name, self._options.rng)
        for _ in range(bots):
            self._application.add_bot(settings.bot_level, [])
        self.evening.wish = Wish.SEAT
        return self._settle()

    def join(self, entrance: bytes, wish: Wish, now: float) -> list[Effect]:
        """`entrance` is the key of whom we first ask."""
        self._outbox.now = now
        self.members.come_in_at(entrance)
        self.succession.begin_with(entrance)
        self.evening.wish = wish
        return self._settle()

    def resume(
        self,
        own: OwnSeat,
        roster: Roster,
        history: list[Record],
        entrance: bytes | None,
        now: float,
    ) -> list[Effect]:
        """With an `entrance` the player typed `join`, and so wants the next game if this one is over."""
        self._outbox.now = now
        self._application.restore(own)
        self.members.restore(own.membership)
        self._score.restore(own.membership.score)
        self.succession.begin_with(self.members.table.key)
        self.evening.resume(own, roster, history)
        if entrance:
            self.policy.entrance, self.evening.wish = entrance, Wish.SEAT
        return self._settle()

    def reachable_at(self, port: int, addresses: tuple[bytes, ...], now: float) -> list[Effect]:
        self._outbox.now = now
        self.gossip.reachable_at(port, addresses)
        return self._outbox.take()

    def link_up(self, key: bytes, address: str, lock: bytes, now: float) -> list[Effect]:
        """`lock` is the one whose password the handshake proved, if it did."""
        self._outbox.now = now
        self.links.add(key, address, lock)
        if lock and self.policy.is_newcomer:
            self.members.learn_password(lock)
        return self._settle()

    def link_down(self, key: bytes, now: float) -> list[Effect]:
        self._outbox.now = now
        if key in self.links:
            self.links.remove(key)
            self.members.note_a_hang_up(key)
        return self._settle()

    def turned_away(self, key: bytes, trouble: Trouble, now: float) -> list[Effect]:
        """Someone refused our call. That is the end only for a newcomer, who knows nobody else."""
        self._outbox.now = now
        is_earlier = key in self.members.ahead_of(self.key)
        if self.policy.is_newcomer and key == self.succession.host:
            self.evening.end(trouble)
        elif trouble is Trouble.PASSWORD_NEEDED and (is_earlier or not self.members.linked()):
            self._outbox.warn_rarely(Trouble.LOCKED_OUT, self.members.name_of(key))
        return self._settle()

    def receive(self, key: bytes, data: bytes, now: float) -> list[Effect]:
        self._outbox.now = now
        link = self.links.get(key)
        if not link:
            return []
        link.heard = now
        try:
            frame = frames.read_frame(data)
        except Malformed:
            self.links.close(link)
            return self._settle()
        if (type(frame), link.role, self.evening.phase) not in routing.ACTED_ON:
            return []
        before = self._game_state()
        self._handlers[type(frame)](link, frame)
        if isinstance(frame, _GAME_FRAMES):
            return self._settle_game(before)
        return self._settle()

    def command(self, command: commands.Command, now: float) -> list[Effect]:
        self._outbox.now = now
        self.evening.stir()
        before = self._game_state()
        try:
            self._obey(command)
        except TroubleError as refusal:
            self._outbox.warn(refusal.trouble, refusal.subject)
        if isinstance(command, Move):
            return self._settle_game(before)
        return self._settle()

    def tick(self, now: float) -> list[Effect]:
        self._outbox.now = now
        self.links.close_idle()
        if self.links.beat_if_due(self.evening.beat):
            self.gossip.keep_only(self.policy.cares_about())
            self.gossip.pass_on_tables(self.members.worth_passing_on())
        if self.evening.game:
            self.evening.game.tick()
        return self._settle()

    def wake(self, now: float) -> list[Effect]:
        """This computer has not run for so long that the others have given up on its links."""
        self._outbox.now = now
        self.links.close_all()
        return self._settle()

    def heartbeat(self) -> list[Effect]:
        """Send a heartbeat and change nothing else. The runner calls this while it waits for the disk."""
        self.links.send_beat(self.evening.beat())
        return self._outbox.take()

    def _obey(self, command: commands.Command) -> None:
        evening = self.evening
        if isinstance(command, commands.GameCommand):
            game = evening.running
            if not game or not game.started:
                raise TroubleError(Trouble.NO_GAME)
            game.obey(command)
        elif isinstance(command, commands.ShowDiscs | commands.Boast):
            if not evening.current:
                raise TroubleError(Trouble.NO_GAME)
            evening.current.show_discs(command)
        elif isinstance(command, commands.StartClock) and evening.running:
            evening.running.turns.start_clock()
        elif isinstance(command, commands.GuestCommand):
            self._guest.obey(command)
        elif isinstance(command, commands.HostCommand):
            if evening.phase is not EveningPhase.LOBBY:
                raise TroubleError(Trouble.ONLY_IN_THE_LOBBY)
            if not self._host:
                raise TroubleError(Trouble.ONLY_THE_HOST)
            self._host.obey(command)
        elif isinstance(command, commands.AnswerKnock):
            self._door.answer(command)
        elif isinstance(command, commands.AnswerStandIn):
            self._stand_ins.answer(command)
        elif isinstance(command, commands.Say):
            self._talk.say(command.text)
        elif isinstance(command, commands.Abandon):
            evening.abandon()
        elif isinstance(command, commands.Rematch):
            evening.rematch()
        elif isinstance(command, commands.GoBack):
            evening.go_back()
        elif isinstance(command, commands.GiveUp | commands.StepAway):
            evening.depart(giving_up=isinstance(command, commands.GiveUp))

    def _hear_of_a_game(self, link: Link, frame: Record | frames.Sent | frames.ShownDiscs) -> None:
        game = self.evening.game
        if not game or frame.game != game.referee.game:
            return
        if isinstance(frame, frames.Sent):
            game.sync.answered(link, frame)
        elif isinstance(frame, frames.ShownDiscs):
            game.showdown.hear(link, frame)
        else:
            game.receive(link, frame)

    def _hear_beat(self, link: Link, beat: frames.Beat) -> None:
        self.links.hear_beat(link, beat)
        self.evening.hear_beat(link, beat)

    def _hear_table(self, link: Link, note: frames.TableNote) -> None:
        is_replayed = link.key != note.key and self.members.is_outdated(note)
        if note.key in self.members and not is_replayed:
            self.gossip.accept(note, link)

    def _hear_begin(self, link: Link, begin: frames.Begin) -> None:
        # The table that names this game may come later, by another link. So `Guest.settle` acts on the frame.
        link.begin = begin

    def _hear_want(self, link: Link, want: frames.Want) -> None:
        game, now = self.evening.game, self._outbox.now
        if game and want.game == game.referee.game:
            if link.hears(frames.Sent) and link.requests.take(now):
                game.sync.answer(link, want)
        elif link.key in self.members and link.recalls.take(now) and self._recalls.take(now):
            self._outbox.do(Recall(link.key, want.game, want.start))

    def _hear_contact(self, link: Link, contact: frames.Contact) -> None:
        if contact.key in self.policy.cares_about() and self.gossip.accept(contact, link):
            self._outbox.do(Learn(contact))

    def _hear_played_by(self, link: Link, note: frames.PlayedBy) -> None:
        if note.key in self.policy.cares_about():
            self.gossip.accept(note, link)

    def _hear_players_note(self, link: Link, note: PlayersNote) -> None:
        game = self.evening.running
        if not game or note.game != game.referee.game or note.key not in game.sync.people:
            return
        if self.gossip.accept(note, link):
            game.hear_note(game.sync.people[note.key], note)

    def _role_of(self, link: Link) -> Role:
        game, running = self.evening.game, self.evening.running
        is_person = game is not None and link.key in game.sync.people
        if link.key not in self.members:
            if is_person and running and running.seated:
                return Role.MEMBER
            return Role.PLAYER if is_person else Role.STRANGER
        if running and running.settings.watchers is Watchers.NO and not is_person:
            return Role.SHUT_OUT
        is_host = link.key == self.succession.host and self.evening.phase in WITHOUT_A_SEAT
        return Role.HOST if is_host else Role.MEMBER

    def _circumstances(self) -> tuple[object, ...]:
        """All that we hold of the table and say of ourselves. While it stays, no part has anything new to do."""
        evening, membership = self.evening, self.members.membership
        return evening.phase, evening.game, self._guest.me, membership, self._game_state()

    def _game_state(self) -> tuple[object, ...]:
        """The part of the circumstances that a record, a move or a heartbeat can change."""
        game = self.evening.current
        if not game:
            return (self.links.version,)
        return self.links.version, game.started, game.ended, game.seat_state

    def _settle_game(self, before: tuple[object, ...]) -> list[Effect]:
        """Settle only the game, for speed. If the game's state as the other parts see it has changed, settle all."""
        game = self.evening.current
        if game and self._game_state() == before:
            game.settle()
            if self._game_state() == before:
                return self._outbox.take()
        return self._settle()

    def _settle(self) -> list[Effect]:
        """Decide, speak and play, until a pass changes nothing.

        Deciding comes first, as it sets the roles, and a link's role limits what it is sent. Speaking comes before
        playing, so that a link has been told of a game before it gets the records. A stage that changes the
        circumstances starts the pass again, so the later stages never act on a state that is out of date.
        """
        before = None
        while before != self._circumstances() and self.evening.phase is not EveningPhase.CLOSED:
            before = self._circumstances()
            self._decide()
            if self._circumstances() == before:
                self._speak()
            if self._circumstances() == before:
                self._play()
        return self._outbox.take()

    def _decide(self) -> None:
        """Who hosts, who belongs, and so what each link may hear. Each step reads those before it."""
        succession, evening = self.succession, self.evening
        self._guest.start_afresh_if_forgotten()
        evening.settle_willingness()
        succession.settle(evening.is_willing)
        # Someone who is passed over keeps the table that they had, as if asleep, and is asked about the rest later.
        is_later = succession.host not in self.members.ahead_of(self.key)
        if succession.host != self.key and not (evening.is_passed_over and is_later):
            self.members.follow(succession.host)
        evening.settle()
        self._stand_ins.settle()
        self._door.settle()
        self.policy.close_unwanted()
        self.links.assign_roles(self._role_of)
        self._score.settle(self._guest.name)
        self._tell_played_by()
        if succession.hosting:
            self._host = self._host or self._new_host()
            self._host.settle()
        else:
            self._host = None

    def _speak(self) -> None:
        """Tables go before `me`: a host takes a member's `me` to mean that it has heard that member's tables."""
        self.evening.save_membership()
        self.gossip.spread(self.members.worth_passing_on())
        self._guest.introduce_ourselves()
        self.evening.show_the_game()
        self._guest.settle()

    def _play(self) -> None:
        game = self.evening.current
        if game:
            game.refresh()
            game.settle()
        self.evening.show_the_way_back()
        self.evening.settle_departure()
        self._waiting.settle()
        self._talk.settle()

    def _tell_played_by(self) -> None:
        game = self.evening.current
        played_by = {key: bot.level for key, bot in self._application.bots.items()}
        if game:
            played_by |= {game.roster.player(seat).key: frames.AUTO for seat in game.on_auto}
        self.gossip.tell_played_by(tuple(frames.SeatPlayer(*each) for each in played_by.items()))

    def _new_host(self) -> Host:
        rng, attended = self._options.rng, self._options.attended
        return Host(*self._shared, self._application, self._stand_ins, self._guest, rng, attended)
