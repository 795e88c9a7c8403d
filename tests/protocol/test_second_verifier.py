"""protocol/verify.py against the vectors and against the game's own auditor.

SKULL_P2P_FUZZ_SCALE multiplies the number of random cases. With `-s`, each test prints what it reached.
"""

import ast
import functools
import hashlib
import importlib.util
import io
import json
import os
import random
import subprocess
import sys
import zlib
from collections import Counter
from pathlib import Path

import pytest

from skull_p2p.ledger.audit import compare
from skull_p2p.ledger.transcript import NotATranscript
from tests.scribe import Scribe, audit_bytes, random_game

SCALE = int(os.environ.get("SKULL_P2P_FUZZ_SCALE", "1"))
SCRIPT = Path(__file__).parents[2] / "protocol" / "verify.py"
VECTORS = SCRIPT.with_name("vectors")
FIELDS = ("verdict", "winner", "culprit", "check")

pytestmark = pytest.mark.timeout(180 * SCALE)

spec = importlib.util.spec_from_file_location("second_verifier", SCRIPT)
v = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(v)
# Mutations of one game repeat most of its curve arithmetic, and these functions are pure.
for pure in ("signed", "valid_point", "proof_holds", "commitment_of"):
    setattr(v, pure, functools.cache(getattr(v, pure)))

unhex = bytes.fromhex


def vectors(name):
    return json.loads((VECTORS / f"{name}.json").read_text(encoding="utf-8"))


def outcome(report):
    return tuple(getattr(report, name, None) for name in FIELDS)


def audit(data):
    try:
        return v.audit(io.BytesIO(data))
    except v.NotATranscript:
        return None


def entry(content):
    header = len(content) << 48 | (len(content) ^ 0xFFFF) << 32 | zlib.crc32(content)
    return header.to_bytes(8, "big") + content


def transcript(values):
    return v.MAGIC + b"".join(entry(v.encode(value)) for value in values)


# The vectors


def test_encoding_vectors():
    cases = vectors("encoding")
    for case in cases["canonical"]:
        assert v.encode(case["value"]).hex() == case["bytes"]
        assert v.decode(unhex(case["bytes"])) == case["value"]
    for case in cases["malformed"]:
        with pytest.raises(ValueError):
            v.decode(unhex(case["bytes"]))


def test_seal_vectors():
    for case in vectors("seals"):
        face, secret = case["face"], unhex(case["secret"])
        seal = v.seal_of(
            unhex(case["game"]), case["round"], case["seat"], case["slot"], face, secret
        )
        assert seal.hex() == case["seal"] == hashlib.sha256(case["text"].encode()).hexdigest()
        assert v.commitment_of(face, secret).hex() == case["commitment"]


def test_proof_vectors():
    cases = vectors("proofs")
    assert (v.pack(v.G).hex(), v.pack(v.H).hex()) == (cases["G"], cases["H"])
    for case in cases["proofs"]:
        context = (unhex(case["game"]), case["step"], unhex(case["head"]), case["seat"])
        commitments, proof = (
            tuple(map(unhex, case["commitments"])),
            tuple(map(unhex, case["proof"])),
        )
        assert (
            tuple(map(v.commitment_of, case["faces"], map(unhex, case["secrets"]))) == commitments
        )
        assert v.proof_holds(context, unhex(case["owned"]), commitments, proof) == case["valid"]


def test_toss_vectors():
    for case in vectors("toss"):
        game, values = unhex(case["game"]), [unhex(value) for value in case["values"]]
        commitments = [
            v.digest("toss-commit", game, seat, x).hex() for seat, x in enumerate(values, 1)
        ]
        assert commitments == case["commitments"]
        assert (v.toss_leader(game, values), v.toss_words(game, values)) == (
            case["leader"],
            case["words"],
        )


@pytest.mark.slow
@pytest.mark.parametrize("case", vectors("transcripts"), ids=lambda case: "+".join(case["files"]))
def test_transcript_vectors(case, capsys):
    code = v.main(["--json", *(str(VECTORS / name) for name in case["files"])])
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert [last[name] for name in FIELDS] == [case[name] for name in FIELDS]
    assert (
        code == {"fair": 0, "cheated": 1, "altered": 1, None: 2, "unfinished": 3}[case["verdict"]]
    )


# The command


@pytest.mark.parametrize(
    ("names", "code", "said"),
    [
        (["fair/three-people.skull"], 0, "fair: seat 2 won"),
        (["unfinished/in-the-middle.skull"], 3, "unfinished"),
        (["missing.skull"], 2, "Cannot verify"),
        (["fair"], 2, "Cannot verify"),
        (["unfinished/in-the-middle.skull", "refused/later-version.skull"], 2, "later version"),
        (["refused/text.skull", "altered/weak-key.skull"], 1, "altered: check 3"),
        (["compared/story-1.skull", "compared/story-2.skull"], 1, "cheated: seat 2 failed check 7"),
        ([], 2, "usage"),
    ],
)
def test_the_command_with_no_packages(names, code, said):
    command = [sys.executable, "-I", "-S", str(SCRIPT), *names]
    done = subprocess.run(command, cwd=VECTORS, capture_output=True, text=True, check=False)
    assert done.returncode == code
    assert said in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


def test_json_names_the_game_and_its_words(capsys):
    path = VECTORS / "unfinished" / "in-the-middle.skull"
    v.main(["--json", str(path)])
    found = json.loads(capsys.readouterr().out)
    moves = [v.decode(content) for content in v.entries(io.BytesIO(path.read_bytes()))][1:]
    values = [action[1] for action in (v.decode(move[5]) for move in sorted(moves) if move[4] == 2)]
    assert (found["game"], found["words"]) == (moves[0][1].hex(), v.toss_words(moves[0][1], values))


def test_it_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(SCRIPT.read_text(encoding="utf-8"))))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert names
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names - {"importlib"}


# Agreement with the game's auditor


class Jury:
    """Gives files to both verifiers, counts what they agree on, and keeps the files on which they do not."""

    def __init__(self, folder):
        self.folder, self.reached, self.splits = folder, Counter(), []

    def hear(self, *files):
        ours, theirs = [audit(data) for data in files], []
        for data in files:
            try:
                theirs.append(audit_bytes(data))
            except NotATranscript:
                theirs.append(None)
        if len(files) > 1 and all(report.verdict != "altered" for report in ours + theirs):
            ours.append(v.compare(ours))
            theirs.append(compare(theirs))
        ours, theirs = [*map(outcome, ours)], [*map(outcome, theirs)]
        if ours != theirs:
            for i, data in enumerate(files):
                (self.folder / f"{len(self.splits)}-{i}.skull").write_bytes(data)
            self.splits.append(
                f"{self.folder}/{len(self.splits)}-*: verify.py {ours}, the game {theirs}"
            )
        verdict, _, _, check = ours[-1]
        self.reached[check or verdict] += 1

    def agrees(self, *on, checks=0):
        print(self.reached.total(), "cases:", dict(self.reached))
        assert not self.splits, "\n".join(self.splits)
        assert set(on) <= set(self.reached)
        assert sum(isinstance(key, int) for key in self.reached) >= checks


@pytest.fixture
def jury(tmp_path):
    return Jury(tmp_path)


class Game:
    """A finished game as a list of decoded entries, with the keys to sign more."""

    def __init__(self, played):
        self.keys, self.data = played.keys, played.transcript()
        self.values = [v.decode(content) for content in v.entries(io.BytesIO(self.data))]
        self.id, self.seats = self.values[1][1], len(self.values[0][-1])

    def sign(self, kind, seat, head, *rest, game=None):
        fields = [game or self.id, seat, head, *rest]
        return [kind, *fields, self.keys[min(seat, self.seats)].sign(v.enc(kind, *fields))]


@functools.cache
def game(seed):
    return Game(random_game(seed))


def some_game(rng):
    return game(rng.randrange(3 * SCALE))


def some_length(rng, values):
    """Mostly short, as each case is audited from its start; sometimes close to the result."""
    if rng.random() < 0.06:
        return len(values) - rng.randrange(4)
    return rng.randint(2, min(len(values), rng.choice([20, 20, 30, 40, 40, 80, len(values)])))


def test_agreement_on_random_games(jury):
    for seed in range(3 * SCALE):
        jury.hear(game(seed).data)
    jury.agrees("fair")


@pytest.mark.slow
def test_agreement_on_changed_bytes_and_cuts(jury):
    rng, whole = random.Random(1), Game(Scribe(1, seats=3).finish())
    data = transcript(whole.values[:9])
    for at in range(len(v.MAGIC) + 12):
        jury.hear(data[:at])
        jury.hear(data[:at] + b"\xff" + data[at + 1 :])
        jury.hear(data[:at] + b"\xff\xff" + data[at + 2 :])
    for tail in (
        b"\0",
        entry(b"abc")[:-1],
        entry(b""),
        entry(bytes(4097))[:8],
        entry(b"\x91" * 4095 + b"\0"),
    ):
        jury.hear(whole.data + tail)
        jury.hear(v.MAGIC + tail)
    for _ in range(150 * SCALE):
        at = rng.randrange(len(data))
        jury.hear(data[:at])
        jury.hear(data[:at] + rng.randbytes(rng.randint(0, 2)) + data[at + rng.randint(0, 2) :])
        # With the checksum put right, a change reaches the decoder and what lies behind it.
        i = rng.choice([0, rng.randrange(9)])
        content = bytearray(v.encode(whole.values[i]))
        content[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
        jury.hear(
            transcript(whole.values[:i])
            + entry(bytes(content))
            + transcript(whole.values[i + 1 : 9])[21:]
        )
    jury.agrees(None, "unfinished", 1, 3, 4, 5)


def test_agreement_on_dropped_repeated_and_swapped_records(jury):
    rng = random.Random(2)
    for _ in range(40 * SCALE):
        values = some_game(rng).values
        values = values[: some_length(rng, values)]
        i = rng.randrange(len(values))
        j = rng.choice([max(i - 1, 0), rng.randrange(len(values))])
        match rng.randrange(4):
            case 0:
                del values[i]
            case 1:
                values.insert(j, values[i])
            case 2:
                values.append([*values[i][:-1], bytes(64)])  # a known body with a wrong signature
            case 3:
                values[i], values[j] = values[j], values[i]
        jury.hear(transcript(values))
    jury.agrees("unfinished", 1, 6)


def changed(rng, value):
    """The value with one part of it changed."""
    if isinstance(value, int):
        return rng.choice([value + 1, abs(value - 1), rng.randrange(6), 2**63 - 1])
    if isinstance(value, str):
        return rng.choice(list(v.ACTIONS))
    if isinstance(value, bytes):
        return rng.choice(
            [rng.randbytes(32), bytes(32), v.pack(v.H), v.pack(v.IDENTITY), value[1:]]
        )
    if len(value) < 2 or rng.random() < 0.15:
        return rng.choice([value[:-1], value + value[-1:]])
    i = rng.randrange(isinstance(value[0], str) and rng.random() < 0.9, len(value))
    return [*value[:i], changed(rng, value[i]), *value[i + 1 :]]


@pytest.mark.slow
def test_agreement_on_changed_moves_signed_again(jury):
    rng = random.Random(3)
    for _ in range(200 * SCALE):
        g = some_game(rng)
        moves = {}
        for i, value in enumerate(g.values[: some_length(rng, g.values)]):
            if value[0] == "move":
                moves.setdefault(v.decode(value[5])[0], []).append(i)
        i = rng.choice(rng.choice(list(moves.values())))
        _, other_game, seat, head, step, action, _ = g.values[i]
        match rng.randrange(14):
            case 0:
                other_game = rng.randbytes(32)
            case 1:
                seat = rng.randint(1, min(g.seats + 1, 12))
            case 2:
                head = rng.choice(g.values[1 : i + 9])[3]
            case 3:
                step = changed(rng, step)
            case 4:
                action = rng.choice([value[5] for value in g.values if value[0] == "move"])
            case _:
                action = v.encode(changed(rng, v.decode(action)))
        move = g.sign("move", seat, head, step, action, game=other_game)
        jury.hear(
            transcript([*g.values[: i + (rng.random() < 0.05)], move, *g.values[i + 1 : i + 3]])
        )
    jury.agrees("unfinished", 11, 13, 14, 15, checks=11)


SECRETS = {v.pack(v.H): (1, 0)}  # each commitment that `prove` made: its face and its r


def scalar(number):
    return (number % v.L).to_bytes(32, "little")


def prove(rng, context, owned, discs):
    """A deal of the discs behind the commitments `owned`, as section 7 tells a client to make it."""

    def point(g, h=0):
        return v.pack(v.add(v.mul(g % v.L, v.G), v.mul(h % v.L, v.H)))

    skulls = sum(SECRETS[commitment][0] for commitment in owned)
    faces = rng.sample([1] * skulls + [0] * (discs - skulls), discs)
    slots = [(face, *(rng.randrange(1, v.L) for _ in range(4))) for face in faces]
    commitments, announcements, last_k = [], [], rng.randrange(1, v.L)
    for face, r, k, other_c, other_s in slots:
        commitments.append(point(r, face))
        SECRETS[commitments[-1]] = (face, r)
        other = point(other_s - other_c * r, -other_c if face else other_c)
        announcements += [other, point(k)] if face else [point(k), other]
    total = v.pack(v.total(map(v.unpack, owned)))
    text = v.enc(
        "hand-proof",
        v.pack(v.G),
        v.pack(v.H),
        *context,
        total,
        commitments,
        [*announcements, point(last_k)],
    )
    c = v.little(hashlib.sha512(text).digest())
    proof = [c]
    for face, r, k, other_c, other_s in slots:
        s = k + (c - other_c) * r
        proof += [other_c, other_s, s] if face else [c - other_c, s, other_s]
    proof.append(
        last_k + c * (sum(SECRETS[x][1] for x in commitments) - sum(SECRETS[x][1] for x in owned))
    )
    return [commitments, [*map(scalar, proof)]]


class Branch:
    """A prefix of a game that grows by random signed records.

    verify.py follows along, only to say which logs are known and which records would pass. Most that would
    not are left out, so that a branch lives long enough to hold several drops and forks.
    """

    def __init__(self, rng, g, length):
        self.rng, self.g, self.values, self.rest = rng, g, g.values[:length], g.values[length:]
        self.run = audit(transcript(self.values)).run
        self.ended = False

    def offer(self, record, risk=0.0):
        if self.ended:
            return
        run, taken = self.run, set(self.run.taken)
        try:
            failed = run.take(v.encode(record))
            fatal = failed and run.winner is None and run.stays(record[2])
        except v.Failed:
            failed = fatal = True
        if fatal and self.rng.random() >= risk:
            run.taken = taken
        else:
            self.values.append(record)
            self.ended = fatal

    def grow(self, turns, risk):
        rng, run, sign = self.rng, self.run, self.g.sign
        for _ in range(turns):
            logs = list(run.logs.values())
            log = rng.choice(
                [run.best, run.best, run.best, rng.choice(logs[-4:]), rng.choice(logs)]
            )
            seat = rng.choice([rng.choice(sorted(log.voters)), rng.randint(1, self.g.seats)])
            match rng.choice(
                ["drop", "drop", "vote", "leave", "result", "move", "move", "move", "go on"]
            ):
                case "drop":
                    stay = sorted({seat, *(n for n in sorted(log.staying) if rng.random() < 0.7)})
                    number = run.best.last_drop + rng.randint(1, 2)
                    for n in rng.sample(stay, len(stay) - (rng.random() < 0.15)):
                        self.offer(sign("vote", n, log.head, number, stay), risk)
                case "vote":
                    stay = rng.choice(
                        [[seat], rng.choices(range(1, self.g.seats + 1), k=rng.randrange(4))]
                    )
                    self.offer(sign("vote", seat, log.head, rng.randint(1, 4), stay), risk)
                case "leave":
                    self.offer(sign("leave", seat, log.head), risk)
                case "result":
                    for n in (
                        sorted(log.voters) if log.state.winner and rng.random() < 0.5 else [seat]
                    ):
                        self.offer(sign("result", n, log.head), risk)
                case "move":
                    for n in log.owing() if rng.random() < 0.9 else [seat]:
                        action = v.encode(self.action(log, n))
                        self.offer(sign("move", n, log.head, log.length + 1, action), risk)
                case "go on":
                    for record in self.rest[:3]:
                        self.offer(record, risk / 3)
                    del self.rest[:3]
        return transcript(self.values)

    def play_on(self, steps):
        """Random legal play on the best log, with a drop now and then, most often in the rarer phases."""
        rng, sign = self.rng, self.g.sign
        for _ in range(steps):
            log = self.run.best
            if rng.random() < (
                0.03 if log.state.phase in ("opening", "stacking", "bidding") else 0.2
            ):
                stay = sorted(
                    log.staying - {rng.choice([log.state.turn, rng.randint(1, self.g.seats)])}
                )
                for n in stay:
                    self.offer(sign("vote", n, log.head, log.last_drop + 1, stay))
                log = self.run.best
            for n in log.owing():
                self.offer(sign("move", n, log.head, log.length + 1, v.encode(self.action(log, n))))
            if not log.owing():
                for n in sorted(log.voters):
                    self.offer(sign("result", n, log.head))
                break
        return transcript(self.values)

    def action(self, log, seat):
        """Something for this phase. It may be illegal, and is if it needs a secret that we do not have."""
        rng, state, me = self.rng, log.state, log.state.seats[seat]
        slot = rng.randint(1, max(me.discs, 1))

        def seal(slots):
            face, r = SECRETS.get(slots[slot - 1], (0, 1))
            return v.seal_of(self.g.id, state.round, seat, slot, face, scalar(r))

        match "confirm" if log.unconfirmed else state.phase:
            case "confirm":
                return ["confirm"]
            case "opening" | "shuffling" | "discarding" if (
                me.discs and set(me.slots) <= SECRETS.keys()
            ):
                deal = prove(rng, (self.g.id, log.length + 1, log.head, seat), me.slots, me.discs)
                if state.phase == "opening":
                    return ["open", deal, slot, seal(deal[0])]
                return ["shuffle", deal] if state.phase == "shuffling" else ["discard", deal, slot]
            case "stacking" if me.discs and rng.random() < 0.3:
                return ["place", slot, seal(me.slots)]
            case "showing" if me.mat:
                face, r = SECRETS.get(me.slots[me.mat[-1][0] - 1], (0, 1))
                return ["show", face, scalar(r)]
            case "choosing" | "picking" | "naming":
                kind = {"choosing": "flip", "picking": "pick", "naming": "lead"}[state.phase]
                return [kind, rng.randint(1, self.g.seats)]
        return rng.choice([["bid", state.bid + rng.randint(1, 3)], ["pass"]])


@pytest.mark.slow
def test_agreement_on_random_votes_leaves_and_results(jury):
    rng = random.Random(4)
    for _ in range(80 * SCALE):
        g = some_game(rng)
        jury.hear(
            Branch(rng, g, some_length(rng, g.values)).grow(
                rng.randint(1, 25), rng.choice([0, 0.05, 0.3])
            )
        )
    jury.agrees("unfinished", checks=7)


@pytest.mark.slow
def test_agreement_on_games_played_from_the_spec(jury):
    rng = random.Random(6)
    for _ in range(2 * SCALE):
        g = some_game(rng)
        jury.hear(Branch(rng, g, 1 + 2 * g.seats).play_on(1000))
    jury.agrees("fair")


@pytest.mark.slow
def test_agreement_on_files_that_branch(jury):
    rng = random.Random(5)
    for _ in range(20 * SCALE):
        g = some_game(rng)
        length = some_length(rng, g.values)
        branches = [
            Branch(rng, g, max(1, length - rng.choice([0, 0, 3])))
            for _ in range(rng.choice([2, 2, 3]))
        ]
        jury.hear(
            *(branch.grow(rng.randint(0, 12), rng.choice([0, 0, 0, 0.1])) for branch in branches)
        )
    jury.agrees("unfinished", checks=3)
