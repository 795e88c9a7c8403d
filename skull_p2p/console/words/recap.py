"""Games told in a few sentences: each round, the bluffs, the turning point, and an evening's awards."""

from collections import Counter
from collections.abc import Iterable, Sequence

from skull_p2p.console.state.game_view import Challenge, Ending, GameView
from skull_p2p.console.state.seat_view import SeatView
from skull_p2p.console.words.grammar import does, joined, listed, name, spelled, subject, whose
from skull_p2p.rules.moves import Face


def rounds(game: GameView) -> list[str]:
    return [_round(game, challenge) for challenge in game.challenges]


def bluffs(game: GameView) -> str:
    caught: dict[int, list[int]] = {}
    for challenge in game.challenges:
        if challenge.ending is Ending.OWN_SKULL:
            caught.setdefault(challenge.seat, []).append(challenge.round)
    sentences = []
    for seat, numbers in caught.items():
        was = "were" if seat == game.you else "was"
        sentences.append(f"{subject(game, seat)} {was} caught bluffing in {_in_rounds(numbers)}.")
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


def bluffed_in(game: GameView, seat: int) -> list[int]:
    return [number for number in range(1, game.round + 1) if game.was_bluff(seat, number)]


def revealed(game: GameView, seat: int) -> str:
    """What a player's discs prove."""
    bluffs = bluffed_in(game, seat)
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


def awards(games: Sequence[GameView], seated: Iterable[SeatView] = ()) -> list[str]:
    """From the public events of finished games, so the transcripts prove each. A key has its latest name."""
    latest = {seat.key: seat.name for seat in (*(s for game in games for s in game.seats), *seated)}
    bids, traps = [], []
    caught: Counter[str] = Counter()
    for game in games:
        names = {seat.number: latest[game.seat(seat.owner).key] for seat in game.seats}
        for each in game.challenges:
            if each.ending is Ending.SCORED:
                bids.append((each.bid, names[each.seat]))
            elif each.ending is Ending.OWN_SKULL:
                caught[names[each.seat]] += 1
            elif each.ending is Ending.TRAPPED:
                trapper, victim = names[each.skull_of], names[each.seat]
                traps.append((each.was_match_point, each.bid, trapper, victim))
    lines = []
    if bids:
        bid = max(bids)[0]
        bidders = listed(dict.fromkeys(who for count, who in bids if count == bid))
        lines.append(f"Boldest bid: {bidders}, who bid {bid} and made it.")
    if traps:
        was_for_the_game, bid, trapper, victim = max(traps)
        stake = " for the game" if was_for_the_game else ""
        lines.append(f"Best trap: {trapper}, whose skull stopped {victim}'s bid of {bid}{stake}.")
    if caught:
        most = max(caught.values())
        liars = listed(who for who, count in caught.items() if count == most)
        lines.append(f"Worst liar: {liars}, with {spelled(most, 'bluff')} caught.")
    return lines
