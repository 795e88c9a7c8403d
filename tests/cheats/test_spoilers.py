"""Modified clients that sign nothing illegal, but try to stall, eject or undo."""

import pytest

from skull_p2p.ledger.actions import Pass
from skull_p2p.ledger.audit import compare
from skull_p2p.ledger.records import MAX_VOTES, Vote, signed
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import AddBot, Drop, Rematch, Start
from skull_p2p.peer.effects import Exit, OpenGame
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Dropped
from skull_p2p.wire.frames import FRAMES, NO_GAME, Beat, Begin, Entrant, Lobby, Refused, Sit
from tests.scribe import Scribe, audit_bytes
from tests.simulator.sim import Sim


def send(sim, sender, frame, *targets):
    for target in targets:
        sim.network.send(sender, target.key, FRAMES.encode(frame))


def voted_out(sim, seat, *voters):
    for voter in voters:
        voter.type(Drop(seat))
        sim.wait(1)
    return sim.until(lambda: all(Dropped(seat) in voter.notices for voter in voters), within=5)


def test_a_wish_to_drop_everyone_else_does_not_shield_its_author():
    sim = Sim()
    ana, ben, mallory = sim.table()
    mallory.peer.gossip.wish(ana.game.referee.game, (1, 2), ())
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
    send(
        sim,
        mallory,
        signed(Vote(game.referee.game, 3, game.log.head, 2**62, (1, 2, 3)), key),
        ana,
        ben,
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
        send(sim, ana, frame, ben)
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
    send(sim, visitor, Sit("Wes", bytes(16), bots), ana)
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
    send(sim, chloe, Sit("Ben", bytes(16), ()), ben)
    sim.finish()
    ben.type(Rematch())
    ana.crash()
    sim.wait(1)
    assert ben.told(nt.InLobby)[-1].hosting and ben.told(nt.InLobby)[-1].seat == 1


def test_a_host_cannot_fill_a_guests_disk_with_made_up_games():
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    opened = []
    ben.on_effect = lambda effect: opened.append(effect) if isinstance(effect, OpenGame) else None
    players = Scribe().roster.players
    for number in range(200):
        send(sim, ana, Begin(ana.peer.evening.settings._replace(turn_ms=number), players, 1), ben)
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
    settings, players = ana.peer.evening.settings, ana.game.roster.players
    spoilt = (players[0]._replace(name="x:"), *players[1:])
    refusals = [Refused("kicked", player.key) for player in players[1:]]
    for frame in (Lobby(settings, spoilt), Begin(settings, spoilt, 0), *refusals):
        send(sim, ana, frame, ben)
    sim.wait(1)
    assert (ben.exit, ben.troubles) == (None, [])
