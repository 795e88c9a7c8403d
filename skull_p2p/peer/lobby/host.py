"""The host's side of the lobby: seat those who ask, obey the host's player, and sign the table.

Each `settle` works the table out afresh from every follower's latest `me`, and signs it only if it differs from the
last. So when Ben's link breaks, nothing has to remove him: his request is gone, and the next table has no seat for him.
When it is time to start, the table names the game, `begin` goes to all who ask for a place, and the host sits down as
any guest does.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import assert_never

from skull_p2p.bots.bot import LEVELS
from skull_p2p.peer import commands
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.evening import Evening
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.links import Links
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.seating import Seating
from skull_p2p.peer.lobby.starter import Starter
from skull_p2p.peer.routing import EveningPhase
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.peer.table.members import Members, is_name
from skull_p2p.peer.table.score import Scorekeeper
from skull_p2p.peer.table.stand_ins import StandIns
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NO_GAME, Begin, Me, Member, Refused, Starting, Wish
from skull_p2p.wire.settings import Door, Settings, Watchers


@dataclass
class Host:
    """It exists for as long as this computer hosts, and starts from the table that it last held."""

    _application: Application
    _outbox: Outbox
    _links: Links
    _gossip: Gossip
    _members: Members
    _stand_ins: StandIns
    _score: Scorekeeper
    _evening: Evening
    _guest: Guest
    _rng: Random
    _attended: bool

    def __post_init__(self) -> None:
        self._key = self._application.key.public
        self._seating = Seating(self._key, [player.key for player in self._members.table.players])
        self._starter = Starter(self._key, self._outbox, self._attended)
        self._last_game = NO_GAME  # it is on again if its players come back into reach
        self._game_unclaimed = Stopwatch()

    def obey(self, command: commands.HostCommand) -> None:
        members = self._members
        match command:
            case commands.Start():
                if len(self._seating.places) < MIN_SEATS:
                    raise TroubleError(Trouble.TOO_FEW)
                if self._stand_ins.question:
                    raise TroubleError(Trouble.ANSWER_FIRST)
                self._starter.ask()
            case commands.Configure(settings):
                self._configure(settings)
            case commands.SetPassword(text):
                members.set_password(text, self._rng)
                members.forget_passers_by()
            case commands.MoveSeat(seat, to):
                self._seating.move(seat, to)
                if 1 in (seat, to) and seat != to:
                    self._outbox.warn(Trouble.HOST_STAYS_FIRST)
            case commands.ShuffleSeats():
                self._seating.shuffle(self._rng)
            case commands.Kick(key):
                self._kick(key)
            case commands.Unkick(name):
                members.lift_bars(name)
            case _:
                assert_never(command)

    def settle(self) -> None:
        members, evening = self._members, self._evening
        followers = self._followers()
        game = self._game_that_is_on()
        if game == NO_GAME != members.table.game:
            self._seating.reopen()
        self._seat(followers)
        players = self._seating.players
        members.change(members=self._as_they_stand(followers))
        if game != NO_GAME:
            players = evening.running.roster.players if evening.running else ()
            self._close_the_door()
        is_between_games = game == NO_GAME and evening.phase is EveningPhase.LOBBY
        may_start = is_between_games and not self._stand_ins.question
        lobby = members.table._replace(players=players if may_start else ())
        is_time = self._starter.is_time(lobby, evening.last_roster, self._someone_lingers())
        starting, wins = self._starter.starting, self._score.wins[-limits.MAX_WINS :]
        members.publish(players=players, game=game, starting=starting, wins=wins)
        if is_time:
            self._start()

    def _followers(self) -> dict[bytes, Me]:
        """The `me` of each member who takes us for the host, ours included."""
        said = {link.key: link.me for link in self._links if link.me and link.key in self._members}
        followers = {key: me for key, me in said.items() if me.host == self._key}
        return {self._key: self._guest.me, **followers}

    def _seat(self, followers: dict[bytes, Me]) -> None:
        # An equal request on a new link must be answered again, so the link is part of the request.
        asking = {key: me for key, me in followers.items() if me.wish is Wish.SEAT}
        requests = {key: (self._links.get(key), me) for key, me in asking.items()}
        game = self._evening.running
        awaited = {self._key, *(link.key for link in self._links if link.key in self._members)}
        if game and game.started:
            awaited.update(game.roster.player(seat).key for seat in game.presence.expected)
        played = [each for each in self._members.table.members if each.played]
        names = {each.key: each.name for each in played if each.key in awaited}
        refusals = self._seating.review(requests, self._evening.last_roster, awaited, names)
        for place, trouble in refusals:
            self._refuse(place.owner, Refused(trouble.wire_code, place.key))
        if self._members.settings.watchers is Watchers.NO:
            for link in self._links:
                if link.key in followers and followers[link.key].wish is Wish.WATCH:
                    self._links.tell(Refused(Trouble.NO_WATCHERS.wire_code, link.key), link)

    def _refuse(self, key: bytes, refusal: Refused) -> None:
        link = self._links.get(key)
        if key == self._key:
            self._guest.hear_refusal(refusal)
        elif link:
            self._links.send(refusal, link)

    def _as_they_stand(self, followers: dict[bytes, Me]) -> tuple[Member, ...]:
        seated = {place.key: place.name for place in self._seating.places if place.is_person}
        addresses = {link.key: link.address for link in self._links if link.key in seated}
        seats_at = Counter(addresses.values())
        members = []
        for member in self._members.table.members:
            me, address = followers.get(member.key), addresses.get(member.key, "")
            is_remote = address != "" and not address.startswith("127.")
            member = member._replace(shares_address=int(is_remote and seats_at[address] > 1))
            if not me:
                wish = Wish.GONE if member.wish is Wish.GONE else Wish.AWAY
                members.append(member._replace(wish=wish))
                continue
            # A player keeps the name that seating has checked for clashes. Only a watcher who never played picks
            # freely.
            is_free = not member.played and me.wish is Wish.WATCH and is_name(me.name)
            name = seated.get(member.key, me.name if is_free else member.name)
            members.append(member._replace(name=name, wish=me.wish, release=me.release))
        return tuple(members)

    def _game_that_is_on(self) -> bytes:
        """Our own, or the one that the table had when we took over, for as long as anyone plays it."""
        evening, ours = self._evening, self._evening.running
        if self._members.table.game != NO_GAME:
            self._last_game = self._members.table.game
        if ours and ours.seated and not evening.is_left_behind:
            return ours.referee.game
        game, now = self._last_game, self._outbox.now
        said = [link.me for link in self._links if link.key in self._members]
        is_played = game == NO_GAME or any(me and me.game == game for me in said)
        is_deserted = self._game_unclaimed.has_held(not is_played, limits.HAND_OVER, now)
        if is_deserted or evening.is_done_with(game):
            return NO_GAME
        return NO_GAME if any(win.game == game for win in self._score.wins) else game

    def _someone_lingers(self) -> bool:
        roster, seated = self._evening.last_roster, {place.key for place in self._seating.places}
        people = [roster.player(seat).key for seat in roster.people] if roster else []
        return any(key in self._links and key in self._members for key in set(people) - seated)

    def _close_the_door(self) -> None:
        settings = self._members.settings
        if self._attended and settings.door is Door.OPEN_AT_FIRST:
            self._members.configure(settings._replace(door=Door.ASK))

    def _start(self) -> None:
        members, players = self._members, self._seating.players
        before = members.keys
        members.forget_passers_by()
        if members.keys != before:
            # Those just forgotten must hear nothing of the game. So we start on the next pass, once they are strangers.
            return
        self._starter.call_off()
        self._seating.use_up()
        self._close_the_door()
        members.note_players({players[player.runner - 1].key for player in players})
        members.publish(game=members.table.roster.game, starting=Starting.NO)
        self._gossip.spread()
        self._guest.introduce_ourselves()
        begin = Begin(members.settings, players, late=0)
        self._links.tell(begin, *[link for link in self._links if link.asks(self._key)])
        self._guest.sit_down(members.table)

    def _configure(self, settings: Settings) -> None:
        before = self._members.settings
        self._members.configure(settings._replace(table=before.table, lock=before.lock))
        if settings.rules != before.rules:
            self._starter.call_off()
        if settings.bot_level != before.bot_level:
            self._application.change_level(LEVELS, settings.bot_level)
        if settings.door > before.door:
            self._members.forget_passers_by()

    def _kick(self, key: bytes) -> None:
        members, link = self._members, self._links.get(key)
        bot = self._seating.bot_with(key)
        if key == self._key:
            raise TroubleError(Trouble.KICKING_ONESELF)
        if bot:
            self._seating.ban(bot)
            if bot.owner == self._key:
                del self._application.bots[key]
            else:
                self._refuse(bot.owner, Refused(Trouble.KICKED.wire_code, key))
        elif key not in members:
            raise TroubleError(Trouble.ALREADY_GONE, "That player")
        elif key in members.ahead_of(self._key):
            raise TroubleError(Trouble.KICKING_AN_EARLIER_MEMBER, members.name_of(key))
        else:
            members.bar(key, link.address if link else "")
            members.forget_passers_by()
