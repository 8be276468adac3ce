"""What the player sees when the fault is the program's own."""

import traceback
from datetime import datetime

from solo import folders
from solo.text.printing import printable


def apology(fault: Exception) -> str:
    """Write the traceback to the log, and return a short message that points to it."""
    log = folders.home() / "faults.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            print(datetime.now().isoformat(timespec="seconds"), file=file)
            traceback.print_exception(fault, file=file)
        details = f"The details are in {log}."
    except OSError as error:
        details = f"The details could not be written to {log}: {error.strerror}."
    return printable(
        f"Sorry: solo has a fault of its own ({type(fault).__name__}: {fault}).\n"
        f"Any game in progress is saved up to your last answer. {details}"
    )
