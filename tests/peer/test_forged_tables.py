"""Tables and claims that no honest client would send: old, forged, too many or at odds."""

import pytest

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.gossip import _body
from skull_p2p.wire import limits
from skull_p2p.wire.frames import FRAMES, Bar, Begin, Me, Member, TableNote, Win, Wish
from skull_p2p.wire.settings import Watchers
from tests.peer.tables import in_a_rematch_lobby, in_the_first_lobby, names, shown, without
from tests.simulator.sim import Sim


def sign(key, note, serial=1):
    note = note._replace(key=key.public, serial=serial)
    return note._replace(signature=key.sign(_body(note)))


def junk_bars(by):
    return tuple(Bar(bytes([n]) * 32, "", "", by) for n in range(1, limits.MAX_BARS + 1))


def drop_out(sim, mal, ana):
    sim.network.partition([mal], [ana])
    sim.wait(12)
    sim.network.heal()
    sim.wait(1.5)


def test_an_old_table_replayed_after_resume_undoes_no_kick_and_no_lock():
    sim, (ana, ben, mal) = in_the_first_lobby(3)
    old = mal.peer.gossip.latest(TableNote, ana.key)
    ana.type(do.Kick(mal.key)), ana.type(do.SetPassword("swordfish")), ana.type(do.AddBot())
    sim.wait(1)
    ana.type(do.Start())
    sim.wait(5)
    assert ben.phase == "playing" and ben.settings.lock
    ana.crash(), ben.crash()
    ben.resume()
    ben.runner.link_up(mal.key, mal.address, b"")
    ben.runner.frame(mal.key, FRAMES.encode(old))
    sim.wait(15)
    saved = ben.disk.saved.membership.table
    assert (bool(saved.settings.lock), mal.key in ben.peer.members) == (True, False)


def test_tables_of_two_earlier_members_do_not_crash_a_player():
    sim = Sim()
    ana, spare = sim.host(), sim.join("Spare")
    chloe, dev = sim.join("Chloé"), sim.join("Dev")
    sim.wait(1)
    keys, table = (ana.application.key, spare.application.key), ana.peer.members.table
    ana.crash(), spare.crash()
    sim.wait(15)
    chloe.type(do.AddBot()), sim.wait(1), chloe.type(do.Start())
    sim.wait(5)
    assert dev.phase == "playing"
    barring = table._replace(bars=(Bar(spare.key, "Spare", "", ana.key),))
    stranger = SigningKey.generate(sim.rng).public
    dev.runner.link_up(stranger, "10.0.9.9", b"")
    dev.runner.frame(stranger, FRAMES.encode(sign(keys[1], table, 10**9)))
    dev.runner.frame(stranger, FRAMES.encode(sign(keys[0], barring, 10**9)))
    assert dev.phase == "playing" and spare.key not in dev.peer.members


def test_a_watchers_late_begin_does_not_keep_a_guest_from_sitting_down():
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    mal = sim.join("Mal", watch=True, wait=4)
    lobby = mal.peer.members.table
    mal.send_frame(Begin(lobby.settings, lobby.players, late=1), ben)
    sim.wait(1)
    ana.type(do.Start())
    sim.wait(5)
    assert (ben.phase, chloe.told(nt.Tossing)) == ("playing", [])


@pytest.mark.parametrize("attended", [True, False])
def test_a_guest_who_was_away_cannot_set_the_score_and_game_of_a_host_who_had_company(attended):
    sim, (ana, mal, _) = in_the_first_lobby(3, attended=attended)
    key, table = mal.application.key, mal.peer.members.table
    mal.crash()
    sim.wait(10)
    chloe = sim.join("Dev", wait=3)
    wins = tuple(Win(bytes([n]) * 32, mal.key, "Mal") for n in range(1, 15))
    ana.runner.link_up(mal.key, mal.address, b"")
    me = FRAMES.encode(Me("Mal", "2", host=ana.key, game=b"g" * 32))
    ana.runner.frame(mal.key, FRAMES.encode(sign(key, table._replace(wins=wins, game=b"g" * 32))))
    for _ in range(30):
        ana.runner.frame(mal.key, me)
        sim.wait(1)
    assert (len(chloe.told(nt.Wins)), type(shown(ana))) == (0, nt.InLobby)


def test_a_script_takes_no_bar_on_someone_who_came_while_the_liar_was_away():
    sim, (ana, mal) = in_the_first_lobby(2, attended=False)
    key, table = mal.application.key, mal.peer.members.table
    mal.crash()
    sim.wait(10)
    chloe = sim.join("Chloé", wait=3)
    lie = table._replace(bars=(Bar(chloe.key, "Chloé", "", mal.key),))
    ana.runner.link_up(mal.key, mal.address, b"")
    ana.runner.frame(mal.key, FRAMES.encode(sign(key, lie)))
    sim.wait(3)
    assert not chloe.exit


def after_a_hand_over(sim, ana, ben):
    dev = sim.join("Dev", wait=3)
    ana.crash()
    sim.wait(60)
    return ben, dev


def after_a_short_drop_out(sim, ana, ben):
    sim.network.partition([ben], [ana])
    sim.wait(4)
    sim.network.heal()
    sim.wait(60)
    return ana, ben


def after_a_long_drop_out(sim, ana, ben):
    drop_out(sim, ben, ana)
    sim.wait(60)
    return ana, ben


def as_the_host_goes(sim, ana, ben):
    dev = sim.join("Dev", wait=10)
    ana.type(do.StepAway())
    sim.wait(3)
    return ben, dev


def in_a_short_drop_out(sim, ana, ben):
    sim.network.partition([ben], [ana])
    sim.wait(4)
    sim.network.heal()
    return ana, ben


LINKED_BY_THEN = [
    after_a_long_drop_out,
    after_a_hand_over,
    as_the_host_goes,
    after_a_short_drop_out,
]


def made_up_wins(mal):
    return tuple(Win(bytes([n]) * 32, mal.key, "Mal") for n in range(1, 15))


def hand_over_a_table(host, key, table):
    host.runner.link_up(key.public, "", b"")
    host.runner.frame(key.public, FRAMES.encode(sign(key, table, 10**7)))


def lie_on_coming_back(meanwhile, **settings):
    """Mal stays away for as long as suits him. Gives the host, and the guest whom his table bars."""
    sim, (ana, ben, mal) = in_the_first_lobby(3, attended=False, **settings)
    if meanwhile in (after_a_short_drop_out, after_a_long_drop_out, in_a_short_drop_out):
        ben, mal = mal, ben  # only the next in line to the host could have stood in
    key, table = mal.application.key, mal.peer.members.table
    mal.crash()
    sim.wait(20)
    host, guest = meanwhile(sim, ana, ben)
    lie = table._replace(wins=made_up_wins(mal), bars=(Bar(guest.key, guest.name, "", mal.key),))
    hand_over_a_table(host, key, lie)
    sim.wait(3)
    assert host.hosting and host.peer.members.table.member(mal.key).seen == 10**7
    return host, guest


@pytest.mark.parametrize("direct", [0, 1])
@pytest.mark.parametrize(
    "meanwhile",
    [*LINKED_BY_THEN, in_a_short_drop_out],
)
def test_a_liar_who_outwaits_every_link_still_cannot_set_the_score(meanwhile, direct):
    host, _ = lie_on_coming_back(meanwhile, direct=direct)
    assert host.peer.members.table.wins == ()


@pytest.mark.parametrize("meanwhile", LINKED_BY_THEN)
def test_nor_can_he_have_a_script_bar_someone_who_is_linked_to_it(meanwhile):
    host, guest = lie_on_coming_back(meanwhile)
    assert guest.key in host.peer.members and not guest.exit


def test_a_newcomer_is_no_witness_for_a_score_that_the_host_then_rejects():
    sim, (ana, mal) = in_the_first_lobby(2)
    key, table = mal.application.key, mal.peer.members.table
    mal.crash()
    sim.wait(10)
    retitled = table._replace(settings=table.settings._replace(title="X"), set_by=mal.key)
    hand_over_a_table(ana, key, retitled._replace(wins=made_up_wins(mal), set_at=10**6))
    sim.wait(10)
    ben = sim.join("Ben", wait=3)
    ana.type(do.AnswerKnock(ben.key, admit=True))
    sim.wait(1)
    ana.type(do.AnswerStandIn(ana.told(nt.HostsQuestion)[-1].changes, accept=False))
    sim.wait(2)
    assert ana.peer.members.table.wins == ()


@pytest.mark.parametrize("attended", [True, False])
def test_a_newcomers_table_changes_nothing_unasked(attended):
    sim, (ana, ben) = in_the_first_lobby(2, attended=attended)
    ben.pause()
    sim.wait(20)
    ben.wake()
    mal = sim.join("Mal", at=ana, wait=0)
    assert sim.until(lambda: mal.peer.members.includes_us, 5)
    before = ana.peer.members.table
    locked = before.settings._replace(lock=bytes(range(16)))
    lie = before._replace(settings=locked, set_by=mal.key, set_at=10**6, wins=made_up_wins(mal))
    mal.send_frame(sign(mal.application.key, lie, 10**7), ana)
    sim.wait(8)
    assert (ana.settings, ana.peer.members.table.wins) == (before.settings, ())
    assert bool(ana.told(nt.HostsQuestion)) is attended


def test_having_once_stood_in_gives_no_later_say_in_the_score():
    sim, (ana, mal, ben) = in_the_first_lobby(3)
    ana.type(do.Start())
    sim.finish()
    mal.type(do.Rematch()), ben.type(do.Rematch())
    sim.wait(70)
    assert mal.hosting
    ana.type(do.Rematch())
    sim.wait(10)
    key, table = mal.application.key, mal.peer.members.table
    mal.crash()
    sim.wait(20)
    after_a_long_drop_out(sim, ana, ben)
    hand_over_a_table(ana, key, table._replace(wins=made_up_wins(mal)))
    sim.wait(3)
    assert len(ana.peer.members.table.wins) == 1


def test_a_table_that_is_kept_unseen_until_a_hand_over_bars_nobody_who_came_since():
    sim, (ana, ben, mal) = in_the_first_lobby(3, attended=False)
    sim.network.delay = 0.01
    bars = ()

    def stay_ahead_of_anas_marks():
        if ana.peer:
            mal.send_frame(mal.signed(mal.peer.members.table._replace(bars=bars)), ben)
            sim.after(0.004, stay_ahead_of_anas_marks)

    stay_ahead_of_anas_marks()
    sim.wait(1)
    dev = sim.join("Dev", wait=3)
    bars = (Bar(dev.key, "Dev", "", mal.key),)
    sim.wait(0.5)
    ana.type(do.StepAway())
    sim.wait(8)
    assert ben.hosting and not dev.exit


def test_junk_bars_do_not_push_out_a_scripts_own_kick():
    sim, (ana, mal, dev) = in_the_first_lobby(3, attended=False)
    ana.type(do.Kick(dev.key))
    sim.wait(1)
    drop_out(sim, mal, ana)
    mal.send_frame(mal.signed(mal.peer.members.table._replace(bars=junk_bars(mal.key))), ana)
    sim.wait(3)
    assert ana.peer.members.is_barred(dev.key)


def test_a_bar_in_the_founders_name_does_not_outlast_the_hosts_no():
    sim, (ana, ben, mal, chloe, dev) = in_the_first_lobby(5)
    ana.crash()
    sim.wait(15)
    ben.pause()
    sim.wait(15)
    assert mal.hosting
    lie = mal.peer.members.table._replace(bars=(Bar(dev.key, "Dev", "", by=ana.key),))
    mal.send_frame(mal.signed(lie), chloe)
    sim.wait(0.5)
    mal.crash(), ben.wake()
    sim.wait(4)
    ben.type(do.AnswerStandIn(ben.told(nt.HostsQuestion)[-1].changes, accept=False))
    sim.wait(5)
    assert dev.name in names(ben)
    assert not chloe.peer.members.is_barred(dev.key)


def test_a_liar_cannot_flood_the_host_with_questions_nor_outrun_her_no():
    sim, (ana, mal, _) = in_a_rematch_lobby(3)
    sim.network.partition([mal], [ana])
    sim.wait(9)
    sim.network.heal()
    sim.wait(1.5)
    for n in range(300):
        table = mal.peer.members.table
        lie = table._replace(
            settings=ana.settings._replace(title=f"T{n}"), set_by=mal.key, set_at=2**62
        )
        mal.send_frame(mal.signed(lie), ana)
        sim.wait(0.1)
    questions = ana.told(nt.HostsQuestion)
    assert len(questions) == 1
    ana.type(do.AnswerStandIn(questions[0].changes, accept=False))
    sim.wait(120)
    mal.send_frame(mal.signed(lie), ana)
    sim.wait(5)
    assert ana.told(nt.HostsQuestion)[1:] == [nt.HostsQuestion(None)] and not ana.troubles


def test_an_earlier_member_cannot_cut_the_links_between_a_games_players():
    sim = Sim()
    mal, ben, chloe = sim.host(), sim.join(), sim.join()
    sim.wait(1)
    mal.crash()
    sim.wait(15)
    ben.type(do.AddBot()), sim.wait(1), ben.type(do.Start())
    sim.wait(5)
    link = ben.peer.links.get(chloe.key)
    for _ in range(2):
        chloe.runner.link_up(mal.key, mal.address, b"")
        for n in range(30):
            chloe.runner.frame(mal.key, FRAMES.encode(Me("Mal", "2", host=mal.key, willing=n % 2)))
        sim.wait(0.05)
    assert ben.peer.links.is_up(link)


def test_other_members_tables_do_not_overfill_a_new_links_queue():
    sim = Sim()
    ana = sim.host()
    key, name = bytes(32), "x" * 96
    big = ana.peer.members.table._replace(
        members=(Member(key, name, 1, 2**62, Wish.AWAY, "x" * 16, 1),) * 64,
        bars=(Bar(key, name, "x" * 15, key),) * 64,
        wins=(Win(key, key, name),) * 60,
    )
    for _ in range(55):
        spare = SigningKey.generate(sim.rng)
        ana.runner.link_up(spare.public, "10.0.9.9", b"")
        ana.runner.frame(spare.public, FRAMES.encode(Me("Wes", "2", Wish.WATCH, host=ana.key)))
        for _ in range(3):
            sim.wait(0.8)
            ana.runner.frame(spare.public, FRAMES.encode(Me("Wes", "2", Wish.WATCH, host=ana.key)))
        data = FRAMES.encode(sign(spare, big))
        assert len(data) <= limits.MAX_FRAME
        ana.runner.frame(spare.public, data)
        ana.runner.link_down(spare.public)
    ben = sim.join(wait=4)
    assert sum(map(len, ben.received)) < 1024 * 1024


def test_a_later_members_table_counts_for_nothing_when_the_host_is_caught_cheating():
    sim, (ana, _, chloe, mal) = in_the_first_lobby(4)
    spare = SigningKey.generate(sim.rng).public
    table = mal.peer.members.table
    ana.pause()
    mal.send_frame(
        mal.signed(table._replace(members=(*table.members, Member(spare, "Spy")))), chloe
    )
    sim.wait(0.2)
    chloe.peer.members.bar_cheats([ana.key])  # as `Evening.settle` does on evidence
    chloe.tick()
    assert spare not in chloe.peer.members


def test_a_host_cannot_give_a_win_that_we_saw_to_another_name():
    sim, (ana, ben, _) = in_a_rematch_lobby(3)
    before, table = ben.told(nt.Wins)[-1], ana.peer.members.table
    renamed = tuple(each._replace(name="Mal") for each in table.members)
    ana.send_frame(ana.signed(table._replace(members=renamed)), ben)
    sim.wait(0.5)
    assert ben.told(nt.Wins)[-1] == before


def test_a_short_drop_out_in_the_first_lobby_does_not_let_a_later_guest_end_a_program():
    sim, (ana, ben, mal) = in_the_first_lobby(3)
    sim.network.partition([ben], [ana, mal])
    sim.wait(4)
    for _ in range(10):
        mal.type(do.AddBot())
    sim.wait(1)
    sim.network.heal()
    sim.wait(5)
    assert not ben.exit


def test_two_hosts_with_different_orders_do_not_answer_each_others_tables_for_ever():
    sim, (mal, ben, chloe) = in_the_first_lobby(3)
    table = mal.peer.members.table
    first, second, third = table.members
    key = mal.application.key  # two tables with one serial, so that neither replaces the other
    mal.send_frame(sign(key, table, 10**9), ben)
    mal.send_frame(sign(key, table._replace(members=(first, third, second)), 10**9), chloe)
    sim.wait(0.1)
    mal.crash()
    sim.wait(11)
    before = ben.peer.gossip.serial
    sim.wait(4)
    signed = ben.peer.gossip.serial - before
    assert signed < 20


def test_the_only_other_member_cannot_bring_back_a_score():
    sim, (ana, mal) = in_the_first_lobby(2)
    key, table = mal.application.key, mal.peer.members.table
    mal.crash()
    sim.wait(10)
    wins = tuple(Win(bytes([n]) * 32, mal.key, "Mal") for n in range(1, 15))
    ana.runner.link_up(mal.key, mal.address, b"")
    ana.runner.frame(mal.key, FRAMES.encode(sign(key, table._replace(wins=wins))))
    sim.wait(5)
    assert not ana.told(nt.Wins)


def test_a_short_lock_and_a_wish_that_only_a_host_may_give_are_malformed():
    settings = Sim().host().settings._replace(lock=b"x")
    for frame in (Begin(settings, (), 0), Me(wish=Wish.AWAY)):
        with pytest.raises(Malformed):
            FRAMES.decode(FRAMES.encode(frame))


def test_a_watcher_takes_the_settings_of_a_game_from_the_host():
    sim, (ana, mal, _) = in_the_first_lobby(3)
    wes = sim.join("Wes", watch=True, wait=4)
    lobby = mal.peer.members.table
    ana.rewrite = without(b"begin")
    mal.send_frame(Begin(lobby.settings._replace(watchers=Watchers.NO), lobby.players, 0), wes)
    ana.type(do.Start())
    sim.wait(4)
    assert (wes.phase, wes.settings.watchers) == ("watching", Watchers.YES)
