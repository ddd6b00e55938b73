/* A sketch as YAML, and its values as text. */
#include "support/sketch.h"

/* The enum member that is `code`, or the flags that make it up. Single bits come before masks, and
 * what has no name is a number. */
static void print_members_in(FILE *out, const SketchType *type, uint64_t code,
                             const char *separator)
{
    const char *before = "";
    uint64_t rest = code;
    for (unsigned i = 0; i < 2 * type->member_count; i++) {
        const SketchMember *member =
            &type->members[i < type->member_count ? i : i - type->member_count];
        bool is_mask = (member->value & (member->value - 1)) != 0;
        if (is_mask != (i >= type->member_count)) {
            continue;
        }
        if (type->kind == SKETCH_FLAGS ? (code & member->value) == member->value
                                       : code == member->value) {
            fprintf(out, "%s%s", before, member->name);
            before = separator;
            rest &= ~member->value;
        }
    }
    if (rest || before != separator) {
        bool is_negative = sketch_is_signed(type) && (int64_t)rest < 0;
        fprintf(out, "%s%s%" PRIu64, before, is_negative ? "-" : "", is_negative ? -rest : rest);
    }
}

/* Prints nothing, and is false, unless the bits are a NaN with a fraction of that width. */
static bool print_nan(FILE *out, uint64_t code, unsigned bits, unsigned fraction_bits)
{
    uint64_t fraction = code & sketch_mask(fraction_bits);
    if (!fraction || (~code & sketch_mask(bits - 1)) >> fraction_bits) {
        return false;
    }
    fputs(code >> (bits - 1) ? "-nan" : "nan", out);
    if (fraction != UINT64_C(1) << (fraction_bits - 1)) {
        fprintf(out, ":0x%" PRIx64, fraction);
    }
    return true;
}

void sketch_print_real(FILE *out, double value)
{
    if (print_nan(out, sketch_double_code(value), 64, 52)) {
        return;
    }
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    fputs(text, out);
}

void sketch_print_float(FILE *out, uint32_t code)
{
    if (print_nan(out, code, 32, 23)) {
        return;
    }
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)sketch_float(code));
        if (sketch_float_code((float)strtod(text, NULL)) == code) {
            break;
        }
    }
    fputs(text, out);
}

static void print_code(FILE *out, const Sketch *sketch, const SketchType *type, uint64_t code)
{
    switch (type->kind) {
    case SKETCH_ENUM:
    case SKETCH_FLAGS:
        print_members_in(out, type, sketch_integer(sketch, type, code), "|");
        break;
    case SKETCH_BOOL:
        fputs(code ? "true" : "false", out);
        break;
    case SKETCH_REAL:
    case SKETCH_STEP:
    case SKETCH_WRAP:
        sketch_print_real(out, sketch_real_of(sketch, type, code));
        break;
    case SKETCH_FLOAT64:
        sketch_print_real(out, sketch_double(code));
        break;
    case SKETCH_FLOAT32:
        sketch_print_float(out, (uint32_t)code);
        break;
    default:
        if (sketch_is_signed(type)) {
            fprintf(out, "%" PRId64, (int64_t)sketch_integer(sketch, type, code));
        } else {
            fprintf(out, "%" PRIu64, sketch_integer(sketch, type, code));
        }
    }
}

static void print_element(FILE *out, const Sketch *sketch, const SketchRecord *record,
                          const SketchField *field, unsigned index, const SketchBits *bits)
{
    if (!sketch_has_parts(&field->type)) {
        print_code(out, sketch, &field->type, sketch_read(sketch, record, field, index, bits));
        return;
    }
    SketchPart part = sketch_read_part(sketch, record, field, index, bits);
    fputs("{", out);
    if (part.record) {
        sketch_print_value(out, sketch, part.record, &part.bits, " ");
    }
    fputs("}", out);
}

void sketch_print_value(FILE *out, const Sketch *sketch, const SketchRecord *record,
                        const SketchBits *bits, const char *separator)
{
    const char *before = "";
    sketch_each_field(field, record)
    {
        fprintf(out, "%s%s=%s", before, field->name, field->count ? "[" : "");
        for (unsigned i = 0; i < sketch_elements(field); i++) {
            fputs(i ? "," : "", out);
            print_element(out, sketch, record, field, i, bits);
        }
        fputs(field->count ? "]" : "", out);
        before = separator;
    }
}

void sketch_print_hex(FILE *out, const SketchBits *bits)
{
    unsigned word = SKETCH_MAX_BITS / 64 - 1;
    while (word > 0 && bits->words[word] == 0) {
        word--;
    }
    fprintf(out, "0x%" PRIx64, bits->words[word]);
    while (word-- > 0) {
        fprintf(out, "%016" PRIx64, bits->words[word]);
    }
}

/* Whether a plain list of the names gives the members their values. */
static bool members_are_consecutive(const SketchType *type)
{
    for (unsigned i = 0; i < type->member_count; i++) {
        if (type->members[i].has_alias ||
            type->members[i].value != (type->kind == SKETCH_FLAGS ? UINT64_C(1) << i : i)) {
            return false;
        }
    }
    return true;
}

static void print_members(FILE *out, const SketchType *type)
{
    bool as_list = members_are_consecutive(type);
    fprintf(out, "%s: %s", type->kind == SKETCH_FLAGS ? "flags" : "enum", as_list ? "[" : "{");
    for (unsigned i = 0; i < type->member_count; i++) {
        const SketchMember *member = &type->members[i];
        fprintf(out, "%s%s", i ? ", " : "", member->name);
        if (sketch_is_signed(type)) {
            fprintf(out, ": %" PRId64, (int64_t)member->value);
        } else if (!as_list) {
            fprintf(out, ": 0x%" PRIx64, member->value);
        }
        if (member->has_alias) {
            fprintf(out, ", Also_%s: {same_as: %s}", member->name, member->name);
        }
    }
    fputs(as_list ? "]" : "}", out);
    fputs(type->is_open ? ", open: true" : "", out);
}

static void print_scale(FILE *out, const SketchType *type)
{
    fputs("real: [", out);
    sketch_print_real(out, sketch_real_min(type));
    fputs(", ", out);
    sketch_print_real(out, sketch_real_max(type));
    fputs(type->kind == SKETCH_WRAP ? "], wrap: true" : "]", out);
    if (type->kind == SKETCH_STEP && type->denominator == 3) {
        fprintf(out, ", step: %u/3", type->numerator);
    } else if (type->kind == SKETCH_STEP) {
        fprintf(out, ", step: %.15g", sketch_real(type, 1));
    }
    if (type->rounding != SKETCH_NEAREST) {
        fprintf(out, ", round: %s", type->rounding == SKETCH_DOWN ? "down" : "toward_zero");
    }
}

static void print_cases(FILE *out, const Sketch *sketch, const SketchType *type)
{
    for (unsigned i = 0; i < type->case_count; i++) {
        fprintf(out, "%s%s: %s", i ? ", " : "cases: {", type->cases[i].member,
                sketch->records[type->cases[i].record].name);
    }
    fputs("}", out);
    if (type->has_else) {
        fprintf(out, ", else: %s", sketch->records[type->record].name);
    }
}

void sketch_print_type(FILE *out, const Sketch *sketch, const SketchType *type)
{
    if (type->bits) {
        fprintf(out, "bits: %u%s", type->bits, type->kind == SKETCH_UNSIGNED ? "" : ", ");
    }
    switch (type->kind) {
    case SKETCH_SIGNED:
        fputs("signed: true", out);
        break;
    case SKETCH_CAPACITY:
        fprintf(out, "capacity: %" PRIu64, type->capacity);
        break;
    case SKETCH_RANGE:
        fprintf(out, "range: [%" PRId64 ", %" PRId64 "]", type->low, type->high);
        if (type->bias) {
            fprintf(out, ", bias: %" PRId64, type->bias);
        }
        break;
    case SKETCH_ENUM:
    case SKETCH_FLAGS:
        print_members(out, type);
        break;
    case SKETCH_REAL:
    case SKETCH_STEP:
    case SKETCH_WRAP:
        print_scale(out, type);
        break;
    case SKETCH_FLOAT64:
        fputs("type: float64", out);
        break;
    case SKETCH_VARIANT:
        print_cases(out, sketch, type);
        break;
    case SKETCH_BOOL:
        fputs("type: bool", out);
        break;
    case SKETCH_FLOAT32:
        fputs("type: float32", out);
        break;
    case SKETCH_NESTED:
        fprintf(out, "type: %s", sketch->records[type->record].name);
        break;
    default:
        break;
    }
}

static bool has_two_orders(const Sketch *sketch, const SketchRecord *record, const SketchType *type)
{
    for (unsigned i = 0; i < sketch->record_count; i++) {
        if (sketch_parts_of(type) >> i & 1 && sketch->records[i].big_endian != record->big_endian) {
            return true;
        }
    }
    return false;
}

/* A member goes by its second name, if it has one. */
static void print_default(FILE *out, const Sketch *sketch, const SketchField *field)
{
    const SketchType *type = &field->type;
    const SketchMember *member =
        sketch_member_at(type, sketch_integer(sketch, type, field->default_code));
    fputs(member && member->has_alias ? ", default: Also_" : ", default: ", out);
    print_code(out, sketch, type, field->default_code);
}

static void print_field(FILE *out, const Sketch *sketch, const SketchRecord *record,
                        const SketchField *field)
{
    if (field->type.kind == SKETCH_RESERVED) {
        fprintf(out, "      - {reserved: %u}\n", field->type.bits);
        return;
    }
    fprintf(out, "      - {name: %s, ", field->name);
    if (field->type.name[0]) {
        fprintf(out, "type: %s", field->type.name);
    } else {
        sketch_print_type(out, sketch, &field->type);
    }
    if (field->count) {
        fprintf(out, ", count: %u", field->count);
    }
    if (field->has_at) {
        fprintf(out, ", at: %u", field->at);
    }
    if (field->type.kind == SKETCH_VARIANT) {
        fprintf(out, ", switch: %s", sketch_tag(record, field)->name);
    }
    if (field->is_swapped || has_two_orders(sketch, record, &field->type)) {
        fprintf(out, ", endian: %s", record->big_endian != field->is_swapped ? "big" : "little");
    }
    if (field->was[0]) {
        fprintf(out, ", was: %s%s%s", field->was_record, field->was_record[0] ? "." : "",
                field->was);
    }
    if (field->has_default) {
        print_default(out, sketch, field);
    }
    fputs("}\n", out);
}

static void print_record(FILE *out, const Sketch *sketch, const SketchRecord *record)
{
    fprintf(out, "  %s:\n", record->name);
    if (record->bits) {
        fprintf(out, "    bits: %u\n", record->bits);
    }
    if (record->fill_msb) {
        fputs("    fill: msb\n", out);
    }
    if (record->fill_msb || record->big_endian) {
        fprintf(out, "    endian: %s\n", record->big_endian ? "big" : "little");
    }
    if (record->is_packed) {
        fputs("    packed: true\n", out);
    }
    fputs(record->field_count ? "    fields:\n" : "    fields: []\n", out);
    for (unsigned i = 0; i < record->field_count; i++) {
        print_field(out, sketch, record, &record->fields[i]);
    }
}

static const SketchField *first_use(const Sketch *sketch, const char *type_name)
{
    for (unsigned i = 0; i < sketch->record_count; i++) {
        sketch_each_field(field, &sketch->records[i])
        {
            if (strcmp(field->type.name, type_name) == 0) {
                return field;
            }
        }
    }
    return NULL;
}

static void print_named_types(FILE *out, const Sketch *sketch)
{
    const char *heading = "types:\n";
    for (unsigned i = 0; i < sketch->record_count; i++) {
        sketch_each_field(field, &sketch->records[i])
        {
            if (field->type.name[0] && first_use(sketch, field->type.name) == field) {
                fprintf(out, "%s  %s: {", heading, field->type.name);
                sketch_print_type(out, sketch, &field->type);
                fputs("}\n", out);
                heading = "";
            }
        }
    }
}

void sketch_print_yaml(FILE *out, const Sketch *sketch)
{
    fputs("layoutc: 1\nprefix: t_\n", out);
    print_named_types(out, sketch);
    fputs("records:\n", out);
    for (unsigned i = 0; i < sketch->record_count; i++) {
        print_record(out, sketch, &sketch->records[i]);
    }
}
