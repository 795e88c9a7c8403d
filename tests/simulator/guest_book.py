"""The simulator's own record of who was let in, and of each lock, door and kick.

It is kept from what people typed and what went over the links. It never asks a peer for its list.
"""

from collections import defaultdict

from skull_p2p.peer import commands
from skull_p2p.peer import notices as nt
from skull_p2p.peer.routing import RECORDS
from skull_p2p.wire import frames
from skull_p2p.wire.settings import Door

_OF_THE_GAME = (*RECORDS, frames.Want, frames.Sent, frames.Poll, frames.ShownDiscs)
_OF_THE_TABLE = (frames.TableNote, frames.Begin, frames.Chat, frames.PlayedBy)


class GuestBook:
    """Judges every admission by an honest host, and everything that an honest computer sends."""

    def __init__(self, founder, hostile_keys):
        self.hostile_keys = hostile_keys
        self.let_in = {founder}
        self.kicked = set()
        self.has_hostile_host = False  # someone honest has followed one, or hosted behind one
        self.was_loosened = False  # a host's player has chosen to open the table up again
        self.host_of = {}  # whom each key last named in `me`
        self.tables = {}  # each key's latest
        self._hostile_lists = set()  # everyone whom a hostile table has named
        self._forgotten = set()  # taken off a host's list, but not barred
        self._has_script_hosted = False
        self._linked = set()  # pairs of keys
        self._with_password = set()  # pairs of a listener's and a caller's key
        self._shown = defaultdict(set)  # for each key: "lock", "door", and the keys of the kicked

    def see_link(self, caller, listener, lock):
        self._linked |= {(listener.key, caller.key), (caller.key, listener.key)}
        if lock:
            self._with_password.add((listener.key, caller.key))

    def see_hostile(self, frame):
        if isinstance(frame, frames.TableNote) and frame.key in self.hostile_keys:
            self._hostile_lists.update(member.key for member in frame.members)

    def see_command(self, machine, command, was_obeyed):
        if not was_obeyed:
            return
        match command:
            case commands.AnswerKnock(key, admit=True):
                self.let_in.add(key)
            case commands.AnswerStandIn(changes, accept):
                self.has_hostile_host |= accept and changes.key in self.hostile_keys
                self.was_loosened |= not accept
            case commands.Kick(key):
                self.kicked.add(key)
            case commands.SetPassword("") | commands.Unkick():
                self.was_loosened = True
            case commands.Configure(settings) if settings.door is Door.OPEN:
                self.was_loosened |= any("door" in shown for shown in self._shown.values())

    def see_notice(self, machine, notice):
        if not isinstance(notice, nt.InLobby):
            return
        shown = self._shown[machine.key]
        shown.update(["lock"] * bool(notice.settings.lock))
        shown.update(["door"] * (notice.settings.door is Door.ASK))
        if notice.hosting and machine.key in self.tables:
            shown.update(bar.key for bar in self.tables[machine.key].bars)

    def see_sent(self, machine, to, frame):
        if isinstance(frame, frames.Me) and frame.name:
            self.host_of[machine.key] = frame.host
            self.has_hostile_host |= frame.host in self.hostile_keys & self.let_in
        if isinstance(frame, frames.TableNote) and frame.key == machine.key:
            self._see_table(machine, frame)
        is_in_its_game = any(files.roster.seat_of(to) for files in machine.disk.games[-1:])
        # Tables go out just before the `me` that names a new host.
        follows_mal = (
            machine.peer and machine.peer.succession.host in self.hostile_keys & self.let_in
        )
        is_hostiles_guest = (self.has_hostile_host or follows_mal) and to in self._hostile_lists
        is_inside = to in self.let_in or is_hostiles_guest
        # A newcomer tells whoever they have called which seats they would run.
        is_own_word = isinstance(frame, frames.PlayedBy) and frame.key == machine.key
        if isinstance(frame, _OF_THE_GAME + _OF_THE_TABLE) and not is_own_word:
            has_played = any(files.roster.seat_of(to) for files in machine.disk.games)
            assert is_inside or has_played, f"12: {type(frame).__name__} went to an outsider"
        if isinstance(frame, _OF_THE_TABLE) and self._holds and not is_in_its_game:
            assert to not in self._shown[machine.key], "12: a kick did not hold"

    @property
    def _holds(self):
        # A stand-in who was forgotten comes back as a newcomer, and a script takes no newcomer's word.
        is_lost = self._has_script_hosted and not self._forgotten.isdisjoint(self.tables)
        return not (self.was_loosened or self.has_hostile_host or is_lost)

    def _see_table(self, machine, table):
        # An admission and a stricter door can come in one table, in either order.
        last = self.tables.get(machine.key, table)
        before, self.tables[machine.key] = last.settings, table
        keys = [member.key for member in table.members]
        named = {each.key for each in (*table.members, *table.bars)}
        self._forgotten |= {member.key for member in last.members} - named
        self._has_script_hosted |= not machine.attended
        self.has_hostile_host |= not self.hostile_keys.isdisjoint(keys[: keys.index(machine.key)])
        for key in {member.key for member in table.members} - self.let_in:
            if self.has_hostile_host and key in self._hostile_lists:
                continue
            shown = self._shown[machine.key] if self._holds else set()
            is_locked = (before.lock and table.settings.lock) or "lock" in shown
            is_shut = is_locked or before.door is table.settings.door is Door.ASK or "door" in shown
            has_password = (machine.key, key) in self._with_password
            assert has_password or not is_shut, "12: someone got in with no yes and no password"
            assert (machine.key, key) in self._linked, "12: someone got in who never called"
            self.let_in.add(key)
