"""Getting a move out of each seat that this peer plays: a prompt for the person, a pause for each bot."""

from collections.abc import Iterator
from random import Random

from skull_p2p.bots.bot import Bot, Sight
from skull_p2p.ledger import steps
from skull_p2p.ledger.actions import Action, Open
from skull_p2p.ledger.log import Log
from skull_p2p.peer.commands import Rejected
from skull_p2p.peer.effects import World
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.notices import Answered, Cancelled, Prompt
from skull_p2p.rules.legal import legal_moves
from skull_p2p.rules.moves import Move, Pass
from skull_p2p.rules.table import Phase
from skull_p2p.wire.frames import Settings


class Turns:
    def __init__(
        self,
        world: World,
        settings: Settings,
        secrets: dict[int, Secrets],
        bots: dict[int, Bot],
        rng: Random,
    ) -> None:
        self._world = world
        self._settings = settings
        self._secrets = secrets
        self._bots = bots
        self._rng = rng
        self._log: Log | None = None  # the log that the decisions below are for
        self._prompt: Prompt | None = None
        self._decided: dict[int, tuple[float, Move]] = {}  # when to play what
        self._prepare: list[Secrets] = []
        self._opened_with: tuple[int, Move] | None = None

    def due(self, log: Log | None) -> tuple[int, Action] | None:
        """The next action to sign on `log`, if one is ready. With no log, nothing may be signed."""
        if log is not self._log:
            self._withdraw()
            self._log, self._decided, self._prepare = log, {}, []
        if log is None:
            return None
        for own in self._owing(log):
            if (action := own.automatic(log)) is not None:
                return own.seat, action
        for own in self._owing(log):
            if own.seat not in self._decided:
                self._decided[own.seat] = self._decide(log, own)
            when, move = self._decided[own.seat]
            if when < self._world.now:
                if own.seat not in self._bots:
                    self._withdraw(out_of_time=True)
                return own.seat, own.action(log, move)
        return None

    def answer(self, seat: int, move: Move) -> None:
        if not self._prompt or not self._log:
            raise Rejected("It is not your move.", "not-your-turn")
        if move not in self._prompt.moves:
            raise Rejected(f"You can't {move} now.", "illegal")
        table = self._log.position.table
        if table.phase is Phase.OPENING:
            self._opened_with = table.round, move
        self._prompt = None
        self._world.show(Answered())
        self._decided[seat] = float("-inf"), move

    def deadlines(self) -> list[float]:
        waiting = [own.seat for own in self._owing(self._log)] if self._log else []
        due = [self._decided[seat][0] for seat in waiting if seat in self._decided]
        return [*due, self._world.now] if self._prepare else due

    def use_idle_time(self) -> None:
        """Prove and check the coming deal while the player thinks, so that the move itself is quick."""
        if self._prepare and self._log:
            own = self._prepare.pop()
            deal = own.deal(self._log)[1]
            steps.judge(self._log.position, self._log.context(own.seat), Open(deal, 1, bytes(32)))

    def _owing(self, log: Log) -> Iterator[Secrets]:
        return (self._secrets[seat] for seat in log.waiting if seat in self._secrets)

    def _decide(self, log: Log, own: Secrets) -> tuple[float, Move]:
        table, hand, now = log.position.table, own.hand(log), self._world.now
        moves = legal_moves(table, own.seat, hand)
        if table.phase is Phase.OPENING:
            self._prepare.append(own)
        if bot := self._bots.get(own.seat):
            # The pause is drawn with no look at the discs, so its length is no tell.
            pause = self._settings.bot_ms / 1000 * self._rng.uniform(0.6, 1.4)
            return now + pause, bot.choose(Sight(table, own.seat, hand, moves))
        if (
            table.phase is Phase.OPENING
            and self._opened_with
            and self._opened_with[0] == table.round
        ):
            # A vote overtook the opening. The player has already chosen.
            return float("-inf"), self._opened_with[1]
        self._prompt = Prompt(moves, hand)
        self._world.show(self._prompt)
        limit = self._settings.turn_ms / 1000 or float("inf")
        return now + limit, Pass() if Pass() in moves else self._rng.choice(moves)

    def _withdraw(self, out_of_time: bool = False) -> None:
        if self._prompt:
            self._prompt = None
            self._world.show(Cancelled(out_of_time))
