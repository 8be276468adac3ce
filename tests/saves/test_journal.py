import pytest
from markdown_it import MarkdownIt

from solo.saves.journal import markdown
from tests.support.cast import HERO
from tests.support.sitting import choose, sit_down
from tests.support.table import script

BOOK = script(
    HERO,
    """
    ## Pond
    It is *very* still.
    - Fish
      @set catch = 2d6
      @ask word: What do you shout?
      {word}
      @end draw: Damp
    """,
)


def played(tmp_path, shout="Ho"):
    session = sit_down(tmp_path / "game", BOOK, "typed")
    session.note(shout)
    choose(session, "Fish")
    session.type_dice("3 4")
    session.reply(shout)
    return session


def test_the_journal_has_the_story_the_choices_the_notes_and_each_roll(tmp_path):
    assert markdown(played(tmp_path).save).split("\n\n") == [
        "# Test",
        "The journal of Ada.",
        "### Pond",
        "It is *very* still.",
        "> **Note:** Ho",
        "**→ Fish**",
        "- Your roll for catch, 2d6: 3+4 = 7. (typed)",
        "What do you shout?",
        "**→ Ho**",
        "Ho",
        "## The end: Damp - A draw\n",
    ]


def test_the_story_alone_has_no_numbers(tmp_path):
    story = markdown(played(tmp_path).save, story_only=True)
    assert "Fish" in story
    assert not any(character.isdigit() for character in story)


@pytest.mark.parametrize(
    "shout", ["# *a* _b_ `c`", "<img src=x> &amp;", "![a](b) [c][d] \\", "1. one", "- two", "---"]
)
def test_what_a_player_typed_stays_plain_text(tmp_path, shout):
    def parsed(text):
        tokens = MarkdownIt().parse(text)
        return [part for token in tokens for part in (token, *(token.children or ()))]

    (tmp_path / "plain").mkdir()
    found = parsed(markdown(played(tmp_path, shout).save))
    plain = parsed(markdown(played(tmp_path / "plain").save))
    assert [token.type for token in found] == [token.type for token in plain]
    assert sum(shout in token.content for token in found if token.type == "text") == 3


def test_undo_keeps_notes(tmp_path):
    session = played(tmp_path)
    session.note("Keep me")
    for _ in range(3):
        session.undo()
    assert markdown(session.save).endswith("> **Note:** Keep me\n")
