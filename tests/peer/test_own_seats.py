"""People who share a computer, a bot that stands in, and skipping to the end."""

from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.gossip import _body
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Eliminated, Over, Round
from skull_p2p.rules.moves import Bid, Discard, Face, Place
from skull_p2p.wire import frames
from skull_p2p.wire.frames import FRAMES
from tests.simulator.sim import Sim

SKULL, FLOWER = Place(Face.SKULL), Place(Face.FLOWER)


def two_hands_each():
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    ana.type(do.Share("Kit"))
    ben.type(do.Share("Lou"))
    sim.wait(0.1)
    ana.type(do.Start())
    sim.wait(1.5)
    return sim, ana, ben


def test_a_shared_computer_is_asked_for_one_seat_at_a_time_and_everyone_knows_who_shares():
    sim, ana, ben = two_hands_each()
    wes = sim.join("Wes", watch=True)
    assert [prompt.seat for prompt in ana.told(nt.Prompt)] == [1]
    ana.type(SKULL)
    assert ana.prompt.seat == 3
    ana.type(FLOWER)
    sim.finish()
    for machine in (ana, ben, wes):
        assert machine.told(nt.Shared)[-1] == nt.Shared((3, 4))
    first_round = [prompt for prompt in ana.told(nt.Prompt) if prompt.hand.stack][:1]
    assert [prompt.hand.stack[0] for prompt in first_round] == [Face(first_round[0].seat == 1)]
    assert all(status.hand is None for status in ana.told(nt.Status))
    assert (ana.disk.open.private.shared, ana.disk.open.private.discs) == ((3, 4), ())


def test_a_shared_seat_is_still_a_persons_after_a_crash():
    sim, ana, _ = two_hands_each()
    ana.type(SKULL)
    ana.crash()
    ana.resume()
    sim.wait(3)
    assert ana.prompt.seat == 3 and ana.told(nt.Started)[-1].sharing == (3,)


def test_three_people_play_on_one_computer_with_no_link():
    sim = Sim()
    ana = sim.host()
    for command in (do.Share("Ben"), do.Share("ben"), do.Share("Cy"), do.Start()):
        ana.type(command)
    sim.finish()
    assert {prompt.seat for prompt in ana.told(nt.Prompt)} == {1, 2, 3}
    assert ana.troubles == [Trouble.NAME_IN_USE]


def test_a_bot_stands_in_until_the_seat_is_taken_back_and_everyone_is_told():
    sim = Sim()
    ana, ben, chloe = sim.table()
    ben.type(do.Auto())
    assert ben.prompt is None
    sim.autoplay(ana, chloe)
    asked = len(ben.told(nt.Prompt))
    assert sim.until(lambda: len(ana.told(Round)) == 2)
    wes = sim.join("Wes", watch=True)
    assert len(ben.told(nt.Prompt)) == asked
    ben.type(do.Auto())
    assert sim.until(lambda: ben.prompt)
    sim.wait(0.1)
    for machine in (ana, ben, chloe, wes):
        assert machine.told(nt.OnAuto) == [nt.OnAuto(2, True), nt.OnAuto(2, False)]


def test_a_crash_takes_the_seat_back_on_every_screen():
    sim = Sim()
    ana, ben, _ = sim.table()
    ben.type(do.Auto())
    sim.wait(0.01)
    ben.crash()
    ben.resume()
    sim.wait(3)
    assert ana.told(nt.OnAuto) == [nt.OnAuto(2, True), nt.OnAuto(2, False)]


def test_handing_over_and_back_does_not_wind_up_the_turn_clock():
    sim = Sim()
    ana, *_ = sim.table(turn_ms=5000)
    sim.wait(2)
    ana.type(do.Auto())
    ana.type(do.Auto())
    sim.wait(2)
    assert ana.told(nt.Cancelled)[-1].out_of_time


def test_nobody_can_say_who_plays_another_computers_seat():
    sim = Sim()
    ana, ben, mal, *_ = sim.table(bots=1)
    seats = tuple(frames.SeatPlayer(each.key, frames.AUTO) for each in ben.game.roster.players)
    hands = frames.PlayedBy(mal.key, 2**60, seats)
    signed = hands._replace(signature=mal.application.key.sign(_body(hands)))
    sim.network.send(mal, ben.key, FRAMES.encode(signed))
    sim.wait(0.1)
    assert ben.told(nt.OnAuto, nt.Shared) == [nt.OnAuto(mal.seat, True)]
    ana.type(do.Auto(2))
    assert ana.troubles == [Trouble.NOT_A_PERSON_HERE]


def out_of_a_practice_game():
    """Ana bids as high as she can on her skull, and keeps it to the last."""
    for seed in range(20):
        sim = Sim(seed)
        ana = sim.host(bots=4, players=5, bot_ms=1000)
        while sim.until(lambda m=ana: m.prompt or m.told(Over) or Eliminated(1) in m.notices):
            if not ana.prompt:
                break
            bids = [move for move in ana.prompt.moves if isinstance(move, Bid)]
            wanted = [*bids[-1:], SKULL, Discard(Face.FLOWER), *ana.prompt.moves]
            ana.type(next(move for move in wanted if move in ana.prompt.moves))
        if not ana.told(Over):
            return sim, ana
    raise AssertionError("she never went out")


def test_skipping_plays_a_practice_game_out_with_no_pauses():
    sim, ana = out_of_a_practice_game()
    ana.type(do.Skip())
    assert sim.until(lambda: ana.told(Over), 1)


def test_another_practice_game_can_be_started_once_you_are_out():
    sim, ana = out_of_a_practice_game()
    ana.type(do.Rematch())
    assert sim.until(lambda: len(ana.told(nt.Started)) == 2, 1)
    assert ana.told(Over)


def test_no_game_is_skipped_that_a_person_is_still_in():
    sim = Sim()
    ana = sim.host(bots=2, players=3)
    ana.type(do.Skip())
    ana.type(do.Rematch())
    assert ana.troubles == [Trouble.NO_SKIPPING, Trouble.NO_REMATCH_YET]
