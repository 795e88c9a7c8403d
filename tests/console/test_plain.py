import pytest

from skull_p2p.console.input.intents import Ask
from skull_p2p.console.input.parser import parse
from skull_p2p.console.input.verbs import at_hand
from skull_p2p.console.view import EVERY_BOT
from skull_p2p.peer import notices as nt
from tests.console.seen import Plain, Stream, lobby, notices_of_a_game, opening, said

TOPICS = [
    "status",
    "hand",
    "hide",
    "show",
    "history",
    "reads",
    "words",
    "links",
    "proofs",
    "rules",
    "help",
]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_whole_game_is_sentences_and_once_hidden_the_hand_is_told_only_on_request(hidden):
    front = Plain(hidden=hidden)
    lines = []
    for notice in notices_of_a_game(3):
        lines += front.take(notice)
        if isinstance(notice, nt.Prompt):
            assert front.type("hand")[0].startswith("You hold")
    assert all(line.removesuffix('"')[-1] in ".?!" and line.isprintable() for line in lines)
    assert any("You hold" in line or "yours first" in line for line in lines) != hidden
    assert "wins the game" in " ".join(lines) or "You win the game" in " ".join(lines)


@pytest.mark.parametrize("topic", TOPICS)
def test_every_question_has_an_answer_at_every_stage(topic):
    front = Stream()
    between_games = [nt.NoLobby(nt.Delay.CALLING, ""), lobby("Ben", "Ana"), nt.Tossing(("Ben",))]
    for notice in (nt.Listening(1, ()), *notices_of_a_game(3), *between_games):
        front.take(notice)
        [answer] = front.type(topic)
        assert answer["topic"] == topic and answer["lines"] and all(answer["lines"])


def test_a_script_that_asks_for_the_history_gets_what_a_person_would():
    person, script = Plain(), Stream()
    person.view.toggle_mute(EVERY_BOT, "Every bot")  # a script is told no banter
    talk = [said(2, "Ben", f"line {number}") for number in range(2100)]
    for index, notice in enumerate([*talk, *notices_of_a_game(4), *opening()]):
        person.take(notice)
        script.take(notice)
        if index > 2050 and index % 7 == 0:
            assert script.type("history")[0]["lines"] == person.type("history")


def test_a_script_costs_no_sentence_until_then(monkeypatch):
    monkeypatch.setattr("skull_p2p.console.view.describe", None)
    assert Stream().take(*notices_of_a_game(3))[-1]["event"] == "over"


def test_muted_talk_reaches_no_script():
    script = Stream(*opening())
    assert script.type("mute ben")[0]["topic"] == "mute"
    assert script.take(said(2, "Ben", "hush")) == []
    script.type("mute 2")
    assert script.take(said(2, "Ben", "hi"))[0]["text"] == "hi"
    assert "hush" not in str(script.type("history"))


def test_each_change_of_hiding_is_reported_once():
    front = Plain(hidden=True)
    for line in ("hide", "show", "show", "hide"):
        front.type(line)
    assert front.hidings == [False, True]


def test_help_names_what_can_be_typed_now():
    def named(front):
        return {line.split()[0] for line in front.type("help")}

    front = Plain(*opening())
    now = {verb.name for verb in at_hand(front.view) if verb.read}
    assert named(front) == now >= {"say", "drop", "hand", "leave"} and "kick" not in now
    in_lobby = named(Plain(lobby("Ana", "Ben", "Chloé")))
    assert {"start", "kick", "second", "set"} <= in_lobby and "drop" not in in_lobby
    assert isinstance(parse("?", front.view), Ask)
