/* The reference for what a stored value becomes when its sketch is edited. */
#include "support/sketch.h"

typedef struct {
    const Sketch *before, *after;
} Migration;

SketchPlace sketch_find(const Sketch *sketch, const SketchField *field)
{
    SketchPlace place = {0};
    for (unsigned i = 0; !place.field && i < sketch->record_count; i++) {
        place = (SketchPlace){&sketch->records[i], sketch_counterpart(&sketch->records[i], field)};
    }
    return place;
}

bool sketch_converts(const SketchType *from, const SketchType *to)
{
    if (from->kind == SKETCH_NESTED || to->kind == SKETCH_NESTED) {
        return from->kind == to->kind && from->record == to->record;
    }
    return (sketch_is_integer(from) || !to->member_count) &&
           (sketch_is_integer(to) || !from->member_count);
}

static bool crosses_nesting(const Sketch *before, const Sketch *after, SketchPlace old,
                            SketchPlace now)
{
    unsigned from = (unsigned)(old.record - before->records);
    unsigned to = (unsigned)(now.record - after->records);
    return from != to && (sketch_is_nested(before, from) || sketch_is_nested(after, from) ||
                          sketch_is_nested(before, to) || sketch_is_nested(after, to));
}

SketchPlace sketch_source(const Sketch *before, const Sketch *after, const SketchField *field)
{
    SketchPlace old = sketch_find(before, field);
    bool is_carried = old.field && sketch_converts(&old.field->type, &field->type) &&
                      !crosses_nesting(before, after, old, sketch_find(after, field));
    return is_carried ? old : (SketchPlace){0};
}

const SketchMember *sketch_member_named(const SketchType *type, const char *name)
{
    for (unsigned i = 0; i < type->member_count; i++) {
        if (strcmp(type->members[i].name, name) == 0) {
            return &type->members[i];
        }
    }
    return NULL;
}

/* A dropped flag is cleared, and a dropped member of an enum becomes `fallback`. */
static uint64_t convert_members(const SketchType *from, const SketchType *to, uint64_t old,
                                uint64_t fallback)
{
    uint64_t code = 0;
    for (unsigned i = 0; i < from->member_count; i++) {
        uint64_t value = from->members[i].value;
        if ((from->kind == SKETCH_FLAGS ? old & value : old) == value) {
            const SketchMember *successor = sketch_member_named(to, from->members[i].name);
            if (!successor && from->kind != SKETCH_FLAGS) {
                return fallback;
            }
            code |= successor ? successor->value : 0;
        }
    }
    return code;
}

static long double widen(const SketchType *type, uint64_t integer)
{
    return sketch_is_signed(type) ? (long double)(int64_t)integer : (long double)integer;
}

static long double number_of(const Sketch *sketch, const SketchType *type, uint64_t code)
{
    switch (type->kind) {
    case SKETCH_REAL:
        return sketch_real(type, (double)code);
    case SKETCH_FLOAT32:
        return sketch_float(code);
    default:
        return widen(type, sketch_integer(sketch, type, code));
    }
}

static bool code_of_integer(const Sketch *sketch, const SketchType *type, long double number,
                            uint64_t *code)
{
    if (number < widen(type, sketch_min(sketch, type)) ||
        number > widen(type, sketch_max(sketch, type))) {
        return false;
    }
    uint64_t integer = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
    *code = integer & sketch_mask(sketch_width(sketch, type));
    return widen(type, integer) == number && sketch_allows(sketch, type, *code);
}

static bool code_of(const Sketch *sketch, const SketchType *type, long double number,
                    uint64_t *code)
{
    switch (type->kind) {
    case SKETCH_REAL:
        *code = sketch_real_code(type, (double)number);
        return number >= type->real_low && number <= type->real_high;
    case SKETCH_FLOAT32:
        *code = sketch_float_code((float)number);
        return true;
    default:
        return code_of_integer(sketch, type, number, code);
    }
}

static bool convert(Migration migration, const SketchType *from, const SketchType *to,
                    uint64_t fallback, uint64_t *code);

/* Fills `to` in `out`, which holds its default. Elements that are cut off must hold their default.
 */
static bool carry(Migration migration, SketchPlace from, const SketchBits *saved, SketchPlace to,
                  SketchBits *out)
{
    const SketchBits defaults = sketch_default(migration.before, from.record);
    for (unsigned i = 0; i < sketch_elements(from.field); i++) {
        uint64_t code = sketch_read(migration.before, from.record, from.field, i, saved);
        if (i < sketch_elements(to.field)) {
            uint64_t fallback = sketch_read(migration.after, to.record, to.field, i, out);
            if (!convert(migration, &from.field->type, &to.field->type, fallback, &code)) {
                return false;
            }
            sketch_write(migration.after, to.record, to.field, i, out, code);
        } else if (code != sketch_read(migration.before, from.record, from.field, i, &defaults)) {
            return false;
        }
    }
    return true;
}

/* A nested value has only its own fields to draw on. */
static bool convert_nested(Migration migration, unsigned position, uint64_t *code)
{
    const SketchRecord *record = &migration.after->records[position];
    const SketchBits saved = {{*code}};
    SketchBits out = sketch_default(migration.after, record);
    sketch_each_field(field, record)
    {
        SketchPlace from = sketch_source(migration.before, migration.after, field);
        if (from.field && !carry(migration, from, &saved, (SketchPlace){record, field}, &out)) {
            return false;
        }
    }
    *code = out.words[0];
    return true;
}

static bool convert(Migration migration, const SketchType *from, const SketchType *to,
                    uint64_t fallback, uint64_t *code)
{
    if (from->kind == SKETCH_NESTED) {
        return convert_nested(migration, from->record, code);
    }
    if (from->member_count && from->kind == to->kind) {
        *code = convert_members(from, to, *code, fallback);
        return true;
    }
    long double number = number_of(migration.before, from, *code);
    if (sketch_is_integer(from) && to->kind == SKETCH_FLOAT32 && (float)number != number) {
        return false;
    }
    return code_of(migration.after, to, number, code);
}

bool sketch_migrate(const Sketch *before, const Sketch *after, unsigned position,
                    const SketchBits *saved, SketchBits *out)
{
    const SketchRecord *record = &after->records[position];
    *out = sketch_default(after, record);
    sketch_each_field(field, record)
    {
        SketchPlace from = sketch_source(before, after, field);
        if (from.field &&
            !carry((Migration){before, after}, from, &saved[from.record - before->records],
                   (SketchPlace){record, field}, out)) {
            return false;
        }
    }
    return true;
}
