"""A computer does the same work, and sends the same frames, whatever its hidden discs are."""

import sys
from collections import Counter
from random import Random

import pytest

from skull_p2p.bots import levels
from skull_p2p.bots.advice import advise
from skull_p2p.bots.bot import LEVELS, Sight
from skull_p2p.crypto import hand_proof
from skull_p2p.crypto.hand_proof import Context
from skull_p2p.crypto.seed import Seed
from skull_p2p.ledger.actions import ACTIONS
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.own_seats import OwnSeats
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.game.turns import Turns
from skull_p2p.rules.legal import Hand, legal_moves
from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import Phase
from skull_p2p.wire.settings import NO_SETTINGS
from tests.scribe import Scribe

# One legal move more or less costs a few lines of Python: about a microsecond each.
_SLACK = 60


def work(action):
    """Each line of the product that `action` runs, and how often."""
    lines = Counter()

    def trace(frame, event, _):
        if "skull_p2p" not in frame.f_code.co_filename:
            return None
        lines[frame.f_code.co_filename, frame.f_lineno] += event == "line"
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(before)
    return lines


def heavy(lines):
    """The network's products, and the curve's."""
    return Counter({at: n for at, n in lines.items() if at[0].endswith("curve.py") or n > 500})


def assert_alike(works):
    first, *others = works
    for other in others:
        assert heavy(first) == heavy(other)
        assert abs(first.total() - other.total()) <= max(_SLACK, first.total() // 40)


def sights(phase):
    """One public position, seen with each hand that its seat could hold."""
    game = Scribe()
    game.play_until(lambda game: game.table.phase is phase)
    seat = game.log.waiting[0]
    discs, placed = game.table.seat(seat).discs, game.table.seat(seat).placed
    flowers = (Face.FLOWER,) * placed
    hands = [Hand(discs, 0, flowers), Hand(discs - 1, 1, flowers)]
    if placed:
        hands.append(Hand(discs - 1, 1, (Face.SKULL, *flowers[1:])))
    return [Sight(game.table, seat, hand, legal_moves(game.table, seat, hand)) for hand in hands]


@pytest.mark.parametrize("phase", [Phase.OPENING, Phase.STACKING, Phase.BIDDING, Phase.DISCARDING])
@pytest.mark.parametrize("level", [*LEVELS, "a hint"])
def test_a_decision_takes_the_same_work_with_a_skull_or_without(phase, level):
    def deciding(sight):
        if level == "a hint":
            return lambda: advise([], sight)
        bot = levels.make_bot(level, Random(0))
        return lambda: bot.choose(sight)

    levels.strategy("hard")
    works = [work(deciding(sight)) for sight in sights(phase)]
    assert heavy(works[0])
    assert_alike(works)


def test_a_deal_takes_the_same_work_with_a_skull_or_without():
    context, seed = Context(bytes(32), 1, bytes(32), 1), Seed(bytes(32))

    def dealing(skulls):
        slots = seed.shuffle(context, 3, skulls)
        hand_proof.prove(context, slots, hand_proof.FIRST_SUM, bytes(32), Random(0))

    assert work(lambda: dealing(0)) == work(lambda: dealing(1))


@pytest.mark.parametrize("player", ["a bot", "the clock"])
def test_a_whole_first_move_takes_the_same_work_and_bytes_whichever_disc_it_is(player):
    game = Scribe()
    game.play_until(lambda game: game.table.phase is Phase.OPENING)
    works, sizes, faces = [], set(), set()
    for seed in range(12):
        own, outbox = Secrets(1, game.keys[1], Seed(bytes([seed]) * 32), Random(seed)), Outbox()
        bots = {1: levels.make_bot("hard", Random(seed))} if player == "a bot" else {}
        settings = NO_SETTINGS._replace(turn_ms=1000)
        seats = OwnSeats(game.roster, None, None, None)
        seats.secrets, seats.bots = {1: own}, bots
        turns = Turns(outbox, settings, seats, Random(seed), attended=False)

        def move(turns=turns, outbox=outbox, own=own):
            assert not turns.due(game.log)
            outbox.now += 10
            action = turns.due(game.log).action
            sizes.add(len(ACTIONS.encode(action)))
            faces.add(own.deal(game.log)[0][action.slot - 1].face)

        works.append(work(move))
    assert (len(sizes), faces) == (1, {0, 1})
    assert_alike(works[1:])
