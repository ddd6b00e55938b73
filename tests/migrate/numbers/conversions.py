"""Writes random pairs of number types, and judges their migration with exact fractions."""

import math
import random
import struct
import sys
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Optional, Union

PAIRS = 300
BOUNDS = ["0", "1", "-1", "0.1", "-0.25", "85", "100", "-128", "127", "360", "1023", "25.5",
          "6.283185307179586", "-3.141592653589793", "1e-3", "1e9", "-1e18", "1e30", "1e40"]


@dataclass(frozen=True)
class Whole:
    low: int
    high: int
    bits: int

    def keys(self) -> str:
        return f"range: [{self.low}, {self.high}], bits: {self.bits}"

    def value(self, code: int) -> Optional[Fraction]:
        number = code - (code >> (self.bits - 1) << self.bits if self.low < 0 else 0)
        return Fraction(number) if self.low <= number <= self.high else None

    def near(self, value: Fraction) -> int:
        return round(value)


@dataclass(frozen=True)
class Real:
    low: str
    high: str
    bits: int

    def keys(self) -> str:
        return f"real: [{self.low}, {self.high}], bits: {self.bits}"

    def step(self) -> Fraction:
        return (Fraction(self.high) - Fraction(self.low)) / ((1 << self.bits) - 1)

    def size(self) -> Fraction:
        return max(abs(Fraction(self.low)), abs(Fraction(self.high)))

    def value(self, code: int) -> Fraction:
        return Fraction(self.low) + code * self.step()

    def near(self, value: Fraction) -> int:
        return math.floor((value - Fraction(self.low)) / self.step() + Fraction(1, 2))


@dataclass(frozen=True)
class Single:
    bits: int = 32

    def keys(self) -> str:
        return "type: float32"

    def value(self, code: int) -> Optional[Fraction]:
        number = struct.unpack("<f", struct.pack("<I", code))[0]
        return Fraction(number) if math.isfinite(number) else None

    def near(self, value: Fraction) -> int:
        return int(struct.unpack("<I", struct.pack("<f", max(-3e38, min(3e38, float(value)))))[0])


Number = Union[Whole, Real, Single]
LARGEST_SINGLE = Fraction(2**24 - 1) * 2**104


def random_type(chance: random.Random) -> Number:
    sort = chance.random()
    if sort < 0.15:
        return Single()
    if sort < 0.65:
        low, high = sorted(chance.sample(BOUNDS, 2), key=Fraction)
        return Real(low, high, chance.choice([1, 2, 8, 8, 10, 16, 24, 31, 32]))
    bits = chance.choice([2, 7, 8, 10, 25, 32, 33, 63, 64])
    least = chance.choice([0, -(1 << (bits - 1))])
    ends = [least, least + (1 << bits) - 1]
    if chance.random() < 0.5:
        ends = sorted(chance.randint(*ends) >> chance.randrange(bits) for _ in ends)
    return Whole(ends[0], ends[1], bits)


def landmarks(number: Number, chance: random.Random) -> list[Fraction]:
    """Values at which a conversion to or from this type is most likely to go wrong."""
    if isinstance(number, Single):
        return [Fraction(2**24 + 1), Fraction(1, 2**140), -Fraction(1, 2**140), Fraction(0)]
    low, high = Fraction(number.low), Fraction(number.high)
    inside = [low + (high - low) * Fraction(chance.random()) for _ in range(4)]
    if isinstance(number, Real):
        inside += [number.value(number.near(value)) + number.step() / 2 for value in inside]
    return [low, high, *inside, *(Fraction(round(value)) for value in inside)]


def probes(old: Number, new: Number, chance: random.Random) -> list[int]:
    if old.bits <= 8:
        return list(range(1 << old.bits))
    near = [old.near(value) for value in landmarks(old, chance) + landmarks(new, chance)]
    codes = [code + side for code in near for side in (-1, 0, 1)]
    return [code % (1 << old.bits) for code in codes + [chance.getrandbits(64) for _ in range(20)]]


def is_allowed(old: Number, new: Number, value: Fraction) -> bool:
    if isinstance(new, Single):
        is_exact = new.value(new.near(value)) == value
        return is_exact if isinstance(old, Whole) else abs(value) <= LARGEST_SINGLE
    is_within = Fraction(new.low) <= value <= Fraction(new.high)
    return is_within and (isinstance(new, Real) or value.denominator == 1)


def is_right(old: Number, new: Number, value: Fraction, code: int) -> bool:
    got = new.value(code)
    if got is None or got == value:
        return got is not None
    if isinstance(new, Real):
        is_plain = old.bits <= 16 and new.bits <= 16 and max(len(new.low), len(new.high)) < 4
        if is_plain and isinstance(old, Whole):
            return code == new.near(value)  # a tie goes up
        slack = new.step() / 10**9 + (new.size() / 2**54 if isinstance(old, Single) else 0)
        return abs(got - value) <= new.step() / 2 + slack
    if isinstance(new, Single) and isinstance(old, Real):
        half_step = max(Fraction(2) ** (math.frexp(float(value))[1] - 25), Fraction(1, 2**150))
        return abs(got - value) <= half_step + min(old.size(), LARGEST_SINGLE) / 2**60
    return False


def make_cases(seed: int) -> list[tuple[Number, Number, list[int]]]:
    chance = random.Random(seed)
    pairs = [(random_type(chance), random_type(chance)) for _ in range(PAIRS)]
    return [(old, new, probes(old, new, chance)) for old, new in pairs if old != new]


def write_schema(path: str, types: list[Number]) -> None:
    records = "".join(f"  R{i}: {{bits: 64, fields: [{{name: x, {number.keys()}}}]}}\n"
                      for i, number in enumerate(types))
    Path(path).write_text(f"layoutc: 1\nprefix: t_\nrecords:\n{records}")


def write(seed: int) -> None:
    cases = make_cases(seed)
    write_schema("old.yaml", [old for old, _, _ in cases])
    write_schema("new.yaml", [new for _, new, _ in cases])
    Path("codes").write_text("".join(f"{i} {code}\n" for i, case in enumerate(cases)
                                     for code in case[2]))
    calls = "".join(f"CASE({i})\n" for i in range(len(cases)))
    Path("convert.c").write_text(f"""#include "migration.h"
#include <inttypes.h>
#include <stdio.h>
#define CASE(i) case i: {{ t_old_R##i old = {{code}}; t_R##i out = {{0}}; \\
    ok = t_migrate_old_R##i(old, &out); code = out.raw; break; }}
int main(void)
{{
    int number;
    for (uint64_t code; scanf("%d %" SCNu64, &number, &code) == 2;) {{
        bool ok = false;
        switch (number) {{ {calls} }}
        printf("%d %" PRIu64 "\\n", ok, code);
    }}
}}
""")


def judge(seed: int) -> None:
    results = iter(Path("results").read_text().splitlines())
    notes = Path("notes").read_text()
    converted = 0
    for number, (old, new, codes) in enumerate(make_cases(seed)):
        for code in codes:
            ok, result = map(int, next(results).split())
            value = old.value(code)
            what = f"R{number}: {old} to {new}, code {code}: gave {ok} {result}"
            assert ok == (value is not None and is_allowed(old, new, value)), what
            if value is not None:
                assert is_right(old, new, value, result) if ok else f" R{number}.x " in notes, what
            converted += ok
    assert converted > 10 * PAIRS, converted


if __name__ == "__main__":
    {"write": write, "judge": judge}[sys.argv[1]](int(sys.argv[2]))
