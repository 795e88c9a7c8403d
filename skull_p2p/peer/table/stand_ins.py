"""What a host makes of the tables that other members have signed.

An earlier member's word simply counts. A later member may have stood in while we were apart, and let someone in,
kicked someone, set a password or played a game. Or they may only say so, and no computer can tell which. So their
table changes nothing by itself: the host's player is asked. A script has nobody to ask, and takes only the running
game and what keeps more people out.

Say that Ana wakes, and Ben's table shows that he let in Dev. `settle` finds that Dev is new, and asks her. Whatever she
answers, her next table marks Ben's as seen, and the others then follow hers. If she says no, Ben's tables are ignored
until she could next have been stood in for: that is, until she is alone, or is passed over.
"""

from dataclasses import dataclass
from typing import NamedTuple

from skull_p2p.peer.commands import AnswerStandIn
from skull_p2p.peer.notices import HostsQuestion, StandIn
from skull_p2p.peer.table.part import Part
from skull_p2p.peer.table.score import Scorekeeper
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NO_GAME, Bar, Member, TableNote, Win, Wish
from skull_p2p.wire.names import is_name
from skull_p2p.wire.settings import Settings


class _Changes(NamedTuple):
    """What another host's table has that ours has not."""

    admitted: list[Member]
    bars: list[Bar]
    settings: Settings  # ours, if nobody changed them there
    wins: tuple[Win, ...] = ()
    game: bytes = NO_GAME


@dataclass
class StandIns(Part):
    """Weighs each unseen table while we host."""

    _score: Scorekeeper
    _attended: bool

    def __post_init__(self) -> None:
        self._ignored: set[bytes] = set()
        self._marks: dict[bytes, limits.Allowance] = {}
        self._asked_about: TableNote | None = None
        self.question: StandIn | None = None

    def answer(self, answer: AnswerStandIn) -> None:
        note = self._asked_about
        if not note or answer.changes != self.question:
            raise TroubleError(Trouble.NO_SUCH_CHANGES)
        if answer.accept:
            self._accept(note)
        else:
            self._ignored.add(note.key)
        self._members.mark_seen(note)

    def settle(self) -> None:
        members, asked = self._members, self._asked_about
        self._asked_about, self.question = None, None
        self._review_whom_to_ignore()
        self._marks = {key: marks for key, marks in self._marks.items() if key in members}
        if self._succession.hosting:
            # A question stays as it was put until it is answered, whatever its author signs next.
            if asked and members.is_unseen(asked):
                self._ask(asked)
            for note in members.unseen():
                self._weigh(note)
        self._outbox.show_changed(HostsQuestion(self.question), at_first=HostsQuestion(None))

    def _review_whom_to_ignore(self) -> None:
        here = self._members.linked()
        if not here or not self._succession.willing:
            self._ignored.clear()
        elif not self._attended:
            # Whoever has had the same host as we have was not standing in. A true stand-in's table comes first.
            self._ignored.update(link.key for link in here if link.follows(self._succession.host))
        self._ignored.intersection_update(self._members.keys)

    def _weigh(self, note: TableNote) -> None:
        members = self._members
        is_earlier = note.key in members.ahead_of(self._key)
        # The table before this one may have barred its author.
        counts = note.key in members and members.is_of_this_table(note)
        if counts and is_earlier:
            self._believe(note)
        elif counts and note.key not in self._ignored:
            if not self._attended:
                self._take_what_is_stricter(note)
            elif self._ask(note):
                return
        if self._marks.setdefault(note.key, limits.marks_allowance()).take(self._outbox.now):
            members.mark_seen(note)

    def _believe(self, note: TableNote) -> None:
        """An earlier host's last table has reached us only after we took over."""
        members, changes = self._members, self._changes_in(note)
        members.take_people_from(note, note.members, changes.bars)
        if members.table.set_by == self._key:
            members.configure(members.settings.as_strict_as(changes.settings))
        else:
            members.configure(changes.settings)
        members.change(wins=(*members.table.wins, *changes.wins))

    def _take_what_is_stricter(self, note: TableNote) -> None:
        members, changes = self._members, self._changes_in(note)
        absent = [bar for bar in changes.bars if bar.key not in self._links]
        members.take_people_from(note, [], absent)
        members.configure(members.settings.as_strict_as(changes.settings))
        self._evening.hear_of(changes.game)

    def _accept(self, note: TableNote) -> None:
        members, changes = self._members, self._changes_in(note)
        for member in changes.admitted:
            members.lift_bars(member.name)
        members.take_people_from(note, changes.admitted, changes.bars)
        members.note_players([member.key for member in note.members if member.played])
        members.configure(changes.settings)
        members.change(wins=(*members.table.wins, *changes.wins))
        self._score.take_the_word_of(note.key)
        self._evening.hear_of(changes.game)

    def _ask(self, note: TableNote) -> bool:
        """Whether the table needs our player's answer. Only one question is put at a time."""
        members, changes = self._members, self._changes_in(note)
        if changes == _Changes([], [], members.settings):
            return False
        if not self.question:
            self._asked_about = note
            self.question = StandIn(
                note.key,
                members.name_of(note.key),
                admitted=tuple(map(self._name_of, changes.admitted)),
                barred=tuple(map(self._name_of, changes.bars)),
                ours=members.settings,
                theirs=changes.settings,
                winners=tuple(map(self._name_of, changes.wins)),
                began_a_game=changes.game != NO_GAME,
            )
        return True

    def _name_of(self, named: Member | Bar | Win) -> str:
        """A name in their table is only their word, so we go by our own where we have one."""
        theirs = named.name if is_name(named.name) else ""
        return self._members.name_of(named.key) or theirs

    def _changes_in(self, note: TableNote) -> _Changes:
        members = self._members
        present = [each for each in note.members if each.wish not in (Wish.AWAY, Wish.GONE)]
        unlisted = [each for each in present if each.key not in members]
        admitted = [each for each in unlisted if not members.is_barred(each.key)]
        settings = note.settings if self._has_new_settings(note) else members.settings
        counted = {win.game for win in members.score.wins}
        wins = tuple(win for win in note.wins if win.game not in counted and is_name(win.name))
        is_known = note.game == members.table.game or self._evening.is_done_with(note.game)
        game = NO_GAME if is_known else note.game
        return _Changes(admitted, members.new_bars(note), settings, wins, game)

    def _has_new_settings(self, note: TableNote) -> bool:
        """Whether someone has changed them since the last table of theirs that we have seen."""
        members = self._members
        setter = members.table.member(note.set_by)
        if setter:
            return setter.key != self._key and note.set_at > setter.seen
        return note.member(note.set_by) is not None and not members.is_barred(note.set_by)
