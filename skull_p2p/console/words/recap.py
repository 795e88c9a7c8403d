"""Games told in a few sentences: each round, its bluffs, and the turning point."""

from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.state.tallies import Challenge, Ending
from skull_p2p.console.words.grammar import does, joined, listed, name, spelled, subject, whose
from skull_p2p.rules.moves import Face


def played_rounds(game: GameView) -> list[int]:
    """Those that came to a challenge."""
    return [challenge.round for challenge in game.challenges]


def outcome(game: GameView, number: int) -> str:
    return joined(*(_round(game, each) for each in game.challenges if each.round == number))


def bluffers(game: GameView, number: int) -> list[int]:
    return [seat.number for seat in game.seats if game.was_bluff(seat.number, number)]


def called_out(game: GameView, number: int) -> list[str]:
    """Each bluff of a round that is known, by name."""
    return [_bluff(game, seat, number, subject(game, seat)) for seat in bluffers(game, number)]


def bluffs_of(game: GameView, seat: int) -> list[str]:
    """Those that a player's discs have just shown, and that no flip had."""
    caught = [each.round for each in game.challenges if seat in (each.seat, each.skull_of)]
    unknown = [each for each in game.bluffed_in(seat) if each not in caught]
    return [_bluff(game, seat, each, f"In round {each}, {name(game, seat)}") for each in unknown]


def _bluff(game: GameView, seat: int, number: int, who: str) -> str:
    bluffed = f"{who} bluffed with a bid of {game.bids[seat, number]}"
    challenge = next((each for each in game.challenges if each.round == number), None)
    if challenge and seat == challenge.seat:
        return f"{bluffed}, and got caught!"
    if challenge and seat == challenge.skull_of:
        return f"{bluffed}, and {name(game, challenge.seat)} fell for it!"
    return f"{bluffed}, and got away with it!"


def rounds(game: GameView) -> list[str]:
    return [joined(outcome(game, each), *called_out(game, each)) for each in played_rounds(game)]


def turning_point(game: GameView) -> str:
    """A rival's last chance to win; or else the winner's last trap; or else their first point."""
    if not game.over:
        return ""
    winner = game.over.winner
    hands = [seat.number for seat in game.seats if seat.owner == game.seat(winner).owner]
    failed = [each for each in game.challenges if each.skull_of and each.seat not in hands]
    chances = [each for each in failed if each.was_match_point]
    traps = [each for each in failed if each.skull_of == winner]
    points = [e for e in game.challenges if e.seat == winner and e.ending is Ending.SCORED]
    if chances:
        turn = chances[-1]
        short = spelled(turn.bid - turn.found, "flower")
        why = f"{name(game, turn.seat)} fell {short} short of winning"
    elif traps:
        turn = traps[-1]
        why = f"{whose(game, winner)} skull stopped {name(game, turn.seat)}"
    elif points:
        turn = points[0]
        why = f"{name(game, winner)} scored for the first time"
    else:
        return ""
    return f"The game turned in round {turn.round}, when {why}."


def _round(game: GameView, challenge: Challenge) -> str:
    seat = challenge.seat
    told = f"In round {challenge.round}, {name(game, seat)} bid {challenge.bid}"
    match challenge.ending:
        case Ending.SCORED:
            told += " and scored"
        case Ending.OWN_SKULL:
            told += f" and flipped {'your' if seat == game.you else 'their'} own skull"
        case Ending.TRAPPED:
            told += f" and flipped {whose(game, challenge.skull_of)} skull"
    out = f"That cost {whose(game, seat)} last disc." if challenge.cost_the_last_disc else ""
    return joined(f"{told}.", out)


def revealed(game: GameView, seat: int) -> str:
    """What a player's discs prove."""
    bluffs = game.bluffed_in(seat)
    verdict = f"bluffed in {_in_rounds(bluffs)}" if bluffs else "never bluffed"
    return f"The discs prove that {name(game, seat)} {verdict}."


def skulls(game: GameView, seat: int) -> str:
    """The grid of a game, a player at a time, for someone who listens."""
    down = [each for each in range(1, game.round + 1) if Face.SKULL in game.mat(seat, each)]
    when = f"down in {_in_rounds(down)}" if down else "never down"
    return f"{revealed(game, seat)} The skull was {when}."


def boasted(game: GameView, seat: int, number: int) -> str:
    mat = " on ".join(f"a {face}" for face in game.mat(seat, number))
    verdict = " That bid was a bluff!" if game.was_bluff(seat, number) else ""
    return f"{does(game, seat, 'prove')} that in round {number} the mat held {mat}.{verdict}"


def _in_rounds(numbers: list[int]) -> str:
    return f"{'rounds' if len(numbers) > 1 else 'round'} {listed(map(str, numbers))}"
