"""A spoiler who keeps changing the best log, so that those who would drop them keep voting anew.

The model in `protocol/model/` found this. The spoiler collects thaws that lack only their own
signature, and completes one for Ana alone each time that she is about to vote.
"""

from contextlib import suppress

from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.game.votes import Votes
from skull_p2p.rules.table import Phase
from tests.scribe import Scribe

ANA, BEN, MAL = EVERYONE = (1, 2, 3)


class Voter:
    """An honest person's referee and vote rules. They act on each record as it comes, as a peer does."""

    def __init__(self, game, seat):
        self._game = game
        self.referee = Referee(game.roster)
        self.votes = Votes(self.referee, seat)
        self.polled = frozenset()
        for record in game.written:
            self.referee.take(record)
            self.votes.follow(record)

    def take(self, *records):
        for record in records:
            with suppress(Refusal):
                if self.referee.take(record):
                    self.votes.follow(record)
                    self.react()

    def react(self):
        while (vote := self.votes.next_vote(self.polled, True)) and self.votes.can_afford(vote):
            self.referee.take(self._game.sign(vote))
            self.votes.follow(self.referee.records[-1])


def exchange(ana, ben):
    """What each had sent crosses on the way."""
    from_ana, from_ben = [*ana.referee.records], [*ben.referee.records]
    ana.take(*from_ben)
    ben.take(*from_ana)


def test_two_who_want_a_spoiler_out_agree_however_the_best_log_moves():
    thaws = 49
    game = Scribe()
    game.play_until(lambda game: game.table.phase is Phase.STACKING)
    ana, ben = Voter(game, ANA), Voter(game, BEN)
    for number in range(1, 2 * thaws, 2):
        for voter in (ana, ben):
            voter.take(game.vote(MAL, EVERYONE, number, game.log.parent))
        exchange(ana, ben)
    withheld = [game.vote(MAL, EVERYONE, number) for number in range(2, 2 * thaws, 2)]
    assert len(ana.referee.conduct[ANA].votes) == thaws

    ana.take(withheld.pop(0))
    for voter in (ana, ben):
        voter.polled = frozenset({MAL})
        voter.react()
    for signature in withheld:
        from_ana, from_ben = [*ana.referee.records], [*ben.referee.records]
        ana.take(signature, *from_ben)
        ben.take(*from_ana)
    for _ in range(3):
        exchange(ana, ben)

    assert not ana.referee.faults
    assert ana.votes.log.position.staying == ben.votes.log.position.staying == {ANA, BEN}
    assert len(ana.referee.conduct[ANA].votes) <= thaws + 3
