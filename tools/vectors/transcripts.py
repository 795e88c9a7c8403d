"""The transcripts among the vectors. What each should give is stated here, never asked of the referee."""

import hashlib
from itertools import count
from typing import NamedTuple

from skull_p2p.crypto import curve
from skull_p2p.ledger import actions as act
from skull_p2p.ledger import transcript
from skull_p2p.ledger.checks import Check
from skull_p2p.ledger.encoding import pack
from skull_p2p.ledger.records import MAX_VOTES, RECORDS, body, signed
from skull_p2p.rules.moves import Bid
from skull_p2p.rules.table import Phase
from tests.cheats.catalogue import CHEATS, play_out
from tests.scribe import Scribe, made_up_copy


class Case(NamedTuple):
    data: bytes
    verdict: str | None
    winner: int | None = None
    culprit: int | None = None
    check: int | None = None
    words: str | None = None


def _fair(game, *more):
    final = game.referee.final.position
    return Case(game.transcript(*more), "fair", final.table.winner, words=final.words)


def _at(phase, seed, seats=3):
    game = Scribe(seed, seats)
    assert game.play_until(lambda g: g.table.phase is phase)
    return game


def _late_move(seed):
    """Seat `late` bids while the others vote it out on the log before that bid."""
    game = _at(Phase.STACKING, seed, seats=5)
    base, late = game.log, game.table.turn
    game.move(late, Bid(1))
    stay = [seat for seat in game.keys if seat != late]
    for seat in stay:
        game.write(game.vote(seat, stay, 1, base))
    return game, base, late


def _with_identity_r(game, record):
    """Sign with the nonce 0. It gives the key away, and libsodium would refuse it, but section 2 allows it."""
    key = game.keys[record.seat]
    secret = (
        int.from_bytes(hashlib.sha512(key.secret).digest()[:32], "little") & (2**254 - 8) | 2**254
    )
    k = int.from_bytes(curve.hash_to_scalar(curve.IDENTITY + key.public + body(record)), "little")
    return record._replace(
        signature=curve.IDENTITY + (k * secret % curve.ORDER).to_bytes(32, "little")
    )


def fair_games():
    yield "three-people", _fair(Scribe(1).finish())
    yield "house-rules", _fair(Scribe(2, seats=4, house=(1, 1)).finish())
    yield "bots", _fair(Scribe(3, runners=[1, 1, 3, 3]).finish())

    game = _at(Phase.FLIPPING, 4, seats=4)
    game.drop(next(seat for seat in game.table.living if seat != game.table.bidder))
    yield "drop-during-an-attempt", _fair(game.finish())

    game = Scribe(5, runners=[1, 2, 1, 1]).automatic()
    game.write(game.leave(2))
    game.drop(2)
    yield "one-of-two-leaves", _fair(game.finish())

    game = _at(Phase.BIDDING, 6, seats=5)
    game.drop()
    game.drop(5)
    game.drop(4)
    yield "thaw-and-two-drops", _fair(game.finish())

    game, base, late = _late_move(7)
    game.automatic().write(game.message(late, act.Bid(2), base))
    yield "late-move-and-evidence-against-the-dropped", _fair(game.finish())

    game = _at(Phase.STACKING, 9)
    game.write(_with_identity_r(game, game.message(game.table.turn, act.Bid(1))))
    yield "signature-whose-r-is-the-identity", _fair(game.finish())

    game = Scribe(8).finish()
    yield "evidence-after-the-result", _fair(game, game.message(1, act.Pass(), game.referee.empty))


def unfinished_games():
    game = Scribe(10).finish()
    yield "cut-short", Case(game.transcript()[:-1], "unfinished")
    game.written.pop()
    yield "too-few-countersigned", Case(game.transcript(), "unfinished")
    yield "in-the-middle", Case(_at(Phase.BIDDING, 11).transcript(), "unfinished")


def cheated_games():
    for name, (play, check) in CHEATS.items():
        game = next(g for g in map(Scribe, count(100)) if play_out(g, 2, play))
        yield name, Case(game.transcript(), "cheated", None, 2, check)

    play, check = CHEATS["swapped-reveal"]
    game = next(g for g in map(Scribe, count(100)) if play_out(g, 1, play))
    yield "host-swaps-a-disc", Case(game.transcript(), "cheated", None, 1, check)

    game, base, _ = _late_move(12)
    # The late bid has passed the turn to a voter, who then plays on from it.
    voter = base.played.position.table.turn
    game.act(voter, act.Confirm())
    move = game.message(voter, act.Pass(), base.played)
    yield "moves-on-two-logs", Case(game.transcript(move), "cheated", None, voter, Check.ONE_LOG)

    game, base, _ = _late_move(12)
    move = game.message(voter, act.Pass(), base.played)
    yield "move-while-frozen", Case(game.transcript(move), "cheated", None, voter, Check.FROZEN)

    game = _at(Phase.STACKING, 14)
    votes = [game.vote(1, [1, 2, 3], number) for number in range(1, MAX_VOTES + 2)]
    yield "too-many-votes", Case(game.transcript(*votes), "cheated", None, 1, Check.VOTE)

    game = _at(Phase.STACKING, 13)
    mover = game.table.turn
    game.write(game.leave(mover, game.log.parent))
    move = game.message(mover, act.Bid(1))
    yield "move-after-leaving", Case(game.transcript(move), "cheated", None, mover, Check.LEAVE)


def altered_games():
    def altered(data, check):
        return Case(data, "altered", check=check)

    def with_player(**changes):
        first, *rest = game.roster.players
        return transcript.MAGIC + transcript.entry(
            game.roster._replace(players=(first._replace(**changes), *rest))
        )

    game = _at(Phase.STACKING, 20)
    mover, data = game.table.turn, game.transcript()
    bid = game.message(mover, act.Bid(1))
    yield "changed-byte", altered(data[:-9] + bytes([data[-9] ^ 1]) + data[-8:], Check.FORMAT)
    padded = RECORDS.encode(bid).replace(b"\xa4move", b"\xd9\x04move")
    yield "non-canonical-record", altered(data + transcript.framed(padded), Check.FORMAT)
    yield "two-seats-with-one-name", altered(with_player(name="Ben"), Check.ROSTER)
    yield "weak-key", altered(with_player(key=curve.IDENTITY), Check.KEYS)
    yield "two-seats-with-one-key", altered(with_player(key=game.keys[2].public), Check.KEYS)
    elsewhere = game.sign(bid._replace(game=bytes(32)))
    yield "message-from-another-game", altered(game.transcript(elsewhere), Check.GAME)
    forged = signed(bid, game.keys[mover % 3 + 1])
    yield "forged-move", altered(game.transcript(forged), Check.SIGNATURE)
    yield "vote-with-no-majority", altered(game.transcript(game.vote(1, [1])), Check.MAJORITY)
    yield (
        "vote-that-skips-a-number",
        altered(game.transcript(game.vote(1, [1, 2, 3], 2)), Check.MAJORITY),
    )
    game.written.pop()
    yield "missing-message", altered(game.transcript(bid), Check.KNOWN_STEP)


def other_files():
    yield "text", Case(b"Ana won, honestly. Trust me on this.\n", None)
    yield "later-version", Case(transcript.MAGIC + transcript.framed(pack(["roster", 2])), None)


def two_files():
    """Two blameless files that convict a seat between them."""
    game = _at(Phase.STACKING, 30)
    mover = game.table.turn
    return mover, [game.transcript(game.message(mover, act.Bid(amount))) for amount in (1, 2)]


def a_win_and_a_made_up_copy():
    """Seat 1 wins. Afterwards seat 2 signs another ending, which is longer."""
    for seed in count():
        game = Scribe(seed, runners=(1, 2, 2)).finish()
        for fork in range(len(game.written) - 6, len(game.written)):
            copy = made_up_copy(game, fork, {2, 3})
            is_longer = copy.log.length > game.log.length and game.written[fork].seat == 2
            if game.table.winner == 1 and is_longer and game.written[fork] not in copy.written:
                return game.transcript(), copy.transcript()
    return None


def cases():
    groups = {
        "fair": fair_games,
        "unfinished": unfinished_games,
        "cheated": cheated_games,
        "altered": altered_games,
        "refused": other_files,
    }
    return {
        f"{group}/{name}.skull": case for group, make in groups.items() for name, case in make()
    }
