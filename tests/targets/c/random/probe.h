/* One shape for every generated record and field, so that one driver can test them all.
 * make_case.c writes a line of these macros for each; check.c calls through the tables. */
#ifndef LAYOUTC_TESTS_PROBE_H
#define LAYOUTC_TESTS_PROBE_H

#include "support/sketch.h"

/* An argument or result of an accessor: an integer in two's complement, or the bits of a double or
 * of a float. */
typedef uint64_t Operand;

typedef enum {
    ACCESS_GET,
    ACCESS_SET,
    ACCESS_SET_UNCHECKED,
} Access;

typedef struct {
    /* Returns what the generated function does, or 0. */
    Operand (*access)(Access access, SketchBits *bits, size_t index, Operand value);
    /* The same for a nested record, and for a variant: there `index` is the position of a member of
     * its tag, or their count for `else`. A getter that returns the record counts as true. */
    bool (*access_part)(Access access, SketchBits *bits, size_t index, SketchBits *part);
    Operand (*member)(const SketchBits *bits); /* reads through `.fields`, where that has it */
    unsigned shift, bits, count;
    size_t type_size;
    Operand min, max;
    Operand aliases[SKETCH_MAX_MEMBERS];
} FieldProbe;

typedef struct {
    void (*make_default)(SketchBits *bits);
    bool (*is_valid)(const SketchBits *bits);
    void (*to_bytes)(const SketchBits *bits, uint8_t *bytes);
    bool (*from_bytes)(SketchBits *bits, const uint8_t *bytes, size_t size);
    int (*format)(const SketchBits *bits, char *text, size_t size);
    unsigned bits, used_bits, bytes;
    size_t size, alignment;
} RecordProbe;

/* The sketch that the probes were made for. */
extern const uint64_t probed_seed;
extern const unsigned probed_record_count, probed_swapped_count;

/* Stores the probes in the sketch's order, those of all records' fields in one row. */
void list_probes(RecordProbe *records, FieldProbe *fields);

/* Writes an update with one property, and reads the value back. False if the write is refused. */
bool send_property(unsigned index, uint64_t *value);

#define SEND_FUNCTION                                                         \
    bool send_property(unsigned index, uint64_t *value)                       \
    {                                                                         \
        uint8_t packet[t_UPDATE_MAX_BITS / 8 + 1];                            \
        t_update update = {0};                                                \
        t_property_set_add(&update.present, index);                           \
        update.value[index] = *value;                                         \
        layoutc_writer writer;                                                \
        layoutc_writer_init(&writer, packet, sizeof packet);                  \
        if (!t_write_update(&writer, &update)) {                              \
            return false;                                                     \
        }                                                                     \
        layoutc_reader reader;                                                \
        layoutc_reader_init(&reader, packet, layoutc_writer_finish(&writer)); \
        update.value[index] = ~*value;                                        \
        CHECK(t_read_update(&reader, &update));                               \
        *value = update.value[index];                                         \
        return true;                                                          \
    }

#define to_unsigned(operand) (operand)
#define from_unsigned(value) ((Operand)(value))
#define to_signed(operand) ((int64_t)(operand))
#define from_signed(value) ((Operand)(int64_t)(value))
#define to_float(operand) sketch_float(operand)
#define from_float(value) sketch_float_code(value)
#define to_real(operand) sketch_double(operand)
#define from_real(value) sketch_double_code(value)

/* A record of up to 64 bits, whose `raw` is a `Raw`. */
#define NARROW_RECORD(R, Raw)                                                \
    __attribute__((unused)) static t_##R load_##R(const SketchBits *bits)    \
    {                                                                        \
        return (t_##R){.raw = (Raw)bits->words[0]};                          \
    }                                                                        \
    __attribute__((unused)) static void store_##R(SketchBits *bits, t_##R r) \
    {                                                                        \
        bits->words[0] = _Generic(r.raw, Raw : r.raw);                       \
    }

#define WIDE_RECORD(R)                                                       \
    __attribute__((unused)) static t_##R load_##R(const SketchBits *bits)    \
    {                                                                        \
        t_##R r;                                                             \
        memcpy(r.raw, bits->words, sizeof r.raw);                            \
        return r;                                                            \
    }                                                                        \
    __attribute__((unused)) static void store_##R(SketchBits *bits, t_##R r) \
    {                                                                        \
        memcpy(bits->words, r.raw, sizeof r.raw);                            \
    }

#define PACKED_RECORD(R, is_big)                                                                  \
    __attribute__((unused)) static t_##R load_##R(const SketchBits *bits)                         \
    {                                                                                             \
        t_##R r;                                                                                  \
        for (unsigned i = 0; i < sizeof r.bytes; i++) {                                           \
            r.bytes[(is_big) ? sizeof r.bytes - 1 - i : i] = (uint8_t)sketch_get(bits, 8 * i, 8); \
        }                                                                                         \
        return r;                                                                                 \
    }                                                                                             \
    __attribute__((unused)) static void store_##R(SketchBits *bits, t_##R r)                      \
    {                                                                                             \
        for (unsigned i = 0; i < sizeof r.bytes; i++) {                                           \
            sketch_put(bits, 8 * i, 8, r.bytes[(is_big) ? sizeof r.bytes - 1 - i : i]);           \
        }                                                                                         \
    }

#define RECORD_FUNCTIONS(R)                                                         \
    static void default_##R(SketchBits *bits)                                       \
    {                                                                               \
        store_##R(bits, t_##R##_default());                                         \
    }                                                                               \
    static bool is_valid_##R(const SketchBits *bits)                                \
    {                                                                               \
        const t_##R r = load_##R(bits);                                             \
        return t_##R##_is_valid(&r);                                                \
    }                                                                               \
    static void to_bytes_##R(const SketchBits *bits, uint8_t *bytes)                \
    {                                                                               \
        const t_##R r = load_##R(bits);                                             \
        t_##R##_to_bytes(&r, bytes);                                                \
    }                                                                               \
    static bool from_bytes_##R(SketchBits *bits, const uint8_t *bytes, size_t size) \
    {                                                                               \
        t_##R r = load_##R(bits);                                                   \
        bool done = t_##R##_from_bytes(&r, bytes, size);                            \
        store_##R(bits, r);                                                         \
        return done;                                                                \
    }                                                                               \
    static int format_##R(const SketchBits *bits, char *text, size_t size)          \
    {                                                                               \
        const t_##R r = load_##R(bits);                                             \
        return t_##R##_format(&r, text, size);                                      \
    }

/* The first arguments of an accessor: the two choices for FIELD's `WHERE`. */
#define SCALAR(r, index) ((void)(index), r)
#define ELEMENT(r, index) r, index

/* `Type` picks the to_ and from_ conversions: unsigned, signed, real or float. */
#define FIELD(R, F, WHERE, Type)                                                                  \
    static Operand access_##R##_##F(Access access, SketchBits *bits, size_t index, Operand value) \
    {                                                                                             \
        t_##R r = load_##R(bits);                                                                 \
        Operand result = 0;                                                                       \
        if (access == ACCESS_GET) {                                                               \
            result = from_##Type(t_##R##_get_##F(WHERE(&r, index)));                              \
        } else if (access == ACCESS_SET) {                                                        \
            result = t_##R##_set_##F(WHERE(&r, index), to_##Type(value));                         \
        } else {                                                                                  \
            t_##R##_set_##F##_unchecked(WHERE(&r, index), to_##Type(value));                      \
        }                                                                                         \
        store_##R(bits, r);                                                                       \
        return result;                                                                            \
    }

#define NESTED(R, F, WHERE, Part)                                                                 \
    static bool access_##R##_##F(Access access, SketchBits *bits, size_t index, SketchBits *part) \
    {                                                                                             \
        t_##R r = load_##R(bits);                                                                 \
        bool result = access == ACCESS_GET;                                                       \
        if (access == ACCESS_GET) {                                                               \
            store_##Part(part, t_##R##_get_##F(WHERE(&r, index)));                                \
        } else if (access == ACCESS_SET) {                                                        \
            result = t_##R##_set_##F(WHERE(&r, index), load_##Part(part));                        \
        } else {                                                                                  \
            t_##R##_set_##F##_unchecked(WHERE(&r, index), load_##Part(part));                     \
        }                                                                                         \
        store_##R(bits, r);                                                                       \
        return result;                                                                            \
    }

/* `CASES` is a CASE for each member with a payload, and one for `else`. */
#define VARIANT(R, F, CASES)                                                                      \
    static bool access_##R##_##F(Access access, SketchBits *bits, size_t index, SketchBits *part) \
    {                                                                                             \
        t_##R r = load_##R(bits);                                                                 \
        bool result = false;                                                                      \
        CASES                                                                                     \
        store_##R(bits, r);                                                                       \
        return result;                                                                            \
    }

#define CASE(position, R, F_member, Part)                                  \
    if (index == (position)) {                                             \
        t_##Part value = load_##Part(part);                                \
        result = access == ACCESS_GET ? t_##R##_get_##F_member(&r, &value) \
                                      : t_##R##_set_##F_member(&r, value); \
        store_##Part(part, value);                                         \
    }

#define MEMBER(R, F)                                        \
    static Operand member_##R##_##F(const SketchBits *bits) \
    {                                                       \
        return (Operand)load_##R(bits).fields.F;            \
    }

/* Initialisers of the probes. */
#define RECORD_PROBE(R)                                                                \
    default_##R, is_valid_##R, to_bytes_##R, from_bytes_##R, format_##R, t_##R##_BITS, \
        t_##R##_USED_BITS, t_##R##_BYTES, sizeof(t_##R), _Alignof(t_##R)
#define FIELD_PROBE(R, F)                                                                 \
    .access = access_##R##_##F, .shift = t_##R##_##F##_SHIFT, .bits = t_##R##_##F##_BITS, \
    .type_size = sizeof(t_##R##_##F##_t)
#define PART_PROBE(R, F) \
    .access_part = access_##R##_##F, .shift = t_##R##_##F##_SHIFT, .bits = t_##R##_##F##_BITS
#define WITH_MEMBER(R, F) .member = member_##R##_##F
#define WITH_COUNT(R, F) .count = t_##R##_##F##_COUNT
#define WITH_LIMITS(R, F, Type) \
    .min = from_##Type(t_##R##_##F##_MIN), .max = from_##Type(t_##R##_##F##_MAX)

#endif
