"""Each edge of the rules, and each mistake that digital versions of Skull are known for."""

import pytest

from skull_p2p.rules import events as ev
from skull_p2p.rules import play
from skull_p2p.rules.legal import Hand, legal_moves, public_moves
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Pass, Pick, Place, Show
from skull_p2p.rules.table import HouseRules, Phase

FLOWER, SKULL = Show(Face.FLOWER), Show(Face.SKULL)


class Game:
    """A round that has been opened. `discs` and `points` are by seat."""

    def __init__(self, discs=(4, 4, 4), points=(), leader=1, runners=None, opened=True, **house):
        table, _ = play.new_game(HouseRules(**house), runners or range(1, len(discs) + 1), leader)
        for number, count in enumerate(discs, 1):
            scored = points[number - 1] if points else 0
            table = table.with_seat(number, table.seat(number)._replace(discs=count, points=scored))
        self.table, self.events = table, ()
        for seat in table.living if opened else ():
            self.table, self.events = play.play(self.table, seat, Place())

    def then(self, *moves):
        for move in moves:
            self.table, self.events = play.play(self.table, self.table.turn, move)
        return self

    def challenge(self, count):
        self.then(Bid(count))
        while self.table.phase is Phase.BIDDING:
            self.then(Pass())
        return self

    def drop(self, *seats):
        self.table, self.events = play.drop(self.table, seats)
        return self

    @property
    def moves(self):
        return public_moves(self.table, self.table.turn)

    @property
    def state(self):
        return self.table.phase, self.table.turn


@pytest.mark.parametrize("seats", [2, 13])
def test_a_table_has_three_to_twelve_seats(seats):
    with pytest.raises(play.IllegalMove):
        play.new_game(HouseRules(), range(1, seats + 1), 1)


def test_opening_discs_are_told_together_in_seat_order_and_then_the_leader_moves():
    table = Game(leader=2, opened=False).table
    for seat in (3, 1):
        table, events = play.play(table, seat, Place())
        assert events == ()
    assert public_moves(table, 3) == ()
    table, events = play.play(table, 2, Place())
    assert (events, table.turn) == ((ev.Placed(1), ev.Placed(2), ev.Placed(3)), 2)


def test_nobody_may_pass_before_a_bid_or_place_after_one():
    game = Game()
    assert game.moves == (Place(), Bid(1), Bid(2), Bid(3))
    assert game.then(Bid(1)).moves == (Bid(2), Bid(3), Pass())


@pytest.mark.parametrize(
    ("seat", "move"),
    [(1, Pass()), (1, Bid(0)), (1, Bid(4)), (2, Bid(1)), (1, Flip(2)), (9, Place())],
)
def test_an_illegal_move_is_refused(seat, move):
    with pytest.raises(play.IllegalMove):
        play.play(Game().table, seat, move)


def test_an_empty_hand_must_bid_and_is_not_an_elimination():
    game = Game(discs=(1, 4, 4))
    assert (game.moves, game.table.living) == ((Bid(1), Bid(2), Bid(3)), (1, 2, 3))


def test_a_seat_that_passed_is_skipped_and_an_outbid_seat_is_asked_again():
    game = Game(discs=(4, 4, 4, 4)).then(Bid(1), Pass(), Bid(2), Pass())
    assert game.state == (Phase.BIDDING, 1)
    assert game.then(Bid(3)).state == (Phase.BIDDING, 3)


def test_the_last_bidder_becomes_the_challenger_without_being_asked():
    game = Game().then(Bid(1), Pass(), Pass())
    assert (game.events, game.state) == ((ev.Passed(3), ev.Challenger(1, 1)), (Phase.SHOWING, 1))


def test_a_bid_of_every_disc_ends_the_bidding_at_once():
    assert Game().then(Bid(1), Bid(3)).events == (ev.BidMade(2, 3), ev.Challenger(2, 3))


def test_with_own_stack_the_opening_bid_is_at_least_the_openers_height():
    game = Game(bid_own_stack=True).then(Place(), Place(), Place())
    assert game.moves[1] == Bid(2)
    assert game.then(Place(), Bid(2)).moves[0] == Bid(3)


def test_a_low_bid_leaves_the_rest_of_the_own_stack_hidden():
    game = Game().then(Place(), Place(), Place()).challenge(1).then(FLOWER)
    assert game.events == (ev.Flipped(1, Face.FLOWER), ev.Scored(1), ev.Round(2, 1))
    assert game.table.on_mats == 0


def test_own_discs_come_first_and_then_any_stack_in_any_order():
    game = Game().then(Place(), Place(), Place()).challenge(5).then(FLOWER)
    assert game.state == (Phase.SHOWING, 1)
    assert game.then(FLOWER, Flip(2), FLOWER).moves == (Flip(2), Flip(3))
    assert game.then(Flip(2), FLOWER).moves == (Flip(3),)


def test_the_second_success_wins_at_once():
    game = Game(points=(1, 1, 0)).challenge(1).then(FLOWER)
    assert (game.events[-1], game.table.waiting_on) == (ev.Over(1, "challenges"), ())


def test_the_skulls_owner_picks_among_all_that_the_challenger_owns_and_loses_nothing():
    game = Game().challenge(2).then(FLOWER, Flip(3), SKULL)
    assert (game.state, game.moves) == ((Phase.PICKING, 3), (Pick(1), Pick(2), Pick(3), Pick(4)))
    assert game.then(Pick(4)).events == (ev.Lost(1), ev.Round(2, 1))
    assert [seat.discs for seat in game.table.seats] == [3, 4, 4]


def test_after_an_own_skull_the_challenger_chooses_and_leads_under_either_rule():
    for rule in (False, True):
        game = Game(skull_owner_leads=rule).challenge(1).then(SKULL)
        assert game.then(Discard()).events == (ev.Lost(1), ev.Round(2, 1))


def test_the_skulls_owner_leads_under_that_house_rule():
    game = Game(skull_owner_leads=True).challenge(2).then(FLOWER, Flip(3), SKULL, Pick(1))
    assert game.table.leader == 3


def test_a_last_disc_goes_with_no_pick_and_the_skulls_owner_leads():
    game = Game(discs=(1, 4, 4)).challenge(2).then(FLOWER, Flip(3), SKULL)
    assert game.events[1:] == (ev.Lost(1), ev.Eliminated(1), ev.Round(2, 3))


@pytest.mark.parametrize("rule", [False, True])
def test_an_own_skull_can_eliminate_and_its_owner_names_a_living_leader(rule):
    game = Game(discs=(1, 0, 4, 4), skull_owner_leads=rule).challenge(1).then(SKULL)
    assert (game.events[1:], game.moves) == ((ev.Lost(1), ev.Eliminated(1)), (Lead(3), Lead(4)))
    assert game.then(Lead(4)).table.waiting_on == (3, 4)


def test_play_goes_on_after_a_second_elimination():
    game = Game(discs=(0, 1, 4, 4), leader=2).challenge(2).then(FLOWER, Flip(4), SKULL)
    assert (game.table.leader, game.table.waiting_on) == (4, (3, 4))


def test_the_last_seat_with_a_disc_wins_with_no_naming():
    assert Game(discs=(1, 0, 2)).challenge(1).then(SKULL).events[-1] == ev.Over(3, "last-standing")


@pytest.mark.parametrize(
    ("runners", "picker"),
    [((1, 1, 1, 4), 4), ((1, 1, 1, 1), 2), ((2, 2, 3, 3), 3), ((1, 2, 1, 1), 2)],
)
def test_one_machine_does_not_pick_blind_from_its_own_discs_if_another_can(runners, picker):
    assert (
        Game((4,) * 4, runners=runners).challenge(2).then(FLOWER, Flip(2), SKULL).table.turn
        == picker
    )


def test_a_hand_limits_the_faces_on_offer():
    game = Game()
    assert legal_moves(game.table, 1, Hand(3, 1, (Face.SKULL,)))[:2] == (Place(Face.FLOWER), Bid(1))
    game.then(Place(), Place(), Place()).challenge(2)
    assert legal_moves(game.table, 1, Hand(3, 1, (Face.SKULL, Face.FLOWER))) == (FLOWER,)


class TestDrops:
    four = (4, 4, 4, 4)

    def test_before_there_is_a_challenger_the_round_is_void_with_the_same_leader(self):
        assert Game(self.four).then(Bid(1)).drop(3).events == (
            ev.Dropped(3),
            ev.Void(),
            ev.Round(2, 1),
        )

    def test_a_dropped_leader_passes_the_lead_to_the_next_living_seat(self):
        assert Game((4, 0, 4, 4, 4), opened=False).drop(3, 1).events == (
            ev.Dropped(1),
            ev.Dropped(3),
            ev.Void(),
            ev.Round(2, 4),
        )

    def test_a_dropped_challenger_voids_the_round(self):
        assert Game(self.four).challenge(2).then(FLOWER).drop(1).events[1] == ev.Void()

    def test_a_seat_that_will_not_show_forfeits_a_flower(self):
        game = Game(self.four).challenge(2).then(FLOWER, Flip(2)).drop(2)
        assert game.events[1:3] == (ev.Flipped(2, Face.FLOWER, forfeit=True), ev.Scored(1))

    def test_a_dropped_seats_discs_count_as_flowers_later_in_the_attempt(self):
        game = Game(self.four).challenge(3).drop(2)
        assert game.events == (ev.Dropped(2),)
        assert game.then(FLOWER, Flip(2)).events == (ev.Flipped(2, Face.FLOWER, forfeit=True),)

    def test_the_next_living_seat_other_than_the_challenger_picks_and_then_leads(self):
        game = (
            Game(self.four, skull_owner_leads=True)
            .challenge(2)
            .then(FLOWER, Flip(4), SKULL)
            .drop(4)
        )
        assert game.state == (Phase.PICKING, 2)
        assert game.then(Pick(1)).table.leader == 1

    def test_the_next_living_seat_leads_when_the_one_to_name_is_dropped(self):
        assert Game((1, 4, 4, 4)).challenge(1).then(SKULL).drop(1).events == (
            ev.Dropped(1),
            ev.Round(2, 2),
        )

    def test_naming_goes_on_without_a_dropped_candidate(self):
        assert Game((1, 4, 4, 4)).challenge(1).then(SKULL).drop(3).moves == (Lead(2), Lead(4))

    def test_dropping_a_seat_that_was_out_changes_nothing(self):
        game = Game((4, 0, 4, 4)).then(Bid(1)).drop(2)
        assert (game.events, game.state) == ((ev.Dropped(2),), (Phase.BIDDING, 3))

    def test_one_living_seat_wins_and_none_is_refused(self):
        assert Game().drop(1, 2).events[-1] == ev.Over(3, "last-standing")
        with pytest.raises(play.IllegalMove):
            Game((4, 0, 0)).drop(1)
