/* Random records, random property trees, and the widths at which languages change types. */
#include "vectors.h"

enum {
    RANDOM_RECORDS = 40,
    SWAPPED_RECORDS = 10,
    RANDOM_KINDS = 3,
};

static Property *add_property(Case *test, WireNode node)
{
    WireTree *tree = &test->tree;
    unsigned position = tree->count ? tree->count : 1;
    node.index = position - 1;
    node.slots = 1;
    node.end = tree->nodes[0].end = tree->count = position + 1;
    tree->nodes[position] = node;

    Property *property = &test->properties[position];
    snprintf(property->name, TEXT_SIZE, "P%u", position);
    property->given_bits = node.bits;
    return property;
}

void carry_records(Case *test)
{
    for (unsigned i = 0; i < test->sketch.record_count; i++) {
        const SketchRecord *record = &test->sketch.records[i];
        unsigned bits = sketch_record_bits(&test->sketch, record);
        if (bits <= 64) {
            Property *property = add_property(test, (WireNode){.bits = bits});
            property->record = record;
            property->given_bits = sketch_storage_bits(bits);
        }
    }
}

void print_flat_schema(const Case *test)
{
    sketch_print_yaml(test->schema, &test->sketch);
    fputs("properties:\n", test->schema);
    for (unsigned i = 1; i < test->tree.count; i++) {
        const Property *property = &test->properties[i];
        fprintf(test->schema, "  %s:\n", property->name);
        wire_print_property(test->schema, i, &test->tree.nodes[i]);
        if (property->record) {
            fprintf(test->schema, "    records: %s\n", property->record->name);
        }
    }
}

void make_records(Case *test, unsigned seed)
{
    sketch_random(&test->sketch, seed, RANDOM_RECORDS);
    sketch_add_swapped(&test->sketch, seed, SWAPPED_RECORDS);
    sketch_open_some(&test->sketch, seed);
    carry_records(test);
    print_flat_schema(test);
}

static SketchRecord *add_record(Sketch *sketch, const char *stem, unsigned bits)
{
    SketchRecord *record = &sketch->records[sketch->record_count++];
    snprintf(record->name, SKETCH_NAME_SIZE, "%s%u", stem, bits);
    return record;
}

static SketchField *add_field(SketchRecord *record, SketchType type)
{
    SketchField *field = &record->fields[record->field_count];
    snprintf(field->name, SKETCH_NAME_SIZE, "f%u", record->field_count++);
    field->type = type;
    return field;
}

/* Every kind of integer, each with values that need all of `bits`, and none on a byte's border. */
static void add_edge_fields(SketchRecord *record, unsigned bits)
{
    uint64_t top = UINT64_C(1) << (bits - 1);
    int64_t most = (int64_t)(top - 1);
    const SketchType types[] = {
        {.kind = SKETCH_UNSIGNED, .bits = 3},
        {.kind = SKETCH_UNSIGNED, .bits = bits},
        {.kind = SKETCH_SIGNED, .bits = bits},
        {.kind = SKETCH_CAPACITY, .capacity = top + 1},
        {.kind = SKETCH_RANGE, .low = -most, .high = most - 1},
        {.kind = SKETCH_RANGE, .low = most - 5, .high = most, .bias = most - 5},
        {.kind = SKETCH_RANGE, .low = -most, .high = 5 - most, .bias = -most},
        {.kind = SKETCH_FLAGS,
         .members = {{"Low", 1, false}, {"Top", top, false}},
         .member_count = 2},
        {.kind = SKETCH_ENUM,
         .members = {{"Least", -top, false}, {"Most", top - 1, false}},
         .member_count = 2},
    };
    for (unsigned i = 0; i < COUNT(types); i++) {
        add_field(record, types[i]);
    }
    add_field(record, types[2])->count = 2;
}

void make_edges(Case *test)
{
    static const unsigned widths[] = {31, 32, 33, 53, 54, 64};
    Sketch *sketch = &test->sketch;
    for (unsigned i = 0; i < COUNT(widths); i++) {
        unsigned bits = widths[i];
        add_field(add_record(sketch, "Unsigned", bits), (SketchType){.bits = bits});
        add_field(add_record(sketch, "Signed", bits),
                  (SketchType){.kind = SKETCH_SIGNED, .bits = bits});
        add_edge_fields(add_record(sketch, "Wide", bits), bits);

        SketchRecord *packed = add_record(sketch, "Packed", bits);
        add_edge_fields(packed, bits);
        packed->bits = (sketch_end(sketch, packed) + 7) / 8 * 8;
        packed->is_packed = packed->big_endian = packed->fill_msb = true;

        add_property(test,
                     (WireNode){.bits = bits, .length_bits = 2, .max = 2, .trailer_bits = bits});
    }
    SketchRecord *floats = add_record(sketch, "Floats", 0);
    add_field(floats, (SketchType){.kind = SKETCH_BOOL});
    add_field(floats, (SketchType){.kind = SKETCH_FLOAT32})->count = 16;
    add_field(floats, (SketchType){.kind = SKETCH_FLOAT64})->count = 16;
    carry_records(test);
    print_flat_schema(test);
}

/* Few enough that properties share them, and some beyond 32 bits. */
static int64_t random_distance(Random *random)
{
    static const int64_t distances[] = {
        0, 1, 50, 30000, INT32_MAX, INT64_C(1) << 32, INT64_C(1) << 52};
    return distances[random_between(random, 0, COUNT(distances) - 1)];
}

static void choose_sending(Case *test, Property *property)
{
    static const char *const words[] = {
        [-SEND_ALWAYS] = "always", [-SEND_NEVER] = "never", [-SEND_NEAR] = "near"};
    property->threshold = random_distance(&test->random);
    property->is_continuous = random_chance(&test->random, 30);
    fprintf(test->schema, "    threshold: %" PRId64 "\n    continuous: %s\n    send:\n",
            property->threshold, property->is_continuous ? "true" : "false");
    for (unsigned kind = 0; kind < test->kind_count; kind++) {
        unsigned word = random_between(&test->random, 0, COUNT(words) - 1);
        property->rules[kind] = word ? -(int64_t)word : random_distance(&test->random);
        if (word) {
            fprintf(test->schema, "      k%u: %s\n", kind, words[word]);
        } else {
            fprintf(test->schema, "      k%u: %" PRId64 "\n", kind, property->rules[kind]);
        }
    }
}

void make_tree(Case *test)
{
    test->kind_count = RANDOM_KINDS;
    fputs("layoutc: 1\nprefix: t_\nkinds: [k0, k1, k2]\n", test->schema);
    wire_print_tree_and_records(test->schema, &test->tree);
    fputs("properties:\n", test->schema);
    for (unsigned i = 1; i < test->tree.count; i++) {
        if (!wire_is_property(&test->tree, i)) {
            continue;
        }
        const WireNode *node = &test->tree.nodes[i];
        Property *property = &test->properties[i];
        snprintf(property->name, TEXT_SIZE, "P%u", i);
        snprintf(property->texts[0], TEXT_SIZE, "P%u", i);
        for (unsigned slot = 1; slot < node->slots; slot++) {
            snprintf(property->texts[slot], TEXT_SIZE, "S%u_%u", i, slot);
        }
        property->given_bits = wire_given_bits(node);
        property->registered_bits = node->max ? 0 : node->bits;
        fprintf(test->schema, "  %s:\n", property->name);
        wire_print_property(test->schema, i, node);
        choose_sending(test, property);
    }
}
