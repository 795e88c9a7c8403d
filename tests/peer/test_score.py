"""What I saw, I keep. For the rest I take the host's word, if I can have missed a game."""

from collections import Counter

import pytest

from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Over
from skull_p2p.rules.moves import Bid, Face, Pass, Place
from skull_p2p.wire.frames import Member, Win
from skull_p2p.wire.score import Score
from tests.console.seen import Plain
from tests.peer.tables import accept_whatever_is_asked, in_the_first_lobby, question, shown


def winners(machine):
    return [name for wins in machine.told(nt.Wins)[-1:] for _, name in wins.games]


def said(machine, command):
    """What a console that has had all of this machine's notices answers."""
    return " ".join(Plain(*machine.notices).type(command))


def play_for(sim, winner, *machines):
    """The seat with this name bids for every disc, and nobody puts a skull down."""
    ended = [len(machine.told(Over)) for machine in machines]
    for _ in range(400):
        if all(len(each.told(Over)) > before for each, before in zip(machines, ended, strict=True)):
            return
        for machine in machines:
            moves = machine.prompt.moves if machine.prompt else ()
            bids = [move for move in moves if isinstance(move, Bid)]
            liked = [Pass(), *bids[:1], Place(Face.FLOWER), *moves]
            if moves and machine.game.roster.player(machine.prompt.seat).name == winner:
                liked = [*bids[-1:], Place(Face.FLOWER), *moves]
            if moves:
                machine.type(next(move for move in liked if move in moves))
        sim.wait(0.05)
    raise AssertionError("the game did not end")


def rematch(sim, *machines):
    for machine in machines:
        machine.type(do.Rematch())
    sim.wait(2)


def a_game(sim, winner, *machines):
    """The first of `machines` hosts it, and all are back in the lobby afterwards."""
    machines[0].type(do.Start())
    play_for(sim, winner, *machines)
    rematch(sim, *machines)


def test_a_host_who_was_dropped_and_comes_back_in_the_next_game_counts_both():
    sim, (ana, *others) = in_the_first_lobby(4, match=2)
    ana.type(do.Start())
    sim.wait(5)
    ana.crash()
    sim.wait(15)
    for machine in others:
        machine.type(do.Drop((1,)))
    play_for(sim, "Ben", *others)
    rematch(sim, *others)
    others[0].type(do.Start())
    sim.wait(5)
    ana.resume(at=others[0])
    accept_whatever_is_asked(sim, ana)
    play_for(sim, "Ben", ana, *others)
    for machine in sim.machines:
        assert winners(machine) == ["Ben", "Ben"]
        assert machine.told(nt.MatchWon) == [nt.MatchWon("Ben", {"Ben": 2})]


@pytest.mark.parametrize("attended", [True, False])
@pytest.mark.parametrize("place", [0, 2], ids=["host", "guest"])
def test_a_game_that_we_called_off_and_the_others_finished_counts(attended, place):
    sim, others = in_the_first_lobby(4, attended=attended)
    others[0].type(do.Start())
    sim.wait(5)
    hasty = others.pop(place)
    sim.network.partition([hasty], others)
    sim.wait(5)
    hasty.type(do.Abandon())
    sim.network.heal()
    sim.wait(2)
    for machine in others:
        machine.type(do.Drop((place + 1,)))
    play_for(sim, "Ben", *others)
    rematch(sim, *others)
    assert [winners(machine) for machine in sim.machines] == [["Ben"]] * 4
    assert [each.winners for each in hasty.told(nt.Missed)] == [("Ben",)]
    assert not hasty.told(nt.HostsQuestion)


def test_a_host_who_answers_only_after_the_game_has_ended_is_asked_about_its_winner():
    sim, (ana, *others) = in_the_first_lobby(4)
    ana.pause()
    sim.wait(15)
    others[0].type(do.Start())
    sim.wait(5)
    ana.wake()
    sim.wait(3)
    assert question(ana).began_a_game and question(ana).ours == question(ana).theirs
    play_for(sim, "Dev", *others)
    rematch(sim, *others)
    accept_whatever_is_asked(sim, ana)
    assert winners(ana) == ["Dev"] and len(shown(ana).players) == 4


def test_a_guest_who_slept_through_a_game_takes_the_hosts_word_and_is_told():
    sim, (*others, dev) = in_the_first_lobby(4, match=2)
    a_game(sim, "Ben", *others, dev)
    dev.pause()
    sim.wait(5)
    a_game(sim, "Ben", *others)
    dev.wake()
    sim.wait(3)
    assert dev.told(nt.Missed) == [nt.Missed(("Ben",), teller="Ana", champion="Ben")]
    assert "Ana says that Ben won 1 game that this screen did not see. Ben takes" in said(
        dev, "history"
    )


def lie(sim, mal, victim, **changes):
    mal.send_frame(mal.signed(mal.peer.members.table._replace(**changes)), victim)
    sim.wait(1)


@pytest.mark.parametrize("people", [2, 3])
@pytest.mark.parametrize("how", ["reordered", "made up", "left out", "moved"])
def test_a_host_cannot_change_the_games_that_everyone_saw(how, people):
    sim, machines = in_the_first_lobby(people, match=2)
    mal, ben = machines[:2]
    if people == 2:
        ben.type(do.Share("Cy"))
        sim.wait(4)
    for winner in ("Ana", "Ben", "Ben"):
        a_game(sim, winner, *machines)
    told, (first, second, third) = ben.told(nt.Wins), mal.peer.members.table.wins
    wins = {
        "reordered": (second, third, first),
        "made up": (first, second, third, Win(b"x" * 32, mal.key, "Ana")),
        "left out": (first, second),
        "moved": (first, second, third._replace(key=mal.key, name="Ana")),
    }[how]
    mal.peer.members.score = Score(wins)
    mal.peer._score.settle = lambda *_: None
    lie(sim, mal, ben, wins=wins)
    assert ben.told(nt.Wins) == told
    while question(mal):
        mal.type(do.AnswerStandIn(question(mal), accept=False))
    sim.wait(1)
    a_game(sim, "Ana", *machines)
    assert [each.winner for each in ben.told(nt.MatchWon)] == ["Ben"]


def test_a_host_cannot_wipe_a_match_unseen():
    sim, (mal, ben, _) = in_the_first_lobby(3, match=2)
    a_game(sim, "Ben", *sim.machines)
    mal.type(do.Start())
    sim.wait(2)
    for match in (3, 2):
        lie(sim, mal, ben, settings=mal.settings._replace(match=match))
    play_for(sim, "Ben", *sim.machines)
    assert ben.told(nt.MatchWon) and "starts again" not in said(ben, "history")
    lie(sim, mal, ben, settings=mal.settings._replace(match=3))
    assert "starts again at nil" in said(ben, "history")


def test_a_host_cannot_take_the_win_of_a_friend_who_shares_a_computer():
    sim, (mal, ben) = in_the_first_lobby(2)
    ben.type(do.Share("Cy"))
    sim.wait(4)
    a_game(sim, "Cy", mal, ben)
    (cy,) = ben.application.bots
    lie(sim, mal, ben, members=(*mal.peer.members.table.members, Member(cy, "Mal")))
    assert winners(ben) == ["Cy"]


@pytest.mark.parametrize(("before", "after"), [(3, 2), (2, 3)])
def test_a_change_of_match_starts_at_nil_on_every_screen_and_leaves_the_evenings_wins(
    before, after
):
    sim, machines = in_the_first_lobby(3, match=before, door=0)
    ana = machines[0]
    for _ in range(before):
        a_game(sim, "Ana", *machines)
    ana.configure(match=after)
    sim.wait(1)
    assert "In this match" not in said(machines[1], "score")
    a_game(sim, "Ben", *machines)
    ana.type(do.Start())
    sim.wait(2)
    ana.crash()
    ana.resume()
    dev = sim.join("Dev", wait=5)
    for machine in (*machines, dev):
        score = said(machine, "score")
        assert "In this match, Ben has won 1 game." in score, machine
        assert f"Ana has won {before} games" in score


def test_names_that_fold_alike_add_up():
    sim, (ana, ben, chloe) = in_the_first_lobby(3, door=0)
    a_game(sim, "Ben", ana, ben, chloe)
    ben.type(do.StepAway())
    sim.wait(1)
    ben = sim.join("ben", wait=4)
    a_game(sim, "ben", ana, ben, chloe)
    assert [Counter(winners(each)) for each in (ana, ben, chloe)] == [{"ben": 2}] * 3


def champions(machine):
    missed = [each.champion for each in machine.told(nt.Missed) if each.champion]
    return missed + [each.winner for each in machine.told(nt.MatchWon)]


def test_a_latecomer_is_told_of_no_false_champion():
    sim, machines = in_the_first_lobby(3, door=0)
    a_game(sim, "Ben", *machines)
    machines[0].configure(match=2)
    sim.wait(1)
    a_game(sim, "Ben", *machines)
    dev = sim.join("Dev", wait=5)
    assert champions(machines[0]) == []
    assert champions(dev) == [], said(dev, "history")


@pytest.mark.parametrize("how", ["sleep", "crash"])
def test_someone_lost_in_mid_game_learns_where_the_match_began(how):
    sim, (*others, dev) = in_the_first_lobby(4)
    others[0].type(do.Start())
    sim.wait(5)
    dev.pause() if how == "sleep" else dev.crash()
    sim.wait(15)
    for machine in others:
        machine.type(do.Drop((4,)))
    play_for(sim, "Ana", *others)
    rematch(sim, *others)
    others[0].configure(match=2)
    sim.wait(1)
    a_game(sim, "Ben", *others)
    dev.wake() if how == "sleep" else dev.resume()
    sim.wait(15)
    rematch(sim, dev)
    sim.wait(5)
    a_game(sim, "Ben", *others, dev)
    assert [champions(each) for each in sim.machines] == [["Ben"]] * 4


@pytest.mark.parametrize("attended", [True, False])
def test_a_stand_ins_match_that_is_not_taken_leaves_one_score(attended):
    sim, machines = in_the_first_lobby(3, match=2, attended=attended)
    ana, ben, _ = machines
    a_game(sim, "Ben", *machines)
    ana.pause()
    sim.wait(15)
    ben.configure(match=3)
    sim.wait(1)
    ana.wake()
    sim.wait(5)
    while question(ana):
        ana.type(do.AnswerStandIn(question(ana), accept=False))
        sim.wait(2)
    sim.wait(4)
    a_game(sim, "Ben", *machines)
    assert champions(ana) == champions(ben) == ["Ben"]


def take_a_name(host, name, guest):
    """The host gives itself this name, in both of the places where a guest looks."""
    table = host.peer.members.table
    members = (table.members[0]._replace(name=name), *table.members[1:])
    host.send_frame(host.signed(table._replace(members=members)), guest)
    host.send_frame(guest.peer.links.get(host.key).me._replace(name=name), guest)


@pytest.mark.parametrize("is_in_a_game", [False, True])
def test_a_host_cannot_end_a_match_by_taking_a_rivals_name(is_in_a_game):
    sim, machines = in_the_first_lobby(3, match=2)
    mal, *guests = machines
    a_game(sim, "Ana", *machines)
    a_game(sim, "Ben", *machines)
    if is_in_a_game:
        mal.type(do.Start())
        sim.wait(2)
    for guest in guests:
        told = guest.told(nt.Wins)
        take_a_name(mal, "ben", guest)
        sim.wait(0.5)
        assert guest.told(nt.Wins) == told


def test_in_a_game_a_players_wins_go_by_the_roster():
    sim, machines = in_the_first_lobby(3, match=2)
    mal, ben, _ = machines
    a_game(sim, "Ana", *machines)
    mal.type(do.Start())
    sim.wait(2)
    take_a_name(mal, "Kit", ben)
    sim.wait(0.5)
    assert winners(ben) == ["Ana"]


def test_two_who_swap_names_keep_their_own_wins():
    sim, machines = in_the_first_lobby(3)
    ana, ben, _ = machines
    a_game(sim, "Ana", *machines)
    a_game(sim, "Ben", *machines)
    for machine, name in ((ana, "Kit"), (ben, "Ana"), (ana, "Ben")):
        machine.type(do.Rename(name))
        sim.wait(1)
    assert [winners(each) for each in machines] == [["Ben", "Ana"]] * 3
