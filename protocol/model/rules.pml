/* What may be signed: sections 4, 8 and 10 of SPEC.md, and checks 7 to 10 and 22 to 24.
 *
 * The logs form a tree that branches only at drop steps. So a log is a branch and a length on it.
 * Branch 0 begins after the toss. Each different vote, a "ballot", has a branch of its own, which
 * exists once all who stay have signed it. There, length 0 is the unconfirmed log.
 *
 * People count from 0, and a set of them is a bit mask. Define PEOPLE and BALLOTS first.
 * Each action sets `ok` to whether it is allowed, and only then changes anything.
 */

#define BRANCHES (BALLOTS + 1)
#define EVERYONE ((1 << PEOPLE) - 1)
#define just(p) (1 << (p))
#define has(set, p) (((set) >> (p)) & 1)
#define size(set) (has(set, 0) + has(set, 1) + has(set, 2) + has(set, 3) + \
                   has(set, 4) + has(set, 5) + has(set, 6) + has(set, 7))

typedef Branch {
    byte number, stay, signers;      /* the ballot */
    byte base, base_length;
    byte base_voters;
    byte fork[BRANCHES];             /* 1 + the length at which its history leaves that branch; or 0 */
    byte length;                     /* of its longest log */
    byte over_at;                    /* 1 + the length from which the game is over; or 0 */
    byte confirmers, countersigners
}

typedef Person {
    byte branch, length;             /* the last log that they signed on, or else stood on */
    byte frozen_by;                  /* a ballot, or 0 */
    byte last_number;
    byte signed_on[BRANCHES]         /* 1 + the greatest length, on each branch; or 0 */
}

Branch branches[BRANCHES];
Person people[PEOPLE];
byte ballots;
byte leavers;                        /* each left on their own `branch` and `length` */
byte liars;
hidden byte ok, clean, i, found, gone, tip;

#define exists(b) (branches[b].signers == branches[b].stay)
#define extends(b, l, other, other_l) \
    ((b) == (other) -> (l) >= (other_l) : branches[b].fork[other] > (other_l))
#define confirmed(b, l) ((b) == 0 || (l) > 0)
#define voters(b, l) (confirmed(b, l) -> branches[b].stay : branches[b].base_voters)
#define over(b, l) (branches[b].over_at && (l) + 1 >= branches[b].over_at)
#define final(b) (2 * size(branches[b].countersigners) >= size(branches[b].stay))

inline begin() {
    branches[0].stay = EVERYONE;
    branches[0].signers = EVERYONE
}

/* Rules 6 and 7: whether an honest person's log can come to be the longest of branch b. */
#if defined(NO_FREEZE)
#define can_stand_on(p, b) ((b) == people[p].branch || (b) && (b) == people[p].frozen_by)
#elif defined(NO_NUMBERS)
#define can_stand_on(p, b) (people[p].frozen_by -> \
    (b) && has(branches[b].signers, p) && (b) != people[p].branch && \
    extends(b, 0, people[p].branch, people[p].length) : (b) == people[p].branch)
#else
#define can_stand_on(p, b) ((b) == (people[p].frozen_by -> people[p].frozen_by : people[p].branch))
#endif

/* A liar signs whatever leaves no evidence. An honest person keeps the rules, and that must be enough. */
inline decide(p) {
    if
    :: has(liars, p) -> ok = ok && clean
    :: else ->
#ifndef WEAKENED
        assert(!ok || clean)         /* no honest seat signs evidence */
#else
        skip
#endif
    fi
}

/* Checks 8, 9 and 10, for a move, a result or a leave. */
inline may_sign_on(p, b, l) {
    clean = !has(leavers, p) || extends(people[p].branch, people[p].length, b, l);
    for (i : 0 .. ballots) {
        clean = clean && (!people[p].signed_on[i] || extends(b, l, i, people[p].signed_on[i] - 1)
                          || extends(i, people[p].signed_on[i] - 1, b, l));
        clean = clean && (!i || !has(branches[i].signers, p) || branches[i].number <= branches[b].number
                          || extends(branches[i].base, branches[i].base_length, b, l))
    }
    ok = exists(b) && l <= branches[b].length && has(branches[b].stay, p);
    ok = ok && (has(liars, p) || !has(leavers, p) && can_stand_on(p, b)
                && extends(b, l, people[p].branch, people[p].length))
}

inline sign_on(p, b, l) {
    if
    :: people[p].signed_on[b] <= l -> people[p].signed_on[b] = l + 1
    :: else
    fi;
    if
    :: !has(liars, p) ->
        people[p].frozen_by = (b == people[p].branch -> people[p].frozen_by : 0);
        people[p].branch = b;
        people[p].length = l
    :: else
    fi
}

inline step(b, ends) {
    branches[b].length++;
    if
    :: ends && !branches[b].over_at -> branches[b].over_at = branches[b].length + 1
    :: else
    fi
}

/* A message on the longest log of b. It may be the last that its step needs, and that may end the game. */
inline move(p, b, completes, ends) {
    tip = branches[b].length;
    may_sign_on(p, b, tip);
    if
    :: confirmed(b, tip) -> ok = ok && !branches[b].over_at
    :: else -> ok = ok && !has(branches[b].confirmers, p)
    fi;
    decide(p);
    if
    :: ok ->
        sign_on(p, b, tip);
        if
        :: !confirmed(b, tip) ->
            branches[b].confirmers = branches[b].confirmers | just(p);
            if
            :: branches[b].confirmers == branches[b].stay -> step(b, ends)
            :: else
            fi
        :: confirmed(b, tip) && completes -> step(b, ends)
        :: else
        fi
    :: else
    fi
}

inline countersign(p, b) {
    tip = branches[b].length;
    may_sign_on(p, b, tip);
    ok = ok && confirmed(b, tip) && branches[b].over_at;           /* check 22 */
    decide(p);
    if
    :: ok ->
        sign_on(p, b, tip);
        branches[b].countersigners = branches[b].countersigners | just(p)
    :: else
    fi
}

/* Rule 9 and check 10. */
inline leave(p, b, l) {
    may_sign_on(p, b, l);
    ok = ok && confirmed(b, l) && !has(leavers, p);
    for (i : 0 .. ballots) {
        clean = clean && (!people[p].signed_on[i] || extends(b, l, i, people[p].signed_on[i] - 1));
        clean = clean && (!i || !has(branches[i].signers, p) || branches[i].number <= branches[b].number)
    }
    decide(p);
    if
    :: ok ->
        sign_on(p, b, l);
        leavers = leavers | just(p);
        people[p].branch = b;
        people[p].length = l
    :: else
    fi
}

inline add_ballot(b, l, set, n) {
    ballots++;
    found = ballots;
    branches[found].number = n;
    branches[found].stay = set;
    branches[found].base = b;
    branches[found].base_length = l;
    branches[found].base_voters = voters(b, l);
    branches[found].over_at = over(b, l);
    for (i : 0 .. BALLOTS) { branches[found].fork[i] = branches[b].fork[i] }
    branches[found].fork[b] = l + 1
}

/* Vote number n, to go on from that log with the people in `set`. */
inline vote(p, b, l, set, n) {
    gone = 0;
    for (i : 0 .. PEOPLE - 1) {
        gone = gone | (has(leavers, i) && extends(b, l, people[i].branch, people[i].length) -> just(i) : 0)
    }
    ok = exists(b) && l <= branches[b].length && has(set, p) && !(set & ~branches[b].stay);  /* check 23 */
    ok = ok && n > branches[b].number;
    ok = ok && 2 * size(set) > size(voters(b, l) & ~(gone & ~set));                          /* check 24 */
    ok = ok && (has(liars, p) || !has(leavers, p) && n > people[p].last_number               /* rule 4 */
                && extends(b, l, people[p].branch, people[p].length));

    clean = !has(leavers, p) || n <= branches[people[p].branch].number;                      /* check 10 */
    found = 0;
    for (i : 0 .. ballots) {
        clean = clean && (!i || !has(branches[i].signers, p) || branches[i].number != n);    /* check 7 */
        clean = clean && (!people[p].signed_on[i] || n <= branches[i].number                 /* check 9 */
                          || extends(b, l, i, people[p].signed_on[i] - 1));
        found = (i && branches[i].number == n && branches[i].stay == set
                 && branches[i].base == b && branches[i].base_length == l -> i : found)
    }
    ok = ok && (found || ballots < BALLOTS);
    decide(p);
    if
    :: ok ->
        if
        :: !found -> add_ballot(b, l, set, n)
        :: else
        fi;
        branches[found].signers = branches[found].signers | just(p);
        if
        :: !has(liars, p) ->
            people[p].frozen_by = found;
            people[p].last_number = n
        :: else
        fi
#ifdef NO_CONFIRM
        ; branches[found].length = exists(found)
#endif
    :: else
    fi
}

/* Whether a table can go on from the longest log of `best`, with nothing lost that matters. */
hidden byte sound, k;
#ifdef NO_CONFIRM
#define played_on(b) (branches[b].length > 1)
#else
#define played_on(b) (branches[b].length > 0)
#endif
#define best_extends(best, b, l) extends(best, branches[best].length, b, l)

inline judge(best) {
    sound = exists(best);
    for (k : 0 .. ballots) {
        /* Two groups never both play on. */
        sound = sound && (!k || !played_on(k) || best_extends(best, k, 0));
        /* A final result is never overtaken. */
        sound = sound && (!final(k) || best_extends(best, k, branches[k].length))
    }
    for (k : 0 .. PEOPLE - 1) {
        /* Nobody who stays loses a step. So all of them can vote on it, and the table is not stuck. */
        sound = sound && (has(liars, k) || !has(branches[best].stay, k)
                          || best_extends(best, people[k].branch, people[k].length))
    }
}

hidden byte top, some, j;

/* With a rule taken out, any log would do. With all of them in, it must be the best log. */
inline check_safety() {
#ifdef WEAKENED
    some = 0;
    for (j : 0 .. ballots) { judge(j); some = some || sound }
    assert(some)
#else
    top = 0;
    for (j : 1 .. ballots) {
        assert(!exists(j) || branches[j].number != branches[top].number);
        top = (exists(j) && branches[j].number > branches[top].number -> j : top)
    }
    judge(top);
    assert(sound)
#endif
}
