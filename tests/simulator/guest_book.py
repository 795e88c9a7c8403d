"""The simulator's own record of who was let in, and of each lock, door and kick.

It is kept from what people typed and what went over the links. It never asks a peer for its list.

A **guard** is a lock's id, a kicked key, or `_DOOR`. Each must hold until a host's player undoes that very guard, or a
script is one that the spec lets lose it. Only a hostile host may undo them all.
"""

from collections import defaultdict

from skull_p2p.peer import commands
from skull_p2p.peer import notices as nt
from skull_p2p.peer.routing import RECORDS
from skull_p2p.wire import frames
from skull_p2p.wire.names import clashes
from skull_p2p.wire.settings import Door
from tests.simulator.checks import Check

_OF_THE_GAME = (*RECORDS, frames.Want, frames.Sent, frames.Poll, frames.ShownDiscs)
_OF_THE_TABLE = (frames.TableNote, frames.Begin, frames.Chat, frames.PlayedBy)
_DOOR = "door"


class GuestBook:
    """Judges every admission by an honest host, and everything that an honest computer sends."""

    def __init__(self, check, hostile_keys):
        self._check = check
        self.hostile_keys = hostile_keys
        self.let_in = set()
        self.kicked = set()
        self.has_hostile_host = False  # someone honest has followed one, or hosted behind one
        self.undone = set()  # guards
        self.host_of = {}  # whom each key last named in `me`
        self.tables = {}  # each key's latest
        self.games_named = set()  # by an honest table
        self._signed = {}  # every table, by author and serial
        self._judged = set()  # those of them that a host has taken account of
        self._bars = {}  # the name in each, by key
        self._knocked_as = {}  # the name that a host was shown, by their key and the visitor's
        self._hostile_lists = set()  # everyone whom a hostile table has named
        self._linked = set()  # pairs of keys
        self._with_password = set()  # pairs of a listener's and a caller's key
        self._locks = defaultdict(set)  # that each key has been shown, with `_DOOR`
        self._kicks = defaultdict(set)  # that each key has been shown as the host
        # For each key: whom it has said no to, or as a script been followed by.
        self._ignorable = defaultdict(set)
        self._was_door_chosen = False

    def may_heed_a_liar(self, host):
        """A script takes a lock and a game from any member who has not followed it since it was alone."""
        liars = self.hostile_keys & {member.key for member in self.tables[host.key].members}
        return not host.attended and not liars <= self._ignorable[host.key]

    def see_link(self, caller, listener, lock):
        self._linked |= {(listener.key, caller.key), (caller.key, listener.key)}
        if lock:
            self._with_password.add((listener.key, caller.key))

    def see_hostile(self, frame):
        if isinstance(frame, frames.TableNote) and frame.key in self.hostile_keys:
            self._hostile_lists.update(member.key for member in frame.members)

    def see_delivery(self, machine, sender, frame):
        self.see_hostile(frame)
        is_a_follower = isinstance(frame, frames.Me) and frame.name and not machine.attended
        if is_a_follower and frame.host in (machine.key, self.host_of.get(machine.key)):
            self._ignorable[machine.key].add(sender)

    def see_alone(self, machine):
        """It has no link at all, so the next stand-in must be heeded."""
        self._ignorable.pop(machine.key, None)

    def see_forgetting(self, machine):
        """It has found itself forgotten, and is a newcomer again."""
        self._locks.pop(machine.key, None)
        self._kicks.pop(machine.key, None)
        self.tables.pop(machine.key, None)

    def see_command(self, machine, command, door_before):
        """One that was obeyed."""
        match command:
            case commands.AnswerKnock(key, admit=True):
                self.let_in.add(key)
                self._lift([self._knocked_as[machine.key, key]])
            case commands.AnswerStandIn(changes, accept=True):
                self.has_hostile_host |= changes.key in self.hostile_keys
                self._lift(changes.admitted)
                if not changes.theirs.lock:
                    self._locks[machine.key].add(changes.ours.lock)
                    self._unlock(machine)
                if changes.theirs.door < changes.ours.door:
                    self.undone.add(_DOOR)
            case commands.AnswerStandIn(changes):
                self._ignorable[machine.key].add(changes.key)
            case commands.Kick(key):
                self.kicked.add(key)
            case commands.SetPassword(""):
                self._unlock(machine)
            case commands.Unkick(name):
                self._lift([name])
            case commands.Configure(settings) if settings.door < door_before:
                self.undone.add(_DOOR)
            case commands.Configure(settings) if settings.door > door_before:
                self._was_door_chosen = True

    def see_notice(self, machine, notice):
        if isinstance(notice, nt.AtTheDoor):
            self._knocked_as |= {(machine.key, each.key): each.name for each in notice.visitors}
        if not isinstance(notice, nt.InLobby):
            return
        self._locks[machine.key] |= _locks_of(notice.settings)
        if notice.hosting and machine.key in self.tables:
            self._kicks[machine.key].update(bar.key for bar in self.tables[machine.key].bars)

    def see_sent(self, machine, to, frame):
        if isinstance(frame, frames.Me) and frame.name:
            self.host_of[machine.key] = frame.host
            self.has_hostile_host |= frame.host in self.hostile_keys & self.let_in
        if isinstance(frame, frames.TableNote) and frame.key == machine.key:
            self._see_table(machine, frame)
        if isinstance(frame, frames.Refused) and frame.code == "knocking":
            self._check.counts[Check.DOOR_HOLDS] += 1  # the door was tried, and held
        # A newcomer tells whoever they have called which seats they would run.
        is_own_word = isinstance(frame, frames.PlayedBy) and frame.key == machine.key
        is_private = isinstance(frame, _OF_THE_GAME + _OF_THE_TABLE) and not is_own_word
        if not self._is_inside(machine, to):
            self._check(Check.ONLY_INSIDERS_HEAR, not is_private, type(frame).__name__)
        is_in_its_game = any(files.roster.seat_of(to) for files in machine.disk.games[-1:])
        if to in self._standing(self._kicks[machine.key]) and not is_in_its_game:
            self._check(Check.KICK_HOLDS, not isinstance(frame, _OF_THE_TABLE))

    def _is_inside(self, machine, key):
        if key in self.let_in or any(files.roster.seat_of(key) for files in machine.disk.games):
            return True
        # Tables go out just before the `me` that names a new host.
        host = machine.peer and machine.peer.succession.host
        follows_mal = host in self.hostile_keys & self.let_in
        return (self.has_hostile_host or follows_mal) and key in self._hostile_lists

    def _standing(self, guards):
        return set() if self.has_hostile_host else guards - self.undone

    def _unlock(self, machine):
        """The locks that this host knows of. One that a stand-in has set meanwhile must still hold."""
        self.undone |= self._locks[machine.key] - {_DOOR}

    def _lift(self, names):
        self.undone.update(key for key, name in self._bars.items() if clashes(name, names))

    def _see_table(self, machine, table):
        if (table.key, table.serial) in self._signed:
            return
        last = self.tables.get(machine.key, table)
        before = last.settings if last is not table else self._first_settings(machine, table)
        self.tables[machine.key] = self._signed[table.key, table.serial] = table
        self.games_named.add(table.game)
        self._bars |= {bar.key: bar.name for bar in table.bars}
        keys = [member.key for member in table.members]
        self.has_hostile_host |= not self.hostile_keys.isdisjoint(keys[: keys.index(machine.key)])
        for member in table.members[keys.index(machine.key) + 1 :]:
            theirs, listed = self._signed.get((member.key, member.seen)), last.member(member.key)
            is_newly_seen = listed is None or listed.seen != member.seen
            if theirs and is_newly_seen:
                self._see_taking_account(machine, table, theirs)
        for key in set(keys) - self.let_in:
            if not (self.has_hostile_host and key in self._hostile_lists):
                self._see_admission(machine, key, before, table.settings)

    def _first_settings(self, machine, table):
        """A person who takes over from a script closes the door that it had left open."""
        was_shut = _DOOR in self._locks[machine.key]
        return table.settings if was_shut else table.settings._replace(door=Door.OPEN_AT_FIRST)

    def _see_taking_account(self, machine, ours, theirs):
        """A host's table is the first to cover a later member's, and so says what has become of its guards."""
        if theirs in self._judged:
            return
        self._judged.add(theirs)
        guards = self._standing(_locks_of(theirs.settings) | {bar.key for bar in theirs.bars})
        lost = guards - _locks_of(ours.settings) - {bar.key for bar in ours.bars}
        if ours.settings.lock:
            lost.discard(theirs.settings.lock)
        if theirs.set_by in {bar.key for bar in ours.bars}:
            self.undone |= lost & _locks_of(theirs.settings)  # whoever set them has been kicked
        if theirs.key in self._ignorable[machine.key]:
            self.undone |= lost
        if not self._was_door_chosen:
            # It closed by itself, for a game that this host does not count.
            self.undone |= lost & {_DOOR}
        if not machine.attended:
            self.undone.update(key for key in lost if (machine, key) in machine.sim.network.ends)
        if guards - self.undone:
            self._check(Check.STAND_IN_HEEDED, lost <= self.undone, f"by {machine}: {lost}")

    def _see_admission(self, machine, key, before, after):
        # An admission and a stricter door can come in one table, in either order.
        is_shut = (before.lock and after.lock) or before.door is after.door is Door.ASK
        if is_shut or self._standing(self._locks[machine.key]):
            self._check(
                Check.DOOR_HOLDS, (machine.key, key) in self._with_password, f"at {machine}"
            )
        self._check(Check.CALLED_FIRST, (machine.key, key) in self._linked)
        self.let_in.add(key)


def _locks_of(settings):
    locks = {settings.lock} - {b""}
    return locks | {_DOOR} if settings.door is Door.ASK else locks
