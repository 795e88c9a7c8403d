"""The main job: real processes across a bridge, with no address given, for a whole evening."""

import json
import signal

from tests import releases
from tests.processes import finish, run


def rematch(*players):
    for player in players:
        player.type("rematch")


def start_when_seated(host, names):
    host.wait("lobby", players=names, hosting=True)
    host.type("start")


def test_three_games_through_a_paused_host_a_new_address_and_a_latecomer_with_an_old_seat(
    room, lan
):
    old = releases.release("1.0.0")
    computers = {name: lan.computer() for name in ("Ana", "Ben", "Chloé", "Dev", "Emi")}

    def arrive(name, verb, **options):
        return room.start(name, verb, **computers[name].options, **options)

    ana = arrive("Ana", "host")
    ana.wait("lobby")
    guests = []
    for name, options in (("Ben", {}), ("Chloé", old.options), ("Dev", {})):
        guests.append(arrive(name, "join", **options))
        guests[-1].wait("lobby")
    ben, chloe, dev = guests
    start_when_seated(ana, ["Ana", "Ben", "Chloé", "Dev"])
    for guest in guests:
        guest.wait("prompt")
        guest.wait_for_links(3)
    finish(ana, *guests)

    # Ana's lid closes on the result. The lobby passes to Ben, and she wakes in the second game.
    ana.process.send_signal(signal.SIGSTOP)
    for player in (ana, *guests):
        player.stop_playing()
    rematch(*guests)
    start_when_seated(ben, ["Ben", "Chloé", "Dev"])
    second = ben.wait("started", 2)["game"]
    ana.process.send_signal(signal.SIGCONT)
    ana.type("rematch")
    ana.wait("started", game=second, seat=None)

    computers["Ben"].ip("address flush dev wlan0", "address add 10.77.0.99/24 dev wlan0")
    emi = arrive("Emi", "join")
    emi.wait("started", game=second, seat=None)
    for seed, player in enumerate(guests):
        player.autoplay(seed=seed)
    for player in (ana, *guests):
        player.wait("over", 2)
    emi.wait("over")

    rematch(*guests)
    seated = ben.wait_for(lambda e: e["event"] == "lobby" and len(e["players"]) == 5)
    assert seated["players"][:3] == ["Ben", "Chloé", "Dev"]
    ben.type("start")
    ana.autoplay(), emi.autoplay()
    results = [player.wait("over", 3) for player in (ana, *guests)] + [emi.wait("over", 2)]
    assert results == [results[0]] * 5

    for player in (ana, ben, chloe, dev, emi):
        for started in player.all("started"):
            report = json.loads(run(player.home, "audit", "--json", started["transcript"]).stdout)
            assert (report["game"], report["verdict"]) == (started["game"], "fair")
