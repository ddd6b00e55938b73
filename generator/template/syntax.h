/* A parsed template: a flat array of operations, each a run of text and the tag after it. */
#ifndef LAYOUTC_TEMPLATE_SYNTAX_H
#define LAYOUTC_TEMPLATE_SYNTAX_H

#include "template/filters.h"
#include "template/template.h"

enum {
    TEXT_PADDING = 32, /* bytes that may be read past the end of an operation's text */
    LONGEST_TRAIL = 6,
    MAX_SECTION_DEPTH = 64,  /* in one file */
    MAX_RENDER_DEPTH = 1024, /* sections and partials together */
};

/* Where a key was last found: the shapes of the objects searched, and its place in the last. */
typedef struct {
    const char *shapes[LONGEST_TRAIL];
    size_t last, position;
} Trail;

/* One part of a dotted name. */
typedef struct Key {
    struct Key *next;
    Trail trail;
    const char *text;
    const char *path; /* the dotted name from this part on */
} Key;

typedef enum {
    NAME_KEYS,
    NAME_DOT,
    NAME_FIRST,
    NAME_LAST,
    NAME_INDEX,
} NameKind;

typedef struct {
    NameKind kind;
    bool optional;
    Key *keys;
    const char *text;
} Name;

typedef struct FilterCall {
    struct FilterCall *next;
    const Filter *filter;
    size_t width;
    const Name *width_name; /* in place of `width` */
} FilterCall;

typedef enum {
    OP_TEXT, /* its tag does nothing */
    OP_VALUE,
    OP_SECTION,
    OP_INVERTED,
    OP_ERROR,
    OP_PARTIAL,
    OP_END, /* of a section, or of the file */
} OpKind;

typedef struct {
    OpKind kind;
    bool starts_line;    /* the text does */
    bool has_line_start; /* it does, or has a line break */
    bool standalone;     /* the tag has a line to itself, which is left out */
    bool reported;       /* this rendering has found the tag at fault */
    Slice text;
    Name name;
    FilterCall *filters;
    size_t length; /* from a section to its OP_END */
    Template *partial;
    Slice indentation; /* of a standalone tag */
    Span span;
} Op;

struct Template {
    Source *source;
    Vec(Op) ops;
    Template *next; /* from the root, through every partial that it reaches */
};

/* Reads `a.b?`, `.` or `@first` into the tag's name, or reports why not. */
void parse_name(Arena *arena, Diag *diag, Op *op, Slice text);

/* Reads `name | filter | filter:width` into the tag, or reports why not. */
void parse_expression(Arena *arena, Diag *diag, Op *op, Slice text);

#endif
