"""Answers to the commands that only ask, as lines of text."""

from pathlib import Path

from skull_p2p.console import manual, reads, report, situation
from skull_p2p.console.parser import Ask
from skull_p2p.console.sentences import listed, names, plural
from skull_p2p.console.view import Line, View
from skull_p2p.errors import SkullError

HISTORY_LINES = 40


def spoken(line: Line, view: View) -> str:
    """A line of history as plain text. Talk is always quoted after its speaker, so it can't pass for the game."""
    if line.kind == "chat":
        return f'{line.speaker} says: "{line.text}"'
    return line.private if line.private and not view.hidden else line.text


def answer(ask: Ask, view: View, now: float) -> list[str]:
    match ask.topic:
        case "status":
            return status(view, now)
        case "hand":
            return [situation.hand(view)]
        case "hide":
            view.hide(True)
            return [
                "Your discs are hidden. Type hand to be told them once, or show to stop hiding them."
            ]
        case "show":
            view.hide(False)
            return ["Your discs are no longer hidden."]
        case "mute":
            speaker = view.names[ask.seat - 1]
            view.muted ^= {speaker}
            return [
                f"{speaker} is muted. Mute them again to undo it."
                if speaker in view.muted
                else f"{speaker} is heard again."
            ]
        case "history":
            return [spoken(line, view) for line in view.history][-HISTORY_LINES:] or [
                "Nothing has happened yet."
            ]
        case "rules":
            settings = (
                view.lobby.settings if view.lobby else view.game.settings if view.game else None
            )
            house = [f"This table: {situation.house_rules(settings)}"] if settings else []
            return [*(f"{title}: {text}" for title, text in manual.RULES), *house]
        case "help":
            return list(manual.COMMANDS)
        case _ if not view.game:
            return ["There is no game yet."]
        case "words":
            return [f"The table words are: {view.game.words}. Everyone must have the same."]
        case "links":
            return [
                f"You have a direct link to {names(view, view.status.linked if view.status else ())}."
            ]
        case "reads":
            return [
                reads.sentence(seat.name, view.reads.counts[seat.number]) for seat in view.seats
            ]
        case _:
            return proofs(view.game.transcript)


def proofs(transcript: str) -> list[str]:
    try:
        return [
            *report.summary(report.audit_file(Path(transcript))),
            f"Transcript, safe to share: {transcript}",
        ]
    except SkullError as error:
        return [f"{transcript}: {error}"]


def status(view: View, now: float) -> list[str]:
    if view.lobby:
        seated = [
            f"{seat} {player.name}"
            + (" (you)" if seat == view.me else "")
            + (
                f" (a bot run by {view.lobby.players[player.runner - 1].name})"
                if player.runner != seat
                else ""
            )
            for seat, player in enumerate(view.lobby.players, 1)
        ]
        return [
            f"At {view.lobby.settings.title}: {listed(seated)}. {situation.lobby_wait(view.lobby)}"
        ]
    if not view.game:
        return ["Waiting for the table."]
    if not view.playing:
        return [
            f"The game is over. {situation.score(view)} Type rematch, proofs or leave.".replace(
                "  ", " "
            )
        ]
    next_up = your_move(view) if view.prompt else [situation.waiting(view)]
    return [*seats(view, now), *next_up, *filter(None, [situation.stuck(view)])]


def seats(view: View, now: float) -> list[str]:
    heading = f"It is round {view.round}, with {plural(view.on_mats, 'disc')} on the mats."
    return [heading, *(situation.seat_status(seat, view, now) for seat in view.seats)]


def your_move(view: View, advice: str = "") -> list[str]:
    secrets = [] if view.hidden else [situation.hand(view), situation.own_skull_warning(view)]
    return [
        f"Your move. {situation.question(view)}",
        *filter(None, [*secrets, advice]),
        f"Type {situation.choices(view)}.",
    ]
