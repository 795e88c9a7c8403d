"""The host's side of the lobby: seat those who ask, obey the host's player, and sign the table.

Each `settle` works the table out afresh from every follower's latest `me`, and signs it only if it differs from the
last. So when Ben's link breaks, nothing has to remove him: his request is gone, and the next table has no seat for him.
When it is time to start, the table names the game, `begin` goes to all who ask for a place, and the host sits down as
any guest does.
"""

from dataclasses import dataclass
from random import Random
from typing import assert_never

from skull_p2p.bots.bot import LEVELS
from skull_p2p.peer import commands
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.seating import Reservation, Seating
from skull_p2p.peer.lobby.starter import Starter
from skull_p2p.peer.routing import EveningPhase
from skull_p2p.peer.table.part import Part
from skull_p2p.peer.table.stand_ins import StandIns
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire.frames import NO_GAME, Begin, Me, Member, Refused, Starting, Wish
from skull_p2p.wire.settings import Door, Settings, Watchers


@dataclass
class Host(Part):
    """It exists for as long as this computer hosts, and starts from the table that it last held."""

    _application: Application
    _stand_ins: StandIns
    _guest: Guest
    _rng: Random
    _attended: bool

    def __post_init__(self) -> None:
        self._seating = Seating(self._key, [player.key for player in self._members.table.players])
        self._starter = Starter(self._key, self._outbox, self._attended)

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
                self._forget_passers_by()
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
        game = evening.game_that_is_on()
        has_just_ended = game == NO_GAME and members.table.game != NO_GAME
        if has_just_ended:
            self._seating.reopen()
        self._seat(followers)
        players = self._seating.players
        members.change(members=self._as_they_stand(followers))
        if game != NO_GAME:
            players = evening.running.roster.players if evening.running else ()
        if game != NO_GAME or members.score.wins:
            self._close_the_door()
        is_between_games = game == NO_GAME and evening.phase is EveningPhase.LOBBY
        may_start = is_between_games and not self._stand_ins.question
        lobby = members.table._replace(players=players if may_start else ())
        is_time = self._starter.is_time(lobby, evening.last_roster, self._someone_lingers())
        members.publish(players=players, game=game, starting=self._starter.starting)
        if is_time:
            self._start()

    def _followers(self) -> dict[bytes, Me]:
        """The `me` of each member who takes us for the host, ours included."""
        said = {link.key: link.me for link in self._members.linked() if link.me}
        followers = {key: me for key, me in said.items() if me.host == self._key}
        return {self._key: self._guest.me, **followers}

    def _seat(self, followers: dict[bytes, Me]) -> None:
        # An equal request on a new link must be answered again, so the link is part of the request.
        asking = {key: me for key, me in followers.items() if me.wish is Wish.SEAT}
        requests = {key: (self._links.get(key), me) for key, me in asking.items()}
        game = self._evening.running
        awaited = {self._key, *(link.key for link in self._members.linked())}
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
        # A name changes only in a seat, where it has been checked for clashes.
        seated = {place.key: place.name for place in self._seating.places if place.is_person}
        sharing = self._links.at_one_address(seated)
        members = []
        for member in self._members.table.members:
            member = member._replace(
                name=seated.get(member.key, member.name), shares_address=int(member.key in sharing)
            )
            me = followers.get(member.key)
            if me:
                member = member._replace(wish=me.wish, release=me.release)
            elif member.wish is not Wish.GONE:
                member = member._replace(wish=Wish.AWAY)
            members.append(member)
        return tuple(members)

    def _someone_lingers(self) -> bool:
        roster, seated = self._evening.last_roster, {place.key for place in self._seating.places}
        people = [roster.player(seat).key for seat in roster.people] if roster else []
        return any(key in self._links and key in self._members for key in set(people) - seated)

    def _close_the_door(self) -> None:
        """Nobody chose this, so it is not stamped as a change of the settings."""
        settings = self._members.settings
        if self._attended and settings.door is Door.OPEN_AT_FIRST:
            self._members.change(settings=settings._replace(door=Door.ASK))

    def _start(self) -> None:
        members, players = self._members, self._seating.players
        self._forget_passers_by()
        self._starter.call_off()
        self._seating.use_up()
        self._close_the_door()
        members.note_players({players[player.runner - 1].key for player in players})
        members.publish(game=members.table.roster.game, starting=Starting.NO)
        self._gossip.spread()
        self._guest.introduce_ourselves()
        begin = Begin(members.settings, players, late=0)
        followers = [link for link in self._links if link.follows(self._key)]
        self._links.tell(begin, *[link for link in followers if link.me and link.me.is_asking])
        self._guest.sit_down(members.table)

    def _configure(self, settings: Settings) -> None:
        before = self._members.settings
        self._members.configure(settings._replace(table=before.table, lock=before.lock))
        if settings.rules != before.rules:
            self._starter.call_off()
        if settings.bot_level != before.bot_level:
            self._application.change_level(LEVELS, settings.bot_level)
        if settings.door > before.door:
            self._forget_passers_by()

    def _kick(self, key: bytes) -> None:
        members, bot = self._members, self._seating.bot_with(key)
        if key == self._key:
            raise TroubleError(Trouble.KICKING_ONESELF)
        if bot:
            self._kick_a_bot(bot)
            return
        if key not in members:
            raise TroubleError(Trouble.ALREADY_GONE, "That player")
        name, link = members.name_of(key), self._links.get(key)
        if key in members.ahead_of(self._key):
            raise TroubleError(Trouble.KICKING_AN_EARLIER_MEMBER, name)
        # Off the list, they are a stranger to every computer: they lose their seat, and hear nothing more.
        members.remove([key])
        # The bar keeps that key out for good. With a new key, their name or address makes them knock.
        members.bar(key, name, link.address if link else "")
        # This ends their program. If they miss it, the door says it again when they next ask for a place.
        self._refuse(key, Refused(Trouble.KICKED.wire_code, key))
        self._forget_passers_by()

    def _kick_a_bot(self, bot: Reservation) -> None:
        self._seating.ban(bot)
        if bot.owner == self._key:
            del self._application.bots[bot.key]
        else:
            self._refuse(bot.owner, Refused(Trouble.KICKED.wire_code, bot.key))

    def _forget_passers_by(self) -> None:
        """Forget, and hang up on, each later member who has never played and neither sits nor watches.

        Keys cost nothing, so anyone who once got in may have let in spare ones and put them by.
        """
        members = self._members
        staying = {self._key, *members.ahead_of(self._key)}
        staying.update(place.key for place in self._seating.places if place.is_person)
        staying.update(each.key for each in members.table.members if each.played)
        if members.settings.watchers is not Watchers.NO:
            staying.update(each.key for each in members.table.members if each.wish is Wish.WATCH)
        for link in members.linked():
            if link.key not in staying:
                self._links.close(link)
        members.remove(set(members.keys) - staying)
