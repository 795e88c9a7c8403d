"""The rules, as the game itself tells them."""

PRIMER = (
    "You own four discs: three flowers and a skull. Stack them face down.",
    "Then bid: how many discs can you flip without meeting a skull?",
    "The highest bidder must do it, starting with their own stack.",
    "All flowers? That is a point, and two points win the game.",
    "A skull? You lose a disc for good. So set traps, and bluff.",
)

RULES = {
    "Goal": (
        "Win two challenges, or be the last player who owns a disc."
        " You start with three flowers and a skull."
    ),
    "Stack": (
        "Everyone puts one disc face down."
        " Then, in turn, add another on top of yours, or open the bidding."
    ),
    "Bid": (
        "A bid says how many discs you can flip, all flowers."
        " In turn, raise or pass. A pass lasts the round."
    ),
    "Flip": (
        "The highest bidder is the challenger, and flips their own discs first,"
        " then others' top discs."
    ),
    "Flowers": "Flip as many flowers as you bid, and you win the challenge: one point.",
    "Skull": (
        "Flip a skull and you lose a disc for good: picked blind by the skull's owner, or chosen by"
        " you if the skull was yours. Only you learn which. With no discs you are out."
    ),
    "Bluff": (
        "A bluff is a bid that would flip your own skull. It makes your mat look safe, and costs a disc"
        " if nobody raises. After a round you may prove what you had."
    ),
}

AFTER_THE_GAME = "Type rematch to play {}, reveal to show your discs, recap, replay, or leave."
LETTERS = "x and c stand for your two faces, and swap at random."

TAUNTS = (
    "Go on, flip mine.",
    "All flowers here, I promise.",
    "I smell a skull.",
    "You're bluffing.",
    "Are you sure about that?",
    "Well played.",
)
