"""The types of single values. A code is the unsigned integer that a value's bits make."""
from __future__ import annotations

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Integer:
    low: int
    high: int
    bits: int
    is_bool: bool = False

    def code_of(self, number: int) -> int:
        return number % (1 << self.bits)

    def number_of(self, code: int) -> int:
        return code - (1 << self.bits) if code > self.high else code

    def plain_default(self) -> int:
        return 0 if self.low <= 0 <= self.high else self.code_of(self.low)

    def pick(self, choice: int) -> int:
        """One of the allowed codes, for any number."""
        return self.code_of(self.low + choice % (self.high - self.low + 1))


@dataclass(frozen=True, order=True)
class Member:
    id: int
    name: str
    value: int
    was: tuple[str, ...] = ()


@dataclass(frozen=True)
class Members:
    """An enum, or flags."""
    members: tuple[Member, ...]
    bits: int
    are_flags: bool
    type_name: str | None = None  # if it stands under `types`

    def plain_default(self) -> int:
        return 0 if self.are_flags else min(member.value for member in self.members)

    def pick(self, choice: int) -> int:
        if self.are_flags:
            return sum(member.value for i, member in enumerate(self.members) if choice >> i & 1)
        return self.members[choice % len(self.members)].value

    def present_in(self, code: int) -> list[Member]:
        return [member for member in self.members
                if (code & member.value if self.are_flags else code) == member.value]

    def free_values(self) -> list[int]:
        values = [1 << i for i in range(self.bits)] if self.are_flags else range(1 << self.bits)
        return sorted(set(values) - {member.value for member in self.members})


@dataclass(frozen=True)
class Reserved:
    """Bits that may hold what the schema does not model."""
    bits: int

    def plain_default(self) -> int:
        return 0

    def pick(self, choice: int) -> int:
        return choice % (1 << self.bits)


Scalar = Integer | Members | Reserved


def convert(old: Scalar, new: Scalar, code: int, default: int) -> int | None:
    """The code that means the same in `new`, or None if that has none."""
    if isinstance(old, Integer) and isinstance(new, Integer):
        number = old.number_of(code)
        return new.code_of(number) if new.low <= number <= new.high else None
    if isinstance(old, Members) and isinstance(new, Members):
        present = {member.id for member in old.present_in(code)}
        values = [member.value for member in new.members if member.id in present]
        return sum(values) if values or new.are_flags else default
    assert old == new
    return code


def random_integer(random: Random) -> Integer:
    bits = random.choice([1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 17, 33, 64])
    if bits == 1:
        return Integer(0, 1, 1, is_bool=random.random() < 0.7)
    half = 1 << bits - 1
    return random.choice([Integer(0, 2 * half - 1, bits), Integer(0, 2 * half - 1, bits),
                          Integer(-half, half - 1, bits), Integer(1, half + 1, bits)])
