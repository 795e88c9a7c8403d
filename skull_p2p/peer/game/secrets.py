"""One seat's secrets. It turns a move into an action that gives nothing away."""

from random import Random
from typing import NamedTuple

from skull_p2p.crypto import curve, hand_proof
from skull_p2p.crypto.hand_proof import Deal, Opening
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.seal import seal
from skull_p2p.crypto.seed import Seed
from skull_p2p.crypto.toss import toss_commitment
from skull_p2p.ledger import actions as act
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.position import Stage
from skull_p2p.rules import moves
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import Phase

# Before its first deal a seat's discs are public, so they have no blinds.
_FIRST_SLOTS = tuple(Opening(face, bytes(32)) for face in (0, 0, 0, 1))


class _Prepared(NamedTuple):
    """A deal that is ready for the step after `log`."""

    log: Log
    slots: tuple[Opening, ...]
    deal: Deal


class Secrets:
    """The faces and blinds behind one seat's commitments, and its signing key."""

    def __init__(self, seat: int, key: SigningKey, seed: Seed, rng: Random) -> None:
        self.seat = seat
        self.key = key
        self._seed = seed
        self._rng = rng
        self._dealt: dict[tuple[bytes, ...], tuple[Opening, ...]] = {(): _FIRST_SLOTS}
        self._ready: _Prepared | None = None

    def hand(self, log: Log) -> Hand:
        public = log.position.table.seat(self.seat)
        if not public.discs:
            return Hand(0, 0)
        slots, mat = self.slots(log), log.position.discs[self.seat - 1].mat[: public.placed]
        skulls = sum(opening.face for opening in self._owned(log))
        placed = tuple(Face(slots[slot - 1].face) for slot, _ in mat)
        hand = Hand(public.discs - skulls, skulls, placed)
        if isinstance(opened := log.actions.get(self.seat), act.Open):
            # It is on the mat already, though the step still waits for others.
            return hand.place(Face(self._shuffle(log)[opened.slot - 1].face))
        return hand

    def lost_in(self, step: Log) -> Face:
        """The face of the disc that the log's last step took."""
        assert step.parent
        return Face(self.hand(step.parent).skulls - self.hand(step).skulls)

    def mat(self, log: Log) -> tuple[Opening, ...]:
        slots = self.slots(log)
        return tuple(slots[slot - 1] for slot, _ in log.position.discs[self.seat - 1].mat)

    def slots(self, log: Log) -> tuple[Opening, ...]:
        """The secret side of the seat's last deal in `log`, worked out again from the seed if need be."""
        commitments = log.position.discs[self.seat - 1].commitments
        if commitments not in self._dealt:
            for each in log.forwards():
                dealt = each.position.discs[self.seat - 1].commitments
                if each.parent and dealt not in self._dealt:
                    self._dealt[dealt] = self._shuffle(each.parent)
        return self._dealt[commitments]

    def automatic(self, log: Log) -> act.Action | None:
        """The action that the seat owes on `log`, if it involves no decision."""
        position = log.position
        match position.stage:
            case Stage.COMMIT:
                value = self._seed.toss_value(position.game, self.seat)
                return act.Commit(toss_commitment(position.game, self.seat, value))
            case Stage.REVEAL:
                return act.Reveal(self._seed.toss_value(position.game, self.seat))
            case Stage.CONFIRM:
                return act.Confirm()
            case Stage.SHUFFLE:
                return act.Shuffle(self.deal(log)[1])
            case Stage.PLAY if position.table.phase is Phase.SHOWING:
                return act.Show(*self.slots(log)[position.due_to_show(self.seat).slot - 1])
            case _:
                return None

    def action(self, log: Log, move: moves.Move) -> act.Action:
        """The action for one of the seat's legal moves."""
        match move:
            case moves.Place(face) if log.position.table.phase is Phase.OPENING:
                slots, deal = self.deal(log)
                slot = self._any_slot(slots, face)
                return act.Open(deal, slot, self._seal(log, slot, slots))
            case moves.Place(face):
                slots = self.slots(log)
                slot = self._any_slot(slots, face, log.position.discs[self.seat - 1].unused)
                return act.Place(slot, self._seal(log, slot, slots))
            case moves.Discard(face):
                slots, deal = self.deal(log)
                return act.Discard(deal, self._any_slot(slots, face))
            case moves.Pick(number):
                # A private shuffle, so that the loser can't use a habit such as "always the first".
                order = list(range(1, log.position.table.seat(log.position.table.bidder).discs + 1))
                self._rng.shuffle(order)
                return act.Pick(order[number - 1])
            case moves.Bid(count):
                return act.Bid(count)
            case moves.Pass():
                return act.Pass()
            case moves.Flip(seat):
                return act.Flip(seat)
            case moves.Lead(seat):
                return act.Lead(seat)
            case moves.Show():
                raise AssertionError("showing a disc is automatic")

    def deal(self, log: Log) -> tuple[tuple[Opening, ...], Deal]:
        """A fresh deal for the step after `log`. It does not depend on the move, so it can be made early."""
        if not self._ready or self._ready.log is not log:
            slots = self._shuffle(log)
            owned = log.position.discs[self.seat - 1].owned_sum
            blind = curve.scalar_total(opening.blind for opening in self._owned(log))
            deal = hand_proof.prove(log.context(self.seat), slots, owned, blind, self._rng)
            self._dealt[deal.commitments] = slots
            self._ready = _Prepared(log, slots, deal)
        return self._ready.slots, self._ready.deal

    def _owned(self, log: Log) -> list[Opening]:
        struck = log.position.discs[self.seat - 1].struck
        return [opening for slot, opening in enumerate(self.slots(log), 1) if slot != struck]

    def _shuffle(self, log: Log) -> tuple[Opening, ...]:
        owned = self._owned(log)
        skulls = sum(each.face for each in owned)
        return self._seed.shuffle(log.context(self.seat), len(owned), skulls)

    def _any_slot(
        self, slots: tuple[Opening, ...], face: Face | None, among: tuple[int, ...] = ()
    ) -> int:
        # Uniform among the matches: taking the first would make a high slot number mean "skull".
        candidates = list(among or range(1, len(slots) + 1))
        self._rng.shuffle(candidates)
        return [slot for slot in candidates if slots[slot - 1].face == face].pop()

    def _seal(self, log: Log, slot: int, slots: tuple[Opening, ...]) -> bytes:
        return seal(log.position.game, log.position.table.round, self.seat, slot, *slots[slot - 1])
