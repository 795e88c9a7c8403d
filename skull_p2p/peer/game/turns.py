"""Getting a move out of each seat that we play: a prompt for each person, a pause for each bot."""

from math import inf
from random import Random
from typing import NamedTuple

from skull_p2p.bots.bot import Bot, Sight
from skull_p2p.ledger import steps
from skull_p2p.ledger.actions import Action, Open
from skull_p2p.ledger.log import Log
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.own_seats import OwnSeats
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.notices import Answered, Cancelled, Prompt
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.legal import legal_moves
from skull_p2p.rules.moves import Move, Pass
from skull_p2p.rules.table import Phase
from skull_p2p.wire import limits
from skull_p2p.wire.settings import Settings

_LEAST_PAUSE = 0.001  # so that keys and links are still heard between two moves


class Due(NamedTuple):
    """An action that is ready to be signed on `log`."""

    log: Log
    seat: int
    action: Action


class _Plan(NamedTuple):
    """The move that a seat makes at time `at`, unless its person answers first."""

    at: float
    move: Move


class Turns:
    """The decisions that are open on one log. People who share a computer are asked one by one."""

    def __init__(
        self, outbox: Outbox, settings: Settings, seats: OwnSeats, rng: Random, attended: bool
    ) -> None:
        """A person's screen may be behind, or in another's hands. So their clock waits for `start_clock`."""
        self._outbox = outbox
        self._settings = settings
        self._seats = seats
        self._bots = seats.bots  # with those that stand in for a person
        self._rng = rng
        self._pause = settings.bot_ms / 1000
        self._log: Log | None = None
        self._bots_know: dict[int, Log] = {}
        self._prompt: Prompt | None = None
        self._plans: dict[int, _Plan] = {}
        self._passing_on = limits.PASSING_ON if attended else 0.0
        self._clock_from: dict[int, float] = {}
        self._to_prepare: list[Secrets] = []
        self._first_discs: dict[tuple[int, int], Move] = {}  # each person's, by seat and round

    def has_bot(self, seat: int) -> bool:
        return seat in self._bots

    def hand_to(self, seat: int, bot: Bot | None) -> None:
        """Let `bot` stand in for a person, or with none give the seat back."""
        self._bots_know.pop(seat, None)
        self._plans.pop(seat, None)
        if bot:
            self._bots[seat] = bot
        else:
            del self._bots[seat]
        if self._prompt and self._prompt.seat == seat:
            self._cancel_prompt(Cancelled())

    def hurry(self) -> None:
        self._pause, self._plans = _LEAST_PAUSE, {}

    def stop(self) -> None:
        """Nothing may be signed for now."""
        self._cancel_prompt(Cancelled())
        self._log, self._plans, self._clock_from, self._to_prepare = None, {}, {}, []

    def due(self, log: Log) -> Due | None:
        """The next action to sign on `log`, if one is ready."""
        if log is not self._log:
            self.stop()
            self._log = log
        owing = self._seats.by_person(log.waiting)
        for own in owing:
            action = own.automatic(log)
            if action is not None:
                return Due(log, own.seat, action)
        for own in owing:
            if own.seat not in self._plans:
                if self._prompt and own.seat not in self._bots:
                    continue
                self._plans[own.seat] = self._plan(log, own)
            if self._plans[own.seat].at <= self._outbox.now:
                move = self._plans[own.seat].move
                if own.seat not in self._bots:
                    self._cancel_prompt(Cancelled(out_of_time=True, move=move))
                return self._play(log, own.seat, move)
        return None

    def answer(self, move: Move) -> Due:
        if not self._prompt or not self._log:
            raise TroubleError(Trouble.NOT_YOUR_TURN)
        if move not in self._prompt.moves:
            raise TroubleError(Trouble.ILLEGAL_MOVE, move)
        seat, self._prompt = self._prompt.seat, None
        self._outbox.show(Answered())
        return self._play(self._log, seat, move)

    def start_clock(self) -> None:
        """The player has been asked now. That can only bring their clock's start forward."""
        if self._prompt:
            seat = self._prompt.seat
            self._clock_from[seat] = min(self._clock_from[seat], self._outbox.now)
            self._plans[seat] = self._plans[seat]._replace(at=self._deadline(seat))

    def deadlines(self) -> list[float]:
        if self._to_prepare:
            return [self._outbox.now]
        return [plan.at for plan in self._plans.values()]

    def use_idle_time(self) -> None:
        """Prove and check the coming deal while the player thinks, so that the move is quick."""
        if self._to_prepare and self._log:
            own = self._to_prepare.pop()
            _, deal = own.deal(self._log)
            steps.judge(self._log.position, self._log.context(own.seat), Open(deal, 1, bytes(32)))

    def _informed_bot(self, seat: int, log: Log) -> Bot:
        """The log that we sign on only ever grows, so a bot hears each event once."""
        bot, known = self._bots[seat], self._bots_know.get(seat)
        unheard = log.since(known) if known else log.forwards()
        self._bots_know[seat] = log
        for step in unheard:
            for event in step.events:
                bot.observe(event)
        return bot

    def _play(self, log: Log, seat: int, move: Move) -> Due:
        del self._plans[seat]
        table = log.position.table
        if table.phase is Phase.OPENING and seat not in self._bots:
            self._first_discs[seat, table.round] = move
        return Due(log, seat, self._seats.secrets[seat].action(log, move))

    def _plan(self, log: Log, own: Secrets) -> _Plan:
        table, hand, now = log.position.table, own.hand(log), self._outbox.now
        moves = legal_moves(table, own.seat, hand)
        if table.phase is Phase.OPENING:
            self._to_prepare.append(own)
        if own.seat in self._bots:
            # The pause is drawn with no look at the discs, so its length is no tell.
            pause = self._pause * self._rng.uniform(0.6, 1.4)
            move = self._informed_bot(own.seat, log).choose(Sight(table, own.seat, hand, moves))
            return _Plan(now + pause, move)
        if table.phase is Phase.OPENING and (own.seat, table.round) in self._first_discs:
            # A vote has made the opening step start again. The player has chosen already, so we don't ask twice.
            return _Plan(now, self._first_discs[own.seat, table.round])
        self._prompt = Prompt(moves, hand, own.seat)
        self._outbox.show(self._prompt)
        # Handing the seat to a bot and back does not wind the clock up again.
        self._clock_from.setdefault(own.seat, now + self._passing_on)
        if Pass() in moves:
            return _Plan(self._deadline(own.seat), Pass())
        return _Plan(self._deadline(own.seat), self._rng.choice(moves))

    def _deadline(self, seat: int) -> float:
        return self._clock_from[seat] + (self._settings.turn_ms / 1000 or inf)

    def _cancel_prompt(self, notice: Cancelled) -> None:
        if self._prompt:
            self._prompt = None
            self._outbox.show(notice)
