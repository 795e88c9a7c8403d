"""How things stand now, in whole sentences: whom the game waits for, and what the player can do."""

from collections import Counter

from skull_p2p.console.sentences import does, listed, names, plural, whose
from skull_p2p.console.view import SeatView, View
from skull_p2p.net.addresses import DEFAULT_PORT
from skull_p2p.peer.notices import InLobby, Listening
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Move, Pass, Pick, Place
from skull_p2p.rules.table import MIN_SEATS, Phase
from skull_p2p.wire.frames import Settings


def offered(view: View) -> tuple[Move, ...]:
    """The moves to show. With the hand hidden both faces are listed, as the list would give the hand away."""
    moves = view.prompt.moves if view.prompt else ()
    if view.hidden and any(isinstance(move, Place) for move in moves):
        return (*map(Place, Face), *(move for move in moves if not isinstance(move, Place)))
    return moves


def question(view: View) -> str:
    """What the player's decision is about."""
    match offered(view):
        case (Place(), *_) if not view.on_mats:
            return "Put one disc face down on your mat."
        case (Place(), *_):
            return "Add a disc, or bid how many flowers you can flip."
        case (*_, Pass()):
            return f"The bid is {view.bid}. Can you flip more flowers than that?"
        case (Bid(), *_):
            return "You have no disc left to add, so bid how many flowers you can flip."
        case (Flip(), *_):
            return (
                f"You need {plural(view.bid - view.found, 'more flower')}. Whose disc do you flip?"
            )
        case (Pick(), *_):
            return f"Pick the disc that {view.seat(view.challenger).name} loses. They are shuffled, so any will do."
        case (Discard(), *_):
            return "Choose a disc to give up. Nobody will see which."
        case (Lead(), *_):
            return "You are out. Choose who leads next."
        case _:
            return ""


def choices(view: View) -> str:
    """The commands on offer."""
    moves, parts = offered(view), []
    for kind in dict.fromkeys(map(type, moves)):
        same = [move for move in moves if type(move) is kind]
        if kind in (Bid, Pick) and len(same) > 2:
            parts.append(f"{same[0]} to {str(same[-1]).split()[1]}")
        else:
            parts += [
                f"{m} ({view.seat(m.seat).name})" if isinstance(m, Flip | Lead) else str(m)
                for m in same
            ]
    return listed(parts, "or")


def own_skull_warning(view: View) -> str:
    bids = [move.count for move in offered(view) if isinstance(move, Bid)]
    if view.hidden or not view.fatal_bid:
        return ""
    which = "any bid" if view.fatal_bid == bids[0] else f"a bid of {view.fatal_bid} or more"
    return f"Careful: {which} flips your own skull, unless someone outbids you."


def waiting(view: View) -> str:
    """Whom the game waits for, and why."""
    status = view.status
    if not status:
        return "Catching up with the game."
    away = [seat.number for seat in view.seats if seat.away_since is not None]
    if status.voting:
        return f"The table is agreeing how to go on{f', and waits for {names(view, away)}' if away else ''}."
    if not status.waiting:
        return "Waiting for enough players to countersign the result."
    seat = status.waiting[0]
    match status.table.phase:
        case Phase.OPENING:
            return f"Waiting for a first disc from {names(view, status.waiting)}."
        case Phase.STACKING:
            return f"{does(view, seat, 'have')} to add a disc or bid."
        case Phase.BIDDING:
            return f"The bid is {view.bid}. {does(view, seat, 'have')} to raise or pass."
        case Phase.FLIPPING:
            return f"{does(view, seat, 'need')} {plural(view.bid - view.found, 'more flower')}."
        case Phase.SHOWING:
            return f"Flipping {whose(view, seat)} disc."
        case Phase.PICKING if seat != view.challenger:
            return f"{does(view, seat, 'pick')} one of {whose(view, view.challenger)} discs, blind."
        case Phase.NAMING:
            return f"{does(view, seat, 'choose')} who leads next."
        case _:
            return f"{does(view, seat, 'have')} to give up a disc."


def stuck(view: View) -> str:
    """Why the game can't go on without those who are away, if it waits for them and can't."""
    status = view.status
    if not status or status.majority or not view.playing or not view.me:
        return ""
    return "Half or more of the players are away, so nobody can be dropped. Wait, or quit to shelve the game."


def hand(view: View) -> str:
    held = view.hand
    if not held:
        return "You hold no discs now."
    unplaced = [plural(held.unplaced(face), str(face)) for face in Face if held.unplaced(face)]
    text = f"In your hand: {listed(unplaced) if unplaced else 'nothing'}."
    return text + (
        f" On your mat, top first: {', '.join(map(str, held.stack[::-1]))}." if held.stack else ""
    )


def seat_status(seat: SeatView, view: View, now: float) -> str:
    label = f"Seat {seat.number}, {seat.name}" + (" (you)" if seat.number == view.me else "")
    label += f", a bot run by {seat.run_by}," if seat.run_by else ""
    if not seat.alive:
        return f"{label} {'was dropped' if seat.dropped else 'is out'}."
    facts = [f"owns {plural(seat.discs, 'disc')}", f"has {plural(seat.points, 'point')}"]
    facts += [f"has {seat.face_down} face down"] * bool(seat.face_down)
    facts += [f"showed {listed(f'a {face}' for face in seat.shown)}"] * bool(seat.shown)
    facts += ["passed"] if seat.passed else [f"bid {seat.bid}"] * bool(seat.bid)
    facts += (
        []
        if seat.away_since is None
        else [f"has been away for {plural(int(now - seat.away_since), 'second')}"]
    )
    return f"{label} {listed(facts)}."


def score(view: View) -> str:
    wins = Counter(view.winners.values()).most_common()
    return f"Games won: {', '.join(f'{winner} {count}' for winner, count in wins)}." if wins else ""


def house_rules(settings: Settings) -> str:
    leader = "the skull's owner" if settings.skull_owner_leads else "the bidder"
    opening = "your own stack's height" if settings.bid_own_stack else "1"
    clock = f" Each turn has {settings.turn_ms / 1000:g} seconds." if settings.turn_ms else ""
    links = "" if settings.direct else " All traffic goes through the host."
    return f"After a skull, {leader} leads. Bids open at {opening}.{clock}{links}"


def how_to_join(listening: Listening) -> str:
    port = "" if listening.port == DEFAULT_PORT else f":{listening.port}"
    return listed([f"skull-p2p join {address}{port}" for address in listening.addresses[:2]], "or")


def lobby_wait(lobby: InLobby) -> str:
    """What must happen before the game starts."""
    missing = (lobby.settings.players or MIN_SEATS) - len(lobby.players)
    if lobby.waiting_for:
        return f"Waiting to see if {lobby.waiting_for}, the host, plays again."
    if lobby.settings.players and missing > 0:
        return f"The game starts when {plural(missing, 'more seat')} {'is' if missing == 1 else 'are'} filled."
    if lobby.settings.players:
        return "The game is about to start."
    if missing > 0:
        return f"Skull needs {plural(missing, 'more player')}. A bot will do."
    return (
        "Start the game when everyone is here."
        if lobby.hosting
        else f"Waiting for {lobby.players[0].name} to start."
    )
