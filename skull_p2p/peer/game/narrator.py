"""Tells the player, and the bots, what each step of a log did."""

from dataclasses import replace

from skull_p2p.bots.bot import Bot
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import World
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.notices import CaughtUp, Left, Started
from skull_p2p.rules.events import Dropped, Event, Lost, Over
from skull_p2p.rules.moves import Face
from skull_p2p.wire.frames import Settings


class Narrator:
    def __init__(
        self,
        world: World,
        settings: Settings,
        referee: Referee,
        own: Secrets | None,
        bots: list[Bot],
    ) -> None:
        self._world = world
        self._settings = settings
        self._referee = referee
        self._own = own
        self._bots = bots
        self.told = referee.empty
        self.over: Over | None = None  # held back until the result is final

    def tell(self, log: Log, catching_up: bool) -> None:
        if not log.extends(self.told):
            # A spectator or a dropped seat followed a late move that the table voted past. Tell it afresh.
            self.told, self.over, self._bots, catching_up = self._referee.empty, None, [], True
        for step in log.since(self.told):
            if step.position.started and not self.told.position.started:
                position, seat = step.position, self._own.seat if self._own else 0
                leader = position.table.leader
                self._world.show(
                    Started(
                        position.roster, self._settings, seat, leader, position.words, catching_up
                    )
                )
            for event in step.events:
                self._tell(event, step)
            self.told = step
        if catching_up and log.position.started:
            self._world.show(CaughtUp())

    def _tell(self, event: Event, step: Log) -> None:
        for bot in self._bots:
            bot.observe(event)
        if isinstance(event, Dropped) and self._referee.conduct[event.seat].left:
            self._world.show(Left(event.seat))
        if isinstance(event, Over):
            self.over = event
        elif isinstance(event, Lost) and self._own and event.seat == self._own.seat:
            skulls = self._own.hand(self.told).skulls - self._own.hand(step).skulls
            self._world.show(replace(event, face=Face(skulls)))
        else:
            self._world.show(event)
