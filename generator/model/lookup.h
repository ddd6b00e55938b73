/* Tables of the caller's rows, and the chains of steps through them that fill a record. */
#ifndef LAYOUTC_MODEL_LOOKUP_H
#define LAYOUTC_MODEL_LOOKUP_H

#include "model/record.h"

/* A table's column, or a lookup's input. */
typedef struct {
    Definition def;
    bool is_text;
    Shape shape; /* blank if it is text; otherwise an integer, a bool, or a named enum or flags */
} Column;

typedef Vec(Column) Columns;

/* Null if there is none. */
const Column *column_named(const Columns *columns, const char *name);

typedef struct {
    Definition def;
    Columns columns; /* as listed */
    Vec(const Column *) key;
    bool *is_searched; /* by a number of key columns: whether some step searches by just so many */
} Table;

typedef enum {
    OPERAND_LITERAL,
    OPERAND_INPUT,
    OPERAND_PREVIOUS,
} OperandKind;

typedef struct {
    OperandKind kind;
    Int value;            /* of a literal */
    const char *constant; /* the name that a literal was written as, or null */
    const char *word; /* a literal as a bool or by its members, if it meets such a type; or null */
    const Column *source; /* the input, or the column that the step before takes */
    Span span;
} Operand;

/* Both sides are text, or neither is. */
typedef struct {
    const Column *column;
    Operand operand;
} Condition;

typedef struct {
    const Table *table;
    Vec(Condition)
        conditions;        /* first those on a prefix of the key, in its order; then by column */
    size_t key_conditions; /* how many are on that prefix */
    const Column *take;
    Span span;
} LookupStep;

/* How one field gets its value. The field is an integer, a bool, an enum or flags, and no array. */
typedef struct {
    Definition def; /* named after the field */
    Vec(LookupStep) steps;
    Operand direct; /* if it has no steps: a literal that the field allows, or an input */
    bool has_else;
    Operand fallback; /* a literal that the field allows */
} Chain;

/* Fields without a chain take their defaults. */
typedef struct {
    Definition def; /* named after the record */
    Columns inputs;
    Vec(Chain) chains; /* in the order of the record's fields */
} Lookup;

#endif
