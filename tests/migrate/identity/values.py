"""What becomes of saved values. This follows their identities, and never looks at a name."""
from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from scalars import Reserved, convert
from schema import Leaf, Place, Schema, row_of

Rows = dict[int, int | None]  # by saved record: its integer, or None if it could not be converted


class Fate(NamedTuple):
    """Where a value goes. One that is cut off an array names its twin in the first element."""
    place: Place
    is_cut: bool = False


def read(leaf: Leaf, row: int) -> int:
    return (row >> leaf.shift) % (1 << leaf.scalar.bits)


@dataclass
class Step:
    """From one version to the next. A value without a fate is given up."""
    before: Schema
    after: Schema
    fates: dict[Place, Fate]

    @cached_property
    def old_leaves(self) -> dict[Place, Leaf]:
        return self.before.leaves()

    @cached_property
    def new_leaves(self) -> dict[Place, Leaf]:
        return self.after.leaves()

    def random_rows(self, random: Random, fills_reserved: bool = True) -> Rows:
        """Valid rows of `before`. In half of them, only an array's first element is in use."""
        is_sparse = random.random() < 0.5
        rows = {record.id: 0 for record in self.before.saved()}
        for place, leaf in self.old_leaves.items():
            is_unused = ((is_sparse and any(index for _, index in place))
                         or (isinstance(leaf.scalar, Reserved) and not fills_reserved))
            code = leaf.default if is_unused else leaf.scalar.pick(random.getrandbits(64))
            rows[row_of(place)] |= code << leaf.shift
        return dict(rows)

    def carry(self, rows: Rows) -> Rows:
        codes = {place: leaf.default for place, leaf in self.new_leaves.items()}
        refused = set()
        for place, fate in self.fates.items():
            old, new = self.old_leaves[place], self.new_leaves[fate.place]
            row = rows[row_of(place)]
            if row is None or (fate.is_cut and read(old, row) != old.default):
                refused.add(row_of(fate.place))
            elif not fate.is_cut:
                code = convert(old.scalar, new.scalar, read(old, row), new.default)
                if code is None:
                    refused.add(row_of(fate.place))
                else:
                    codes[fate.place] = code
        carried = {record.id: 0 for record in self.after.saved()}
        for place, code in codes.items():
            carried[row_of(place)] |= code << self.new_leaves[place].shift
        return {record: None if record in refused else row for record, row in carried.items()}


def carry_through(steps: list[Step], rows: Rows) -> Rows:
    for step in steps:
        rows = step.carry(rows)
    return rows


def is_fed(steps: list[Step], record: int) -> bool:
    """Whether any value from before the steps ends up in this record."""
    places = set(steps[0].old_leaves)
    for step in steps:
        places = {step.fates[place].place for place in places if place in step.fates}
    return any(row_of(place) == record for place in places)
