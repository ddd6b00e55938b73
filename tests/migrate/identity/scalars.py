"""The types of single values. A code is the unsigned integer that a value's bits make."""
from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from random import Random

HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Integer:
    low: int
    high: int
    bits: int
    is_bool: bool = False
    bias: int = 0

    def code_of(self, number: int) -> int:
        return (number - self.bias) % (1 << self.bits)

    def number_of(self, code: int) -> int:
        number = code + self.bias
        return number - (1 << self.bits) if number > self.high else number

    def plain_default(self) -> int:
        return self.code_of(0 if self.low <= 0 <= self.high else self.low)

    def pick(self, choice: int) -> int:
        """One of the allowed codes, for any number."""
        return self.code_of(self.low + choice % (self.high - self.low + 1))


@dataclass(frozen=True)
class Real:
    """Fixed point if it has a step. Otherwise its codes are evenly spaced between its bounds."""
    low: int
    high: int
    bits: int
    step: Fraction | None = None

    @property
    def origin(self) -> int:
        return 0 if self.step else self.low

    @property
    def spacing(self) -> Fraction:
        return self.step or Fraction(self.high - self.low, (1 << self.bits) - 1)

    @property
    def steps(self) -> Integer:
        """How many spacings a value may lie from the origin."""
        low, high = (int((bound - self.origin) / self.spacing) for bound in (self.low, self.high))
        return Integer(low, high, self.bits)

    def code_of(self, number: Fraction | int) -> int:
        return self.steps.code_of(floor((number - self.origin) / self.spacing + HALF))

    def number_of(self, code: int) -> Fraction:
        return self.origin + self.steps.number_of(code) * self.spacing

    def plain_default(self) -> int:
        return self.code_of(0 if self.low <= 0 <= self.high else self.low)

    def pick(self, choice: int) -> int:
        return self.steps.pick(choice)


@dataclass(frozen=True, order=True)
class Member:
    id: int
    name: str
    value: int
    was: tuple[str, ...] = ()
    alias: str | None = None  # a second name, with `same_as`


@dataclass(frozen=True)
class Members:
    """An enum, or flags."""
    members: tuple[Member, ...]
    bits: int
    are_flags: bool
    type_name: str | None = None  # if it stands under `types`

    @property
    def is_signed(self) -> bool:
        return any(member.value < 0 for member in self.members)

    def code_of(self, member: Member) -> int:
        return member.value % (1 << self.bits)

    def plain_default(self) -> int:
        if self.are_flags or self.present_in(0):
            return 0
        return self.code_of(min(self.members, key=lambda member: member.value))

    def pick(self, choice: int) -> int:
        if self.are_flags:
            return sum(member.value for i, member in enumerate(self.members) if choice >> i & 1)
        return self.code_of(self.members[choice % len(self.members)])

    def present_in(self, code: int) -> list[Member]:
        return [member for member in self.members
                if (code & member.value if self.are_flags else code) == self.code_of(member)]

    def free_values(self) -> list[int]:
        low = -(1 << self.bits - 1) if self.is_signed else 0
        values = ([1 << i for i in range(self.bits)] if self.are_flags
                  else range(low, low + (1 << self.bits)))
        return sorted(set(values) - {member.value for member in self.members})


@dataclass(frozen=True)
class Reserved:
    """Bits that may hold what the schema does not model."""
    bits: int

    def plain_default(self) -> int:
        return 0

    def pick(self, choice: int) -> int:
        return choice % (1 << self.bits)


Scalar = Integer | Real | Members | Reserved


def convert(old: Scalar, new: Scalar, code: int, default: int) -> int | None:
    """The code that means the same in `new`, or None if that has none."""
    if isinstance(old, Integer) and isinstance(new, Integer):
        number = old.number_of(code)
        return new.code_of(number) if new.low <= number <= new.high else None
    if isinstance(old, Integer | Real) and isinstance(new, Real):
        value = old.number_of(code)
        return new.code_of(value) if new.low <= value <= new.high else None
    if isinstance(old, Members) and isinstance(new, Members):
        present = {member.id for member in old.present_in(code)}
        values = [new.code_of(member) for member in new.members if member.id in present]
        return sum(values) if values or new.are_flags else default
    assert old == new
    return code


def random_integer(random: Random) -> Integer:
    bits = random.choice([1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 17, 33, 64])
    if bits == 1:
        return Integer(0, 1, 1, is_bool=random.random() < 0.7)
    half = 1 << bits - 1
    kind = random.choice([Integer(0, 2 * half - 1, bits), Integer(0, 2 * half - 1, bits),
                          Integer(-half, half - 1, bits), Integer(1, half + 1, bits)])
    bias = random.choice([1, -3, 100]) if bits < 64 and random.random() < 0.2 else 0
    return Integer(kind.low + bias, kind.high + bias, bits, bias=bias)


def biased(low: int, high: int, bias: int) -> Integer:
    """In as few bits as it needs."""
    bits = max((~number if number < 0 else number).bit_length() for number in (low - bias,
                                                                               high - bias))
    return Integer(low, high, max(bits + (low < bias), 1), bias=bias)


def stepped(random: Random, low: int, high: int) -> Real:
    parts = random.choice([1, 2, 3, 4, 10, 64])
    return Real(low, high, biased(low * parts, high * parts, 0).bits, Fraction(1, parts))


def random_real(random: Random) -> Real:
    low, high = random.choice([(0, 1), (-1, 1), (-8, 7), (2, 50), (-300, -20)])
    if random.random() < 0.4:
        return stepped(random, low, high)
    return Real(low, high, random.choice([3, 8, 13]))
