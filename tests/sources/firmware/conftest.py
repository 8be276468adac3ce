"""Builds the firmware and what runs it. `.ci/firmware-tools` installs the tools."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from solo import folders

FIRMWARE = folders.bundled("devices") / "firmware"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
CORE = ARDUINO / "cores/arduino"
SKETCH = FIRMWARE / "arduino/solo_dice/solo_dice.ino"
FLAGS = [
    *["-DF_CPU=16000000L", "-DARDUINO=10807", "-DDECIMAL_DIG=__DECIMAL_DIG__"],
    *["-Os", "-ffunction-sections", "-fdata-sections", "-I", CORE],
]
BOARDS = {
    "uno": ["-mmcu=atmega328p", "-I", ARDUINO / "variants/standard"],
    "mega": ["-mmcu=atmega2560", "-I", ARDUINO / "variants/mega"],
}
BOOTLOADERS = {"uno": [], "mega": [ARDUINO / "bootloaders/stk500v2/stk500boot_v2_mega2560.hex"]}
CORE_SOURCES = [
    *["main.cpp", "Print.cpp", "HardwareSerial.cpp", "HardwareSerial0.cpp", "abi.cpp"],
    *["wiring.c", "wiring_analog.c", "wiring_digital.c", "hooks.c"],
]


def require(found, what):
    if not found:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{what} is missing: run .ci/firmware-tools")
    return found


@pytest.fixture(scope="session")
def arduino(tmp_path_factory):
    """A function that gives the command to run a sketch on a simulated board."""
    require(shutil.which("avr-g++") and CORE.is_dir(), "The Arduino compiler")
    require(shutil.which("cc") and Path("/usr/include/simavr").is_dir(), "simavr")
    build = tmp_path_factory.mktemp("arduino")

    def run(*command):
        subprocess.run(command, cwd=build, check=True)

    @cache
    def core(board):
        for name in CORE_SOURCES:
            standard = "-std=gnu11" if name.endswith(".c") else "-std=gnu++11"
            output = f"{board}-{name}.o"
            run("avr-gcc", *FLAGS, *BOARDS[board], standard, "-c", CORE / name, "-o", output)
        return [f"{board}-{name}.o" for name in CORE_SOURCES]

    @cache
    def compiled(board, sketch, button):
        program = build / f"{board}-{sketch.stem}-{button:d}.elf"
        run(
            *["avr-g++", *FLAGS, *BOARDS[board], "-std=gnu++11", "-Wall", "-Wextra", "-Werror"],
            *["-Wl,--gc-sections", f"-DUSE_BUTTON={button:d}", "-include", "Arduino.h"],
            *["-o", program, "-x", "c++", sketch, "-x", "none", *core(board)],
        )
        return program

    def command(board="uno", button=False, noise=1, sketch=SKETCH):
        program = compiled(board, sketch, button)
        return [build / "board", board, program, str(noise), *BOOTLOADERS[board]]

    run("cc", "-O2", Path(__file__).with_name("board.c"), "-lsimavr", "-lelf", "-o", "board")
    return command


@pytest.fixture(scope="session")
def micropython():
    """The interpreter, and the script for it."""
    installed = Path.home() / ".cache/solo-firmware-tools/bin"
    found = shutil.which("micropython") or shutil.which("micropython", path=installed)
    return require(found, "MicroPython"), FIRMWARE / "micropython/main.py"
