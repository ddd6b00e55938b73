/* The filling of one new field, as template data. */
#include "migrate/writer.h"

/* Bits in a variable. With `is_indexed`, they move by their own width for each `i`. */
typedef struct {
    const char *variable;
    const Record *outer, *owner; /* the variable's record, and the one that has the field */
    unsigned shift, bits;
    bool is_indexed;
} Place;

static Value place_data(Arena *arena, Place place)
{
    const char *direction = place.owner->fills_from_msb ? "-" : "+";
    return OBJECT(arena, "place", NULL, {"variable", value_text(place.variable)},
                  {"is_wide", value_bool(place.outer->bits > 64)},
                  {"shift", value_uint(place.shift)}, {"bits", value_uint(place.bits)},
                  {"direction", value_text(place.is_indexed ? direction : NULL)});
}

static Value old_place(const Writer *writer, const Feed *feed, const Field *field, bool is_indexed)
{
    unsigned shift = field ? field_shift(field, 0) : 0;
    return place_data(writer->arena,
                      (Place){writer->parameters[feed->parameter->position], feed->parameter,
                              feed->record, feed->shift + shift,
                              field ? shape_bits(field_element(field)) : feed->record->bits,
                              is_indexed});
}

/* ---- Numbers ---- */

/* What an old code stands for, and what must hold before a setter can be given that. */
static Value number_data(Writer *writer, const Record *record, const Step *step)
{
    const Scalar *old = field_scalar(step->old.field);
    const Scalar *now = field_scalar(step->field);
    Scalar widest = scalar_of_width(SCALAR_INTEGER, old->bits, old->is_signed);
    bool is_real = old->kind == SCALAR_REAL;
    bool is_float32 = old->kind == SCALAR_FLOAT32;
    bool is_integer = old->kind == SCALAR_INTEGER;
    bool to_integer = scalar_is_discrete(now);
    bool to_float32 = now->kind == SCALAR_FLOAT32;

    const char *table = member_table(writer, record, step);
    bool to_unsigned = old->is_signed && to_integer && !now->is_signed;
    Int min = to_unsigned && old->min.negative ? int_unsigned(0) : old->min;
    Int max = now->is_signed && int_less(int_signed(INT64_MAX), old->max) ? int_signed(INT64_MAX)
                                                                          : old->max;
    bool checks_min = is_integer && !int_equal(min, widest.min);
    bool checks_max = !int_equal(max, is_integer ? widest.max : old->max);
    bool checks_flags = old->kind == SCALAR_FLAGS && !now->members && scalar_is_constrained(old);
    bool checks_whole = (is_real || is_float32) && to_integer;
    bool checks_float32 = is_real && to_float32;
    bool checks_digits = is_integer && to_float32 && old->bits > FLT_MANT_DIG;
    bool has_checks = checks_digits || table || checks_min || checks_max || checks_flags ||
                      checks_whole || checks_float32;

    const char *given = scalar_is_discrete(old) ? c_integer_type(64, old->is_signed) : "double";
    const char *taken = to_integer   ? c_integer_type(64, now->is_signed)
                        : to_float32 ? "float"
                                     : "double";
    writer->uses_code |= has_checks;
    writer->calls.is_signed |= old->is_signed;
    writer->calls.real |= is_real;
    writer->calls.float32 |= is_float32;
    writer->calls.whole |= checks_whole || checks_digits;
    const char *whole = now->is_signed ? "int64" : "uint64";
    return OBJECT(
        writer->arena, "number", NULL, {"bits", value_uint(old->bits)},
        {"is_signed", value_bool(old->is_signed)}, {"is_real", value_bool(is_real)},
        {"is_float32", value_bool(is_float32)}, {"low", value_real(is_real ? old->low : 0)},
        {"high", value_real(is_real ? old->high : 0)}, {"min", value_int(min)},
        {"max", value_int(max)}, {"mask", value_uint(old->max.bits)}, {"table", value_text(table)},
        {"has_checks", value_bool(has_checks)}, {"checks_min", value_bool(checks_min)},
        {"checks_max", value_bool(checks_max)}, {"checks_flags", value_bool(checks_flags)},
        {"checks_float32", value_bool(checks_float32)},
        {"checks_digits", value_bool(checks_digits)},
        {"whole", value_text(checks_whole ? whole : NULL)},
        {"cast", value_text(text_equal(given, taken) ? NULL : taken)});
}

/* ---- Nested records ---- */

/* One argument of a nested record's function: a parameter, or a variable made from old bits. */
static Value argument_data(const Writer *writer, const Conversion *conversion, const Step *step,
                           const Record *wanted, size_t position)
{
    Arena *arena = writer->arena;
    const Match *match = &writer->migration->match;
    bool is_given = step->old.field && wanted == field_record(step->old.field);
    bool is_absent =
        !step->old.field && wanted == record_counterpart(&match->after, nested_record(step->field));
    const Feed *feed = is_given || is_absent ? NULL : conversion_feed(conversion, wanted);
    bool is_passed_on = feed && feed_is_parameter(feed);
    const char *variable = is_passed_on ? writer->parameters[wanted->position]
                                        : text_format(arena, "part%zu", position + 1);
    return OBJECT(arena, "argument", NULL, {"argument", value_text(variable)},
                  {"is_made", value_bool(!is_passed_on)}, {"is_given", value_bool(is_given)},
                  {"is_absent", value_bool(is_absent)},
                  {"default", value_uint(wanted->default_words[0])},
                  {"part", feed ? old_place(writer, feed, NULL, false) : value_null()},
                  {"c_type", value_text(old_type_name(writer, wanted))},
                  {"raw_type", value_text(c_integer_type(wanted->bits, false))});
}

static Value nested_data(const Writer *writer, const Conversion *conversion, const Step *step)
{
    Arena *arena = writer->arena;
    const Record *record = nested_record(step->field);
    Values arguments = {0};
    vec_each(const Feed, feed, &writer->migration->conversions[record->position].feeds) {
        if (step->converts_nested && feed_is_parameter(feed)) {
            vec_push(arena, &arguments,
                     argument_data(writer, conversion, step, feed->record, arguments.count));
        }
    }
    return OBJECT(
        arena, "nested", NULL,
        {"c_type", value_text(text_join(arena, writer->schema->prefix, record->def.name))},
        {"raw_type", value_text(c_integer_type(record->bits, false))},
        {"function", value_text(step->converts_nested ? function_name(writer, record) : NULL)},
        {"arguments", value_list(arena, arguments)});
}

/* ---- Steps ---- */

/* The elements that an array lost, or null. */
static Value cut_data(const Writer *writer, const Feed *feed, const Step *step)
{
    const Field *old = step->old.field;
    if (!old || field_count(old) <= field_count(step->field)) {
        return value_null();
    }
    return OBJECT(writer->arena, "cut", NULL, {"first", value_uint(field_count(step->field))},
                  {"end", value_uint(field_count(old))},
                  {"default", value_uint(old->default_words[0])},
                  {"from", old_place(writer, feed, old, true)});
}

Value step_data(Writer *writer, const Conversion *conversion, const Step *step)
{
    Arena *arena = writer->arena;
    const Record *record = conversion->record;
    const Field *now = step->field;
    const Field *old = step->old.field;
    const Feed *feed = conversion_feed(conversion, step->old.record);
    unsigned count =
        old && field_count(old) < field_count(now) ? field_count(old) : field_count(now);
    bool loops = count > 1;
    bool is_default = !old && !step->converts_nested;
    bool is_nested = nested_record(now) && !is_default;
    bool is_copy = old && !is_nested && !shape_is_discrete(field_element(now)) &&
                   scalar_equal(field_scalar(old), field_scalar(now));
    bool is_number = old && !is_nested && !is_copy;
    const char *origin =
        old ? text_join(arena, step->old.record->def.name, ".", old->def.name) : NULL;
    const char *index = loops ? "i" : "0";
    Place target = {"r",  record, record, field_shift(now, 0), shape_bits(field_element(now)),
                    loops};
    return OBJECT(arena, "migration step", NULL, {"field", value_text(now->def.name)},
                  {"origin", value_text(origin)}, {"is_default", value_bool(is_default)},
                  {"count", value_if(loops, value_uint(count))},
                  {"index", value_text(field_is_array(now) ? index : NULL)},
                  {"from", old ? old_place(writer, feed, old, loops) : value_null()},
                  {"copy", is_copy ? place_data(arena, target) : value_null()},
                  {"number", is_number ? number_data(writer, record, step) : value_null()},
                  {"nested", is_nested ? nested_data(writer, conversion, step) : value_null()},
                  {"cut", cut_data(writer, feed, step)});
}
