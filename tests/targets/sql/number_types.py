"""Converts between random types of numbers in the database, and in target `history`."""
import subprocess
import sys
from pathlib import Path

from calls import Library, as_words, functions_in
from conversions import Number, Whole, make_cases
from database import Database, Values, literals
from schema import Record
from stored import COLUMN_BITS, signed

PAIRS = 150


def write_schema(path: Path, name: str, version: int, number: Number) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"layoutc: 1\nprefix: {name}_\nversion: {version}\n"
                    f"records: {{R: {{bits: 64, fields: [{{name: x, {number.keys()}}}]}}}}\n"
                    f"storage: {{{name}: {{version: v, columns: {{r: R}}}}}}\n")


def generate(layoutc: str, dialect: str, name: str, old: Number, new: Number) -> bool:
    """False if layoutc says that SQL cannot do it exactly."""
    write_schema(Path(f"{name}.released/1.yaml"), name, 1, old)
    write_schema(Path(f"{name}.yaml"), name, 2, new)
    result = subprocess.run([layoutc, "generate", f"{name}.yaml", "-o", ".", "--target", "c",
                             "--target", "history", "--target", dialect],
                            capture_output=True, text=True)
    may_refuse = not isinstance(old, Whole) or not isinstance(new, Whole)
    is_refused = may_refuse and "[target-requirement]" in result.stderr
    assert not result.returncode or is_refused, result.stderr
    return not result.returncode


def main(layoutc: str, database: Database) -> None:
    cases = {f"n{i}": case for i, case in enumerate(make_cases(1)[:PAIRS])
             if generate(layoutc, database.dialect, f"n{i}", *case[:2])}
    assert len(cases) > PAIRS // 2, f"only {len(cases)} pairs have a script"
    headers = {name: Path(f"{name}_history.h") for name in cases}
    functions = {name: functions_in(header, f"{name}_")[f"{name}_upgrade_R"]
                 for name, header in headers.items()}
    library = Library("numbers", list(headers.values()), list(functions.values()))
    record = Record(0, "R", [], COLUMN_BITS)

    def upgraded(name: str, code: int) -> Values:
        made = library.call(functions[name], [as_words(1), as_words(code)], record)
        return (2, signed(int.from_bytes(made, "little"))) if made else (1, signed(code))

    for name, (old, new, codes) in cases.items():
        values = ", ".join(f"({literals((i, 1, signed(code)))})" for i, code in enumerate(codes))
        database.run(f"CREATE TABLE {name} (id INT, v INT, r BIGINT);\n"
                     f"INSERT INTO {name} VALUES {values};\n"
                     + Path(f"{name}_upgrade.{database.dialect}.sql").read_text())
        rows = database.select(f"SELECT v, r FROM {name} ORDER BY id;")
        for code, row in zip(codes, rows, strict=True):
            wanted = upgraded(name, code)
            assert row == wanted, f"{name}: {old} to {new} makes {row} of {code}, not {wanted}"
    print(f"{len(cases)} of {PAIRS} pairs have a script")


if __name__ == "__main__":
    main(sys.argv[1], Database(sys.argv[2], sys.argv[3:]))
