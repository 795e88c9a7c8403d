"""Absence, polls, votes and the end, between real peers in memory."""

import pytest

from skull_p2p.ledger.records import Vote
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Drop, GiveUp, Keep, Start, StepAway
from skull_p2p.peer.effects import Send
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Dropped, Eliminated, Flipped, Over, Scored
from skull_p2p.rules.moves import Bid, Face, Flip, Pass, Place
from skull_p2p.wire.frames import FRAMES
from tests.peer.tables import in_the_first_lobby
from tests.scribe import audit_bytes
from tests.simulator.sim import Sim
from tests.simulator.witness import story


def cut_off(sim, machine):
    sim.network.partition([machine], [other for other in sim.machines if other is not machine])


def test_a_silent_link_is_noticed_within_five_seconds_and_mended_within_two():
    sim = Sim()
    ana, _, chloe = sim.table()
    cut_off(sim, chloe)
    assert sim.until(lambda: ana.told(nt.Away) == [nt.Away(3)], within=5)
    chloe.type(Place(Face.SKULL))
    sim.wait(30)
    sim.network.heal()
    assert sim.until(lambda: ana.told(nt.Back) and 3 in ana.game.log.messages, within=2)


def test_a_host_that_passes_nothing_on_changes_nothing_while_direct_links_stand():
    sim = Sim()
    ana, *_ = sim.table(people=4)

    def is_anothers(effect):
        return isinstance(effect, Send) and getattr(FRAMES.decode(effect.data), "seat", 1) != 1

    ana.rewrite = lambda effects: [effect for effect in effects if not is_anothers(effect)]
    sim.finish()
    assert not any(machine.told(nt.Away) for machine in sim.machines)


def test_a_move_sent_to_one_guest_alone_reaches_the_rest():
    sim = Sim()
    ana, ben, chloe = sim.table()
    ben.rewrite = lambda effects: [
        e
        for e in effects
        if not (isinstance(e, Send) and e.to == ana.key and b"move" in e.data[:6])
    ]
    sim.finish()
    assert story(ana) == story(chloe)


def test_one_person_cannot_remove_another_and_a_keep_ends_the_proposal():
    sim = Sim()
    ana, ben, chloe = sim.table()
    ana.type(Drop((3,)))
    sim.wait(5)
    assert ben.told(nt.Voted) == [nt.Voted((3,), 1, connected=(3,), waiting=(2,))]
    ben.type(Keep())
    sim.wait(1)
    ben.type(Drop((3,)))
    sim.wait(5)
    assert not chloe.game.referee.highest_vote


def test_the_seat_in_question_has_no_veto():
    sim = Sim()
    ana, ben, chloe = sim.table()
    ana.type(Drop((3,)))
    sim.wait(1)
    chloe.type(Keep())
    sim.wait(1)
    ben.type(Drop((3,)))
    sim.wait(1)
    assert chloe.told(Dropped) == [Dropped(3)] and not chloe.disk.saved


@pytest.mark.parametrize(("people", "gone"), [(5, [5]), (7, [6, 7])])
def test_those_whom_everyone_would_drop_go_though_each_would_drop_someone_else_too(people, gone):
    sim = Sim()
    stayers = sim.table(people=people)[: -len(gone)]
    for machine in sim.machines[-len(gone) :]:
        machine.crash()
    for machine in stayers:
        for seat in (machine.seat % len(stayers) + 1, *gone):
            machine.type(Drop((seat,)))
    sim.wait(3)
    assert all(machine.told(Dropped) == [*map(Dropped, gone)] for machine in stayers)


def test_a_proposal_ends_when_its_subject_returns():
    sim = Sim()
    ana, ben, chloe = sim.table()
    cut_off(sim, chloe)
    sim.wait(5)
    ana.type(Drop((3,)))
    sim.network.heal()
    sim.wait(3)
    ben.type(Drop((3,)))
    sim.wait(20)
    assert not ana.game.referee.highest_vote


def test_a_proposal_ends_at_the_next_move():
    sim = Sim()
    ana, ben, chloe = machines = sim.table()
    ana.type(Drop((2,)))
    for machine in machines:
        machine.type(Place(Face.FLOWER))
    sim.wait(1)
    chloe.type(Drop((2,)))
    sim.wait(20)
    assert not ben.told(Dropped)


def test_a_proposal_to_drop_someone_who_is_away_outlasts_moves_and_any_wait():
    sim = Sim()
    machines = sim.table(people=3)
    for machine in machines:
        machine.type(Place(Face.FLOWER))
    sim.wait(1)
    mover = next(machine for machine in machines if machine.prompt)
    other, absent = (machine for machine in machines if machine is not mover)
    seat = absent.seat
    absent.crash()
    sim.wait(5)
    other.type(Drop((seat,)))
    mover.type(Place(Face.FLOWER))
    sim.wait(300)
    mover.type(Drop((seat,)))
    sim.wait(1)
    assert other.told(Dropped) == [Dropped(seat)]


def test_dropping_someone_who_once_said_keep_takes_nobody_else():
    sim = Sim()
    *three, dev, _ = sim.table(people=5)
    for machine in three:
        machine.type(Drop((5,)))
    sim.wait(1)
    dev.type(Keep())
    sim.wait(1)
    dev.crash()
    sim.wait(5)
    for machine in three:
        machine.type(Drop((4,)))
    sim.wait(20)
    assert three[0].told(Dropped) == [Dropped(4)]


def test_the_poll_says_when_a_seat_was_only_ever_reached_through_the_host():
    sim = Sim()
    ana, ben, chloe = sim.table(direct=0)
    cut_off(sim, chloe)
    sim.wait(5)
    ana.type(Drop((3,)))
    sim.wait(1)
    assert ben.told(nt.Voted) == [nt.Voted((3,), 1, only_through_host=(3,), waiting=(2,))]


def test_half_a_table_is_no_majority_and_is_told_how_to_call_the_game_off():
    sim = Sim()
    ana, ben = sim.table(people=2, bots=2)
    ben.crash()
    sim.wait(1)
    ana.type(Drop((ana.game.roster.seat_of(ben.key),)))
    assert (ana.troubles, ana.told(nt.Status)[-1].majority) == ([Trouble.NO_MAJORITY], False)
    assert "abandon" in ana.told(nt.Troubled)[0].message


def test_two_absent_people_are_dropped_together_with_their_bots():
    sim = Sim()
    ana, ben, *rest = sim.table(people=5, bots=1)
    gone = [ana.seat, ben.seat]
    ana.crash()
    ben.crash()
    for machine in rest:
        for seat in gone:
            machine.type(Drop((seat,)))
    sim.finish(*rest)
    assert rest[0].told(Dropped) == [Dropped(1), Dropped(2), Dropped(3)]


def test_a_player_who_will_not_reveal_gains_nothing():
    sim = Sim()
    machines = sim.table()
    challenger = machines[machines[0].game.log.position.table.leader - 1]
    staller, other = (machine for machine in machines if machine is not challenger)
    for machine in machines:
        machine.type(Place(Face.SKULL if machine is staller else Face.FLOWER))
    sim.wait(0.2)
    challenger.type(Bid(2))
    while not (challenger.prompt and Flip(staller.seat) in challenger.prompt.moves):
        sim.wait(0.2)
        for machine in (staller, other):
            machine.type(Pass())
    seat = staller.seat
    staller.crash()
    challenger.type(Flip(seat))
    sim.wait(1)
    for machine in (challenger, other):
        machine.type(Drop((seat,)))
    sim.wait(1)
    assert story(other)[-3:-1] == [
        Flipped(seat, Face.FLOWER, forfeit=True),
        Scored(challenger.seat),
    ]


def test_a_vote_that_overtakes_the_opening_does_not_ask_for_the_disc_again():
    sim = Sim()
    ana, ben, chloe = sim.table()
    ana.type(Place(Face.SKULL))
    game = chloe.game
    game.sign(Vote(game.referee.game, 3, game.log.head, 1, (1, 2, 3)))
    sim.wait(1)
    assert (len(ana.told(nt.Prompt)), ana.told(nt.Status)[-1].hand.stack) == (1, (Face.SKULL,))
    assert (len(ben.told(nt.Cancelled)), len(ben.told(nt.Prompt))) == (1, 2)


def test_someone_who_is_out_signs_leave_on_quitting_and_a_living_player_does_not():
    for seed in range(20):
        sim = Sim(seed)
        machines = sim.table(people=4)
        sim.autoplay()
        first = machines[0]
        sim.until(lambda first=first: first.told(Eliminated, Over))
        if not first.game.log.position.over:
            break
    out = machines[first.told(Eliminated)[0].seat - 1]
    living = next(machine for machine in machines if machine is not out)
    assert sim.until(lambda: out.told(Eliminated))
    for machine in (out, living):
        machine.type(StepAway())
        sim.wait(0.1)
    assert (bool(out.disk.saved), bool(living.disk.saved)) == (False, True)


def test_a_leave_waits_for_a_vote_to_end_and_else_keeps_the_seat():
    sim = Sim()
    ana, ben, chloe, dev = sim.table(people=4)
    dev.crash()
    chloe.type(GiveUp())
    sim.wait(1)
    assert ben.game.votes.frozen
    ben.type(GiveUp())
    sim.wait(7.5)
    assert ben.exit.trouble is Trouble.LEAVING_IN_A_VOTE and ben.disk.saved
    ben.resume()
    dev.resume()
    sim.finish(ana, ben, dev)


def test_a_win_that_too_few_countersign_is_unfinished_and_not_announced():
    sim = Sim(1)
    machines = sim.table(people=3)
    for machine in machines:
        machine.rewrite = lambda effects: [
            e for e in effects if not (isinstance(e, Send) and b"result" in e.data[:8])
        ]
    sim.autoplay()
    assert sim.until(lambda: all(machine.game.log.position.over for machine in machines))
    sim.wait(3)
    assert (
        not machines[0].told(Over)
        and audit_bytes(machines[0].disk.transcript).verdict == "unfinished"
    )


def test_a_seat_that_died_in_the_toss_learns_how_it_went_on_though_the_host_has_left():
    sim = Sim()
    ana, ben, chloe, dev = sim.host(), sim.join(), sim.join(), sim.join()
    sim.network.partition([dev], [ben, chloe])
    ana.rewrite = lambda effects: [
        e for e in effects if not (isinstance(e, Send) and e.to == dev.key and b"reveal" in e.data)
    ]
    ana.type(Start())
    sim.wait(2)
    dev.crash()
    ana.type(GiveUp())
    for machine in (ben, chloe):
        machine.type(Drop((4,)))
    sim.wait(2)
    sim.network.heal()
    dev.resume()
    assert not dev.game.started and sim.until(lambda: Dropped(4) in dev.notices, within=15)


def test_a_keep_that_comes_after_a_new_wish_ends_it_and_the_screen_says_so():
    sim = Sim()
    ana, ben, chloe, _ = sim.table(people=4)
    ana.type(Drop((4,)))
    sim.wait(0.5)
    ben.type(Keep())
    chloe.type(Drop((4,)))
    sim.wait(0.5)
    for machine in (ana, ben):
        machine.type(Drop((4,)))
    sim.wait(1)
    assert nt.Voted((), 3) in chloe.notices and not ana.told(Dropped)
    chloe.type(Drop((4,)))
    assert sim.until(lambda: ana.told(Dropped), within=1)


def test_a_leave_is_synced_by_whoever_gives_the_receipt_for_it():
    sim = Sim()
    ana, ben, chloe, dev = sim.table(4)
    dev.crash()
    sim.wait(5)
    for machine in (ana, ben):
        machine.game._sign_vote = lambda: False
    chloe.type(GiveUp())
    sim.wait(2)
    assert chloe.disk.saved is None
    assert (ana.disk.cached, ben.disk.cached) == (b"", b"")


@pytest.mark.parametrize("how", ["sleep", "cut off"])
def test_a_sleepers_wish_to_drop_ends_at_the_next_move(how):
    sim = Sim()
    ana, ben, chloe = sim.table()
    ana.type(ana.prompt.moves[0])
    sim.wait(1)
    ana.type(Drop((2,)))
    ben.pause()
    sim.wait(8)
    ben.wake()  # he is spared, once
    sim.wait(5)
    ana.type(Drop((2,)))
    sim.wait(1)
    ana.pause() if how == "sleep" else sim.network.partition([ana], [ben, chloe])
    sim.wait(8)
    moves = 0
    for machine in (ben, chloe) * 2:
        if machine.prompt:
            machine.type(machine.prompt.moves[0])
            moves += 1
        sim.wait(1)
    assert moves >= 2
    chloe.type(Drop((2,)))
    sim.wait(2)
    ana.wake() if how == "sleep" else sim.network.heal()
    sim.wait(10)
    assert 2 in chloe.game.presence.expected


def test_a_wish_to_drop_stands_in_the_first_moment_of_a_game():
    sim, (ana, ben, _) = in_the_first_lobby(3)
    ana.type(Start())
    assert sim.until(lambda: ben.prompt)
    ben.type(Drop((3,)))
    sim.wait(1)
    assert ana.told(nt.Voted)[-1].seats == (3,)


def test_a_drop_of_several_passes_over_one_who_has_already_gone():
    sim = Sim()
    ana, ben, _, dev, emi = sim.table(5)
    emi.type(GiveUp())
    sim.wait(8)
    gone, away = (ana.game.roster.seat_of(each.key) for each in (emi, dev))
    dev.crash()
    sim.wait(8)
    ana.type(Drop((gone, away)))
    sim.wait(1)
    assert ben.told(nt.Voted)[-1].seats == (away,)
    ana.type(Drop((gone,)))
    assert ana.troubles == [Trouble.ALREADY_GONE]
