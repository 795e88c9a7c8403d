"""`--json`: one object a line. `docs/json.md` is the contract."""

from skull_p2p.console.events_json import Json, dumps, game_event
from skull_p2p.console.front import LineFront
from skull_p2p.console.view import Line
from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Event
from skull_p2p.rules.moves import Face


def as_json(notice: nt.Notice) -> Json | None:
    if isinstance(notice, Event):
        return game_event(notice)
    match notice:
        case nt.Listening(port, addresses):
            return {"event": "listening", "port": port, "addresses": addresses}
        case nt.InLobby():
            names = [player.name for player in notice.players]
            return {
                "event": "lobby",
                "players": names,
                "seat": notice.seat or None,
                "hosting": notice.hosting,
            }
        case nt.Started(roster):
            return {
                "event": "started",
                "game": roster.game.hex(),
                "seat": notice.seat or None,
                "players": [player.name for player in roster.players],
                "bots": [seat for seat in roster.seats if seat not in roster.people],
                "runners": [player.runner for player in roster.players],
                "rules": {"next_leader": roster.house.next_leader, "min_bid": roster.house.min_bid},
                "leader": notice.leader,
                "words": notice.words,
                "transcript": notice.transcript,
            }
        case nt.Prompt(moves, hand):
            return {
                "event": "prompt",
                "moves": [str(move) for move in moves],
                "hand": {str(face): hand.unplaced(face) for face in Face},
                "stack": [str(face) for face in hand.stack],
            }
        case nt.Cancelled(out_of_time):
            return (
                {"event": "cancelled", "out_of_time": True}
                if out_of_time
                else {"event": "cancelled"}
            )
        case nt.Left(seat):
            return {"event": "left", "seat": seat}
        case nt.CaughtUp():
            return {"event": "caught-up"}
        case nt.Away(seat) | nt.Back(seat):
            return {"event": "away" if isinstance(notice, nt.Away) else "back", "seat": seat}
        case nt.Voted(seats, by) if seats:
            extra = {"connected": notice.connected, "only_through_host": notice.only_through_host}
            return {"event": "vote", "seats": seats, "by": by, **extra}
        case nt.Voted(_, by):
            return {"event": "withdrawn", "by": by}
        case nt.Kept(seats, by):
            return {"event": "kept", "seats": seats, "by": by}
        case nt.Said(seat, name, text):
            return {"event": "chat", "seat": seat, "name": name, "text": text}
        case nt.Cheat(seat, _, reason):
            return {"event": "cheat", "seat": seat, "reason": reason}
        case nt.Problem(code, message):
            return {"event": "error", "code": code, "message": message}
        case _:
            return None


class JsonFront(LineFront):
    def tell(self, notice: nt.Notice, line: Line | None) -> None:
        if (
            not isinstance(notice, nt.Status)
            and (event := as_json(notice))
            and (line or not isinstance(notice, nt.Said))
        ):
            self.write(dumps(event))

    def reply(self, topic: str, lines: list[str]) -> None:
        status = self.view.status
        seats = {"seats": status.linked if status else ()} if topic == "links" else {}
        self.write(dumps({"event": "info", "topic": topic, "lines": lines, **seats}))

    def part(self, message: str) -> None:
        """Standard output is for events alone."""
