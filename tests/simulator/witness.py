"""What must hold of every game, as seen by someone who reads all that anyone sends."""

from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from unittest.mock import patch

from skull_p2p.crypto import curve, hand_proof
from skull_p2p.ledger import referee, transcript
from skull_p2p.ledger.actions import ACTIONS
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.records import RECORDS
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer import effects as fx
from skull_p2p.peer import gossip
from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Event, Lost, Over
from skull_p2p.wire.frames import FRAMES
from tests.scribe import audit_bytes

_RECORD_TAGS = (b"move", b"vote", b"leav", b"resu")


class Witness:
    """A referee for each game, and the checks on them."""

    def __init__(self):
        self.referees = {}
        self.honest = []
        self._accepted = {}  # for each machine and game, the head that it had durably accepted
        self._seen = set()

    def see(self, machine, effect):
        match effect:
            case fx.OpenGame(roster):
                if roster.game not in self.referees:
                    self.referees[roster.game] = Referee(roster)
            case fx.Send(_, data) if data[2:6] in _RECORD_TAGS and data not in self._seen:
                self._see_record(machine, FRAMES.decode(data), data)
            case fx.Flush() if machine.peer and machine.game and len(machine.game.sync.people) == 1:
                # Someone who plays with bots alone may never send a record.
                # Their referee is ahead of this flush, so it counts only if no crash can come between.
                is_safe = machine.crash_in is None and not machine.disk.delay
                judge = is_safe and self.referees.get(machine.game.referee.game)
                for record in machine.game.referee.records[len(judge.records) :] if judge else ():
                    self._take(record)
            case fx.Notify(nt.Status()) if not machine.disk.cached and not machine.disk.delay:
                game = machine.peer and machine.game
                if game and game.seated and game.roster == machine.disk.open.roster:
                    self._accepted[machine, game.referee.game] = machine.key, game.log.head

    def final_referee(self, game):
        """That of a game that has a result. Its players may have saved records that they could never send."""
        judge = self.referees.get(game)
        if judge and not judge.final:
            self._read_the_disks()
        return judge if judge and judge.final else None

    def check(self, dishonest_keys):
        """Gives a tally of what the games came to."""
        tally = Counter()
        self._read_the_disks()
        for judge in self.referees.values():
            roster = judge.roster
            blamed = {roster.player(roster.player(seat).runner).key for seat in judge.faults}
            assert blamed <= dishonest_keys, "an honest seat signed evidence"
            if not judge.faults:
                tally += self._check_one_story(judge)
        return tally

    def _read_the_disks(self):
        """What a machine saved but could never send counts as signed too."""
        for machine in self.honest:
            for files in machine.disk.games:
                for record in files.read()[1]:
                    self._take(record)

    def _see_record(self, machine, record, data):
        judge = self.referees.get(record.game)
        if not judge or record.seat not in judge.roster.seats:
            return
        if machine in self.honest and judge.roster.player(record.seat).key == machine.key:
            saved = [files.synced for files in machine.disk.games if files.roster == judge.roster]
            is_saved = any(transcript.entry(record) in each for each in saved)
            assert is_saved, "a record was sent before it was saved"
        if self._take(record):
            self._seen.add(data)

    def _take(self, record):
        judge = self.referees[record.game]
        with suppress(Refusal):
            judge.take(record)
            judge.stopped_by = None
            return True
        return False

    def _check_one_story(self, judge):
        best, logs = judge.best, judge.logs.values()
        confirmed = [
            log
            for log in logs
            if log.parent and log.parent.position.confirming and not log.position.confirming
        ]
        # A confirm step can be overtaken like any late move, but the drop that it confirms never is.
        assert all(best.extends(log.parent) for log in confirmed), "two groups both played on"
        finals = [log for log in logs if 2 * len(log.countersigners) >= len(log.position.voters)]
        assert all(best.extends(log) for log in finals), "a final result was overtaken"
        for (machine, game), (key, head) in self._accepted.items():
            stays = game == judge.game and judge.roster.seat_of(key) in best.position.staying
            if stays and machine in self.honest:
                assert best.extends(judge.logs[head]), "a stayer lost a step"
        self._check_what_was_told(judge)
        return Counter(
            {
                "drops and thaws": len(confirmed),
                "games with an abandoned branch": len(judge.logs) > best.length + 1,
            }
        )

    def _check_what_was_told(self, judge):
        stories = {machine: story(machine, judge.game) for machine in self.honest}
        ended = {m: events for m, events in stories.items() if events and type(events[-1]) is Over}
        assert len({*map(tuple, ended.values())}) <= 1, "two players were told different games"
        for machine, events in list(ended.items())[:1]:
            copies = [files for files in machine.disk.games if files.roster == judge.roster]
            reports = [audit_bytes(files.synced) for files in copies]
            audits = [(report.verdict, report.events) for report in reports]
            assert ("fair", events) in audits, "the audit differs from the game"


def story(machine, game=None):
    """The public events of a machine's game, by default its latest, as last told."""
    told, is_wanted = [], False
    for notice in machine.notices:
        if isinstance(notice, nt.Started):
            is_wanted = game in (None, notice.roster.game)
            told = [] if is_wanted else told
        elif is_wanted and isinstance(notice, Event):
            told.append(Lost(notice.seat) if isinstance(notice, Lost) else notice)
    return told


@contextmanager
def shared_checks():
    """Every machine checks the same things. Each is worked out once, which changes only the speed."""
    proof_work = ("verify", "is_in_group", "opens", "_first_message", "_branches")
    pure = [
        (referee, "is_signed"),
        (gossip, "is_signed"),
        (gossip, "is_key"),
        (FRAMES, "decode"),
        (ACTIONS, "decode"),
        (RECORDS, "decode"),
        *((hand_proof, name) for name in proof_work),
        *((curve, name) for name in ("add", "times_g")),
    ]
    with ExitStack() as stack:
        for owner, name in pure:
            stack.enter_context(patch.object(owner, name, lru_cache(4096)(getattr(owner, name))))
        yield


def run_seeds(simulation, seeds, command):
    """Run `simulation(seed)` for each seed, and add up their tallies."""
    tally = Counter()
    with shared_checks():
        for seed in seeds:
            try:
                tally += simulation(seed).run()
            except Exception as error:
                error.add_note(f"To repeat this: python -m {command} --first {seed}")
                raise
    return tally
