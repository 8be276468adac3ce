import re

import pytest

from solo.model.rolls import Roll


def answers(story):
    return re.findall(r"^> (?:It seemed \w+\. )?\*\*(.*?)\*\*", story.journal, re.MULTILINE)


@pytest.mark.parametrize(
    ("asking", "faces_for_yes"),
    [
        ("ask certain", "23456"),
        ("ask likely", "3456"),
        ("ask even", "456"),
        ("ask", "456"),
        ("", "456"),
        ("ask unlikely", "56"),
        ("Ask hopeless", "6"),
    ],
)
def test_the_first_die_says_yes_or_no(story, asking, faces_for_yes):
    for face in "123456":
        second = "3" if face == "2" else "2"
        story.type(f"{asking} Is it so?".strip(), f"{face} {second}")
    assert answers(story) == ["Yes." if face in faces_for_yes else "No." for face in "123456"]
    assert story.journal.count("**Is it so?**") == 6


def test_the_second_die_adds_but_or_and(story):
    for faces in ("6 1", "6 6", "1 1", "1 6"):
        story.type("Is it so?", faces)
    assert answers(story) == ["Yes, but...", "Yes, and...", "No, but...", "No, and..."]


def test_only_the_four_middle_doubles_bring_a_twist(story):
    twisting = []
    for first in range(1, 7):
        for second in range(1, 7):
            story.type("Is it so?", f"{first} {second}")
            if isinstance(story.session.request, Roll):
                twisting.append(first * 10 + second)
                assert "Twist:" in story.type("1 1")
    assert twisting == [22, 33, 44, 55]


def test_a_twist_names_an_open_thread_or_a_person(story):
    assert "has to do with" not in story.type("twist", "1 1")
    story.type("thread Who paid him?", "thread The debt", "who Mara: a smith", "thread close debt")
    assert "has to do with: Who paid him?" in story.type(
        "Is it so?", "4 4", "1 1", "r", "undo", "1"
    )
    story.type("thread close 1")
    assert "has to do with: Mara" in story.type("twist", "1 1")


def test_an_open_question_gets_an_idea_unless_yes_or_no_is_asked_for(story):
    assert "Idea:" in story.type("What is in the box?", "1 1", "1 1")
    assert "= Yes." in story.type("When I knock, does he come?", "6 2")
    assert "= Yes." in story.type("ask What, is it raining?", "6 2")


@pytest.mark.parametrize("line", ["ask unlikley Is it?", "ask very likely Is it?", "ask him again"])
def test_odds_are_never_guessed(story, line):
    assert "Keep it as story?" in story.type(line)
    assert not isinstance(story.session.request, Roll)


def test_a_scene_has_a_heading_and_may_not_go_as_expected(story):
    assert "goes as you expected" in story.type("scene The ford", "3")
    assert "not as you expected" in story.type("scene The mill", "2", "1 1")
    assert "Before it can begin" in story.type("scene The weir", "1", "1 1")
    assert re.findall("^### (.*)", story.journal, re.M) == ["The ford", "The mill", "The weir"]
    assert story.session.save.status.scene == "The weir"
