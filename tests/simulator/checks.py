"""Each thing that an evening checks, under its property's number in the spec, and how often it was put to the test."""

from collections import Counter
from enum import Enum


class Check(Enum):
    """The property, and what has gone wrong if the check fails."""

    PROGRAM_GOES_ON = 1, "a link ended a seated player's program"
    HOLDINGS_STAY = 1, "a link changed a player's settings or bots"
    SEAT_STAYS = 1, "a link took a seat"
    CLOSED_GAME = 2, "a closed game was sent to a watcher"
    SPOILER_DROPPED = 3, "a majority could not drop a spoiler"
    NO_BLAME = 4, "a warning blamed someone honest"
    HAS_A_SEAT = 5, "someone who asked has no seat in the lobby"
    ONLY_ASKERS = 5, "a lobby holds someone who did not ask"
    KEEPS_A_PLACE = 5, "a player of the last game lost their place"
    NOBODY_LEFT_OUT = 5, "someone was left out of the next game"
    LISTENERS_LISTED = 5, "a member who hears a lobby is not on its screen"
    NO_SILENT_WAIT = 6, "someone waits in silence"
    ERASED_ON_PROOF = 7, "a secret was erased with no proof on disk"
    LAST_WORD_HEARD = 7, "a seat was forgotten before anyone had its last word"
    ONLY_TOSSES_DISCARDED = 7, "a game that was played was discarded"
    OWN_PAUSE = 8, "our own pause counted as the host's absence"
    REAL_SILENCE = 8, "a link that worked was closed for silence"
    RULES_READ = 9, "rules were signed unread"
    SHOWN_AFTERWARDS = 10, "discs were shown before their round or game had ended"
    SHOWN_BY_CHOICE = 10, "discs were shown unasked"
    LATER_MEMBERS = 11, "a later member changed the table"
    ONLY_INSIDERS_HEAR = 12, "a frame went to an outsider"
    KICK_HOLDS = 12, "a kick did not hold"
    DOOR_HOLDS = 12, "someone got in with no yes and no password"
    CALLED_FIRST = 12, "someone got in who never called"
    STAND_IN_HEEDED = 12, "a stand-in's lock, door or kick was lost"
    TAKEN_OVER = 13, "the host stayed dead, and nobody took over"
    ONE_HOST = 13, "two members both host"
    ONE_LOBBY = 13, "the table has several lobbies"
    SOMEWHERE = 13, "someone who asked for a place is nowhere"
    GAMES_END = 13, "a healed table did not finish its game"
    TRUE_KICK = 14, "someone was told of a kick that never was"
    NAME_COSTS_NO_SEAT = 14, "a refused name cost a seat"
    REVEALED_SEAT_KEPT = 15, "a toss lost a revealed seat"
    LEAVER_WARNED = 15, "someone left a running game with their seat, and was not told"
    MISSING_LINK_SHOWN = 16, "someone depends on another for a link, and is not told"
    WIN_FOLLOWS_KEY = 17, "a win did not follow its key"
    SEEN_WINS_STAY = 17, "a screen lost or moved a win that it saw"
    WINS_ARE_REAL = 17, "a screen counts a game that nobody won"
    SAME_GAMES_SAME_SCORE = 17, "two screens count the same games, and show different scores"
    SIGN_CLAIMS = 18, "a sign claims the table for someone who does not"

    def __str__(self):
        return "{}: {}".format(*self.value)


class Broken(AssertionError):
    """A check has failed."""

    def __init__(self, check, detail):
        super().__init__(f"{check} {detail}".strip())
        self.check = check


class Checks:
    """A check is counted only where it could have failed, so callers leave out the cases that it does not apply to."""

    def __init__(self):
        self.counts = Counter()

    def __call__(self, check, holds, detail=""):
        self.counts[check] += 1
        if not holds:
            raise Broken(check, detail)


def untested(tally):
    """The properties none of whose checks was ever made."""
    tested = {check.value[0] for check in Check if tally[check]}
    return sorted({check.value[0] for check in Check} - tested)


def report(tally):
    events = sorted((name, count) for name, count in tally.items() if isinstance(name, str))
    lines = ["What happened:", *(f"{count:>11,}  {name}" for name, count in events)]
    lines.append("How often it was checked that this did not:")
    return "\n".join([*lines, *(f"{tally[check]:>11,}  {check}" for check in Check)])
