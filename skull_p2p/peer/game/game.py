"""One participant in one game. The host runs this too, and has no more say in it than anyone.

Records come in through the recorder. `settle` then does whatever has become due: it tells the player, signs one record,
and goes round again until nothing is due. When the last pass of a bidding comes and our seat is the challenger, it
tells of the pass and signs the `show` of our top disc, which needs no decision. It goes on until a step waits for
another computer, or for a choice.

A finished seat's secrets are erased only once another player is known to hold its last signature, or to have dropped
it. Such a **receipt** is our own `leave` or `result`, sent back to us.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random

from skull_p2p.ledger.actions import ACTIONS
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.records import AnyRecord, Leave, Message, Record, Result, Vote
from skull_p2p.ledger.referee import Referee
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer import commands
from skull_p2p.peer.effects import Flush, ForgetSecrets, KeepPrivate, Outbox
from skull_p2p.peer.game.comparing import Comparing
from skull_p2p.peer.game.narrator import Narrator
from skull_p2p.peer.game.own_seats import BotSupply, OwnSeats
from skull_p2p.peer.game.patience import Patience
from skull_p2p.peer.game.pointer import Pointer
from skull_p2p.peer.game.polls import Polls
from skull_p2p.peer.game.presence import Presence
from skull_p2p.peer.game.recorder import Recorder
from skull_p2p.peer.game.showdown import Showdown, own_discs
from skull_p2p.peer.game.sync import Sync
from skull_p2p.peer.game.turns import Due, Turns
from skull_p2p.peer.game.votes import Votes
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.notices import Skipping, Status
from skull_p2p.peer.seat import OwnSeat, PrivateRecord
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import frames, limits
from skull_p2p.wire.frames import Beat
from skull_p2p.wire.settings import Settings, Watchers

PlayersNote = frames.Poll | frames.NudgeNote | frames.PointNote


@dataclass(frozen=True)
class Services:
    """What every game of an evening is played with."""

    outbox: Outbox
    links: Links
    gossip: Gossip
    rng: Random
    bots: BotSupply
    attended: bool  # a person is at the screen, and not a script


class SeatState(Enum):
    """What we hold of a seat. It only ever moves down this list."""

    PLAYING = auto()
    LEAVING = auto()  # `leave` is signed as soon as the rules allow and someone could hear it
    PARTING = auto()  # the seat is finished, but no other player is known to have the proof
    NOTHING = auto()  # we never had a seat, or its secrets are erased


class Game:
    """Joins the parts of one game, and decides what to sign next."""

    def __init__(
        self,
        services: Services,
        roster: Roster,
        settings: Settings,
        own: OwnSeat | None,
        history: list[Record] | None = None,
    ) -> None:
        """With a `history`, even an empty one, we come in the middle and must catch up."""
        outbox, links, is_late = services.outbox, services.links, history is not None
        self._outbox = outbox
        self._links = links
        self.roster = roster
        self.own = own
        self.referee = referee = Referee(roster)
        self._services = services
        self.settings = settings
        self._seats = seats = OwnSeats(roster, own, services.bots, services.rng)
        self.secrets = seats.secrets
        self.seat = next(iter(self.secrets), 0)
        self.seat_state = SeatState.PLAYING if own else SeatState.NOTHING
        self.ended = False
        self.opened = outbox.now
        self.votes = Votes(referee, self.seat)
        self.sync = Sync(outbox, links, referee, not is_late, settings.watchers is Watchers.NO)
        self.presence = Presence(outbox, referee, self.sync, self.seat)
        self.polls = Polls(outbox, services.gossip, referee, self.presence, self.seat)
        self.patience = Patience(
            outbox, services.gossip, referee, self.votes, self.presence, self.polls, self.seat
        )
        self._recorder = Recorder(outbox, links, referee, self.sync, self.votes)
        self.turns = Turns(outbox, settings, seats, services.rng, services.attended)
        self._pointer = Pointer(outbox, services.gossip)
        self._narrator = Narrator(outbox, settings, referee, seats.people, is_late)
        self.showdown = Showdown(outbox, links, referee)
        self._comparing = Comparing(outbox, referee, self.sync, self.seat)
        self._private = PrivateRecord(referee.game)
        self._played_by = services.gossip.played_by(roster.players)
        self._recorder.replay(history or [])
        if own and is_late:
            self.polls.send(frozenset())  # to take back what we proposed before the restart

    @property
    def seated(self) -> bool:
        return self.seat_state in (SeatState.PLAYING, SeatState.LEAVING)

    @property
    def started(self) -> bool:
        return self.referee.best.position.started

    @property
    def is_on_screen(self) -> bool:
        return self._narrator.told.position.started

    @property
    def on_auto(self) -> list[int]:
        return [] if self.ended else [*filter(self.turns.has_bot, self._seats.people)]

    @property
    def may_skip(self) -> bool:
        """Whether only our own bots are left to play."""
        is_out = self._seats.people.keys().isdisjoint(self.log.position.table.living)
        return is_out and len(self.roster.people) == 1

    @property
    def moved_at(self) -> float:
        """When the latest record came, or else when the game was opened."""
        return self._recorder.written_at

    @property
    def log(self) -> Log:
        """The log that this participant stands on."""
        if self.referee.final:
            return self.referee.final
        return self.votes.log if self.seated else self.referee.best

    @property
    def has_living_seat(self) -> bool:
        position = self.log.position
        return not position.started or any(seat in position.table.living for seat in self.secrets)

    @property
    def has_revealed(self) -> bool:
        """Until we have revealed our toss value, the game can't begin anywhere."""
        committed = self.referee.empty.played
        return committed is not None and self.seat in committed.messages

    @property
    def cheats(self) -> set[bytes]:
        """The computers against which there is evidence."""
        seats = {self.roster.player(seat).runner for seat in self.referee.faults}
        if not self.started:
            # Until everyone has signed, a roster can name anyone as the runner of a cheating bot.
            seats &= self.referee.faults.keys()
        return {self.roster.player(seat).key for seat in seats}

    def obey(self, command: commands.GameCommand) -> None:
        if not self.seated:
            raise TroubleError(Trouble.ONLY_WATCHING)
        match command:
            case commands.Drop(seats):
                self.polls.propose(frozenset(seats))
            case commands.Keep():
                self.polls.keep()
            case commands.Nudge():
                self.patience.nudge()
            case commands.Point(at):
                self._pointer.point(at, self.log)
            case commands.Auto(seat):
                self._toggle_auto(seat or self.seat)
            case commands.Skip():
                self.skip()
            case move:
                self.act(self.turns.answer(move))

    def skip(self) -> None:
        if not self.may_skip:
            raise TroubleError(Trouble.NO_SKIPPING)
        self.turns.hurry()
        self._outbox.show(Skipping())

    def show_discs(self, command: commands.ShowDiscs | commands.Boast) -> None:
        if not self.seat:
            raise TroubleError(Trouble.ONLY_WATCHING)
        own = self.secrets.get(command.seat or self.seat)
        if not own:
            raise TroubleError(Trouble.NOT_YOUR_SEAT)
        if isinstance(command, commands.Boast):
            self.showdown.boast(own, command.round, self._narrator.told)
        elif own.seat in self.showdown.revealed and own.seat in self._seats.people:
            raise TroubleError(Trouble.ALREADY_SHOWN)
        else:
            self.showdown.reveal(own)

    def leave(self) -> None:
        if self.seat_state is SeatState.PLAYING:
            self.seat_state = SeatState.LEAVING

    def pause(self) -> None:
        """The game leaves the screen. If it comes back, it is told from its beginning."""
        self.turns.stop()
        self._narrator.start_again()
        self.presence.forget()

    def receive(self, source: Link, record: Record) -> None:
        self._recorder.receive(source, record)
        # Our last signature, sent back by someone who plays on, shows that it is safe with them.
        is_receipt = self.seat_state is SeatState.PARTING and record == self._last_signature()
        if is_receipt and source in self._witnesses():
            self._forget_secrets()

    def hear_beat(self, link: Link, beat: Beat) -> None:
        if self.seat_state is SeatState.PARTING:
            self._ask_for_receipt(link)
        elif not self.ended:
            self.sync.compare(link, beat)
        else:
            self._comparing.hear_beat(link, beat)

    def hear_note(self, by: int, note: PlayersNote) -> None:
        if isinstance(note, frames.Poll):
            self.polls.receive(by, note)
        elif isinstance(note, frames.NudgeNote):
            self.patience.hear_nudge(by, note.seats)

    def act(self, due: Due) -> None:
        log, action = due.log, ACTIONS.encode(due.action)
        self.sign(Message(self.referee.game, due.seat, log.head, log.length + 1, action))

    def sign(self, record: AnyRecord) -> None:
        self._recorder.sign(record, self.secrets[record.seat].key)

    def deadlines(self) -> list[float]:
        return [*self.sync.deadlines(), *self.turns.deadlines()]

    def tick(self) -> None:
        self.sync.tick()
        self.turns.use_idle_time()

    def refresh(self) -> None:
        """Read what no record can change: who is here, and who plays each seat."""
        self._played_by = self._services.gossip.played_by(self.roster.players)
        if not self.ended and self.is_on_screen:
            self.polls.spare(self.presence.refresh())

    def settle(self) -> None:
        is_worth_waiting = self._outbox.now < self.opened + limits.CATCH_UP
        if self._narrator.catching_up and is_worth_waiting and not self.is_up_to_date:
            return
        while not self.ended:
            self._review_seat()
            self._narrator.tell(self.log)
            if self.is_on_screen:
                self._narrator.tell_played_by(self._played_by)
                if self.polls.has_unread:
                    # The console explains a proposal from the latest status, so that has to be told first.
                    self._tell_status()
                    self.polls.read()
                self.polls.settle(self.log.position.table)
            if self.referee.stopped_by or self.referee.final:
                self._end()
            elif not self._sign_next():
                self._tell_status()
                break
        self._review_seat()
        self._narrator.tell_faults()
        if self.is_on_screen:
            self._pointer.settle(self._narrator.told)
            self.showdown.settle(self._narrator.told)
        if self.ended:
            self._comparing.settle()
            self._keep_private()

    def _toggle_auto(self, seat: int) -> None:
        if seat not in self._seats.people:
            raise TroubleError(Trouble.NOT_A_PERSON_HERE)
        services, turns, hands = self._services, self.turns, self._seats.hands_of(seat)
        on_auto = [hand for hand in hands if turns.has_bot(hand)]
        living = [hand for hand in hands if hand in self.log.position.table.living]
        if not on_auto and not living:
            raise TroubleError(Trouble.ALREADY_OUT)
        services.gossip.check_pace()
        for hand in on_auto or living:
            level = self.settings.level
            turns.hand_to(hand, None if on_auto else services.bots.make(level, self.roster))

    def _keep_private(self) -> None:
        """Write the private record, if it would say anything new."""
        known = {each.seat: each for each in self._private.discs}
        for hand in self._seats.hands:
            if hand.seat not in known and self.log.position.started:
                known[hand.seat] = own_discs(hand, self.log)
        for seat, revealed in self.showdown.revealed.items():
            known[seat] = replace(known.get(seat, revealed), is_revealed=True)
        discs, own = tuple(known.values()), self.seat if self._seats.hands else 0
        record = PrivateRecord(self.referee.game, self._narrator.shared, discs, own)
        if record != self._private:
            self._private = record
            self._outbox.do(KeepPrivate(record))

    @property
    def is_up_to_date(self) -> bool:
        """After a restart we sign nothing until someone has sent what they hold, if anyone can."""
        return self.sync.caught_up or self.referee.final is not None or self._is_alone()

    def _sign_next(self) -> bool:
        """Sign the one thing that is due first. False if nothing is."""
        if not (self.seated and self.votes.stays and self.is_up_to_date):
            self.turns.stop()
            return False
        if self._sign_last() or self._sign_vote():
            return True
        if self.votes.frozen:
            self.turns.stop()
            return False
        due = self.turns.due(self.votes.log)
        if due:
            self.act(due)
        return due is not None

    def _sign_last(self) -> bool:
        log, game = self.votes.log, self.referee.game
        if not self.votes.may_leave:
            return False
        if log.position.over and self.seat not in log.countersigners:
            self.sign(Result(game, self.seat, log.head))
            return True
        if self.seat_state is SeatState.LEAVING and (self._witnesses() or self._is_alone()):
            self.sign(Leave(game, self.seat, log.head))
            return True
        return False

    def _sign_vote(self) -> bool:
        vote = self.votes.next_vote(self.polls.passed(), self._leavers_matter())
        if not vote:
            return False
        if not self.votes.can_afford(vote):
            self._outbox.warn_rarely(Trouble.OUT_OF_VOTES)
            return False
        self.sign(vote)
        return True

    def _leavers_matter(self) -> bool:
        """Whether to vote out those who have left. A vote needs all who stay, so it is put off if it can wait."""
        position, expected = self.referee.best.position, self.presence.expected
        if expected == position.staying:
            return False
        if position.over:
            return 2 * len(expected) < len(position.voters)
        gone = self.roster.run_by(position.staying - expected)
        return not self.presence.away or not gone.isdisjoint(position.table.living)

    def _end(self) -> None:
        self.turns.stop()
        self._outbox.do(Flush())
        self.ended = True
        self._services.bots.learn(self.log)
        if self.referee.final:
            self._narrator.tell_result()
        if self.referee.final and len(self.roster.people) == 1 and not any(self._links):
            # With nobody else here it was a practice game, and its bots keep nothing from their owner.
            for seat in self.secrets.keys() - self._seats.people.keys():
                self.showdown.reveal(self.secrets[seat])

    def _review_seat(self) -> None:
        """Erase the secrets if others' signatures show that the seat is finished. If only ours does, get a receipt."""
        if self.seat_state is SeatState.NOTHING:
            return
        referee, final = self.referee, self.referee.final
        is_dropped = self.seat not in referee.best.position.voters
        if is_dropped or referee.stopped_by or (final and final.countersigners != {self.seat}):
            self._forget_secrets()
        elif final or referee.conduct[self.seat].left:
            self._part()

    def _part(self) -> None:
        if self._is_alone():
            self._forget_secrets()
        elif self.seat_state is not SeatState.PARTING:
            self.seat_state = SeatState.PARTING
            for link in self._witnesses():
                self._ask_for_receipt(link)

    def _ask_for_receipt(self, link: Link) -> None:
        self._links.send(self._last_signature(), link)
        self.sync.ask(link)

    def _last_signature(self) -> Record:
        ours = [record for record in self.referee.records if record.seat == self.seat]
        return [record for record in ours if not isinstance(record, Message | Vote)][-1]

    def _witnesses(self) -> list[Link]:
        """The links to people who are still part of the game."""
        expected = self.presence.expected
        return [link for link in self._links if self.sync.people.get(link.key) in expected]

    def _is_alone(self) -> bool:
        return self.presence.expected <= {self.seat}

    def _forget_secrets(self) -> None:
        self.seat_state = SeatState.NOTHING
        self._keep_private()
        self._outbox.do(Flush())
        self._outbox.do(ForgetSecrets())

    def _tell_status(self) -> None:
        log, presence, patience = self._narrator.told, self.presence, self.patience
        if not log.position.started:
            return
        frozen = self.seated and self.votes.frozen
        hands = iter([own.hand(log) for own in self._seats.hands if self.seated])
        patience.settle(log, frozen)
        status = Status(
            stage=log.position.stage,
            table=log.position.table,
            waiting=patience.awaited,
            hand=next(hands, None),
            checked=len(self.referee.records),
            voting=frozen or log.position.confirming or patience.is_stuck,
            linked=presence.linked,
            majority=not presence.away or presence.has_majority(presence.away),
            carrying=presence.is_carrying,
            stuck=patience.is_stuck,
            may_abandon=self.seated and patience.may_abandon,
            is_stalled=self.seated and patience.is_stalled and self.has_living_seat,
            second=next(hands, None),
        )
        self._narrator.tell_status(status)
