from solo.engine import heroes
from solo.model.requests import Ask, Choose
from tests.support.cast import HERO
from tests.support.table import Table, adventure, script


def spread_out():
    table = Table(script("## A\n@end win: Done"), hero=None).reply("Bo").choose("10, 8, 8")
    return table.choose("Combat").choose("Brains").choose("Brutality").choose("Cowardice")


def test_a_gadgets_name_has_ideas_and_a_default():
    table = spread_out()
    assert "crowbar" in table.request.question
    table.reply("").choose("Combat").reply("").choose("Brains")
    assert [gadget.effect for gadget in table.hero.gadgets] == ["+4 Combat", "+2 Brains"]
    assert list(table.adventure.rules.broken_rules(table.hero)) == []


def test_a_gadgets_attributes_are_listed_with_their_dice():
    assert spread_out().reply("axe").option("Combat").detail == "d10, fighting"


def test_sharing_points_says_what_each_attribute_is_for():
    table = Table(script("## A\n@end win: Done"), hero=None).reply("Bo").choose("Share")
    assert "Cowardice is for sneaking and cheating." in table.text


def test_going_round_again_keeps_all_that_is_not_changed():
    book = adventure(script(f"{HERO}gear: rope", "## A\n@end win: Done"))
    start = heroes.ready_made(book, "ada")
    building, answer = book.rules.build("Ada", start.copy(), book.words), None
    try:
        while True:
            request, answer = building.send(answer), None
            if isinstance(request, Ask):
                answer = request.read(request.default)
            elif isinstance(request, Choose):
                answer = request.options[0]
    except StopIteration as done:
        built = done.value
    assert (built.scores, built.gadgets, built.pack) == (start.scores, start.gadgets, start.pack)
