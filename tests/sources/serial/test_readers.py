"""Each reader with no port: fed whole, byte by byte, in any pieces, and with noise."""

import hashlib
import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.dice.notation import Dice, Throw
from solo.sources.serial.byte_reader import ByteReader
from solo.sources.serial.health import HealthTests, Unhealthy
from solo.sources.serial.line_reader import LineReader
from solo.sources.serial.profile import Profile, load_profile
from solo.sources.serial.reader import Problem, Waiting
from solo.sources.serial.solo_reader import SoloReader
from solo.sources.tray import Part

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
pieces = st.sampled_from([1, 100_000]) | st.integers(2, 40)
D6, TWO_D20 = Dice(1, 6), Dice(2, 20)
GOOD = random.Random(0).randbytes(8192)


def hear(reader, data=b"", now=1.0, piece=100_000):
    parts = [data[at : at + piece] for at in range(0, len(data), piece)] or [b""]
    return [act for part in parts for act in reader.hear(part, now)]


def faces(acts):
    return [act.faces for act in acts if isinstance(act, Throw)]


def troubles(acts):
    return " ".join(act.message for act in acts if isinstance(act, Problem))


def asked_solo(dice=TWO_D20):
    reader = SoloReader(first_id=70)
    reader.ask(dice, 1)
    assert hear(reader) == [b"HELLO\n"]
    assert hear(reader, b"SOLO 1 Bones\n") == [b"ROLL 70 %d %d\n" % (dice.count, dice.sides)]
    return reader


def asked_die(dice, sides=20, in_a_row=False, **fields):
    reader = LineReader(Profile("die", "Die", "lines", sides=sides, **fields), in_a_row)
    reader.ask(dice, 1)
    return reader


def asked_generator(dice, profile="bytes"):
    reader = ByteReader(load_profile(profile))
    reader.ask(dice, 0)
    return reader


class TestSolo:
    @seeded
    @given(st.binary(max_size=300), st.sampled_from([b"\n", b"\r\n"]), pieces)
    def test_the_answer_is_found_among_noise_and_stale_answers(self, noise, end, piece):
        lines = [noise, b"ROLLED 69 1 1", b"ROLLED 700 2 2", b"ROLLED 70 17 4", b"ROLLED 70 3 3"]
        acts = hear(asked_solo(), end.join([*lines, b""]), piece=piece)
        assert acts == [Throw(21, (17, 4), "device Bones")]

    def test_an_answer_with_a_garbled_byte_is_no_roll(self):
        answer = b"ROLLED 70 17 14\n"
        for at, damage in product(range(len(answer)), set(range(256)) - set(b" \t\r\n0123456789")):
            damaged = answer[:at] + bytes([damage]) + answer[at + 1 :]
            assert damaged == answer or not faces(hear(asked_solo(), damaged))

    @pytest.mark.parametrize("answer", ["0 5", "21 5", "5", "5 5 5", "", "+5 5", "1_0 5", "٣ 5"])
    def test_a_wrong_answer_is_reported_and_asked_for_afresh(self, answer):
        reader = asked_solo()
        assert "not a throw of 2d20" in troubles(hear(reader, f"ROLLED 70 {answer}\n".encode()))
        assert hear(reader, b"ROLLED 70 5 5\n") == []
        assert hear(reader, now=3.5) == [b"ROLL 71 2 20\n"]

    def test_half_a_line_is_not_finished_by_what_comes_much_later(self):
        reader = asked_solo()
        hear(reader, b"WAIT 70\nROLLED 70 5 1")
        assert faces(hear(reader, b"7\n", now=9)) == []

    def test_an_endless_line_is_dropped_whole(self):
        line = b"ROLLED 70 1" + b" " * 20_000 + b"1\nROLLED 70 2 2\n"
        assert faces(hear(asked_solo(), line, piece=999)) == [(2, 2)]

    def test_a_silent_device_gets_three_hellos_and_nine_seconds(self):
        reader = SoloReader(1)
        reader.ask(D6, 0)
        acts = {now: acts for now in range(9) if (acts := hear(reader, now=now))}
        assert acts == {0: [b"HELLO\n"], 2: [b"HELLO\n"], 8: [b"HELLO\n"]}
        assert "does not answer" in troubles(hear(reader, now=9))

    def test_a_device_that_is_running_gets_hello_again_and_again_for_four_seconds(self):
        reader = SoloReader(1)
        reader.ask(D6, 0)
        hear(reader, b"booting\n", now=0)
        assert [hear(reader, now=now) for now in (0.5, 1, 2, 3.9)] == [[b"HELLO\n"]] * 4
        assert "not the solo protocol" in troubles(hear(reader, now=4))

    def test_a_device_that_falls_silent_may_have_restarted_and_is_given_peace(self):
        reader = asked_solo()
        assert [now for now in range(2, 14) if b"HELLO\n" in hear(reader, now=now)] == [5, 7, 13]

    def test_answers_to_repeated_hellos_do_not_roll_twice(self):
        assert hear(asked_solo(), b"SOLO 1 Bones\nSOLO 1 Bones\n") == []

    def test_a_waiting_device_has_no_time_limit(self):
        reader = asked_solo()
        assert hear(reader, b"WAIT 70\n") == [Waiting()]
        assert hear(reader, now=86_400) == []

    def test_a_device_that_restarts_while_waiting_is_asked_again(self):
        acts = hear(asked_solo(), b"WAIT 70\nSOLO 1 Bones\n")
        assert acts[1:] == [b"CANCEL 70\n", b"ROLL 71 2 20\n"]

    def test_a_late_answer_still_counts(self):
        reader = asked_solo()
        assert "does not answer" in troubles(hear(reader, now=5))
        assert faces(hear(reader, b"ROLLED 70 1 2\n", now=6)) == [(1, 2)]

    def test_a_later_protocol_is_not_spoken_to(self):
        reader = SoloReader(1)
        reader.ask(D6, 0)
        trouble, hello = hear(reader, b"SOLO 2 Next\n")
        assert "version 2" in trouble.message
        assert hello == b"HELLO\n"

    def test_a_device_cannot_send_codes_to_the_terminal(self):
        reader = asked_solo()
        complaint = troubles(hear(reader, b"SOLO 1 \x1b[2Jx\x07\nERROR 70 \x1b]0;y\x07\n"))
        assert (reader.name + complaint).isprintable()


class TestLines:
    BOOT = (
        b"ets Jul 29 2019 12:21:46\r\nrst:0x1 (POWERON_RESET),boot:0x13\r\nclock div:1\r\n"
        b"\xfe\x00\x9c3\r\nBattery: 4\r\nwait 2sec\r\n"
    )

    @seeded
    @given(pieces)
    def test_faces_are_found_among_logs_and_totals(self, piece):
        data = self.BOOT + b"Dice 1: 17\r\nTotal: 17\r\n\r\n5\r\n9\r\n"
        assert faces(hear(asked_die(TWO_D20), data, piece=piece)) == [(17, 5)]

    @pytest.mark.parametrize("piece", [7, 4096])
    def test_random_bytes_are_never_a_roll(self, piece):
        reader = asked_die(Dice(1, 20))
        # This much noise holds lines that are a bare number.
        assert faces(hear(reader, random.Random(1).randbytes(500_000), piece=piece)) == []
        assert "noise" in troubles(hear(reader, now=5))
        assert faces(hear(reader, b"\n4\n", now=6)) == [(4,)]

    def test_noise_at_boot_is_forgiven_once_text_follows(self):
        reader = asked_die(D6)
        hear(reader, self.BOOT)
        assert hear(reader, now=100) == []

    def test_an_unreadable_roll_is_pointed_out_once(self):
        reader = asked_die(D6)
        (hint,) = hear(reader, b"ready\nW=4\nW=2\n", now=10)
        assert '"W=4"' in hint.hint

    def test_noise_with_no_line_ends_is_reported(self):
        reader = asked_die(D6)
        hear(reader, b"\x00\xf8\x80" * 5)
        assert "9600 baud" in troubles(hear(reader, now=5))

    @pytest.mark.parametrize("cut", range(1, 10))
    def test_a_line_that_began_before_the_roll_is_dropped(self, cut):
        reader, line = asked_die(None), b"Dice: 17\n"
        hear(reader, b"3\n" + line[:cut])
        reader.ask(Dice(1, 20), 1)
        assert faces(hear(reader, line[cut:] + b"12\n")) == [(12,)]

    def test_a_line_cut_short_by_opening_the_port_is_dropped(self):
        assert faces(hear(asked_die(Dice(1, 20)), b"7\nDice: 12\n", now=0.01)) == [(12,)]

    def test_a_label_may_come_long_before_its_number(self):
        reader = asked_die(Dice(1, 20))
        hear(reader, b"Dice: ")
        assert faces(hear(reader, b"17\n", now=9)) == [(17,)]

    @pytest.mark.parametrize("face", [7, -1])
    def test_a_face_out_of_range_is_reported_and_not_wrapped(self, face):
        acts = hear(asked_die(D6, sides=6), b"Dice: %d\nDice: 2\n" % face)
        assert f"showed {face}," in troubles(acts)
        assert faces(acts) == [(2,)]

    def test_only_a_throw_renews_the_patience_for_a_die_rolled_by_hand(self):
        reader = LineReader(load_profile("lines").with_sides(6), patience=8)
        reader.ask(Dice(3, 6), 0)
        assert not troubles(hear(reader, b"4\n", now=7) + hear(reader, b"battery 87\n", now=14))
        assert "No roll came" in troubles(hear(reader, now=15))

    def test_other_dice_are_made_from_the_devices(self):
        acts = hear(asked_die(Dice(1, 20), sides=6), b"5\n1\n3\n")
        assert acts == [
            *[Part(D6, Throw(face, (face,), "device d6")) for face in (5, 1, 3)],
            Throw(7, (7,), "device d6", "made from d6: 5, 1, 3"),
        ]

    def test_a_flood_of_sixes_is_stopped_and_spoils_no_later_roll(self):
        # 6**14 is the first power of six above 20 thousand million.
        reader = asked_die(Dice(1, 20), sides=6)
        acts = hear(reader, b"6\n" * 500)
        assert sum(isinstance(act, Part) for act in acts) == 14
        assert "shows 6 every time" in troubles(acts)
        reader.ask(D6, 1)
        assert faces(hear(reader, b"6\n6\n2\n5\n")) == [(5,)]

    def test_a_long_run_of_sixes_that_finishes_dice_is_taken(self):
        assert faces(hear(asked_die(Dice(20, 3), sides=6), b"6\n" * 20)) == [(3,) * 20]

    @pytest.mark.parametrize(("in_a_row", "second"), [(False, []), (True, [(5,)])])
    def test_a_spare_face_serves_only_rolls_asked_for_in_a_row(self, in_a_row, second):
        reader = asked_die(D6, 6, in_a_row)
        assert faces(hear(reader, b"3\n5\n")) == [(3,)]
        reader.ask(D6, 1)
        assert faces(hear(reader)) == second

    def test_a_trigger_is_sent_for_each_throw_and_has_a_time_limit(self):
        reader = asked_die(TWO_D20, trigger="r")
        assert not reader.by_hand
        assert [hear(reader), hear(reader), hear(reader, b"4\n")[1:]] == [[b"r"], [], [b"r"]]
        assert "no roll" in troubles(hear(reader, now=8))


class TestBytes:
    @seeded
    @given(pieces)
    def test_a_die_is_made_from_the_bytes_in_order(self, piece):
        # 252 to 255 are past the last whole run of six, so 253 leaves 1 of 4: 1 * 256 + 9 = 265.
        data = bytes([0, 5, 6, 251, 253, 9]) + GOOD[:600]
        acts = hear(asked_generator(Dice(5, 6)), data, piece=piece)
        assert faces(acts) == [(1, 6, 1, 6, 265 % 6 + 1)]

    def test_nothing_is_used_before_a_window_has_passed_and_no_byte_twice(self):
        reader = asked_generator(Dice(2, 256))
        assert hear(reader, GOOD[:511]) == []
        assert faces(hear(reader, GOOD[511:600])) == [(GOOD[0] + 1, GOOD[1] + 1)]
        reader.ask(Dice(1, 256), 1)
        assert not reader.listening
        assert faces(hear(reader)) == [(GOOD[2] + 1,)]

    def test_a_onerng_is_drained_started_and_hashed(self):
        reader = asked_generator(Dice(64, 256), "onerng")
        assert hear(reader, bytes(100), now=0.1) == []
        assert hear(reader, now=0.3) == hear(reader, now=0.9) == [b"cmd0\ncmdO\n"]
        digests = hashlib.sha256(GOOD[:64]).digest() + hashlib.sha256(GOOD[64:128]).digest()
        assert faces(hear(reader, GOOD[:600])) == [tuple(byte + 1 for byte in digests)]

    def test_a_silent_generator_is_not_held_in_a_bootloader_by_its_start(self):
        reader = ByteReader(Profile("mine", "Mine", "bytes", start="go"))
        reader.ask(D6, 0)
        acts = {now: acts for now in range(10) if (acts := hear(reader, now=now))}
        assert acts == {0: [b"go"], 2: [b"go"], 8: [b"go"]}

    def test_a_trickle_counts_as_silence(self):
        reader = asked_generator(D6)
        acts = [act for now in range(6) for act in hear(reader, GOOD[now : now + 1], now)]
        assert "few bytes or none" in troubles(acts)

    def test_after_a_failure_one_good_window_is_not_enough(self):
        reader = asked_generator(D6)
        with pytest.raises(Unhealthy):
            hear(reader, bytes(7))
        reader.connect(1)
        reader.ask(D6, 1)
        assert hear(reader, GOOD[:4000]) == []
        assert len(faces(hear(reader, GOOD[4000:]))) == 1


class TestHealth:
    SPREAD = bytes(range(1, 256)) * 3

    @staticmethod
    def passed(data, piece):
        tests = HealthTests()
        starts = range(0, len(data), piece)
        return [window for at in starts for window in tests.feed(data[at : at + piece])]

    @seeded
    @given(st.integers(0, 600), pieces)
    def test_seven_equal_bytes_fail_anywhere_and_six_do_not(self, at, piece):
        assert self.passed(self.SPREAD[:at] + bytes(6) + self.SPREAD[at:], piece)
        with pytest.raises(Unhealthy, match="7 times in a row"):
            self.passed(self.SPREAD[:at] + bytes(7) + self.SPREAD[at:], piece)

    def test_the_start_of_a_stuck_run_is_never_released(self):
        assert self.passed(self.SPREAD[:511] + bytes(6), 1) == []

    def test_a_windows_first_byte_may_come_25_times_and_not_26(self):
        assert self.passed(b"\x00\x01" * 25 + self.SPREAD, 1)
        with pytest.raises(Unhealthy, match="too often"):
            self.passed(b"\x00\x01" * 26 + self.SPREAD, 1)

    def test_text_fails(self):
        with pytest.raises(Unhealthy, match="text"):
            self.passed(GOOD.hex().encode(), 512)

    def test_two_megabytes_of_good_bytes_pass(self):
        assert len(self.passed(random.Random(2).randbytes(2**21 + 6), 1024)) == 4096
