"""Builds the firmware and what runs it. `.ci/firmware-tools` installs the tools."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from solo import folders

FIRMWARE = folders.bundled("devices") / "firmware"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
CORE = ARDUINO / "cores/arduino"
UNO = [
    *["-mmcu=atmega328p", "-DF_CPU=16000000L", "-DARDUINO=10807", "-DDECIMAL_DIG=__DECIMAL_DIG__"],
    *["-Os", "-ffunction-sections", "-fdata-sections"],
    *["-I", CORE, "-I", ARDUINO / "variants/standard"],
]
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
def uno(tmp_path_factory):
    """A function that gives the command to run the sketch on a simulated board."""
    require(shutil.which("avr-g++") and CORE.is_dir(), "The Arduino compiler")
    require(shutil.which("cc") and Path("/usr/include/simavr").is_dir(), "simavr")
    build = tmp_path_factory.mktemp("arduino")

    def run(*command):
        subprocess.run(command, cwd=build, check=True)

    run("cc", "-O2", Path(__file__).with_name("uno.c"), "-lsimavr", "-lelf", "-o", "uno")
    for name in CORE_SOURCES:
        standard = "-std=gnu11" if name.endswith(".c") else "-std=gnu++11"
        run("avr-gcc", *UNO, standard, "-c", CORE / name, "-o", f"{name}.o")
    for button in (0, 1):
        run(
            *["avr-g++", *UNO, "-std=gnu++11", "-Wall", "-Wextra", "-Werror", "-Wl,--gc-sections"],
            *[f"-DUSE_BUTTON={button}", "-include", "Arduino.h", "-o", f"{button}.elf"],
            *["-x", "c++", FIRMWARE / "arduino/solo_dice/solo_dice.ino", "-x", "none"],
            *[f"{name}.o" for name in CORE_SOURCES],
        )
    return lambda button=False, noise=1: [build / "uno", build / f"{button:d}.elf", str(noise)]


@pytest.fixture(scope="session")
def micropython():
    """The interpreter, and the script for it."""
    installed = Path.home() / ".cache/solo-firmware-tools/bin"
    found = shutil.which("micropython") or shutil.which("micropython", path=installed)
    return require(found, "MicroPython"), FIRMWARE / "micropython/main.py"
