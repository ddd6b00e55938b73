#include "match/link.h"

/* The first reserved entry at or after `from`, or null. */
static const Field *next_reserved(const Record *record, const Field *from)
{
    for (; from && from != record->fields.items + record->fields.count; from++) {
        if (field_is_reserved(from)) {
            return from;
        }
    }
    return NULL;
}

#define each_reserved(entry, record)                                                \
    for (const Field *entry = next_reserved(record, (record)->fields.items); entry; \
         entry = next_reserved(record, entry + 1))

/* Whether both list reserved entries of the same widths, so that each has plainly just moved. */
static bool reserve_alike(const Record *old, const Record *now)
{
    const Field *twin = next_reserved(now, now->fields.items);
    each_reserved(entry, old) {
        if (!twin || field_width(twin) != field_width(entry)) {
            return false;
        }
        twin = next_reserved(now, twin + 1);
    }
    return !twin;
}

static void keep_bits(Arena *arena, const Instance *old, unsigned from, const Instance *now,
                      unsigned to, unsigned bits)
{
    for (unsigned done = 0; done < bits; done += 64) {
        vec_push(arena, &now->row->kept_bits,
                 (KeptBits){old->row, old->shift + from + done, now->shift + to + done,
                            LEAST(bits - done, 64), old->when, now->when});
    }
}

/* Keeps the bits that both entries cover, counted from the end where both records start to fill. */
static void keep_overlap(Arena *arena, const Instance *old, const Field *was, const Instance *now,
                         const Field *entry)
{
    bool from_top = old->record->fills_from_msb && now->record->fills_from_msb;
    unsigned lift = from_top ? now->record->bits : 0;
    unsigned drop = from_top ? old->record->bits : 0;
    unsigned low = GREATEST(was->lowest_bit + lift, entry->lowest_bit + drop);
    unsigned end = LEAST(was->lowest_bit + lift + field_width(was),
                         entry->lowest_bit + drop + field_width(entry));
    if (low < end) {
        keep_bits(arena, old, low - lift, now, low - drop, end - low);
    }
}

/* The part of the first reserved entry, which stands for all. Null if there is none. */
static Part *reserved_part(const Instance *instance)
{
    const Field *fields = instance->record->fields.items;
    const Field *entry = next_reserved(instance->record, fields);
    return entry ? &instance->parts[entry - fields] : NULL;
}

bool has_unlinked_reserved(const Instance *instance)
{
    const Part *part = reserved_part(instance);
    return part && !part->is_settled;
}

void link_reserved(Linker linker, const Instance *old, const Instance *now)
{
    Arena *arena = linker.arena;
    const Record *record = now->record;
    Part *source = reserved_part(old);
    Part *target = reserved_part(now);
    if (!source || !target || old->is_dropped) {
        return;
    }
    source->is_settled |= linker.claims;
    target->is_settled = true;
    bool are_alike = reserve_alike(old->record, record);
    const Field *twin = next_reserved(record, record->fields.items);
    each_reserved(was, old->record) {
        if (are_alike) {
            keep_bits(arena, old, was->lowest_bit, now, twin->lowest_bit, field_width(was));
            twin = next_reserved(record, twin + 1);
            continue;
        }
        each_reserved(entry, record) {
            keep_overlap(arena, old, was, now, entry);
        }
    }
}

void link_instances(Linker linker, const Instance *old, const Instance *now)
{
    each_field(field, now->record) {
        FieldRef was = field_counterpart(&linker.match->after, now->record, field);
        if (was.record == old->record) {
            link_parts(linker, &old->parts[was.field - was.record->fields.items],
                       &now->parts[field - now->record->fields.items]);
        }
    }
    link_reserved(linker, old, now);
}

static void link_leaves(Linker linker, Row *old_row, size_t old, Row *row, size_t now)
{
    row->links[now] = (Link){.source_row = old_row, .source = &old_row->leaves.items[old]};
    if (linker.claims) {
        old_row->links[old] = (Link){.fate = FATE_CARRIED, .keeper = row};
    }
}

/* Has `keeper` check the reserved bits in an old part's elements, from this one on. */
static void cut_reserved(Arena *arena, const Part *old, unsigned first_element, Row *keeper)
{
    for (unsigned i = first_element; old->inner && i < inner_count(old->field); i++) {
        const Instance *element = &old->inner[i];
        const Field *fields = element->record->fields.items;
        if (element->is_dropped) {
            continue;
        }
        each_reserved(entry, element->record) {
            element->parts[entry - fields].is_settled = true;
            for (unsigned done = 0; done < field_width(entry); done += 64) {
                vec_push(arena, &keeper->cut_bits,
                         (KeptBits){element->row, element->shift + entry->lowest_bit + done, 0,
                                    LEAST(field_width(entry) - done, 64), element->when, NULL});
            }
        }
        each_field(field, element->record) {
            cut_reserved(arena, &element->parts[field - fields], 0, keeper);
        }
    }
}

/* A case's record is followed by its name. Whether the same members select it is up to the tags. */
static void link_cases(Linker linker, const Part *old, const Part *now)
{
    for (unsigned i = 0; i < inner_shape_count(now->field); i++) {
        const Record *was = record_counterpart(&linker.match->after, now->inner[i].record);
        for (unsigned j = 0; j < inner_shape_count(old->field); j++) {
            if (old->inner[j].record == was) {
                link_instances(linker, &old->inner[j], &now->inner[i]);
            }
        }
    }
}

static void link_elements(Linker linker, const Part *old, const Part *now, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        if (old->inner && now->inner) {
            link_instances(linker, &old->inner[i], &now->inner[i]);
        } else {
            link_leaves(linker, old->in->row, old->first_leaf + i, now->in->row,
                        now->first_leaf + i);
        }
    }
}

void link_parts(Linker linker, Part *old, Part *now)
{
    if (!old->inner != !now->inner || now->is_settled || old->is_dropped) {
        return;
    }
    now->is_settled = true;
    old->is_settled |= linker.claims;
    unsigned count = LEAST(field_count(old->field), field_count(now->field));
    if (now->inner && (field_variant(old->field) || field_variant(now->field))) {
        link_cases(linker, old, now);
    } else {
        link_elements(linker, old, now, count);
    }
    if (linker.claims && !field_variant(old->field)) {
        part_give_fate(old, count, FATE_CUT, now->in->row);
        cut_reserved(linker.arena, old, count, now->in->row);
    }
}
