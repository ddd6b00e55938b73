/* What becomes of a value that the generated code of one side writes and that of the other reads.
 */
#include "diff/property/case.h"

/* A value of one record. */
typedef struct {
    Version version;
    unsigned position;
    SketchBits bits;
} Value;

static const SketchRecord *record_of(const Value *value)
{
    return &value->version.sketch->records[value->position];
}

static const RecordProbe *code_of(const Value *value)
{
    return &value->version.probes->records[value->position];
}

static Operand call(Access access, Value *value, const SketchField *field, unsigned index,
                    Operand operand)
{
    const FieldProbe *probes = value->version.probes->fields[value->position];
    return probes[field - record_of(value)->fields].access(access, &value->bits, index, operand);
}

static Operand get(Value *value, const SketchField *field, unsigned index)
{
    return call(ACCESS_GET, value, field, index, 0);
}

static Value default_value(Version version, unsigned position)
{
    Value value = {version, position, {{0}}};
    code_of(&value)->make_default(&value.bits);
    return value;
}

static Value random_value(Version version, unsigned position, Random *random)
{
    Value value = default_value(version, position);
    sketch_each_field(field, record_of(&value))
    {
        const SketchType *type = &field->type;
        for (unsigned i = 0; i < sketch_elements(field); i++) {
            uint64_t code = sketch_random_code(version.sketch, type, random);
            Operand operand = type->kind == SKETCH_REAL
                                  ? from_real(sketch_real(type, (double)code))
                                  : sketch_integer(version.sketch, type, code);
            CHECK(call(ACCESS_SET, &value, field, i, operand));
        }
    }
    return value;
}

static long double number(const SketchType *type, Operand operand)
{
    switch (type->kind) {
    case SKETCH_REAL:
        return to_real(operand);
    case SKETCH_FLOAT32:
        return to_float(operand);
    default:
        return sketch_is_signed(type) ? (long double)to_signed(operand) : (long double)operand;
    }
}

static bool holds(const SketchType *type, Operand operand, const char *name)
{
    for (unsigned i = 0; i < type->member_count; i++) {
        uint64_t value = type->members[i].value;
        if (strcmp(type->members[i].name, name) == 0) {
            return (type->kind == SKETCH_FLAGS ? operand & value : operand) == value;
        }
    }
    return false;
}

/* Whether each member of `type` is in both operands or in neither. */
static bool members_agree(const SketchType *type, Operand operand, const SketchType *other_type,
                          Operand other)
{
    for (unsigned i = 0; i < type->member_count; i++) {
        const char *name = type->members[i].name;
        if (holds(type, operand, name) != holds(other_type, other, name)) {
            return false;
        }
    }
    return true;
}

static bool means_the_same(const SketchType *from, Operand saved, const SketchType *to,
                           Operand loaded)
{
    if (from->kind == SKETCH_NESTED || to->kind == SKETCH_NESTED) {
        return false;
    }
    if (from->member_count && from->kind == to->kind) {
        return members_agree(from, saved, to, loaded) && members_agree(to, loaded, from, saved);
    }
    return number(from, saved) == number(to, loaded);
}

static const char *harm_to_record(Value *saved, Value *loaded);

static const char *harm_to_element(Value *saved, const SketchField *from, Value *loaded,
                                   const SketchField *to, unsigned index)
{
    Operand written = get(saved, from, index);
    Operand read = get(loaded, to, index);
    if (from->type.kind == SKETCH_NESTED && to->type.kind == SKETCH_NESTED) {
        return harm_to_record(&(Value){saved->version, from->type.record, {{written}}},
                              &(Value){loaded->version, to->type.record, {{read}}});
    }
    return means_the_same(&from->type, written, &to->type, read) ? NULL : "a value is misread";
}

static bool additions_read_as_defaults(const SketchRecord *old_record, Value *loaded)
{
    Value defaults = default_value(loaded->version, loaded->position);
    sketch_each_field(field, record_of(loaded))
    {
        const SketchField *from = sketch_counterpart(old_record, field);
        for (unsigned i = from ? sketch_elements(from) : 0; i < sketch_elements(field); i++) {
            if (get(loaded, field, i) != get(&defaults, field, i)) {
                return false;
            }
        }
    }
    return true;
}

static const char *harm_to_record(Value *saved, Value *loaded)
{
    sketch_each_field(from, record_of(saved))
    {
        const SketchField *to = sketch_counterpart(record_of(loaded), from);
        unsigned kept = to ? sketch_elements(to) : 0;
        if (kept < sketch_elements(from) && !saved->version.is_newer) {
            return "a value is lost";
        }
        for (unsigned i = 0; i < sketch_elements(from) && i < kept; i++) {
            const char *harm = harm_to_element(saved, from, loaded, to, i);
            if (harm) {
                return harm;
            }
        }
    }
    return additions_read_as_defaults(record_of(saved), loaded)
               ? NULL
               : "an addition does not read as its default";
}

const char *harm_to_random_value(Version writer, Version reader, unsigned position, Random *random)
{
    uint8_t bytes[SKETCH_MAX_BITS / 8];
    Value saved = random_value(writer, position, random);
    Value loaded = default_value(reader, position);
    code_of(&saved)->to_bytes(&saved.bits, bytes);
    if (!code_of(&loaded)->from_bytes(&loaded.bits, bytes, code_of(&saved)->bytes)) {
        return "a value is refused";
    }
    return harm_to_record(&saved, &loaded);
}
