"""What the player writes is never lost, and never taken for a command."""

import html
import re

import pytest
from markdown_it import MarkdownIt

from solo.model.events import Ending
from solo.model.rolls import Roll
from solo.saves import journal
from solo.veterans.store import Store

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
    "4",
    "Is he there? 5 2",
    "end fight",
    "fight close",
    "fight thug",
    "fight bandit as Ned, bandit as Tom",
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
    assert "must wait" in fighting.type("scene The door", "no")
    fighting.type("undo")
    assert fighting.world.fight
    assert fighting.drafts == ["scene The door", "Save the girl, he begs me."]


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
        "*Dice, unless marked: typed.*",
        "### The ford",
        "> It goes as you expected. (d6: 5)",
        "I wade in.",
        "**Is it deep?**",
        "> It seemed unlikely. **Yes, but...** (d66: 51)",
        "> 2d6+1: **8** (2d6: 3+4)\n",
    ]


def test_a_question_at_a_roll_waits_in_drafts(story):
    assert "must wait" in story.type("Is it so?", "Is it really?")
    story.type("check the door", "rest")
    assert story.drafts == ["Is it really?", "check the door"]


def test_undo_says_where_the_story_stands(story):
    assert "Back to: First." in story.type("First.", "title Tides", "Second.", "rest", "undo 2")


def test_closing_something_leaves_no_draft_when_it_is_undone(story):
    story.type("thread The debt", "thread close debt", "undo")
    assert story.drafts == []


def test_a_resumed_game_recalls_its_open_threads_once(story):
    story.type("thread Who paid him?")
    assert story.type("I wait.", "I wait on.").count("Who paid him?") == 1


def test_an_epilogue_follows_the_ending_in_the_journal(story):
    epilogue = ["Spring came.", "nobody spoke of it again", "Would I go back?", '"Play again"']
    story.type("end Low Water", epilogue[0], "", *epilogue[1:])
    assert story.journal.endswith("\n\n".join(["## The end: Low Water", *epilogue]) + "\n")
    assert "The story has ended" in story.type("rest came at last", "")
    assert story.written == [*epilogue, "rest came at last"]
    story.type("undo")
    assert (story.written, story.drafts) == (epilogue, ["rest came at last"])
    assert story.session.request == Ending("win", "Low Water")


def test_an_epilogue_changes_neither_the_ending_nor_its_veteran(story):
    story.type("end Low Water")
    (before,) = Store().veterans()
    story.type("Spring came.")
    assert "kept as a veteran" in story.type()
    assert list(Store().veterans()) == [before]
    assert journal.ending_of(story.session.save) == Ending("win", "Low Water")


def test_the_choices_of_the_ending_are_not_taken_for_an_epilogue(story, tmp_path):
    story.type("end", "write the", str(tmp_path / "out.md"), "", "Never read.")
    assert ((tmp_path / "out.md").exists(), story.written) == (True, [])


def test_the_journal_marks_only_the_dice_that_are_unusual(story):
    story.type("Is it so?", "6 2", "Is it now?", "1 2", "roll d100", "72", "roll d1000", "r")
    assert story.journal.count("typed") == 1
    assert "**72** (d100: 72)" in story.journal
    assert re.search(r"\(d1000: [0-9]+, software\)", story.journal)


def test_a_blow_takes_one_line_of_the_journal(begin):
    story = begin("d20")
    story.type("fight bandit", "attack", "15; 1")
    (blow,) = [row for row in story.journal.splitlines() if "You hit" in row]
    assert re.fullmatch(r"- \*\*You hit.*\*\* Bandit takes .* \(Your .*d20: 15 .*d8: 1 .*\)", blow)


def test_the_story_alone_has_no_words_but_the_players_as_prose(begin):
    story = begin(dice="software")
    story.type("scene The drain", "I crawl in.", "fight rat x3", *["guard"] * 12)
    assert "Up the leg!" in story.journal
    rows = journal.markdown(story.session.save, story_only=True).split("\n\n")[2:]
    assert [row for row in rows if row[0] not in "#*>" and row.strip() != "guard"] == [
        "I crawl in."
    ]


def test_the_story_alone_leaves_out_a_scene_that_goes_as_expected(story):
    story.type("scene The ford", "5", "scene The mill", "2", "1 1")
    told = journal.markdown(story.session.save, story_only=True)
    assert ("goes as you expected" in told, "not as you expected" in told) == (False, True)
