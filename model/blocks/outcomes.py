"""A scenario's own names for the two outcomes of a reading."""

from typing import Annotated

from msgspec import Meta

from .checks import check_type
from .fields import Block

MAX_OUTCOME_NAME = 24
_Name = Annotated[str, Meta(max_length=MAX_OUTCOME_NAME)]


class Outcomes(Block, frozen=True):
    """What to call a 1 and a 0. Without a plural, the name serves for several, as "heads" does."""

    one: _Name = ""
    ones: _Name = ""
    zero: _Name = ""
    zeros: _Name = ""

    def __post_init__(self) -> None:
        for field in self.__struct_fields__:
            check_type(field, getattr(self, field), str)
        for singular in (True, False):
            if self.name(1, singular).casefold() == self.name(0, singular).casefold():
                raise ValueError("the two outcomes need different names")

    def given(self, bit: int, singular: bool) -> str:
        """The user's name for an outcome, on one line. Empty if there is none."""
        names = (self.one, self.ones) if bit else (self.zero, self.zeros)
        first, second = (" ".join(name.split()) for name in (names if singular else names[::-1]))
        return first or second

    def name(self, bit: int, singular: bool) -> str:
        return self.given(bit, singular) or ("zero", "one")[bit] + "s" * (not singular)


UNNAMED = Outcomes()
