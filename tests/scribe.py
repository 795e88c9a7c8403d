"""Writes whole games straight through the referee, with every seat's secrets in hand and no network."""

import io
from copy import copy as copy_of
from pathlib import Path
from random import Random

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.seed import Seed
from skull_p2p.ledger import transcript
from skull_p2p.ledger.actions import ACTIONS
from skull_p2p.ledger.audit import audit
from skull_p2p.ledger.records import Leave, Message, Result, Vote, signed
from skull_p2p.ledger.referee import Referee
from skull_p2p.ledger.roster import Player, Roster
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.rules.legal import legal_moves

VECTORS = Path(__file__).parents[1] / "protocol" / "vectors"
NAMES = ["Ana", "Ben", "Chloé", "Dev", "Emi", "Femi", "Gus", "Hana", "Ivo", "Jun", "Kai", "Lou"]


class Scribe:
    def __init__(self, seed=0, seats=3, runners=None, house=(0, 0)):
        self.rng = rng = Random(seed)
        runners = runners or range(1, seats + 1)
        self.keys = {seat: SigningKey.generate(rng) for seat in range(1, len(runners) + 1)}
        players = tuple(
            Player(NAMES[seat - 1], self.keys[seat].public, runner, rng.randbytes(16))
            for seat, runner in enumerate(runners, 1)
        )
        self.roster = Roster(1, rng.randbytes(16), "Ana's table", *house, 0, 1, players)
        self.referee = Referee(self.roster)
        self.secrets = {
            seat: Secrets(seat, key, Seed(rng.randbytes(32)), rng)
            for seat, key in self.keys.items()
        }
        self.written = []

    @property
    def log(self):
        return self.referee.best

    @property
    def table(self):
        return self.log.position.table

    @property
    def owing(self):
        return self.log.waiting

    def sign(self, record):
        return signed(record, self.keys[record.seat])

    def message(self, seat, action, log=None):
        log = log or self.log
        data = action if isinstance(action, bytes) else ACTIONS.encode(action)
        return self.sign(Message(self.referee.game, seat, log.head, log.length + 1, data))

    def write(self, record):
        self.referee.take(record)
        self.written.append(record)

    def act(self, seat, action):
        self.write(self.message(seat, action))

    def legal(self, seat):
        return legal_moves(self.table, seat, self.secrets[seat].hand(self.log))

    def move(self, seat, move):
        self.act(seat, self.secrets[seat].action(self.log, move))

    def automatic(self):
        """Send every message that needs no decision, until one does."""
        while (
            self.owing and (action := self.secrets[self.owing[0]].automatic(self.log)) is not None
        ):
            self.act(self.owing[0], action)
        return self

    def next_action(self, seat):
        action = self.secrets[seat].automatic(self.log)
        if action is not None:
            return action
        return self.secrets[seat].action(self.log, self.rng.choice(self.legal(seat)))

    def step(self):
        seat = self.owing[0]
        self.act(seat, self.next_action(seat))

    def play_until(self, wanted):
        """Play at random until `wanted(self)` holds after the toss. False if the game ends first."""
        while not (self.log.position.started and wanted(self)):
            if not self.owing:
                return False
            self.step()
        return True

    def vote(self, seat, stay, number=1, log=None):
        return self.sign(Vote(self.referee.game, seat, (log or self.log).head, number, tuple(stay)))

    def leave(self, seat, log=None):
        return self.sign(Leave(self.referee.game, seat, (log or self.log).head))

    def result(self, seat, log=None):
        return self.sign(Result(self.referee.game, seat, (log or self.log).head))

    def drop(self, *seats):
        """Vote `seats` out; with none, thaw. The confirm step is left to come."""
        base = self.log
        stay = sorted(base.position.staying - set(seats))
        for seat in stay:
            self.write(self.vote(seat, stay, base.position.last_drop + 1, base))

    def finish(self):
        self.play_until(lambda _: False)
        for seat in sorted(self.log.position.voters):
            if not self.referee.final:
                self.write(self.result(seat))
        return self

    def transcript(self, *more):
        return transcript.MAGIC + b"".join(
            map(transcript.entry, [self.roster, *self.written, *more])
        )


def random_game(seed):
    """A finished game with a random table, and now and then a leaver, a drop or a thaw."""
    rng = Random(seed)
    people = rng.randint(1, 5)
    runners = [
        *range(1, people + 1),
        *(rng.randint(1, people) for _ in range(max(3 - people, rng.randint(0, 2)))),
    ]
    game = Scribe(seed, runners=runners, house=(rng.randint(0, 1), rng.randint(0, 1)))
    while game.play_until(lambda _: rng.random() < 0.03):
        position = game.log.position
        gone = rng.sample(sorted(position.staying), rng.randint(0, 1))
        stay = position.staying - set(gone)
        if not stay or not position.can_go_on_with(stay):
            continue
        if gone and not position.confirming and rng.random() < 0.5:
            game.write(game.leave(gone[0]))
        if game.referee.is_majority(game.log, stay):
            game.drop(*gone)
    return game.finish()


def made_up_copy(game, length, seats):
    """The first `length` records of `game`, and then whatever `seats` can go on to sign alone."""
    copy = copy_of(game)
    copy.referee, copy.written = Referee(game.roster), []
    for record in game.written[:length]:
        copy.write(record)
    while owing := [seat for seat in copy.owing if seat in seats]:
        copy.act(owing[0], copy.next_action(owing[0]))
    if copy.log.position.over:
        for seat in sorted(copy.log.position.voters & set(seats)):
            copy.write(copy.result(seat))
    return copy


def audit_bytes(data):
    return audit(io.BytesIO(data))
