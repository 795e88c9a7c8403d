"""A transcript as a row of moments to step through.

Its view holds only what was public. The private record beside it may add face-down discs.
"""

from bisect import bisect_left
from collections.abc import Container, Mapping
from pathlib import Path

from skull_p2p.bots.advice import advise
from skull_p2p.bots.bot import Sight
from skull_p2p.console.fronts.keyboard import Keyboard
from skull_p2p.console.input import answers, hints
from skull_p2p.console.past import report
from skull_p2p.console.view import View
from skull_p2p.console.words.grammar import listed
from skull_p2p.errors import SkullError
from skull_p2p.ledger.audit import Verdict
from skull_p2p.ledger.transcript import NotATranscript
from skull_p2p.peer import notices as nt
from skull_p2p.peer.seat import PrivateRecord
from skull_p2p.rules.events import Round
from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.store import private
from skull_p2p.wire.names import NAME_LENGTH, clean


class Replay:
    """A game's view at any one of its moments."""

    def __init__(self, path: Path, colours: Mapping[bytes, str] | None = None) -> None:
        """`colours` are those that the players have worn all evening, by key."""
        self._colours = colours or {}
        try:
            audited = report.audit_file(path)
        except NotATranscript as error:
            raise NotATranscript(f"{path}: {error}") from error
        referee, log = audited.referee, audited.log
        if not (referee and log and audited.events) or audited.verdict is Verdict.ALTERED:
            raise SkullError(f"There is nothing to replay. {report.headline(audited)}", "no-game")
        self.proves_cheating = audited.verdict is Verdict.CHEATED
        self.verdict = report.headline(audited)
        record = private.load(path, referee.game)
        kept = path.with_suffix(private.SUFFIX)
        self.caveat = ""
        if kept.exists() and record == PrivateRecord(referee.game):
            self.caveat = f"{kept.name} can't be read, so no face-down disc is known."
        self._known = [each for each in record.discs if each.seat in referee.roster.seats]
        self._notices: list[nt.Notice] = [report.started(referee, log, str(path))]
        shared = [seat for seat in referee.roster.seats if seat in record.shared]
        self._notices.append(nt.Shared(tuple(shared)))
        first_event = len(self._notices)
        self._notices += audited.events
        if audited.culprit:
            name = clean(referee.roster.player(audited.culprit).name, NAME_LENGTH)
            self._notices.append(nt.Cheat(audited.culprit, name, audited.reason))
        # A moment is an event that has a sentence, so an opening's discs come down together.
        self._moments = []
        view = View()
        for index, notice in enumerate(self._notices):
            line = view.take(notice, 0)
            if line and not isinstance(notice, nt.Started | nt.Shared):
                self._moments.append(index)
        self._decisions: dict[int, Sight] = {}  # the player's own, by the moment before each
        for own in (known for known in self._known if known.seat == record.own):
            for events, sight in hints.past_decisions(log, own):
                self._decisions[bisect_left(self._moments, first_event + events) - 1] = sight
        self._own = record.own if record.own in referee.roster.seats else 1
        self.at = 0
        self.view = self._new_view()
        self._tell_from(0)

    @property
    def length(self) -> int:
        return len(self._moments)

    @property
    def at_end(self) -> bool:
        return self.at == self.length - 1

    @property
    def notice(self) -> nt.Notice:
        return self._notices[self._moments[self.at]]

    def face_down(self) -> dict[int, list[Face]]:
        """By seat, top first: the discs on the mats now that are the player's own, or were revealed."""
        game, found = self.view.game, {}
        assert game
        for known in self._known:
            faces = known.mats.get(game.round, ())[: game.seat(known.seat).face_down]
            if faces:
                found[known.seat] = [*faces[::-1]]
        return found

    def hint(self, with_figures: bool = False) -> list[str]:
        """What a hard bot would have done, if the next decision was the player's own."""
        game, sight = self.view.game, self._decisions.get(self.at)
        if not game or not sight:
            return []
        advice = advise(game.events, sight)
        subject = f"In {game.seat(sight.seat).name}'s place, a hard bot"
        figures = hints.figures(advice, game) if with_figures else []
        return [hints.why(advice, sight, game, subject), *figures]

    def to_decision(self) -> int:
        """How many moments it is to the player's next decision, or else to the end."""
        return min((at - self.at for at in self._decisions if at > self.at), default=self.length)

    def go(self, moments: int) -> None:
        told = self._moments[self.at] + 1
        self.at = max(0, min(self.length - 1, self.at + moments))
        if moments < 0:
            self.view, told = self._new_view(), 0
        self._tell_from(told)

    def to_round(self, direction: int) -> int:
        """How many moments it is to the start of the next round, or back to that of the last."""
        notices = [self._notices[index] for index in self._moments]
        starts = [at for at, notice in enumerate(notices) if isinstance(notice, Round)]
        ahead = [at - self.at for at in starts if (at - self.at) * direction > 0]
        return min(ahead, key=abs, default=direction * self.length)

    def _new_view(self) -> View:
        view = View()
        view.colours.update(self._colours)
        return view

    def _tell_from(self, index: int) -> None:
        for notice in self._notices[index : self._moments[self.at] + 1]:
            self.view.take(notice, 0)
        if self.view.game:
            self.view.game.looking_from = self._own


async def replay_plainly(replay: Replay, keyboard: Keyboard) -> None:
    """The end of input tells the rest, so `replay --plain < /dev/null` prints the whole game."""
    print("Press Enter for the next move, or type back, round, hint, status, end or quit.")
    opening = [replay.caveat, *(line.text for line in replay.view.history), *replay.hint()]
    print(*filter(None, opening), sep="\n", flush=True)
    while True:
        line = await keyboard.line()
        word = "end" if line is None else line.strip().lower()
        if word in ("q", "quit", "leave", "exit"):
            return
        for text in _step(replay, word):
            print(text, flush=True)
        if line is None:
            return


def whole_story(replay: Replay) -> list[str]:
    return [replay.view.history[-1].text, *_step(replay, "end")]


def _step(replay: Replay, word: str) -> list[str]:
    match word:
        case "status" if replay.view.game:
            return [*answers.seats(replay.view.game, 0), *_face_down(replay), *replay.hint(True)]
        case "" | "n" | "next":
            lines = _tell(replay, 1)
        case "b" | "back":
            replay.go(-1)
            lines = [f"Back to: {replay.view.history[-1].text}"]
        case "r" | "round":
            lines = _tell(replay, replay.to_round(1))
        case "i" | "hint":
            lines = _tell(replay, replay.to_decision())
        case "end":
            lines = _tell(replay, replay.length)
        case _:
            return ["Type back, round, hint, status, end or quit, or just press Enter."]
    return [*lines, replay.verdict] if replay.at_end else lines


def _tell(replay: Replay, moments: int) -> list[str]:
    """Go on, with a word on each known mat that has grown, and on each of the player's decisions."""
    lines = []
    for _ in range(min(moments, replay.length - 1 - replay.at)):
        before = replay.face_down()
        replay.go(1)
        now = replay.face_down()
        grown = [seat for seat in now if len(now[seat]) > len(before.get(seat, ()))]
        lines += [replay.view.history[-1].text, *_face_down(replay, grown), *replay.hint()]
    return lines


def _face_down(replay: Replay, seats: Container[int] = range(MAX_SEATS + 1)) -> list[str]:
    game = replay.view.game
    assert game
    return [
        f"From the top, {game.seat(seat).name}'s mat hides {listed(f'a {face}' for face in faces)}."
        for seat, faces in replay.face_down().items()
        if seat in seats
    ]
