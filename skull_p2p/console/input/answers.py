"""Answers to the commands that only ask, as lines of text. Each takes the view and the time."""

from pathlib import Path

from skull_p2p.console import room, situation
from skull_p2p.console.past import report
from skull_p2p.console.state import hiding
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import View
from skull_p2p.console.words import decision, drops, manual, news, recap, table_settings
from skull_p2p.console.words.grammar import counted, joined, listed, names, plural, quoted
from skull_p2p.errors import SkullError
from skull_p2p.store.games import Shelf
from skull_p2p.store.home import home
from skull_p2p.wire.names import game_text_in

HISTORY_LINES = 40
NO_GAME = "There is no game yet."


def status(view: View, now: float) -> list[str]:
    lobby, game = view.lobby, view.game
    if lobby:
        seated = listed(situation.lobby_seat(seat, lobby) for seat in lobby.seats)
        title = lobby.settings.title
        table = f"At {quoted(title) if game_text_in(title) else title}, {seated}."
        score, watchers = situation.spoken_score(view), situation.watchers(view)
        return [joined(table, score, watchers, situation.waiting(view))]
    if not game:
        return [situation.waiting(view)]
    if not game.running:
        score, gone_on = situation.spoken_score(view), situation.gone_on(game)
        return [joined("The game is over.", score, gone_on, situation.after_the_game(view))]
    lines = seats(game, now)
    if view.left_behind:
        return [*lines, news.left_behind(game)]
    if game.prompt and not view.leaving:
        lines += your_move(game, view.hidden)
    elif game.covered:
        lines.append(decision.cover(game, game.covered, "type ready"))
    else:
        lines.append(situation.waiting(view))
    left = game.seconds_left(now)
    if left is not None:
        lines.append(f"This turn has {plural(left, 'second')} left.")
    if game.settings.match:
        lines.append(joined(situation.spoken_score(view), situation.match_point(view)))
    lines += [situation.stuck(view), situation.unanswered(game, now), situation.watchers(view)]
    lines.append(drops.effect_without(game, drops.in_question(game)))
    return [line for line in lines if line]


def seats(game: GameView, now: float) -> list[str]:
    heading = f"It is round {game.round}, with {counted(game.on_mats, 'disc')} on the mats."
    return [heading, *(situation.game_seat(seat, game, now) for seat in game.seats)]


def your_move(game: GameView, hidden: bool, advice: str = "") -> list[str]:
    assert game.prompt
    lines = [f"{decision.whose_move(game, game.prompt)} {decision.question(game)}"]
    if not hidden:
        lines += [decision.discs(game), decision.own_mat(game)]
    lines += [advice, f"Type {decision.choices(game, hidden)}."]
    if hidden and hiding.offers(game):
        lines.append(f"{manual.LETTERS} Type peek to learn which is which.")
    return [line for line in lines if line]


def hand(view: View, now: float) -> list[str]:
    return [decision.discs(view.game)]


def peek(view: View) -> str:
    game = view.game
    if not game:
        return decision.discs(None)
    return joined(decision.discs(game), decision.letters(game), decision.own_mat(game))


def history(view: View, now: float) -> list[str]:
    latest = list(view.history)[-HISTORY_LINES:]
    return [line.spoken(view.hidden) for line in latest] or ["Nothing has happened yet."]


def rules(view: View, now: float) -> list[str]:
    lines = [f"{title}. {text}" for title, text in manual.RULES.items()]
    if view.settings:
        lines.append(table_settings.house_rules(view.settings))
    return lines


def words(view: View, now: float) -> list[str]:
    if not view.latest_game:
        return [NO_GAME]
    return [f"The table words are {view.latest_game.words}. Everyone must have the same."]


def links(view: View, now: float) -> list[str]:
    game = view.latest_game
    if not game:
        return [NO_GAME]
    linked = names(game, _linked(game))
    if view.game:
        return [f"You have a direct link to {linked}."]
    return [f"In the last game you had a direct link to {linked}."]


def linked_seats(view: View) -> list[int]:
    """Those whom `links` names, by their seats at the table on screen."""
    if view.game:
        return list(_linked(view.game))
    game = view.latest_game
    if not game or not view.lobby:
        return []
    keys = {game.seat(seat).key for seat in _linked(game)}
    return [seat.number for seat in view.lobby.seats if seat.key in keys]


def reads(view: View, now: float) -> list[str]:
    game = view.latest_game
    if not game:
        return [NO_GAME]
    return [game.reads.sentence(seat.number, seat.name) for seat in game.seats]


def game_in_brief(view: View, now: float) -> list[str]:
    game = view.latest_game
    if not game:
        return [NO_GAME]
    lines = [*recap.rounds(game), recap.turning_point(game)]
    lines += [recap.skulls(game, seat) for seat in game.revealed]
    return [line for line in lines if line]


def score(view: View, now: float) -> list[str]:
    is_match = view.settings is not None and view.settings.match > 0
    is_the_whole_evening = room.standings(view).total() == len(view.winners)
    match = situation.spoken_score(view) if is_match and not is_the_whole_evening else ""
    return [*filter(None, [match, *situation.standings(view)])] or ["No game has been won yet."]


def proofs(view: View, now: float) -> list[str]:
    if not view.latest_game:
        return [NO_GAME]
    transcript = view.latest_game.transcript
    try:
        audited = report.audit_file(Path(transcript))
        where = f"The transcript is safe to share, and is at {transcript}."
        return [*report.summary(audited, Shelf(home())), where]
    except SkullError as error:
        return [f"{transcript}: {error}"]


def _linked(game: GameView) -> tuple[int, ...]:
    return game.status.linked if game.status else ()
