#include "cli/command.h"
#include "model/describe.h"
#include "model/leaf.h"
#include "model/literal.h"

/* Databases hand back a 32- or 64-bit column as signed, so such a record may be negative. */
static ParseStatus parse_negative(const Record *record, const char *text, uint64_t *words)
{
    Int value;
    ParseStatus status = int_parse(text, &value);
    if (status != PARSE_OK) {
        return status;
    }
    if (record->bits != storage_bits(record->bits)) {
        return PARSE_MALFORMED;
    }
    Scalar column = scalar_of_width(SCALAR_INTEGER, record->bits, true);
    words[0] = value.bits & low_mask(record->bits);
    return scalar_allows_integer(&column, value) ? PARSE_OK : PARSE_TOO_LARGE;
}

static bool parse_raw(Run *run, const Record *record, const char *text, uint64_t *words)
{
    unsigned count = record_words(record);
    ParseStatus status =
        *text == '-' ? parse_negative(record, text, words) : words_parse(text, words, count);
    if (status == PARSE_MALFORMED || status == PARSE_LEADING_ZERO) {
        diag_error(run->diag, RULE_BAD_INTEGER, NOWHERE, "`%s` is not a raw value", text);
        diag_mend(run->diag, "%s",
                  *text == '-'
                      ? "only a record of 8, 16, 32 or 64 bits can be negative"
                      : "write it in decimal without leading zeros, or after 0x, 0o or 0b");
        return false;
    }
    if (status == PARSE_TOO_LARGE || !record_holds(record, words)) {
        diag_error(run->diag, RULE_BAD_INTEGER, NOWHERE, "`%s` does not fit the %u bits of `%s`",
                   text, record->bits, record->def.name);
        diag_mend(run->diag, "check that it is a value of this record");
        return false;
    }
    return true;
}

/* Names the innermost fields whose values are not allowed. */
static void report_invalid(Run *run, const Record *record, const uint64_t *words)
{
    Leaves leaves = record_leaves(run->arena, record);
    vec_each(const Leaf, leaf, &leaves) {
        const Field *field = leaf->path.field;
        if (leaf_is_active(leaf, words) && !scalar_allows(leaf->scalar, leaf_get(leaf, words))) {
            diag_error(run->diag, RULE_INVALID_VALUE, field->def.span,
                       "the value of `%s` is not allowed: it takes %s", field->def.name,
                       shape_describe(run->arena, &field->shape));
        }
    }
}

static Status run_decode(Run *run)
{
    const Schema *schema = run_load_old(run, &disk_files, run->operands.items[0]);
    const Record *record = schema ? run_record(run, schema, run->operands.items[1]) : NULL;
    uint64_t words[MAX_RECORD_WORDS] = {0};
    if (!record || !parse_raw(run, record, run->operands.items[2], words)) {
        return STATUS_ERROR;
    }
    each_field(field, record) {
        field_write(run->out, field, words);
        buffer_char(run->out, '\n');
    }
    report_invalid(run, record, words);
    return STATUS_OK;
}

const Command decode_command = {
    .name = "decode",
    .operands = "SCHEMA RECORD VALUE",
    .summary = "print the fields of a raw value",
    .fewest_operands = 3,
    .most_operands = 3,
    .run = run_decode,
};
