"""The show, boasts, talk at the seats and an evening's ending, tested with no terminal."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import product, zip_longest
from string import ascii_lowercase, digits

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from skull_p2p.console.fronts.choice import Choice, Option
from skull_p2p.console.input import verbs
from skull_p2p.console.pacing import Beat
from skull_p2p.console.screen.draw import panels, parts
from skull_p2p.console.screen.draw.plan import plan_for
from skull_p2p.console.screen.menu_screen import MenuScreen
from skull_p2p.console.screen.terminal.rhythm import Stroke
from skull_p2p.console.screen.terminal.spans import cells, width_of
from skull_p2p.console.state.hiding import PEEK
from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Place
from skull_p2p.wire.settings import Watchers
from tests.console import moments
from tests.console.seen import (
    Plain,
    Screen,
    Stream,
    at_table,
    lobby,
    notices_of_a_game,
    opening,
    roster,
    said,
    started,
    status,
)
from tests.console.test_game_night import TURNS
from tests.console.test_recap import ANA, BEN, CHLOE, challenge
from tests.console.test_speech import UNSPEAKABLE
from tests.console.test_table import every_size
from tests.peer.tables import in_the_first_lobby

FLOWER, SKULL = Face.FLOWER, Face.SKULL
PLACES = Place(FLOWER), Place(SKULL)
OVER = ev.Over(BEN, "challenges")


def notify(screen, *notices):
    """With all their suspense."""
    for notice in notices:
        screen.notify(notice)
    return screen


def beats(screen):
    """Lets each beat run out in turn."""
    pacer = screen.state.pacer
    while pacer.busy:
        yield pacer
        screen.now = pacer.until
        screen.advance(screen.now)


def test_a_latecomer_sees_the_winning_flip_then_the_winner_and_only_then_the_lobby():
    screen = Screen(started(me=0), *challenge(1, BEN, 1), *challenge(2, BEN, 1)[:2])
    ending = ev.Flipped(BEN, FLOWER), ev.Scored(BEN), nt.Wins(((b"g", "Ben"),)), OVER
    notify(screen, *ending, lobby("Ana", "Ben", "Chloé", "Dev", me="Dev"))
    *before, last = [screen.prose() for _ in beats(screen)]
    assert any("a flower" in text for text in before) and "Ben wins the game" in last
    assert not any("wins the game with" in text or "Games won" in text for text in before)
    assert screen.view.lobby


def test_on_a_shared_computer_the_hand_is_beside_its_owners_mat_and_the_clock_waits_for_them():
    screen = Screen(*TURNS[0])
    screen.wait(2)
    assert not screen.sent
    screen.press("enter")
    near = plan_for(80, 24, 3).places[0]
    assert "2 Ben" in screen.text().splitlines()[near.y] and "Ben's hand:" in screen.text()
    assert screen.sent == [do.StartClock()]


@pytest.mark.parametrize(("face", "left"), [(FLOWER, "✿ ✿ ✘ "), (SKULL, "✿ ✿ ✿ ")])
def test_the_hand_agrees_with_the_text_while_a_loss_is_shown(face, left):
    screen = notify(at_table(), ev.Lost(ANA, face), status(hand=Hand().lose(face)))
    assert screen.state.pacer.busy and "3 discs left" in screen.prose()
    assert f"Your hand: {left}  " in screen.text()


def test_a_rematch_has_a_clean_log_and_everyone_keeps_their_colour():
    screen = Screen(*opening(), said(BEN, "Ben", "last game's talk"), OVER)
    colours = {seat.name: seat.colour for seat in screen.view.seats}
    again = lobby("Dev", "Chloé", "Ana", "Ben")
    for notice in (again, replace(started(4, 3), roster=roster(4)._replace(players=again.players))):
        screen.take(notice)
        now = {seat.name: seat.colour for seat in screen.view.seats}
        assert now.items() > colours.items() and len(set(now.values())) == 4
    assert "last game" not in screen.text()


def test_the_result_says_each_thing_once():
    screen = Screen(*opening(), OVER, nt.Compared((2, 3), (), ()))
    assert screen.prose().lower().count("cop") <= 1
    keys = [span.text for row in screen.rows() for span in row if span.style in ("button", "key")]
    assert len({key.strip() for key in keys}) == len(keys) > 5


def test_too_few_to_start_is_said_before_anyone_is_left_out():
    too_few = lobby("Ana", "Ben", waiting=("Dev",))
    screen, plain = Screen(too_few), Plain(too_few)
    screen.press("enter")
    assert "all the same" not in screen.prose() + "".join(plain.type("start"))
    assert screen.sent == plain.sent == [do.Start()]  # and the peer says how many it needs


@pytest.mark.parametrize("size", [(40, 12), (60, 18), (80, 24), (120, 30), (200, 55)], ids=str)
@pytest.mark.parametrize(("seats", "ascii_only"), [(3, False), (6, True), (8, False), (12, True)])
def test_a_skull_fills_the_table_and_rings(size, seats, ascii_only):
    screen = moments.flip(seats)
    screen.state.ascii_only = ascii_only
    next(pacer for pacer in beats(screen) if pacer.lingering or screen.rings)
    assert screen.rings == 1 and screen.state.pacer.lingering

    def picture():
        rows = screen.rows(*size, now=screen.now + 1)
        bones = [[s for s in row if {"blood", "bone"} <= set(s.style.split())] for row in rows]
        return [*filter(None, bones)]

    whole = picture()
    assert len(whole) >= min(9, size[1] - 10)
    assert "SKULL!" in screen.text(*size) or size < (60, 18)
    for seat in screen.view.seats:
        screen.notify(said(seat.number, seat.name, "no talk is written across it"))
    assert picture() == whole


def test_a_flower_does_not_ring_nor_does_a_skull_that_is_caught_up_with():
    late = Screen(replace(started(), catching_up=True), *challenge(1, BEN, 1, BEN))
    assert moments.flower(3).rings == late.rings == 0


def lead_up(*queued, points=0, **settings):
    """When each beat before Ben's flip of Chloé's disc ends, and what is drawn in it."""
    screen = at_table(**settings)
    screen.take(*[ev.Scored(BEN)] * points, ev.BidMade(BEN, 2))
    screen.take(ev.Challenger(BEN, 2), ev.Flipped(BEN, FLOWER))
    film = []
    for pacer in beats(notify(screen, *queued)):
        if pacer.beat is Beat.LINGERING:
            return film
        times = [screen.now + (pacer.until - screen.now) * part for part in (0, 0.4, 0.99)]
        frames = [screen.rows(*size, now) for size in ((50, 16), (80, 24)) for now in times]
        film.append((pacer.until, screen.rings, frames))
    raise AssertionError("the disc was never shown")


@pytest.mark.parametrize("turn_ms", [0, 8000])
@pytest.mark.parametrize("points", [0, 1])
def test_nothing_before_a_flip_tells_its_face(points, turn_ms):
    flower, skull = ev.Flipped(CHLOE, FLOWER), ev.Flipped(CHLOE, SKULL)
    asked = nt.Prompt(PLACES, Hand(), 1)
    again = lobby("Ana", "Ben", settings=started(turn_ms=turn_ms).settings)
    queues = [
        [flower],
        [skull],
        [flower, ev.Scored(BEN), nt.Wins(((b"g", "Ben"),)), OVER, again],
        [skull, ev.Lost(BEN), ev.Round(2, BEN), status(waiting=(1,)), asked],
        [skull, ev.Lost(BEN), *challenge(2, BEN, 3) * 5],
    ]
    first, *others = (lead_up(*queue, points=points, turn_ms=turn_ms) for queue in queues)
    assert len(first) == 2 and all(film == first for film in others)


@pytest.mark.parametrize("turn_ms", [0, 8000])
def test_a_flip_that_could_decide_the_game_waits_longer(turn_ms):
    flip = ev.Flipped(CHLOE, FLOWER)
    usual, decisive = (lead_up(flip, points=points, turn_ms=turn_ms)[-1][0] for points in (0, 1))
    assert decisive > 2 * usual


@pytest.mark.parametrize("key", [*"fsp1 é", "enter", "escape", "left", "click", Flip(2)])
def test_any_key_skips_the_show_and_plays_nothing(key):
    screen = notify(moments.flip(3), ev.Lost(BEN), ev.Round(3, 1), nt.Prompt(PLACES, Hand(), 1))
    screen.hit(key)
    assert screen.view.prompt and not screen.state.pacer.busy
    screen.wait(5)
    assert not screen.sent


def test_the_arrows_and_the_mouse_hold_the_hand_over_a_mat():
    screen = at_table(Flip(2), Flip(3))
    screen.press("right", "right")
    for over in (Flip(2), Flip(2), "", Flip(1)):
        screen.hear_hover(over)
    screen.press("enter")
    assert screen.sent == [do.Point(2), do.Point(3), do.Point(2), Flip(2)]
    assert "Ben's hand hovers over Chloé's mat" in moments.hover(3).prose()


def from_afar(screen, size):
    """For each row, each cell's style and whether it has ink. Large tiles and gaps between words can't be made out."""
    seen = []
    for row in screen.rows(*size):
        text = "".join("#" * cells(s.text) if "-shade" in s.style else s.text for s in row)
        ink = [char != " " for char in re.sub(r"(?<=\S) (?=\S)", "#", text)]
        styles = ["tile" if "-shade" in s.style else s.style for s in row for _ in s.text]
        seen.append([*zip(styles, ink, strict=True)])
    return seen


def holding(hand, *keys, kind=Place, hidden=False):
    faces = [kind(face) for face in Face if hand.unplaced(face)]
    screen = at_table(*faces, *[Bid(1)] * (kind is Place), hand=hand, hidden=hidden)
    screen.type_keys(keys, 0)
    return screen


ON_TOP, IN_HAND = Hand(3, 1, (SKULL,)), Hand(3, 1, (FLOWER,))
LOOK_ALIKES = {
    "skull on top": lambda: [holding(ON_TOP), holding(IN_HAND)],
    "skull covered": lambda: [holding(Hand(3, 1, (face, FLOWER))) for face in Face],
    "skull lost": lambda: [holding(IN_HAND.lose(face)._replace(stack=(FLOWER,))) for face in Face],
    "discard": lambda: [holding(Hand().lose(face), kind=Discard) for face in Face],
    "pending": lambda: [holding(IN_HAND, key) for key in "fs"],
    "peek": lambda: [holding(hand, "v", hidden=True) for hand in (ON_TOP, IN_HAND)],
}


@every_size
@pytest.mark.parametrize("pair", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_the_screens_shape_and_colours_do_not_depend_on_the_discs(size, pair):
    one, other = pair()
    assert one.rows(*size) != other.rows(*size)
    for rows in zip(from_afar(one, size), from_afar(other, size), strict=True):
        # "skull" and "none" are a letter or two shorter than "flower".
        assert sum(a != b for a, b in zip_longest(*rows)) <= 2


@every_size
def test_hidden_play_shows_no_face_in_a_hint_a_loss_or_the_grid(size):
    def film(face):
        hand = Hand(3, 1, (face,))
        moves = (*(Place(each) for each in Face if hand.unplaced(each)), Bid(1), Bid(2))
        screen = at_table(*moves, hand=hand, hidden=True, runners=(1, 1, 1))
        for key in "ii":
            screen.press(key)
            assert "A hard bot" in screen.text(*size)
            screen.wait(PEEK)
            yield screen.rows(*size)
        notify(screen, nt.Answered(), ev.Lost(ANA, face), status(hand=Hand().lose(face)), OVER)
        yield from (screen.rows(*size, screen.now + 0.5) for _ in beats(screen))
        for page in (panels.GRID, panels.HISTORY):
            screen.state.panel = page
            yield screen.rows(*size)

    assert [*film(FLOWER)] == [*film(SKULL)]


def after_a_round(*more):
    return Screen(*opening(), ev.Scored(BEN), ev.Round(2, 1), *map(ev.Placed, (1, 2, 3)), *more)


def shows(screen):
    screen.wait(5)
    return [each for each in screen.sent if isinstance(each, do.Boast | do.ShowDiscs)]


@pytest.mark.parametrize("ending", [(), (OVER,)], ids=["boast", "reveal"])
def test_no_key_by_itself_and_no_word_shows_a_disc(ending):
    words = ["ww", "www", "why", "way", "wow", "wyatt", "wy!", "boast", "reveal", "ewe"]
    slips = [*ascii_lowercase.replace("g", ""), *digits, ["enter"], ["w", "enter"], *words]
    if ending:
        # Once the game is over, showing costs nothing, and takes one key.
        slips = [keys for keys in slips if not {*keys} <= {"w", "enter"}]
    for keys, gap in product(slips, (0.1, 0.4)):
        screen = after_a_round(*ending)
        screen.type_keys(keys, gap)
        assert not shows(screen), keys
    screen.obey("reveal" if ending else "boast")
    assert not shows(screen)
    screen.press("y")
    assert shows(screen) == [do.ShowDiscs() if ending else do.Boast(0, 1)]


def test_a_boast_names_the_round_that_was_on_screen():
    behind = notify(after_a_round(), *challenge(2, BEN, 1)[1:], ev.Round(3, 1))
    behind.hit("w")
    overtaken = after_a_round()
    overtaken.press("w")
    for screen in (behind, overtaken):
        screen.take(ev.Scored(CHLOE), ev.Round(4, 1))
        assert "what you had in round 1?" in screen.prose()
        screen.press("y")
        assert shows(screen) == [do.Boast(1, 1)]


@pytest.mark.parametrize("seats", [3, 8, 12])
@pytest.mark.parametrize(
    "text", ["Ana: I am bluffing " * 9, "花子さん" * 20], ids=["latin", "wide"]
)
def test_a_bubble_begins_with_its_speakers_name_and_leaves_nothing_behind(seats, text):
    screen = at_table(seats=seats)
    for seat in screen.view.seats:
        screen.take(said(seat.number, seat.name, text))
    starts = tuple(f' {seat.name}: "' for seat in screen.view.seats)
    sizes = [(width, 30) for width in range(40, 200, 9)]
    count = 0
    for size in sizes:
        rows = screen.rows(*size)
        bubbles = [s.text for row in rows for s in row if re.fullmatch(r"seat\d+ turn", s.style)]
        talk = [each for each in bubbles if not re.match(r" ?\d", each) and each.strip()]
        assert all(each.startswith(starts) and each.endswith("… ") for each in talk), talk
        assert max(map(width_of, rows)) <= size[0]
        count += len(talk)
    assert count > len(sizes)
    screen.wait(6)
    assert '"' not in screen.text() + screen.text(120, 30)


def banter(front):
    return [(line.speaker, line.text) for line in front.view.history if line.speaker]


def with_bots(me=1):
    """Ben and Chloé are Ana's bots, and each has something to say."""
    return started(4, me, (1, 1, 1, 4)), [*challenge(1, BEN, 1, BEN), *challenge(2, CHLOE, 1)]


def test_banter_is_the_same_for_everyone_but_a_script_and_a_learner():
    start, events = with_bots()
    heard = banter(Screen(start, *events))
    assert [speaker for speaker, _ in heard] == ["Ben", "Chloé"]
    assert heard == banter(Screen(with_bots(4)[0], *events)) == banter(Plain(start, *events))
    script, learner = Stream(start), Screen(start)
    learner.state.tutorial = True
    learner.take(*events)
    told = str(script.take(*events) + script.type("history"))
    assert "chat" not in told and "says" not in told and not banter(learner)


@pytest.mark.parametrize("front", [Screen, Plain])
@pytest.mark.parametrize(("whom", "left"), [("bots", []), ("ben", ["Chloé"])])
def test_banter_can_be_muted(front, whom, left):
    start, events = with_bots(4)
    front = front(start)
    front.obey(f"mute {whom}")
    front.take(*events)
    assert [speaker for speaker, _ in banter(front)] == left


def test_a_key_means_one_thing_and_is_never_a_moves():
    by_key = defaultdict(set)
    for verb in verbs.VERBS:
        if verb.key:
            by_key[verb.key.name].add(verb.name)
    assert set().union(*by_key.values()) == verbs.KEYS.keys()
    assert not by_key.keys() & {*"fspxc", *digits}
    assert {key: names for key, names in by_key.items() if len(names) > 1} == {
        "enter": {"start", "ready", "skip"},
        "n": {"no", "keep"},
        "+": {"admit", "refuse", "accept", "reject"},
        "w": {"boast", "reveal"},
        "h": {"hide", "show"},
        "d": {"drop", "abandon"},
        "r": {"rematch", "resume"},
    }


@pytest.mark.parametrize("hidden", [False, True])
def test_the_footer_has_at_most_five_items_and_ends_with_help_and_quit(hidden):
    screen = Screen(hidden=hidden)
    for notice in notices_of_a_game(4):
        screen.take(notice)
        (row,) = parts.hints(screen.view, 200)
        keys = [*dict.fromkeys(span.click for span in row if span.click)]
        assert len(keys) <= 5 and keys[-2:] == ["?", "q"]


@pytest.mark.parametrize(
    ("notice", "may_talk"),
    [
        (nt.NoLobby(nt.Delay.KNOCKING, "Ana"), False),
        (nt.NoLobby(nt.Delay.CALLING, "Ana"), True),
        (started(me=0, watchers=Watchers.QUIET), False),
        (started(me=0, watchers=Watchers.YES), True),
        (started(me=1, watchers=Watchers.QUIET), True),
    ],
)
def test_talk_is_offered_only_to_someone_who_can_be_heard(notice, may_talk):
    view = Screen(notice).view
    assert [bool(verbs.on_key(key, view)) for key in "tj"] == [may_talk] * 2


def test_a_script_and_a_listener_are_told_of_points_boasts_and_matches():
    table = [*opening(), ev.Placed(BEN), ev.Challenger(BEN, 2)]
    party = nt.Pointing(2, 3), nt.Boasted(2, 1, (SKULL, FLOWER)), nt.MatchWon("Ben", {"Ben": 2})
    assert Stream(*table).take(*party) == [
        {"event": "pointing", "seat": 2, "at": 3},
        {"event": "boasted", "seat": 2, "round": 1, "faces": ["skull", "flower"]},
        {"event": "match", "winner": "Ben", "score": {"Ben": 2}},
    ]
    spoken = " ".join(Plain(*table).take(*party))
    assert all(part in spoken for part in ("hovers", "a flower on a skull", "takes the match"))
    assert not UNSPEAKABLE.search(spoken)
    table = lobby("Ana", "Ben")
    lobbies = table, replace(table, settings=table.settings._replace(match=3))
    assert [event["match"] for event in Stream().take(*lobbies)] == [None, 3]


def test_a_second_hand_is_offered_to_two_and_needs_no_cover():
    sim, (ana, ben) = in_the_first_lobby(2)
    assert "For a second hand, press a" in Screen(*ana.notices).prose()
    for machine in (ana, ben):
        machine.type(do.Second())
    sim.wait(1)
    ana.type(do.Start())
    sim.finish()
    screen, asked = Screen(), set()
    for notice in ana.notices:
        screen.take(notice)
        if isinstance(notice, nt.Prompt):
            assert screen.view.prompt is notice and "Pass the computer" not in screen.text()
            asked.add(notice.seat)
    assert asked == {1, 3} and not Plain(*ana.notices).view.hidden


def test_a_restless_hand_is_told_once_a_mat_and_not_at_all_when_muted():
    plain = Plain(*opening(), ev.BidMade(2, 2), ev.Challenger(2, 2))
    assert len(plain.take(*[nt.Pointing(2, 1), nt.Pointing(2, 3)] * 50)) == 2
    plain.take(ev.Flipped(3, Face.FLOWER))
    plain.type("mute ben")
    assert not plain.take(nt.Pointing(2, 1))


def test_awards_and_colours_stay_with_their_people():
    game = [*opening(), ev.Challenger(2, 1), ev.Scored(2), ev.Over(2, "challenges")]
    screen = Screen(*game)
    colour, alone = screen.view.seats[1].colour, lobby("Ana")
    for number in range(30):
        bot = alone.players[0]._replace(name="Bones", key=bytes([number]) * 32)
        screen.take(replace(alone, players=(*alone.players, bot)))
        if screen.view.seats[1].colour == colour:
            break
    ben = roster().player(2)._replace(name="Benno", runner=2)
    screen.take(replace(alone, players=(*alone.players, ben, bot)))
    assert screen.view.seats[1].colour == colour != screen.view.seats[2].colour
    assert "Boldest bid: Benno" in screen.standings()[1]


def test_a_menu_with_ten_entries_waits_for_a_second_digit():
    options = [Option(str(number), number) for number in range(1, 12)]
    for keys, chosen in (["1", "0"], 10), (["1", "enter"], 1), (["2"], 2), (["#10"], 11):
        with create_app_session(DummyInput(), DummyOutput()):
            menu = MenuScreen(Choice("How many?", lambda: options), ascii_only=False)
        menu._look()
        for key in keys:
            assert menu._chosen is None
            menu.press(key, Stroke.LONE)
        assert menu._chosen == chosen
