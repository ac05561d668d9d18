"""Times of day as people type them."""

import re
from datetime import time

from rules.base.refusal import Refusal
from rules.base.wording import quoted

CLOCK_TIME = re.compile(r"\b(\d\d?)(?:[:.](\d\d))? ?([ap])\.?m\b\.?|\b(\d\d?)(?:[:.h](\d\d)|h)\b")


def read_clock_time(found: re.Match[str]) -> time:
    half = found[3]
    hour, minute = (int(part or 0) for part in (found.group(1, 2) if half else found.group(4, 5)))
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        raise Refusal(f"{quoted(found[0])} isn't a time of day. Write it as 19:00 or 7pm.")
    return time(hour % 12 + (12 if half == "p" else 0) if half else hour, minute)
