/* Whether a majority can always drop a spoiler: rules 11 to 13 of SPEC.md, with their budgets.
 *
 * Here honest people have no choice. Each does what `skull_p2p/peer/game/votes.py` does, on the
 * records that have reached them. What varies is what the liar signs, when each record arrives, and
 * when each person's poll passes. A record that is lost, or comes during a crash, is fetched later,
 * so it is one that arrives late. Votes may overtake each other. One that comes too early is held, and is
 * then taken together with the vote that it waited for.
 *
 * The last person is the liar. With LEAVER, the one before has left. A drop step is named by its
 * vote's number, and the log after the toss by 0. The liar may move there, and show that to anyone.
 * Each event is printed, so that a run can be played again through the real code.
 */

#define LIAR (PEOPLE - 1)
#define HONEST (PEOPLE - 1 - LEAVER)
#define NUMBERS 16
#define just(p) (1 << (p))
#define has(set, p) (((set) >> (p)) & 1)
#define EVERYONE ((1 << PEOPLE) - 1)
#define MAJORITY ((1 << HONEST) - 1)
#define THAW (MAJORITY | just(LIAR))

/* A log is twice its drop's number, plus 1 for the liar's move. A ballot is a base and who stays. */
#define ballot(log, set) (16 * (log) + (set))
#define base_of(x) ((x) / 16)
#define stay_of(x) ((x) % 16)
#define staying(log) ((log) < 2 -> EVERYONE : stay_of(passed[(log) / 2]))

typedef Person {
    short votes[NUMBERS];            /* by number */
    int heard[PEOPLE];               /* the numbers of each person's votes that have arrived */
    byte log, last;
    byte held;                       /* the number of an early vote of the liar's */
    bool frozen, polled, saw_move
}

Person people[PEOPLE];
short passed[NUMBERS];               /* the ballot with this number that all who stay have signed */
byte lies;
bool moved;
hidden byte yes, m, q, log, best, stay, thaw, highest, top, rivals, contested, number, same, spent;
hidden byte base;                    /* 1 + the best base among the votes that we could join; or 0 */
hidden byte voter, is_spent;
hidden short leading, choice, own;

#define knows(p, who, n) has(people[p].heard[who], n)

inline extends(one, other) {
    log = one;
    do
    :: log >= 2 && log != other -> log = base_of(passed[log / 2])
    :: else -> break
    od;
    yes = (log == other || other == 0)
}

inline knows_log(p, which) {
    yes = (which == 0 || which == 1 && people[p].saw_move || which >= 2 && passed[which / 2]);
    for (q : 0 .. PEOPLE - 1) {
        yes = yes && (which < 2 || !has(staying(which), q) || knows(p, q, which / 2))
    }
    skip
}

inline sign(p, n, x) {
    people[p].votes[n] = x;
    people[p].heard[p] = people[p].heard[p] | just(n);
    yes = 1;
    for (q : 0 .. PEOPLE - 1) { yes = yes && (!has(stay_of(x), q) || people[q].votes[n] == x) }
    passed[n] = (yes -> x : passed[n])
}

/* Rule 7, and any step that has come since. */
inline follow(p) {
    choice = 2 * people[p].last;
    knows_log(p, choice);
    if
    :: people[p].frozen && yes && passed[people[p].last] == people[p].votes[people[p].last] ->
        people[p].log = choice;
        people[p].frozen = false
    :: !people[p].frozen && people[p].log == 0 -> people[p].log = people[p].saw_move
    :: else
    fi
}

/* Rules 11 and 12. It sets `number` and `choice`, or `number` to 0 if no vote is due. */
inline choose(p) {
    best = people[p].saw_move;
    for (m : 1 .. NUMBERS - 1) {
        if
        :: passed[m] -> choice = 2 * m; knows_log(p, choice); best = (yes -> choice : best)
        :: else
        fi
    }
    thaw = staying(best) & THAW;
    stay = (people[p].polled -> MAJORITY : thaw);
    highest = 0; top = 0; rivals = 0; contested = 0; leading = 0; base = 0;
    for (m : 1 .. NUMBERS - 1) {
        for (q : 0 .. PEOPLE - 1) {
            if
            :: knows(p, q, m) ->
                highest = (has(staying(best), q) -> m : highest);
                if
                :: has(stay, q) && m >= people[p].last ->
                    choice = people[q].votes[m];
                    rivals = (m > top -> 0 : rivals || choice != leading);
                    top = m;
                    leading = choice;
                    if
                    :: stay_of(choice) == stay ->
                        own = people[p].votes[m];
                        contested = contested || m != people[p].last || choice != own;
#ifdef BEST_AS_BASE
                        contested = contested || base_of(choice) != best;
#else
                        choice = base_of(choice);
                        extends(choice, people[p].log);
                        base = (yes && choice + 1 > base -> choice + 1 : base)
#endif
                    :: else
                    fi
                :: else
                fi
            :: else
            fi
        }
    }
    choice = base_of(leading);
    extends(choice, people[p].log);
    if
    :: stay == staying(best) && !people[p].frozen && highest <= best / 2 -> number = 0
    :: else ->
        if
        :: top && !rivals && stay_of(leading) == stay && top == people[p].last && people[p].frozen ->
            number = 0
        :: top && !rivals && stay_of(leading) == stay && top > people[p].last && top > best / 2 && yes ->
            number = top;
            choice = leading
        :: else ->
            base = (base -> base - 1 : best);
            extends(base, people[p].log);
            choice = ballot(base, stay);
            own = people[p].votes[people[p].last];
            contested = contested || !people[p].frozen || stay_of(own) != stay;
            number = (yes && contested -> highest + 1 : 0)
        fi
    fi
}

/* Rule 13, scaled down: really the first group gets 50 votes, and the second 38. */
inline has_run_out(p, who) {
    same = 0; spent = 0;
    for (m : 1 .. NUMBERS - 1) {
        spent = spent + knows(p, who, m);
        same = same + (knows(p, who, m) && stay_of(people[who].votes[m]) == stay)
    }
#ifdef NO_BUDGET
    yes = spent >= FOR_A_THAW + FOR_THE_DROP
#else
    yes = same >= (stay == MAJORITY -> FOR_THE_DROP : FOR_A_THAW)
#endif
}

/* Whether, as `p` sees it, someone in `stay` can sign no more for it. Signers of `number` need not. */
inline check_budgets(p) {
    is_spent = 0;
    for (voter : 0 .. PEOPLE - 1) {
        has_run_out(p, voter);
#ifdef OWN_BUDGET
        yes = yes && voter == p;
#endif
        is_spent = is_spent || yes && has(stay, voter) && !knows(p, voter, number)
    }
    skip
}

inline react(p) {
    do
    :: follow(p);
        choose(p);
        check_budgets(p);
        if
        :: number && !is_spent ->
            assert(number < NUMBERS);
            printf("signs %d %d %d %d\n", p, number, base_of(choice), stay);
            people[p].last = number;
            people[p].frozen = true;
            sign(p, number, choice)
        :: else -> break
        fi
    od;
    printf("stands %d %d %d\n", p, people[p].log, people[p].frozen)
}

/* Checks 6 and 24: a vote waits until its base, and a vote with the number before, have come. */
inline can_take(p, n, x) {
    choice = base_of(x);
    knows_log(p, choice);
    number = (n == 1);
    for (q : 0 .. PEOPLE - 1) { number = number || 2 * people[p].heard[q] >= just(n) }
    yes = yes && number
}

inline take(p, who, n) {
    printf("takes %d %d %d\n", p, who, n);
    people[p].heard[who] = people[p].heard[who] | just(n);
    can_take(p, people[p].held, people[LIAR].votes[people[p].held]);
    if
    :: people[p].held && yes && !knows(p, LIAR, people[p].held) ->
        printf("takes %d %d %d\n", p, LIAR, people[p].held);
        people[p].heard[LIAR] = people[p].heard[LIAR] | just(people[p].held);
        people[p].held = 0
    :: else
    fi;
    printf("reacts %d\n", p);
    react(p)
}

/* Once every record has come. If every poll has passed, the liar is out, whatever they did. If
 * none has, a vote may stand still, but then nobody is shown that it waits for an honest person. */
inline check_progress() {
    top = 1; rivals = 0;
    for (m : 0 .. HONEST - 1) {
        rivals = rivals + people[m].polled;
        top = top && people[m].saw_move == moved && (!LEAVER || people[m].last);
        for (q : 0 .. PEOPLE - 1) { top = top && people[m].heard[q] == people[q].heard[q] }
    }
    for (to : 0 .. HONEST - 1) {
        assert(!top || rivals < HONEST || !people[to].frozen && staying(people[to].log) == MAJORITY);
        own = people[to].votes[people[to].last];
        stay = stay_of(own); number = 0;
        check_budgets(to);
        for (q : 0 .. HONEST - 1) {
            assert(!top || rivals || !people[to].frozen || is_spent || people[q].votes[people[to].last] == own)
        }
    }
    skip
}

active proctype table() {
    byte to, from, n, on;
    short x;

end:
    do
    :: atomic {
        select (to : 0 .. HONEST - 1);
        if
        :: !people[to].polled ->
            d_step { printf("polls %d\n", to); people[to].polled = true; react(to) }
        :: LEAVER && !people[to].last ->
            d_step { printf("wakes %d\n", to); react(to) }
        :: !people[to].saw_move && (moved || !people[LIAR].heard[LIAR]) ->
            d_step { printf("moves %d\n", to); moved = true; people[to].saw_move = true; react(to) }
        :: select (from : 0 .. PEOPLE - 1); select (on : 0 .. 2); skip;
            /* The first, second or third of their votes that has yet to come. */
            d_step {
                same = 0;
                for (m : 1 .. NUMBERS - 1) {
                    yes = people[from].votes[m] && !knows(to, from, m);
                    n = (yes && same == on -> m : n);
                    same = same + yes
                }
                x = people[from].votes[n];
                if
                :: n -> can_take(to, n, x)
                :: else -> yes = 0
                fi;
                if
                :: yes -> take(to, from, n)
                :: else
                fi
            }
        :: lies < LIES ->
            /* To a thaw, or to dropping an honest person, with any number and base that leave no evidence. */
            d_step {
                for (m : 1 .. NUMBERS - 2) {
                    for (q : 0 .. PEOPLE - 1) { on = (knows(to, q, m) -> m : on) }
                }
                skip
            }
            select (n : 1 .. on + 2);
            select (on : 0 .. 2 * n - 1);
            if :: x = ballot(on, THAW) :: on == 0 -> x = ballot(on, THAW - 1) fi;
            d_step {
                yes = !people[LIAR].votes[n] && (on < 2 || on % 2 == 0 && has(staying(on), LIAR));
                if
                :: yes -> knows_log(to, on)
                :: else
                fi;
                contested = yes;
                can_take(to, n, x);
                if
                :: contested && (yes || !people[to].held) ->
                    printf("lies %d %d %d\n", n, on, stay_of(x));
                    lies++;
                    rivals = yes;
                    sign(LIAR, n, x);
                    if
                    :: rivals -> take(to, LIAR, n)
                    :: else -> people[to].held = n
                    fi
                :: else
                fi
            }
        fi;
        d_step { check_progress(); to = 0; from = 0; n = 0; on = 0; x = 0 }
    }
    od
}
