/* Upgrades the VPA, VPB and VPC lines in the text of one level file. */
#ifndef RYZOM_LEVELS_EQUIPMENT_H
#define RYZOM_LEVELS_EQUIPMENT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Writes `text`, which was saved under `version`, to `out` in the current layout. False after
 * reporting a line of `path` that cannot be upgraded. */
bool upgrade_text(const char *path, const char *text, uint64_t version, FILE *out);

#endif
