#include "match/parts.h"

static void unfold(Arena *arena, Instance *instance)
{
    const Record *record = instance->record;
    size_t next = instance->first_leaf;
    instance->parts = arena_array(arena, Part, record->fields.count);
    each_field(field, record) {
        Part *part = &instance->parts[field - record->fields.items];
        *part = (Part){instance, field, .first_leaf = next};
        if (!field_record(field)) {
            next += field_count(field);
            continue;
        }
        part->inner = arena_array(arena, Instance, field_count(field));
        for (unsigned i = 0; i < field_count(field); i++) {
            part->inner[i] = (Instance){instance->row,
                                        field_record(field),
                                        part,
                                        i,
                                        instance->shift + field_shift(field, i),
                                        .first_leaf = next};
            unfold(arena, &part->inner[i]);
            next = part->inner[i].end_leaf;
        }
    }
    instance->end_leaf = next;
}

Instance *row_unfold(Arena *arena, Row *row)
{
    row->leaves = record_leaves(arena, row->record);
    row->links = arena_array(arena, Link, row->leaves.count);
    Instance *instance = arena_new(arena, Instance);
    *instance = (Instance){.row = row, .record = row->record};
    unfold(arena, instance);
    return instance;
}

void part_give_fate(Part *part, unsigned first_element, Fate fate, const Row *keeper)
{
    part->is_settled |= first_element == 0;
    for (unsigned i = first_element; i < field_count(part->field); i++) {
        if (part->inner) {
            const Record *record = part->inner[i].record;
            each_field(field, record) {
                part_give_fate(&part->inner[i].parts[field - record->fields.items], 0, fate,
                               keeper);
            }
        } else if (part->in->row->links[part->first_leaf + i].fate == FATE_LOST) {
            part->in->row->links[part->first_leaf + i] = (Link){fate, .keeper = keeper};
        }
    }
}

void instance_list_unsettled(Arena *arena, const Instance *instance, Parts *parts)
{
    each_field(field, instance->record) {
        Part *part = &instance->parts[field - instance->record->fields.items];
        if (!part->is_settled) {
            vec_push(arena, parts, part);
        }
        for (unsigned i = 0; part->inner && i < field_count(field); i++) {
            instance_list_unsettled(arena, &part->inner[i], parts);
        }
    }
}

const char *part_text(Arena *arena, const Part *part)
{
    const Instance *in = part->in;
    const char *outer = in->holder ? part_text(arena, in->holder) : in->record->def.name;
    if (in->holder && field_is_array(in->holder->field)) {
        outer = text_format(arena, "%s[%u]", outer, in->index);
    }
    return text_join(arena, outer, ".", part->field->def.name);
}
