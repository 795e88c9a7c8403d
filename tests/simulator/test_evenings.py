"""Whole evenings, and proof that the simulator would notice each of the faults that it looks for."""

import re
from contextlib import ExitStack
from itertools import product
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from skull_p2p.peer import routing
from skull_p2p.peer.commands import ShowDiscs
from skull_p2p.peer.evening import Evening as PeersEvening
from skull_p2p.peer.game import showdown, votes
from skull_p2p.peer.game.game import Game
from skull_p2p.peer.link_policy import LinkPolicy
from skull_p2p.peer.lobby import reading, seating
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.waiting import Waiting
from skull_p2p.peer.peer import Peer
from skull_p2p.peer.routing import HEARS, EveningPhase, Role
from skull_p2p.peer.table import score
from skull_p2p.peer.table.door import Doorkeeper
from skull_p2p.peer.table.members import Members
from skull_p2p.peer.table.stand_ins import StandIns
from skull_p2p.peer.table.succession import Succession
from skull_p2p.peer.troubles import Trouble
from skull_p2p.runtime import clock
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Refused
from skull_p2p.wire.settings import Door
from tests.processes import ROOT
from tests.simulator.evening import Evening, evenings
from tests.simulator.witness import shared_checks

EVENINGS, BATCH = 24, 12


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("first", range(0, EVENINGS, BATCH))
def test_every_property_holds_through_whole_evenings(first):
    tally = evenings(range(first, first + BATCH))
    assert tally["games finished"] > BATCH and tally["hand-overs"] and tally["pester"]


def test_every_property_holds_through_one_evening():
    assert evenings([0])["games finished"]


@pytest.mark.slow
def test_a_seed_repeats_its_evening():
    first, second = Evening(7), Evening(7)
    assert first.run() == second.run()
    assert [m.notices for m in first.sim.machines] == [m.notices for m in second.sim.machines]


@pytest.mark.slow
def test_the_manual_draws_every_change_of_phase():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    drawn = {(EveningPhase(a), EveningPhase(b)) for a, b in re.findall(r"(\w+) --> (\w+):", page)}
    seen = set()
    with shared_checks():
        for evening in map(Evening, range(6)):
            evening.run()
            seen |= evening.properties.transitions
    # One input can take several steps, and any phase can end.
    steps = drawn | {(a, d) for (a, b), (c, d) in product(drawn, drawn) if b is c}
    changes = {
        (a, b)
        for a, b in seen
        if a is not b and b not in (EveningPhase.LEAVING, EveningPhase.CLOSED)
    }
    assert len(changes) > 8 and changes <= steps


def obeying_the_host_in_a_game():
    routes = patch.object(
        routing, "ACTED_ON", {*routing.ACTED_ON, (Refused, Role.MEMBER, EveningPhase.PLAYING)}
    )
    exits = patch.object(Guest, "hear_refusal", lambda guest, _: guest._outbox.exit(Trouble.KICKED))
    return [routes, exits]


def replacing(owner, name, stand_in):
    return lambda: [patch.object(owner, name, stand_in)]


def believing_any_members_score():
    weigh = StandIns._weigh

    def take_the_score_first(stand_ins, note, asked):
        stand_ins._members.change(wins=note.wins)
        weigh(stand_ins, note, asked)

    return [patch.object(StandIns, "_weigh", take_the_score_first)]


def forgetting_the_table_on_resume():
    restore = Members.restore

    def restore_it_open(members, membership):
        restore(members, membership)
        members.change(bars=(), settings=members.settings._replace(lock=b"", door=Door.OPEN))

    return [patch.object(Members, "restore", restore_it_open)]


def keeping_no_place_at_a_small_table():
    return [
        patch.object(seating.Seating, "_follow", lambda *_: None),
        patch.object(seating, "MAX_SEATS", 4),
    ]


def scoring_by_the_old_name():
    settle = score.Scorekeeper.settle

    def settle_with_no_names(keeper, *inputs):
        with patch.object(keeper._members, "table", keeper._members.table._replace(members=())):
            settle(keeper, *inputs)

    return [patch.object(score.Scorekeeper, "settle", settle_with_no_names)]


def blaming_the_first_voter():
    sign = Game.sign

    def sign_and_blame(game, record):
        sign(game, record)
        if len(game.referee.conduct[game.seat].votes) == 30:
            game._outbox.warn(Trouble.MANY_VOTES, game.roster.player(1).name)

    return [patch.object(Game, "sign", sign_and_blame)]


def showing_at_the_end():
    end = Game._end

    def end_and_show(game):
        end(game)
        if game.seat and game.referee.final:
            game.show_discs(ShowDiscs())

    return [patch.object(Game, "_end", end_and_show)]


def erasing_at_once():
    return [patch.object(Game, "_part", Game._forget_secrets)]


def ending_on_a_refused_name():
    def take_any_name(application, name, _):
        application.name = name

    def end(guest, refused):
        hear(guest, refused)
        if refused.code == Trouble.NAME_REFUSED.wire_code:
            guest._evening.end(Trouble.NAME_TAKEN)

    hear = Guest.hear_refusal
    return [
        patch.object(Application, "rename", take_any_name),
        patch.object(Guest, "hear_refusal", end),
    ]


def claiming_on_every_sign():
    sign = LinkPolicy.sign
    return [
        patch.object(LinkPolicy, "sign", lambda self: sign(self) and sign(self)._replace(hosting=1))
    ]


def erasing_a_leavers_toss():
    depart = PeersEvening.depart

    def depart_as_if_unrevealed(evening, giving_up):
        with patch.object(Game, "has_revealed", False):
            depart(evening, giving_up)

    return [patch.object(PeersEvening, "depart", depart_as_if_unrevealed)]


FAULTS = {
    "a boast goes out while its round is played": (
        "10: discs were shown before their round",
        replacing(showdown, "_rounds_ended", lambda log: limits.MAX_ROUNDS),
    ),
    "a host's frame ends a seated guest": ("1:", obeying_the_host_in_a_game),
    "a closed game is sent to watchers": (
        "2:",
        lambda: [patch.dict(HEARS, {Role.SHUT_OUT: HEARS[Role.MEMBER]})],
    ),
    "a spoiler uses up every vote": ("3:", replacing(votes, "_SHARE", 1)),
    "a warning names whoever voted first": ("4:", blaming_the_first_voter),
    "no place is kept at a small table": ("5: .* place", keeping_no_place_at_a_small_table),
    "no word on what is waited for": ("6:", replacing(Waiting, "_delay", lambda self: self._shown)),
    "secrets go before the receipt": ("7:", erasing_at_once),
    "a pause counts": ("8:", replacing(clock, "_PAUSE", float("inf"))),
    "a slow disk silences the heartbeat": ("8:", replacing(Peer, "heartbeat", lambda _: [])),
    "nobody waits for rules to be read": (
        "9:",
        replacing(reading, "limits", SimpleNamespace(READING=0)),
    ),
    "discs are shown unasked": ("10:", showing_at_the_end),
    "a later member's score is believed": ("11:", believing_any_members_score),
    "strangers hear the table": (
        "12: .* outsider",
        replacing(Peer, "_role_of", lambda *_: Role.MEMBER),
    ),
    "nobody has to knock": (
        "12: .* no yes",
        replacing(Doorkeeper, "_may_walk_in", lambda *_: True),
    ),
    "a host who returns ignores a stand-in": ("12:", replacing(StandIns, "hear", lambda *_: None)),
    "a resume forgets the lock": ("12:", forgetting_the_table_on_resume),
    "nobody takes over": ("13:", replacing(Succession, "_turn_of", lambda *_: float("inf"))),
    "only the host is dialled": (
        "13:",
        replacing(LinkPolicy, "_wanted", lambda self: [self._succession.host]),
    ),
    "a refused name costs the seat": ("14:", ending_on_a_refused_name),
    "a leaver's toss is erased": ("15:", erasing_a_leavers_toss),
    "a missing link is not shown": ("16:", replacing(limits, "INDIRECT", float("inf"))),
    "a win stays with a name": ("17:", scoring_by_the_old_name),
    "guests claim to host on their signs": ("18:", claiming_on_every_sign),
}


# Few ordinary evenings show this fault, so the search has more of the bad luck that does.
_NEEDS = {
    "a slow disk silences the heartbeat": "slow_disk",
    "a host who returns ignores a stand-in": "sleep_through_a_change",
    "a leaver's toss is erased": "leave",
    "a refused name costs the seat": "race_for_a_name",
    "a win stays with a name": "race_for_a_name",
}
# The search begins where it last succeeded. After a change to the peer it may have to go further.
_FOUND_AT = {
    "a boast goes out while its round is played": 7,
    "a closed game is sent to watchers": 2,
    "no place is kept at a small table": 25,
    "no word on what is waited for": 3,
    "a pause counts": 20,
    "nobody waits for rules to be read": 7,
    "a later member's score is believed": 3,
    "a host who returns ignores a stand-in": 15,
    "a resume forgets the lock": 13,
    "nobody takes over": 41,
    "only the host is dialled": 8,
    "a refused name costs the seat": 3,
    "a win stays with a name": 25,
    "a missing link is not shown": 8,
}


def first_seed_that_finds(fault, seeds):
    finding, make_patches = FAULTS[fault]
    with ExitStack() as stack:
        for each in make_patches():
            stack.enter_context(each)
        for seed in seeds:
            try:
                evenings([seed], _NEEDS.get(fault, ""))
            except AssertionError as error:
                if re.match(finding, str(error)):
                    return seed
    return None


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_is_put_back_is_found(fault):
    assert first_seed_that_finds(fault, range(_FOUND_AT.get(fault, 0), 150)) is not None
