import pytest
from hypothesis import given
from hypothesis import strategies as st

from skull_p2p.console.input.intents import Ask, BadCommand
from skull_p2p.console.input.parser import parse
from skull_p2p.peer.commands import AddBot, Drop, GiveUp, Say
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Pass, Pick, Place
from skull_p2p.wire.names import can_show
from tests.console.seen import at_table

STACKING = (Place(Face.FLOWER), Place(Face.SKULL), Bid(1), Bid(3))
FLIPPING = (Flip(2), Flip(3))


@pytest.mark.parametrize(
    ("moves", "lines", "command"),
    [
        (
            STACKING,
            ["place flower", "  PLACE   Rose\r\n", "f", "flower", "\ufeffplace a flower.", "p f"],
            Place(Face.FLOWER),
        ),
        (STACKING, ["s", "Skull", "place\tskull"], Place(Face.SKULL)),
        (STACKING, ["bid 3", "b3", "B 3", "3", "bid three", "bid\u00a0３", "bid 03"], Bid(3)),
        ((Bid(3), Pass()), ["p", "PASS"], Pass()),
        (FLIPPING, ["flip 3", "f3", "3", "flip chloe", "Chloé", "chl", "flip seat 3"], Flip(3)),
        ((Pick(1), Pick(2)), ["pick 2", "2", "p2"], Pick(2)),
        (tuple(map(Discard, Face)), ["discard skull", "s", "d s"], Discard(Face.SKULL)),
        ((Lead(2), Lead(3)), ["lead 2", "ben", "2"], Lead(2)),
        ((), ["drop 2", "Drop BEN"], Drop((2,))),
        ((), ["SAY Hi  there"], Say("Hi  there")),
        ((), ["Leave"], GiveUp()),
        ((), ["bot hard"], AddBot("hard")),
        ((), ["?", "help"], Ask("help", None)),
        ((), ["", " \r"], None),
    ],
)
def test_commands_are_read_as_people_type_them(moves, lines, command):
    view = at_table(*moves).view
    assert [parse(line, view) for line in lines] == [command] * len(lines)


@pytest.mark.parametrize(
    ("moves", "line", "advice"),
    [
        (STACKING, "pass", "place flower, place skull, bid 1 or bid 3"),
        (STACKING, "bid", "bid 1"),
        (STACKING, "plcae skull", "Did you mean place?"),
        (STACKING, "flwoer", "Did you mean flower?"),
        (FLIPPING, "flip 1", "flip 2 (Ben) or flip 3 (Chloé)"),
        (FLIPPING, "flip Zed", "1 Ana, 2 Ben, 3 Chloé"),
        ((), "bid 2", "Ben has to add a disc or bid"),
        ((), "hello there", "say"),
    ],
)
def test_a_wrong_or_early_command_gets_a_word_on_what_would_be_right(moves, line, advice):
    with pytest.raises(BadCommand) as rejection:
        parse(line, at_table(*moves).view)
    assert advice in str(rejection.value)


VIEW = at_table(*STACKING).view


@given(st.sampled_from(["", "bid ", "flip ", "drop ", "b"]), st.text() | st.just("9" * 5000))
def test_any_line_is_a_legal_move_another_command_or_a_rejection(verb, text):
    try:
        command = parse(verb + text, VIEW)
    except BadCommand as rejection:
        assert can_show(str(rejection))
    else:
        assert command in STACKING or not isinstance(
            command, Place | Bid | Flip | Pass | Pick | Discard | Lead
        )
