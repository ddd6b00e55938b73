"""What becomes of saved values. This follows their identities, and never looks at a name."""
from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from scalars import Members, Reserved, convert
from schema import Codes, Guard, Leaf, Place, Schema, fill, row_of

TRIES = 400

Rows = dict[int, int | None]  # by saved record: its integer, or None if it could not be converted


class Fate(NamedTuple):
    """Where a value goes. One that is cut off an array names its twin in the first element."""
    place: Place
    is_cut: bool = False


def read(leaf: Leaf, row: int) -> int:
    return (row >> leaf.shift) % (1 << leaf.scalar.bits)


def pack(schema: Schema, leaves: dict[Place, Leaf], codes: Codes) -> Rows:
    rows = {record.id: 0 for record in schema.saved()}
    for place, code in codes.items():
        rows[row_of(place)] |= code << leaves[place].shift
    return dict(rows)


@dataclass
class Step:
    """From one version to the next. A value without a fate is given up."""
    before: Schema
    after: Schema
    fates: dict[Place, Fate]
    dropped_payloads: set[tuple[int, int]]  # each a variant and a member

    @cached_property
    def old_leaves(self) -> dict[Place, Leaf]:
        return self.before.leaves()

    @cached_property
    def new_leaves(self) -> dict[Place, Leaf]:
        return self.after.leaves()

    def random_rows(self, random: Random, fills_reserved: bool = True) -> Rows:
        """Valid rows of `before`. In half of them, only an array's first element is in use."""
        is_sparse = random.random() < 0.5

        def pick(leaf: Leaf) -> int:
            is_unused = ((is_sparse and any(index > 0 for _, index in leaf.place))
                         or (isinstance(leaf.scalar, Reserved) and not fills_reserved))
            return leaf.default if is_unused else leaf.scalar.pick(random.getrandbits(64))

        return pack(self.before, self.old_leaves, fill(self.old_leaves.values(), pick))

    @cached_property
    def new_members(self) -> set[int]:
        return {member.id for leaf in self.new_leaves.values() if isinstance(leaf.scalar, Members)
                for member in leaf.scalar.members}

    def is_given_up(self, guard: Guard, code: int) -> bool:
        """A payload is given up on its own, or with its member."""
        tag = self.old_leaves[guard.tag].scalar
        assert isinstance(tag, Members)
        member = tag.present_in(code)[0].id
        return ((guard.variant, member) in self.dropped_payloads
                or (guard.tag in self.fates and member not in self.new_members))

    def old_codes(self, rows: Rows) -> Codes:
        """Those of the active cases, but for the payloads that are given up."""
        leaves = (leaf for leaf in self.old_leaves.values() if rows[row_of(leaf.place)] is not None)
        codes = fill(leaves, lambda leaf: read(leaf, rows[row_of(leaf.place)] or 0))
        return {place: code for place, code in codes.items() if not any(
            self.is_given_up(guard, codes[guard.tag]) for guard in self.old_leaves[place].guards)}

    def new_codes(self, old: Codes, refused: set[int]) -> Codes:
        """Adds to `refused` the records in which a value has no code."""
        sources = {fate.place: place for place, fate in self.fates.items()
                   if place in old and not fate.is_cut}

        def converted(leaf: Leaf) -> int:
            if (source := sources.get(leaf.place)) is None:
                return leaf.default
            code = convert(self.old_leaves[source].scalar, leaf.scalar, old[source], leaf.default)
            if code is None:
                refused.add(row_of(leaf.place))
            return code or 0

        return fill(self.new_leaves.values(), converted)

    def carry(self, rows: Rows) -> Rows:
        """A value that finds no place, in an array or in the row's case, must be its default."""
        refused = {row_of(fate.place) for place, fate in self.fates.items()
                   if rows[row_of(place)] is None}
        old = self.old_codes(rows)
        new = self.new_codes(old, refused)
        for place, fate in self.fates.items():
            default = self.old_leaves[place].default
            if (fate.is_cut or fate.place not in new) and old.get(place, default) != default:
                refused.add(row_of(fate.place))
        return pack(self.after, self.new_leaves, new) | dict.fromkeys(refused)

    def strands_a_value(self, random: Random) -> bool:
        """Whether one has moved to a case that none of many rows arrive in."""
        seen: set[Place] = set()
        arrived: set[Place] = set()
        for _ in range(TRIES):
            old = self.old_codes(self.random_rows(random))
            new = self.new_codes(old, set())
            seen |= old.keys() & self.fates.keys()
            arrived |= {place for place in seen if place in old and self.fates[place].place in new}
        return arrived != seen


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
