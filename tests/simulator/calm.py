"""What must hold once the network is whole and every computer is well, or for good dead."""

from collections import Counter
from itertools import combinations

from skull_p2p.ledger.records import MAX_VOTES
from skull_p2p.peer import commands
from skull_p2p.peer import notices as nt
from skull_p2p.peer.routing import EveningPhase, Role
from skull_p2p.wire import frames, limits
from skull_p2p.wire.frames import Chat
from skull_p2p.wire.names import first_hand, folded
from tests.simulator.checks import Check
from tests.simulator.person import Sees

_SETTLING = 6  # seconds, in which a table that is in reach of everyone comes to rest


class Calm:
    """Heals everything, lets the table settle, and judges it."""

    def __init__(self, party, kills_the_host=False):
        self.party = party
        self.sim, self.rng, self.check = party.sim, party.rng, party.check
        self._kills_the_host = kills_the_host

    def run(self, is_last=False):
        """Nobody starts a game until it is judged."""
        sim = self.sim
        sim.network.heal()
        for person in self.party.people:
            person.plays = False
            person.machine.wake()
            person.machine.disk.delay, person.machine.crash_in = 0, None
            if person.is_seated and person.is_on_auto:
                person.type(commands.Auto())
        sim.wait(5)
        if self.party.role == "stranger":
            self.party.hostile.take_every_seat()
            sim.wait(0.5)
        for person in self.party.people:
            self.party.come_back(person)
            if self.rng.random() < 0.7:
                person.ask_for_rematch()
        self._wait_for_one_table()
        if self._kills_the_host and not self._has_hostile_host():
            self._check_the_table_outlives_its_host()
        # A toss that was under way has to run into its own limit first.
        if sim.until(lambda: not self._is_tossing(), 10) and self._toss_broke_since(sim.now - 10):
            self._wait_for_one_table()
        self.check_nobody_waits_in_silence()
        if self.rng.random() < 0.7:
            self.check_the_majority_can_drop(head_start=self.rng.random() < 0.5)
        if not self._has_hostile_host():
            self.check_one_lobby()
            self.check_later_members_change_nothing()
        for person in self.party.people:
            person.plays = True
        self._play_out()
        if not self._has_hostile_host():
            self.check_one_lobby()
            if is_last:
                self._end_in_the_lobby()
            self._check_the_next_game_seats_them()

    def _check_the_table_outlives_its_host(self):
        """The host's power is cut, and its player goes home."""
        hosts = self._hosts()
        if len(hosts) != 1:
            return
        (host,) = hosts
        followers = [
            p
            for p in self.party.awake
            if self.party.book.host_of.get(p.machine.key) == host.machine.key
        ]
        heirs = [
            p
            for p in followers
            if p is not host and not p.only_watches and self._is_listed_by(hosts, p)
        ]
        heirs = [
            p for p in heirs if p.machine.phase not in (EveningPhase.JOINING, EveningPhase.LEAVING)
        ]
        if not heirs:
            return
        host.goes_home = True
        host.machine.crash(power_cut=True)
        self.sim.wait(limits.SILENCE + 2 * limits.HOST_GRACE)
        if not self._has_hostile_host():
            self.check(Check.TAKEN_OVER, self._hosts(), heirs)
            self.check(Check.ONE_HOST, len({*self._hosts()} & {*heirs}) <= 1, heirs)
        self._wait_for_one_table()

    def _wait_for_one_table(self):
        """A hand-over takes two graces at the worst. Hosts answer their doors meanwhile."""
        for _ in range(6):
            for person in self.party.everyone:
                self.party.answer_the_door(person)
            before = dict(self.party.book.tables), dict(self.party.book.host_of)
            self.sim.wait(_SETTLING)
            hosts = {self.party.book.host_of.get(person.machine.key) for person in self.party.awake}
            is_answered = not any(person.knocks or person.question for person in self.party.awake)
            is_one = hosts == {person.machine.key for person in self._hosts()} and len(hosts) == 1
            is_one &= all(
                person.machine.key in self._listed_by_a_host() for person in self._askers()
            )
            if (
                is_one
                and is_answered
                and before == (self.party.book.tables, self.party.book.host_of)
            ):
                return

    def _listed_by_a_host(self):
        return {key for host in self._hosts() for key in host.machine.peer.members.keys}

    def _is_tossing(self):
        return any(person.machine.phase is EveningPhase.TOSS for person in self.party.awake)

    def _toss_broke_since(self, when):
        return any(person.toss_broke_at > when for person in self.party.people)

    def _has_hostile_host(self):
        """A host can always keep people waiting, or send them away."""
        return self.party.book.has_hostile_host

    def check_later_members_change_nothing(self, attack=None):
        """With an honest host in everyone's reach, the hostile try all that they have."""
        host = self.party.host_in_a_lobby()
        if not self.party.hostile or not host or len(self._hosts()) > 1:
            return
        tables = self.party.book.tables
        # Any member can say that they still play a game that an honest table has named.
        named = {frames.NO_GAME, *self.party.book.games_named}

        def how_things_stand():
            table = tables.get(host.machine.key)
            friends = [
                m.key for m in table.members if m.key not in self.party.hostile.keys and m.played
            ]
            screens = [(self.party.book.host_of.get(p.machine.key), p.machine.exit) for p in here]
            # Anyone may change their own name, so wins are compared by game and key.
            scores = [[*dict(each.games)] for p in here for each in p.machine.told(nt.Wins)[-1:]]
            wins = [(win.game, win.key) for win in table.wins]
            return table.settings, table.bars, wins, {table.game} - named, friends, screens, scores

        def links():
            ends = self.sim.network.ends
            return {end for (owner, _), end in ends.items() if owner is host.machine}

        here = [
            p
            for p in self.party.awake
            if self.party.book.host_of.get(p.machine.key) == host.machine.key
        ]
        # A script heeds a member who has come back until they have followed it.
        before = links()
        self.sim.wait(_SETTLING)
        if (
            host.machine.key not in tables
            or not before >= links()
            or not self.party.host_in_a_lobby()
        ):
            return
        if self.party.book.may_heed_a_liar(host.machine):
            return
        here = [p for p in here if p.machine.peer and p.sees is Sees.LOBBY]
        stood = how_things_stand()
        for _ in range(6):
            (attack or self.party.hostile.pester)()
            self.sim.wait(1)
        if not self._has_hostile_host():
            self.check(Check.LATER_MEMBERS, how_things_stand() == stood)

    def _hosts(self):
        """As `join` would find them."""
        signs = {person: person.machine.peer.policy.sign() for person in self.party.awake}
        return [person for person, sign in signs.items() if sign and sign.hosting]

    def check_nobody_waits_in_silence(self):
        fitting = {
            EveningPhase.JOINING: (Sees.NO_LOBBY,),
            EveningPhase.LOBBY: (Sees.LOBBY, Sees.NO_LOBBY),
            EveningPhase.TOSS: (Sees.TOSS, Sees.NO_LOBBY),
            EveningPhase.PLAYING: (Sees.GAME,),
            EveningPhase.WATCHING: (Sees.GAME, Sees.TOSS, Sees.NO_LOBBY),
            EveningPhase.FINISHED: (Sees.RESULT,),
        }

        def is_silent(person):
            if person.sees not in fitting.get(person.machine.phase, Sees):
                return True
            status = person.notice
            return person.sees is Sees.GAME and not (
                status and (status.waiting or status.stuck or status.table.winner)
            )

        # A change may be under way at this very moment, but no screen stays behind for long.
        for person in self.party.awake:
            is_told = self.sim.until(lambda p=person: not p.machine.peer or not is_silent(p), 3)
            self.check(Check.NO_SILENT_WAIT, is_told, person)
            if self._unlinked(person):
                is_told = self.sim.until(lambda p=person: self._unlinked(p) <= {*p.indirect}, 7)
                self.check(Check.MISSING_LINK_SHOWN, is_told, person)

    def _unlinked(self, person):
        machine = person.machine
        is_seated = machine.peer and person.sees is Sees.LOBBY and person.notice.seat
        if not is_seated or not person.notice.settings.direct or not machine.direct:
            return set()
        players = person.notice.players
        others = [p for seat, p in enumerate(players, 1) if p.runner == seat != person.notice.seat]
        return {p.name for p in others if (machine, p.key) not in self.sim.network.ends}

    def check_the_majority_can_drop(self, head_start):
        """With a `head_start`, the spoiler has time for all his votes before anyone asks."""
        if not self.party.mal or not self.party.mal.machine.peer:
            return
        for roster, players in self._games_on().items():
            judge, seat = (
                self.party.witness.referees[roster.game],
                roster.seat_of(self.party.mal.machine.key),
            )
            best = judge.best
            if not seat:
                continue
            players = [person for person in players if person.seat in best.position.staying]
            stay = frozenset(person.seat for person in players)
            is_possible = judge.is_majority(best, stay) and best.position.can_go_on_with(stay)
            # With no direct links, everything goes through the host, who need not pass it on.
            is_linked = all(
                a.machine.key in b.machine.peer.links
                for a in players
                for b in players
                if a is not b
            )
            if seat in best.position.staying and is_possible and is_linked:
                self.party.hostile.spoil_votes(MAX_VOTES)
                self.sim.wait(head_start * 4 * MAX_VOTES * self.sim.network.delay)
                for _ in range(2):
                    for person in players:
                        person.drop(best.position.staying - judge.leavers(best) - stay)
                    self.sim.wait(5)
                is_gone = seat not in judge.best.position.voters or judge.best.position.over
                self.check(Check.SPOILER_DROPPED, is_gone or judge.faults)

    def _games_on(self):
        """Each game with an honest person seated in it, and those people."""
        games = {}
        for person in self.party.awake:
            if person.is_seated and person.machine.phase is EveningPhase.PLAYING:
                games.setdefault(person.game, []).append(person)
        return games

    def _askers(self):
        """Who waits for the next game, and has been shown the table."""
        waiting = [p for p in self.party.awake if p.has_asked and not p.is_seated]
        return [p for p in waiting if p.machine.phase is not EveningPhase.JOINING]

    def check_one_lobby(self):
        hosts = self._hosts()
        for host in hosts:
            # Someone with no links has told nobody whom they take for the host.
            named = self.party.book.host_of.get(host.machine.key)
            is_heard = any(link.role is not Role.STRANGER for link in host.machine.peer.links)
            if is_heard:
                self.check(Check.SIGN_CLAIMS, named == host.machine.key, host)
        if len(hosts) > 1:
            self._check_they_are_strangers(hosts)
            self.party.tally["calms with two hosts who are not each other's members"] += 1
            return
        if hosts and len(self.party.awake) > 1:
            self.check.counts[Check.ONE_HOST] += 1
        askers = [person for person in self._askers() if person.sees is not Sees.RESULT]
        in_lobby = [person for person in askers if person.sees is Sees.LOBBY]
        lobbies = {person.notice.players for person in in_lobby}
        if len(in_lobby) > 1:
            self.check(Check.ONE_LOBBY, len(lobbies) == 1, in_lobby)
        for person in in_lobby:
            is_placed = person.notice.seat or person.only_watches
            self.check(Check.HAS_A_SEAT, is_placed, person)
            self._check_whoever_hears_is_listed(person)
            self._check_the_score(person)
        for players in lobbies:
            asked = {person.machine.key for person in self._askers()}
            honest = {person.machine.key for person in self.party.people}
            # A liar can call any key that of a bot, but the lobby shows that seat as the liar's.
            own_seats = [each for seat, each in enumerate(players, 1) if each.runner == seat]
            seated = {player.key for player in own_seats} & honest
            self.check(Check.ONLY_ASKERS, seated <= asked)
        for person in askers:
            is_kept_out = person.sees is Sees.NO_LOBBY and person.notice.delay is nt.Delay.GAME_ON
            # Someone who only watches can't host, and may know nobody who is still there.
            is_alone = person.only_watches and not self._is_listed_by(hosts, person)
            is_somewhere = person.sees in (Sees.LOBBY, Sees.GAME) or is_kept_out or is_alone
            self.check(Check.SOMEWHERE, is_somewhere, f"{person}: {person.notice}")

    def _is_listed_by(self, hosts, person):
        tables = [self.party.book.tables.get(host.machine.key) for host in hosts]
        return any(table and table.member(person.machine.key) for table in tables)

    def _check_they_are_strangers(self, hosts):
        """Two hosts stay apart only if one has been shut out, or if neither was told of the other."""
        for first, second in combinations(hosts, 2):
            is_shut_out = any(
                p.is_locked_out or p.machine.key in self.party.book.kicked for p in (first, second)
            )
            is_listed = self._is_listed_by([first], second) or self._is_listed_by([second], first)
            if not is_shut_out and not self.party.hostile:
                self.check(Check.ONE_HOST, not is_listed, f"{first} and {second}")

    def _check_whoever_hears_is_listed(self, person):
        """Of those to whom this computer sends its talk."""
        lobby, unseated = person.notice, person.unseated
        shown = {each.key for each in (*lobby.players, *unseated.watching, *unseated.listening)}
        shown.update(each.key for each in unseated.others if each.name in lobby.waiting)
        hearing = {link.key for link in person.machine.peer.links if link.hears(Chat)}
        if hearing - {player.key for player in lobby.players}:
            self.check(Check.LISTENERS_LISTED, hearing <= shown, person)

    def _check_the_score(self, person):
        party = self.party
        names = {player.key: player.name for player in person.notice.players}
        for game, name in person.score.games:
            judge = party.witness.final_referee(game)
            self.check(Check.WINS_ARE_REAL, judge, person)
            seat = first_hand(judge.roster.players, judge.final.position.table.winner)
            winner = judge.roster.player(seat)
            is_heard = winner.key == person.machine.key or winner.key in person.machine.peer.links
            is_renamed = names.get(winner.key, winner.name) != winner.name
            if is_renamed and is_heard and seat in judge.roster.people and not party.hostile:
                self.check(Check.WIN_FOLLOWS_KEY, folded(names[winner.key]) == folded(name), person)

    def _end_in_the_lobby(self):
        for person in self.party.awake:
            person.ask_for_rematch()
        self._wait_for_one_table()
        self._compare_the_screens()

    def _compare_the_screens(self):
        """Screens may differ on games that some of them missed. That is counted, and any other difference fails."""
        screens = [p for p in self.party.awake if p.sees is Sees.LOBBY]
        if self._has_hostile_host() or len(self._hosts()) != 1 or len(screens) < 2:
            return
        tally, target = self.party.tally, screens[0].notice.settings.match
        totals = {p: Counter(folded(name) for _, name in p.score.games) for p in screens}
        matches = {p: _match(p.score, target) for p in screens}
        names = {p: {name for _, name in p.score.games} for p in screens}
        for first, second in combinations(screens, 2):
            are_named_alike = {*map(folded, names[first])} == {*map(folded, names[second])}
            if (
                are_named_alike
                and dict(first.score.games).keys() == dict(second.score.games).keys()
            ):
                self.check(
                    Check.SAME_GAMES_SAME_SCORE, totals[first] == totals[second], (first, second)
                )
        kind = "people" if all(p.machine.attended for p in self.party.people) else "scripts"
        tally[f"evenings of {kind} whose screens were compared"] += 1
        if any(totals[p] != totals[screens[0]] for p in screens):
            tally[f"evenings of {kind} whose screens differ on the score"] += 1
        elif any(matches[p] != matches[screens[0]] for p in screens):
            tally[f"evenings of {kind} whose screens differ on the match alone"] += 1

    def _play_out(self):
        """Every game ends, unless too few of its people are left to go on."""
        if self._games_on():
            self.check.counts[Check.GAMES_END] += 1
        for _ in range(40):
            for person in self.party.everyone:
                person.play()
                person.drop(person.away)
                self.party.answer_the_door(person)
                if person.is_left_behind:
                    person.ask_for_rematch()
            if all(
                self._is_shelved(roster, players) for roster, players in self._games_on().items()
            ):
                break
            self.sim.wait(3)
        else:
            # A drop needs everyone who would stay, and so a hostile seat can keep a game waiting.
            is_spoilt = any(
                r.seat_of(key) for r in self._games_on() for key in self.party.book.hostile_keys
            )
            if not is_spoilt and not self._has_hostile_host():
                self.check(Check.GAMES_END, False, self._games_on())
        self._wait_for_one_table()

    def _is_shelved(self, roster, players):
        judge = players[0].machine.game.referee
        # Check 23: someone whom an unconfirmed drop has left out can't vote.
        stay = frozenset(person.seat for person in players) & judge.best.position.staying
        return not (
            judge.is_majority(judge.best, stay) and judge.best.position.can_go_on_with(stay)
        )

    def _check_the_next_game_seats_them(self):
        askers = [p for p in self._askers() if p.sees is Sees.LOBBY and not p.only_watches]
        hosts = [person for person in askers if person.notice.hosting]
        if len(self._hosts()) != 1 or not hosts or self.party.hostile or self.rng.random() < 0.3:
            return
        hosts[0].start_if_host()
        self.sim.wait(3 + limits.READING)
        are_in = all(person.seat and person.game == hosts[0].game for person in askers)
        self.check(Check.NOBODY_LEFT_OUT, are_in)


def _match(score, target):
    """The match that is on, counted here and not by the program."""
    games = [game for game, _ in score.games]
    start = games.index(score.match_after) + 1 if score.match_after in games else 0
    match = Counter()
    for _, name in score.games[start:] if target else ():
        match[folded(name)] += 1
        if match[folded(name)] == target:
            match = Counter()
    return match
