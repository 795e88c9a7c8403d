"""`--plain`: whole sentences, only ever appended, for a screen reader or a terminal that can't draw."""

from skull_p2p.console import answers, coach, manual, situation
from skull_p2p.console.front import LineFront
from skull_p2p.console.keyboard import Keyboard
from skull_p2p.console.sentences import listed
from skull_p2p.console.view import Line
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev


class PlainFront(LineFront):
    def __init__(self, keyboard: Keyboard, watching: bool, tutorial: bool = False) -> None:
        super().__init__(keyboard, watching)
        self._tutorial = tutorial
        self._welcomed = False
        self._stuck = False

    def tell(self, notice: nt.Notice, line: Line | None) -> None:
        # History is there for the asking; a resumed player does not want to hear all of it first.
        if line and (not self.view.catching_up or isinstance(notice, nt.Started | nt.Problem)):
            self.write(answers.spoken(line, self.view))
        self.reply("", self._more(notice))

    def reply(self, topic: str, lines: list[str]) -> None:
        for line in filter(None, lines):
            self.write(line)

    def _more(self, notice: nt.Notice) -> list[str]:
        view = self.view
        match notice:
            case nt.Listening():
                return [
                    f"Friends on this Wi-Fi type skull-p2p join. If it finds nothing: {situation.how_to_join(notice)}"
                ]
            case nt.InLobby():
                return [*self._welcome(notice), *answers.status(view, 0)]
            case nt.Tossing(missing):
                return [f"The toss waits for {listed(missing)}."]
            case nt.CaughtUp():
                return [
                    "You have caught up. Type history for what you missed.",
                    *answers.seats(view, 0),
                ]
            case nt.Prompt():
                return answers.your_move(view, self._advice())
            case nt.Answered() if not view.on_mats:
                return ["Your disc is down."]
            case nt.Cancelled(out_of_time=False):
                return ["That move is no longer asked of you."]
            case nt.Voted(seats, by) if view.me and view.me not in (by, *seats) and view.unanswered:
                return [
                    f"To agree, type {listed(f'drop {seat}' for seat in view.unanswered)}. To disagree, type keep."
                ]
            case nt.Away(seat) if view.me:
                return [
                    f"The game waits for them when it must. To go on without them, type drop {seat}."
                ]
            case nt.Status():
                was_stuck, self._stuck = self._stuck, bool(situation.stuck(view))
                return [] if was_stuck else [situation.stuck(view)]
            case ev.Over():
                return [situation.score(view), self._advice(), "Type rematch, proofs or leave."]
            case _:
                return []

    def _welcome(self, lobby: nt.InLobby) -> list[str]:
        if self._welcomed:
            return []
        self._welcomed = True
        is_full = len(lobby.players) == lobby.settings.players
        actions = (
            []
            if is_full or not lobby.seat
            else ["bot to add a bot", *["start to begin"] * lobby.hosting]
        )
        commands = f"Type {listed([*actions, 'help for every command'], 'or')}."
        return [*manual.PRIMER, situation.house_rules(lobby.settings), commands]

    def _advice(self) -> str:
        return f"Coach: {advice}" if self._tutorial and (advice := coach.advice(self.view)) else ""
