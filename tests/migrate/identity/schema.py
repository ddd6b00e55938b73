"""A schema and its layout. Records, fields and members keep their ids through every edit."""
from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple
from zlib import crc32

from scalars import Reserved, Scalar

Hop = tuple[int, int]  # an id and an index
Place = tuple[Hop, ...]  # a saved record, and then each field on the way to one value


@dataclass(frozen=True)
class Nested:
    record: int


@dataclass
class Field:
    id: int
    name: str
    type: Scalar | Nested
    count: int | None = None
    default_seed: int | None = None  # picks a default, which so stays valid when the type changes
    was: tuple[str, ...] = ()

    @property
    def is_reserved(self) -> bool:
        return isinstance(self.type, Reserved)


@dataclass
class Record:
    id: int
    name: str
    fields: list[Field]
    bits: int = 1
    fills_from_msb: bool = False
    stored: bool | None = None
    was: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return (self.bits + 7) // 8

    def named_fields(self) -> list[Field]:
        return [entry for entry in self.fields if not entry.is_reserved]


class Leaf(NamedTuple):
    """One value of a record, however deep it is nested."""
    place: Place
    scalar: Scalar
    shift: int
    default: int


@dataclass
class Schema:
    version: int
    endian: Literal["little", "big"]
    records: dict[int, Record] = field(default_factory=dict)
    dropped: dict[int, list[str]] = field(default_factory=dict)

    def next_version(self) -> Schema:
        records = {record.id: replace(record, fields=[copy(entry) for entry in record.fields])
                   for record in self.records.values()}
        return Schema(self.version + 1, self.endian, records, dict(self.dropped))

    def fields(self) -> list[tuple[Record, Field]]:
        return [(record, entry) for record in self.records.values()
                for entry in record.named_fields()]

    def holders(self, record: Record) -> list[tuple[Record, Field]]:
        nested = Nested(record.id)
        return [(outer, entry) for outer, entry in self.fields() if entry.type == nested]

    def saved(self) -> list[Record]:
        """The records that are saved on their own."""
        return [record for record in self.records.values()
                if record.stored or (record.stored is None and not self.holders(record))]

    def instances(self, record: Record) -> list[Place]:
        """Every place where the record stands."""
        holders = self.holders(record)
        alone: list[Place] = [((record.id, 0),)] if record.stored or not holders else []
        return alone + [place + ((entry.id, i),) for outer, entry in holders
                        for place in self.instances(outer) for i in range(entry.count or 1)]

    def contains(self, outer: Record, inner: Record) -> bool:
        return outer is inner or any(self.contains(outer, holder)
                                     for holder, _ in self.holders(inner))

    def element_bits(self, entry: Field) -> int:
        kind = entry.type
        return self.records[kind.record].bits if isinstance(kind, Nested) else kind.bits

    def used_bits(self, record: Record) -> int:
        return sum(self.element_bits(entry) * (entry.count or 1) for entry in record.fields)

    def element_leaves(self, entry: Field) -> Iterator[Leaf]:
        """Those of one element, with the defaults that the field gives them."""
        if isinstance(entry.type, Nested):
            leaves = list(self.inner_leaves(self.records[entry.type.record]))
        else:
            leaves = [Leaf((), entry.type, 0, entry.type.plain_default())]
        for leaf in leaves:
            if entry.default_seed is not None and not isinstance(leaf.scalar, Reserved):
                choice = crc32(repr((entry.default_seed, leaf.place)).encode())
                leaf = leaf._replace(default=leaf.scalar.pick(choice))
            yield leaf

    def inner_leaves(self, record: Record) -> Iterator[Leaf]:
        offset = 0
        for entry in record.fields:
            bits = self.element_bits(entry)
            leaves = list(self.element_leaves(entry))
            for i in range(entry.count or 1):
                shift = record.bits - offset - bits if record.fills_from_msb else offset
                for place, scalar, inner_shift, default in leaves:
                    yield Leaf(((entry.id, i),) + place, scalar, shift + inner_shift, default)
                offset += bits

    def leaves(self) -> dict[Place, Leaf]:
        """Those of all saved records."""
        leaves = [leaf._replace(place=((record.id, 0),) + leaf.place)
                  for record in self.saved() for leaf in self.inner_leaves(record)]
        return {leaf.place: leaf for leaf in leaves}


def row_of(place: Place) -> int:
    return place[0][0]
