/* The model as template data. docs/template-data.md lists every key. */
#ifndef LAYOUTC_RENDER_DATA_H
#define LAYOUTC_RENDER_DATA_H

#include "model/model.h"

/* Raised when a key goes or changes its meaning. */
enum {
    DATA_VERSION = 1
};

/* The entries that every definition's object starts with. */
/* clang-format off */
#define DEFINITION_ENTRIES(def) \
    {"name", value_text((def)->name)}, {"doc", value_text((def)->doc)}, {"extra", (def)->extra}
/* clang-format on */

Value schema_data(Arena *arena, const Schema *schema);

/* A fingerprint as text, since many JSON readers round large numbers. */
Value fingerprint_data(Arena *arena, uint64_t fingerprint);

/* Those of `count` words that are not zero, each with its position. */
Value words_data(Arena *arena, const uint64_t *words, size_t count);

/* record_data.c */

Value named_type_data(Arena *arena, const Schema *schema, const NamedType *named);
Value record_data(Arena *arena, const Schema *schema, const Record *record);
Value field_data(Arena *arena, const Schema *schema, const Record *record, const Field *field);
Value pool_data(Arena *arena, const Pool *pool);

/* Which of the generated header's helpers the records call. */
Value helpers_data(Arena *arena, const Schema *schema);

/* property_data.c */

Value property_data(Arena *arena, const Schema *schema, const Property *property);
Value kind_data(Arena *arena, const Schema *schema, size_t kind);

/* An entry for each index up to the highest, whether or not a property takes it. */
Value indices_data(Arena *arena, const Schema *schema);

/* The set of each property's first index, word by word. */
Value first_indices_data(Arena *arena, const Schema *schema);

/* A set of indices, as the generated code holds one. */
typedef struct {
    uint64_t words[MAX_INDICES / 64];
} IndexSet;

static inline void index_set_add(IndexSet *set, unsigned index)
{
    set->words[index / 64] |= UINT64_C(1) << index % 64;
}

static inline Value index_set_data(Arena *arena, const IndexSet *set)
{
    return words_data(arena, set->words, COUNT_OF(set->words));
}

/* lookup_data.c */

Value table_data(Arena *arena, const Schema *schema, const Table *table);
Value lookup_data(Arena *arena, const Schema *schema, const Lookup *lookup);

/* diagram_data.c */

/* A list of one diagram, which costs nothing until a template enters it. */
Value diagram_data(Arena *arena, const Schema *schema);

/* tree_data.c */

Value tree_data(Arena *arena, const Schema *schema);

/* The most bits that one update can take. */
Value longest_update_data(const Schema *schema);

#endif
