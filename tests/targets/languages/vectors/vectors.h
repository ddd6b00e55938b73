/* A schema as the reference knows it, and the requests and answers that follow from it. */
#ifndef LAYOUTC_TESTS_VECTORS_H
#define LAYOUTC_TESTS_VECTORS_H

#include "support/sketch.h"
#include "targets/codec/wire.h"

#define COUNT(array) ((unsigned)(sizeof(array) / sizeof *(array)))

/* Send rules, beside those that are a distance. */
enum {
    SEND_ALWAYS = -1,
    SEND_NEVER = -2,
    SEND_NEAR = -3,
};

enum {
    MAX_KINDS = 8,
    MAX_SLOTS = 4,
    TEXT_SIZE = 32,
};

/* What a WireNode leaves out. */
typedef struct {
    char name[TEXT_SIZE];
    char texts[MAX_SLOTS][TEXT_SIZE]; /* for each of its indices */
    const SketchRecord *record;       /* one more that must allow the value, or null */
    unsigned given_bits;              /* see wire_given_bits */
    unsigned registered_bits;
    bool is_continuous;
    int64_t threshold;
    int64_t rules[MAX_KINDS];
} Property;

typedef struct {
    Sketch sketch;
    WireTree tree;
    Property properties[WIRE_NODES]; /* by the position of their nodes */
    unsigned kind_count;             /* 0: there are no thresholds either, and all is sent */
    Random random;
    FILE *schema, *requests, *expected;
} Case;

/* Each of these describes the case, and writes its schema. */
void make_records(Case *test, unsigned seed);
void make_names(Case *test);
void make_edges(Case *test);
void make_tree(Case *test); /* for the tree that it has already */
void make_ryzom(Case *test, const char *root);

/* Adds a property for each record that fits one, to a flat tree. */
void carry_records(Case *test);

/* Writes the schema of a case that has a sketch and a flat tree. */
void print_flat_schema(const Case *test);

void ask_about_records(Case *test);
void ask_about_properties(Case *test);

void print_bytes(FILE *out, const uint8_t *bytes, size_t size);

#endif
