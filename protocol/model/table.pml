/* Hand-overs and the door: section 12 of the spec, for members 0, 1, ... in order of admission.
 *
 * The table begins open, or with a password that a stranger knows, as a kicked player would. Hosts may
 * set a new one, links may break and heal, and members may crash.
 * With -DLIAR=n that member signs and claims anything. With -DIDLE everyone but the liar begins on a result
 * screen, and may stop being willing until they ask for a seat.
 *
 * A table is boiled down to its lock, the changes that it takes account of, and whether it lists the
 * stranger. A change is one bit, which also serves as the id of the lock that it drew.
 */

#ifndef LIAR
#define LIAR MEMBERS
#endif
#define FIRST 1  /* the lock whose password the stranger knows */
#define LIE 128  /* the liar's change, which removes the lock and lets the stranger in */

#define linked(a, b) (a == b || (!(crashed & (1 << a | 1 << b)) && !(cut[a] & 1 << b)))
#define is_up(a) (!(crashed & 1 << a))
#define is_willing(a) (!(passed_over & 1 << a))
#define hosts(a) (is_up(a) && host[a] == a && is_willing(a))
#define claims(a) (hosts(a) || a == LIAR)
#define unseen(a) (notes[a] & ~seen[a] & ~own[a])

byte host[MEMBERS];
byte lock[MEMBERS] = FIRST;      /* of the table that each holds */
byte seen[MEMBERS];              /* the changes that this table takes account of */
bool lists_stranger[MEMBERS];
byte password[MEMBERS] = FIRST;  /* the lock under which each learned theirs */
byte notes[MEMBERS];             /* the changes that each has a signed table of */
byte own[MEMBERS];               /* those that each made: nobody is asked about a table of their own */
byte cut[MEMBERS], crashed;
byte next_change = 2, breaks;
byte idle, passed_over;          /* who has not asked for a seat, and which of them are not willing */

byte was_shown_a_new_lock;       /* for the checks only */
byte trusted_the_liar;           /* likewise: they followed him when he was first in reach */
byte puts_liar_first;            /* only with REORDER */

/* A link brings every table that its other end holds, before its `me`. */
inline pass_tables_on() {
    for (k : 1 .. MEMBERS) {
        for (a : 0 .. MEMBERS - 1) {
            for (b : 0 .. MEMBERS - 1) {
                if :: linked(a, b) && a != LIAR -> notes[b] = notes[b] | notes[a] :: else fi
            }
        }
    }
}

inline find_the_host() {
    host[i] = (is_willing(i) -> i : MEMBERS);
    for (a : 0 .. MEMBERS - 1) {
        if
        :: a < host[i] && linked(i, a) && claims(a) -> host[i] = a
#ifdef LAST_CLAIM
        :: a > i && a == LIAR && linked(i, a) -> host[i] = a
#endif
        :: else
        fi
    }
    if :: host[i] == MEMBERS -> host[i] = i :: else fi;
    if :: puts_liar_first & 1 << i && linked(i, LIAR) -> host[i] = LIAR :: else fi;
    /* While the founder hosts and is in reach, nobody else gets the table. */
    assert(!(linked(i, 0) && ((i == 0 && is_willing(0)) || hosts(0))) || host[i] == 0);
    /* Nor can the liar get it by asking for a seat, while the links hold and everyone else talks. */
    assert(host[i] != LIAR || breaks || (idle | 1 << LIAR) != (1 << MEMBERS) - 1)
}

/* A minute has gone by with no key pressed. */
inline linger() {
    for (a : 0 .. MEMBERS - 1) {
        if :: a != i && linked(i, a) -> b++; k = k + !(idle & 1 << a) :: else fi
    }
    if
#ifdef ANYONE_WAITS
    :: k > 0 -> passed_over = passed_over | 1 << i
#else
    :: 2 * k > b -> passed_over = passed_over | 1 << i
#endif
    :: else
    fi
}

inline take_the_table() {
    if
    :: host[i] == LIAR ->
        lock[i] = 0; lists_stranger[i] = true; seen[i] = seen[i] | LIE;
        trusted_the_liar = trusted_the_liar | 1 << i;
#ifdef REORDER
        puts_liar_first = puts_liar_first | 1 << i
#endif
#ifndef NO_WAITING
    :: host[i] != LIAR && seen[i] & ~seen[host[i]] -> skip  /* the host has yet to hear of a stand-in */
#endif
    :: else ->
        lock[i] = lock[host[i]]; seen[i] = seen[host[i]]; lists_stranger[i] = lists_stranger[host[i]];
        if :: trusted_the_liar & 1 << host[i] -> trusted_the_liar = trusted_the_liar | 1 << i :: else fi;
        if :: lock[i] > FIRST -> was_shown_a_new_lock = was_shown_a_new_lock | 1 << i :: else fi
    fi
}

/* The host's player says yes to a friend's change, and no to the liar's. */
inline answer_the_question() {
#ifndef NO_QUESTION
    for (a : 1 .. CHANGES) {
        if :: unseen(i) & 1 << a -> lock[i] = 1 << a :: else fi
    }
#endif
#ifdef BELIEVING
    if :: unseen(i) & LIE -> lock[i] = 0; lists_stranger[i] = true :: else fi;
#endif
    seen[i] = seen[i] | notes[i]
}

/* Someone who is passed over keeps the table that they had. */
#ifdef TAKES_ANY_TABLE
#define may_follow(a) true
#else
#define may_follow(a) (is_willing(a) || host[a] < a)
#endif
#ifdef OLD_PASSWORD
#define password_fits(a) (password[a] == FIRST)
#else
#define password_fits(a) (password[a] == FIRST && lock[a] == FIRST)
#endif
#if defined(ANY_DOOR)
#define keeps_the_door(a) (host[a] != a || !unseen(a))
#elif defined(DOOR_MEANWHILE)
#define keeps_the_door(a) hosts(a)
#else
#define keeps_the_door(a) (hosts(a) && !unseen(a))
#endif

/* Nobody in the host's reach may know of a lock that should have kept the stranger out. */
inline stranger_walks_in() {
    for (a : 0 .. MEMBERS - 1) {
        assert(!linked(i, a) || !(was_shown_a_new_lock & 1 << a) || trusted_the_liar & 1 << i)
    }
}

active proctype evening() {
    byte i, j, a, b, k;

    if
    :: d_step { for (a : 0 .. MEMBERS - 1) { lock[a] = 0; password[a] = 0 } a = 0 }
    :: skip
    fi;
#ifdef IDLE
    idle = (1 << MEMBERS) - 1 & ~(1 << LIAR);
#endif
end:
    do
    :: atomic {
        select (i : 0 .. MEMBERS - 1);
        if
        :: i != LIAR && is_up(i) -> find_the_host()
        :: i != LIAR && is_up(i) && host[i] != i && linked(i, host[i]) && claims(host[i]) && may_follow(i) ->
            take_the_table()
        :: is_up(i) && idle & 1 << i && is_willing(i) -> linger()
        :: is_up(i) && idle & 1 << i ->
            idle = idle & ~(1 << i); passed_over = passed_over & ~(1 << i); find_the_host()
        :: i != LIAR && hosts(i) && unseen(i) -> answer_the_question()
        :: i != LIAR && hosts(i) && next_change <= 1 << CHANGES ->
            lock[i] = next_change; password[i] = next_change;
            seen[i] = seen[i] | next_change; notes[i] = notes[i] | next_change;
            own[i] = own[i] | next_change;
            was_shown_a_new_lock = was_shown_a_new_lock | 1 << i;
            next_change = 2 * next_change
        :: i != LIAR && is_up(i) && keeps_the_door(i) && (lock[i] == 0 || password_fits(i)) ->
            stranger_walks_in()
        :: i != LIAR && linked(i, LIAR % MEMBERS) && LIAR < MEMBERS -> notes[i] = notes[i] | LIE
        :: is_up(i) && breaks < BREAKS -> crashed = crashed | 1 << i; breaks++
        :: select (j : 0 .. MEMBERS - 1);
            if
            :: j != i && (cut[i] & 1 << j || breaks < BREAKS) ->
                breaks = breaks + !(cut[i] & 1 << j);
                cut[i] = cut[i] ^ 1 << j; cut[j] = cut[j] ^ 1 << i
            :: else
            fi
        fi;
        d_step {
            pass_tables_on();
            /* Only those who came after the liar can be led to list the stranger. */
            for (a : 0 .. MEMBERS - 1) { assert(a >= LIAR || !lists_stranger[a]) }
            i = 0; j = 0; a = 0; b = 0; k = 0
        }
    }
    od
}
