/* A header's names and comments, made fit for a schema. */
#ifndef LAYOUTC_IMPORT_WORDS_H
#define LAYOUTC_IMPORT_WORDS_H

#include "base/map.h"

/* The name nearest to `wanted` that a schema allows and that is not yet in `taken`, which gains it. */
const char *name_claim(Arena *arena, Map *taken, const char *wanted);

/* What a comment says, in UTF-8 and without its markers. Null if it says nothing. */
const char *comment_text(Arena *arena, const char *comment);

#endif
