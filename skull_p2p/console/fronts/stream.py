"""`--json`: one object a line. `docs/json.md` is the contract."""

from collections import Counter
from typing import assert_never

from skull_p2p.console.fronts.front import LineFront
from skull_p2p.console.input import answers, verbs
from skull_p2p.console.input.intents import Hint
from skull_p2p.console.view import LazyView, View
from skull_p2p.console.words import drops, news
from skull_p2p.console.words.events_json import Json, dumps, game_event
from skull_p2p.console.words.history import Line
from skull_p2p.errors import SkullError
from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Event
from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import HouseRules
from skull_p2p.wire.frames import Starting
from skull_p2p.wire.settings import Door

_DELAYS = {
    nt.Delay.KNOCKING: "knocking",
    nt.Delay.ASKING: "asking",
    nt.Delay.CALLING: "calling",
    nt.Delay.GAME_ON: "game-on",
}


class JsonFront(LineFront):
    """Writes each notice as an event, for a script."""

    view_type = LazyView

    def tell(self, notice: nt.Notice, line: Line | None) -> None:
        event = as_json(notice, self.view)
        if event:
            self.write(dumps(event))

    def reply(self, topic: str, lines: list[str]) -> None:
        event: Json = {"event": "info", "topic": topic, "lines": lines}
        if topic == verbs.LINKS.name:
            event["seats"] = answers.linked_seats(self.view)
        self.write(dumps(event))

    def complain(self, error: SkullError) -> None:
        self.write(dumps({"event": "error", "code": error.code, "message": str(error)}))

    def give_hint(self, hint: Hint) -> None:
        advice = hint.advice
        event: Json = {"event": "info", "topic": "hint", "lines": [hint.line, *hint.figures]}
        event["mix"] = [{"move": str(move), "chance": chance} for move, chance in advice.mix]
        event["skulls"] = [{"seat": seat, "chances": each} for seat, each in advice.skulls.items()]
        self.write(dumps(event))


def as_json(notice: nt.Notice, view: View) -> Json | None:
    if isinstance(notice, Event):
        return game_event(notice)
    match notice:
        case nt.Status() | nt.Answered():
            return None
        case nt.Prompt(moves, hand, seat):
            return {
                "event": "prompt",
                "moves": [str(move) for move in moves],
                "hand": {str(face): hand.unplaced(face) for face in Face},
                "stack": [str(face) for face in hand.stack],
                "seat": seat,
            }
        case nt.Cancelled(out_of_time=True, move=move):
            return {"event": "cancelled", "out_of_time": True, "move": str(move)}
        case nt.Cancelled():
            return {"event": "cancelled"}
        case nt.Listening(port, addresses):
            return {"event": "listening", "port": port, "addresses": addresses}
        case nt.InLobby():
            return _lobby(notice, view)
        case nt.NoLobby(delay, host):
            return {"event": "no-lobby", "reason": _DELAYS[delay], "host": host or None}
        case nt.LobbyMoved(host, to_us):
            return {"event": "lobby-moved", "host": host or None, "hosting": to_us}
        case nt.Tossing(missing):
            return {"event": "tossing", "missing": missing}
        case nt.Started():
            return _started(notice)
        case nt.CaughtUp():
            return {"event": "caught-up"}
        case nt.Left(seat):
            return {"event": "left", "seat": seat}
        case nt.Away(seat):
            return {"event": "away", "seat": seat}
        case nt.Back(seat):
            return {"event": "back", "seat": seat}
        case nt.Voted(seats) if seats:
            return _vote(notice, view)
        case nt.Voted(by=by):
            return {"event": "withdrawn", "by": by}
        case nt.Unanswered(seats, waiting, counting=True) if waiting:
            return {"event": "countdown", "seats": seats, "waiting": waiting}
        case nt.Slow(seats, seconds):
            return {"event": "slow", "seats": seats, "seconds": int(seconds)}
        case nt.Nudged(by, seats):
            return {"event": "nudged", "by": by, "seats": seats}
        case nt.Abandoned():
            return {"event": "abandoned"}
        case nt.Kept(seats, by):
            return {"event": "kept", "seats": seats, "by": by}
        case nt.LeftBehind(behind=True):
            message = news.left_behind(view.game)
            return {"event": "error", "code": "host-elsewhere", "message": message}
        case nt.LeftBehind():
            return {"event": "no-longer-behind"}
        case nt.Leaving():
            return {"event": "leaving"}
        case nt.Said(seat, name, text):
            return {"event": "chat", "seat": seat or None, "name": name, "text": text}
        case nt.Arrived(name, for_a_seat, is_us):
            return {"event": "arrived", "name": name, "plays_next": for_a_seat, "you": is_us}
        case nt.Knocked(visitor):
            return {"event": "knock", "name": visitor.name, "watching": not visitor.for_a_seat}
        case nt.Indirect(names):
            return {"event": "indirect", "names": names}
        case nt.GoneOn(has_quit=True):
            return None
        case nt.GoneOn(seat, name):
            return {"event": "rematch", "name": name, "seat": seat}
        case nt.Shared(seats):
            return {"event": "shared", "seats": seats}
        case nt.OnAuto(seat, on):
            return {"event": "auto", "seat": seat, "on": on}
        case nt.Revealed(seat, mats):
            rounds = [{"round": number, "faces": [*map(str, mat)]} for number, mat in mats.items()]
            return {"event": "revealed", "seat": seat, "rounds": rounds}
        case nt.Boasted(seat, number, faces):
            return {"event": "boasted", "seat": seat, "round": number, "faces": [*map(str, faces)]}
        case nt.Pointing(seat, at, urging):
            return {"event": "urging" if urging else "pointing", "seat": seat, "at": at}
        case nt.MatchWon(winner, score):
            return {"event": "match", "winner": winner, "score": score}
        case nt.Compared(agreeing, differing, unheard):
            return {"event": "copies", "agree": agreeing, "differ": differing, "unheard": unheard}
        case nt.PasswordChanged(locked):
            return {"event": "password", "locked": locked}
        case nt.Cheat(seat, reason=reason):
            return {"event": "cheat", "seat": seat, "reason": reason}
        case nt.Troubled(trouble):
            return {"event": "error", "code": trouble.value.code, "message": notice.message}
        case nt.AtTheDoor() | nt.HostsQuestion() | nt.Renamed() | nt.Skipping() | nt.Unanswered():
            return None
        case nt.Missed(winners, teller, champion):
            return {
                "event": "missed",
                "winners": winners,
                "host": teller or None,
                "match": champion or None,
            }
        case nt.Awaited(awaited):
            return {"event": "awaited", "on": awaited}
        case nt.Unseated(watching, listening):
            return {
                "event": "unseated",
                "watching": [each.name for each in watching],
                "listening": [each.name for each in listening],
            }
        case nt.Wins():
            return None
        case _:
            assert_never(notice)


def _rules(house: HouseRules) -> Json:
    return {"next_leader": house.next_leader, "min_bid": house.min_bid}


def _lobby(lobby: nt.InLobby, view: View) -> Json:
    settings, seats = lobby.settings, view.lobby.seats if view.lobby else []
    return {
        "event": "lobby",
        "players": [player.name for player in lobby.players],
        "seat": lobby.seat or None,
        "hosting": lobby.hosting,
        "older": lobby.older,
        "rules": _rules(HouseRules(bool(settings.skull_owner_leads), bool(settings.bid_own_stack))),
        "table": settings.title,
        "turn_time": settings.turn_ms / 1000,
        "watchers": settings.watchers.name.lower(),
        "bot_level": settings.level,
        "locked": bool(settings.lock),
        "door": "ask" if settings.door is Door.ASK else "open",
        "same_address": lobby.same_address,
        "direct": bool(settings.direct),
        "runners": [player.runner for player in lobby.players],
        "levels": [seat.level or None for seat in seats],
        "shared": [seat.number for seat in seats if seat.is_shared],
        "waiting": lobby.waiting,
        "starting": lobby.starting is Starting.SOON,
        "match": settings.match or None,
        "score": Counter(view.winners.values()),
    }


def _started(started: nt.Started) -> Json:
    roster = started.roster
    return {
        "event": "started",
        "game": roster.game.hex(),
        "seat": started.seat or None,
        "players": [player.name for player in roster.players],
        "bots": [seat for seat in roster.seats if seat not in roster.people],
        "runners": [player.runner for player in roster.players],
        "rules": _rules(roster.house),
        "leader": started.leader,
        "words": started.words,
        "transcript": started.transcript,
    }


def _vote(vote: nt.Voted, view: View) -> Json:
    effect = drops.effect(view.game, vote.seats) if view.game else ""
    return {
        "event": "vote",
        "seats": vote.seats,
        "by": vote.by,
        "connected": vote.connected,
        "only_through_host": vote.only_through_host,
        "waiting": vote.waiting,
        "goes_along": vote.goes_along,
        "effect": effect or None,
    }
