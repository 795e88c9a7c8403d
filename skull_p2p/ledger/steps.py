"""One step of the log: whether a seat's action is legal at a position, and what a full step leads to."""

from collections.abc import Mapping
from typing import cast

from skull_p2p.crypto import hand_proof, toss
from skull_p2p.crypto.hand_proof import Context, Deal, Opening
from skull_p2p.crypto.seal import seal
from skull_p2p.ledger import actions as act
from skull_p2p.ledger.checks import Check, require
from skull_p2p.ledger.position import Discs, Position, Sealed, Stage
from skull_p2p.rules import moves, play
from skull_p2p.rules.events import Event
from skull_p2p.rules.legal import public_moves
from skull_p2p.rules.table import Phase

_AUTOMATIC = {
    Stage.COMMIT: act.Commit,
    Stage.REVEAL: act.Reveal,
    Stage.SHUFFLE: act.Shuffle,
    Stage.CONFIRM: act.Confirm,
}


def as_move(action: act.Action) -> moves.Move | None:
    """The move that the table sees in an action, if it is one."""
    match action:
        case act.Open() | act.Place():
            return moves.Place()
        case act.Bid(amount):
            return moves.Bid(amount)
        case act.Pass():
            return moves.Pass()
        case act.Flip(seat):
            return moves.Flip(seat)
        case act.Show(face):
            return moves.Show(moves.Face(face))
        case act.Pick(slot):
            return moves.Pick(slot)
        case act.Discard():
            return moves.Discard()
        case act.Lead(seat):
            return moves.Lead(seat)
        case _:
            return None


def judge(position: Position, context: Context, action: act.Action) -> None:
    """Refuse `action` unless the seat, whose turn it is, may take it."""
    seat = context.seat
    require(Check.RULES, _is_allowed(position, seat, action), "made a move that the rules do not allow")
    match action:
        case act.Reveal(value):
            matches = toss.toss_commitment(position.game, seat, value) == position.toss[seat - 1]
            require(Check.TOSS, matches, "revealed another toss value than the one it committed to")
        case act.Shuffle(deal):
            _judge_deal(position, context, deal)
        case act.Open(deal, slot) | act.Discard(deal, slot):
            _judge_deal(position, context, deal)
            require(Check.SLOT, 1 <= slot <= len(deal.commitments), "named a disc that it does not have")
        case act.Place(slot):
            unused = position.discs[seat - 1].unused
            require(Check.SLOT, slot in unused, "placed a disc that was not in its hand")
        case act.Show(face, secret):
            slot, sealed = position.due_to_show(seat)
            matches = seal(position.game, position.table.round, seat, slot, face, secret) == sealed
            require(Check.SEAL, matches, "showed another disc than the one it sealed")
            opens = hand_proof.opens(position.discs[seat - 1].commitments[slot - 1], Opening(face, secret))
            require(Check.COMMITMENT, opens, "showed a disc that was not in its hand")


def _is_allowed(position: Position, seat: int, action: act.Action) -> bool:
    if position.stage is not Stage.PLAY:
        return type(action) is _AUTOMATIC[position.stage]
    if isinstance(action, act.Open) != (position.table.phase is Phase.OPENING):
        return False
    return as_move(action) in public_moves(position.table, seat)


def _judge_deal(position: Position, context: Context, deal: Deal) -> None:
    discs = position.table.seat(context.seat).discs
    require(Check.DEAL_SIZE, hand_proof.has_size(deal, discs), "dealt itself the wrong number of discs")
    require(Check.DEAL_ENCODING, hand_proof.is_in_group(deal), "dealt a hand with an invalid point or scalar")
    proved = hand_proof.verify(context, deal, position.discs[context.seat - 1].owned_sum)
    require(Check.HAND_PROOF, proved, "could not prove that it holds only the discs it owns")


def advance(position: Position, actions: Mapping[int, act.Action]) -> tuple[Position, tuple[Event, ...]]:
    """Apply a step: one judged action from each seat that owed one."""
    seats = sorted(actions)
    ordered = [actions[seat] for seat in seats]
    match position.stage:
        case Stage.COMMIT:
            return position._replace(toss=tuple(cast(act.Commit, a).commitment for a in ordered)), ()
        case Stage.REVEAL:
            return _start(position, [cast(act.Reveal, a).value for a in ordered])
        case Stage.CONFIRM:
            return _confirm(position)
        case Stage.SHUFFLE:
            discs = Discs(cast(act.Shuffle, ordered[0]).deal.commitments)
            return position.with_discs(position.table.bidder, discs)._replace(shuffled=True), ()
        case Stage.PLAY:
            events: tuple[Event, ...] = ()
            for seat, action in zip(seats, ordered, strict=True):
                table, more = play.play(position.table, seat, cast(moves.Move, as_move(action)))
                position = _move_discs(position, seat, action)._replace(dealt=table, shuffled=False)
                events += more
            return position, events


def _start(position: Position, values: list[bytes]) -> tuple[Position, tuple[Event, ...]]:
    roster, game = position.roster, position.game
    runners = [player.runner for player in roster.players]
    table, events = play.new_game(roster.house, runners, toss.first_leader(game, values))
    return position._replace(toss=(), words=toss.table_words(game, values), dealt=table), events


def _confirm(position: Position) -> tuple[Position, tuple[Event, ...]]:
    """Only now do the voters shrink, and the game hear of the drop."""
    table, events = play.drop(position.table, position.roster.run_by(position.voters - position.staying))
    shuffled = position.shuffled and table.phase is Phase.PICKING
    return position._replace(dealt=table, voters=position.staying, confirming=False, shuffled=shuffled), events


def _move_discs(position: Position, seat: int, action: act.Action) -> Position:
    own = position.discs[seat - 1]
    match action:
        case act.Open(deal, slot, sealed):
            return position.with_discs(seat, Discs(deal.commitments, (Sealed(slot, sealed),)))
        case act.Place(slot, sealed):
            return position.with_discs(seat, own._replace(mat=(*own.mat, Sealed(slot, sealed))))
        case act.Discard(deal, slot):
            return position.with_discs(seat, Discs(deal.commitments, struck=slot))
        case act.Pick(slot):
            loser = position.table.bidder
            return position.with_discs(loser, position.discs[loser - 1]._replace(struck=slot))
        case _:
            return position
