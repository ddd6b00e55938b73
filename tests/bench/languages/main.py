"""Prints the nanoseconds of each operation on a schema of shapes.sh."""

import dataclasses
import sys
import time
from collections.abc import Callable

from game import Entity1, Reader, Update, Writer, read_update, write_update

BATCH = 20


def nanoseconds(operation: Callable[[], object], calls: int = BATCH) -> int:
    best, end = sys.maxsize, time.process_time() + 0.1
    while time.process_time() < end:
        start = time.process_time_ns()
        for _ in range(calls):
            operation()
        best = min(best, time.process_time_ns() - start)
    return best // calls


def codec(update: Update) -> tuple[int, int]:
    def write() -> bytes:
        writer = Writer()
        for _ in range(BATCH):
            write_update(writer, update)
        return writer.finish()

    def read() -> None:
        reader = Reader(packet)
        for _ in range(BATCH):
            read_update(reader)

    packet = write()
    return nanoseconds(write, 1) // BATCH, nanoseconds(read, 1) // BATCH


def access() -> float:
    record.mana = 1
    return record.mana


record = Entity1()
data = record.to_bytes()
print(
    nanoseconds(access),
    nanoseconds(lambda: Entity1.from_bytes(data)),
    nanoseconds(lambda: str(record)),
    *codec(Update(P0=5)),
    *codec(Update(**{field.name: 5 for field in dataclasses.fields(Update)})),
)
