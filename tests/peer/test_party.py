"""Boasts, the hovering hand, second hands, matches, and a shared computer's clock."""

import pytest

from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.game import showdown
from skull_p2p.peer.lobby.seating import Reservation, _with_hands_opposite
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Over, Round
from skull_p2p.rules.moves import Bid, Face, Flip, Pass, Place
from skull_p2p.rules.table import Phase
from skull_p2p.wire import frames, limits
from tests.peer.tables import in_the_first_lobby, names
from tests.peer.test_showdown import shown_to, turned_over
from tests.simulator.sim import Sim


def play_until(sim, done, skull_of=None):
    """The leader bids 2 on one disc, and the others pass."""
    while sim.until(lambda: done() or any(each.prompt for each in sim.running)) and not done():
        machine = next(each for each in sim.running if each.prompt)
        first = Place(Face.SKULL if machine is skull_of else Face.FLOWER)
        wanted = [Pass(), Bid(2), first, *machine.prompt.moves]
        machine.type(next(move for move in wanted if move in machine.prompt.moves))
    sim.wait(0.5)


def at_a_flip(**settings):
    sim = Sim()
    machines = sim.table(**settings)

    def challenger():
        return next((m for m in machines if m.prompt and type(m.prompt.moves[0]) is Flip), None)

    play_until(sim, challenger)
    return sim, challenger(), [each for each in machines if each is not challenger()]


@pytest.mark.parametrize("direct", [1, 0])
def test_a_boast_is_refused_until_its_round_ends_and_then_shows_that_round_alone(direct):
    sim = Sim()
    ana, ben, chloe = sim.table(direct=direct)
    wes = sim.join("Wes", watch=True)
    ben.type(Place(Face.SKULL))
    for number in (0, 1):
        ben.type(do.Boast(0, number))
    play_until(sim, lambda: len(ben.told(Round)) == 2)
    assert ben.troubles == [Trouble.TOO_EARLY_TO_BOAST] * 2
    assert not any(map(shown_to, sim.machines))

    for boast in (do.Boast(1, 1), do.Boast(0, 2), do.Boast(0, 1), do.Boast(0, 1)):
        ben.type(boast)
    sim.wait(1)
    assert ben.troubles[2:] == [
        Trouble.NOT_YOUR_SEAT,
        Trouble.TOO_EARLY_TO_BOAST,
        Trouble.ALREADY_SHOWN,
    ]
    for machine in (ana, ben, chloe, wes):
        assert machine.told(nt.Boasted) == [nt.Boasted(2, 1, (Face.SKULL,))]


def test_a_boast_and_a_reveal_of_the_same_round_are_each_told_as_what_they_are():
    sim = Sim(3)
    ana, ben, _ = sim.table()
    sim.finish()
    ben.type(do.Boast(0, 1))
    ben.type(do.ShowDiscs())
    sim.wait(2)
    assert [type(each) for each in ana.told(nt.Boasted, nt.Revealed)] == [nt.Boasted, nt.Revealed]


def test_a_true_boast_that_comes_early_waits_for_the_end_of_its_round():
    sim, challenger, (mal, other) = at_a_flip()
    mal.send_frame(showdown._signed_mat(mal.game.secrets[mal.seat], mal.game.log, 1), other)
    sim.wait(3)
    assert not other.told(nt.Boasted) and not shown_to(challenger)
    play_until(sim, lambda: len(other.told(Round)) == 2)
    assert challenger.told(nt.Boasted) == [nt.Boasted(mal.seat, 1, (Face.FLOWER,))]


def test_a_false_boast_is_named_and_goes_no_further():
    sim, challenger, (mal, other) = at_a_flip()
    own = mal.game.secrets[mal.seat]
    true = showdown._signed_mat(own, mal.game.log, 1)
    play_until(sim, lambda: len(other.told(Round)) == 2)
    false = true._replace(mat=turned_over(true.mat))
    mal.send_frame(false._replace(signature=own.key.sign(showdown._body(false))), other)
    sim.wait(1)
    assert other.told(nt.Troubled) == [nt.Troubled(Trouble.FALSE_DISCS, mal.name)]
    assert not other.told(nt.Boasted) and not shown_to(challenger)


@pytest.mark.parametrize("is_watched", [False, True])
def test_only_a_practice_games_bots_show_their_discs_unasked(is_watched):
    sim = Sim()
    (ana,) = sim.table(people=1, bots=2)
    if is_watched:
        sim.join("Wes", watch=True)
    sim.finish(ana)
    assert [each.seat for each in ana.told(nt.Revealed)] == ([] if is_watched else [2, 3])
    ana.type(do.ShowDiscs(2))
    assert ana.told(nt.Revealed)[-1].seat == 2 and not ana.troubles


@pytest.mark.parametrize("direct", [1, 0])
def test_everyone_sees_the_challengers_hand_end_up_where_it_stopped(direct):
    sim, challenger, (first, second) = at_a_flip(direct=direct)
    challenger.type(do.Point(challenger.seat))
    assert challenger.troubles == [Trouble.NOTHING_TO_FLIP]
    for target in [second, first] * 100:
        challenger.type(do.Point(target.seat))
    challenger.type(do.Point(second.seat))
    challenger.type(do.Point(first.seat))
    sim.wait(2)
    for machine in sim.machines:
        assert machine.told(nt.Pointing)[0] == nt.Pointing(challenger.seat, second.seat)
        assert machine.told(nt.Pointing)[-1] == nt.Pointing(challenger.seat, first.seat)
        assert len(machine.told(nt.Pointing)) < 40


def test_a_point_counts_only_at_a_mat_of_the_choice_at_hand():
    sim, challenger, (mal, other) = at_a_flip()
    game, steps = mal.game.roster.game, mal.game.log.length
    for sender, length, at in [
        (mal, steps, challenger.seat),
        (mal, steps + 1, mal.seat),
        (challenger, steps - 1, mal.seat),
        (challenger, steps, 12),
    ]:
        sender.send_frame(sender.signed(frames.PointNote(b"", 0, game, length, at)), other)
        sim.wait(0.1)
    assert not other.told(nt.Pointing)


@pytest.mark.parametrize("singles", range(7))
@pytest.mark.parametrize("pairs", range(4))
def test_second_hands_sit_opposite_and_nobody_is_lost(pairs, singles):
    people = [Reservation(f"P{n}", bytes([n]), bytes([n])) for n in range(singles + pairs)]
    firsts = people[singles:]
    seconds = [Reservation(f"{each.name} II", each.key * 2, each.key) for each in firsts]
    circle = _with_hands_opposite([*people, *seconds])
    assert sorted(circle) == sorted(people + seconds) and circle[:1] == people[:1]
    for first, second in zip(firsts, seconds, strict=True):
        assert circle.index(second) - circle.index(first) in (
            len(circle) // 2,
            (len(circle) + 1) // 2,
        )


@pytest.mark.parametrize(
    "name", ["Benno", "Бен", "花子さんとても長い名前です花子さんとても", "محمد"]
)
def test_a_second_hand_follows_its_owners_name_and_there_is_no_third(name):
    sim, (ana, ben) = in_the_first_lobby(2)
    for machine in (ben, ana, ana):
        machine.type(do.Second())
    ana.type(do.Second("Ana II"))
    ben.type(do.Rename(name))
    sim.wait(1)
    assert names(ana) == ["Ana", name, "Ana II", f"{name[:17]} II"]
    assert ana.troubles == [Trouble.HAS_TWO_HANDS] * 2 and not ben.troubles


def test_either_hands_win_is_its_owners_and_a_match_ends_and_begins_again():
    sim, (ana, ben) = in_the_first_lobby(2, match=2)
    for machine in (ana, ben):
        machine.type(do.Second())
    score, matches, seats = {}, [], set()
    while len(matches) < 2 or max(seats) < 3:
        sim.wait(1)
        ana.type(do.Start())
        sim.finish()
        seats.add(seat := ana.told(Over)[-1].winner)
        winner = "Ana" if seat % 2 else "Ben"
        score[winner] = score.get(winner, 0) + 1
        if score[winner] == 2:
            matches.append(nt.MatchWon(winner, score))
            score = {}
        for machine in (ana, ben):
            machine.type(do.Rematch())
    assert ana.told(nt.MatchWon) == ben.told(nt.MatchWon) == matches
    assert ana.told(nt.Status)[0].second is not None


@pytest.mark.parametrize(("passed_after", "ends_after"), [(5, 13), (None, limits.PASSING_ON + 8)])
def test_a_shared_computers_clock_starts_when_the_player_has_it(passed_after, ends_after):
    sim, (ana, _) = in_the_first_lobby(2, turn_ms=8000)
    ana.type(do.Share("Eve"))
    sim.wait(limits.READING + 1)
    ana.type(do.Start())
    sim.until(lambda: ana.prompt)
    asked = sim.now
    if passed_after:
        for _ in range(2):
            sim.wait(passed_after)
            ana.type(do.StartClock())
    sim.until(lambda: ana.told(nt.Cancelled))
    assert sim.now - asked == pytest.approx(ends_after, abs=0.1)


@pytest.mark.parametrize(("ask", "named"), [(do.Share("Cy"), "Ben II"), (do.Second(), "Cy")])
def test_no_roster_is_signed_in_which_the_host_has_made_or_unmade_a_second_hand(ask, named):
    sim, (ana, ben) = in_the_first_lobby(2)
    ben.type(ask)
    sim.wait(1)
    roster = ana.peer.members.table.roster
    assert ben.application.is_granted_by(roster)
    players = [
        p._replace(name=named) if p.key in ben.application.bots else p for p in roster.players
    ]
    assert not ben.application.is_granted_by(roster._replace(players=tuple(players)))


@pytest.mark.parametrize(
    "commands",
    [
        [do.Share("Ana II")],
        [do.Share("Ben II")],
        [do.Share("Zed II"), do.Rename("Zed")],
        [do.AddBot(), do.Share("Bones II")],
        [
            do.Share("Alexandra Johnson A"),
            do.Share("Alexandra Johnson B"),
            do.Second("Alexandra Johnson B"),
        ],
    ],
)
def test_only_asking_for_a_second_hand_makes_one_and_only_for_that_person(commands):
    _, (ana, _) = in_the_first_lobby(2)
    for command in commands:
        ana.type(command)
    assert ana.troubles == [Trouble.NAME_IN_USE]


def test_a_stranger_cannot_sit_down_as_someones_second_hand():
    sim, _ = in_the_first_lobby(2)
    assert sim.join("Ben II", wait=1).exit.trouble is Trouble.NAME_TAKEN


def test_an_order_that_second_hands_undo_is_refused():
    sim, (ana, ben) = in_the_first_lobby(2)
    for machine in (ana, ben):
        machine.type(do.Second())
    sim.wait(1)
    ana.type(do.MoveSeat(3, 2))
    assert ana.troubles == [Trouble.HANDS_STAY_OPPOSITE]


@pytest.mark.parametrize("direct", [1, 0])
def test_any_player_can_urge_the_challenger_at_the_same_rate_and_never_as_the_challenger(direct):
    sim, challenger, (first, second) = at_a_flip(direct=direct)
    for target in [second, first] * 100:
        first.type(do.Point(target.seat))
    sim.wait(2)
    for machine in sim.machines:
        hands = machine.told(nt.Pointing)
        assert hands[-1] == nt.Pointing(first.seat, first.seat, urging=True) and len(hands) < 40
        assert all(each.urging for each in hands)
    challenger.type(challenger.prompt.moves[0])
    sim.wait(1)
    first.type(do.Point(first.seat))
    assert first.troubles == [Trouble.NOT_FLIPPING]


def test_pointing_while_your_own_bot_chooses_only_urges_it():
    sim = Sim()
    (ana,) = sim.table(people=1, bots=3, bot_ms=500)
    sim.autoplay(ana)

    def a_bot_chooses():
        table = ana.game.log.position.table
        return table.phase is Phase.FLIPPING and table.bidder != 1 and table.seat(1).face_down

    assert sim.until(a_bot_chooses)
    ana.type(do.Point(1))
    assert ana.told(nt.Pointing)[-1] == nt.Pointing(1, 1, urging=True)


def test_a_persons_turn_clock_starts_when_their_screen_asks():
    sim, (ana, *_) = in_the_first_lobby(3, turn_ms=8000)
    ana.type(do.Start())
    assert sim.until(lambda: ana.prompt, 10)
    sim.wait(3)
    ana.type(do.StartClock())
    sim.wait(7.9)
    assert ana.prompt
    sim.wait(0.2)
    assert ana.told(nt.Cancelled)[-1].out_of_time
