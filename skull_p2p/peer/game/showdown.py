"""Showing one's discs by choice: one round's as a boast, or every round's after the game.

A mat is shown as a flipped disc is, by the face and secret behind each seal. So it needs no trust,
and the signature only says that its player chose to show it. A mat that arrives while its round
is still being played is neither told nor passed on, so nobody can use it to prove a face early.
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
from skull_p2p.peer.notices import Boasted, Revealed
from skull_p2p.peer.seat import KnownDiscs
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.events import Lost, Placed
from skull_p2p.rules.moves import Face
from skull_p2p.wire.frames import ShownDiscs


class Showdown:
    """Collects shown mats, and tells and passes on those that hold."""

    def __init__(self, outbox: Outbox, links: Links, referee: Referee) -> None:
        self._outbox = outbox
        self._links = links
        self._referee = referee
        self._mats: dict[int, dict[int, ShownDiscs]] = defaultdict(dict)  # by seat and round
        self._unjudged: set[int] = set()
        self._holders: set[tuple[Link, int]] = set()  # the links that have a seat's mats
        self._boasts: set[tuple[int, int]] = set()  # every seat and round that one has come for
        self._unjudged_boasts: list[ShownDiscs] = []
        self.revealed: dict[int, KnownDiscs] = {}

    def reveal(self, own: Secrets) -> None:
        final = self._referee.final
        if not final:
            raise TroubleError(Trouble.NOT_FINAL)
        for number, log in _fullest_mats(final, own.seat).items():
            self._mats[own.seat][number] = _signed_mat(own, log, boast=0)
        self.revealed.pop(own.seat, None)
        self._unjudged.add(own.seat)

    def boast(self, own: Secrets, number: int, log: Log) -> None:
        if not 1 <= number <= _rounds_ended(log):
            raise TroubleError(Trouble.TOO_EARLY_TO_BOAST)
        fullest = _fullest_mats(log, own.seat).get(number)
        if not fullest:
            raise TroubleError(Trouble.NO_MAT)
        if (own.seat, number) in self._boasts:
            raise TroubleError(Trouble.ALREADY_SHOWN)
        self._boasts.add((own.seat, number))
        self._unjudged_boasts.append(_signed_mat(own, fullest, boast=1))

    def hear(self, link: Link, discs: ShownDiscs) -> None:
        """It may come before our own log has caught up with it, and then it waits."""
        roster, seat = self._referee.roster, discs.seat
        if seat not in roster.seats:
            return
        if discs.boast and (seat, discs.round) in self._boasts:
            return
        if not discs.boast and discs.round in self._mats[seat]:
            return
        if not is_signed(roster.player(seat).key, _body(discs), discs.signature):
            self._links.close(link)
        elif discs.boast:
            self._boasts.add((seat, discs.round))
            self._unjudged_boasts.append(discs)
        else:
            self._mats[seat][discs.round] = discs
            self._unjudged.add(seat)
            self._holders.add((link, seat))

    def settle(self, log: Log) -> None:
        for discs in [each for each in self._unjudged_boasts if each.round <= _rounds_ended(log)]:
            self._unjudged_boasts.remove(discs)
            self._judge_boast(log, discs)
        final = self._referee.final
        if not final:
            return
        for seat in sorted(self._unjudged):
            self._judge_all(final, seat)
        self._unjudged = set()
        self._holders = {(link, seat) for link, seat in self._holders if self._links.is_up(link)}
        for seat, known in self.revealed.items():
            for link in self._links:
                is_listening = link.hears(ShownDiscs) and link.is_in(self._referee.game)
                if is_listening and (link, seat) not in self._holders:
                    self._holders.add((link, seat))
                    for number in known.mats:
                        self._links.send(self._mats[seat][number], link)

    def _judge_boast(self, log: Log, discs: ShownDiscs) -> None:
        fullest = _fullest_mats(log, discs.seat).get(discs.round)
        if not fullest or not _opens(discs, fullest):
            self._warn_of(discs.seat)
            return
        self._links.send(discs, *self._links)
        self._outbox.show(Boasted(discs.seat, discs.round, _faces(discs.mat)))

    def _judge_all(self, final: Log, seat: int) -> None:
        logs, mats = _fullest_mats(final, seat), self._mats[seat]
        if seat in self.revealed or not logs.keys() <= mats.keys():
            return
        if not all(_opens(mats[number], log) for number, log in logs.items()):
            self._warn_of(seat)
            return
        faces = {number: _faces(mats[number].mat) for number in logs}
        self.revealed[seat] = KnownDiscs(seat, faces, is_revealed=True)
        self._outbox.show(Revealed(seat, faces))

    def _warn_of(self, seat: int) -> None:
        self._outbox.warn_rarely(Trouble.FALSE_DISCS, self._referee.roster.player(seat).name)


def _rounds_ended(log: Log) -> int:
    position = log.position
    if not position.started:
        return 0
    return position.table.round if position.over else position.table.round - 1


def _signed_mat(own: Secrets, log: Log, boast: int) -> ShownDiscs:
    position = log.position
    discs = ShownDiscs(position.game, own.seat, position.table.round, own.mat(log), boast)
    return discs._replace(signature=own.key.sign(_body(discs)))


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
    return labelled(Label.DISCS, discs.game, discs.seat, discs.round, discs.mat, discs.boast)
