"""A locked table, from a real terminal."""

import sys

from tests.screen.terminal import ENTER


def test_a_password_is_asked_once_after_the_plain_menu_and_again_if_it_is_wrong(room, terminal):
    ana = room.host("--password", "--table", "Vault 9", announce=True, SKULL_P2P_PASSWORD="sesame")
    ben = terminal("--plain", "--name", "Ben", columns=200, lines=50)
    number = ben.wait(rf"(\d+)\. Join Vault 9 .*:{room.port}")[1]
    ben.press(number + ENTER)
    ben.wait("The table's password:")
    ben.press("barley" + ENTER)
    ben.wait("Try again:")
    ben.press("sesame" + ENTER)
    ana.wait("lobby", players=["Ana", "Ben"])
    ben.wait("you are in seat 2")
    assert "sesame" not in ben.text and "barley" not in ben.text


def test_an_error_stays_on_the_screen_of_a_program_that_was_double_clicked(terminal):
    frozen = "import sys; sys.frozen = True; from skull_p2p.cli.main import main; sys.exit(main())"
    ana = terminal(command=[sys.executable, "-c", frozen], SKULL_P2P_INTERFACE="nowhere")
    ana.wait("(?s)IPv4 addresses.*Press Enter to close")
    assert ana.process.poll() is None
    ana.press(ENTER)
    assert ana.exit_code() == 2
