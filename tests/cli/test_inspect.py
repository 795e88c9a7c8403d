"""`inspect`, `--trace`, and what an audit says of how a game went."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from cryptography.hazmat.primitives.serialization import Encoding

from skull_p2p.cli.main import main
from skull_p2p.console.past import dissect
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.seed import Seed
from skull_p2p.ledger.actions import ACTIONS, Show
from skull_p2p.ledger.encoding import unpack
from skull_p2p.ledger.records import RECORDS
from skull_p2p.net import tls
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import Phase
from skull_p2p.store.saved_seat import read_seat
from tests.processes import ROOT, finish
from tests.protocol.test_routing import table
from tests.protocol.test_second_verifier import audit
from tests.scribe import VECTORS, Scribe, audit_bytes

FAIR = VECTORS / "fair/three-people.skull"
TRANSCRIPTS = [
    each
    for each in json.loads((VECTORS / "transcripts.json").read_text())
    if len(each["files"]) == 1 and each["verdict"] in ("cheated", "altered")
]


@pytest.fixture
def ask(capsys):
    def run(*args):
        code = main([*map(str, args)])
        said = capsys.readouterr().out
        return code, [*map(json.loads, said.splitlines())] if "--json" in args else said

    return run


@pytest.mark.parametrize("vector", TRANSCRIPTS, ids=lambda each: each["files"][0])
def test_a_bad_file_fails_at_the_check_that_the_audit_names(ask, vector):
    code, (*good, bad) = ask("inspect", "--json", VECTORS / vector["files"][0])
    assert (code, bad["failed"], bad["fatal"]) == (1, vector["check"], True)
    assert all(check < bad["failed"] for check in bad["passed"])
    assert not any(part["failed"] for part in good)


def test_the_byte_at_which_a_file_fails_is_the_start_of_the_entry_that_was_changed(ask, tmp_path):
    data, path = FAIR.read_bytes(), tmp_path / "changed.skull"
    code, parts = ask("inspect", "--json", FAIR)
    assert code == 0 and parts[-1]["remark"] == "the result is final"
    starts = [part["offset"] for part in parts]
    for at in (3, starts[0] + 1, starts[1], starts[3] - 1, starts[9] + 20):
        path.write_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        wanted = max([start for start in starts if start <= at], default=at)
        code, said = ask("inspect", path)
        assert code == 1 and said.endswith(f"The file fails at byte {wanted}.\n")


def test_the_checks_that_it_lists_are_those_that_the_spec_applies():
    rows = table("| # | Applies to | It must hold that |")
    deals = "open shuffle discard"
    for tag, shape in [*RECORDS.shapes.items(), *ACTIONS.shapes.items()][1:]:
        is_action = tag in ACTIONS.shapes
        wanted = []
        for number, applies, _ in rows:
            words = re.findall(r"\w+", applies.replace("a deal", deals))
            if tag in words and ("`" in applies or "deal" in applies) == is_action:
                wanted.append(int(number))
        assert list(dissect._CHECKS.get(shape.kind, ())) == wanted, tag
    assert tuple(int(row[0]) for row in rows if "every" in row[1]) == dissect._OF_ANY_RECORD


def test_a_trace_has_every_record_and_none_of_the_players_secrets(room, ask, tmp_path):
    trace, locked = tmp_path / "ana.trace", {"SKULL_P2P_PASSWORD": "first password"}
    ana = room.host("--password", "--trace", trace, "--bots", 1, **locked)
    ben = room.join("Ben", "--password", **locked)
    ben.wait("lobby")
    ana.type("set password second password")
    ben.wait("password")
    ana.type("start")
    ana.wait("prompt")
    transcript = Path(ana.wait("started")["transcript"])
    own = read_seat(
        transcript.with_suffix(".secret"), audit_bytes(transcript.read_bytes()).referee.roster
    )
    finish(ana, ben)
    assert ana.end_input() == 0

    report = audit_bytes(transcript.read_bytes())
    discs = Secrets(1, SigningKey(own.secret), Seed(own.seed), Random())
    logs = [log for log in report.log.backwards() if log.position.discs[0].commitments]
    blinds = {opening.blind for log in logs for opening in discs.slots(log)}
    flipped = {each.secret for log in logs for each in log.actions.values() if type(each) is Show}
    unseen = [own.secret, own.seed, own.bots[0].secret, *(blinds - flipped)]
    text = trace.read_text()
    assert len(unseen) > 8 and any(secret.hex() in text for secret in flipped)
    for secret in [*unseen, b"first password", b"second password"]:
        assert secret.hex() not in text and secret not in trace.read_bytes()

    code, parts = ask("inspect", "--json", trace)
    assert code == 0 and {"skull-p2p", "proof", "spake", "welcome"} <= {p["tag"] for p in parts}
    assert all(
        part["remark"].endswith("is valid") for part in parts if part["tag"] in ("proof", "table")
    )
    judged = {part["fields"]["signature"] for part in parts if part["tag"] in ("move", "result")}
    assert {record.signature.hex() for record in report.referee.records} <= judged
    assert any(part["remark"] == "the result is final" for part in parts)


def test_a_trace_in_format_1_opens_and_a_damaged_one_names_its_byte(ask, tmp_path):
    kept = ROOT / "tests/formats/trace-1/guest.trace"
    code, parts = ask("inspect", "--json", kept)
    assert code == 0 and any(18 in part["passed"] for part in parts)
    lines = kept.read_text().splitlines()[1:]
    assert [part["tag"] for part in parts] == [
        unpack(bytes.fromhex(json.loads(line)["frame"]))[0] for line in lines
    ]
    assert next(part for part in parts if part["tag"] == "sit")["fields"]["values"][0] == "Ben"
    hostile = json.dumps({"way": "\x1b[2J", "frame": "a41b5b324a"})
    (tmp_path / "bad").write_bytes(kept.read_bytes() + f"{hostile}\n".encode() + b"[]\n")
    code, said = ask("inspect", tmp_path / "bad")
    assert code == 1 and "\x1b" not in said
    assert said.endswith(f"at byte {kept.stat().st_size + len(hostile) + 1}.\n")


@pytest.mark.parametrize("stray", [b"\n", b"\r\n", b"\x1a", b" \n" * 20, bytes(4096)])
def test_padding_after_a_fair_game_changes_no_verdict_and_is_mentioned(ask, tmp_path, stray):
    (tmp_path / "a.skull").write_bytes(FAIR.read_bytes() + stray)
    code, said = ask("audit", tmp_path / "a.skull")
    assert code == 0 and "Fair:" in said and f"ends with {len(stray)} stray" in said
    assert audit(FAIR.read_bytes() + stray).verdict == "fair"


def won_by_a_forfeit():
    """The winning flip is of a disc whose owner leaves rather than show it."""

    def is_the_last_flip(game):
        now = game.table
        if now.phase is not Phase.SHOWING or now.turn == now.bidder or len(now.living) < 3:
            return False
        is_skull = game.secrets[now.turn].hand(game.log).stack[now.seat(now.turn).face_down - 1]
        return now.seat(now.bidder).points and now.flipped + 1 == now.bid and is_skull is Face.SKULL

    games = (Scribe(seed, 3) for seed in range(100))
    game = next(each for each in games if each.play_until(is_the_last_flip))
    leaver = game.table.turn
    game.write(game.leave(leaver))
    game.drop(leaver)
    return game.finish(), leaver


def test_an_audit_says_that_a_forfeited_disc_decided_the_game(ask, tmp_path):
    game, leaver = won_by_a_forfeit()
    (tmp_path / "a.skull").write_bytes(game.transcript())
    _, (report,) = ask("audit", "--json", tmp_path / "a.skull")
    last = game.table.round
    assert report["drops"] == [{"seat": leaver, "round": last, "how": "left"}]
    assert report["forfeits"] == [{"seat": leaver, "round": last, "challenger": report["winner"]}]
    assert (
        report["decided_by_a_drop"] and report["countersigned"] == sorted({1, 2, 3} - {leaver})[:1]
    )
    assert "but a forfeited disc decided it" in ask("audit", tmp_path / "a.skull")[1]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("drop-during-an-attempt", "Ana was voted out in round 3"),
        ("drop-during-an-attempt", "needed no forfeited disc"),
        ("one-of-two-leaves", "as the last one standing, with Ben gone"),
    ],
)
def test_an_audit_says_who_went_and_whether_that_mattered(ask, name, words):
    assert words in ask("audit", VECTORS / f"fair/{name}.skull")[1]


@pytest.mark.parametrize(("version", "is_later"), [("", False), ("1", False), ("12,", True)])
def test_only_a_higher_number_is_called_a_later_trace(version, is_later, tmp_path, capsys):
    path = tmp_path / "cut.trace"
    path.write_text(f'{{"skull-p2p trace": {version}')
    assert main(["inspect", str(path)]) != 0
    assert ("later version" in "".join(capsys.readouterr())) == is_later


def test_a_trace_in_format_2_shows_whether_a_links_proof_fits_its_certificate(ask, tmp_path):
    def remark_on_the_proof(path):
        _, parts = ask("inspect", "--json", path)
        return next(part["remark"] for part in parts if part["tag"] == "proof")

    kept = ROOT / "tests/formats/trace-2/guest.trace"
    assert remark_on_the_proof(kept).endswith("is valid")
    other = tls.certificate_for(SigningKey(bytes(32))).public_bytes(Encoding.DER).hex()
    swapped = re.sub('"certificate": "[0-9a-f]+"', f'"certificate": "{other}"', kept.read_text())
    (tmp_path / "swapped").write_text(swapped)
    assert remark_on_the_proof(tmp_path / "swapped").endswith("is false")
