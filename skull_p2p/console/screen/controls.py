"""What each key does. It has no terminal in it: keys are names, and commands go to `send`."""

from skull_p2p.console import answers, situation
from skull_p2p.console.front import Sender
from skull_p2p.console.parser import Ask, parse
from skull_p2p.console.screen import offers, panels
from skull_p2p.console.screen.state import State
from skull_p2p.console.view import Line, View
from skull_p2p.peer.commands import Rejected

_SCROLLS = {"up": 1, "down": -1, "pageup": 5, "pagedown": -5, "wheel-up": 1, "wheel-down": -1}
_GAME_PANELS = {"r": "reads", "a": "proofs", "l": "history"}
_ASKED_PANELS = {
    "help": "help",
    "rules": "help",
    "reads": "reads",
    "proofs": "proofs",
    "history": "history",
}


def wrong_key(view: View) -> str:
    """It is also the answer to a face that is not in the hand, so that a hidden hand stays hidden."""
    return (
        f"You can't do that now. You can {situation.choices(view)}."
        if view.prompt
        else "It is not your move."
    )


class Controls:
    def __init__(self, state: State, send: Sender) -> None:
        self._state = state
        self._view = state.view
        self._send = send

    def press(self, key: str) -> bool:
        """Act on a key. False if it has no meaning here."""
        state, view = self._state, self._view
        state.flash = ""
        if len(key) > 1 and key.startswith(":"):
            self.type(key[1:])
        elif key in _SCROLLS and (state.panel in panels.PAGES or key not in ("up", "down")):
            state.scroll += _SCROLLS[key]
        elif state.panel:
            self._in_panel(key)
        elif key in ("end", "escape"):
            state.scroll, state.chosen, state.digits = 0, None, ""
        elif key == "h":
            view.hide(not view.hidden)
        elif key == "d" and view.playing and view.me and view.unanswered:
            for seat in view.unanswered:
                self.type(f"drop {seat}")
        elif panel := self._panel_for(key):
            self._open(panel)
        elif command := self._command_for(key):
            self.type(command)
        else:
            return bool(view.prompt) and self._choose(key)
        return True

    def type(self, line: str) -> None:
        """Carry out a line of the command language."""
        state, view = self._state, self._view
        state.chosen, state.digits = None, ""
        try:
            command = parse(line, view)
        except Rejected as error:
            state.flash = wrong_key(view) if error.code == "illegal" else str(error)
            return
        if isinstance(command, Ask) and command.topic in _ASKED_PANELS:
            self._open(_ASKED_PANELS[command.topic])
        elif isinstance(command, Ask) and command.topic in ("hand", "hide", "show"):
            view.hide(command.topic == "hide")
        elif isinstance(command, Ask) and command.topic != "status":
            view.history.extend(map(Line, answers.answer(command, view, 0)))
        elif command and not isinstance(command, Ask):
            self._send(command)

    def _open(self, panel: str) -> None:
        self._state.panel, self._state.scroll, self._state.proofs = panel, 0, []

    def _panel_for(self, key: str) -> str:
        view = self._view
        available = {"?": "help", "q": "quit", "m": "mute"}
        if view.me:
            available["y"] = "taunt"
        if view.lobby and view.lobby.hosting:
            available["k"] = "kick"
        if view.game and not view.lobby:
            available |= _GAME_PANELS
        if view.playing and view.me:
            available["d"] = "drop"
        return available.get(key, "")

    def _command_for(self, key: str) -> str:
        view = self._view
        if view.lobby:
            # Not `s`: pressed twice, it would put a skull down.
            return {"enter": "start", "b": "bot"}.get(key, "")
        if view.playing:
            return "keep" if key == "k" else ""
        return "rematch" if key == "n" else ""

    def _in_panel(self, key: str) -> None:
        name = self._state.panel
        self._open("")
        if name not in panels.PAGES:
            items = panels.menu(name, self._view)[1]
            for item in items:
                if key == item.key or (
                    name == "quit" and len(items) == 1 and key in ("q", "enter")
                ):
                    self.type(item.command)

    def _choose(self, key: str) -> bool:
        state, moves = self._state, situation.offered(self._view)
        keys = {offers.key_of(move): move for move in moves}
        typed, state.digits = state.digits, ""
        if key in ("left", "right", "up", "down", "tab"):
            step = -1 if key in ("left", "up") else 1
            state.chosen = (min(step, 0) if state.chosen is None else state.chosen + step) % len(
                moves
            )
        elif key == "enter" and typed in keys:
            self.type(str(keys[typed]))
        elif key == "enter" and state.chosen is not None and state.chosen < len(moves):
            self.type(str(moves[state.chosen]))
        elif key.isdigit() and any(
            each != typed + key and each.startswith(typed + key) for each in keys
        ):
            state.digits = typed + key
        elif typed + key in keys:
            self.type(str(keys[typed + key]))
        elif key != "backspace":
            return False
        return True
