"""Pixels dice throw for the oracle and for tables, in a game and out of one."""

from tests.sources.pixels.firmware import PretendDie
from tests.sources.pixels.remote import RemoteAir
from tests.support.terminal import Player, solo

FREE = "free", "--rules", "sure", "--seed", 1, "--dice", "pixels"


def test_one_die_answers_a_question_in_a_fight_and_makes_somebody_up():
    air = RemoteAir(PretendDie("Red", "d6"))
    with Player(*FREE, program=air.program) as player:
        assert player.answer("1", "1", "fight rat", "Does it run?") == "d66>"
        air.throw("Red", 5, 1)
        assert player.sees("= Yes, but...")
        assert player.answer("fight close", "npc") == "d66>"
        air.throw("Red", 1, 2)
        assert player.sees("Your roll on calling")
        air.throw("Red", 1, 3)
        assert player.sees("Your roll on manner")
        assert player.answer("11 11") == ">"
        assert player.sees("Somebody: Anselm, a ferry pilot, who eats")
    assert "(d66: 12, d66: 13, d66: 11, typed, d66: 11, typed)" in journal()


def test_four_dice_thrown_together_give_an_idea():
    names = "A", "B", "C", "D"
    air = RemoteAir(*[PretendDie(name, "d6") for name in names])
    with Player(*FREE, program=air.program) as player:
        assert player.answer("all", "1", "idea") == "d66>"
        for name in names:
            air.toss(name)
        for name in names:
            air.land(name, 1)
        assert player.sees("= Idea: smuggle an unpaid debt")


def test_a_table_is_rolled_outside_a_game():
    air = RemoteAir(PretendDie("Red", "d6"))
    with Player("roll", "--table", "idea", "--dice", "pixels", program=air.program) as player:
        player.prompt()
        player.child.send("1\r")
        assert player.sees("Your roll on action: d66.")
        air.throw("Red", 1, 2)
        assert player.sees("Your roll on theme: d66.")
        air.throw("Red", 2, 1)
        assert player.sees("bury the last dose [d66: 12, d66: 21; Pixels]")


def journal():
    return solo("journal", "free-play-1").stdout
