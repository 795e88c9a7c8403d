"""`--plain` says what a person would say aloud."""

import re

import pytest

from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Bid, Face, Pass
from tests.console.seen import Plain, lobby, notices_of_a_game, opening, started
from tests.processes import run

UNSPEAKABLE = re.compile(
    r"""
    \bnever\b                               # "bid never"
    | \b0\ (points|times|seconds|left)
    | \b1\ (discs|points|times|seconds|games|flowers|skulls)
    | (^|[.!?]\ )\d                         # a sentence that begins with a bare number
    | \w:\ \d+[,.]                          # "failed: 0."
    | \(you\) | \(a\ bot | …
    | \b[Yy]ou\ (has|is|owns)\b
    """,
    re.VERBOSE,
)


@pytest.mark.parametrize("seats", [3, 4, 6])
def test_no_line_of_a_whole_game_or_of_an_answer_is_a_fragment(seats):
    front = Plain()
    for notice in notices_of_a_game(seats):
        lines = front.take(notice)
        for topic in ("status", "reads", "history", "links", "words"):
            lines = lines + front.type(topic)
        assert [line for line in lines if UNSPEAKABLE.search(line)] == []


def test_reads_tell_only_what_has_happened():
    front = Plain(*opening())
    front.take(ev.BidMade(2, 1), ev.Passed(3), ev.Challenger(2, 1), ev.Flipped(2, Face.SKULL))
    front.take(ev.BidMade(2, 1), ev.Passed(2))
    assert front.type("reads")[1:] == [
        "Ben has bid twice and passed once. They have failed a challenge once."
        " They have bluffed once.",
        "Chloé has passed once.",
    ]
    assert Plain(*opening()).type("reads")[1] == "Ben has not bid, passed or shown a disc yet."


def test_status_tells_each_seat_in_sentences():
    front = Plain(*opening(seats=4, runners=(1, 2, 1, 2)))
    front.take(ev.BidMade(1, 2), ev.Passed(2), ev.Challenger(1, 2), ev.Flipped(1, Face.FLOWER))
    front.take(nt.Away(2))
    assert front.type("status")[1:5] == [
        "In seat 1, you have 4 discs and no points."
        " You have put down 1 disc, bid 2 and shown 1 flower.",
        "In seat 2, Ben has 4 discs and no points."
        " They have put down 1 disc and passed. They have just gone away.",
        "In seat 3, your bot Chloé has 4 discs and no points. They have put down 1 disc.",
        "In seat 4, Ben's bot Dev has 4 discs and no points. They have put down 1 disc.",
    ]


def test_the_lobby_says_who_sits_where():
    line = Plain().take(lobby("Ben", "Ana", "Chloé"))[-1]
    assert "Ben is in seat 1, you are in seat 2 and Chloé is in seat 3." in line


def test_a_loss_says_what_is_left():
    front = Plain(*opening())
    assert front.take(*[ev.Lost(2)] * 4)[2:] == [
        "Ben loses a disc for good, and has 1 disc left.",
        "Ben loses a disc for good, and has no discs left.",
    ]
    assert front.take(ev.Lost(1, Face.SKULL)) == [
        "You lose a skull for good, and have 3 discs left."
    ]


@pytest.mark.parametrize(
    ("vote", "ending"),
    [
        (nt.Voted((3,), 2, connected=(3,)), "without Chloé. Chloé is still connected."),
        (nt.Voted((3, 4), 2, connected=(3, 4)), "Chloé and Dev are still connected."),
        (
            nt.Voted((3,), 2, only_through_host=(3,)),
            "Chloé through the host. Ask them aloud first.",
        ),
        (nt.Voted((1,), 2, (1,), (1,)), "Ben wants to go on without you."),
        (nt.Voted((), 1), "You are no longer asking to drop anyone."),
    ],
)
def test_a_proposal_is_told_in_sentences(vote, ending):
    assert Plain(*opening(seats=4)).take(vote)[0].endswith(ending)


def test_the_score_is_a_sentence():
    lines = Plain(*opening()).take(ev.Over(2, "challenges"))
    assert "So far, Ben has won 1 game." in lines


def test_one_second_is_singular():
    assert "1 second for a turn" in Plain(started(turn_ms=1000)).type("rules")[-1]


def test_a_prompt_that_lapses_leaves_the_telling_to_its_cause():
    assert Plain(*opening(Bid(2), Pass())).take(nt.Cancelled()) == []


def test_leaving_on_your_turn_is_told_once(tmp_path):
    lines = run(tmp_path, "practice", "--plain", stdin="leave\n").stdout.splitlines()
    after_the_prompt = lines[lines.index("Type place flower or place skull.") + 1 :]
    assert after_the_prompt.count("You have left the game.") == 1
