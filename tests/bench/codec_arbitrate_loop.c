/* Arbitration as a loop over a table of each property's rules. */
#include "bench/codec.h"

#define ALWAYS INT64_MAX
#define NEVER INT64_MIN
#define FAR ry_MAX_THRESHOLD

static const struct {
    unsigned index, slots;
    int64_t below[ry_KIND_COUNT]; /* player, self, npc, creature, forage_source */
} rules[] = {
    {ry_PROPERTY_POSITION, 3, {ALWAYS, NEVER, ALWAYS, ALWAYS, ALWAYS}},
    {ry_PROPERTY_ORIENTATION, 1, {50000, NEVER, 50000, 50000, 50000}},
    {ry_PROPERTY_SHEET, 1, {ALWAYS, ALWAYS, ALWAYS, ALWAYS, ALWAYS}},
    {ry_PROPERTY_BEHAVIOUR, 1, {60000, 60000, 60000, 60000, NEVER}},
    {ry_PROPERTY_NAME_STRING_ID, 1, {100000, 100000, 100000, 100000, 100000}},
    {ry_PROPERTY_TARGET_ID, 1, {60000, ALWAYS, 60000, 60000, 60000}},
    {ry_PROPERTY_MODE, 1, {ALWAYS, ALWAYS, ALWAYS, ALWAYS, NEVER}},
    {ry_PROPERTY_VPA, 1, {FAR, FAR, FAR, NEVER, NEVER}},
    {ry_PROPERTY_VPB, 1, {FAR, FAR, FAR, FAR, NEVER}},
    {ry_PROPERTY_VPC, 1, {10000, 10000, 10000, NEVER, NEVER}},
    {ry_PROPERTY_ENTITY_MOUNTED_ID, 1, {ALWAYS, ALWAYS, ALWAYS, NEVER, NEVER}},
    {ry_PROPERTY_RIDER_ENTITY_ID, 1, {ALWAYS, ALWAYS, NEVER, ALWAYS, NEVER}},
    {ry_PROPERTY_CONTEXTUAL, 1, {100000, 100000, FAR, 100000, 100000}},
    {ry_PROPERTY_BARS, 1, {30000, NEVER, 30000, 30000, 30000}},
    {ry_PROPERTY_TARGET_LIST, 4, {ALWAYS, ALWAYS, ALWAYS, ALWAYS, ALWAYS}},
    {ry_PROPERTY_GUILD_SYMBOL, 1, {FAR, FAR, FAR, NEVER, NEVER}},
    {ry_PROPERTY_GUILD_NAME_ID, 1, {FAR, FAR, FAR, NEVER, NEVER}},
    {ry_PROPERTY_VISUAL_FX, 1, {30000, 30000, 30000, NEVER, 30000}},
    {ry_PROPERTY_EVENT_FACTION_ID, 1, {60000, 60000, NEVER, NEVER, NEVER}},
    {ry_PROPERTY_PVP_MODE, 1, {60000, 60000, NEVER, NEVER, NEVER}},
    {ry_PROPERTY_PVP_CLAN, 1, {60000, 60000, NEVER, NEVER, NEVER}},
    {ry_PROPERTY_OWNER_PEOPLE, 1, {NEVER, NEVER, NEVER, 60000, NEVER}},
    {ry_PROPERTY_OUTPOST_INFOS, 1, {60000, 60000, 60000, NEVER, NEVER}},
};

ry_property_set loop_arbitrate(unsigned kind, int64_t distance, ry_property_set changed)
{
    ry_property_set sent = {{0}};
    for (size_t i = 0; kind < ry_KIND_COUNT && i < COUNT(rules); i++) {
        bool has_changed = changed.words[0] >> rules[i].index & (BIT(rules[i].slots) - 1);
        bool is_near = distance < rules[i].below[kind];
        sent.words[0] |= (uint64_t)(has_changed & is_near) << rules[i].index;
    }
    return sent;
}
