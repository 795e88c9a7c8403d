"""Whoever hears is listed, a host's word on bars replaces the last one's, and only a majority passes a host over."""

import pytest

from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NOBODY
from skull_p2p.wire.settings import Door
from tests.console.seen import Plain, Screen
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


def typed(machine, line):
    """Through a console that has had all of this machine's notices. Gives what that says."""
    console = Plain(*machine.notices)
    answer = console.type(line)
    for command in console.sent:
        machine.type(command)
    return " ".join(answer)


def hears_talk(sim, speaker, listener):
    listener.received.clear()
    speaker.type(do.Say("a secret"))
    sim.wait(1)
    return any(b"a secret" in data for data in listener.received)


def a_spare_with_no_seat(sim, name):
    """It asks for a name that is taken, and ignores the refusal."""
    spare = sim.add(name)
    spare.boot()
    spare.peer._guest.hear_refusal = lambda refused: None
    sim.call(spare, sim.machines[0])
    sim.wait(3)
    return spare


def test_a_spare_key_with_no_seat_is_on_every_screen_and_out_after_a_kick_and_a_password():
    sim, (ana, ben, mal) = in_the_first_lobby(3)
    spare = a_spare_with_no_seat(sim, "Ben")
    for machine in (ana, ben):
        assert "Ben is listening, with no seat." in typed(machine, "status")
        assert "Ben is listening, with no seat." in Screen(*machine.notices).prose()
    ana.type(do.Kick(mal.key)), ana.type(do.SetPassword("swordfish"))
    sim.wait(3)
    assert not hears_talk(sim, ben, spare) and names(ana) == ["Ana", "Ben"]


@pytest.mark.parametrize("door", [Door.OPEN, Door.OPEN_AT_FIRST])
def test_a_spare_key_that_keeps_walking_in_does_not_hold_up_a_start(door):
    sim, (ana, ben, _) = in_the_first_lobby(3, door=door)
    a_spare_with_no_seat(sim, "Ben")
    ana.type(do.Start())
    assert sim.until(lambda: ben.prompt, 5)


@pytest.mark.parametrize("is_linked_to_the_host", [True, False])
def test_a_past_player_who_names_no_host_is_listed_and_can_be_kicked(is_linked_to_the_host):
    sim, (ana, ben, mal) = in_a_rematch_lobby(3)
    introduce = mal.peer.links.introduce
    mal.peer.links.introduce = lambda me, link: introduce(me._replace(host=NOBODY), link)
    if not is_linked_to_the_host:
        sim.network.partition([mal], [ana])
    sim.wait(5)
    assert hears_talk(sim, ben, mal) and "Chloé is listening" in typed(ben, "status")
    typed(ana, "kick chloé")
    sim.wait(1)
    assert not hears_talk(sim, ben, mal)


def test_a_watcher_and_a_player_with_one_name_can_each_be_kicked():
    sim, (ana, ben, _) = in_the_first_lobby(3)
    watcher = sim.join("Ben", watch=True, wait=2)
    typed(ana, "kick Ben")
    sim.wait(1)
    assert watcher.exit.trouble is Trouble.KICKED and not ben.exit
    typed(ana, "kick Ben")
    sim.wait(1)
    assert ben.exit.trouble is Trouble.KICKED


def test_a_name_means_a_seat_before_it_means_someone_who_has_gone():
    sim, (ana, ben, _) = in_a_rematch_lobby(3, door=Door.OPEN)
    ben.crash()
    sim.wait(1)
    ben = sim.join("Ben", wait=2)
    typed(ana, "kick Ben")
    sim.wait(1)
    assert ben.exit.trouble is Trouble.KICKED


def test_a_watcher_cannot_change_their_name():
    sim, (ana, _) = in_the_first_lobby(2)
    wes = sim.join("Wes", watch=True, wait=2)
    wes.application.name = "Zed"
    sim.wait(2)
    assert "Wes is watching." in typed(ana, "status")


def test_someone_who_was_forgotten_goes_to_the_door_of_a_later_host():
    sim, (ana, ben, cleo, dev) = in_the_first_lobby(4)
    ben.pause()
    sim.wait(5)
    ana.type(do.Start())
    sim.finish(ana, cleo, dev)
    ana.type(do.StepAway()), cleo.type(do.Rematch()), dev.type(do.Rematch())
    sim.wait(5)
    ben.wake()
    sim.wait(HAND_OVER)
    assert is_knocking(ben) and not ben.hosting
    cleo.type(do.AnswerKnock(ben.key, admit=True))
    sim.wait(2)
    assert names(ben) == [cleo.name, "Dev", "Ben"]


def test_a_founder_is_never_made_a_newcomer():
    sim, (ana, mal) = in_the_first_lobby(2)
    mal.send_frame(type(mal.peer._guest.me)(host=mal.key, willing=1), ana)
    sim.wait(HAND_OVER)
    assert ana.hosting


def test_the_next_host_hears_the_knock_of_someone_who_was_at_the_door():
    sim, (ana, ben, _) = in_the_first_lobby(3)
    ana.configure(door=Door.ASK)
    dev = sim.join(wait=2)
    ana.type(do.StepAway())
    sim.wait(6)
    assert not dev.exit and [each.visitor.name for each in ben.told(nt.Knocked)] == ["Dev"]


def test_someone_whom_the_second_host_let_back_in_is_not_kicked_under_the_third():
    sim, (ana, ben, chloe, dev) = in_the_first_lobby(4)
    ana.type(do.Kick(dev.key)), ana.type(do.StepAway())
    sim.wait(3)
    ben.type(do.Unkick("Dev"))
    dev = sim.join("Dev", at=ben, wait=2)
    ben.type(do.StepAway())
    sim.wait(3)
    assert names(chloe) == ["Chloé", "Dev"] and shown(chloe).barred == ()


@pytest.mark.parametrize("by_a_stand_in", [True, False])
def test_a_yes_to_letting_someone_in_lifts_the_bars_on_their_name(by_a_stand_in):
    sim, (ana, ben, dev) = in_the_first_lobby(3)
    ana.type(do.Kick(dev.key))
    sim.wait(1)
    if by_a_stand_in:
        ana.pause()
        sim.wait(HAND_OVER)
    door = ben if by_a_stand_in else ana
    again = sim.join(dev.name, at=door, wait=3)
    door.type(do.AnswerKnock(again.key, admit=True))
    sim.wait(1)
    ana.wake()
    accept_whatever_is_asked(sim, ana)
    assert dev.name in names(ana) and shown(ana).barred == ()


@pytest.mark.parametrize("attended", [True, False])
def test_no_table_brings_back_a_bar_that_we_lifted(attended):
    sim, (ana, ben, chloe, dev) = in_the_first_lobby(4, attended=attended)
    ana.type(do.Kick(dev.key)), ana.type(do.StepAway())
    sim.wait(3)
    sim.network.partition([ben], [chloe])
    sim.wait(HAND_OVER)
    ben.type(do.Unkick("Dev"))
    sim.network.heal()
    sim.wait(5)
    assert not question(ben) and shown(ben).barred == ()


def on_the_result(people):
    sim, machines = in_the_first_lobby(people, password="swordfish")
    machines[0].type(do.Start())
    sim.finish()
    return sim, machines


def test_a_latecomer_does_not_take_the_table_while_everyone_talks_over_the_result():
    sim, machines = on_the_result(3)
    dev = sim.join("Dev", password="swordfish")
    machines[2].type(do.Rematch())
    sim.wait(3 * limits.LINGERING)
    assert machines[0].hosting and not any(each.told(nt.LobbyMoved) for each in (*machines, dev))


def test_a_host_who_presses_a_key_now_and_then_is_not_passed_over():
    sim, (ana, ben, chloe) = on_the_result(3)
    ben.type(do.Rematch()), chloe.type(do.Rematch())
    for _ in range(4):
        sim.wait(limits.LINGERING - 5)
        ana.type(do.Stir())
    assert not ben.told(nt.LobbyMoved)


def test_a_host_who_was_passed_over_is_asked_about_what_was_done_meanwhile():
    sim, (ana, mal, chloe) = on_the_result(3)
    mal.type(do.Rematch()), chloe.type(do.Rematch())
    sim.wait(limits.LINGERING + 5)
    mal.type(do.SetPassword(""))
    zed = sim.join("Zed", at=mal, wait=1)
    mal.type(do.AnswerKnock(zed.key, admit=True)), ana.type(do.Stir())
    sim.wait(2)
    assert mal.hosting
    ana.type(do.Rematch())
    sim.wait(2)
    assert question(ana).admitted == ("Zed",) and not question(ana).theirs.lock
    ana.type(do.AnswerStandIn(question(ana), accept=False))
    sim.wait(2)
    assert chloe.settings.lock and "Zed" not in names(chloe)


def test_after_a_no_a_member_is_heard_again_once_the_host_has_been_alone():
    sim, (ana, ben, _) = in_the_first_lobby(3)
    for title, accept in (("First", False), ("Second", True)):
        ana.pause()
        sim.wait(HAND_OVER)
        ben.configure(title=title)
        ana.wake()
        sim.wait(3)
        ana.type(do.AnswerStandIn(question(ana), accept))
        sim.wait(1)
    assert ana.settings.title == "Second"


def test_a_seated_guest_who_talks_while_the_host_sleeps_is_no_watcher():
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    ana.pause()
    sim.wait(6)
    chloe.type(do.Say("hello"))
    sim.wait(1)
    assert ben.told(nt.Said) == [nt.Said(3, "Chloé", "hello", chloe.key)]
    rows = Screen(*ben.notices).rows()
    assert any(span.text == "Chloé: " and "seat3" in span.style for row in rows for span in row)
