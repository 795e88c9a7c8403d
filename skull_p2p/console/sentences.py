"""What has just happened, in whole sentences. `describe` is asked after the view has taken the notice."""

from collections.abc import Iterable

from skull_p2p.console.view import Line, View
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face


def plural(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = [*items] or ["nobody"]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def name(view: View, seat: int) -> str:
    return "you" if seat == view.me else view.seat(seat).name


def names(view: View, seats: Iterable[int]) -> str:
    return listed(name(view, seat) for seat in seats)


def whose(view: View, seat: int) -> str:
    return "your" if seat == view.me else f"{view.seat(seat).name}'s"


def does(view: View, seat: int, verb: str) -> str:
    """A subject and its verb: "You bid", "Ben bids"."""
    if seat == view.me:
        return f"You {verb}"
    irregular = {"are": "is", "have": "has", "pass": "passes"}
    return f"{view.seat(seat).name} {irregular.get(verb, verb + 's')}"


def describe(notice: nt.Notice, view: View) -> Line | None:
    if isinstance(notice, ev.Event):
        return _event(notice, view)
    match notice:
        case nt.Status() | nt.Prompt() | nt.Answered():
            return None
        case nt.Started(roster):
            words = f" Check aloud that you all see: {notice.words}." * (len(roster.people) > 1)
            words = words if view.me else f" Table words: {notice.words}."
            clock = f" After {roster.turn_ms / 1000:g} seconds, a turn is played for you." * bool(
                roster.turn_ms
            )
            return Line(f"The game begins.{words}{clock}", "round")
        case nt.Cancelled(out_of_time=True):
            return Line(
                "Time ran out, so your computer passes for you, or plays at random where it can't.",
                "warning",
            )
        case nt.Away(seat):
            return Line(f"{does(view, seat, 'are')} away.", "warning")
        case nt.Back(seat):
            return Line(f"{does(view, seat, 'are')} back.")
        case nt.Voted():
            return Line(_poll(notice, view), "warning")
        case nt.Kept(seats, by):
            return Line(
                f"{does(view, by, 'want')} to keep {names(view, seats)} in the game.", "warning"
            )
        case nt.Said(seat, speaker, text):
            return None if speaker in view.muted else Line(text, "chat", speaker=speaker, seat=seat)
        case nt.Cheat(seat, culprit, reason):
            proof = "The game has stopped, and the proof is in the transcript."
            return Line(f"Cheating! {culprit} (seat {seat}) {reason}. {proof}", "skull")
        case nt.Problem(_, message):
            return Line(message, "warning")
        case _:
            return None


def _event(event: ev.Event, view: View) -> Line | None:
    match event:
        case ev.Round(number, leader):
            return Line(f"Round {number}. {does(view, leader, 'lead')}.", "round")
        case ev.Placed(seat) if view.seat(seat).placed > 1:
            return Line(f"{does(view, seat, 'add')} a disc.")
        case ev.Placed() if all(seat.placed for seat in view.seats if seat.alive):
            return Line("Everyone has a disc down.")
        case ev.BidMade(seat, count):
            return Line(f"{does(view, seat, 'bid')} {count}.")
        case ev.Passed(seat):
            return Line(f"{does(view, seat, 'pass')}.")
        case ev.Challenger(seat, count):
            return Line(f"{does(view, seat, 'have')} to flip {plural(count, 'flower')}.")
        case ev.Flipped():
            return _flip(event, view)
        case ev.Scored(seat):
            more = " One more wins the game." if view.seat(seat).points == 1 else ""
            return Line(f"{does(view, seat, 'win')} the challenge and a point!{more}", "point")
        case ev.Lost(seat, face):
            loses, left = does(view, seat, "lose"), f"{view.seat(seat).discs} left."
            secret = (
                ""
                if face is None
                else f"{loses} {'your skull' if face else 'a flower'} for good. {left}"
            )
            return Line(f"{loses} a disc for good. {left}", "loss", secret)
        case ev.Eliminated(seat):
            return Line(f"{does(view, seat, 'are')} out of the game.", "skull")
        case ev.Dropped(seat):
            return Line(_gone(seat, view), "warning")
        case ev.Void():
            return Line("This round is abandoned. Everyone takes their discs back.", "warning")
        case ev.Over(winner, reason):
            how = "with two challenges" if reason == "challenges" else "as the last one standing"
            return Line(f"{does(view, winner, 'win')} the game {how}!", "win")
        case _:
            return None


def _gone(seat: int, view: View) -> str:
    if view.seat(seat).left:
        return f"{does(view, seat, 'have')} left the game."
    if seat == view.me:
        return "The others agreed to go on without you. You can watch, and play in the rematch."
    return f"The game goes on without {name(view, seat)}."


def _flip(event: ev.Flipped, view: View) -> Line:
    if event.forfeit:
        return Line(
            f"{view.seat(event.seat).name} has gone, so that disc counts as a flower.", "found"
        )
    own = "your own" if event.seat == view.me else "their own"
    flips = f"{does(view, view.challenger, 'flip')} {own if event.seat == view.challenger else whose(view, event.seat)}"
    if event.face is Face.SKULL:
        return Line(f"{flips} disc: a SKULL!", "skull")
    return Line(f"{flips} disc: a flower. That is {view.found} of {view.bid}.", "found")


def _poll(poll: nt.Voted, view: View) -> str:
    if not poll.seats:
        return f"The proposal from {name(view, poll.by)} to drop a player is off."
    text = f"{does(view, poll.by, 'want')} to go on without {names(view, poll.seats)}."
    if connected := [seat for seat in poll.connected if seat != view.me]:
        text += f" Still connected: {names(view, connected)}."
    if poll.only_through_host:
        text += f" Only ever reached through the host: {names(view, poll.only_through_host)}. Ask them aloud first."
    return text
