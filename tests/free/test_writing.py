"""What the player writes is never lost, and never taken for a command."""

import html
import re

import pytest
from markdown_it import MarkdownIt

from solo.model.rolls import Roll

STORY = [
    "I look around.",
    "I look around",
    "i look around",
    "Save the girl, he begs",
    "Look at me when I talk to you",
    "look at the state of him",
    "Help!",
    "Help is not coming",
    "Note the scar on his hand.",
    "Quit stalling",
    "exit the bear",
    "Undo the knot",
    "Dice rattle in the next room",
    "Use the stairs",
    "Journal entry, day 3",
    "odds are he is lying",
    "Rest.",
    '"fight wolf"',
    '"Who goes there?"',
    "“quit”",
]
DOUBTFUL = [
    "Fight or flight, I thought",
    "fight the good fight",
    "check the door",
    "check sneek hard",
    "chek sneak hard",
    "roll over and play dead",
    "Give me a reason",
    "give up",
    "give it to her",
    "take the long way round",
    "hurt badly",
    "hurt 1d6 / 0",
    "rest a while",
    "Who knows.",
    "who knows what he wants",
    "Scene of the crime",
    "Thread by thread it frays",
    "clock strikes one",
    "tick tock",
    "challenge him to a duel",
    "place your bets",
    "end of the road",
    "join the queue",
    "leave wolf",
    "advance on the keep",
    "save the girl, he begs",
    "journal of a bad week",
    "dice rattle in the next room",
    "use the stairs",
    "undo the knot",
    "rewind the rope",
    "fix the wheel",
    "give {hp}",
    "/nonsense here",
]


def test_story_goes_straight_into_the_journal(story, solo_home):
    story.type(*STORY)
    assert story.written == STORY
    assert not story.session.save.notes()
    assert not list(solo_home.glob("saves/*"))


@pytest.mark.parametrize("line", DOUBTFUL)
def test_a_line_that_misses_its_command_is_offered_as_story(story, line):
    before = story.session.save.last
    assert "Keep it as story?" in story.type(line)
    assert (story.session.save.last, story.drafts) == (before, [line])
    story.type(line, "")
    assert (story.written, story.drafts) == ([line], [])


def test_an_offer_can_be_declined_or_the_command_put_right(story):
    story.type("check the door", "no", "check sneek", "check sneak")
    assert story.written == []
    assert isinstance(story.session.request, Roll)
    assert story.drafts == ["check the door", "check sneek"]


def test_a_pasted_page_keeps_every_sentence_in_order(story):
    page = ["We wait.", "Rest is out of the question.", "Take heart, she says.", "I do not."]
    story.type(*page)
    assert story.written == page


def test_what_is_undone_leaves_the_journal_and_can_be_put_back(story):
    story.type("First.", "Second.", "thread Who paid him?", "rest", "undo 3")
    assert story.written == ["First."]
    assert "Second" not in story.journal
    assert sorted(story.drafts) == ["Second.", "thread Who paid him?"]
    for line in ("Second.", "thread Who paid him?"):
        story.type(f"drafts {story.drafts.index(line) + 1}")
    assert (story.written, story.drafts) == (["First.", "Second."], [])
    assert list(story.world.notebook.threads.values()) == ["Who paid him?"]


def test_rewinding_and_fixing_keep_the_words_that_they_drop(story):
    story.type("scene The ford", "4", "Is it deep?", "6 2", "I swim.", "fix 1 2", "yes")
    assert story.drafts == ["I swim."]
    story.type("I wade.", "rewind ford")
    assert story.drafts == ["I swim.", "Is it deep?", "I wade."]


def test_one_can_write_at_a_roll_and_in_a_fight(begin):
    story = begin()
    story.type("Is it so?", '"I wait."', "The wind drops, and I listen.")
    assert "= Yes." in story.type("6 2")
    fighting = begin(dice="software")
    fighting.type("fight wolf", '"quit"', "Save the girl, he begs me.")
    assert fighting.written[-2:] == ['"quit"', "Save the girl, he begs me."]
    assert "must wait" in fighting.type("Is there a door?")
    fighting.type("undo")
    assert fighting.world.fight
    assert fighting.drafts == ["Is there a door?", "Save the girl, he begs me."]


MARKED = [
    "# not a heading",
    "- not a list",
    "1. nor this",
    "> nor a quotation",
    "---",
    "<script>alert(1)</script>",
    "[a link](http://example.org) and ![a picture](x.png)",
    "*stars*, _lines_, `ticks` and a \\ or two \\",
    "{hp} {0} @end win: No -> Away",
    "[bold red]plain[/] &amp; you too",
]


@pytest.mark.parametrize("opening", ["", "scene ", "thread ", "who Mara: ", "ask likely "])
def test_marks_stay_text_when_the_journal_is_rendered(begin, opening):
    story = begin(dice="software")
    story.type(*[f"{opening}{line}" for line in MARKED])
    page = MarkdownIt("commonmark").render(story.journal)
    assert set(re.findall(r"<(\w+)", page)) <= {"h1", "h3", "p", "em", "strong", "blockquote"}
    shown = html.unescape(re.sub("<[^>]*>", "", page))
    assert [line for line in MARKED if line not in shown] == []


def test_the_journal_reads_as_a_story(story):
    story.type("title Low Water", "scene The ford", "5", "I wade in.")
    story.type("ask unlikely Is it deep?", "5 1", "roll 2d6+1", "3 4")
    assert story.journal.split("\n\n") == [
        "# Low Water",
        f"The journal of {story.world.hero.name}.",
        "### The ford",
        "> It goes as you expected. (d6: 5)",
        "I wade in.",
        "**Is it deep?**",
        "> It seemed unlikely. **Yes, but...** (d66: 51)",
        "> 2d6+1: **8** (2d6: 3+4)\n",
    ]
