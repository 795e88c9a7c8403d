/* Every order in which people can sign what `rules.pml` allows.
 *
 * Nobody has to act, and anyone may act on any part of what has been signed. So a lost frame, a
 * partition and a crash are all here: each only keeps someone from knowing or doing something.
 * That a crash forgets nothing is the rule that FORGETFUL takes out.
 */

#if defined(NO_NUMBERS) || defined(NO_FREEZE) || defined(NO_CONFIRM) || defined(FORGETFUL)
#define WEAKENED
#endif

#include "rules.pml"

byte plays;

/* A liar's signature binds only the liar until it is the last that is missing. So it can wait until then. */
#define matters(missing) (!has(liars, who) || (missing) == just(who))

active proctype table() {
    byte who, at, length, set, n;

    d_step {
        begin();
#ifndef WEAKENED
        liars = just(PEOPLE - 1)
#endif
    }
end:
    do
    :: atomic {
        select (who : 0 .. PEOPLE - 1);
        select (at : 0 .. ballots);
        if
        :: exists(at) && !confirmed(at, branches[at].length) &&
           matters(branches[at].stay & ~branches[at].confirmers) ->
            if :: n = 0 :: branches[at].confirmers == branches[at].stay - just(who) -> n = 1 fi;
            d_step { move(who, at, 1, n) }
        :: exists(at) && confirmed(at, branches[at].length) && !has(liars, who) ->
            d_step { move(who, at, 0, 0) }
        :: exists(at) && confirmed(at, branches[at].length) && plays < PLAYS ->
            select (n : 0 .. 1); skip;
            d_step { move(who, at, 1, n); plays = plays + ok }
        :: exists(at) && branches[at].over_at && !final(at) ->
            d_step { countersign(who, at) }
        :: exists(at) && size(leavers) < LEAVERS ->
            select (length : 0 .. branches[at].length); skip;
            d_step { leave(who, at, length) }
        :: !exists(at) && matters(branches[at].stay & ~branches[at].signers) ->
            d_step {
                length = branches[at].base_length;
                set = branches[at].stay;
                n = branches[at].number;
                at = branches[at].base;
                vote(who, at, length, set, n)
            }
        :: exists(at) && ballots < BALLOTS ->
            select (set : 1 .. EVERYONE);
            if
            :: has(set, who) && matters(set) ->
                select (length : 0 .. branches[at].length); skip;
                select (n : 1 .. BALLOTS); skip;
                d_step { vote(who, at, length, set, n) }
            :: else -> ok = 0
            fi
#ifdef FORGETFUL
        :: people[who].frozen_by -> people[who].frozen_by = 0; ok = 1
#endif
        :: else -> ok = 0
        fi;
        d_step {
            if
            :: ok -> check_safety()
            :: else
            fi;
            who = 0; at = 0; length = 0; set = 0; n = 0
        }
    }
    od
}
