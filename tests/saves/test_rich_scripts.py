"""Sequences, decks, shops and clues, through undo, resuming and edits."""

from random import Random

import pytest
from markdown_it import MarkdownIt
from msgspec import to_builtins

from solo.saves import journal
from solo.systems import SYSTEMS
from tests.support.cast import HERO
from tests.support.sitting import answer_at_random, choose, labels, sit_down
from tests.support.systems import under
from tests.support.table import script

TOWN = """
## Square
{First. | Second. | Third. | Later.}
@repeat
  - Shop
    @set coins += d6
    @shop coins
      rope: 2/1
      candle x2: (1 + visits(Square))
  - {Listen | Listen again}
    @roll News
    @note Heard {roll(News)}.
  - Wander
    @draw Streets
    @stop
  - Pay @needs coins > 99
    @end win: Paid
-> Square

## Brawl
@card Streets @once
@fight Rat x1d2
@lose
  Ouch.

## Beggar
@card Streets
{& Alms! | Bless you.}
- Nod

## Rain
@card Streets
Wet.

## Table: News
- {2d6} ships
- {& war | peace}
- {roll(News)}, twice
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.solo"


def standing(session):
    request = session.request
    asked = labels(session) if hasattr(request, "options") else request.why
    return to_builtins(session.world), asked


@pytest.mark.parametrize("dice", ["software", "typed"])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_resuming_and_undoing_come_back_to_the_same_game(path, rules, dice):
    book = under(rules, TOWN, front="show: coins")
    session, chance, history = sit_down(path, book, dice, foe_dice="same"), Random(2), []
    for _ in range(45):
        history.append(standing(session))
        answer_at_random(session, chance)
        assert standing(sit_down(path, session.adventure, dice, foe_dice="same")) == standing(
            session
        )
    assert session.world.sequences
    assert session.world.clues
    for earlier in reversed(history):
        session.undo()
        assert standing(session) == earlier


BOOK = script(
    HERO,
    """
    ## Inn
    {A stranger | The man again | Him} sits by the fire.

    The clock says {& tick | tock}.
    - Wait -> Inn
    - Trade
      @set coins = 9
      @draw Road
      After the card.
    @end win: Done

    ## Pedlar
    @card Road @once
    @shop coins
      rope: 5
      lamp: 4
    """,
)


def edited(path, *edits):
    text = BOOK
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    session = sit_down(path, text)
    assert session.change is None
    return session


@pytest.mark.parametrize(
    "edits",
    [
        ("sits by the fire", "leans on the bar"),
        ("A stranger | The man again", "Somebody new | That fellow"),
        ("## Inn\n", "## Tavern\n@was Inn\n", "-> Inn", "-> Tavern"),
        ("{A stranger", "{Rain. | Snow. | Hail.}\n\n{A stranger"),
    ],
)
def test_a_sequence_keeps_its_count_through_an_edit(path, edits):
    choose(sit_down(path, BOOK), "Wait")
    shown = choose(edited(path, *edits), "Wait")
    assert "Him " in shown
    assert "tick" in shown
    assert "Snow" not in shown
    assert "Hail" not in shown


def test_a_sequence_keeps_its_count_in_another_scene(path):
    choose(sit_down(path, BOOK), "Wait")
    line = "{A stranger | The man again | Him} sits by the fire."
    session = edited(path, line, "@call Hearth", "## Pedlar", f"### Hearth\n{line}\n## Pedlar")
    assert "Him sits" in choose(session, "Wait")


def test_a_game_stays_in_the_shop_of_a_card_through_an_edit(path):
    choose(sit_down(path, BOOK), "Trade", "rope")
    session = edited(
        path, "lamp: 4", "oil: 1\n  lamp: 3", "## Pedlar", "## Tinker\n@was Pedlar", "Road", "Lane"
    )
    assert labels(session) == ["Buy oil", "Buy lamp", "Leave"]
    assert "After the card." in choose(session, "Leave")


def test_the_journal_keeps_blocks_tables_and_clues_as_text(path):
    lines = "````\n``` *a* <b>\n````\n| x | y |\n|-|-|\n| {word} | *z* |\n@note See {word}"
    session = sit_down(path, script(HERO, f"## A\n@ask word: Well?\n{lines}\n@end win: Done"))
    session.reply("a | <i>")
    html = MarkdownIt().enable("table").render(journal.markdown(session.save, story_only=True))
    assert "<pre><code>``` *a* &lt;b&gt;\n</code></pre>" in html
    assert "<td>a | &lt;i&gt;</td>\n<td><em>z</em></td>" in html
    assert "<strong>Clue:</strong> See a | &lt;i&gt;" in html
