import pytest

from skull_p2p.console import answers
from skull_p2p.console.parser import TOPICS, Ask
from skull_p2p.console.plain import PlainFront
from skull_p2p.peer import notices as nt
from tests.console.seen import notices_of_a_game


@pytest.mark.parametrize("hidden", [False, True])
def test_a_whole_game_is_sentences_and_once_hidden_the_hand_is_told_only_on_request(capsys, hidden):
    front = PlainFront(None, watching=False)
    front.view.hidden = hidden
    for notice in notices_of_a_game(3):
        front.notify(notice)
        if isinstance(notice, nt.Prompt):
            assert answers.answer(Ask("hand"), front.view, 0)[0].startswith("In your hand")
    lines = capsys.readouterr().out.splitlines()
    assert all(line[-1] in ".?!" and line.isprintable() for line in lines)
    assert any("In your hand" in line or "Careful" in line for line in lines) != hidden
    assert "wins the game" in " ".join(lines) or "You win the game" in " ".join(lines)


@pytest.mark.parametrize("topic", TOPICS)
def test_every_question_has_an_answer_at_every_stage(topic):
    front = PlainFront(None, watching=False)
    for notice in (None, *notices_of_a_game(3)):
        if notice:
            front.absorb(notice, 0)
        assert all(answers.answer(Ask(topic), front.view, 0))
