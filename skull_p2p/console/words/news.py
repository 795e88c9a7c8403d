"""What has just happened, in whole sentences. They are worded after the notice is folded in."""

from collections import Counter
from typing import assert_never

from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.words import grammar, recap, table_settings
from skull_p2p.console.words.grammar import does, joined, listed, name, names, plural, whose
from skull_p2p.console.words.history import Line, Tone
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Move, Pass, Pick, Place
from skull_p2p.wire import limits
from skull_p2p.wire.settings import STANDARD_RULES

LEAVING = "The others are being told that you are going."
CALLED_OFF = "The game is called off, and nobody wins."
AWAITED = "The game that you left is still on, and it waits for you."
NEW_MATCH = "The host has changed the match, so any score in it starts again at nil."
GONE_ON = "Everyone in reach has gone on from this game."


def describe(notice: nt.Notice, game: GameView | None) -> Line | None:
    """The line for a notice, if it has one. `game` is the latest, with the notice folded in."""
    if isinstance(notice, ev.Event):
        return _event(notice, game) if game else None
    if isinstance(notice, nt.GameNotice):
        return _about_the_game(notice, game) if game else None
    match notice:
        case nt.Said():
            return Line(notice.text, Tone.CHAT, speaker=speaker(notice))
        case nt.Arrived():
            return Line(_arrival(notice))
        case nt.GoneOn(name=player, has_quit=True):
            return Line(f"{player} has gone home.")
        case nt.GoneOn(name=player):
            return Line(f"{player} is ready for the next game.")
        case nt.PasswordChanged(locked=True):
            return Line("The table has a new password. Those who are here need not type it.")
        case nt.PasswordChanged():
            return Line("The table has no password any more.")
        case nt.Knocked(visitor):
            wish = "play" if visitor.for_a_seat else "watch"
            return Line(f"{visitor.name} is knocking, and would like to {wish}.")
        case nt.HostsQuestion(changes):
            if not changes:
                return None
            return Line(table_settings.stand_ins_changes(changes), Tone.WARNING)
        case nt.Indirect(people):
            return Line(indirect(people), Tone.WARNING) if people else None
        case nt.Troubled():
            return Line(notice.message, Tone.WARNING)
        case nt.Cheat(seat, player, reason):
            culprit = f"{player} (seat {seat})" if player else f"Whoever signs for seat {seat}"
            proof = "The game has stopped, and the proof is in the transcript."
            return Line(f"Cheating! {culprit} {reason}. {proof}", Tone.SKULL)
        case nt.LobbyMoved():
            return Line(_lobby_moved(notice), topic="host")
        case nt.LeftBehind(behind=True):
            return Line(left_behind(game), Tone.WARNING)
        case nt.LeftBehind():
            return Line("You are no longer left behind.")
        case nt.MatchWon(winner, score):
            return Line(f"{winner} takes the match, with {plural(score[winner], 'win')}!", Tone.WIN)
        case nt.Missed():
            return Line(_missed(notice), Tone.WIN if notice.champion else Tone.GAME)
        case nt.Awaited(awaited):
            return Line(AWAITED, Tone.WARNING) if awaited else None
        case nt.Leaving():
            return Line(LEAVING)
        # These say how things stand, which is for `situation.py` to word.
        case nt.Listening() | nt.InLobby() | nt.NoLobby() | nt.Tossing():
            return None
        case nt.AtTheDoor() | nt.Unseated() | nt.Wins() | nt.Renamed():
            return None
        case _:
            assert_never(notice)


def speaker(said: nt.Said) -> str:
    return said.name if said.seat else as_watcher(said.name)


def as_watcher(watcher: str) -> str:
    """No name has a bracket in it, so a watcher can't pass for a player."""
    return f"{watcher} (watcher)"


def hovering(game: GameView, at: int) -> str:
    hand = "Your hand" if game.challenger == game.you else f"{whose(game, game.challenger)} hand"
    return f"{hand} hovers over {whose(game, at)} mat."


def urging(game: GameView, by: int, at: int) -> str:
    if by == at and by != game.you:
        return f"{does(game, by, 'point')} at their own mat: take mine!"
    return f"{does(game, by, 'point')} at {whose(game, at)} mat."


def indirect(people: tuple[str, ...]) -> str:
    return (
        f"You have no direct link to {listed(people)}, so you depend on someone else to reach them."
    )


def _missed(missed: nt.Missed) -> str:
    counts = Counter(missed.winners).most_common()
    won = listed(f"{winner} won {plural(games, 'game')}" for winner, games in counts)
    text = f"{won} that this screen did not see."
    if missed.teller:
        text = f"{missed.teller} says that {text}"
    return f"{text} {missed.champion} takes the match!" if missed.champion else text


def _arrival(arrived: nt.Arrived) -> str:
    if arrived.is_us:
        return "You are watching this game, and have a seat in the next."
    if arrived.for_a_seat:
        return f"{arrived.name} has arrived, and has a seat in the next game."
    return f"{arrived.name} has come to watch."


def left_behind(game: GameView | None) -> str:
    return f"{GONE_ON} {how_to_follow(game, 'Type rematch')}"


def how_to_follow(game: GameView | None, how: str) -> str:
    follow = f"{how} to follow them."
    if game and not game.has_a_say:
        return follow
    return f"{follow} Your seat here stays saved for skull-p2p resume."


def _lobby_moved(moved: nt.LobbyMoved) -> str:
    if moved.to_us:
        return "You are the host now."
    return f"{moved.host or 'Someone else'} is the host now."


def _about_the_game(notice: nt.GameNotice, game: GameView) -> Line | None:
    match notice:
        case nt.Started():
            return Line(_beginning(game), Tone.ROUND)
        case nt.Cancelled(out_of_time=True, move=move):
            return _out_of_time(move, game)
        case nt.Away(seat):
            return Line(f"{does(game, seat, 'are')} away.", Tone.WARNING)
        case nt.Back(seat):
            return Line(f"{does(game, seat, 'are')} back.")
        case nt.Shared(seats):
            people = [seat for seat in seats if not game.seat(seat).is_second_hand]
            return Line(_sharing(people, game)) if people else None
        case nt.OnAuto(seat, on=True):
            return Line(f"A bot is playing for {name(game, seat)}.", Tone.WARNING)
        case nt.OnAuto(seat):
            return Line(f"{does(game, seat, 'have')} taken over from the bot again.")
        case nt.Compared():
            tone = Tone.WARNING if notice.differing else Tone.GAME
            return Line(copies(notice, game), tone, topic="" if notice.differing else "copies")
        case nt.Revealed(seat):
            if game.is_practice and game.seat(seat).is_bot and not game.bluffed_in(seat):
                return None  # nobody asked, and there is nothing to tell
            return Line(recap.revealed(game, seat), Tone.POINT)
        case nt.Boasted(seat, number):
            return Line(recap.boasted(game, seat, number), Tone.POINT)
        case nt.Voted():
            return Line(_proposal(notice, game), Tone.WARNING)
        case nt.Slow(seats, waited) if waited >= limits.DAWDLING:
            return Line(f"The game has waited a minute for {names(game, seats)}.", Tone.WARNING)
        case nt.Nudged(by, seats):
            return Line(f"{does(game, by, 'nudge')} {names(game, seats)}.", Tone.WARNING)
        case nt.Abandoned():
            return Line(CALLED_OFF, Tone.WARNING)
        case nt.Kept(seats, by):
            text = f"{does(game, by, 'want')} to keep {names(game, seats)} in the game."
            return Line(text, Tone.WARNING)
        case nt.Status() | nt.Prompt() | nt.Answered() | nt.Cancelled() | nt.Unanswered():
            return None
        case nt.CaughtUp() | nt.Skipping() | nt.Left() | nt.Slow() | nt.Pointing():
            return None
        case _:
            assert_never(notice)


def copies(compared: nt.Compared, game: GameView) -> str:
    sentences = []
    if compared.differing:
        who = names(game, compared.differing)
        sentences.append(f"The copy of {who} tells another story: audit your transcripts together.")
    if compared.agreeing and not compared.differing and not compared.unheard:
        return "Everyone's copy of the game agrees."
    if compared.agreeing:
        who = listed(whose(game, seat) for seat in compared.agreeing)
        sentences.append(f"Your copy of the game agrees with {who}.")
    if compared.unheard:
        sentences.append(f"No copy has come from {names(game, compared.unheard)}.")
    return joined(*sentences)


def _sharing(seats: list[int], game: GameView) -> str:
    computers: dict[int, list[int]] = {}
    for seat in seats:
        runner = game.roster.player(seat).runner
        computers.setdefault(runner, [runner]).append(seat)
    return joined(*(f"{names(game, people)} share a computer." for people in computers.values()))


def _out_of_time(move: Move | None, game: GameView) -> Line:
    def telling(deed: str) -> str:
        return f"Time ran out, so your computer {deed} for you."

    if game.sharing:
        return Line("Time ran out, so the computer made that move.", Tone.WARNING)
    match move:
        case Place(face):
            private = telling(f"put down a {face}")
            return Line(telling("put down a disc"), Tone.WARNING, private=private)
        case Discard(face):
            private = telling(f"gave up a {face}")
            return Line(telling("gave up a disc"), Tone.WARNING, private=private)
        case Bid(count):
            deed = f"bid {count}"
        case Pass():
            deed = "passed"
        case Flip(seat):
            deed = f"chose {whose(game, seat)} disc"
        case Pick(number):
            deed = f"picked disc {number}"
        case Lead(seat):
            deed = f"named {name(game, seat)} as the leader"
        case _:
            deed = "moved"
    return Line(telling(deed), Tone.WARNING)


def _beginning(game: GameView) -> str:
    sentences = ["The game begins."]
    if not game.me:
        if game.has_new_people:
            sentences.append(f"The table words are {game.words}.")
        if game.settings.rules != STANDARD_RULES:
            # A watcher's computer may sign the same rules next, with no lobby shown in between.
            sentences.append(table_settings.house_rules(game.settings))
    elif len(game.roster.people) > 1 and game.has_new_people:
        sentences.append(
            f"Check aloud that you all have the words {game.words}. That shows that it is one game."
        )
    if game.roster.turn_ms and game.me:
        turn = grammar.seconds(game.roster.turn_ms)
        sentences.append(f"After {turn}, a turn is played for you.")
    return joined(*sentences)


def _event(event: ev.Event, game: GameView) -> Line | None:
    match event:
        case ev.Round(number, leader):
            return Line(f"Round {number}. {does(game, leader, 'lead')}.", Tone.ROUND)
        case ev.Placed(seat) if game.seat(seat).placed > 1:
            return Line(f"{does(game, seat, 'add')} a disc.")
        case ev.Placed() if all(seat.placed for seat in game.seats if seat.alive):
            return Line("Everyone has a disc down.")
        case ev.BidMade(seat, count):
            return Line(f"{does(game, seat, 'bid')} {count}.")
        case ev.Passed(seat):
            return Line(f"{does(game, seat, 'pass')}.")
        case ev.Challenger(seat, count):
            return Line(f"{does(game, seat, 'have')} to flip {plural(count, 'flower')}.")
        case ev.Flipped():
            return _flip(event, game)
        case ev.Scored(seat):
            return Line(_point(seat, game), Tone.POINT)
        case ev.Lost():
            return _loss(event, game)
        case ev.Eliminated(seat):
            return Line(f"{does(game, seat, 'are')} out of the game.", Tone.SKULL)
        case ev.Dropped(seat):
            return Line(_gone(seat, game), Tone.WARNING)
        case ev.Void():
            return Line("This round is abandoned. Everyone takes their discs back.", Tone.WARNING)
        case ev.Over():
            return the_win(game, event)
    return None


def the_win(game: GameView, over: ev.Over) -> Line:
    how = "with two challenges" if over.reason == "challenges" else "as the last one standing"
    return Line(f"{does(game, game.seat(over.winner).owner, 'win')} the game {how}!", Tone.WIN)


def _flip(event: ev.Flipped, game: GameView) -> Line:
    if event.forfeit:
        owner = game.seat(event.seat).name
        return Line(f"{owner} has gone, so that disc counts as a flower.", Tone.FOUND)
    if event.seat != game.challenger:
        owner = whose(game, event.seat)
    elif event.seat == game.you:
        owner = "your own"
    else:
        owner = "their own"
    flips = f"{does(game, game.challenger, 'flip')} {owner} disc"
    if event.face is Face.SKULL:
        return Line(f"{flips}: a SKULL!", Tone.SKULL)
    return Line(f"{flips}: a flower. That is {game.found} of {game.bid}.", Tone.FOUND)


def _point(seat: int, game: GameView) -> str:
    text = f"{does(game, seat, 'win')} the challenge and a point!"
    if game.seat(seat).points == 1:
        return f"{text} One more wins the game."
    return text


def _loss(event: ev.Lost, game: GameView) -> Line:
    def losing(disc: str) -> str:
        left = grammar.counted(game.seat(event.seat).discs, "disc")
        loses = f"{does(game, event.seat, 'lose')} {disc} for good"
        return f"{loses}, and {grammar.agreeing(game, event.seat, 'have')} {left} left."

    if event.face is None or game.sharing:
        return Line(losing("a disc"), Tone.LOSS)
    return Line(losing("a disc"), Tone.LOSS, private=losing(f"a {event.face}"))


def _gone(seat: int, game: GameView) -> str:
    if game.seat(seat).left:
        return f"{does(game, seat, 'have')} left the game."
    if seat == game.you:
        return "The others agreed to go on without you. You can watch, and play in the rematch."
    return f"The game goes on without {name(game, seat)}."


def _proposal(vote: nt.Voted, game: GameView) -> str:
    if not vote.seats:
        return f"{does(game, vote.by, 'are')} no longer asking to drop anyone."
    if vote.goes_along:
        computer = f"{whose(game, vote.by)} computer"
        return f"Nobody has objected, so {computer} goes along with dropping {names(game, vote.seats)}."
    sentences = [f"{does(game, vote.by, 'want')} to go on without {names(game, vote.seats)}."]
    connected = [seat for seat in vote.connected if seat != game.me]
    if connected:
        are = grammar.is_or_are(connected)
        sentences.append(f"{names(game, connected)} {are} still connected.")
    unlinked = [seat for seat in vote.only_through_host if seat != game.me]
    if unlinked:
        sentences.append(f"You have only ever reached {names(game, unlinked)} through the host.")
        sentences.append("Ask them aloud first.")
    return joined(*sentences)
