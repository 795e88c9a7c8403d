"""Modified clients that sign nothing illegal, but try to stall, eject or undo."""

import pytest

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger.actions import Pass
from skull_p2p.ledger.audit import compare
from skull_p2p.ledger.records import MAX_VOTES, Vote, signed
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import AddBot, Drop, GiveUp, Rematch, Say, Start
from skull_p2p.peer.effects import Exit, OpenGame, Send
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Dropped
from skull_p2p.rules.moves import Face, Place
from skull_p2p.wire.frames import FRAMES, NO_GAME, Beat, Begin, Entrant, Me, Poll, Refused, Wish
from skull_p2p.wire.settings import Watchers
from tests.scribe import Scribe, audit_bytes
from tests.simulator.sim import Sim
from tests.simulator.witness import shared_checks


def voted_out(sim, seat, *voters):
    for voter in voters:
        voter.type(Drop((seat,)))
        sim.wait(1)
    return sim.until(lambda: all(Dropped(seat) in voter.notices for voter in voters), within=5)


def test_a_wish_to_drop_everyone_else_does_not_shield_its_author():
    sim = Sim()
    ana, ben, mallory = sim.table()
    mallory.peer.gossip.publish(Poll(mallory.key, 0, ana.game.referee.game, (1, 2), ()))
    sim.wait(2)
    mallory.crash()
    assert ana.told(nt.Voted)[0].seats == (1, 2) and voted_out(sim, 3, ana, ben)


def test_a_link_that_keeps_coming_and_going_does_not_veto_its_own_drop():
    sim = Sim()
    ana, ben, mallory = sim.table()

    def flap():
        for link in mallory.peer.links:
            mallory.peer.links.close(link)
        mallory.tick()
        sim.after(0.5, flap)

    sim.after(0.1, flap)
    assert any(voted_out(sim, 3, ana, ben) for _ in range(2)) and ana.told(nt.Back)


def test_nobody_can_use_up_the_votes_and_whoever_tries_can_be_dropped():
    sim = Sim()
    ana, ben, mallory = sim.table()
    game, key = mallory.game, mallory.game.secrets[3].key
    mallory.send_frame(
        signed(Vote(game.referee.game, 3, game.log.head, 2**62, (1, 2, 3)), key), ana, ben
    )
    sim.wait(1)
    assert not ana.game.votes.frozen
    for _ in range(MAX_VOTES // 2 + 5):
        game.sign(
            Vote(game.referee.game, 3, game.log.head, game.referee.highest_vote + 1, (1, 2, 3))
        )
        mallory.tick()
        sim.wait(0.1)
    assert ben.troubles[-2:] == [Trouble.MANY_VOTES, Trouble.OUT_OF_VOTES]
    assert len(ana.game.referee.conduct[1].votes) == MAX_VOTES // 4
    assert voted_out(sim, 3, ana, ben)


def test_past_the_toss_the_host_cannot_send_a_guest_back_to_the_lobby():
    sim = Sim()
    ana, ben, _ = sim.table()
    for frame in (
        Beat(NO_GAME, NO_GAME, ()),
        Refused("name-taken", ben.key),
        Refused("kicked", ben.key),
    ):
        ana.send_frame(frame, ben)
    sim.wait(1)
    assert not ben.troubles and ben.disk.saved
    sim.finish()


def test_a_stranger_cannot_take_a_players_name_or_key_before_the_rematch():
    sim = Sim()
    players = sim.table(bots=1)
    ana, ben, chloe = players
    visitor = sim.join("Wes")
    bots = (
        Entrant("A", ana.key),
        Entrant("B", ben.key),
        Entrant("chloe", visitor.key[::-1]),
        Entrant("Bones", chloe.key),
    )
    visitor.send_frame(Me("Wes", "2", Wish.SEAT, bots=bots, host=ana.key), ana)
    visitor.rewrite = lambda effects: [effect for effect in effects if not isinstance(effect, Exit)]
    sim.finish(*players)
    for player in players:
        player.type(Rematch())
    sim.wait(1)
    assert all(player.peer and not player.troubles for player in players)
    assert {player.name for player in ben.game.roster.players} == {
        "Ana",
        "Ben",
        "Chloé",
        "Bones",
        "Wes",
    }


def test_a_fellow_player_cannot_take_the_name_of_the_next_host():
    sim = Sim()
    ana, ben, chloe = sim.table()
    chloe.send_frame(Me("Ben", "2", Wish.SEAT, host=ben.key), ben)
    sim.finish()
    ben.type(Rematch())
    ana.crash()
    sim.wait(12)
    assert ben.told(nt.InLobby)[-1].hosting and ben.told(nt.InLobby)[-1].seat == 1


def test_a_host_cannot_fill_a_guests_disk_with_made_up_games():
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    opened = []
    ben.on_effect = lambda effect: opened.append(effect) if isinstance(effect, OpenGame) else None
    players = Scribe().roster.players
    for number in range(200):
        begin = Begin(ana.settings._replace(turn_ms=number), players, 1)
        for frame in (ana.signed(ana.peer.members.table._replace(game=begin.roster.game)), begin):
            ana.send_frame(frame, ben)
    sim.wait(1)
    assert len(opened) == 60 and ben.troubles == [Trouble.TOO_MANY_GAMES]


def test_a_made_up_copy_in_which_they_cheated_takes_no_win_away_from_a_loser_or_a_dropped_seat():
    game = Scribe(1, seats=4).automatic()
    early = game.log
    made_up = {
        seat: audit_bytes(game.transcript(game.message(seat, Pass(), early))) for seat in game.keys
    }
    game.drop(4)
    real = audit_bytes(game.finish().transcript())
    loser = real.winner % 3 + 1

    def verdict(seat):
        report = compare([made_up[seat], real])
        return report.verdict, report.culprit, report.winner

    assert verdict(4) == ("fair", None, real.winner)
    assert verdict(loser) == ("cheated", loser, real.winner)
    assert verdict(real.winner) == ("cheated", real.winner, None)


@pytest.mark.parametrize("finished", [False, True], ids=["in a game", "on the result"])
def test_no_lobby_frame_from_the_host_ends_a_players_program_or_takes_their_bot(finished):
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    ben.type(AddBot())
    sim.wait(0.1)
    ana.type(Start())
    sim.wait(1)
    if finished:
        sim.finish()
    settings, players = ana.settings, ana.game.roster.players
    spoilt = (players[0]._replace(name="x:"), *players[1:])
    refusals = [Refused("kicked", player.key) for player in players[1:]]
    begin = Begin(settings, spoilt, 0)
    table = ana.peer.members.table._replace(players=spoilt, game=begin.roster.game)
    for frame in (ana.signed(table), begin, *refusals):
        ana.send_frame(frame, ben)
    sim.wait(1)
    assert (ben.exit, ben.troubles) == (None, [])


def spoil_votes(sim, machine, times=MAX_VOTES - 1):
    """Vote on the log before the last, with the next number, and sign nothing else."""
    game = machine.game
    game.votes.next_vote = lambda *_: None
    base, stay = game.referee.best.parent, tuple(sorted(game.presence.expected))
    for _ in range(times):
        game.sign(
            Vote(game.referee.game, game.seat, base.head, game.referee.highest_vote + 1, stay)
        )
        machine.tick()
        sim.wait(0.03)


def in_round_one(people):
    sim = Sim()
    machines = sim.table(people=people)
    for machine in machines:
        machine.type(Place(Face.FLOWER))
    sim.wait(1)
    # The log before the last is then one on which the spoilers have signed nothing later.
    leader = next(machine for machine in machines if machine.prompt)
    leader.type(Place(Face.FLOWER))
    sim.wait(1)
    return sim, machines


def test_votes_that_keep_a_spoiler_while_a_leave_is_pending_leave_enough_to_drop_them():
    sim, (ana, ben, mallory, dan) = in_round_one(4)
    mallory.game.votes.next_vote = lambda *_: None
    dan.type(GiveUp())
    sim.wait(0.5)
    spoil_votes(sim, mallory)
    assert Trouble.OUT_OF_VOTES in ana.troubles and ana.told(nt.Status)[-1].stuck
    assert voted_out(sim, 3, ana, ben)


@pytest.mark.slow
def test_three_spoilers_who_each_use_up_every_vote_that_keeps_them_are_dropped_in_turn():
    sim, machines = in_round_one(7)
    honest, spoilers = machines[:4], machines[4:]
    for spoiler in spoilers:
        spoiler.game.votes.next_vote = lambda *_: None
    with shared_checks():
        for count, spoiler in enumerate(spoilers):
            game = spoiler.game
            stay = (1, 2, 3, 4, *range(5 + count, 8))
            for _ in range(60):
                number = game.referee.highest_vote + 1
                game.sign(
                    Vote(game.referee.game, game.seat, game.referee.best.parent.head, number, stay)
                )
                spoiler.tick()
                sim.wait(0.03)
            for machine in machines:
                if machine.seat in stay and machine is not spoiler:
                    machine.type(Drop((spoiler.seat,)))
            sim.wait(1)
    assert all(len(machine.told(Dropped)) == 3 for machine in honest)
    assert len(honest[0].game.referee.conduct[1].votes) > 50 + 37 + 28


def test_votes_that_reach_only_one_player_get_nobody_named():
    sim, (ana, _, mallory) = in_round_one(3)
    mallory.rewrite = lambda effects: [
        e
        for e in effects
        if not (isinstance(e, Send) and e.to == ana.key and b"vote" in e.data[:6])
    ]
    spoil_votes(sim, mallory, 35)
    (warning,) = ana.told(nt.Troubled)
    assert warning.trouble is Trouble.MANY_VOTES
    assert not any(m.name in warning.message for m in sim.machines)


def test_votes_that_come_out_of_order_wear_out_no_honest_seat_alone():
    sim, (ana, ben, mallory) = in_round_one(3)
    game = mallory.game
    game._sign_next = lambda: False

    def thaw(number):
        vote = Vote(game.referee.game, 3, base.head, number, (1, 2, 3))
        return signed(vote, game.secrets[3].key)

    for number in range(1, 56, 2):
        base = ana.game.referee.best
        mallory.send_frame(thaw(number + 1), ben)
        mallory.send_frame(thaw(number), ana)
        sim.wait(0.2)
    sim.wait(2)
    assert not ana.game.referee.faults
    assert set(ana.troubles) == set(ben.troubles) == {Trouble.MANY_VOTES, Trouble.OUT_OF_VOTES}
    for machine in (ana, ben):
        status = machine.told(nt.Status)[-1]
        assert set(status.waiting) <= {3}
    assert voted_out(sim, 3, ana, ben)


def test_a_stranger_with_ten_bots_takes_no_seat_from_the_last_games_players():
    sim = Sim()
    players = sim.table()
    visitor = sim.join("Wes")
    bots = tuple(Entrant(f"Bot {n}", SigningKey.generate(sim.rng).public) for n in range(10))
    visitor.send_frame(Me("Wes", "2", Wish.SEAT, bots=bots, host=players[0].key), players[0])
    sim.finish(*players)
    for player in players:
        player.type(Rematch())
    sim.wait(1)
    seated = [player.name for player in players[0].game.roster.players]
    assert (seated[:4], len(seated)) == (["Ana", "Ben", "Chloé", "Wes"], 12)


def test_a_link_that_asks_for_nothing_hears_nothing_however_often_it_calls():
    sim = Sim()
    players = sim.table(watchers=Watchers.NO)
    stranger = sim.add("Wes")
    stranger.boot()
    sim.autoplay(*players, pace=0.5)
    for _ in range(6):
        for player in players:
            sim.network.connect(stranger, player)
            player.type(Say("hello"))
        sim.wait(3)
    blank = {Beat(NO_GAME, NO_GAME, ()), Me(willing=1), Me(host=players[0].key, willing=1)}
    assert set(map(FRAMES.decode, stranger.received)) == blank


def test_a_host_cannot_make_a_guests_bot_seem_to_stall():
    sim = Sim()
    ana, ben = sim.host(bot_ms=3_600_000), sim.join()
    ben.type(AddBot())
    sim.wait(0.1)
    ana.type(Start())
    assert sim.until(lambda: ana.game.log.length == 2 and 3 in ana.game.log.messages, within=5)


@pytest.mark.parametrize("people", [5, 7])
def test_spoilers_who_each_speak_for_another_are_dropped_together(people):
    sim = Sim()
    machines = sim.table(people)
    honest, spoilers = machines[: people // 2 + 1], machines[people // 2 + 1 :]
    for spoiler in spoilers:

        def keep_the_others(notice, spoiler=spoiler):
            if isinstance(notice, nt.Voted) and notice.seats and spoiler.seat not in notice.seats:
                keep = Poll(spoiler.key, 0, spoiler.game.referee.game, (), notice.seats)
                spoiler.peer.gossip.publish(keep)
                sim.after(0.01, spoiler.tick)

        spoiler.on_notice = keep_the_others
    seats = [spoiler.seat for spoiler in spoilers]
    with shared_checks():
        for person in honest:
            person.type(Drop(tuple(seats)))
        sim.wait(1)
    assert all([each.seat for each in person.told(Dropped)] == seats for person in honest)
