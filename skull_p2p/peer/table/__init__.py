"""Who belongs at a table, and who hosts it.

Each computer holds one list of members' keys, in order of admission. **The host is the first member
in reach who is willing.** Nobody is elected, and a later member can never take the table from an
earlier one, so the first lobby is like any other.

Two frames carry all that there is to know. Each holds its sender's whole state, and is sent again
whenever that changes. In `me`, everyone speaks of themselves. In `table`, the host speaks of the
settings, the members, the bars, the seats and the score. Nobody else's word on those counts.

    members.py     the table that this computer goes by, and whose word may change it
    succession.py  who the host is
    evening.py     which game is ours, and what our player wishes next
    door.py        the host's answer to a stranger
    stand_ins.py   what a host makes of tables that others have signed
    score.py       who has won tonight

A hand-over, with the list [Ana, Ben, Chloé]:

1. Ana's laptop sleeps. For ten seconds she is still the host, and the others wait for her.
2. Ben is now the first in reach, so his `me` names himself, and he signs the last table that he held.
   Chloé follows him as soon as he says so.
3. Dev knocks, and Ben admits him. Ben sets a password. The list is [Ana, Ben, Chloé, Dev].
4. Ana wakes. She is first, so she hosts again, with her old table. The others pass her Ben's, and
   they keep to it until hers shows that she has seen it.
5. Her computer can't tell whether Ben really stood in or only says so. It asks her: "Ben let in Dev
   and set a password. Accept?" Until she answers, nobody new gets in.
6. She accepts, and everyone follows her table. Only Ben knows the password, so newcomers knock.
"""
