"""No game hangs on one person, and nobody gains by waiting."""

import pytest

from skull_p2p.console.input import menus
from skull_p2p.ledger.records import Leave, Vote
from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Dropped, Over
from skull_p2p.rules.moves import Bid, Discard, Face, Pass, Place
from skull_p2p.wire import frames, limits
from skull_p2p.wire.frames import NudgeNote
from skull_p2p.wire.settings import Watchers
from tests.console.seen import Screen
from tests.peer.tables import names
from tests.simulator.sim import Sim


def asking_to_drop(sim, seat, *askers):
    for asker in askers:
        asker.type(do.Drop((seat,)))
    sim.wait(0.5)


@pytest.mark.slow
def test_a_majority_is_enough_once_nobody_has_objected_for_a_while():
    sim = Sim()
    *six, pizza, dead = sim.table(people=8)
    pizza.type(do.Auto())
    dead.crash()
    asking_to_drop(sim, 8, *six)
    for machine in (*six, pizza):
        assert machine.told(nt.Unanswered)[-1] == nt.Unanswered((8,), (7,), counting=True)
    sim.wait(limits.GOING_ALONG - 2)
    assert not pizza.told(Dropped)
    sim.wait(4)
    for machine in (*six, pizza):
        assert machine.told(Dropped) == [Dropped(8)]
        assert [each.by for each in machine.told(nt.Voted) if each.goes_along] == [7]


def test_half_of_the_voters_are_not_enough():
    sim = Sim()
    ana, ben, chloe, _ = sim.table(people=4)
    asking_to_drop(sim, 4, ana, ben)
    sim.wait(60)
    assert chloe.told(nt.Unanswered)[-1] == nt.Unanswered((4,), (3,)) and not ana.told(Dropped)


@pytest.mark.parametrize("objector, is_dropped", [(4, False), (5, True)])
def test_a_keep_in_the_countdown_counts_only_from_someone_who_would_stay(objector, is_dropped):
    sim = Sim()
    machines = sim.table(people=5)
    asking_to_drop(sim, 5, *machines[:3])
    sim.wait(limits.GOING_ALONG - 2)
    machines[objector - 1].type(do.Keep())
    sim.wait(60)
    assert bool(machines[0].told(Dropped)) == is_dropped


def test_nobody_goes_along_with_dropping_someone_whom_they_reached_only_through_the_host():
    sim = Sim()
    *three, dev, _ = sim.table(people=5, direct=0)
    asking_to_drop(sim, 5, *three)
    sim.wait(60)
    assert dev.told(nt.Unanswered)[-1].must_answer and not dev.told(Dropped)
    asking_to_drop(sim, 5, dev)
    assert dev.told(Dropped)


def test_a_majority_does_not_freeze_the_game_on_a_vote_that_an_absent_player_cannot_sign():
    sim = Sim()
    *three, dev, _ = sim.table(people=5)
    dev.crash()
    asking_to_drop(sim, 5, *three)
    sim.wait(60)
    assert three[0].told(nt.Unanswered)[-1].waiting == (4,) and not three[0].game.votes.frozen


def two_and_a_bot(staller):
    """The game waits for the first disc of the person in seat `staller`."""
    sim = Sim()
    machines = sim.table(people=2, bots=1)
    ben = machines.pop(staller - 1)
    (ana,) = machines
    ana.type(Place(Face.FLOWER))
    sim.wait(1)
    return sim, ana, ben


def has_left(machine, seat):
    return any(
        isinstance(each, Leave) and each.seat == seat for each in machine.game.referee.records
    )


@pytest.mark.parametrize("why", ["away", "slow"])
def test_leaving_a_staller_calls_the_game_off(why):
    sim, ana, ben = two_and_a_bot(staller=2)
    seat = ana.seat
    if why == "away":
        ben.pause()
    sim.wait({"away": 5, "slow": limits.STALLING}[why])
    ana.type(do.GiveUp())
    sim.wait(1)
    ben.wake()
    sim.wait(20)
    assert ana.told(nt.Abandoned) and ana.disk.saved and not ana.peer
    assert not has_left(ben, seat) and not ben.told(Over)


def test_otherwise_leaving_is_a_resignation():
    sim, ana, ben = two_and_a_bot(staller=2)
    sim.wait(limits.STALLING - 5)
    ana.type(do.GiveUp())
    sim.wait(5)
    assert ben.told(Over) and not ana.told(nt.Abandoned)


@pytest.mark.parametrize("staller", [1, 2])
@pytest.mark.parametrize("has_died", [False, True])
def test_the_lobby_follows_a_game_that_is_called_off(staller, has_died):
    sim, ana, ben = two_and_a_bot(staller)
    signed = len(ana.game.referee.records)
    if has_died:
        ben.crash()
    sim.wait(5 if has_died else limits.STALLING)
    ana.type(do.Abandon())
    sim.wait(limits.HOST_GRACE)
    assert ana.name in names(ana)
    sim.wait(limits.LINGERING)
    assert ana.phase == "lobby" and ana.hosting and ana.name in names(ana)
    assert len(ana.game.referee.records) == signed and ana.disk.saved and not ana.told(Over)


def test_a_staller_who_moves_after_all_does_not_bring_the_game_back():
    sim, ana, ben = two_and_a_bot(staller=2)
    sim.wait(limits.STALLING)
    ana.type(do.Abandon())
    ben.type(Place(Face.FLOWER))
    sim.wait(10)
    assert ana.phase == "lobby" and ben.told(nt.LeftBehind)
    called_off = ana.game.roster
    ben.type(do.Rematch())
    sim.wait(5)
    assert ana.game.roster == ben.game.roster != called_off


def test_a_game_that_can_go_on_is_not_called_off():
    sim = Sim()
    ana, ben, chloe = sim.table()
    ben.type(Place(Face.FLOWER))
    chloe.crash()
    sim.wait(5)
    ana.type(do.Abandon())
    assert (ana.phase, ana.troubles) == ("playing", [Trouble.CAN_GO_ON])


def test_a_host_can_call_off_a_game_that_she_has_only_a_guests_word_for():
    sim = Sim()
    ana, ben, chloe = sim.host(), sim.join(), sim.join()
    sim.wait(1)
    ana.pause()
    sim.wait(15)
    ben.type(do.AddBot()), sim.wait(1), ben.type(do.Start())
    sim.wait(5)
    ana.wake()
    sim.wait(8)
    assert ana.phase == "watching"
    ana.type(do.Abandon())
    sim.wait(5)
    assert names(ana) == ["Ana"] and chloe.phase == "playing"


def test_a_dawdler_is_told_of_twice():
    sim, ana, ben = two_and_a_bot(staller=2)
    sim.wait(200)
    told = [(each.seats, int(each.seconds)) for each in ana.told(nt.Slow)]
    assert told == [((ben.seat,), limits.SLOW), ((ben.seat,), limits.DAWDLING)]
    assert not ben.told(nt.Slow)


def test_a_nudge_reaches_everyone_through_the_host_within_its_rate():
    sim = Sim()
    ana, ben, chloe = sim.table(direct=0)
    ana.type(Place(Face.FLOWER)), ben.type(Place(Face.FLOWER))
    sim.wait(1)
    ben.type(do.Nudge()), ben.type(do.Nudge()), chloe.type(do.Nudge())
    sim.wait(1)
    assert [each.told(nt.Nudged) for each in (ana, ben, chloe)] == [[nt.Nudged(2, (3,))]] * 3
    assert (ben.troubles, chloe.troubles) == ([Trouble.JUST_NUDGED], [Trouble.NOBODY_TO_NUDGE])


def test_a_changed_client_cannot_ring_without_end_nor_at_someone_who_has_moved():
    sim = Sim()
    ana, _, mal = sim.table()
    wes = sim.join("Wes", watch=True, wait=2)
    ana.type(Place(Face.FLOWER))
    for _ in range(100):
        for liar in (mal, wes):
            liar.send_frame(liar.signed(NudgeNote(liar.key, 0, ana.game.referee.game, (1, 2))), ana)
        sim.wait(0.1)
    assert 0 < len(ana.told(nt.Nudged)) <= 5 and set(ana.told(nt.Nudged)) == {nt.Nudged(3, (2,))}


def screen_of(machine):
    return Screen(*machine.notices)


def thaw(machine):
    game = machine.game
    best = game.referee.best
    stay = tuple(sorted(best.position.staying))
    vote = Vote(game.referee.game, game.seat, best.head, game.referee.highest_vote + 1, stay)

    def sign(now):
        game.sign(vote)
        return machine.peer.tick(now)

    machine.runner.feed(sign)


def until_out(people, bots):
    """The last person is out, and the game waits for the host."""
    for seed in range(40):
        sim = Sim(seed)
        machines = sim.table(people=people, bots=bots)
        ana, out = machines[0], machines[-1]
        sim.autoplay(*machines[:-1])

        def recklessly(notice, out=out, sim=sim):
            if isinstance(notice, nt.Prompt):
                moves = notice.moves
                best = [m for m in moves if m == Place(Face.SKULL) and not notice.hand.stack]
                move = (best or [m for m in moves if isinstance(m, Bid)] or moves)[-1]
                sim.after(0.01, lambda: out.prompt is notice and out.type(move))

        out.on_notice = recklessly
        recklessly(out.prompt)
        sim.until(lambda ana=ana, out=out: ana.game.ended or not out.game.has_living_seat)
        ana.on_notice = lambda notice: None
        sim.wait(5)
        if not ana.game.ended and ana.prompt:
            return sim, machines
    raise LookupError


def test_a_player_who_is_out_does_not_call_off_the_others_game_by_quitting():
    sim, (ana, ben) = until_out(2, 1)
    sim.wait(31)
    question = menus.QUIT.question(screen_of(ben).view)
    assert "the game goes on without you" in question.text
    ben.type(question.items[0].action)
    sim.wait(10)
    sim.autoplay(ana)
    sim.wait(200)
    assert (bool(ben.told(nt.Abandoned)), bool(ana.told(Over))) == (False, True)


def test_a_game_can_be_called_off_when_the_third_player_is_out_and_never_answers():
    sim, (staller, ben, _) = until_out(3, 0)
    ben.type(do.Drop((staller.seat,)))
    sim.wait(limits.STALLING)
    ben.type(do.Abandon())
    sim.wait(20)
    assert ben.told(nt.Abandoned) and not staller.told(Over)


def test_a_staller_cannot_restart_the_half_minute_with_thaws():
    sim, ana, ben = two_and_a_bot(staller=2)
    for _ in range(8):
        sim.wait(9)
        thaw(ben)
    sim.wait(2)
    slow = ana.told(nt.Slow)
    ana.type(do.GiveUp())
    sim.wait(20)
    assert (bool(slow), ben.told(Over)) == (True, [])


def test_whoever_calls_a_game_off_cannot_come_back_to_win_it():
    sim, ben, ana = two_and_a_bot(staller=2)
    sim.wait(limits.STALLING)
    ben.type(do.Abandon())
    sim.wait(15)
    assert ana.told(nt.LeftBehind)
    seat = ana.seat
    ana.type(do.GiveUp())
    sim.wait(20)
    left = has_left(ben, seat)
    ben.crash()
    ben.resume()
    sim.wait(20)
    sim.autoplay(ben)
    sim.wait(100)
    assert (left, ben.told(Over)) == (False, [])


def test_a_staller_cannot_turn_a_nudge_aside_by_asking_for_a_drop():
    sim = Sim()
    ana, ben, chloe = sim.table()
    ana.type(Place(Face.FLOWER)), ben.type(Place(Face.FLOWER))
    asking_to_drop(sim, 1, chloe)
    ana.type(do.Nudge())
    sim.wait(1)
    assert 3 in chloe.told(nt.Nudged)[-1].seats


def test_the_subject_of_a_drop_cannot_restart_its_countdown():
    sim = Sim()
    ana, ben, chloe, _, mal = sim.table(people=5)
    asking_to_drop(sim, 4, ana, ben)
    asking_to_drop(sim, 5, ana, ben, chloe)
    for _ in range(8):
        sim.wait(10)
        if ana.told(Dropped):
            break
        mal.type(do.Drop((4,)))
        sim.wait(0.5)
        mal.type(do.Keep())
    assert ana.told(Dropped)


def test_the_subject_sees_the_countdown_while_someone_is_away():
    sim = Sim()
    *three, dev, eve = sim.table(people=5)
    dev.crash()
    sim.wait(6)
    asking_to_drop(sim, 5, *three)
    assert "not answered" in screen_of(eve).prose()


def test_honest_seats_agree_that_the_votes_are_used_up():
    sim = Sim()
    ana, ben, mal = sim.table()
    ana.type(Place(Face.FLOWER)), mal.type(Place(Face.FLOWER))
    sim.wait(1)
    ben.crash()
    for _ in range(51):
        thaw(mal)
        sim.wait(0.2)
    ben.resume()
    sim.wait(30)
    seen = [(m.told(nt.Status)[-1].stuck, m.told(nt.Status)[-1].waiting) for m in (ana, ben)]
    assert seen[0] == seen[1]


def test_a_closed_game_that_is_called_off_is_still_not_sent_to_a_latecomer():
    sim = Sim()
    ana, ben = sim.table(people=2, bots=1, watchers=Watchers.NO)
    game = ana.game.roster.game
    ben.pause()
    sim.wait(limits.SILENCE + 2)
    ana.type(do.Abandon())
    ana.configure(players=0)
    wes = sim.join("Wes", wait=limits.HOST_GRACE)
    wes.send_frame(frames.Want(game, (), 0), ana)
    sim.wait(1)
    assert ana.told(nt.Abandoned) and wes.told(nt.InLobby)
    assert not any(data[2:6] == b"move" for data in wes.received)


def test_a_game_is_not_called_off_until_the_other_computer_has_kept_it_waiting():
    sim, ana, ben = two_and_a_bot(staller=2)
    ana.type(do.Drop((ben.seat,))), ana.type(do.Abandon())
    assert ana.troubles == [Trouble.NO_MAJORITY, Trouble.CAN_GO_ON]
    assert not any(status.may_abandon for status in ana.told(nt.Status))
    sim.wait(limits.STALLING)
    assert ana.told(nt.Status)[-1].may_abandon


def test_leaving_calls_the_game_off_when_the_only_rival_stalls_and_a_third_player_is_out():
    sim = Sim()
    ana, ben, cleo = machines = sim.table()
    while cleo.prompt or cleo.seat in ana.game.log.position.table.living:
        for machine in machines:
            moves = machine.prompt.moves if machine.prompt else ()
            bids = [move for move in moves if isinstance(move, Bid)]
            # Cleo bids on her own skull, and keeps it. The others let her.
            hers = [Place(Face.SKULL), *bids[-1:], Discard(Face.FLOWER), *moves]
            liked = hers[1:] if bids else hers
            if machine is not cleo:
                liked = [Pass(), *bids[:1], Place(Face.FLOWER), *moves]
            if moves:
                machine.type(next(move for move in liked if move in moves))
        sim.wait(0.1)
    ana.type(Place(Face.FLOWER))
    sim.wait(limits.STALLING + 5)
    seat = ana.seat
    ana.type(do.GiveUp())
    sim.wait(20)
    assert ana.told(nt.Abandoned) and not has_left(ben, seat) and not ben.told(Over)
