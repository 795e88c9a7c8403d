"""The first member in reach hosts, and the table goes on as it was."""

import pytest

from skull_p2p.peer import commands as do
from skull_p2p.peer import effects as fx
from skull_p2p.peer import notices as nt
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Dropped
from skull_p2p.wire import limits
from tests.peer.tables import (
    HAND_OVER,
    accept_whatever_is_asked,
    in_a_rematch_lobby,
    in_the_first_lobby,
    is_knocking,
    names,
    question,
    shown,
)
from tests.simulator.sim import Sim

with_and_without_direct_links = pytest.mark.parametrize("direct", [1, 0])


@with_and_without_direct_links
def test_the_first_lobby_outlives_a_crash_of_its_host(direct):
    sim, (ana, *guests) = in_the_first_lobby(4, direct=direct)
    ana.crash(power_cut=True)
    sim.wait(HAND_OVER)
    assert [names(each) for each in guests] == [["Ben", "Chloé", "Dev"]] * 3
    assert guests[2].told(nt.LobbyMoved) == [nt.LobbyMoved("Ben", False)]


@with_and_without_direct_links
def test_there_is_one_lobby_after_the_host_quits_while_seat_two_sleeps(direct):
    sim, (ana, ben, chloe, dev) = in_the_first_lobby(4, direct=direct)
    ben.pause()
    ana.type(do.StepAway())
    sim.wait(HAND_OVER)
    assert names(dev) == ["Chloé", "Dev"]
    ben.wake()
    sim.wait(HAND_OVER)
    assert [names(each) for each in (ben, chloe, dev)] == [["Ben", "Chloé", "Dev"]] * 3


def test_a_short_drop_out_hands_nothing_over():
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    sim.network.partition([ana], [ben, chloe])
    sim.wait(7)
    sim.network.heal()
    sim.wait(5)
    assert not ben.told(nt.LobbyMoved) and names(ben) == ["Ana", "Ben", "Chloé"]


def test_someone_who_only_watches_never_hosts_and_is_told_when_the_table_closes():
    sim = Sim()
    ana, wes, ben = sim.host(), sim.join("Wes", watch=True), sim.join("Ben", wait=1)
    ana.type(do.StepAway())
    sim.wait(3)
    assert shown(ben).hosting and names(wes) == ["Ben"]
    ben.type(do.StepAway())
    sim.wait(6)
    assert wes.exit.trouble is Trouble.CLOSED


def test_a_host_who_stays_on_the_result_for_a_minute_is_passed_over_until_she_asks():
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    ana.type(do.Start())
    sim.finish()
    ben.type(do.Rematch()), chloe.type(do.Rematch())
    sim.wait(limits.LINGERING - 2)
    assert shown(ben).waiting_for == "Ana"
    sim.wait(5)
    assert shown(ben).hosting
    ana.type(do.Rematch())
    sim.wait(1)
    assert shown(ana).hosting and names(chloe) == ["Ana", "Ben", "Chloé"]


def test_a_member_who_follows_someone_out_of_our_reach_is_passed_over():
    sim, (ana, _, chloe) = in_the_first_lobby(3)
    sim.network.partition([ana], [chloe])
    sim.wait(2 * HAND_OVER)
    assert names(chloe) == ["Chloé"]


def after_a_stand_in(attended):
    """Ana's Wi-Fi drops. Ben hosts, kicks Dev, lets Emi in and sets a password."""
    sim, (ana, ben, chloe, dev) = in_the_first_lobby(4, attended=attended)
    emi = sim.add(attended=attended)
    sim.network.partition([ana], [ben, chloe, dev, emi])
    sim.wait(HAND_OVER)
    sim.join(machine=emi, at=ben)
    ben.type(do.Kick(dev.key))
    ben.type(do.SetPassword("swordfish"))
    return sim, ana, ben, chloe, emi


@pytest.mark.parametrize("attended", [True, False])
def test_a_stranger_does_not_get_past_a_lock_through_a_host_who_returns(attended):
    sim, ana, ben, *_ = after_a_stand_in(attended)
    ben.type(do.Start())
    sim.wait(1)
    sim.network.heal()
    zed = sim.join("Zed", at=ana, wait=10)
    assert is_knocking(zed) and not any(b"table" in data[:8] for data in zed.received)
    assert question(ana).began_a_game if attended else ana.phase == "watching"


def test_a_host_who_returns_is_asked_once_and_her_yes_keeps_everything():
    sim, ana, ben, chloe, emi = after_a_stand_in(attended=True)
    sim.network.heal()
    sim.wait(5)
    (asked,) = ana.told(nt.HostsQuestion)
    assert (asked.changes.admitted, asked.changes.barred) == (("Emi",), ("Dev",))
    ana.type(do.AddBot()), ana.type(do.Start())
    assert ana.troubles == [Trouble.ANSWER_FIRST] and chloe.settings.lock
    ana.type(do.AnswerStandIn(asked.changes, accept=True))
    sim.wait(3)
    assert shown(ana).settings.lock == ben.peer.members.password.lock
    assert "Emi" in names(emi) and shown(ana).barred == ("Dev",)
    assert ana.told(nt.HostsQuestion)[1:] == [nt.HostsQuestion(None)]


def test_a_lock_outlasts_a_host_who_returns_and_vanishes_again_without_answering():
    sim, ana, ben, _, emi = after_a_stand_in(attended=True)
    sim.network.heal()
    sim.wait(5)
    ana.crash()
    sim.wait(HAND_OVER)
    assert sorted(names(emi)) == ["Ben", "Chloé", "Emi"] and shown(ben).settings.lock


def test_a_sleep_that_the_clock_missed_counts_as_an_absence():
    sim, (ana, ben, _) = in_the_first_lobby(3, attended=False)
    ana.pause()
    sim.wait(HAND_OVER)
    ben.type(do.SetPassword("swordfish"))
    ana.wake()
    sim.wait(8)
    assert shown(ana).settings.lock


def test_a_lock_a_kick_and_the_score_come_back_with_a_host_who_resumes():
    sim, (ana, ben, chloe, dev) = in_a_rematch_lobby(4)
    for command in (do.Kick(dev.key), do.SetPassword("swordfish"), do.Start()):
        ana.type(command)
    sim.wait(1)
    for machine in (ana, ben, chloe):
        machine.crash()
    ana.resume()
    assert sim.join("Zed", at=ana).exit.trouble is Trouble.PASSWORD_NEEDED
    assert is_knocking(sim.join("Dev", at=ana, password="swordfish"))
    emi = sim.join("Emi", at=ana, password="swordfish", wait=4)
    assert len(emi.told(nt.Wins)[-1].games) == 1


def test_someone_admitted_during_a_game_is_still_a_member_after_the_host_resumes():
    sim, (ana, *guests) = in_the_first_lobby(3)
    ana.type(do.Start())
    sim.wait(1)
    dev = sim.join()
    ana.type(do.AnswerKnock(dev.key, admit=True))
    ana.crash()
    ana.resume()
    sim.finish(ana, *guests)
    sim.wait(2)
    assert names(dev) == ["Dev"]


def test_with_no_direct_links_the_game_goes_on_through_another_seat_when_the_host_leaves():
    sim = Sim()
    ana, *guests = sim.table(people=4, direct=0)
    assert ana.told(nt.Status)[-1].carrying
    ana.type(do.GiveUp())
    sim.finish(*guests)
    assert Dropped(1) in guests[0].notices and not ana.disk.saved
    assert [len([*guest.peer.links]) for guest in guests] == [2, 1, 1]


def test_a_host_whom_the_guests_cannot_do_without_is_told_and_keeps_her_seat():
    sim = Sim()
    ana, ben, chloe = sim.host(), sim.add(), sim.add()
    sim.network.partition([ben], [chloe])
    sim.join(machine=ben), sim.join(machine=chloe)
    ana.type(do.Start())
    sim.wait(2)
    ana.type(do.GiveUp())
    sim.wait(limits.LEAVE + 2)
    assert ana.troubles == [Trouble.LEAVING_AS_RELAY] and ana.exit == fx.Exit(None)
    ana.resume()
    sim.finish()


def test_leaving_a_toss_after_revealing_keeps_the_seat():
    sim = Sim()
    ana, ben = sim.host(bots=1), sim.join()
    ana.rewrite = lambda effects: [
        e for e in effects if not (isinstance(e, fx.Send) and b"reveal" in e.data)
    ]
    ana.type(do.Start())
    assert sim.until(lambda: ana.prompt, 2)
    ben.type(do.GiveUp())
    assert ben.troubles == [Trouble.LEAVING_A_TOSS]
    ana.rewrite = lambda effects: effects
    ben.resume()
    sim.finish()


def test_a_stranger_does_not_walk_in_while_a_woken_hosts_dead_links_look_alive():
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    ana.pause()
    sim.network.partition([ana], [ben, chloe])
    sim.wait(15)
    ben.type(do.SetPassword("swordfish"))
    sim.wait(1)
    ana.wake()
    sim.network.heal()
    zed = sim.join("Zed", at=ana, wait=5)
    ana.type(do.AnswerStandIn(ana.told(nt.HostsQuestion)[-1].changes, accept=True))
    sim.wait(3)
    assert ana.settings.lock and is_knocking(zed), names(ben)


@pytest.mark.parametrize("attended", [False, True])
def test_a_lock_survives_when_the_second_stand_in_is_unknown_to_the_returning_host(attended):
    sim, (ana, ben) = in_the_first_lobby(2, attended=attended)
    wes = sim.join("Wes", watch=True, wait=1)
    emi = sim.add("Emi", attended=True)
    sim.network.partition([ana], [ben, wes, emi])
    sim.wait(15)
    sim.join(machine=emi, at=ben, wait=3)
    ben.type(do.GiveUp())
    sim.wait(15)
    assert emi.hosting
    emi.type(do.SetPassword("swordfish"))
    sim.wait(1)
    sim.network.heal()
    for _ in range(8):
        sim.wait(8)
        asked = ana.told(nt.HostsQuestion)
        if asked and asked[-1].changes:
            ana.type(do.AnswerStandIn(asked[-1].changes, accept=True))
    zed = sim.join("Zed", at=ana, wait=4)
    assert zed.key not in emi.peer.members, (names(emi), emi.settings.lock)


def test_an_honest_sleeper_does_not_roll_back_a_resumed_seats_lock():
    sim, (ana, ben, chloe) = in_a_rematch_lobby(3)
    chloe.pause()
    sim.network.partition([chloe], [ana, ben])
    sim.wait(5)
    ana.type(do.SetPassword("swordfish")), ana.type(do.AddBot())
    sim.wait(1)
    ana.type(do.Start())
    sim.wait(5)
    assert ben.phase == "playing" and ben.disk.saved.membership.table.settings.lock
    ana.crash(), ben.crash()
    sim.network.heal()
    ben.resume(), chloe.wake()
    sim.wait(20)
    assert ben.disk.saved.membership.table.settings.lock


def test_a_stand_ins_lock_holds_when_everyone_resumes_without_him():
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    ana.type(do.Start())
    sim.wait(5)
    ana.crash()
    sim.wait(15)
    ben.peer.members.set_password("swordfish", sim.rng)
    sim.wait(3)
    ben.crash(), chloe.crash()
    ana.resume(), chloe.resume()
    sim.wait(8)
    assert ana.told(nt.HostsQuestion)[-1].changes.theirs.lock


def assert_the_lock_and_the_kick_hold(members, kicked):
    assert all(each.settings.lock and each.peer.members.is_barred(kicked.key) for each in members)


@pytest.mark.parametrize("attended", [True, False])
@pytest.mark.parametrize("is_replaced", [True, False])
def test_a_first_link_that_ends_before_a_table_has_come_ends_no_absence(attended, is_replaced):
    sim, (ana, ben, chloe, dev) = in_the_first_lobby(4, attended=attended)
    ana.pause()
    sim.wait(20)
    ben.type(do.Kick(dev.key)), ben.type(do.SetPassword("swordfish"))
    sim.wait(5)
    sim.network.partition([ana], [ben, chloe])
    ana.wake()
    sim.wait(1)
    sim.network.heal()
    sim.network.connect(ana, ben)
    if is_replaced:
        sim.network.connect(ben, ana)
    else:
        sim.network.partition([ana], [ben, chloe])
        sim.wait(4)
        sim.network.heal()
    accept_whatever_is_asked(sim, ana)
    assert_the_lock_and_the_kick_hold((ana, ben, chloe), dev)


def test_a_nap_and_the_wait_for_the_wifi_are_one_absence():
    sim, (ana, ben, chloe, dev) = in_the_first_lobby(4)
    sim.network.partition([ana], [ben, chloe, dev])
    ana.pause()
    sim.wait(5.5)
    ana.wake()
    sim.wait(6)
    ben.type(do.Kick(dev.key)), ben.type(do.SetPassword("swordfish"))
    sim.wait(0.1)
    sim.network.heal()
    accept_whatever_is_asked(sim, ana)
    assert_the_lock_and_the_kick_hold((ana, ben, chloe), dev)


def test_a_script_that_was_cut_off_as_the_host_quit_takes_over_the_running_game():
    sim, (ana, ben, chloe, dev) = in_a_rematch_lobby(4, attended=False)
    sim.network.partition([ben], [ana, chloe, dev])
    back = sim.now + 12
    sim.wait(1)
    ana.type(do.StepAway())
    assert sim.until(lambda: chloe.hosting, 20)
    sim.wait(1), chloe.type(do.AddBot()), sim.wait(1), chloe.type(do.Start())
    sim.wait(back - sim.now)
    sim.network.heal()
    sim.wait(8)
    assert ben.hosting and ben.phase == "watching"


def test_a_host_who_was_away_with_a_friend_is_asked_about_the_others_game():
    sim, (ana, ben, chloe, dev) = in_a_rematch_lobby(4)
    ana.pause(), dev.pause()
    sim.wait(20)
    ben.type(do.AddBot()), sim.wait(1), ben.type(do.Start()), sim.wait(10)
    sim.network.partition([ana, dev], [ben, chloe])
    ana.wake(), dev.wake()
    sim.wait(7)
    sim.network.heal()
    accept_whatever_is_asked(sim, ana)
    assert ana.told(nt.HostsQuestion)[0].changes.began_a_game
    sim.finish(ben, chloe)
    sim.wait(3)
    assert len(ana.peer.members.table.wins) == 2


def meet_a_forgotten_stand_in(hands_on=False, attended=True):
    """Ana's kick makes her forget Ben, who is away and has never played. Gives her, the newcomer and the kicked."""
    sim, (ana, ben) = in_the_first_lobby(2, attended=attended)
    dev, emi = sim.add("Dev"), sim.add("Emi")
    sim.network.partition([ana], [ben, dev, emi])
    sim.wait(HAND_OVER)
    ana.type(do.Kick(sim.join("Mal", at=ana, wait=4).key))
    sim.join(machine=dev, at=ben, wait=4)
    if hands_on:
        sim.join(machine=emi, at=ben, wait=4)
    ben.type(do.Kick(dev.key)), ben.type(do.SetPassword("swordfish"))
    sim.wait(1)
    if hands_on:
        ben.type(do.StepAway())
    assert ben.key not in ana.peer.members
    sim.network.heal()
    accept_whatever_is_asked(sim, ana)
    return ana, emi if hands_on else ben, dev


@pytest.mark.parametrize("hands_on", [False, True])
def test_a_host_is_asked_about_a_stand_in_whom_she_has_forgotten(hands_on):
    ana, newcomer, dev = meet_a_forgotten_stand_in(hands_on)
    assert_the_lock_and_the_kick_hold((ana, newcomer), dev)


def test_a_script_takes_no_newcomers_word_and_the_newcomer_is_told_of_the_lost_lock():
    ana, ben, _ = meet_a_forgotten_stand_in(attended=False)
    assert ben.key in ana.peer.members and not ana.settings.lock
    assert ben.told(nt.PasswordChanged)[-1] == nt.PasswordChanged(locked=False)
