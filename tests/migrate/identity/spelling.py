"""Writes a schema as layoutc reads it. JSON is YAML too."""
import json

from scalars import Integer, Members, Reserved
from schema import Field, Nested, Record, Schema

Keys = dict[str, object]


def given(**keys: object) -> Keys:
    return {key: value for key, value in keys.items() if value not in (None, (), {})}


def spell_members(kind: Members) -> Keys:
    members = {member.name: given(value=member.value, was=member.was) for member in kind.members}
    return {"flags" if kind.are_flags else "enum": members, "bits": kind.bits}


def spell_type(schema: Schema, kind: Integer | Members | Nested) -> Keys:
    if isinstance(kind, Nested):
        return {"type": schema.records[kind.record].name}
    if isinstance(kind, Members):
        return {"type": kind.type_name} if kind.type_name else spell_members(kind)
    if kind.is_bool:
        return {"type": "bool"}
    if kind.high - kind.low + 1 == 1 << kind.bits:
        return given(bits=kind.bits, signed=kind.low < 0 or None)
    return {"range": [kind.low, kind.high], "bits": kind.bits}


def spell_default(schema: Schema, entry: Field) -> object:
    code = sum(leaf.default << leaf.shift for leaf in schema.element_leaves(entry))
    if isinstance(entry.type, Members):
        names = [member.name for member in entry.type.present_in(code)]
        return names if entry.type.are_flags else names[0]
    if isinstance(entry.type, Integer):
        return bool(code) if entry.type.is_bool else entry.type.number_of(code)
    return code


def spell_field(schema: Schema, entry: Field) -> Keys:
    if isinstance(entry.type, Reserved):
        return {"reserved": entry.type.bits}
    default = None if entry.default_seed is None else spell_default(schema, entry)
    return given(name=entry.name, **spell_type(schema, entry.type), count=entry.count,
                 default=default, was=entry.was)


def spell_record(schema: Schema, record: Record) -> Keys:
    return given(bits=record.bits, fill="msb" if record.fills_from_msb else None,
                 endian=schema.endian, stored=record.stored, was=record.was,
                 fields=[spell_field(schema, entry) for entry in record.fields])


def spell(schema: Schema, prefix: str) -> str:
    types = {entry.type.type_name: spell_members(entry.type) for _, entry in schema.fields()
             if isinstance(entry.type, Members) and entry.type.type_name}
    records = {record.name: spell_record(schema, record) for record in schema.records.values()}
    text = json.dumps(given(layoutc=1, prefix=prefix, version=schema.version,
                            dropped=schema.dropped, types=types, records=records))
    return text.replace('{"name"', '\n  {"name"').replace("]}, ", "]},\n ") + "\n"
