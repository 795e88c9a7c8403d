"""The properties of `protocol/SPEC.md`, section 12, that must hold at every moment of an evening.

Each is judged from what went over the links and onto the disks, not from the peer's own opinion.
"""

from contextlib import suppress
from math import inf

from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.records import Leave, Message, Result
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer import effects as fx
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Boast, GiveUp, ShowDiscs
from skull_p2p.peer.routing import EveningPhase, Role
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Over
from skull_p2p.wire import frames, limits
from skull_p2p.wire.frames import FRAMES, Wish
from skull_p2p.wire.names import first_hand, folded
from skull_p2p.wire.settings import STANDARD_RULES, Watchers
from tests.simulator.checks import Check

_HINTS_OF_FOUL_PLAY = {
    Trouble.BAD_LOBBY,
    Trouble.BAD_ROSTER,
    Trouble.TWO_STORIES,
    Trouble.LATE_EVIDENCE,
    Trouble.OUT_OF_VOTES,
    Trouble.FALSE_DISCS,
}
_SEAT_IS_KEPT = {Trouble.LEAVE_UNHEARD, Trouble.LEAVING_AS_RELAY, Trouble.LEAVING_A_TOSS}
_WITH_A_SEAT = (EveningPhase.TOSS, EveningPhase.PLAYING, EveningPhase.FINISHED)
# These answer the player's own command, or are about their own bot.
_MAY_NAME = {
    Trouble.KICKING_AN_EARLIER_MEMBER,
    Trouble.LOCKED_OUT,
    Trouble.ALREADY_GONE,
    Trouble.BOT_REMOVED,
    Trouble.NO_SEAT_FOR_BOT,
}


class Properties:
    """Watches every honest machine's inputs and effects."""

    def __init__(self, sim, check, witness, hostile, book):
        self._check = check
        self._book = book
        self._sim = sim
        self._witness = witness
        self._hostile = hostile
        self._people = {}
        self._last_heard = {}  # for each machine and key, in the machine's waking time
        self._claiming = set()  # the ends of links whose last `me` claimed the table
        self._claimed_at = {}  # as `_last_heard`, but only while the key claims on that link
        self._rules_shown = {}  # for each peer: the rules on its screen, and since when
        self._names = {}  # all that each key has called itself
        self._seen_wins = {}  # for each peer: the games whose end it has told, and the winner's key
        self._chose_to_show = set()  # by game and key, with the round of a boast or 0 for `reveal`
        self.transitions = set()
        sim.network.on_link = book.see_link
        sim.network.on_delivery = self._see_delivery

    def watch(self, person):
        machine = person.machine
        self._people[machine] = person
        machine.on_input = lambda method, args: self._take_input(machine, method, args)
        machine.watchers.append(self._see_effect)

    def _see_delivery(self, end, data):
        target, frame = end.other.machine, FRAMES.decode(data)
        pair = target, end.other.remote_key
        self._last_heard[pair] = self._sim.now - target.time_paused
        self._book.see_delivery(target, end.other.remote_key, frame)
        if isinstance(frame, frames.Me):
            self._names.setdefault(end.other.remote_key, set()).add(frame.name)
        if isinstance(frame, frames.Me) and frame.willing and frame.host == end.other.remote_key:
            self._claiming.add(end)
        elif isinstance(frame, frames.Me):
            self._claiming.discard(end)
            self._claimed_at.pop(pair, None)
        if end in self._claiming:
            self._claimed_at[pair] = self._last_heard[pair]

    def _take_input(self, machine, method, args):
        evening = machine.peer.evening
        phase, game, wish = evening.phase, evening.game, evening.wish
        holdings = game and game.settings, dict(machine.application.bots)
        if method.__name__ in ("join", "resume"):
            self._last_heard[machine, None] = self._sim.now - machine.time_paused
        if method.__name__ == "command" and isinstance(args[0], ShowDiscs | Boast) and game:
            self._chose_to_show.add((game.roster.game, machine.key, getattr(args[0], "round", 0)))
        listened_to = {link.key for link in machine.peer.links if link.role is not Role.STRANGER}
        has_revealed = game is not None and game.has_revealed
        host, door = machine.peer.succession.host, machine.settings.door
        effects = method(*args)
        self._names.setdefault(machine.key, set()).add(machine.application.name)
        if machine.peer.succession.host == machine.key != host and not self._hostile:
            self._check_taking_over(machine, host)
        if not any(machine.peer.links):
            self._book.see_alone(machine)
        if method.__name__ == "command":
            if not any(map(_is_a_refusal, effects)):
                self._book.see_command(machine, args[0], door)
            if isinstance(args[0], GiveUp) and has_revealed and phase is EveningPhase.TOSS:
                is_erased = any(isinstance(effect, fx.DiscardGame) for effect in effects)
                self._check(Check.REVEALED_SEAT_KEPT, not is_erased)
        if method.__name__ not in ("join", "resume", "open_table"):
            self.transitions.add((phase, evening.phase))
            if (phase, evening.phase) == (EveningPhase.LOBBY, EveningPhase.JOINING):
                self._book.see_forgetting(machine)
        is_from_a_link = method.__name__ not in ("command", "join", "resume", "open_table")
        if is_from_a_link and phase in _WITH_A_SEAT:
            self._check(Check.PROGRAM_GOES_ON, evening.phase is not EveningPhase.CLOSED)
            is_same = (game.settings, machine.application.bots) == holdings
            self._check(Check.HOLDINGS_STAY, is_same or evening.phase is EveningPhase.LOBBY)
        if is_from_a_link and phase is EveningPhase.PLAYING is not evening.phase:
            asked_to_go_on = wish is Wish.SEAT
            self._check(Check.SEAT_STAYS, asked_to_go_on or _is_finished(game.referee, game.seat))
        self._check_reading(machine, args[-1], effects)
        if method.__name__ == "tick":
            self._check_silences(machine, listened_to, effects)
        return effects

    def _see_effect(self, machine, effect):
        match effect:
            case fx.Send(to, data):
                frame = FRAMES.decode(data)
                self._book.see_sent(machine, to, frame)
                self._check_watching(machine, to, frame)
                if isinstance(frame, frames.ShownDiscs):
                    self._check_showing(machine, frame)
            case fx.Notify(notice):
                self._check_blame(notice)
                self._book.see_notice(machine, notice)
                self._check_the_score(machine, notice)
                if notice == nt.Troubled(Trouble.NAME_REFUSED):
                    self._check(Check.NAME_COSTS_NO_SEAT, not machine.peer.evening.is_leaving)
            case fx.ForgetSecrets():
                self._check_erasure(machine)
            case fx.DiscardGame(game):
                for files in machine.disk.to_discard(game):
                    is_played = _judge(files).best.length > 2
                    self._check(Check.ONLY_TOSSES_DISCARDED, not is_played)
            case fx.Exit(trouble) if trouble:
                self._check_exit(machine, trouble)
            case fx.Exit():
                self._check_leaving(machine)

    def _check_reading(self, machine, now, effects):
        for effect in effects:
            rules, since = self._rules_shown.get(machine.peer, (STANDARD_RULES, -inf))
            match effect:
                case fx.Notify(nt.InLobby(settings)) if settings.rules != rules:
                    self._rules_shown[machine.peer] = settings.rules, now
                case fx.OpenGame(_, seat, own) if seat > 1:
                    was_read = own.settings.rules == rules and now >= since + limits.READING
                    if since > -inf or not was_read:
                        self._check(Check.RULES_READ, was_read)

    def _check_showing(self, machine, discs):
        judge, files = self._witness.referees[discs.game], machine.disk.open
        if len(judge.roster.people) == 1 and files and files.roster == judge.roster:
            # Someone who plays with bots alone may have sent no record, so only their disk has them all.
            judge = _judge(files)
        key = judge.roster.player(discs.seat).key
        is_hostile = self._hostile and key in self._hostile.keys
        if discs.boast:
            tables = [log.position.table for log in judge.logs.values() if log.position.started]
            has_ended = any(table.round > discs.round or table.winner for table in tables)
            self._check(Check.SHOWN_AFTERWARDS, has_ended)
        else:
            self._check(Check.SHOWN_AFTERWARDS, judge.final)
        is_practice = len(judge.roster.people) == 1 and discs.seat not in judge.roster.people
        was_chosen = (discs.game, key, discs.round * discs.boast) in self._chose_to_show
        if not is_hostile and not is_practice:
            self._check(Check.SHOWN_BY_CHOICE, was_chosen)

    def _ahead_of(self, key, author):
        """Whom `author`'s table puts ahead of `key`, or None if it does not list `key`."""
        table = self._book.tables.get(author)
        keys = [member.key for member in table.members] if table else []
        return keys[: keys.index(key)] if key in keys else None

    def _check_taking_over(self, machine, host):
        is_later = host in (self._ahead_of(machine.key, host) or ())
        # The order of a member who is ahead of the host outranks the host's own.
        for earlier in self._ahead_of(host, host) or ():
            ahead = self._ahead_of(machine.key, earlier)
            is_later &= ahead is None or host in ahead
        if is_later and (machine, host) in self._claimed_at:
            silence = self._sim.now - machine.time_paused - self._claimed_at[machine, host]
            self._check(Check.OWN_PAUSE, silence >= limits.HOST_GRACE - 2)

    def _check_watching(self, machine, key, frame):
        """A seat sends a game that nobody may watch to its people alone, for as long as it runs."""
        files = machine.disk.open
        is_closed = files and files.own and files.own.settings.watchers is Watchers.NO
        if not is_closed or files.roster.seat_of(key):
            return
        judge = self._witness.referees[files.roster.game]
        if not (judge.final or judge.faults):
            is_a_move = isinstance(frame, Message) and frame.game == judge.game
            self._check(Check.CLOSED_GAME, not is_a_move)

    def _check_the_score(self, machine, notice):
        """Whatever any host says, a win that a screen has shown stays on it, in its place, with its own key."""
        seen = self._seen_wins.setdefault(machine.peer, {})
        if isinstance(notice, Over) and machine.disk.open:
            roster = machine.disk.open.roster
            seen[roster.game] = roster.player(first_hand(roster.players, notice.winner))
        if not isinstance(notice, nt.Wins) or not seen:
            return
        shown = [(game, name) for game, name in notice.games if game in seen]
        self._check(Check.SEEN_WINS_STAY, [game for game, _ in shown] == [*seen], machine)
        for game, name in shown:
            winner = seen[game]
            own_names = {winner.name, *self._names.get(winner.key, ())}
            self._check(Check.SEEN_WINS_STAY, folded(name) in map(folded, own_names), machine)

    def _check_leaving(self, machine):
        """Whoever types `leave` has either given the seat up, called the game off, or been told that it is kept."""
        person = self._people[machine]
        if person.has_given_up and machine.disk.saved and person.is_seated:
            self._check(Check.LEAVER_WARNED, _SEAT_IS_KEPT.intersection(machine.troubles[-3:]))

    def _check_blame(self, notice):
        names = {machine.name for machine in self._people}
        if isinstance(notice, nt.Cheat):
            self._check(Check.NO_BLAME, notice.name not in names, notice)
        if isinstance(notice, nt.Troubled) and notice.trouble not in _MAY_NAME:
            self._check(Check.NO_BLAME, names.isdisjoint(notice.subject.split()), notice)
            is_hint = notice.trouble in _HINTS_OF_FOUL_PLAY
            if not self._hostile:
                self._check(Check.NO_BLAME, not is_hint, notice)

    def _check_erasure(self, machine):
        files = machine.disk.open
        judge = _judge(files)
        self._check(Check.ERASED_ON_PROOF, not files.cached and _is_finished(judge, files.seat))
        others = judge.best.position.staying - judge.leavers(judge.best) - {files.seat}
        # A transcript ends at the result, so it may lack a later `leave`.
        leaves = [FRAMES.decode(data) for data in machine.received if b"leave" in data[:8]]
        others -= {leave.seat for leave in leaves if leave.game == judge.game}
        is_ours_alone = judge.final and judge.final.countersigners == {files.seat}
        has_left = judge.conduct[files.seat].left and files.seat in judge.best.position.voters
        if others and not judge.stopped_by and (is_ours_alone or (has_left and not judge.final)):
            last = [r for r in judge.records if r.seat == files.seat and type(r) in (Leave, Result)]
            data = FRAMES.encode(last[-1])
            was_heard = any(
                data in other.received for other in self._sim.machines if other is not machine
            )
            results = [FRAMES.decode(data) for data in machine.received if b"result" in data[:8]]
            is_shared = any(each.game == judge.game and each.seat in others for each in results)
            self._check(Check.LAST_WORD_HEARD, was_heard or is_shared)

    def _check_exit(self, machine, trouble):
        book, person = self._book, self._people[machine]
        if trouble is Trouble.HOST_GONE and not machine.peer.succession.has_quit:
            host = machine.peer.succession.host
            heard = max(self._last_heard.get((machine, key), 0) for key in (host, None))
            waited = self._sim.now - machine.time_paused - heard
            self._check(Check.OWN_PAUSE, waited >= limits.HOST_GONE - 2)
        if book.has_hostile_host or book.host_of.get(machine.key) in book.hostile_keys:
            return
        if trouble is Trouble.KICKED:
            is_on_a_liars_word = self._hostile and not all(m.attended for m in self._people)
            if not is_on_a_liars_word:
                self._check(Check.TRUE_KICK, machine.key in book.kicked)
        is_about_the_seat = trouble in (Trouble.FULL, Trouble.NAME_TAKEN, Trouble.BAD_NAME)
        if not is_about_the_seat:
            return
        hosts = [each for m, each in self._people.items() if m.key == book.host_of.get(machine.key)]
        sat_last = any(h.game and h.game == person.game and person.seat for h in hosts)
        self._check(Check.KEEPS_A_PLACE, not sat_last)
        was_seated = isinstance(person.notice, nt.InLobby) and person.notice.seat
        if was_seated and trouble is not Trouble.FULL:
            self._check(Check.NAME_COSTS_NO_SEAT, False)

    def _check_silences(self, machine, listened_to, effects):
        """A link is closed for silence only if the other end, or the network, really was silent."""
        network, now = self._sim.network, self._sim.now
        for effect in effects:
            if not isinstance(effect, fx.Close) or effect.to not in listened_to:
                continue
            end = network.ends.get((machine, effect.to))
            if not end or not network.is_open(end.other) or end.other.machine not in self._people:
                continue
            other, heard = end.other.machine, self._last_heard.get((machine, effect.to), 0)
            if not machine.peer.policy.is_direct and now - machine.time_paused < heard + 2:
                continue  # a guest who takes no direct links has found the host
            theirs = other.peer.links.get(machine.key)
            is_excused = (
                not other.is_awake
                or other.phase is EveningPhase.CLOSED
                or now < other.woke_at + 2
                or now < end.other.held_up_at + 5
                or not network.reaches(machine, other)
                or not theirs
                or theirs.role is Role.STRANGER
                or other.peer._outbox.now < theirs.role_since + limits.SILENCE
            )
            self._check(Check.REAL_SILENCE, is_excused)


def _is_a_refusal(effect):
    match effect:
        case fx.Notify(nt.Troubled(trouble)):
            return trouble.name.startswith(("ONLY_", "NO_SUCH_", "KICKING_", "ALREADY_"))
    return False


def _judge(files):
    judge = Referee(files.roster)
    for record in files.read()[1]:
        with suppress(Refusal):
            judge.take(record)
    return judge


def _is_finished(judge, seat):
    is_out = seat not in judge.best.position.voters or judge.conduct[seat].left
    return bool(is_out or judge.final or judge.stopped_by)
