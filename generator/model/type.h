/* Value types: which values a field allows, and the code that stores each of them. */
#ifndef LAYOUTC_MODEL_TYPE_H
#define LAYOUTC_MODEL_TYPE_H

#include "data/value.h"

/* What everything that a schema defines begins with. */
typedef struct {
    const char *name;
    const char *doc; /* or null */
    Value extra;
    Span span; /* of the name */
} Definition;

typedef struct Record Record;
typedef struct NamedType NamedType;

/* Fingerprints hash these numbers, so a new kind goes at the end. */
typedef enum {
    TYPE_BROKEN, /* its definition has an error, which has been reported */
    TYPE_INTEGER,
    TYPE_BOOL,
    TYPE_ENUM,
    TYPE_FLAGS,
    TYPE_REAL,
    TYPE_FLOAT32,
    TYPE_RECORD,
} TypeKind;

typedef struct {
    Definition def;
    uint64_t value;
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
    TypeKind kind;
    Bound bound;
    unsigned bits;
    bool is_signed;
    bool has_bits; /* `bits` is written, and does not just follow from the values */
    bool has_used;
    uint64_t used;
    Int min, max; /* for flags, `max` has every flag set; for a real, these are codes */
    union {
        struct {
            double low, high; /* TYPE_REAL */
        };
        const Members *members; /* TYPE_ENUM and TYPE_FLAGS */
        const Record *record;   /* TYPE_RECORD */
    };
    const NamedType *named; /* what its `type` key names, or null */
} Type;

struct NamedType {
    Definition def;
    Type type;
};

/* A type that allows all that fits in `bits`. */
Type type_of_width(TypeKind kind, unsigned bits, bool is_signed);

/* "integer", "enum" and so on. */
const char *type_kind_name(TypeKind kind);

static inline bool type_has_members(const Type *type)
{
    return type->kind == TYPE_ENUM || type->kind == TYPE_FLAGS;
}

/* Whether its values are plain integers in C. */
static inline bool type_is_discrete(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL || type_has_members(type);
}

/* The fewest bits that hold its values, whatever room it was given. */
unsigned type_fewest_bits(const Type *type);

/* How many values fit, or UINT64_MAX if that is more. */
uint64_t type_capacity(const Type *type);

/* The share of its capacity that `used` leaves free, from 0 to 100, rounded down. */
unsigned type_headroom(const Type *type);

/* The integer that a code stands for. */
Int type_integer(const Type *type, uint64_t code);

bool type_allows_integer(const Type *type, Int value);
bool type_allows(const Type *type, uint64_t code);

/* Whether some code that fits is not allowed. */
bool type_is_constrained(const Type *type);

/* The code of 0, or of the lowest value when 0 is not allowed; for a record, its default. */
uint64_t type_default(const Type *type);

/* A real's nearest code, for a value in its range, and back. The generated C does the same. */
uint64_t real_to_code(const Type *type, double value);
double real_from_code(const Type *type, uint64_t code);

/* Null if there is none. */
const Member *member_with_value(const Members *members, uint64_t value);
const Member *member_named(const Members *members, const char *name);

/* Whether a flag is one bit, and not a name for none or for several. */
bool member_is_one_bit(const Member *member);

#endif
