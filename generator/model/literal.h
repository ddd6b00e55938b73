/* Field values as text: 5, true, Red, Fire|Ice, 0.25, {x=1 y=2} and, for an array, [1,2,3]. */
#ifndef LAYOUTC_MODEL_LITERAL_H
#define LAYOUTC_MODEL_LITERAL_H

#include "model/model.h"

/* A code that has no name, or is not allowed, is written as a number. */
void code_write(Buffer *out, const Type *type, uint64_t code);
const char *code_text(Arena *arena, const Type *type, uint64_t code);

/* Reads an allowed value. */
bool code_parse(Arena *arena, const Type *type, const char *text, uint64_t *code);

/* Writes one field of a record's value as `name=value`. */
void field_write(Buffer *out, const Record *record, const Field *field, const uint64_t *words);

/* Applies `name=value` pairs, with spaces between them, to a record's value. Returns null, or
 * what is wrong with them. */
const char *record_assign(Arena *arena, const Record *record, const char *text, uint64_t *words);

#endif
