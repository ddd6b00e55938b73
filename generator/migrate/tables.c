/* The functions that carry enum and flag members over. Fields of the same types share one. */
#include "migrate/writer.h"

/* What the C names of a field's members start with, without the prefix. */
static const char *members_stem(Arena *arena, const Record *record, const Field *field)
{
    const NamedType *owner =
        shape_members(field_element(field)) ? field_scalar(field)->members->owner : NULL;
    return owner ? owner->def.name : text_join(arena, record->def.name, "_", field->def.name);
}

/* When the new type has no members, each old one keeps its number. */
static Value row_data(const Writer *writer, const Member *old, const Scalar *now, const char *stem)
{
    Arena *arena = writer->arena;
    const char *name = old->def.name;
    bool by_name = now->members;
    bool is_kept = by_name && member_named(now->members, name);
    const char *macro = is_kept ? text_join(arena, writer->schema->prefix, stem, "_", name) : NULL;
    return OBJECT(arena, "member row", NULL, {"name", value_text(name)},
                  {"value", value_uint(old->value)}, {"macro", value_text(macro)},
                  {"is_gone", value_bool(by_name && !is_kept)});
}

static void add_table(Writer *writer, const Step *step, const char *stem)
{
    Arena *arena = writer->arena;
    const Scalar *old = field_scalar(step->old.field);
    const Scalar *now = field_scalar(step->field);
    bool by_flag = old->kind == SCALAR_FLAGS && now->kind == SCALAR_FLAGS;
    Values rows = {0};
    vec_each(const Member, member, &old->members->by_value) {
        if (!by_flag || member_is_one_bit(member)) {
            vec_push(arena, &rows, row_data(writer, member, now, stem));
        }
    }
    const char *c_name = claim_free_name(writer, text_join(arena, writer->name, "_to_", stem));
    const char *old_stem = members_stem(arena, step->old.record, step->old.field);
    vec_push(arena, &writer->table_names, c_name);
    vec_push(arena, &writer->tables,
             OBJECT(arena, "member table", NULL, {"c_name", value_text(c_name)},
                    {"old_name", value_text(old_stem)}, {"by_flag", value_bool(by_flag)},
                    {"mask", value_uint(old->max.bits)}, {"rows", value_list(arena, rows)}));
}

const char *member_table(Writer *writer, const Record *record, const Step *step)
{
    const Scalar *old = field_scalar(step->old.field);
    const Scalar *now = field_scalar(step->field);
    if (!old->members) {
        return NULL;
    }
    bool by_name = now->members;
    bool is_needed =
        by_name ? old->kind != now->kind || old->members->fingerprint != now->members->fingerprint
                : old->kind == SCALAR_ENUM && scalar_is_constrained(old);
    if (!is_needed) {
        return NULL;
    }
    const char *key = text_format(writer->arena, "%d %llx %d %llx", (int)old->kind,
                                  (unsigned long long)old->members->fingerprint, (int)now->kind,
                                  (unsigned long long)(by_name ? now->members->fingerprint : 0));
    if (map_add(writer->arena, &writer->table_positions, key, writer->tables.count) == MAP_ABSENT) {
        add_table(writer, step, members_stem(writer->arena, record, step->field));
    }
    return writer->table_names.items[map_find(&writer->table_positions, key)];
}
