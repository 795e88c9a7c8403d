"""Ways to cheat. The vectors and the live cheating clients both play them.

A cheat is shown each action that its seat would honestly sign. It gives the records to send in its place,
or None to stay honest for now.
"""

from random import Random
from typing import NamedTuple

from skull_p2p.crypto import curve, hand_proof
from skull_p2p.crypto.hand_proof import Deal, Opening
from skull_p2p.crypto.seal import seal
from skull_p2p.ledger import actions as act
from skull_p2p.ledger.actions import ACTIONS
from skull_p2p.ledger.checks import Check
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.records import Leave, Message, Result, Vote, signed
from skull_p2p.peer.game.secrets import Secrets


class Turn(NamedTuple):
    log: Log
    own: Secrets
    honest: object
    rng: Random

    @property
    def seat(self):
        return self.own.seat

    @property
    def table(self):
        return self.log.position.table

    @property
    def hand(self):
        return self.own.hand(self.log)

    def doing(self, *kinds):
        return isinstance(self.honest, kinds)

    def sign(self, record):
        return signed(record, self.own.key)

    def record(self, kind, *fields):
        return self.sign(kind(self.log.position.game, self.seat, self.log.head, *fields))

    def message(self, action):
        data = action if isinstance(action, bytes) else ACTIONS.encode(action)
        return self.record(Message, self.log.length + 1, data)

    def seal(self, slot, face, blind):
        return seal(self.log.position.game, self.table.round, self.seat, slot, face, blind)

    def open_with(self, faces):
        """Open with a deal of `faces`, proved as well as it can be."""
        discs = self.log.position.discs[self.seat - 1]
        old = [
            each for slot, each in enumerate(self.own.slots(self.log), 1) if slot != discs.struck
        ]
        slots = [Opening(face, curve.random_scalar(self.rng)) for face in faces]
        blind = curve.scalar_total(each.blind for each in old)
        deal = hand_proof.prove(
            self.log.context(self.seat), slots, discs.owned_sum, blind, self.rng
        )
        return [self.message(act.Open(deal, 1, self.seal(1, *slots[0])))]

    def with_deal(self, **changes):
        return [self.message(self.honest._replace(deal=self.honest.deal._replace(**changes)))]


class Cheat(NamedTuple):
    play: object
    check: Check


CHEATS = {}


def cheat(check):
    def register(play):
        CHEATS[play.__name__.replace("_", "-")] = Cheat(play, check)
        return play

    return register


@cheat(Check.SEAL)
def swapped_reveal(turn):
    if turn.doing(act.Show) and turn.honest.face and turn.hand.flowers:
        flower = next(each for each in turn.own.slots(turn.log) if not each.face)
        return [turn.message(act.Show(*flower))]


@cheat(Check.SEAL)
def seal_that_opens_to_nothing(turn):
    if turn.doing(act.Open):
        return [turn.message(turn.honest._replace(seal=bytes(32)))]
    if turn.doing(act.Show):
        return [turn.message(turn.honest)]


@cheat(Check.HAND_PROOF)
def two_skulls(turn):
    if turn.doing(act.Open):
        return turn.open_with([1, 1, 0, 0])


@cheat(Check.HAND_PROOF)
def four_flowers(turn):
    if turn.doing(act.Open):
        return turn.open_with([0, 0, 0, 0])


@cheat(Check.HAND_PROOF)
def lost_skull_played_again(turn):
    if turn.doing(act.Open) and not turn.hand.skulls:
        return turn.open_with([1] + [0] * (turn.hand.flowers - 1))


@cheat(Check.HAND_PROOF)
def flower_dealt_from_a_skull_only_hand(turn):
    if turn.doing(act.Open) and not turn.hand.flowers:
        return turn.open_with([0])


@cheat(Check.COMMITMENT)
def flower_sealed_over_a_skull(turn):
    if turn.doing(act.Open):
        blind = turn.own.deal(turn.log)[0][turn.honest.slot - 1].blind
        return [turn.message(turn.honest._replace(seal=turn.seal(turn.honest.slot, 0, blind)))]
    if turn.doing(act.Show) and turn.table.seat(turn.seat).face_down == 1:
        return [turn.message(turn.honest._replace(face=0))]


@cheat(Check.HAND_PROOF)
def skull_swapped_out_before_the_pick(turn):
    if turn.doing(act.Shuffle) and turn.hand.skulls:
        forged = turn.open_with([0] * (turn.hand.flowers + 1))[0]
        return [turn.message(act.Shuffle(ACTIONS.decode(forged.action).deal))]


@cheat(Check.HAND_PROOF)
def two_skulls_and_minus_one(turn):
    """The sum is right, so only the OR proofs can catch it."""
    if turn.doing(act.Open):
        first, second, *rest = turn.honest.deal.commitments
        return turn.with_deal(
            commitments=(curve.add(first, curve.H), curve.subtract(second, curve.H), *rest)
        )


@cheat(Check.SLOT)
def slot_used_twice(turn):
    if turn.doing(act.Place):
        return [turn.message(act.Place(*turn.log.position.discs[turn.seat - 1].mat[0]))]


@cheat(Check.SLOT)
def discard_of_no_disc(turn):
    if turn.doing(act.Discard):
        return [turn.message(turn.honest._replace(slot=5))]


@cheat(Check.DEAL_SIZE)
def short_deal(turn):
    if turn.doing(act.Open) and turn.hand.flowers:
        return turn.open_with([1] * turn.hand.skulls + [0] * (turn.hand.flowers - 1))


@cheat(Check.DEAL_SIZE)
def long_deal(turn):
    if turn.doing(act.Open):
        return turn.open_with([1, 0, 0, 0, 0])


@cheat(Check.DEAL_SIZE)
def slot_with_no_proof(turn):
    if turn.doing(act.Open):
        return turn.with_deal(proof=turn.honest.deal.proof[:-4] + turn.honest.deal.proof[-1:])


@cheat(Check.DEAL_ENCODING)
def scalar_above_the_group_order(turn):
    if turn.doing(act.Open):
        *rest, last = turn.honest.deal.proof
        return turn.with_deal(
            proof=(*rest, (int.from_bytes(last, "little") + curve.ORDER).to_bytes(32, "little"))
        )


@cheat(Check.DEAL_ENCODING)
def zero_scalar(turn):
    if turn.doing(act.Open):
        return turn.with_deal(proof=(bytes(32), *turn.honest.deal.proof[1:]))


@cheat(Check.DEAL_ENCODING)
def point_outside_the_group(turn):
    if turn.doing(act.Open):
        order_two = (2**255 - 20).to_bytes(32, "little")
        first, *rest = turn.honest.deal.commitments
        return turn.with_deal(commitments=(curve.add(first, order_two), *rest))


@cheat(Check.HAND_PROOF)
def commitment_that_makes_the_identity(turn):
    if turn.doing(act.Open):
        return turn.with_deal(commitments=(curve.H, *turn.honest.deal.commitments[1:]))


@cheat(Check.HAND_PROOF)
def copied_proof(turn):
    if turn.doing(act.Open):
        for other in turn.log.actions.values():
            if len(other.deal.commitments) == len(turn.honest.deal.commitments):
                return [turn.message(other)]


@cheat(Check.HAND_PROOF)
def replayed_proof(turn):
    if turn.doing(act.Open):
        for log in turn.log.backwards():
            old = log.actions.get(turn.seat)
            if isinstance(old, act.Open) and len(old.deal.commitments) == len(
                turn.honest.deal.commitments
            ):
                return [turn.message(old)]


@cheat(Check.DEAL_SIZE)
def empty_deal(turn):
    if turn.doing(act.Open):
        return [turn.message(turn.honest._replace(deal=Deal((), ())))]


@cheat(Check.TURN)
def move_out_of_turn(turn):
    if turn.doing(act.Bid, act.Pass) and turn.seat not in turn.log.parent.position.owed:
        return [turn._replace(log=turn.log.parent).message(act.Bid(1))]


@cheat(Check.RULES)
def bid_above_the_discs(turn):
    if turn.doing(act.Bid):
        return [turn.message(act.Bid(turn.table.on_mats + 1))]


@cheat(Check.RULES)
def pass_before_any_bid(turn):
    if turn.doing(act.Place, act.Bid) and not turn.table.bid:
        return [turn.message(act.Pass())]


@cheat(Check.RULES)
def opening_with_no_deal(turn):
    if turn.doing(act.Open):
        return [turn.message(act.Place(1, turn.honest.seal))]


@cheat(Check.RULES)
def pick_of_no_disc(turn):
    if turn.doing(act.Pick):
        return [turn.message(act.Pick(0))]


@cheat(Check.ONE_MESSAGE)
def two_stories(turn):
    if turn.doing(act.Bid) and turn.table.on_mats - turn.table.bid >= 3:
        return [turn.message(act.Bid(turn.table.on_mats - less)) for less in (1, 2)]


@cheat(Check.TOSS)
def false_toss_reveal(turn):
    if turn.doing(act.Reveal):
        return [turn.message(act.Reveal(turn.rng.randbytes(32)))]


@cheat(Check.ACTION)
def non_canonical_encoding(turn):
    if turn.doing(act.Bid):
        return [turn.message(b"\x92\xa3bid\xcc" + bytes([turn.honest.amount]))]


@cheat(Check.STEP_NUMBER)
def false_step_number(turn):
    if turn.doing(act.Open):
        return [turn.record(Message, turn.log.length + 2, ACTIONS.encode(turn.honest))]


@cheat(Check.RESULT)
def result_before_the_end(turn):
    if turn.doing(act.Open):
        return [turn.record(Result)]


@cheat(Check.VOTE)
def vote_that_its_signer_is_not_in(turn):
    if turn.doing(act.Open):
        return [turn.record(Vote, 1, tuple(sorted(turn.log.position.staying - {turn.seat})))]


@cheat(Check.ONE_MESSAGE)
def two_votes_with_one_number(turn):
    if turn.doing(act.Open):
        everyone = tuple(sorted(turn.log.position.staying))
        victim = max(set(everyone) - {turn.seat})
        return [
            turn.record(Vote, 1, stay)
            for stay in (everyone, tuple(s for s in everyone if s != victim))
        ]


@cheat(Check.FROZEN)
def vote_that_takes_back_own_moves(turn):
    if turn.doing(act.Open) and turn.table.round == 2:
        first_round = [log for log in turn.log.backwards() if log.position.started][-1]
        signed_later = any(turn.seat in log.messages for log in turn.log.since(first_round))
        if signed_later:
            return [
                turn._replace(log=first_round).record(
                    Vote, 1, tuple(sorted(turn.log.position.staying))
                )
            ]


@cheat(Check.LEAVE)
def leave_dated_before_own_moves(turn):
    if turn.doing(act.Open) and turn.table.round == 2:
        first_round = [log for log in turn.log.backwards() if log.position.started][-1]
        if any(turn.seat in log.messages for log in turn.log.since(first_round)):
            return [turn._replace(log=first_round).record(Leave)]


def play_out(game, seat, play):
    """Play a `Scribe` game at random, with `seat` cheating, until it is caught or the game ends."""
    while game.owing and not game.referee.stopped_by:
        mover = game.owing[0]
        honest = game.next_action(mover)
        forged = (
            play(Turn(game.log, game.secrets[mover], honest, game.rng)) if mover == seat else None
        )
        for record in forged or [game.message(mover, honest)]:
            game.write(record)
    return game.referee.stopped_by is not None
