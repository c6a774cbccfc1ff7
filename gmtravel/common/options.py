"""Marks that make a field or a parameter an option, with no knowledge of the command line.

    skill: Annotated[int, Option("The astrogator's level.")] = 3

gives `--skill`, checked by the same type that checks `skill:` on a ship's sheet.
"""


class Option:
    """Typed after a flag, which is the field's own name unless `flag` gives another.

    A `bool` takes no value. With `repeat`, the field is a tuple of each value given.
    """

    def __init__(
        self, help: str, metavar: str = "", *, flag: str = "", short: str = "", repeat: bool = False
    ) -> None:
        self.help = help
        self.metavar = metavar
        self.flag = flag
        self.short = short
        self.repeat = repeat


class Argument(Option):
    """Typed by position. With `repeat`, it takes all the words that are left."""


class Secret:
    """Marks a field that the players do not know. For them, it keeps its default."""
