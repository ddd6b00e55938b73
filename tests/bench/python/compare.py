"""Times the generated module and its rivals, after checking that they give the same results."""

from __future__ import annotations

import random
import sys
import time
import timeit
from collections.abc import Callable
from typing import Any

import by_hand
import layout
import libraries

COUNT = 32  # records in a run, and updates in a packet
RIVALS = ("generated", "by hand", "bitstruct", "construct")


def random_update(rng: random.Random) -> layout.Update:
    def sometimes(share: float, bits: int) -> int | None:
        return rng.getrandbits(bits) if rng.random() < share else None

    update = layout.Update(sometimes(0.9, 48), sometimes(0.6, 16), sometimes(0.2, 32))
    update.SHEET_alias = None if update.SHEET is None else sometimes(0.5, 20)
    update.LOOK = sometimes(0.3, 48)
    if rng.random() < 0.2:
        update.TARGETS = list(rng.randbytes(rng.randrange(13)))
    return update


def get_all(look: Any) -> tuple[int, ...]:
    return look.sex, look.jacket, look.colour, look.weapon, look.hat, look.lean, look.level


def set_all(look: Any, row: tuple[int, ...]) -> Any:
    look.sex, look.jacket, look.colour, look.weapon, look.hat, look.lean, look.level = row
    return look


def write(updates: list[layout.Update]) -> bytes:
    writer = layout.Writer()
    for update in updates:
        layout.write_update(writer, update)
    return writer.finish()


def read(packet: bytes) -> list[layout.Update]:
    reader = layout.Reader(packet)
    return [layout.read_update(reader) for _ in range(COUNT)]


def compare(task: str, rounds: int, *runs: Callable[[], object]) -> None:
    best = [float("inf")] * len(runs)
    for _ in range(5 * rounds):
        for at, run in enumerate(runs):
            number = 10 if at < 2 else 1
            seconds = timeit.timeit(run, number=number, timer=time.process_time) / number
            best[at] = min(best[at], seconds)
    cells = [f"{1e9 * each / COUNT:.0f} ({each / best[0]:.2f})" for each in best]
    print(f"{task:16}" + "".join(f"{cell:>18}" for cell in cells))


def main(rounds: int) -> None:
    rng = random.Random(17)
    saved = [rng.randbytes(6) for _ in range(COUNT)]
    rows = [libraries.BITSTRUCT_LOOK.unpack(data) for data in saved]
    named = [dict(zip(libraries.FIELDS, row)) for row in rows]
    ours = [layout.Look.from_bytes(data) for data in saved]
    theirs = [by_hand.Look.from_bytes(data) for data in saved]
    updates = [random_update(rng) for _ in range(COUNT)]
    packet = write(updates)
    form = libraries.construct_packet(COUNT, -sum(map(layout.update_bits, updates)) % 8)
    parsed = form.parse(packet)

    tasks: list[tuple[str, object, list[Callable[[], object]]]] = [
        ("get 7 fields", rows, [
            lambda: [get_all(look) for look in ours],
            lambda: [get_all(look) for look in theirs],
        ]),
        ("set 7 fields", saved, [
            lambda: [set_all(look, row).to_bytes() for look, row in zip(ours, rows)],
            lambda: [set_all(look, row).to_bytes() for look, row in zip(theirs, rows)],
        ]),
        ("bytes to fields", rows, [
            lambda: [get_all(layout.Look.from_bytes(data)) for data in saved],
            lambda: [get_all(by_hand.Look.from_bytes(data)) for data in saved],
            lambda: [libraries.BITSTRUCT_LOOK.unpack(data) for data in saved],
            lambda: [get_all(libraries.CONSTRUCT_LOOK.parse(data)) for data in saved],
        ]),
        ("fields to bytes", saved, [
            lambda: [set_all(layout.Look(), row).to_bytes() for row in rows],
            lambda: [set_all(by_hand.Look(), row).to_bytes() for row in rows],
            lambda: [libraries.BITSTRUCT_LOOK.pack(*row) for row in rows],
            lambda: [libraries.CONSTRUCT_LOOK.build(row) for row in named],
        ]),
        ("write an update", packet, [
            lambda: write(updates),
            lambda: by_hand.write(updates),
            lambda: libraries.bitstruct_write(updates),
            lambda: form.build(parsed),
        ]),
        ("read an update", updates, [
            lambda: read(packet),
            lambda: by_hand.read(packet, COUNT),
            lambda: libraries.bitstruct_read(packet, COUNT),
            lambda: form.parse(packet) and updates,  # it has objects of its own
        ]),
    ]
    print(f"{'ns (ratio)':16}" + "".join(f"{rival:>18}" for rival in RIVALS))
    for task, expected, runs in tasks:
        for rival, run in zip(RIVALS, runs):
            if run() != expected:
                sys.exit(f"{task}: {rival} gives another result")
        compare(task, rounds, *runs)


if __name__ == "__main__":
    main(int(sys.argv[1]))
