"""decode.py SUBJECT prints what `layoutc decode` does. With a COUNT, it makes that many lines."""

import random
import sys

import layout


def look(line):
    return layout.Look.from_bytes(int(line).to_bytes(4, "little"))


def motion(line):
    return layout.Motion.from_bytes(bytes.fromhex(line))


def place(line):
    return layout.Place.from_bytes(bytes.fromhex(line))


def update(line):
    packet = bytes.fromhex(line)
    reader = layout.Reader(packet)
    got = layout.read_update(reader)
    text = "" if got.HEALTH is None else f"HEALTH={got.HEALTH} "
    if got.TARGET is not None:
        text += f"TARGET={got.TARGET} "
    if got.LOOK is not None:
        text += f"LOOK={got.LOOK} LOOK.Look={{{look(got.LOOK)}}} "
    return f"{text}ends at bit {8 * len(packet) - reader.bits_left} of {8 * len(packet)}"


def main():
    decode = {"Look": look, "Motion": motion, "Place": place, "update": update}[sys.argv[1]]
    if len(sys.argv) > 2:
        random.seed(1)
        for _ in range(int(sys.argv[2])):
            print(random.getrandbits(32) if decode is look else random.randbytes(8).hex())
    else:
        sys.stdout.writelines(f"{decode(line)}\n" for line in sys.stdin)


if __name__ == "__main__":
    main()
