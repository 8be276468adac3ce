from solo.errors import Report, Where
from solo.rulebook.definitions import Block, Book, Definitions


def block(name, file):
    return Block("item", name, Where(file, 1, ""), Report())


def test_a_later_layer_wins_and_the_rest_of_an_earlier_one_stays():
    under = Definitions({}, {"rope": block("Rope", "a"), "lamp": block("Lamp", "a")}, {})
    over = Definitions({}, {"lamp": block("Lamp", "b")}, {})
    book = Book.of(block("", "b"), under, over)
    assert {key: item.where.file for key, item in book.items.items()} == {"rope": "a", "lamp": "b"}
    assert under.items["lamp"].where.file == "a"


def test_a_key_under_two_spellings_gets_a_warning():
    foe = block("Rat", "a")
    foe.add("armor", "1", Where("a", 2, ""))
    foe.add("armour", "2", Where("a", 3, ""))
    assert foe.spelling("armour", "armor") == "armour"
    assert [(one.severity, one.where.line) for one in foe.report.diagnostics()] == [("warning", 2)]
