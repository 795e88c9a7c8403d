"""The worked example of `protocol/SPEC.md`, taken from a vector. `python -m tools.vectors.example` prints it."""

from skull_p2p.crypto import curve
from skull_p2p.crypto.seal import seal_text
from skull_p2p.ledger import actions as act
from skull_p2p.ledger.records import body
from tests.scribe import audit_bytes
from tools.vectors.make import FOLDER


def text():
    report = audit_bytes((FOLDER / "fair" / "three-people.skull").read_bytes())
    logs = list(report.log.backwards())[::-1]
    game, start = report.referee.game, logs[2].position
    bidding, bidder = next(
        (log, s) for log in logs for s, a in log.actions.items() if isinstance(a, act.Bid)
    )
    showing, owner = next(
        (log, s) for log in logs for s, a in log.actions.items() if isinstance(a, act.Show)
    )
    bid, show = bidding.messages[bidder], showing.actions[owner]
    slot, seal = showing.position.due_to_show(owner)
    lines = [
        f"H          {curve.H.hex()}",
        f"game       {game.hex()}",
        *(
            f"value {seat}    {action.value.hex()}"
            for seat, action in sorted(logs[1].actions.items())
        ),
        f"toss       seat {start.table.leader} leads; {start.words}",
        "",
        f"Step {bid.step}: seat {bidder} bids {bidding.actions[bidder].amount}.",
        f"head       {bid.head.hex()}",
        f"action     {bid.action.hex()}",
        f"body       {body(bid).hex()}",
        f"key        {report.referee.roster.player(bidder).key.hex()}",
        f"signature  {bid.signature.hex()}",
        f"new head   {bidding.played.head.hex()}",
        "",
        f"Step {showing.length + 1}: seat {owner} shows slot {slot}.",
        f"secret·G + {show.face}·H = {showing.position.discs[owner - 1].commitments[slot - 1].hex()}",
        f"$ printf '%s' '{seal_text(game, 1, owner, slot, *show)}' | sha256sum",
        f"{seal.hex()}  -",
    ]
    return "\n".join(lines)


def main():
    print(text())


if __name__ == "__main__":
    main()
