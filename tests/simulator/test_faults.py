"""Proof that the simulator would notice each fault that it looks for.

Each fault is planted in the program, and has a short evening that is directed straight at it. That evening must pass
as the program is, and fail the fault's own check once it is planted. None depends on a lucky seed.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from math import inf
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import pytest

from skull_p2p.ledger.records import MAX_VOTES
from skull_p2p.peer import commands as do
from skull_p2p.peer import routing
from skull_p2p.peer.game import showdown, votes
from skull_p2p.peer.game.game import Game
from skull_p2p.peer.link_policy import LinkPolicy
from skull_p2p.peer.lobby import reading, seating
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.waiting import Waiting
from skull_p2p.peer.notices import Unseated
from skull_p2p.peer.peer import Peer
from skull_p2p.peer.routing import HEARS, EveningPhase, Role
from skull_p2p.peer.table.door import Doorkeeper
from skull_p2p.peer.table.evening import Evening
from skull_p2p.peer.table.members import Members
from skull_p2p.peer.table.score import Scorekeeper
from skull_p2p.peer.table.stand_ins import StandIns
from skull_p2p.peer.table.succession import Succession
from skull_p2p.peer.talk import Talk
from skull_p2p.peer.troubles import Trouble
from skull_p2p.runtime import clock
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Refused, Win
from skull_p2p.wire.settings import Door, Watchers
from tests.simulator.calm import Calm
from tests.simulator.checks import Broken, Check
from tests.simulator.party import Party
from tests.simulator.person import Sees
from tests.simulator.sim import Sim
from tests.simulator.witness import shared_checks

_HAND_OVER = limits.SILENCE + limits.HOST_GRACE


def party_of(guests=2, **options):
    return Party(Sim(), guests, **options)


def start(party, playing=False):
    for person in party.everyone:
        person.plays = playing
    party.people[0].start_if_host()
    assert party.sim.until(lambda: party.people[0].is_seated, 10)
    party.sim.wait(0.5)
    return party


def finish(party):
    start(party, playing=True)
    assert party.sim.until(lambda: all(p.sees is Sees.RESULT for p in party.awake))
    return party


def rematch(party):
    for person in party.everyone:
        person.ask_for_rematch()
    party.sim.wait(2)
    return party


def arrive(party, only_watches=False):
    person = party.new_person(only_watches)
    party.come_back(person)
    party.sim.wait(3)
    return person


def sleep(party, person, seconds):
    person.machine.pause()
    party.sim.wait(seconds)
    person.machine.wake()


# The evenings.


def a_game():
    return finish(party_of())


def a_boast_in_a_round():
    party = start(party_of(), playing=True)
    ana = party.people[0]
    assert party.sim.until(lambda: ana.notice and ana.notice.table.seat(1).placed, 10)
    ana.type(do.Boast(0, 1))


def a_word_from_the_host_in_a_game():
    party = start(party_of())
    ana, ben, _ = (person.machine for person in party.people)
    ana.send_frame(Refused("kicked", ben.key), ben)
    party.sim.wait(1)


def a_closed_game_that_someone_sits_out():
    party = party_of(3, watchers=Watchers.NO)
    rematch(finish(party))
    dev = party.people[3]
    dev.machine.pause()
    party.sim.wait(5)
    start(party)
    dev.machine.wake()
    party.sim.wait(3)
    party.people[0].plays = True
    party.people[0].play()


def a_spoiler():
    party = start(party_of(1, role="guest"))
    for _ in range(MAX_VOTES):
        party.hostile.spoil_votes(1)
        party.sim.wait(0.1)
    Calm(party).check_the_majority_can_drop(head_start=False)


def a_leaver():
    party = start(party_of())
    ben = party.people[1]
    party.sim.network.delay = 0.1
    ben.type(do.GiveUp())
    party.sim.wait(3)


def a_leaver_in_a_toss():
    party = party_of()
    ana, ben, _ = party.people
    ana.start_if_host()
    assert party.sim.until(ben.is_between_reveal_and_game, 10)
    ben.type(do.GiveUp())


def a_namesake_before_the_rematch():
    party = finish(party_of(door=Door.OPEN))
    ana, ben, _ = party.people
    ana.ask_for_rematch()
    party.sim.join("Ben", wait=2)
    ben.machine.application._may_number = False
    ben.ask_for_rematch()
    party.sim.wait(2)


def a_knock_that_waits():
    party = party_of(door=Door.OPEN)
    party.people[0].machine.configure(door=Door.ASK)
    arrive(party)
    Calm(party).check_nobody_waits_in_silence()


def short_pauses_while_the_host_is_cut_off():
    """Each is too short to be taken for a sleep."""
    party = party_of()
    party.sim.network.partition([party.people[0].machine], party.sim.machines[1:])
    for _ in range(2):
        party.sim.wait(1)
        sleep(party, party.people[1], 2.4)
    party.sim.wait(limits.HOST_GRACE)


def a_slow_disk():
    party = start(party_of())
    ben = party.people[1]
    party.sim.wait(5)
    ben.machine.disk.delay, ben.plays = 5, True
    ben.play()
    party.sim.wait(6)


def new_rules_at_the_last_moment():
    party = party_of()
    party.sim.wait(5)
    party.people[0].machine.configure(bid_own_stack=1)
    start(party)


def a_lying_guest():
    party = rematch(party_of(role="guest"))
    mal, ana = party.mal.machine, party.people[0].machine
    lie = mal.peer.members.table._replace(wins=(Win(bytes(range(32)), mal.key, "Mal"),))
    Calm(party).check_later_members_change_nothing(lambda: mal.send_frame(mal.signed(lie), ana))


def a_scanner():
    party = party_of(role="stranger")
    party.hostile.call_everyone()
    party.sim.wait(3)


def a_stand_in_who_kicks(scripts=0):
    party = party_of(3, scripts=scripts)
    ana, ben, _, dev = party.people
    party.set_password(ana, "old"), party.set_password(ana, "")
    ana.machine.pause()
    party.sim.wait(_HAND_OVER)
    ben.type(do.Kick(dev.machine.key))
    party.sim.wait(1)
    ana.machine.wake()
    Calm(party).run()


def a_script_whose_stand_in_kicks():
    a_stand_in_who_kicks(scripts=1)


def a_kicked_key_that_calls_again():
    """The password that was removed before must not excuse this kick."""
    party = party_of(3)
    ana, *_, dev = party.people
    party.set_password(ana, "old"), party.set_password(ana, "")
    ana.type(do.Kick(dev.machine.key))
    party.sim.wait(1)
    party.call_again_with_the_same_key(dev, ana.machine)
    party.sim.wait(3)


def a_caller_after_everyone_has_resumed():
    party = party_of()
    ana = party.people[0]
    party.set_password(ana, "swordfish")
    start(party)
    for person in party.people:
        person.machine.crash()
    party.come_back(ana)
    party.sim.join("Zed", wait=4)


def a_host_who_stays_dead():
    Calm(party_of(), kills_the_host=True).run()


def a_race_for_a_name():
    party = party_of()
    for person in party.people:
        person.type(do.Rename("Kit"))
    party.sim.wait(2)


def two_guests_who_cannot_link():
    party = party_of()
    party.sim.network.partition(*([person.machine] for person in party.people[1:]))
    party.sim.wait(5)
    Calm(party).check_nobody_waits_in_silence()


def new_names_after_a_game():
    party = rematch(a_game())
    for person in party.people:
        person.type(do.Rename(f"{person.machine.name}kin"))
    party.sim.wait(1)
    Calm(party).check_one_lobby()


def a_guest_who_follows_nobody():
    party = rematch(a_game())
    links = party.people[2].machine.peer.links
    introduce = links.introduce
    links.introduce = lambda me, link: introduce(me._replace(host=bytes(32)), link)
    party.people[2].has_asked = False
    party.sim.wait(2)
    Calm(party).check_one_lobby()


def a_host_who_leaves_a_game_out():
    party = rematch(a_game())
    ana, ben, _ = (person.machine for person in party.people)
    ana.send_frame(ana.signed(ana.peer.members.table._replace(wins=())), ben)
    party.sim.wait(1)


def a_lobby():
    Calm(party_of()).check_one_lobby()


# The faults.


def replacing(owner, name, stand_in):
    return lambda: [patch.object(owner, name, stand_in)]


def followed_by(owner, name, more):
    """`more` gets the method's arguments, once that has run."""
    method = getattr(owner, name)

    @wraps(method)
    def both(*args):
        result = method(*args)
        more(*args)
        return result

    return replacing(owner, name, both)


def obeying_the_host_in_a_game():
    case = Refused, Role.MEMBER, EveningPhase.PLAYING
    return [
        patch.object(routing, "ACTED_ON", {*routing.ACTED_ON, case}),
        patch.object(Guest, "hear_refusal", lambda guest, _: guest._outbox.exit(Trouble.KICKED)),
    ]


def sending_a_closed_game():
    return [patch.dict(HEARS, {Role.SHUT_OUT: HEARS[Role.MEMBER]})]


def blame_the_first_seat(game, _):
    if len(game.referee.conduct[game.seat].votes) == 30:
        game._outbox.warn(Trouble.MANY_VOTES, game.roster.player(1).name)


def keeping_no_names():
    return [
        patch.object(seating.Seating, "_follow", lambda *_: None),
        patch.object(seating, "_names_of_others", lambda *_: []),
    ]


def show_the_discs(game):
    if game.seat and game.referee.final:
        game.show_discs(do.ShowDiscs())


def believe_the_score(stand_ins, note):
    stand_ins._members.change(wins=note.wins)


def lift_the_bars(peer, *_):
    peer.members.change(bars=())


def open_the_table(members, _):
    members.change(bars=(), settings=members.settings._replace(lock=b"", door=Door.OPEN))


def end_on_a_refused_name(guest, refused):
    if refused.code == Trouble.NAME_REFUSED.wire_code:
        guest._evening.end(Trouble.NAME_TAKEN)


def erasing_a_leavers_toss():
    depart = Evening.depart

    def depart_as_if_unrevealed(evening, giving_up):
        with patch.object(Game, "has_revealed", False):
            depart(evening, giving_up)

    return [patch.object(Evening, "depart", depart_as_if_unrevealed)]


def forget_what_the_host_leaves_out(keeper, _):
    table = keeper._members.table
    if table.game == bytes(32) and not table.wins:
        keeper._fixed.clear()


def claiming_on_every_sign():
    sign = LinkPolicy.sign
    return [
        patch.object(LinkPolicy, "sign", lambda self: sign(self) and sign(self)._replace(hosting=1))
    ]


class Fault(NamedTuple):
    check: Check
    evening: Callable
    patches: Callable


FAULTS = {
    "a host's frame ends a seated guest": Fault(
        Check.PROGRAM_GOES_ON, a_word_from_the_host_in_a_game, obeying_the_host_in_a_game
    ),
    "a closed game is sent to watchers": Fault(
        Check.CLOSED_GAME, a_closed_game_that_someone_sits_out, sending_a_closed_game
    ),
    "a spoiler uses up every vote": Fault(
        Check.SPOILER_DROPPED, a_spoiler, replacing(votes, "_SHARE", 1)
    ),
    "a warning names whoever voted first": Fault(
        Check.NO_BLAME, a_spoiler, followed_by(Game, "sign", blame_the_first_seat)
    ),
    "no name is kept for the last game's players": Fault(
        Check.KEEPS_A_PLACE, a_namesake_before_the_rematch, keeping_no_names
    ),
    "a listener is not listed": Fault(
        Check.LISTENERS_LISTED,
        a_guest_who_follows_nobody,
        replacing(Talk, "_unseated", lambda *_: Unseated()),
    ),
    "no word on what is waited for": Fault(
        Check.NO_SILENT_WAIT,
        a_knock_that_waits,
        replacing(Waiting, "_delay", lambda self: self._shown),
    ),
    "secrets go before the receipt": Fault(
        Check.LAST_WORD_HEARD, a_leaver, replacing(Game, "_part", Game._forget_secrets)
    ),
    "a pause counts": Fault(
        Check.OWN_PAUSE, short_pauses_while_the_host_is_cut_off, replacing(clock, "_PAUSE", inf)
    ),
    "a slow disk silences the heartbeat": Fault(
        Check.REAL_SILENCE, a_slow_disk, replacing(Peer, "heartbeat", lambda _: [])
    ),
    "nobody waits for rules to be read": Fault(
        Check.RULES_READ,
        new_rules_at_the_last_moment,
        replacing(reading, "limits", SimpleNamespace(READING=0)),
    ),
    "a boast goes out while its round is played": Fault(
        Check.SHOWN_AFTERWARDS,
        a_boast_in_a_round,
        replacing(showdown, "_rounds_ended", lambda _: limits.MAX_ROUNDS),
    ),
    "discs are shown unasked": Fault(
        Check.SHOWN_BY_CHOICE, a_game, followed_by(Game, "_end", show_the_discs)
    ),
    "a later member's score is believed": Fault(
        Check.LATER_MEMBERS, a_lying_guest, followed_by(StandIns, "_weigh", believe_the_score)
    ),
    "strangers hear the table": Fault(
        Check.ONLY_INSIDERS_HEAR, a_scanner, replacing(Peer, "_role_of", lambda *_: Role.MEMBER)
    ),
    "nobody has to knock": Fault(
        Check.DOOR_HOLDS, a_knock_that_waits, replacing(Doorkeeper, "_may_walk_in", lambda *_: True)
    ),
    "the door forgets a bar": Fault(
        Check.KICK_HOLDS, a_kicked_key_that_calls_again, followed_by(Peer, "link_up", lift_the_bars)
    ),
    "a host who returns is not asked": Fault(
        Check.STAND_IN_HEEDED, a_stand_in_who_kicks, replacing(StandIns, "_ask", lambda *_: False)
    ),
    "a script that returns ignores its stand-in": Fault(
        Check.STAND_IN_HEEDED,
        a_script_whose_stand_in_kicks,
        replacing(StandIns, "_take_what_is_stricter", lambda *_: None),
    ),
    "a resume forgets the lock": Fault(
        Check.DOOR_HOLDS,
        a_caller_after_everyone_has_resumed,
        followed_by(Members, "restore", open_the_table),
    ),
    "nobody takes over": Fault(
        Check.TAKEN_OVER, a_host_who_stays_dead, replacing(Succession, "_turn_of", lambda *_: inf)
    ),
    "only the host is dialled": Fault(
        Check.ONE_HOST,
        a_host_who_stays_dead,
        replacing(LinkPolicy, "_wanted", lambda self: [self._succession.host]),
    ),
    "a refused name costs the seat": Fault(
        Check.NAME_COSTS_NO_SEAT,
        a_race_for_a_name,
        followed_by(Guest, "hear_refusal", end_on_a_refused_name),
    ),
    "a leaver's toss is erased": Fault(
        Check.REVEALED_SEAT_KEPT, a_leaver_in_a_toss, erasing_a_leavers_toss
    ),
    "a missing link is not shown": Fault(
        Check.MISSING_LINK_SHOWN, two_guests_who_cannot_link, replacing(limits, "INDIRECT", inf)
    ),
    "a win stays with a name": Fault(
        Check.WIN_FOLLOWS_KEY,
        new_names_after_a_game,
        replacing(Scorekeeper, "_rename", lambda *_: None),
    ),
    "the host's word replaces what we saw": Fault(
        Check.SEEN_WINS_STAY,
        a_host_who_leaves_a_game_out,
        followed_by(Scorekeeper, "_hear", forget_what_the_host_leaves_out),
    ),
    "guests claim to host on their signs": Fault(
        Check.SIGN_CLAIMS, a_lobby, claiming_on_every_sign
    ),
}


def test_every_property_has_a_planted_fault():
    assert {fault.check.value[0] for fault in FAULTS.values()} == {each.value[0] for each in Check}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_an_evening_passes_until_its_fault_is_planted(fault):
    with shared_checks(), ExitStack() as planted:
        fault.evening()
        for each in fault.patches():
            planted.enter_context(each)
        with pytest.raises(Broken) as broken:
            fault.evening()
    assert broken.value.check is fault.check
