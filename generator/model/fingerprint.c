#include "model/fingerprint.h"

/* SplitMix64's finaliser, over the hash so far and one more number. */
static uint64_t add_number(uint64_t hash, uint64_t number)
{
    uint64_t mixed = hash * UINT64_C(0x9e3779b97f4a7c15) + number + 1;
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ mixed >> 31;
}

#define add_numbers(hash, ...)                     \
    add_all(hash, (const uint64_t[]){__VA_ARGS__}, \
            sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static uint64_t add_all(uint64_t hash, const uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = add_number(hash, numbers[i]);
    }
    return hash;
}

static uint64_t name_hash(const Definition *def)
{
    return hash_text(HASH_START, def->name ? def->name : "");
}

static uint64_t real_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value == 0 ? 0 : bits; /* -0.0 is the same bound as 0.0 */
}

/* Here and below, the hashes of a set's members are summed, so that their order is no matter. */
uint64_t members_fingerprint(const Members *members)
{
    uint64_t sum = 0;
    vec_each(const Member, member, &members->by_value) {
        sum += add_number(name_hash(&member->def), member->value);
    }
    return sum;
}

static uint64_t add_scalar(uint64_t hash, const Scalar *scalar)
{
    hash = add_numbers(hash, scalar->kind, scalar->bits, scalar->is_signed);
    switch (scalar->kind) {
    case SCALAR_INTEGER:
    case SCALAR_BOOL:
    case SCALAR_FLOAT32:
        return add_numbers(hash, scalar->min.bits, scalar->max.bits);
    case SCALAR_ENUM:
    case SCALAR_FLAGS:
        return add_number(hash, scalar->members->fingerprint);
    case SCALAR_REAL:
        return add_numbers(hash, real_bits(scalar->low), real_bits(scalar->high));
    }
    abort();
}

/* An array's length and direction count as part of its field's place. */
static uint64_t add_shape(uint64_t hash, const Shape *shape)
{
    enum {
        NESTED_RECORD = 7
    };
    switch (shape->kind) {
    case SHAPE_BLANK:
        return hash;
    case SHAPE_SCALAR:
        return add_scalar(hash, &shape->scalar);
    case SHAPE_ARRAY:
        return add_shape(hash, shape->element);
    case SHAPE_RECORD:
        return add_numbers(hash, NESTED_RECORD, shape->record->bits, false,
                           shape->record->fingerprint);
    }
    abort();
}

uint64_t record_fingerprint(const Record *record)
{
    uint64_t sum = 0;
    each_field(field, record) {
        unsigned count = field_count(field);
        uint64_t place = add_numbers(name_hash(&field->def), field_is_array(field) ? count : 0,
                                     field_shift(field, 0), field_shift(field, count - 1));
        sum += add_shape(place, &field->shape);
    }
    return add_numbers(name_hash(&record->def), record->bits,
                       record->is_big_endian && record->bits > 8, sum);
}

static uint64_t property_fingerprint(const Property *property)
{
    uint64_t readings = 0;
    vec_each(Record *const, record, &property->records) {
        readings += (*record)->fingerprint;
    }
    uint64_t hash =
        add_numbers(name_hash(&property->def), property->index, property->bits, readings,
                    name_hash(&property->trailer.def), property->trailer.bits,
                    property->list.length_bits, property->list.item_bits, property->list.max);
    vec_each(const Slot, slot, &property->slots) {
        hash = add_number(hash, name_hash(&slot->def));
    }
    return hash;
}

static uint64_t add_tree(uint64_t hash, const TreeNode *node)
{
    hash = add_numbers(hash, node->children.count,
                       node->property ? property_fingerprint(node->property) : 0);
    vec_each(const TreeNode, child, &node->children) {
        hash = add_tree(hash, child);
    }
    return hash;
}

uint64_t schema_fingerprint(const Schema *schema)
{
    uint64_t sum = 0;
    vec_each(Record *const, record, &schema->records) {
        sum += (*record)->fingerprint;
    }
    return add_tree(add_number(HASH_START, sum), &schema->tree);
}
