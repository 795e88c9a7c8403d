import pytest

from skull_p2p.crypto import curve
from skull_p2p.peer import commands
from skull_p2p.peer import notices as nt
from skull_p2p.peer.effects import Send
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Over
from skull_p2p.wire.frames import FRAMES, Entrant, Me, Wish
from skull_p2p.wire.limits import MAX_STRANGERS, MAX_WATCHERS
from skull_p2p.wire.settings import Watchers
from tests.scribe import audit_bytes
from tests.simulator.sim import Sim


def names(machine):
    return [player.name for player in machine.told(nt.InLobby)[-1].players]


def is_result(effect):
    return isinstance(effect, Send) and b"result" in effect.data[:8]


def test_a_guest_and_their_bots_leave_the_lobby_together():
    sim = Sim()
    ana, ben, _ = sim.host(), sim.join(), sim.join()
    ben.type(commands.AddBot())
    sim.wait(0.1)
    assert names(ana) == ["Ana", "Ben", "Chloé", "Thorn"]
    ben.type(commands.GiveUp())
    sim.wait(0.1)
    assert names(ana) == ["Ana", "Chloé"]


def test_a_name_that_nobody_chose_takes_a_number_and_a_chosen_one_is_refused():
    sim = Sim()
    ana = sim.host()
    sim.join("Ana", may_number=True)
    assert names(ana) == ["Ana", "Ana 2"]
    assert sim.join("ána").exit.trouble is Trouble.NAME_TAKEN


def test_a_kicked_bot_leaves_its_runner():
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    ben.type(commands.AddBot())
    sim.wait(0.1)
    ana.type(commands.Kick(*ben.application.bots))
    sim.wait(0.1)
    assert (names(ana), ben.troubles) == (["Ana", "Ben"], [Trouble.BOT_REMOVED])


def test_a_new_bot_takes_no_name_that_is_kept_for_someone_on_the_result():
    sim = Sim()
    ana, ben = sim.table(people=2, bots=2)
    sim.finish()
    ben.type(commands.Rematch())
    sim.wait(1)
    ben.type(commands.AddBot())
    sim.wait(1)
    assert len(names(ben)) == 2 and not ben.troubles and ana.phase == "finished"


def test_a_bot_with_a_weak_or_borrowed_key_gets_no_seat():
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    bots = (Entrant("Weak", curve.IDENTITY), Entrant("Twin", ana.key))
    ben.send_frame(Me("Ben", "2", Wish.SEAT, bots=bots, host=ana.key), ana)
    sim.wait(0.1)
    assert names(ana) == ["Ana", "Ben"]


def test_a_watcher_gives_up_on_a_lobby_whose_host_has_vanished():
    sim = Sim()
    ana, ben = sim.host(), sim.join(watch=True)
    ana.crash(power_cut=True)
    sim.wait(40)
    assert (ben.troubles, ben.exit.trouble) == ([Trouble.HOST_AWAY], Trouble.HOST_GONE)


def test_a_withheld_toss_value_is_waited_for_by_name_and_the_next_toss_uses_fresh_values():
    sim = Sim()
    ana, ben, chloe = sim.host(), sim.join(), sim.join()
    chloe.rewrite = lambda effects: [
        e for e in effects if not (isinstance(e, Send) and b"reveal" in e.data)
    ]
    ana.type(commands.Start())
    sim.wait(2)
    first_game, first_seed = ben.disk.saved.game, ben.disk.saved.seed
    assert ben.told(nt.Tossing)[-1].missing == ("Chloé",)

    sim.wait(10)
    assert ana.troubles == ben.troubles == [Trouble.TOSS_BROKEN]
    assert (sorted(names(ben)), ben.disk.saved.game) == (["Ana", "Ben"], first_game)
    # Chloé alone has every value, so she is past the toss, where the others can only tell her.
    sim.wait(4)
    assert chloe.told(nt.LeftBehind) == [nt.LeftBehind(True)]
    ana.type(commands.AddBot())
    ana.type(commands.Start())
    sim.wait(1)
    assert ben.disk.saved.game != first_game and ben.disk.saved.seed != first_seed
    assert len(ben.disk.games) == 1
    sim.finish(ana, ben)


def test_a_rematch_waits_for_the_host_to_ask_and_says_so():
    sim = Sim()
    ana, ben, chloe = sim.table()
    sim.finish()
    for guest in (ben, chloe):
        guest.type(commands.Rematch())
    sim.wait(1)
    assert (sorted(names(ben)), ben.told(nt.InLobby)[-1].waiting_for) == (["Ben", "Chloé"], "Ana")
    ana.type(commands.Rematch())
    sim.wait(1)
    assert len({started.roster.game for started in chloe.told(nt.Started)}) == 2


def test_with_no_direct_links_a_rematch_still_outlives_the_host():
    sim = Sim()
    ana, *guests = sim.table(people=4, direct=0)
    sim.finish()
    ana.type(commands.GiveUp())
    for guest in guests:
        guest.type(commands.Rematch())
    sim.wait(3)
    assert names(guests[2])[0] == "Ben" and len(names(guests[2])) == 3
    guests[0].type(commands.Start())
    sim.finish(*guests)


def test_a_player_who_missed_the_end_gets_it_during_the_next_game():
    sim = Sim(2)
    ana, ben, chloe, dev = sim.table(people=4)
    for machine in (ana, ben, chloe):
        machine.rewrite = lambda effects: [
            e for e in effects if not (is_result(e) and e.to == dev.key)
        ]
    dev.on_effect = lambda effect: is_result(effect) and dev.crash()
    sim.autoplay()
    assert sim.until(lambda: ben.game.ended and chloe.game.ended and ana.game.ended)
    for machine in (ana, ben, chloe):
        machine.on_notice, machine.rewrite = lambda notice: None, lambda effects: effects
        machine.type(commands.Rematch())
    sim.wait(1)
    ana.type(commands.Start())
    dev.on_effect = lambda effect: None
    assert audit_bytes(dev.disk.transcript).verdict == "unfinished"
    dev.resume()
    sim.wait(2)
    assert dev.told(Over) == ana.told(Over) != []


def test_a_watcher_keeps_watching_through_another_seat_when_the_host_goes():
    sim = Sim()
    ana, *guests = sim.table(people=4)
    wes = sim.join("Wes", watch=True)
    ana.type(commands.GiveUp())
    sim.finish(*guests, wes)
    assert wes.told(Over) == guests[0].told(Over)


def test_a_table_with_no_watchers_sends_a_stranger_nothing_of_the_game():
    sim = Sim()
    sim.table(watchers=Watchers.NO)
    for stranger in (sim.join("Wes", watch=True), sim.join("Late")):
        assert stranger.exit.trouble is Trouble.NO_WATCHERS
        assert not any(b"move" in data[:6] for data in stranger.received)


@pytest.mark.parametrize("text", ["", "\x1b", "x" * 201])
def test_talk_that_is_empty_or_too_long_is_refused(text):
    ana = Sim().host()
    ana.type(commands.Say(text))
    assert (ana.troubles, ana.told(nt.Said)) == ([Trouble.BAD_TEXT], [])


def test_talk_is_rate_limited_and_cannot_be_forged_or_replayed():
    sim = Sim()
    ana, ben, chloe = sim.table(direct=0)
    for number in range(25):
        ben.type(commands.Say(str(number)))
    sim.wait(0.5)
    assert (len(chloe.told(nt.Said)), ben.troubles) == (20, [Trouble.TOO_FAST] * 5)
    chat = next(FRAMES.decode(data) for data in ana.received if b"chat" in data[:6])
    for forged in (chat, chat._replace(serial=chat.serial + 99, text="I give up")):
        sim.network.send(ana, chloe.key, FRAMES.encode(forged))
    sim.wait(0.1)
    assert len(chloe.told(nt.Said)) == 20


def test_watchers_and_links_that_ask_for_nothing_cannot_keep_a_friend_out():
    sim = Sim()
    ana = sim.host()
    watchers = [sim.join(f"W{number}", watch=True) for number in range(MAX_WATCHERS + 1)]
    for number in range(100):
        ana.runner.link_up(bytes([number]) * 32, "10.0.0.99", b"")
    assert len([*ana.peer.links]) == MAX_WATCHERS + MAX_STRANGERS
    sim.join("Ben")
    assert (names(ana), watchers[-1].exit.trouble) == (["Ana", "Ben"], Trouble.CROWDED)
