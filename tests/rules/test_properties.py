from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from skull_p2p.rules import events as ev
from skull_p2p.rules import play
from skull_p2p.rules.legal import Hand, legal_moves
from skull_p2p.rules.moves import Discard, Face, Place
from skull_p2p.rules.table import HouseRules, Phase


@settings(max_examples=150)
@given(
    st.integers(3, 12),
    st.booleans(),
    st.booleans(),
    st.sampled_from([0, 0.01]),
    st.randoms(use_true_random=True),
)
def test_random_games_keep_their_books_and_end_with_a_rightful_winner(
    seats, owner_leads, own_stack, drops, rng
):
    table, events = play.new_game(
        HouseRules(owner_leads, own_stack), range(1, seats + 1), rng.randint(1, seats)
    )
    hands = dict.fromkeys(range(1, seats + 1), Hand())
    told = list(events)
    while table.phase is not Phase.OVER:
        assert table.waiting_on, "the game froze"
        seat = rng.choice(table.waiting_on)
        assert table.seat(seat).alive or table.phase is Phase.NAMING
        assert all(
            not legal_moves(table, other, hands[other])
            for other in hands
            if other not in table.waiting_on
        )
        move = rng.choice(legal_moves(table, seat, hands[seat]))
        if rng.random() < drops:
            table, events = play.drop(table, [rng.choice(table.living)])
        else:
            table, events = play.play(table, seat, move)
            if isinstance(move, Place):
                hands[seat] = hands[seat].place(move.face)
        for event in events:
            if isinstance(event, ev.Lost):
                owned = [face for face in Face for _ in range(hands[event.seat].owned(face))]
                hands[event.seat] = hands[event.seat].lose(
                    move.face if isinstance(move, Discard) else rng.choice(owned)
                )
            elif isinstance(event, ev.Round):
                hands = {number: hand.take_back() for number, hand in hands.items()}
                assert table.seat(event.leader).alive
        told += events
        for number, each in enumerate(table.seats, 1):
            assert each.discs == hands[number].flowers + hands[number].skulls
            assert 0 <= each.flipped <= each.placed <= 4
        assert table.flipped <= table.bid <= table.on_mats

    count = Counter(type(event) for event in told)
    assert count[ev.Over] == 1 and isinstance(told[-1], ev.Over)
    assert table.seat(table.winner).points == 2 or table.living == (table.winner,)
    assert count[ev.Lost] == 4 * seats - sum(each.discs for each in table.seats)
    assert count[ev.Eliminated] == sum(not each.discs for each in table.seats)
    assert [event.round for event in told if isinstance(event, ev.Round)] == list(
        range(1, table.round + 1)
    )
