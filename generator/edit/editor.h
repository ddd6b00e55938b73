/* What the parts of the in-place editor share. */
#ifndef LAYOUTC_EDIT_EDITOR_H
#define LAYOUTC_EDIT_EDITOR_H

#include "edit/splice.h"
#include "edit/write.h"
#include "yaml/tree.h"

/* A field on its way to a list, as it would stand in a block list at the left margin. */
typedef struct {
    const char *above; /* comment lines, each with its line break */
    const char *text;  /* from the dash on */
} BlockEntry;

typedef Vec(BlockEntry) BlockEntries;

/* Where a definition is written. */
typedef struct {
    const Node *name, *body;
    Splices *splices; /* its file's or, for a field that leaves, its own */
    bool leaves;      /* of a field */
    BlockEntries
        *slots; /* of a record that changes: what arrives before each field, and at the end */
} Site;

typedef struct {
    Map positions;
    Vec(size_t) counts;
} Tally;

typedef struct {
    Arena *arena;
    Diag *diag;
    const Schema *schema;
    Splices *files; /* one for each source */
    Vec(Site) sites;
    Map site_positions;
    Tally node_uses, constant_uses;
} Editor;

/* write_sites.c */

/* Parses the schema's sources again, and notes each definition. False after an error. */
bool editor_open(Editor *editor);

/* `path` is the definition's name or, for a field, "Record.field". */
Site *editor_site(const Editor *editor, const Definition *def, const char *path);

/* Whether an alias or a merge makes the node's text serve several places; or any text inside it. */
bool node_is_reused(const Editor *editor, const Node *node);
bool tree_is_reused(const Editor *editor, const Node *node);

size_t constant_use_count(const Editor *editor, const Constant *constant);

/* Reports that `edit` must be made by hand, since an alias or a merge shares the text. */
void refuse_reused(Editor *editor, Span span, const char *edit);

/* write_values.c */

/* Adds a key at the end of a definition's body. `value` is all that follows the colon. */
void add_key(Editor *editor, const Site *site, const char *key, const char *value);

void edit_value(Editor *editor, const ValueEdit *edit);
void add_former_name(Editor *editor, const Site *field, const char *name);

/* write_entries.c */

/* A field as it stands in a flow list. */
typedef struct {
    const char *above;   /* as in a BlockEntry */
    const char *text;    /* in braces */
    const char *comment; /* what follows it on its last line */
} FlowEntry;

/* The text that belongs to one item of a list. */
typedef struct {
    Span top;   /* the first of the comments above it, or else `head` */
    Span head;  /* its dash or, in a flow list, its start */
    Span end;   /* of the item itself */
    Span comma; /* the one that follows it, or nowhere */
    Span tail;  /* past the item, and past its comma if that is on the same line */
} ItemText;

/* `list` must be a value in a mapping. */
ItemText item_text(const Node *list, size_t index);

BlockEntry moved_entry(Arena *arena, const Node *list, size_t index, Splices *splices);

/* In the style of `neighbour`, which may be null. */
BlockEntry added_entry(Arena *arena, const Arrival *arrival, const Node *neighbour);

FlowEntry entry_in_flow(Arena *arena, Diag *diag, const BlockEntry *entry);

/* write_lists.c */

/* Takes the fields that leave out of a record, and puts in those that arrive. */
void edit_fields(Editor *editor, const Site *record);

#endif
