"""The clock says which move it made."""

import pytest

from skull_p2p.peer import notices as nt
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Pass, Pick, Place
from tests.console.seen import Plain, Stream, at_table, opening


@pytest.mark.parametrize(
    ("move", "openly", "hidden"),
    [
        (Place(Face.SKULL), "put down a skull", "put down a disc"),
        (Place(Face.FLOWER), "put down a flower", "put down a disc"),
        (Discard(Face.SKULL), "gave up a skull", "gave up a disc"),
        (Discard(Face.FLOWER), "gave up a flower", "gave up a disc"),
        (Bid(2), "bid 2", "bid 2"),
        (Pass(), "passed", "passed"),
        (Flip(2), "chose Ben's disc", "chose Ben's disc"),
        (Pick(3), "picked disc 3", "picked disc 3"),
        (Lead(2), "named Ben as the leader", "named Ben as the leader"),
    ],
)
def test_every_front_end_tells_the_move_and_a_hidden_face_stays_hidden(move, openly, hidden):
    notice = nt.Cancelled(out_of_time=True, move=move)
    for is_hidden, deed in ((False, openly), (True, hidden)):
        sentence = f"Time ran out, so your computer {deed} for you."
        assert Plain(*opening(move), hidden=is_hidden).take(notice) == [sentence]
        screen = at_table(move, hidden=is_hidden)
        screen.take(notice)
        assert sentence in screen.prose()
    [event] = Stream(*opening(move)).take(notice)
    assert event == {"event": "cancelled", "out_of_time": True, "move": str(move)}


def test_the_move_that_is_told_is_the_one_that_was_made(room):
    ana = room.start("Ana", "practice", "--turn-time", "0.01", "--bot-delay", 0, "--bots", 2)
    ana.wait("over")
    told = [event["move"] for event in ana.all("cancelled")]
    for move, prompt in zip(told, ana.all("prompt"), strict=True):
        assert move in prompt["moves"]
    bids = [f"bid {event['count']}" for event in ana.all("bid", seat=1)]
    assert [move for move in told if move.startswith("bid")] == bids
    assert told.count("pass") == len(ana.all("passed", seat=1))
