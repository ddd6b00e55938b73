/* The tree of presence bits as template data. */
#ifndef LAYOUTC_RENDER_TREE_DATA_H
#define LAYOUTC_RENDER_TREE_DATA_H

#include "render/view.h"

/* The root node. Those below it are made when a template enters them. */
Value tree_data(Arena *arena, const View *view);

/* The most bits that one update can take. */
Value longest_update_data(const Schema *schema);

#endif
