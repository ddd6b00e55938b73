/* The tree of presence bits as template data. */
#ifndef LAYOUTC_RENDER_TREE_DATA_H
#define LAYOUTC_RENDER_TREE_DATA_H

#include "render/view.h"

/* The root node. Those below it are made when a template enters them. */
Value tree_data(Arena *arena, const View *view);

/* A list of the nodes at these places, which must outlive it. */
Value nodes_data(Arena *arena, const View *view, const NodePlace *places, size_t count);

/* A mask of the properties at or below these places. */
Value nodes_mask_data(Arena *arena, const NodePlace *places, size_t count);

/* The most bits that one update can take. */
Value longest_update_data(const Schema *schema);

#endif
