/* The reference for what a stored value becomes when its sketch is edited. */
#include "support/sketch.h"

#include <math.h>

typedef struct {
    const Sketch *before, *after;
} Migration;

static const char *first_name(const SketchField *field)
{
    return field->was[0] ? field->was : field->name;
}

const SketchField *sketch_counterpart(const SketchRecord *record, const SketchField *field)
{
    sketch_each_field(other, record)
    {
        if (strcmp(first_name(other), first_name(field)) == 0) {
            return other;
        }
    }
    return NULL;
}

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
    if (sketch_has_parts(from) || sketch_has_parts(to)) {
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

/* A migration takes a bound as the decimal that is written. */
static long double as_written(double bound)
{
    char text[32];
    snprintf(text, sizeof text, "%.16g", bound);
    return strtold(text, NULL);
}

static long double span_of(const SketchType *type)
{
    return as_written(type->real_high) - as_written(type->real_low);
}

static long double number_of(const Sketch *sketch, const SketchType *type, uint64_t code)
{
    switch (type->kind) {
    case SKETCH_REAL:
        return sketch_real(type, (double)code);
    case SKETCH_STEP:
        return widen(type, sketch_integer(sketch, type, code)) * type->numerator /
               type->denominator;
    case SKETCH_WRAP:
        return as_written(type->real_low) + ldexpl(span_of(type) * code, -(int)type->bits);
    case SKETCH_FLOAT64:
        return sketch_double(code);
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
    *code = sketch_code(sketch, type, integer);
    return widen(type, integer) == number && sketch_allows(sketch, type, *code);
}

/* A migration works with exact fractions, which a long double can miss by a few of its last bits.
 */
static long double settled(long double steps)
{
    long double halves = roundl(2 * steps);
    return fabsl(2 * steps - halves) <= 0x1p-28L ? halves / 2 : steps;
}

/* Whatever the type's `round`, a migration takes the nearest step, and halfway goes up. */
static uint64_t nearest_code(const Sketch *sketch, const SketchType *type, long double steps)
{
    return sketch_code(sketch, type, (uint64_t)(int64_t)floorl(steps + 0.5L));
}

static bool code_of_steps(const Sketch *sketch, const SketchType *type, long double number,
                          uint64_t *code)
{
    long double steps = settled(number * type->denominator / type->numerator);
    if (steps < (long double)type->low || steps > (long double)type->high) {
        return false;
    }
    *code = nearest_code(sketch, type, steps);
    return true;
}

static uint64_t code_of_angle(const Sketch *sketch, const SketchType *type, long double number)
{
    long double span = span_of(type);
    long double angle = fmodl(number, span) - as_written(type->real_low);
    long double steps = settled(ldexpl(angle / span, (int)type->bits));
    return nearest_code(sketch, type, steps);
}

static bool code_of(const Sketch *sketch, const SketchType *type, long double number,
                    uint64_t *code)
{
    switch (type->kind) {
    case SKETCH_REAL:
        *code = sketch_real_code(sketch, type, (double)number);
        return number >= type->real_low && number <= type->real_high;
    case SKETCH_WRAP:
        *code = code_of_angle(sketch, type, number);
        return true;
    case SKETCH_STEP:
        return code_of_steps(sketch, type, number, code);
    case SKETCH_FLOAT64:
        *code = sketch_double_code((double)number);
        return (double)number == number;
    case SKETCH_FLOAT32:
        *code = sketch_float_code((float)number);
        return true;
    default:
        return code_of_integer(sketch, type, number, code);
    }
}

static bool convert(Migration migration, const SketchType *from, const SketchType *to,
                    uint64_t fallback, uint64_t *code)
{
    if (from->member_count && from->kind == to->kind) {
        uint64_t old = sketch_integer(migration.before, from, *code);
        *code = sketch_code(migration.after, to, convert_members(from, to, old, fallback));
        return true;
    }
    long double number = number_of(migration.before, from, *code);
    if (sketch_is_integer(from) && to->kind == SKETCH_FLOAT32 && (float)number != number) {
        return false;
    }
    if (sketch_is_integer(from) && to->kind == SKETCH_WRAP &&
        (number < as_written(to->real_low) || number > as_written(to->real_high))) {
        return false;
    }
    return code_of(migration.after, to, number, code);
}

static bool fill(Migration migration, const SketchRecord *record, const SketchBits *saved,
                 bool is_part, SketchBits *out);

/* A case that had no payload before keeps the default that its tag gave it. */
static bool carry_element(Migration migration, SketchPlace from, const SketchBits *saved,
                          SketchPlace to, unsigned index, SketchBits *out)
{
    if (sketch_has_parts(&to.field->type)) {
        SketchPart old = sketch_read_part(migration.before, from.record, from.field, index, saved);
        SketchPart part = sketch_read_part(migration.after, to.record, to.field, index, out);
        bool is_done = !old.record || fill(migration, part.record, &old.bits, true, &part.bits);
        sketch_write_part(migration.after, to.record, to.field, index, out, &part);
        return is_done;
    }
    uint64_t code = sketch_read(migration.before, from.record, from.field, index, saved);
    uint64_t fallback = sketch_read(migration.after, to.record, to.field, index, out);
    bool is_done = convert(migration, &from.field->type, &to.field->type, fallback, &code);
    sketch_assign(migration.after, to.record, to.field, index, out, code);
    return is_done;
}

static bool holds_default(const Sketch *sketch, SketchPlace place, unsigned index,
                          const SketchBits *bits)
{
    const SketchBits defaults = sketch_default(sketch, place.record);
    SketchBits held = sketch_read_wide(sketch, place.record, place.field, index, bits);
    SketchBits expected = sketch_read_wide(sketch, place.record, place.field, index, &defaults);
    return memcmp(&held, &expected, sizeof held) == 0;
}

/* Fills `to` in `out`, which holds its default. Elements that are cut off must hold theirs. */
static bool carry(Migration migration, SketchPlace from, const SketchBits *saved, SketchPlace to,
                  SketchBits *out)
{
    for (unsigned i = 0; i < sketch_elements(from.field); i++) {
        if (i < sketch_elements(to.field) ? !carry_element(migration, from, saved, to, i, out)
                                          : !holds_default(migration.before, from, i, saved)) {
            return false;
        }
    }
    return true;
}

/* A part has only its own old value to draw on. Variants come last, when their tags are known. */
static bool fill(Migration migration, const SketchRecord *record, const SketchBits *saved,
                 bool is_part, SketchBits *out)
{
    *out = sketch_default(migration.after, record);
    for (int variants = 0; variants <= 1; variants++) {
        sketch_each_field(field, record)
        {
            SketchPlace from = sketch_source(migration.before, migration.after, field);
            if (!from.field || (field->type.kind == SKETCH_VARIANT) != variants) {
                continue;
            }
            const SketchBits *old =
                is_part ? saved : &saved[from.record - migration.before->records];
            if (!carry(migration, from, old, (SketchPlace){record, field}, out)) {
                return false;
            }
        }
    }
    return true;
}

bool sketch_migrate(const Sketch *before, const Sketch *after, unsigned position,
                    const SketchBits *saved, SketchBits *out)
{
    return fill((Migration){before, after}, &after->records[position], saved, false, out);
}
