"""Either side can win a bundled scenario, from its real set-up."""

from tests.scenario.scripted import Script


def test_tutorial_the_heroes_kill_the_captain():
    assert Script("tutorial").play("conan kill captain").finish() == ("heroes", "Captain dead")
