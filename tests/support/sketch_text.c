/* A sketch as YAML, and its values as text. */
#include "support/sketch.h"

/* The enum member that is `code`, or the flags that make it up. What has no name is a number. */
static void print_members_in(FILE *out, const SketchType *type, uint64_t code,
                             const char *separator)
{
    const char *before = "";
    uint64_t rest = code;
    for (unsigned i = 0; i < type->member_count; i++) {
        const SketchMember *member = &type->members[i];
        if (type->kind == SKETCH_FLAGS ? (code & member->value) != 0 : code == member->value) {
            fprintf(out, "%s%s", before, member->name);
            before = separator;
            rest &= ~member->value;
        }
    }
    if (rest || before != separator) {
        fprintf(out, "%s%" PRIu64, before, rest);
    }
}

void sketch_print_real(FILE *out, double value)
{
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
    if ((code & 0x7fffffff) > 0x7f800000) {
        fputs(code >> 31 ? "-nan" : "nan", out);
        if ((code & 0x7fffff) != 0x400000) {
            fprintf(out, ":0x%" PRIx32, code & 0x7fffff);
        }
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
        print_members_in(out, type, code, "|");
        break;
    case SKETCH_BOOL:
        fputs(code ? "true" : "false", out);
        break;
    case SKETCH_REAL:
        sketch_print_real(out, sketch_real(type, (double)code));
        break;
    case SKETCH_FLOAT32:
        sketch_print_float(out, (uint32_t)code);
        break;
    case SKETCH_NESTED:
        fputs("{", out);
        sketch_print_value(out, sketch, &sketch->records[type->record], &(SketchBits){{code}}, " ");
        fputs("}", out);
        break;
    default:
        if (sketch_is_signed(type)) {
            fprintf(out, "%" PRId64, (int64_t)sketch_integer(sketch, type, code));
        } else {
            fprintf(out, "%" PRIu64, code);
        }
    }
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
            print_code(out, sketch, &field->type, sketch_read(sketch, record, field, i, bits));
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
        if (type->members[i].value != (type->kind == SKETCH_FLAGS ? UINT64_C(1) << i : i)) {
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
        fprintf(out, "%s%s", i ? ", " : "", type->members[i].name);
        if (!as_list) {
            fprintf(out, ": 0x%" PRIx64, type->members[i].value);
        }
    }
    fputs(as_list ? "]" : "}", out);
    fputs(type->is_open ? ", open: true" : "", out);
}

static void print_type(FILE *out, const Sketch *sketch, const SketchType *type)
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
        break;
    case SKETCH_ENUM:
    case SKETCH_FLAGS:
        print_members(out, type);
        break;
    case SKETCH_REAL:
        fprintf(out, "real: [%.17g, %.17g]", type->real_low, type->real_high);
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
        print_type(out, sketch, &field->type);
    }
    if (field->count) {
        fprintf(out, ", count: %u", field->count);
    }
    if (field->has_at) {
        fprintf(out, ", at: %u", field->at);
    }
    bool has_two_orders = field->type.kind == SKETCH_NESTED &&
                          sketch->records[field->type.record].big_endian != record->big_endian;
    if (field->is_swapped || has_two_orders) {
        fprintf(out, ", endian: %s", record->big_endian != field->is_swapped ? "big" : "little");
    }
    if (field->was[0]) {
        fprintf(out, ", was: %s%s%s", field->was_record, field->was_record[0] ? "." : "",
                field->was);
    }
    if (field->has_default) {
        fputs(", default: ", out);
        print_code(out, sketch, &field->type, field->default_code);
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
                print_type(out, sketch, &field->type);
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

const char *sketch_operand(const Sketch *sketch, const SketchType *type)
{
    switch (type->kind) {
    case SKETCH_REAL:
        return "real";
    case SKETCH_FLOAT32:
        return "float";
    case SKETCH_NESTED:
        return sketch->records[type->record].name;
    default:
        return sketch_is_signed(type) ? "signed" : "unsigned";
    }
}
