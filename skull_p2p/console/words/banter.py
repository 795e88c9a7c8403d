"""A bot's few words at a big moment, and where it points.

They follow from the public events alone. So every screen shows the same without a frame being sent,
and a bot can't give its discs away.
"""

from skull_p2p.console.state.game_view import GameView
from skull_p2p.peer.notices import Said
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import Phase

_BOLD = 3  # flowers that a challenger needs from other mats
_BRAVADO = ("Watch this.", "How hard can it be?", "I like these odds.", "Nobody breathe.")
_GLOATS = ("Surprise!", "I grew that one myself.", "You looked so sure.", "Mind the teeth.")
_EXCUSES = ("Somebody was meant to raise.", "Who put that there?", "Ah. Yes. That one.")
_GROANS = ("I trusted you.", "That is no flower.", "I will remember this.", "Ouch.")
_CHEERS = ("Never in doubt.", "What a lovely garden.", "One to go.", "Pure skill.")
_FAREWELLS = ("Tell my story.", "I regret most of it.", "Put flowers on my mat.")
_BOWS = ("Same again?", "I'd like to thank my skull.", "Good game. For me.")


def remark(event: ev.Event, game: GameView) -> Said | None:
    for number, lines in _who_might_speak(event, game):
        seat = game.seat(number)
        if seat.is_bot:
            # The lines come round in turn, from a place that the game's id decides.
            line = lines[(game.roster.game[0] + game.round) % len(lines)]
            return Said(number, seat.name, line, seat.key)
    return None


def hands(game: GameView) -> dict[int, int]:
    """While the challenger chooses, about one bot in three offers its own mat."""
    if not game.status or game.status.table.phase is not Phase.FLIPPING:
        return {}
    moment = game.roster.game[1] + game.round + game.found
    bots = [seat.number for seat in game.seats if seat.is_bot and seat.face_down]
    return {bot: bot for bot in bots if bot != game.challenger and (moment + bot) % 3 == 0}


def _who_might_speak(event: ev.Event, game: GameView) -> list[tuple[int, tuple[str, ...]]]:
    match event:
        case ev.Challenger(seat, bid) if bid - game.seat(seat).placed >= _BOLD:
            return [(seat, _BRAVADO)]
        case ev.Flipped(seat, Face.SKULL) if seat == game.challenger:
            return [(seat, _EXCUSES)]
        case ev.Flipped(seat, Face.SKULL) if game.challenger:
            return [(seat, _GLOATS), (game.challenger, _GROANS)]
        case ev.Scored(seat) if game.seat(seat).points == 1:
            return [(seat, _CHEERS)]
        case ev.Eliminated(seat):
            return [(seat, _FAREWELLS)]
        case ev.Over(winner):
            return [(winner, _BOWS)]
    return []
