/* One value of up to 64 bits: which values it allows, and the code that stores each of them.
 *
 * Whatever tells the kinds apart does so in a switch without `default`, so a new kind does not
 * compile until it is handled everywhere. */
#ifndef LAYOUTC_MODEL_SCALAR_H
#define LAYOUTC_MODEL_SCALAR_H

#include "model/definition.h"

enum {
    MAX_REAL_BITS = 32
};

typedef struct NamedType NamedType;

/* Fingerprints hash these numbers, and 7 for a nested record. */
typedef enum {
    SCALAR_INTEGER = 1,
    SCALAR_BOOL = 2,
    SCALAR_ENUM = 3,
    SCALAR_FLAGS = 4,
    SCALAR_REAL = 5,
    SCALAR_FLOAT32 = 6,
} ScalarKind;

typedef struct {
    Definition def;
    uint64_t value;
    FormerNames was;
} Member;

typedef struct {
    Vec(Member) by_value;
    Vec(const Member *) by_name;
    const NamedType *owner; /* null if written on a field */
    uint64_t fingerprint;
} Members;

/* The key that bounds an integer, which `plan` must edit to resize it. */
typedef enum {
    BOUND_BY_BITS,
    BOUND_BY_CAPACITY,
    BOUND_BY_RANGE,
} Bound;

typedef struct {
    ScalarKind kind;
    Bound bound;
    unsigned bits;
    bool is_signed;
    bool is_open;           /* an enum or flags that allows every pattern of its bits */
    bool has_bits;          /* `bits` is written, and does not just follow from the values */
    Int min, max;           /* for flags, `max` has every allowed bit; for a real, both are codes */
    double low, high;       /* the ends of a real */
    const Members *members; /* of an enum or flags; otherwise null */
} Scalar;

/* ---- Kinds and sizes: scalar.c ---- */

/* A scalar that allows all that fits in `bits`. */
Scalar scalar_of_width(ScalarKind kind, unsigned bits, bool is_signed);

/* An enum or flags that allows just its members. It has no width yet. */
Scalar scalar_of_members(ScalarKind kind, const Members *members);

/* Makes an enum or flags allow every pattern of the width that it has now. */
void scalar_open(Scalar *scalar);

/* "integer", "enum" and so on. */
const char *scalar_kind_name(ScalarKind kind);

/* Whether its values are whole numbers. */
bool scalar_is_discrete(const Scalar *scalar);

/* The most bits that its kind can be given; 0 if the kind fixes the width. */
unsigned scalar_widest(const Scalar *scalar);

/* The fewest bits that hold its values, whatever room it was given. An open one needs them all. */
unsigned scalar_fewest_bits(const Scalar *scalar);

/* How many values fit, or UINT64_MAX if that is more. */
uint64_t scalar_capacity(const Scalar *scalar);

/* Its least or greatest value, as an integer or a real. */
Value scalar_bound(const Scalar *scalar, bool upper);

/* ---- Codes: scalar.c ---- */

/* The integer that a code stands for, and back. */
Int scalar_integer(const Scalar *scalar, uint64_t code);
uint64_t scalar_integer_code(const Scalar *scalar, Int value);

/* A real's nearest code, for a value in its range, and back. The generated C does the same. */
uint64_t real_to_code(const Scalar *real, double value);
double real_from_code(const Scalar *real, uint64_t code);

bool scalar_allows_integer(const Scalar *scalar, Int value);
bool scalar_allows(const Scalar *scalar, uint64_t code);

/* Whether some code that fits is not allowed. */
bool scalar_is_constrained(const Scalar *scalar);

/* The code of 0, or of the lowest value when 0 is not allowed. An enum's is its lowest member. */
uint64_t scalar_default(const Scalar *scalar);

/* Null if there is none. */
const Member *member_with_value(const Members *members, uint64_t value);
const Member *member_named(const Members *members, const char *name);

static inline size_t member_position(const Members *members, const Member *member)
{
    return (size_t)(member - members->by_value.items);
}

static inline uint64_t member_code(const Scalar *scalar, const Member *member)
{
    return member->value & low_mask(scalar->bits);
}

/* Whether a flag is one bit, and not a name for none or for several. */
bool member_is_one_bit(const Member *member);

/* ---- Text: scalar_text.c ---- */

/* Writes 5, true, Red, Fire|Ice or 0.25. A code that has no name is written as a number. */
void scalar_write(Buffer *out, const Scalar *scalar, uint64_t code);
const char *scalar_text(Arena *arena, const Scalar *scalar, uint64_t code);

/* Reads an allowed value. */
bool scalar_parse(Arena *arena, const Scalar *scalar, const char *text, uint64_t *code);

/* The values that it allows: "0 to 255", "one of Red, Green". */
const char *scalar_describe(Arena *arena, const Scalar *scalar);

/* ---- An old scalar and a new one: scalar_relation.c ---- */

/* Whether both have one kind and signedness. */
bool scalar_has_same_sort(const Scalar *old, const Scalar *now);

/* Whether two of one sort have the same bounds. Members are not looked at. */
bool scalar_has_same_range(const Scalar *old, const Scalar *now);

/* Whether both have one sort, width and range, and as many members, whatever those are. */
bool scalar_has_same_form(const Scalar *old, const Scalar *now);

/* Whether both give every code the same meaning. */
bool scalar_equal(const Scalar *old, const Scalar *now);

/* Whether every old code, padded with zeros or cut to the new width, still means the same. Members
 * answer for themselves. */
bool scalar_keeps_codes(const Scalar *old, const Scalar *now);

/* Whether a reader of the old gets the right number out of every new code. */
bool scalar_fits_old_reader(const Scalar *old, const Scalar *now);

/* Whether there is a rule that turns an old value into a new one. */
bool scalar_converts(const Scalar *old, const Scalar *now);

#endif
