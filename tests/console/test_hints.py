"""Hints: in a practice game, and at the same decisions of its replay."""

from dataclasses import replace
from functools import cache

import pytest

from skull_p2p.console.fronts.playback import Replay
from skull_p2p.peer import notices as nt
from skull_p2p.rules.moves import Bid, Face, Lead, Pick, Place
from skull_p2p.store import private
from tests.console.seen import Plain, Screen, Stream, notices_of_a_game
from tests.simulator.sim import Sim


@cache
def practice(seed, seats=4):
    sim = Sim(seed)
    player = sim.host(seats - 1, players=seats)
    sim.until(lambda: player.game)
    sim.finish()
    return player


def decisions(notices):
    """The notices up to each prompt, with the status that comes along with it."""
    for index, notice in enumerate(notices):
        if isinstance(notice, nt.Prompt):
            has_status = isinstance(notices[index + 1], nt.Status)
            yield notice, notices[: index + 1 + has_status]


def first_bid(notices):
    return next(told for prompt, told in decisions(notices) if Bid in map(type, prompt.moves))


def replay_of(player, tmp_path, record=None):
    path = tmp_path / "game.skull"
    path.write_bytes(player.disk.transcript)
    private.save(path, record or player.disk.open.private)
    return Replay(path)


def hints_of(replay):
    found = [replay.hint(with_figures=True)]
    while not replay.at_end:
        replay.go(replay.to_decision())
        found.append(replay.hint(with_figures=True))
    return [figures(lines) for lines in found if lines]


def figures(lines):
    return [line.partition(": ")[2] for line in lines]


def test_a_hint_is_a_mix_of_open_moves_and_a_chance_for_each_disc_of_the_others():
    told = first_bid(practice(1).notices)
    stream = Stream(*told)
    (hint,) = stream.type("hint")
    game = stream.view.game
    assert {each["move"] for each in hint["mix"]} <= set(map(str, game.moves))
    assert sum(each["chance"] for each in hint["mix"]) == pytest.approx(1)
    others = {seat.number: seat.face_down for seat in game.seats[1:]}
    assert {each["seat"]: len(each["chances"]) for each in hint["skulls"]} == others
    best = hint["mix"][0]
    assert hint["lines"][0].startswith(f"A hard bot would {best['move']}: ")
    assert hint["lines"][1].startswith(f"Its mix: {best['chance']:.0%} {best['move']}")
    assert Plain(*told).type("hint") == hint["lines"][:1] and not stream.sent
    assert Plain(*told).type("hint mix") == hint["lines"]


def test_on_the_screen_a_hint_lasts_for_one_decision():
    first, second, *_ = (told for _, told in decisions(practice(1).notices))
    screen = Screen(*first)
    assert "i hint" in screen.prose() and "A hard bot" not in screen.prose()
    screen.press("i", "right")
    assert Plain(*first).type("hint")[0] in screen.prose() and "Its mix" not in screen.prose()
    screen.press("i")
    assert "Its mix" in screen.prose()
    screen.take(*second[len(first) :])
    assert screen.view.prompt and "A hard bot" not in screen.prose()


def with_a_friend_on_this_computer(notices):
    return [replace(n, sharing=(2,)) if isinstance(n, nt.Started) else n for n in notices]


@pytest.mark.parametrize("company", ["a guest", "a shared computer"])
def test_there_is_no_hint_in_a_game_with_other_people(company):
    told = first_bid(notices_of_a_game(4))
    if company == "a shared computer":
        told = with_a_friend_on_this_computer(first_bid(practice(1).notices))
    (refusal,) = Stream(*told).type("hint")
    assert refusal["code"] == "not-now" and "replay" in refusal["message"]
    screen = Screen(*told)
    screen.view.game.uncover(0)
    assert "i hint" not in screen.prose()
    screen.press("i")
    assert "against bots alone" in screen.prose() and "bot would" not in screen.prose()


def test_there_is_no_hint_out_of_turn():
    told = first_bid(practice(1).notices)
    (refusal,) = Stream(*told, nt.Answered()).type("hint")
    assert refusal["code"] == "not-your-turn"


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "seats"), [(1, 4), (2, 3), (3, 3), (4, 6)])
def test_a_replay_gives_the_hint_that_each_decision_had_in_play(seed, seats, tmp_path):
    player = practice(seed, seats)
    live = [
        figures(Plain(*told).type("hint mix"))
        for prompt, told in decisions(player.notices)
        if not isinstance(prompt.moves[0], Pick | Lead)
    ]
    assert len(live) > 3 and hints_of(replay_of(player, tmp_path)) == live


def test_what_was_revealed_later_changes_no_hint_and_gets_none(tmp_path):
    player = practice(1)
    record = player.disk.open.private
    (own,) = (each for each in record.discs if each.seat == record.own)
    revealed = replace(own, seat=2, is_revealed=True)
    hints = hints_of(replay_of(player, tmp_path))
    assert hints_of(replay_of(player, tmp_path, replace(record, discs=(revealed, own)))) == hints
    assert not hints_of(replay_of(player, tmp_path, replace(record, own=0)))


def test_a_private_record_that_does_not_fit_the_game_gives_no_false_hint(tmp_path):
    player = practice(1)
    record = player.disk.open.private
    unfit = replace(record.discs[0], mats={}, lost=(Face.SKULL,) * 4)
    hints = hints_of(replay_of(player, tmp_path, replace(record, discs=(unfit,))))
    assert hints and all(str(Place()) in mix and "bid" not in mix for _, mix, *_ in hints)
