"""The answer to someone who asks for a place and is not on the list. Only the host lets anyone in."""

from collections import deque
from dataclasses import dataclass

from skull_p2p.peer.commands import AnswerKnock
from skull_p2p.peer.links import Link
from skull_p2p.peer.notices import AtTheDoor, Knocked, Visitor
from skull_p2p.peer.table.part import Part
from skull_p2p.peer.table.stand_ins import StandIns
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NO_GAME, Contact, Me, Refused, Wish
from skull_p2p.wire.names import clashes, is_name
from skull_p2p.wire.settings import Door, Watchers

_REMEMBERED = 256


@dataclass
class Doorkeeper(Part):
    """Lets a caller walk in, has them knock, sends them away, or sends them on to the host."""

    _stand_ins: StandIns

    def __post_init__(self) -> None:
        self._knocks: dict[Link, Visitor] = {}  # as the player was shown them
        self._turned_away: deque[bytes] = deque(maxlen=_REMEMBERED)
        self._announced: deque[bytes] = deque(maxlen=_REMEMBERED)
        self._announcements = limits.announcement_allowance()

    @property
    def testable_lock(self) -> bytes:
        """The lock for which a password opens the door now, if any."""
        lock = self._members.settings.lock
        is_known = lock == self._members.password.lock
        if is_known and self._succession.hosting and not self._stand_ins.question:
            return lock
        return b""

    def answer(self, answer: AnswerKnock) -> None:
        if not self._succession.hosting:
            raise TroubleError(Trouble.ONLY_THE_HOST)
        link = self._links.get(answer.key)
        if link not in self._knocks:
            raise TroubleError(Trouble.NO_SUCH_KNOCK)
        if answer.admit:
            name = self._knocks[link].name
            self._members.lift_bars(name)
            self._members.admit(link.key, name)
        else:
            self._turned_away.append(link.key)

    def settle(self) -> None:
        before, self._knocks = self._knocks, {}
        # Those who knock already go first, so that no newcomer can take their name or their room.
        for link in dict.fromkeys([*before, *self._links]):
            is_outside = self._links.is_up(link) and link.key not in self._members
            if is_outside and link.me and link.me.is_asking:
                self._meet(link, link.me, before.get(link))
            link.is_knocking = link in self._knocks
        for visitor in self._knocks.values():
            is_new = visitor.key not in self._announced
            if is_new and self._announcements.take(self._outbox.now):
                self._announced.append(visitor.key)
                self._outbox.show(Knocked(visitor))
        shown = [each for each in self._knocks.values() if each.key in self._announced]
        self._outbox.show_changed(AtTheDoor(tuple(shown)), at_first=AtTheDoor(()))

    def _meet(self, link: Link, me: Me, knocking: Visitor | None) -> None:
        if me.host != self._key or not self._members.includes_us:
            return
        if not self._succession.hosting:
            self._send_on(link)
            return
        trouble = self._objection(link, me)
        if not trouble and self._may_walk_in(link, me):
            if not self._must_hear_the_others_first(link):
                self._members.admit(link.key, me.name)
            return
        trouble = trouble or self._objection_to_a_knock(link, me)
        if not trouble:
            self._knocks[link] = knocking or Visitor(link.key, me.name, me.wish is Wish.SEAT)
        self._links.tell(Refused((trouble or Trouble.KNOCKING).wire_code, link.key), link)

    def _send_on(self, link: Link) -> None:
        host = self._succession.next_in_line
        contact = self._gossip.latest(Contact, host) if host else None
        if contact and not self._members.is_barred(link.key):
            self._links.tell(Refused(Trouble.NOT_HOSTING.wire_code, contact.key), link)
            self._links.tell(contact, link)

    def _objection(self, link: Link, me: Me) -> Trouble | None:
        table = self._members.table
        if self._members.is_barred(link.key):
            return Trouble.KICKED
        if link.key in self._turned_away:
            return Trouble.TURNED_AWAY
        if not is_name(me.name):
            return Trouble.BAD_NAME
        would_watch = me.wish is Wish.WATCH or table.game != NO_GAME
        if would_watch and table.settings.watchers is Watchers.NO:
            return Trouble.NO_WATCHERS
        here = self._members.linked()
        alike = [each for each in here if each.me and each.me.wish is me.wish]
        if me.wish is Wish.WATCH and len(alike) >= limits.MAX_WATCHERS:
            return Trouble.CROWDED
        if len(alike) >= limits.MAX_ASKING or len(here) >= limits.MAX_MEMBERS - 1:
            return Trouble.FULL
        return None

    def _objection_to_a_knock(self, link: Link, me: Me) -> Trouble | None:
        if self._outbox.now >= link.role_since + limits.KNOCK:
            return Trouble.UNANSWERED
        # The host's player answers a knock by name, so no two who knock may have like names.
        if clashes(me.name, [other.name for other in self._knocks.values()]):
            return Trouble.NAME_TAKEN
        neighbours = [other for other in self._knocks if _is_at(link, other.address)]
        is_crowded = len(neighbours) >= limits.MAX_KNOCKS_AN_ADDRESS
        if is_crowded or len(self._knocks) >= limits.MAX_KNOCKS:
            return Trouble.CROWDED
        return None

    def _may_walk_in(self, link: Link, me: Me) -> bool:
        settings = self._members.settings
        if self._stand_ins.question:
            return False
        # A new process has a new key, so a kick is held against the name and the address too.
        for bar in self._members.table.bars:
            if clashes(me.name, [bar.name]) or _is_at(link, bar.address):
                return False
        if settings.lock:
            return bool(link.lock) and link.lock == self.testable_lock
        return settings.door is not Door.ASK

    def _must_hear_the_others_first(self, link: Link) -> bool:
        """If we were cut off, a stand-in may have locked the table. A member who follows us has told us of that."""
        others = [each for each in self._members.table.members if each.key != self._key]
        is_anyone_missed = any(each.wish is not Wish.GONE for each in others)
        is_followed = any(each.follows(self._key) for each in self._members.linked())
        has_waited = self._outbox.now >= link.role_since + limits.HAND_OVER
        return is_anyone_missed and not is_followed and not has_waited


def _is_at(link: Link, address: str) -> bool:
    return bool(address) and link.address == address
