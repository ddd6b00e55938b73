"""layout.yaml as a careful person would write it by hand, with the same refusals."""

from __future__ import annotations

from operator import index

from layout import Update


class Look:
    __slots__ = ("raw",)

    def __init__(self, raw: int = 0) -> None:
        self.raw = raw

    @classmethod
    def from_bytes(cls, data: bytes) -> Look:
        if len(data) < 6:
            raise ValueError("too short")
        return cls(int.from_bytes(data[:6], "big"))

    def to_bytes(self) -> bytes:
        return self.raw.to_bytes(6, "big")

    @property
    def sex(self) -> int:
        return self.raw >> 47 & 0x1

    @sex.setter
    def sex(self, value: int) -> None:
        if not 0 <= value <= 0x1:
            raise ValueError("sex")
        self.raw = self.raw & ~(0x1 << 47) | index(value) << 47

    @property
    def jacket(self) -> int:
        return self.raw >> 39 & 0xff

    @jacket.setter
    def jacket(self, value: int) -> None:
        if not 0 <= value <= 0xff:
            raise ValueError("jacket")
        self.raw = self.raw & ~(0xff << 39) | index(value) << 39

    @property
    def colour(self) -> int:
        return self.raw >> 36 & 0x7

    @colour.setter
    def colour(self, value: int) -> None:
        if not 0 <= value <= 0x7:
            raise ValueError("colour")
        self.raw = self.raw & ~(0x7 << 36) | index(value) << 36

    @property
    def weapon(self) -> int:
        return self.raw >> 26 & 0x3ff

    @weapon.setter
    def weapon(self, value: int) -> None:
        if not 0 <= value <= 0x3ff:
            raise ValueError("weapon")
        self.raw = self.raw & ~(0x3ff << 26) | index(value) << 26

    @property
    def hat(self) -> int:
        return self.raw >> 17 & 0x1ff

    @hat.setter
    def hat(self, value: int) -> None:
        if not 0 <= value <= 0x1ff:
            raise ValueError("hat")
        self.raw = self.raw & ~(0x1ff << 17) | index(value) << 17

    @property
    def lean(self) -> int:
        return (self.raw >> 10 & 0x7f ^ 64) - 64

    @lean.setter
    def lean(self, value: int) -> None:
        if not -64 <= value <= 63:
            raise ValueError("lean")
        self.raw = self.raw & ~(0x7f << 10) | (index(value) & 0x7f) << 10

    @property
    def level(self) -> int:
        return self.raw & 0x3ff

    @level.setter
    def level(self, value: int) -> None:
        if not 0 <= value <= 0x3ff:
            raise ValueError("level")
        self.raw = self.raw & ~0x3ff | index(value)


def append(word: int, value: int | None, bits: int) -> int:
    if value is None:
        return word << 1
    if value >> bits:
        raise ValueError("too wide")
    return (word << 1 | 1) << bits | index(value)


def write_one(word: int, update: Update) -> int:
    targets = update.TARGETS
    has_rare = update.SHEET is not None or update.LOOK is not None or targets is not None
    word = append(word, update.POSITION, 48)
    if has_rare or update.HEADING is not None:
        word = append(word << 1 | 1, update.HEADING, 16) << 1 | has_rare
        if has_rare:
            word = append(word, update.SHEET, 32)
            if update.SHEET is not None:
                word = append(word, update.SHEET_alias, 20)
            word = append(word, update.LOOK, 48)
            if targets is None:
                word <<= 1
            elif len(targets) > 12:
                raise ValueError("too long")
            else:
                word = append(word, len(targets), 4) << 8 * len(targets)
                word |= int.from_bytes(bytes(targets), "big")
    else:
        word <<= 1
    return word


def write(updates: list[Update]) -> bytes:
    word = 1
    for update in updates:
        word = write_one(word, update)
    bits = word.bit_length() - 1
    return ((word ^ 1 << bits) << -bits % 8).to_bytes((bits + 7) // 8, "big")


def read_one(word: int, left: int) -> tuple[Update, int]:
    """A stream that is cut short gives a negative shift, which is a ValueError."""
    update = Update()
    left -= 1
    if word >> left & 1:
        left -= 48
        update.POSITION = word >> left & 0xFFFFFFFFFFFF
    left -= 1
    if not word >> left & 1:
        return update, left
    left -= 1
    if word >> left & 1:
        left -= 16
        update.HEADING = word >> left & 0xFFFF
    left -= 1
    if not word >> left & 1:
        return update, left
    left -= 1
    if word >> left & 1:
        left -= 33
        update.SHEET = word >> left + 1 & 0xFFFFFFFF
        if word >> left & 1:
            left -= 20
            update.SHEET_alias = word >> left & 0xFFFFF
    left -= 1
    if word >> left & 1:
        left -= 48
        update.LOOK = word >> left & 0xFFFFFFFFFFFF
    left -= 1
    if word >> left & 1:
        left -= 4
        length = word >> left & 15
        if length > 12:
            raise ValueError("too long")
        update.TARGETS = [word >> left - 8 * n & 255 for n in range(1, length + 1)]
        left -= 8 * length
    return update, left


def read(data: bytes, count: int) -> list[Update]:
    word, left = int.from_bytes(data, "big"), 8 * len(data)
    updates = []
    for _ in range(count):
        update, left = read_one(word, left)
        updates.append(update)
    return updates
