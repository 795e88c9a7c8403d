"""The evening's score: what we saw, we keep.

The wins up to the last game that this computer refereed are **fixed**. Later ones are **heard**: they are the host's
word, which counts only if we can have missed a game, and our player is told of each.

Say that Ben plays game 1 and sleeps through game 2. When he wakes, Ana's table lists both. He has been out of
everyone's reach, so he takes game 2, and is told. It is fixed once he has played game 3. Had he stayed linked to all
who played game 1, and had none of them named another game, he would have ignored it.
"""

from dataclasses import dataclass

from skull_p2p.peer.game.game import Game
from skull_p2p.peer.notices import MatchWon, Missed, Wins
from skull_p2p.peer.table.part import Part
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NO_GAME, Win
from skull_p2p.wire.names import first_hand, folded, is_name
from skull_p2p.wire.score import Score, latest_match

_REMEMBERED = 1000


@dataclass
class Scorekeeper(Part):
    """The one writer of `Members.score`."""

    def __post_init__(self) -> None:
        self._fixed: dict[bytes, Win] = {}  # by game, in order
        self._heard: dict[bytes, Win] = {}  # likewise
        self._extra_seats: set[bytes] = set()  # the winners who were no person of their game
        self._witnesses: set[bytes] = set()  # the other people of the last fixed game
        self._may_have_missed = True
        self._match, self._match_after = 0, NO_GAME  # as they were for the last game that we count
        self._vouched_for = NO_GAME
        self._tellings = limits.announcement_allowance()

    def restore(self, score: Score) -> None:
        self._fixed = {win.game: win for win in score.wins}
        self._match, self._match_after = self._members.settings.match, score.match_after

    def take_the_word_of(self, stand_in: bytes) -> None:
        """Our player has accepted this member's table, with its wins and its match."""
        self._may_have_missed = True
        self._hear(stand_in)

    def settle(self, own_name: str) -> None:
        game = self._evening.game
        # A game on the screen counts once its result has been told. One that we have put aside counts at once.
        is_told = game is not None and (game.ended or game is not self._evening.current)
        if game and game.referee.final and is_told and game.referee.game not in self._fixed:
            self._fix(game, game.referee.final.position.table.winner)
        self._may_have_missed |= self._is_out_of_touch()
        self._hear(self._succession.host)
        self._rename(own_name)
        self._show()
        self._vouch_if_the_host_missed_it()

    def _fix(self, game: Game, winning_hand: int) -> None:
        roster, its_id = game.roster, game.referee.game
        seat = first_hand(roster.players, winning_hand)
        winner = roster.player(seat)
        if seat not in roster.people:
            self._extra_seats.add(winner.key)
        # After a sleep, we may get the end of our game when we have already heard of later ones.
        listed = [win.game for win in self._members.table.wins]
        later = listed[listed.index(its_id) + 1 :] if its_id in listed else []
        if self._heard.keys().isdisjoint(later):
            self._count_under(game.settings.match)
        for earlier in [each for each in self._heard if each not in later]:
            self._fixed[earlier] = self._heard.pop(earlier)
        self._fixed[its_id] = Win(its_id, winner.key, winner.name)
        self._fixed = dict([*self._fixed.items()][-_REMEMBERED:])
        self._witnesses = game.sync.people.keys() - {self._key}
        guests = map(self._links.get, self._witnesses - {self._succession.host})
        self._may_have_missed = not all(link and link.is_in(its_id) for link in guests)
        self._show()
        score = Score(tuple(self._fixed.values()), self._match_after)
        if not game.ended:
            self._outbox.show(Missed((winner.name,), "", score.champion(self._match)))
        elif score.champion(self._match):
            match = latest_match(score.winners, score.match_after, self._match)
            self._outbox.show(MatchWon(score.champion(self._match), dict(match.most_common())))

    def _is_out_of_touch(self) -> bool:
        """Whether a game could be on that we know nothing of. The host's own word on that does not count."""
        said = {link.key: link.me for link in self._members.linked() if link.me}
        host, running = self._succession.host, self._evening.running
        if not said or not self._witnesses <= {host, *said}:
            return True
        said.pop(host, None)
        ours = running.referee.game if running else NO_GAME
        return any(me.game not in (NO_GAME, ours, *self._fixed) for me in said.values())

    def _hear(self, teller: bytes) -> None:
        """Take from our table the wins that we lack, and from `teller` where their match began."""
        table, running = self._members.table, self._evening.running
        listed = {win.game: win for win in table.wins if win.game not in self._fixed}
        if running and not self._evening.is_left_behind:
            # The host may be a moment ahead of us, and our own referee will say who won.
            listed.pop(running.referee.game, None)
        self._heard = {game: win for game, win in self._heard.items() if game in listed}
        new = [win for win in listed.values() if win.game not in self._heard and is_name(win.name)]
        link = self._links.get(teller)
        me = link.me if link else None
        is_complete = link is None or bool(me and me.name)  # tables come before `me`
        may_take = bool(new) and is_complete and self._may_have_missed
        if not may_take or not self._tellings.take(self._outbox.now):
            return
        self._count_under(table.settings.match)
        self._heard |= {win.game: win for win in new}
        if me and me.match_after in (self._last_fixed, *self._heard):
            self._match_after = me.match_after
        self._show()
        says = "" if table.key == self._key else self._members.name_of(table.key)
        champion = self._members.score.champion(self._match)
        self._outbox.show(Missed(tuple(win.name for win in new), says, champion))

    @property
    def _last_fixed(self) -> bytes:
        return next(reversed(self._fixed), NO_GAME)

    def _count_under(self, match: int) -> None:
        self._match, self._match_after = match, self._start_of(match)

    def _start_of(self, match: int) -> bytes:
        """A changed match starts at nil. If the change is undone before the next game, nothing is lost."""
        if match == self._match:
            return self._match_after
        return next(reversed(self._heard), self._last_fixed)

    def _rename(self, own_name: str) -> None:
        names = self._agreed_names(own_name)
        for wins in (self._fixed, self._heard):
            for win in wins.values():
                name = names.get(win.key) or win.name
                if name != win.name and win.key not in self._extra_seats:
                    wins[win.game] = win._replace(name=name)

    def _agreed_names(self, own_name: str) -> dict[bytes, str]:
        """What both a person and the host call them, as a roster does for its players.

        Wins add up by name, so taking a rival's would end their match early. A name therefore stays with whoever
        last played under it, for as long as they give it.
        """
        roster, game = self._evening.last_roster, self._evening.running
        signed = {player.key: player.name for player in roster.players} if roster else {}
        playing = signed if game and game.started else {}
        said = {link.key: link.me.name for link in self._links if link.me}
        said |= {self._key: own_name} | playing
        kept = [key for key in signed if folded(said.get(key, "")) == folded(signed[key])]
        holders = {folded(signed[key]): key for key in kept}
        free = {key: name for key, name in said.items() if holders.get(folded(name), key) == key}
        agreed = {key: name for key, name in free.items() if name == self._members.name_of(key)}
        return agreed | playing

    def _show(self) -> None:
        wins = (*self._fixed.values(), *self._heard.values())
        score = Score(wins, self._start_of(self._evening.settings.match))
        if score != self._members.score:
            self._members.score = score
            self._outbox.show(Wins(tuple(score.winners.items()), score.match_after))

    def _vouch_if_the_host_missed_it(self) -> None:
        """Sign the table with our last game's win, if the host's lobby lacks it. The host's player is then asked."""
        table, last = self._members.table, self._last_fixed
        is_the_hosts = table.key == self._succession.host and table.key != self._key
        is_a_lobby = is_the_hosts and table.game == NO_GAME
        is_missing = last not in (NO_GAME, self._vouched_for, *(win.game for win in table.wins))
        if is_a_lobby and is_missing and self._evening.is_asking:
            self._vouched_for = last
            self._members.publish()
