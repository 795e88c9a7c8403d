"""A neighbour who watches the keys, and the screen between peeks, learns nothing of a hidden hand."""

from dataclasses import replace
from itertools import zip_longest
from random import Random

import pytest

from skull_p2p.console.screen.draw import panels
from skull_p2p.console.state import hiding
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Discard, Face, Place
from tests.console.seen import Plain, Screen, Stream, at_table, lobby, notices_of_a_game, opening

FLOWER, SKULL = Face.FLOWER, Face.SKULL
KEYS = [*"xxccfs123pz?wil", "left", "right", "tab", "enter", "enter", "escape"]
LINES = ["x", "c", "f", "s", "place x", "discard skull", "bid 9", "status", "history", "so", "p"]


def with_other_discs(notice, rng):
    """What the player would be told if they held, and had put down, any other discs."""

    def other(hand):
        count = hand.flowers + hand.skulls
        faces = [FLOWER] * count
        if count == 4 or (count and rng.random() < 0.6):
            faces[rng.randrange(count)] = SKULL
        return Hand(faces.count(FLOWER), faces.count(SKULL), tuple(faces[: len(hand.stack)]))

    match notice:
        case nt.Prompt(moves, hand, seat):
            hand, kind = other(hand), type(moves[0])
            held = {Place: hand.unplaced, Discard: lambda face: (hand.flowers, hand.skulls)[face]}
            faces = [kind(face) for face in Face if kind in held and held[kind](face)]
            others = [move for move in moves if type(move) not in held]
            return nt.Prompt((*faces, *others), hand, seat)
        case nt.Status() if notice.hand:
            return replace(notice, hand=other(notice.hand))
        case ev.Lost() if notice.face is not None:
            return replace(notice, face=rng.choice(list(Face)))
    return notice


def public(commands):
    """As the table learns them."""
    return [type(each) if isinstance(each, Place | Discard) else each for each in commands]


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "size"), [(3, (80, 24)), (4, (60, 18)), (6, (200, 55))])
@pytest.mark.parametrize("tutorial", [False, True])
def test_two_games_that_differ_in_hidden_discs_draw_the_same_frames_and_take_the_same_keys(
    seats, size, tutorial
):
    rng, screens = Random(seats), [Screen(hidden=True), Screen(hidden=True)]
    real, other = screens
    real.state.tutorial = other.state.tutorial = tutorial
    differences = 0
    for notice in notices_of_a_game(seats):
        real.take(notice)
        other.take(with_other_discs(notice, rng))
        assert real.rows(*size) == other.rows(*size)
        for _ in range(6 if real.view.prompt else 0):
            key, gap, line = rng.choice(KEYS), rng.choice([0.1, 0.4, 0.6]), rng.choice(LINES)
            is_typed = rng.random() < 0.2
            for screen in screens:
                screen.wait(gap)
                screen.obey(line) if is_typed else screen.hit(key)
            assert real.rows(*size) == other.rows(*size), (key, line)
            assert public(real.sent) == public(other.sent)
        for screen in screens:
            screen.press("escape", "escape")
        differences += bool(real.view.prompt) and real.view.prompt != other.view.prompt
    assert differences > 3 and Place in public(real.sent)
    for page in panels.PAGES:
        real.state.panel = other.state.panel = page
        assert real.rows(*size) == other.rows(*size)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [3, 4, 6])
def test_plain_says_the_same_of_both(seats):
    rng, real, other = Random(seats), Plain(hidden=True), Plain(hidden=True)
    for notice in notices_of_a_game(seats):
        assert real.take(notice) == other.take(with_other_discs(notice, rng))
        for line in rng.sample(LINES, 4) if real.view.prompt else ():
            assert real.type(line) == other.type(line), line
    assert public(real.sent) == public(other.sent) and Place in public(real.sent)
    assert real.sent != other.sent


@pytest.mark.parametrize("kind", [Place, Discard])
def test_the_peek_says_which_letter_is_which_and_the_order_is_drawn_afresh(kind):
    screen, played = at_table(hidden=True), []
    for _ in range(40):
        screen.take(nt.Answered(), nt.Prompt((kind(FLOWER), kind(SKULL)), Hand(), 1))
        screen.type_keys("v", 0)
        letter = "x" if "x  skull" in screen.text() else "c"
        played.append(letter)
        screen.press(letter)
    assert screen.sent == [kind(SKULL)] * 40 and set(played) == {"x", "c"}


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (200, 55)])
@pytest.mark.parametrize("way", ["v", "hand"])
def test_a_peek_is_small_shows_the_mat_and_closes_by_itself(size, way):
    other = at_table(Place(FLOWER), Place(SKULL), Bid(1), hand=Hand(3, 1, (FLOWER,)), hidden=True)
    screen = at_table(Place(FLOWER), Bid(1), hand=Hand(3, 1, (SKULL,)), hidden=True)
    before = screen.rows(*size)
    for each in (screen, other):
        each.type_keys("v", 0) if way == "v" else each.obey("hand")
    lines = zip(screen.text(*size).splitlines(), other.text(*size).splitlines(), strict=True)
    cells = [
        (x, y)
        for y, pair in enumerate(lines)
        for x, both in enumerate(zip_longest(*pair))
        if len(set(both)) > 1
    ]
    columns, rows = zip(*cells, strict=True)
    assert max(columns) - min(columns) < 26 and max(rows) - min(rows) < 3
    assert "mat, top first ✘" in screen.text(*size)
    screen.wait(hiding.PEEK)
    assert screen.rows(*size) == before and screen.view.hidden


@pytest.mark.parametrize("key", "fsxc")
def test_with_one_face_left_every_key_plays_it(key):
    screen = at_table(Place(FLOWER), Bid(1), hand=Hand(3, 1, (SKULL,)), hidden=True)
    screen.press(key)
    assert screen.sent == [Place(FLOWER)]


def test_a_program_is_still_refused_a_face_that_it_lacks():
    front = Stream(*opening(Place(FLOWER), Bid(1), hand=Hand(3, 1, (SKULL,))), hidden=True)
    assert (front.type("place skull")[0]["code"], front.sent) == ("illegal", [])


@pytest.mark.parametrize(("key", "line", "hidden"), [("y", "yes", True), ("n", "no", False)])
def test_the_question_is_asked_in_the_lobby_and_holds_nothing_up(key, line, hidden):
    answers, screen, plain = [], Screen(), Plain()
    for front in (screen, plain):
        front.ask_about_hiding(answers.append)
    screen.take(lobby("Ana", "Ben", "Chloé"))
    assert hiding.QUESTION in screen.text() and "Enter  start" in screen.text()
    assert hiding.QUESTION in " ".join(plain.take(lobby("Ana", "Ben", "Chloé")))
    screen.press(key)
    plain.type(line)
    assert answers == [hidden, hidden] and screen.view.hidden == plain.view.hidden == hidden
    assert hiding.QUESTION not in screen.text()


def test_a_peek_still_holds_when_a_vote_has_interrupted_the_decision():
    moves = Place(FLOWER), Place(SKULL)
    screen = at_table(*moves, hidden=True)
    for _ in range(30):
        screen.press("x")
        screen.take(nt.Cancelled(), nt.Prompt(moves, Hand(), 1))
    assert len(screen.sent) == 30 and len(set(screen.sent)) == 1


def test_a_word_that_starts_with_h_does_not_answer_the_question():
    answers, screen = [], Screen(lobby("Ana", "Ben"))
    screen.ask_about_hiding(answers.append)
    screen.type_keys("hi", 0.15)
    assert not answers and hiding.QUESTION in screen.text()
