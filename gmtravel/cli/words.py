"""A line typed at our own prompt, split into words.

Unlike in a POSIX shell, a backslash is an ordinary character (for Windows paths), and so is an
apostrophe inside a word (for Dixon's Star).
"""

import re
from typing import NamedTuple

_QUOTED = r"""'[^']*'|"[^"]*\""""
# Atomic groups, since Python 3.11.2 (Debian 12's) mismatches a group with a possessive `*+`.
_WORD = re.compile(
    rf"""(?P<quoted>(?>(?:{_QUOTED})+)(?!\S))
      | (?P<open>'[^']*$|(?>(?:"[^"]*"|[^\s"])*)"[^"]*$)
      | (?:"[^"]*"|[^\s"])+""",
    re.VERBOSE,
)


class Word(NamedTuple):
    text: str
    start: int
    end: int
    open: bool  # its quote is not closed yet


def scan(line: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(line):
        if found["quoted"]:
            text = "".join(part[1:-1] for part in re.findall(_QUOTED, found[0]))
        else:
            open_single = found["open"] and found[0][0] == "'"
            text = found[0][1:] if open_single else found[0].replace('"', "")
        words.append(Word(text, found.start(), found.end(), bool(found["open"])))
    return words
