/* A schema as plain data, for property tests: made at random, changed at will, written as YAML.
 * With it comes a slow reference for what the schema means, which shares no code with layoutc.
 *
 * A "code" is the bits that one element of a field stores, in the low end of a uint64_t. A
 * record within another, be it nested or a variant's case, is a "part". */
#ifndef LAYOUTC_TESTS_SKETCH_H
#define LAYOUTC_TESTS_SKETCH_H

#include "support/test.h"

enum {
    SKETCH_NAME_SIZE = 24,
    SKETCH_MAX_MEMBERS = 6, /* in a random type */
    SKETCH_MEMBER_ROOM = 10,
    SKETCH_MAX_FIELDS = 16,
    SKETCH_MAX_RECORDS = 64,
    SKETCH_MAX_BITS = 4096,
    SKETCH_FIRST_FULL_SEED = 1000, /* lower seeds give only the shapes of the first release */
};

typedef enum {
    SKETCH_UNSIGNED,
    SKETCH_SIGNED,
    SKETCH_CAPACITY,
    SKETCH_RANGE,
    SKETCH_ENUM,
    SKETCH_FLAGS,
    SKETCH_REAL,
    SKETCH_BOOL,
    SKETCH_FLOAT32,
    SKETCH_NESTED,
    SKETCH_RESERVED,
    SKETCH_STEP,
    SKETCH_WRAP,
    SKETCH_FLOAT64,
    SKETCH_VARIANT,
    SKETCH_KIND_COUNT,
} SketchKind;

typedef enum {
    SKETCH_NEAREST,
    SKETCH_DOWN,
    SKETCH_TOWARD_ZERO,
    SKETCH_ROUNDINGS,
} SketchRounding;

typedef struct {
    char name[SKETCH_NAME_SIZE];
    uint64_t value; /* in two's complement */
    bool has_alias; /* `Also_NAME` is the same as it */
} SketchMember;

typedef struct {
    char member[SKETCH_NAME_SIZE];
    unsigned record;
} SketchCase;

typedef struct {
    char name[SKETCH_NAME_SIZE]; /* under `types`, where its first use defines it; empty: inline */
    SketchKind kind;
    unsigned bits; /* 0: absent */
    uint64_t capacity;
    int64_t low, high; /* of a range, or of a fixed point in steps */
    int64_t bias;
    unsigned numerator, denominator; /* of a step */
    SketchRounding rounding;
    double real_low, real_high;
    SketchMember members[SKETCH_MEMBER_ROOM]; /* of an enum, or flags that share no bit */
    unsigned member_count;
    unsigned record; /* the nested one's position in the sketch, or that of a variant's `else` */
    char tag[SKETCH_NAME_SIZE]; /* the first name of the field that a variant switches on */
    SketchCase cases[SKETCH_MAX_MEMBERS];
    unsigned case_count;
    bool has_else, is_open;
} SketchType;

typedef struct {
    char name[SKETCH_NAME_SIZE];
    SketchType type;
    unsigned count; /* 0: not an array */
    bool has_at, has_default;
    bool is_swapped; /* its `endian` is the opposite of its record's */
    unsigned at;
    uint64_t default_code;
    char was[SKETCH_NAME_SIZE];        /* its first name, once it is renamed or moved */
    char was_record[SKETCH_NAME_SIZE]; /* its first record, once it is moved */
} SketchField;

typedef struct {
    char name[SKETCH_NAME_SIZE];
    unsigned bits; /* 0: absent */
    bool fill_msb, big_endian, is_packed;
    SketchField fields[SKETCH_MAX_FIELDS];
    unsigned field_count;
} SketchRecord;

/* Copied by assignment. Its C prefix is `t_`. */
typedef struct {
    SketchRecord records[SKETCH_MAX_RECORDS];
    unsigned record_count;
    unsigned names_given; /* keeps the names of fields and types unique */
    bool has_all_shapes;
} Sketch;

/* Bit i stands for the record at position i. */
typedef uint64_t SketchRecordSet;

/* A record's integer, least significant word first. */
typedef struct {
    uint64_t words[SKETCH_MAX_BITS / 64];
} SketchBits;

/* A loop over a record's fields, `reserved` left out. */
#define sketch_each_field(field, record)                                                        \
    for (const SketchField *field = sketch_next_field(record, (record)->fields); field != NULL; \
         field = sketch_next_field(record, field + 1))

/* The first field at or after `from` that is not `reserved`, or null. */
const SketchField *sketch_next_field(const SketchRecord *record, const SketchField *from);

/* ---- Positions: sketch_layout.c ---- */

/* The lowest `bits` bits set, for 0 to 64. */
uint64_t sketch_mask(unsigned bits);

/* The width of the smallest of uint8_t to uint64_t, or of uint64_t[N], that holds `bits` bits. */
unsigned sketch_storage_bits(unsigned bits);

/* The width of the record's `raw`, or of its `bytes` if it is packed. */
unsigned sketch_memory_bits(const Sketch *sketch, const SketchRecord *record);

/* The width of one element. */
unsigned sketch_width(const Sketch *sketch, const SketchType *type);

/* An array's length, or 1. */
unsigned sketch_elements(const SketchField *field);

/* Where the last field ends, counted from where filling starts. */
unsigned sketch_end(const Sketch *sketch, const SketchRecord *record);

/* The width of the record's integer. */
unsigned sketch_record_bits(const Sketch *sketch, const SketchRecord *record);

/* The bits of fields and of `reserved`, without the gaps that `at` leaves. */
unsigned sketch_used_bits(const Sketch *sketch, const SketchRecord *record);

/* An element's distance from the record's least significant bit. */
unsigned sketch_shift(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                      unsigned index);

/* The `width` bits at `shift`, moved one at a time. */
uint64_t sketch_get(const SketchBits *bits, unsigned shift, unsigned width);
void sketch_put(SketchBits *bits, unsigned shift, unsigned width, uint64_t code);

/* Whether the field lies on whole bytes of its record, so that it may be swapped. */
bool sketch_covers_bytes(const Sketch *sketch, const SketchRecord *record,
                         const SketchField *field);

/* An element of any width, with its bytes in the order of their significance. */
SketchBits sketch_read_wide(const Sketch *sketch, const SketchRecord *record,
                            const SketchField *field, unsigned index, const SketchBits *bits);
void sketch_write_wide(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                       unsigned index, SketchBits *bits, const SketchBits *element);

/* An element's code. */
uint64_t sketch_read(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                     unsigned index, const SketchBits *bits);
void sketch_write(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                  unsigned index, SketchBits *bits, uint64_t code);

/* Stores the record's bytes in its byte order, and returns how many they are. */
size_t sketch_to_bytes(const Sketch *sketch, const SketchRecord *record, const SketchBits *bits,
                       uint8_t *bytes);

/* ---- Nested records and variants: sketch_parts.c ---- */

typedef struct {
    const SketchRecord *record; /* null: a variant has no payload */
    SketchBits bits;
} SketchPart;

/* Whether it is a nested record or a variant. */
bool sketch_has_parts(const SketchType *type);

/* The records that a type may hold directly. */
SketchRecordSet sketch_parts_of(const SketchType *type);

/* The record at `position`, and all that are nested in it at any depth. */
SketchRecordSet sketch_with_nested(const Sketch *sketch, unsigned position);

/* Whether another record holds the record at `position`. */
bool sketch_is_nested(const Sketch *sketch, unsigned position);

/* The field that a variant switches on, or null if the record lacks it. */
const SketchField *sketch_tag(const SketchRecord *record, const SketchField *variant);
bool sketch_is_tag(const SketchRecord *record, const SketchField *field);

/* The entry of `cases` for a member, which may be null; null if there is none. */
const SketchCase *sketch_listed_case(const SketchType *variant, const SketchMember *member);

/* The record that a member selects, or a number that is no member if that is null. */
const SketchRecord *sketch_case(const Sketch *sketch, const SketchType *variant,
                                const SketchMember *member);

/* The member that a variant's tag holds, or null. */
const SketchMember *sketch_active_member(const Sketch *sketch, const SketchRecord *record,
                                         const SketchField *variant, const SketchBits *bits);

/* A nested record, or the active case. Writing one clears the rest of a variant. */
SketchPart sketch_read_part(const Sketch *sketch, const SketchRecord *record,
                            const SketchField *field, unsigned index, const SketchBits *bits);
void sketch_write_part(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                       unsigned index, SketchBits *bits, const SketchPart *part);

/* Gives a nested record, or the active case, its default. */
void sketch_reset_part(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                       unsigned index, SketchBits *bits);

/* As a setter writes: when a tag changes, its variants start anew unless they keep their record. */
void sketch_assign(const Sketch *sketch, const SketchRecord *record, const SketchField *field,
                   unsigned index, SketchBits *bits, uint64_t code);

/* ---- Reals: sketch_reals.c ---- */

/* Whether it is evenly spaced, a fixed point or an angle. */
bool sketch_is_real(const SketchType *type);

/* The real that lies `steps` steps above the low end; for a fixed point, above 0. */
double sketch_real(const SketchType *type, double steps);

/* The real that a code stands for, and the bounds. */
double sketch_real_of(const Sketch *sketch, const SketchType *type, uint64_t code);
double sketch_real_min(const SketchType *type);
double sketch_real_max(const SketchType *type);

/* Whether the checked setter takes it, and the code that the unchecked one stores. */
bool sketch_takes_real(const SketchType *type, double real);
uint64_t sketch_real_code(const Sketch *sketch, const SketchType *type, double real);

/* The float32 or float64 that a code stands for, and back. */
float sketch_float(uint64_t code);
uint64_t sketch_float_code(float value);
double sketch_double(uint64_t code);
uint64_t sketch_double_code(double value);

/* ---- Values: sketch_values.c ---- */

/* Whether its values are whole numbers. */
bool sketch_is_integer(const SketchType *type);

/* Whether an integer, or a fixed point's number of steps, can be negative; and whether its code. */
bool sketch_is_signed(const SketchType *type);
bool sketch_code_is_signed(const SketchType *type);

/* The member of an enum with that value, or null. */
const SketchMember *sketch_member_at(const SketchType *type, uint64_t value);

/* The integer that a code stands for, and the least and greatest allowed, in two's complement. */
uint64_t sketch_integer(const Sketch *sketch, const SketchType *type, uint64_t code);
uint64_t sketch_min(const Sketch *sketch, const SketchType *type);
uint64_t sketch_max(const Sketch *sketch, const SketchType *type);

/* The code of an integer, cut to the type's width. */
uint64_t sketch_code(const Sketch *sketch, const SketchType *type, uint64_t integer);

/* Whether the code stands for an allowed value. */
bool sketch_allows(const Sketch *sketch, const SketchType *type, uint64_t code);

/* Whether every field holds an allowed value. */
bool sketch_is_valid(const Sketch *sketch, const SketchRecord *record, const SketchBits *bits);

/* The record with every field at its default. */
SketchBits sketch_default(const Sketch *sketch, const SketchRecord *record);

/* ---- Random sketches: sketch_random.c ---- */

/* Fills `sketch` with a valid schema that depends only on the seed and the count. */
void sketch_random(Sketch *sketch, uint64_t seed, unsigned record_count);

/* Opens about a third of its enums and flags. No bit moves, and no default changes. */
void sketch_open_some(Sketch *sketch, uint64_t seed);

/* Adds `count` records in which most fields have the other byte order. */
void sketch_add_swapped(Sketch *sketch, uint64_t seed, unsigned count);

/* A field with a new name and no `at`, which may nest one of the first `nestable` records. */
SketchField sketch_random_field(Sketch *sketch, Random *random, unsigned nestable);

/* A range, a fixed point or an angle, with its kind set, gets its numbers. */
void sketch_choose_scale(SketchType *type, Random *random);

/* ---- Random values: sketch_samples.c ---- */

/* A real on a step, between two, at the border of two, or next to one of those. An angle is often
 * some turns away. */
double sketch_random_real(const Sketch *sketch, const SketchType *type, Random *random);

/* An allowed code, often at an end of its range. Closed flags are never empty, and floats are
 * finite. */
uint64_t sketch_random_code(const Sketch *sketch, const SketchType *type, Random *random);

/* A valid value of the record, whose spare bits are zero. */
SketchBits sketch_random_value(const Sketch *sketch, const SketchRecord *record, Random *random);

/* ---- Edits: sketch_edit.c ---- */

typedef enum {
    SKETCH_ADD_SPARE,   /* a field whose default is 0, in spare bits */
    SKETCH_RENAME,      /* with `was` */
    SKETCH_WIDEN_SPARE, /* the last field, into spare bits */
    SKETCH_ADD,         /* from here on, an edit may harm a stored value */
    SKETCH_REMOVE,
    SKETCH_RESIZE,
    SKETCH_RETYPE,
    SKETCH_SWAP,
    SKETCH_MOVE, /* to another record, with `was` */
    SKETCH_EDIT_MEMBERS,
    SKETCH_EDIT_RANGE,
    SKETCH_EDIT_COUNT,
    SKETCH_EDIT_DEFAULT,
    SKETCH_FLIP_ENDIAN,
    SKETCH_FLIP_FILL,
    SKETCH_RESIZE_RECORD,
    SKETCH_FLIP_PACKED, /* from here on, an edit needs all shapes */
    SKETCH_FLIP_FIELD_ENDIAN,
    SKETCH_RESCALE, /* another bias, step or rounding; a real becomes a fixed point */
    SKETCH_ADD_CASE,
    SKETCH_EDIT_KINDS,
    SKETCH_HARMLESS_EDITS = SKETCH_ADD,
} SketchEdit;

/* Edits the record at `position` at random and keeps the sketch valid. Returns the records that it
 * rewrote: none if it found no way to. Records keep their names and positions. */
SketchRecordSet sketch_edit(Sketch *sketch, unsigned position, SketchEdit edit, Random *random);

/* Carries a change of a named type to all its uses, and returns the records that hold them. */
SketchRecordSet sketch_share_type(Sketch *sketch, SketchType type);

/* ---- Migration: sketch_migrate.c ---- */

typedef struct {
    const SketchRecord *record;
    const SketchField *field; /* null: there is none */
} SketchPlace;

/* The field of `record` that is `field` before or after any edits, or null. */
const SketchField *sketch_counterpart(const SketchRecord *record, const SketchField *field);

/* The counterpart of `field` in any record of the sketch. */
SketchPlace sketch_find(const Sketch *sketch, const SketchField *field);

/* Whether a value of one type can become a value of the other. */
bool sketch_converts(const SketchType *from, const SketchType *to);

/* Null if the type has no such member. */
const SketchMember *sketch_member_named(const SketchType *type, const char *name);

/* The old field whose value `field` takes. There is none if it is new, or must be dropped: its
 * types do not convert, or it moved into or out of a record that is nested somewhere. */
SketchPlace sketch_source(const Sketch *before, const Sketch *after, const SketchField *field);

/* Makes a value of the new record at `position` from `saved`, which holds one of each old record.
 * False if a value is no longer allowed. */
bool sketch_migrate(const Sketch *before, const Sketch *after, unsigned position,
                    const SketchBits *saved, SketchBits *out);

/* ---- Text: sketch_text.c ---- */

/* The keys of a type, but for a variant's `switch`. */
void sketch_print_type(FILE *out, const Sketch *sketch, const SketchType *type);

/* A whole schema file. It ends with `records`, so that more sections can be appended. */
void sketch_print_yaml(FILE *out, const Sketch *sketch);

/* A valid value as `name=value` for each field, in the syntax of `_format` and `layoutc encode`. */
void sketch_print_value(FILE *out, const Sketch *sketch, const SketchRecord *record,
                        const SketchBits *bits, const char *separator);

/* The one right spelling of a real's or a float64's value, and of a float32's bits. */
void sketch_print_real(FILE *out, double value);
void sketch_print_float(FILE *out, uint32_t code);

/* The integer as `0x` and hex digits, with no leading zeros. */
void sketch_print_hex(FILE *out, const SketchBits *bits);

/* ---- Probes: sketch_probes.c ---- */

/* What a scalar's accessors deal in: "real", "float", "signed" or "unsigned". */
const char *sketch_operand(const SketchType *type);

/* Lines of the macros of targets/c/random/probe.h: those that load and store a record, those for
 * all its functions, and the initialiser of one field's probe. */
void sketch_print_storage(const Sketch *sketch, const SketchRecord *record);
void sketch_print_probes(const Sketch *sketch, const SketchRecord *record);
void sketch_print_field_probe(const SketchRecord *record, const SketchField *field);

#endif
