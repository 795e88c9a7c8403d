/* Whether `rules.pml` allows one real game. `game.h` lists its records, in the order that they came. */

#include "bounds.h"
#include "rules.pml"

mtype = { Move, Result, Leave, Vote };

typedef Record {
    mtype kind;
    byte who, on, at, set, n;        /* `on` is a branch, and `at` a length on it */
    bool completes, ends
}

Record records[RECORDS];

#define record(index, k, p, b, l, s, num, c, e) \
    records[index].kind = k; records[index].who = p; records[index].on = b; records[index].at = l; \
    records[index].set = s; records[index].n = num; records[index].completes = c; records[index].ends = e;

init {
    short next;
    byte signer, where, how_far, stayers, numbered;
    bool last, ending;

    begin();
#include "game.h"
    for (next : 0 .. RECORDS - 1) {
        signer = records[next].who; where = records[next].on; how_far = records[next].at;
        stayers = records[next].set; numbered = records[next].n;
        last = records[next].completes; ending = records[next].ends;
        if
        :: records[next].kind == Move ->
            assert(how_far == branches[where].length);
            move(signer, where, last, ending);
            assert(!ok || branches[where].length == how_far + last)
        :: records[next].kind == Result -> countersign(signer, where)
        :: records[next].kind == Leave -> leave(signer, where, how_far)
        :: records[next].kind == Vote -> vote(signer, where, how_far, stayers, numbered)
        fi;
        printf("record %d allowed %d\n", next, ok);
        assert(ok);
        check_safety()
    }
    found = 0;
    for (i : 0 .. ballots) { found = found || final(i) }
    printf("replayed; final %d\n", found)
}
