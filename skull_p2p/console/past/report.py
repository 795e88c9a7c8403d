"""An audit told to a person: the verdict, how the game ended, and with `--explain` each round."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from skull_p2p.console.view import View
from skull_p2p.console.words.grammar import listed, plural
from skull_p2p.crypto.seal import seal_text
from skull_p2p.ledger import actions as act
from skull_p2p.ledger import audit
from skull_p2p.ledger.audit import Report, Verdict
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.referee import Referee
from skull_p2p.ledger.roster import Roster
from skull_p2p.ledger.transcript import NotATranscript
from skull_p2p.peer.lobby.application import BOT_NAMES
from skull_p2p.peer.notices import Started
from skull_p2p.rules import events as ev
from skull_p2p.store import private
from skull_p2p.store.games import Shelf, StoredGame
from skull_p2p.wire.names import NAME_LENGTH, clean, first_hand
from skull_p2p.wire.settings import Settings


@dataclass(frozen=True)
class DroppedSeat:
    """A seat that the game went on without."""

    seat: int
    round: int
    how: str  # "left" or "voted"
    was_alive: bool
    is_disputed: bool  # only some of the copies hold its `leave`


@dataclass(frozen=True)
class Forfeit:
    """A gone player's disc, which counted as a flower unseen."""

    seat: int
    round: int
    challenger: int


class Outcome:
    """Read off the log that an audit stands on."""

    def __init__(self, report: Report) -> None:
        self.drops: list[DroppedSeat] = []
        self.forfeits: list[Forfeit] = []
        self._points: list[tuple[int, int]] = []  # by round and seat
        self._over = next((each for each in report.events if isinstance(each, ev.Over)), None)
        referee, last = report.referee, report.log
        if not referee or not last:
            return
        round_number = challenger = 0
        for log in last.since(referee.empty):
            for event in log.events:
                match event:
                    case ev.Round():
                        round_number = event.round
                    case ev.Challenger():
                        challenger = event.seat
                    case ev.Scored(seat):
                        self._points.append((round_number, seat))
                    case ev.Flipped(seat, forfeit=True):
                        self.forfeits.append(Forfeit(seat, round_number, challenger))
                    case ev.Dropped(seat):
                        copies = report.copies or (referee,)
                        self.drops.append(_drop(seat, round_number, log, copies))

    @property
    def forfeits_that_scored(self) -> list[Forfeit]:
        """Those in a challenge that gave the winner one of the points that won."""
        if not self._over or self._over.reason != "challenges":
            return []
        won = [each for each in self.forfeits if each.challenger == self._over.winner]
        return [each for each in won if (each.round, each.challenger) in self._points]

    @property
    def rivals_who_went(self) -> list[DroppedSeat]:
        """Those who still had discs, if the winner won by being the last one standing."""
        if not self._over or self._over.reason != "last-standing":
            return []
        return [drop for drop in self.drops if drop.was_alive]

    @property
    def was_decided_by_a_drop(self) -> bool:
        return bool(self.forfeits_that_scored or self.rivals_who_went)


def _drop(seat: int, round_number: int, log: Log, copies: tuple[Referee, ...]) -> DroppedSeat:
    runner = log.position.roster.player(seat).runner
    left = [runner in copy.leavers(copy.logs[log.head]) for copy in copies if log.head in copy.logs]
    was_alive = log.position.table.seat(seat).discs > 0
    how = "left" if any(left) else "voted"
    return DroppedSeat(seat, round_number, how, was_alive, is_disputed=any(left) and not all(left))


NOT_COVERED = (
    "Not covered: friends who collude or look at a screen, a bot's owner, stalling,"
    " or who was cut off."
)


def audit_file(path: Path) -> Report:
    try:
        if path.is_dir():
            raise NotATranscript("it is a folder. Name the .skull files in it.")
        with path.open("rb") as file:
            return audit.audit(file)
    except OSError as error:
        reason = f"it can't be read: {error.strerror or error}. `skull-p2p games` lists yours."
        raise NotATranscript(reason) from error


def summary(report: Report, shelf: Shelf) -> list[str]:
    referee, log = report.referee, report.log
    lines = [headline(report)]
    if not referee or not log or report.verdict is Verdict.ALTERED:
        return lines
    if report.winner and report.rival_winners:
        winners = listed(_name(referee, seat) for seat in (report.winner, *report.rival_winners))
        lines.append(
            f"The copies hold final wins for {winners}, and can't tell which was played."
            " What follows is the first."
        )
    elif report.culprit and report.winner:
        winner = _name(referee, report.winner)
        lines.append(f"The result was final all the same, and stands: {winner} won.")
    lines += _how_it_went(report, referee)
    for fault in report.late:
        culprit = _name(referee, fault.seat)
        lines.append(f"{culprit} {fault.reason} (check {fault.check}). That changes nothing.")
    tally, stored = referee.tally, shelf.played_here(referee.game)
    checked = [
        plural(len(referee.records), "signature"),
        plural(tally[act.Open] + tally[act.Shuffle] + tally[act.Discard], "hand proof"),
        f"{plural(tally[act.Show], 'flipped disc')} against their seals",
        f"{plural(log.length, 'step')} against the rules",
    ]
    lines.append(f"Players: {listed(_players(referee, stored.transcript if stored else None))}.")
    lines.append(f"Checked: {listed(checked)}.")
    if report.verdict is Verdict.FAIR and not report.late:
        lines.append(
            "So nobody changed a disc, played one they didn't own, or moved for someone else."
        )
    lines.append(NOT_COVERED)
    if log.position.words:
        lines.append(f"Table words: {log.position.words}")
    lines.append(f"{'Final' if report.final else 'Last'} hash: {log.head.hex()}")
    return [*lines, _provenance(stored)]


def _how_it_went(report: Report, referee: Referee) -> list[str]:
    outcome, lines = Outcome(report), []
    for drop in outcome.drops:
        runner = referee.roster.player(drop.seat).runner
        went = "left" if drop.how == "left" else "was voted out"
        doubt = ""
        if runner != drop.seat:
            went = f"went with {_name(referee, runner)}"
        elif drop.is_disputed:
            went, doubt = "went", " Only some copies hold their signed leave."
        state = "" if drop.was_alive else ", with no discs left"
        lines.append(f"{_name(referee, drop.seat)} {went} in round {drop.round}{state}.{doubt}")
    for forfeit in outcome.forfeits:
        disc = f"In round {forfeit.round}, a disc of {_name(referee, forfeit.seat)}'s was forfeited"
        result = ", who won with that point" if forfeit in outcome.forfeits_that_scored else ""
        challenger = _name(referee, forfeit.challenger)
        lines.append(f"{disc}: it counted as a flower, unseen, for {challenger}{result}.")
    if outcome.drops and report.final and not outcome.was_decided_by_a_drop:
        lines.append("The win itself was played out, and needed no forfeited disc.")
    if report.final:
        signers = listed(_name(referee, seat) for seat in sorted(report.countersigners))
        lines.append(f"{signers} countersigned the result. Half of the players make it final.")
    return lines


def started(referee: Referee, log: Log, transcript: str = "") -> Started:
    """The notice that opens a transcript's events, as a watcher would have had it."""
    first = [each for each in log.backwards() if each.position.started][-1].position
    roster = referee.roster
    settings = Settings(roster.table, roster.title, *roster.house)
    return Started(roster, settings, 0, first.table.leader, first.words, transcript=transcript)


def explain(report: Report) -> Iterator[str]:
    """The game round by round, with what was checked in each."""
    referee, last = report.referee, report.log
    if not referee or not last or not last.position.started:
        return
    view = View()
    view.take(started(referee, last), 0)
    game = view.game
    assert game
    yield (
        "The toss: every seat's random value matched the commitment"
        " that it had made before seeing the others."
    )
    last_flip = None
    for log in last.since(referee.empty):
        flip = _flip(referee, log)
        last_flip = flip or last_flip
        checked = f" [matches seal {flip.seal[:12]}]" if flip else _proofs_checked(log)
        if checked and not log.events:
            yield f"  {game.seat(game.challenger).name} shuffles for the blind pick.{checked}"
        for event in log.events:
            line = view.take(event, 0)
            if not line or (isinstance(event, ev.Over) and not report.winner):
                continue
            if isinstance(event, ev.Round):
                yield f"\n{line.text}"
            else:
                yield f"  {line.text}{checked}"
                checked = ""
    if last_flip:
        yield from _by_hand(last_flip)


@dataclass(frozen=True)
class _Flip:
    """A flipped disc's seal, and the text that hashes to it."""

    text: str
    seal: str


def _actions(log: Log) -> Mapping[int, act.Action]:
    """What each seat did in the log's last step. A drop has no actions."""
    before = log.parent
    if before and before.played is log:
        return before.actions
    return {}


def _flip(referee: Referee, log: Log) -> _Flip | None:
    for seat, action in _actions(log).items():
        if isinstance(action, act.Show) and log.parent:
            position = log.parent.position
            slot, seal = position.due_to_show(seat)
            text = seal_text(referee.game, position.table.round, seat, slot, *action)
            return _Flip(text, seal.hex())
    return None


def _proofs_checked(log: Log) -> str:
    actions = _actions(log)
    if any(isinstance(each, act.Open | act.Shuffle | act.Discard) for each in actions.values()):
        return f" [{plural(len(actions), 'hand proof')} checked]"
    return ""


def _by_hand(flip: _Flip) -> Iterator[str]:
    text = flip.text
    yield "\nCheck the last flip yourself. Before anyone knew the disc, its owner signed this seal:"
    yield f"  {flip.seal}"
    yield (
        "The command for your shell hashes the face and secret that they showed,"
        " and must print the same."
    )
    yield f"\nLinux:\n  printf '%s' '{text}' | sha256sum"
    yield f"\nmacOS:\n  printf '%s' '{text}' | shasum -a 256"
    stream = f"[IO.MemoryStream]::new([Text.Encoding]::ASCII.GetBytes('{text}'))"
    yield "\nPowerShell:"
    yield f"  (Get-FileHash -Algorithm SHA256 -InputStream ({stream})).Hash.ToLower()"


def headline(report: Report) -> str:
    referee = report.referee
    if report.verdict is Verdict.ALTERED or not referee:
        if report.verdict is Verdict.UNFINISHED:
            return f"Unfinished: {report.reason}."
        return (
            f"Altered: {report.reason} (check {report.check})."
            " That blames no player. Ask for another copy."
        )
    if report.culprit:
        culprit = f"{_name(referee, report.culprit)} (seat {report.culprit})"
        where = f"at step {report.step} (check {report.check})"
        return f"Cheated: {culprit} {report.reason}, {where}. Their signature proves it."
    if report.winner and report.log:
        rounds = plural(report.log.position.table.round, "round")
        passed = "every step that counted passed" if report.late else "every check passed"
        fair = f"Fair: {_name(referee, report.winner)} won in {rounds}, and {passed}"
        outcome = Outcome(report)
        if outcome.forfeits_that_scored:
            return f"{fair}, but a forfeited disc decided it."
        if outcome.rivals_who_went:
            gone = listed(_name(referee, drop.seat) for drop in outcome.rivals_who_went)
            return f"{fair}, but that was as the last one standing, with {gone} gone."
        return f"{fair}, but not everyone stayed to the end." if outcome.drops else f"{fair}."
    so_far = "Every step that counts" if report.late else "Every check"
    return f"Unfinished: {report.reason}. {so_far} so far passed."


def _name(referee: Referee, seat: int) -> str:
    return clean(referee.roster.player(seat).name, NAME_LENGTH)


def people_in(roster: Roster, transcript: Path | None) -> set[int]:
    """The seats that people played. A roster does not tell a friend at someone's computer from a bot.

    The `.private` file beside the transcript does. Without one, a seat that is not named as our bots
    are is taken for a friend's.
    """
    shared = private.load(transcript, roster.game).shared if transcript else ()
    unnumbered = {seat: roster.player(seat).name.rstrip("0123456789 ") for seat in roster.seats}
    unlike_bots = [seat for seat, name in unnumbered.items() if name not in BOT_NAMES]
    return {*roster.people, *shared, *unlike_bots}


def _players(referee: Referee, transcript: Path | None) -> Iterator[str]:
    roster, people = referee.roster, people_in(referee.roster, transcript)
    for seat in roster.seats:
        name = _name(referee, seat)
        runner = roster.player(seat).runner
        owner = first_hand(roster.players, seat)
        if runner == seat:
            yield name
        elif owner != seat:
            yield f"{name} ({_name(referee, owner)}'s second hand)"
        elif seat in people:
            yield f"{name} (on {_name(referee, runner)}'s computer)"
        else:
            yield f"{name} (a bot run by {_name(referee, runner)})"


def _provenance(stored: StoredGame | None) -> str:
    if not stored or not stored.note.seat:
        part = "only watched" if stored else "did not play"
        return (
            f"This computer {part} this game, so the names are unverified:"
            " anyone can make up a game."
        )
    return "This computer played this very game, so these are the people you played with."
