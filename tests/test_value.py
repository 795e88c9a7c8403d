from dataclasses import replace

from skull_p2p.peer.commands import Say, SetPassword, StepAway, Unkick
from skull_p2p.peer.notices import Away, Back


def test_values_are_equal_by_class_and_fields():
    assert Away(2) == replace(Away(1), seat=2) != Away(1)
    assert Away(1) != Back(1) and Say("x") != Unkick("x")
    assert len({StepAway(), StepAway(), Away(1), Away(1), Back(1)}) == 3


def test_a_password_is_not_in_its_commands_repr():
    assert (repr(Say("hi")), repr(SetPassword("hush"))) == ("Say(text='hi')", "SetPassword()")
