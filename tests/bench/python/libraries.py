"""layout.yaml in bitstruct and in construct."""

from __future__ import annotations

import functools
from typing import Any

import bitstruct
from construct import Array, BitsInteger, BitStruct, Bitwise, Flag, If, Padding, PrefixedArray
from construct import Struct, this

from layout import Update

FIELDS = {"sex": 1, "jacket": 8, "colour": 3, "weapon": 10, "hat": 9, "lean": 7, "level": 10}
BITSTRUCT_LOOK = bitstruct.compile("u1u8u3u10u9s7u10")
CONSTRUCT_LOOK = BitStruct(
    *(name / BitsInteger(bits, signed=name == "lean") for name, bits in FIELDS.items())
)

compiled = functools.cache(bitstruct.compile)


def bitstruct_write(updates: list[Update]) -> bytes:
    """Gather a format and its values, and pack them in one call."""
    formats: list[str] = []
    values: list[int] = []

    def flag(is_set: bool) -> bool:
        formats.append("u1")
        values.append(is_set)
        return is_set

    def optional(value: int | None, form: str) -> bool:
        flag(value is not None)
        if value is not None:
            formats.append(form)
            values.append(value)
        return value is not None

    for update in updates:
        targets = update.TARGETS
        has_rare = update.SHEET is not None or update.LOOK is not None or targets is not None
        optional(update.POSITION, "u48")
        if flag(has_rare or update.HEADING is not None):
            optional(update.HEADING, "u16")
            if flag(has_rare):
                if optional(update.SHEET, "u32"):
                    optional(update.SHEET_alias, "u20")
                optional(update.LOOK, "u48")
                if flag(targets is not None):
                    formats.append("u4" + "u8" * len(targets))
                    values += [len(targets), *targets]
    return bytes(compiled("".join(formats)).pack(*values))


def bitstruct_read(data: bytes, count: int) -> list[Update]:
    position = 0

    def take(form: str, bits: int) -> Any:
        nonlocal position
        part = data[position // 8:(position + bits + 7) // 8]
        values = compiled(form).unpack_from(part, position % 8)
        position += bits
        return values

    def flag() -> Any:
        return take("u1", 1)[0]

    updates = [Update() for _ in range(count)]
    for update in updates:
        update.POSITION = take("u48", 48)[0] if flag() else None
        if flag():
            update.HEADING = take("u16", 16)[0] if flag() else None
            if flag():
                if flag():
                    update.SHEET = take("u32", 32)[0]
                    update.SHEET_alias = take("u20", 20)[0] if flag() else None
                update.LOOK = take("u48", 48)[0] if flag() else None
                if flag():
                    length = take("u4", 4)[0]
                    update.TARGETS = list(take("u8" * length, 8 * length)) if length else []
    return updates


def maybe(content: Any) -> Any:
    return Struct("present" / Flag, "content" / If(this.present, content))


CONSTRUCT_UPDATE = Struct(
    "position" / maybe(BitsInteger(48)),
    "rest" / maybe(Struct(
        "heading" / maybe(BitsInteger(16)),
        "rare" / maybe(Struct(
            "sheet" / maybe(Struct("id" / BitsInteger(32), "alias" / maybe(BitsInteger(20)))),
            "look" / maybe(BitsInteger(48)),
            "targets" / maybe(PrefixedArray(BitsInteger(4), BitsInteger(8))),
        )),
    )),
)


def construct_packet(count: int, padding: int) -> Any:
    return Bitwise(Struct("updates" / Array(count, CONSTRUCT_UPDATE), Padding(padding)))
