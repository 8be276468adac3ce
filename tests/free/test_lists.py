def test_threads_are_added_listed_and_closed(story):
    story.type("thread Who paid him?", "thread Who paid her?", "thread The debt")
    last = story.session.save.last
    assert "1 Who paid him? 2 Who paid her? 3 The debt" in story.type("thread")
    assert story.session.save.last == last
    assert "Say which thread" in story.type("thread close paid")
    story.type("thread close her", "thread close 2")
    assert list(story.world.notebook.threads.values()) == ["Who paid him?"]
    story.type("undo")
    assert len(story.world.notebook.threads) == 2


def test_people_gather_what_is_learnt_of_them(story):
    story.type("who Mara: a smith", "who the ferryman", "who mara, owes me a knife")
    assert "1 Mara: a smith; owes me a knife 2 the ferryman" in story.type("who")
    assert "ferryman is out of the story" in story.type("who close ferryman")


def test_a_clock_fills_once(story):
    story.type("clock alarm 6", "clock cell 13 4")
    assert "alarm, 1/6" in story.type("tick alarm")
    assert "alarm, 4/6" in story.type("tick alarm 3")
    assert "alarm, 3/6" in story.type("tick alarm -1")
    assert "cell 13, 1/4" in story.type("tick cell 13")
    assert "Say which clock" in story.type("tick")
    assert "is running" in story.type("clock alarm 4")
    assert "The clock is full: alarm, 6/6" in story.type("tick alarm 9")
    assert "1 cell 13 2/4" in story.type("tick", "clock")
    assert "No clock is running" in story.type("clock close cell", "clock")
