"""Showing one's discs after the game, and keeping what is known of them.

A mat is shown as a flipped disc is, by the face and secret behind each seal. So it needs no trust,
and the signature only says that its player chose to show it.
"""

from collections import defaultdict

from skull_p2p.crypto import hand_proof
from skull_p2p.crypto.keys import is_signed
from skull_p2p.crypto.labels import Label, labelled
from skull_p2p.crypto.seal import seal
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.notices import Revealed
from skull_p2p.peer.seat import KnownDiscs
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.events import Lost, Placed
from skull_p2p.rules.moves import Face
from skull_p2p.wire.frames import ShownDiscs


class Showdown:
    """Collects each seat's mats. It tells and passes on a seat's only when all of them hold."""

    def __init__(self, outbox: Outbox, links: Links, referee: Referee) -> None:
        self._outbox = outbox
        self._links = links
        self._referee = referee
        self._mats: dict[int, dict[int, ShownDiscs]] = defaultdict(dict)  # by seat and round
        self._unjudged: set[int] = set()
        self._holders: set[tuple[Link, int]] = set()  # the links that have a seat's mats
        self.revealed: dict[int, KnownDiscs] = {}

    def reveal(self, own: Secrets) -> None:
        final = self._referee.final
        assert final, "a face is never given away while it could matter"
        if own.seat in self.revealed:
            raise TroubleError(Trouble.ALREADY_SHOWN)
        for number, log in _fullest_mats(final, own.seat).items():
            discs = ShownDiscs(self._referee.game, own.seat, number, own.mat(log))
            self._mats[own.seat][number] = discs._replace(signature=own.key.sign(_body(discs)))
        self._unjudged.add(own.seat)

    def hear(self, link: Link, discs: ShownDiscs) -> None:
        """Keep a signed mat. It may come before our own result is final, so `settle` judges it later."""
        roster = self._referee.roster
        if discs.seat not in roster.seats or discs.round in self._mats[discs.seat]:
            return
        if not is_signed(roster.player(discs.seat).key, _body(discs), discs.signature):
            self._links.close(link)
            return
        self._mats[discs.seat][discs.round] = discs
        self._unjudged.add(discs.seat)
        self._holders.add((link, discs.seat))

    def settle(self) -> None:
        final = self._referee.final
        while final and self._unjudged:
            self._judge(final, self._unjudged.pop())
        self._holders = {(link, seat) for link, seat in self._holders if self._links.is_up(link)}
        for seat, known in self.revealed.items():
            for link in self._links:
                is_listening = link.hears(ShownDiscs) and link.is_in(self._referee.game)
                if is_listening and (link, seat) not in self._holders:
                    self._holders.add((link, seat))
                    for number in known.mats:
                        self._links.send(self._mats[seat][number], link)

    def _judge(self, final: Log, seat: int) -> None:
        logs, mats = _fullest_mats(final, seat), self._mats[seat]
        if seat in self.revealed or not logs.keys() <= mats.keys():
            return
        if not all(_opens(mats[number], log) for number, log in logs.items()):
            self._outbox.warn_rarely(Trouble.FALSE_DISCS, self._referee.roster.player(seat).name)
            return
        faces = {number: _faces(mats[number].mat) for number in logs}
        self.revealed[seat] = KnownDiscs(seat, faces, is_revealed=True)
        self._outbox.show(Revealed(seat, faces))


def own_discs(own: Secrets, log: Log) -> KnownDiscs:
    mats = {number: _faces(own.mat(each)) for number, each in _fullest_mats(log, own.seat).items()}
    losses = [step for step in log.forwards() if Lost(own.seat) in step.events]
    return KnownDiscs(own.seat, mats, tuple(map(own.lost_in, losses)))


def _fullest_mats(log: Log, seat: int) -> dict[int, Log]:
    """For each round, the log in which the seat had just put down its last disc."""
    fullest = {}
    for step in log.forwards():
        if Placed(seat) in step.events:
            fullest[step.position.table.round] = step
    return fullest


def _opens(discs: ShownDiscs, log: Log) -> bool:
    """Checks 20 and 21 of the spec. A seal could hold another face than its slot does, so both must open."""
    public = log.position.discs[discs.seat - 1]
    return len(discs.mat) == len(public.mat) and all(
        seal(discs.game, discs.round, discs.seat, slot, *opening) == sealed
        and hand_proof.opens(public.commitments[slot - 1], opening)
        for opening, (slot, sealed) in zip(discs.mat, public.mat, strict=True)
    )


def _faces(mat: tuple[hand_proof.Opening, ...]) -> tuple[Face, ...]:
    return tuple(Face(opening.face) for opening in mat)


def _body(discs: ShownDiscs) -> bytes:
    return labelled(Label.DISCS, discs.game, discs.seat, discs.round, discs.mat)
