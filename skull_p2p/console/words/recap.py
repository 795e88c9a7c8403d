"""A game told in a few sentences: each round, the bluffs that were caught, and the turning point."""

from skull_p2p.console.state.game_view import Challenge, Ending, GameView
from skull_p2p.console.words.grammar import agreeing, joined, listed, name, spelled, subject, whose
from skull_p2p.rules.moves import Face


def rounds(game: GameView) -> list[str]:
    return [_round(game, challenge) for challenge in game.challenges]


def bluffs(game: GameView) -> str:
    caught: dict[int, list[str]] = {}
    for challenge in game.challenges:
        if challenge.ending is Ending.OWN_SKULL:
            caught.setdefault(challenge.seat, []).append(str(challenge.round))
    sentences = []
    for seat, numbers in caught.items():
        was = "were" if seat == game.you else "was"
        when = f"{'rounds' if len(numbers) > 1 else 'round'} {listed(numbers)}"
        sentences.append(f"{subject(game, seat)} {was} caught bluffing in {when}.")
    return joined(*sentences) or "Nobody was caught bluffing."


def turning_point(game: GameView) -> str:
    """A rival's last chance to win; or else the winner's last trap; or else their first point."""
    if not game.over:
        return ""
    winner = game.over.winner
    failed = [each for each in game.challenges if each.skull_of and each.seat != winner]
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
    out = f"{subject(game, seat)} had no disc left." if challenge.cost_the_last_disc else ""
    return joined(f"{told}.", out)


def revealed(game: GameView, seat: int) -> str:
    """What a player's discs prove, in two sentences."""
    mats, has = game.revealed[seat], agreeing(game, seat, "have")
    their = "your" if seat == game.you else "their"
    shown = f"{subject(game, seat)} {has} shown {their} discs, and each matches its seal."
    bluffs = [str(number) for number in mats if _was_bluff(game, seat, number)]
    if not bluffs:
        return f"{shown} {subject(game, seat)} never bid on {their} own skull."
    when = f"{'rounds' if len(bluffs) > 1 else 'round'} {listed(bluffs)}"
    return f"{shown} {subject(game, seat)} bid on {their} own skull in {when}."


def revealed_mats(game: GameView, seat: int) -> list[str]:
    lines = []
    for number, mat in game.revealed[seat].items():
        bid = game.bids.get((seat, number))
        deed = f"bid {bid} on" if bid else "did not bid, and had"
        faces = ", then ".join(f"a {face}" for face in mat)
        verdict = " A bluff!" if _was_bluff(game, seat, number) else ""
        lines.append(f"In round {number}, {name(game, seat)} {deed} {faces}.{verdict}")
    return lines


def _was_bluff(game: GameView, seat: int, number: int) -> bool:
    """Whether the seat's bid would have flipped its own skull."""
    top_first = game.revealed[seat][number][::-1]
    return Face.SKULL in top_first[: game.bids.get((seat, number), 0)]
