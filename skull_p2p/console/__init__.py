"""All that a player reads and types. Each folder imports only those listed after it.

    screen/   the full-screen front end           fronts/   what all front ends share; `--plain`, `--json`
    input/    from a line or a key to an intent   past/     audits, traces and records, for reading
    view.py   what the player can see now         words/    sentences, with no layout
    state/    one lobby or one game, as data

Notices travel up. When Ben bids 3, the peer shows `BidMade`; `View.take` folds it into the `GameView` and adds
"Ben bids 3." to the history; the front end prints that line or draws the table again.

Intents travel down. `t`, or the line `say hi`, is looked up in `input/verbs.py`, which gives `Say("hi")`;
`Front.carry_out` sends it to the peer. Nothing changes on screen until the peer's notice comes back.
"""
