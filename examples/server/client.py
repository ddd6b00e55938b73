"""Prints the packets that `server FILE` saved. It knows only the schema and those bytes.

    layoutc generate schema/game.yaml -o . --target python
    python3 client.py FILE
"""
import sys
from collections.abc import Iterator
from pathlib import Path

import game

ID_BITS = 8
GOODS = {goods.value: goods.name for goods in game.Goods}


def packets(capture: bytes) -> Iterator[bytes]:
    """Each packet follows a byte that gives its size."""
    start = 0
    while start < len(capture):
        end = start + 1 + capture[start]
        if end > len(capture):
            raise ValueError("the last packet is cut short")
        yield capture[start + 1:end]
        start = end


def describe(update: game.Update) -> Iterator[str]:
    if update.POSITION is not None:
        position = game.Position.from_raw(update.POSITION)
        yield f"at {position.x},{position.y}"
    if update.LOOK is not None:
        yield game.Look.from_raw(update.LOOK).faction.name
    if update.LOOK_bounty is not None:
        yield f"bounty={update.LOOK_bounty}"
    if update.HEALTH is not None:
        yield f"health={game.Health.from_raw(update.HEALTH).percent}"
    if update.CARGO is not None:
        yield "cargo:"
        yield from (GOODS.get(item, "unknown") for item in update.CARGO)


def receive(packet: bytes) -> None:
    """A packet is a run of entity ids, each followed by its update."""
    print(f"a packet of {len(packet)} bytes")
    reader = game.Reader(packet)
    while reader.bits_left >= ID_BITS:
        entity = reader.read_bits(ID_BITS)
        print(f"  entity {entity}:", *describe(game.read_update(reader)))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: client.py FILE")
    try:
        for packet in packets(Path(sys.argv[1]).read_bytes()):
            receive(packet)
    except (OSError, ValueError) as error:
        sys.exit(f"client: {error}")


if __name__ == "__main__":
    main()
