"""Who gets in: knocks, passwords and kicks."""

import pytest

from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import BLANK_BEAT, FRAMES, Me, Refused, Starting
from skull_p2p.wire.settings import Door
from tests.peer.tables import in_a_rematch_lobby, in_the_first_lobby, is_knocking, names, shown
from tests.simulator.sim import Sim


def ignore_refusals(machine):
    machine.peer._handlers[Refused] = lambda *_: None


@pytest.mark.parametrize("watch", [False, True])
def test_after_the_first_start_a_newcomer_learns_nothing_until_the_host_says_yes(watch):
    sim, (ana, ben, _) = in_the_first_lobby(3)
    ana.type(do.Start())
    sim.wait(1)
    prompt, dev = ana.prompt, sim.join("Dev", watch=watch)
    ben.type(do.Say("hello"))
    sim.wait(20)
    assert ana.told(nt.Knocked) == [nt.Knocked(nt.Visitor(dev.key, "Dev", not watch))]
    assert ana.prompt is prompt and is_knocking(dev)
    heard = set(map(FRAMES.decode, dev.received))
    assert heard == {BLANK_BEAT, Me(host=ana.key, willing=1), Refused("knocking", dev.key)}
    ben.type(do.AnswerKnock(dev.key, admit=True))
    assert ben.troubles == [Trouble.ONLY_THE_HOST]
    ana.type(do.AnswerKnock(dev.key, admit=True))
    sim.wait(1)
    assert dev.phase == "watching" and ana.told(nt.AtTheDoor)[-1].visitors == ()


def test_a_knock_that_is_refused_or_never_answered_ends_with_the_reason():
    sim, (ana,) = in_the_first_lobby(1, door=Door.ASK)
    ben, chloe = sim.join(), sim.join()
    ana.type(do.AnswerKnock(ben.key, admit=False))
    sim.wait(limits.KNOCK + 2)
    assert (ben.exit.trouble, chloe.exit.trouble) == (Trouble.TURNED_AWAY, Trouble.UNANSWERED)


@pytest.mark.parametrize("options", [{"attended": False}, {"door": Door.OPEN}])
def test_the_door_stays_open_for_a_script_or_if_the_host_said_so(options):
    sim, (ana, *_) = in_a_rematch_lobby(3, **options)
    sim.join("Dev")
    assert names(ana)[-1] == "Dev"


def test_a_flood_of_knocks_takes_few_lines_and_leaves_a_friend_at_the_door():
    sim, (ana,) = in_the_first_lobby(1, door=Door.ASK)
    ben, mal = sim.join(), sim.add("Mal")
    for number in range(100):
        mal.crash()
        mal.name = f"Mal {number}"
        sim.join(machine=mal, wait=0.02)
    assert len(ana.told(nt.Knocked)) <= 7 and len(ana.told(nt.AtTheDoor)) <= 14
    ana.type(do.AnswerKnock(ben.key, admit=True))
    sim.wait(1)
    assert names(ben) == ["Ana", "Ben"]


def test_someone_who_came_and_went_in_the_first_lobby_is_no_member():
    sim, (ana, _, _, dev) = in_the_first_lobby(4)
    dev.pause()
    sim.wait(5)
    ana.type(do.Start())
    sim.wait(1)
    dev.wake()
    dev.received.clear()
    sim.wait(5)
    assert is_knocking(dev) and not any(b"move" in data[:6] for data in dev.received)


def test_the_right_password_stands_for_a_knock_and_is_never_sent():
    sim, (ana, ben, _) = in_a_rematch_lobby(3)
    ana.type(do.SetPassword("swordfish"))
    callers = [sim.join(password=text) for text in ("swordfish", "", "wrong")]
    assert names(ana)[3:] == ["Dev"] and ben.told(nt.PasswordChanged) == [nt.PasswordChanged(True)]
    troubles = [caller.exit.trouble for caller in callers[1:]]
    assert troubles == [Trouble.PASSWORD_NEEDED, Trouble.WRONG_PASSWORD]
    assert not any(b"swordfish" in data for each in sim.machines for data in each.received)


@pytest.mark.parametrize("is_changed", [False, True])
def test_the_next_host_takes_a_password_only_for_the_lock_that_it_was_learned_under(is_changed):
    sim, (ana, ben, _) = in_a_rematch_lobby(3, password="first")
    if is_changed:
        ana.type(do.SetPassword("second"))
    ana.type(do.StepAway())
    sim.wait(1)
    dev = sim.join(at=ben, password="first", wait=3)
    assert is_knocking(dev) == is_changed
    if is_changed:
        ben.type(do.AnswerKnock(dev.key, admit=True))
        sim.wait(1)
        assert dev.troubles == [Trouble.PASSWORD_UNTESTED]
    assert names(dev) == ["Ben", "Chloé", "Dev"]


def test_a_kick_holds_against_a_key_that_stays_and_through_a_hand_over():
    sim, (ana, mal, ben) = in_a_rematch_lobby(3, password="first")
    ignore_refusals(mal)
    for command in (do.Kick(mal.key), do.SetPassword("second"), do.StepAway()):
        ana.type(command)
    sim.wait(1)
    mal.received.clear()
    ben.type(do.Say("hello"))
    sim.wait(30)
    assert names(ben) == ["Chloé"]
    assert {type(FRAMES.decode(data)) for data in mal.received} <= {Me, Refused, type(BLANK_BEAT)}


def test_a_spare_key_that_was_put_by_is_out_once_the_password_changes():
    sim, (ana, *_) = in_a_rematch_lobby(3, password="first")
    spare = sim.join("Spare", watch=True, password="first")
    spare.pause()
    sim.wait(5)
    ana.type(do.SetPassword("second"))
    spare.wake()
    spare.received.clear()
    sim.wait(20)
    assert not any(b"table" in data[:8] for data in spare.received)
    assert Trouble.LOCKED_OUT in spare.troubles


@pytest.mark.parametrize("same", ["name", "address"])
def test_after_a_kick_a_caller_with_that_name_or_address_knocks_even_at_an_open_door(same):
    sim, (ana, ben) = in_the_first_lobby(2)
    ana.type(do.Kick(ben.key))
    sim.wait(0.1)
    assert ben.exit.trouble is Trouble.KICKED
    caller = sim.add("BEN" if same == "name" else "Cleo")
    caller.address = ben.address if same == "address" else caller.address
    assert is_knocking(sim.join(machine=caller))
    ana.type(do.Unkick("Ben"))
    sim.wait(0.1)
    assert names(ana) == ["Ana", caller.name]


def test_someone_who_is_kicked_in_a_drop_out_is_told_when_they_are_back():
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    sim.network.partition([chloe], [ana, ben])
    ana.type(do.Kick(chloe.key))
    sim.wait(5)
    sim.network.heal()
    sim.wait(3)
    assert chloe.exit.trouble is Trouble.KICKED


def test_a_watcher_can_be_kicked():
    sim, (ana,) = in_the_first_lobby(1)
    wes = sim.join("Wes", watch=True)
    ana.type(do.Kick(wes.key))
    sim.wait(0.1)
    assert wes.exit.trouble is Trouble.KICKED


@pytest.mark.parametrize(
    ("address", "is_marked"),
    [("10.0.7.7", True), ("127.0.0.2", True), ("127.0.0.2", False)],
    ids=["at a guest's computer", "at the host's", "everyone at the host's"],
)
def test_seats_from_one_address_are_marked_and_a_persons_table_waits_for_enter(address, is_marked):
    sim = Sim()
    ana, ben = sim.host(machine=sim.add(attended=True), players=4), sim.add()
    if not is_marked:
        ben.address = address
    sim.join(machine=ben)
    for name in ("Mal", "Mo"):
        puppet = sim.add(name)
        puppet.address = address
        sim.join(machine=puppet)
    sim.wait(10)
    assert (ana.game is None) == is_marked
    if is_marked:
        assert (shown(ben).same_address, shown(ben).starting) == ((3, 4), Starting.ON_ENTER)
        ana.type(do.Start())
        assert sim.until(lambda: ben.prompt, 2)


def test_a_table_that_starts_by_itself_shows_its_host_each_new_seat_first():
    sim, (ana, ben) = in_the_first_lobby(2, players=3)
    sim.join()
    assert not sim.until(lambda: ana.game, limits.READING - 0.2)
    ben.type(do.AddBot())
    assert not sim.until(lambda: ana.game, 30) and shown(ana).starting is Starting.ON_ENTER


def test_a_friend_who_closed_the_window_and_joins_again_is_seated_at_once():
    sim, (ana, ben) = in_the_first_lobby(2)
    ben.crash()
    sim.wait(20)
    sim.join("Ben", wait=0.2)
    assert names(ana) == ["Ana", "Ben"]
