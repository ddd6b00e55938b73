/* Reads schema/ryzom.yaml for the reference. It knows only the keys that this schema uses. */
#include "vectors.h"

#include <yaml.h>

static yaml_document_t document;

/* The value of a key, or null if the node is no mapping or lacks it. */
static const yaml_node_t *find(const yaml_node_t *node, const char *key)
{
    if (!node || node->type != YAML_MAPPING_NODE) {
        return NULL;
    }
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = yaml_document_get_node(&document, pair->key);
        if (strcmp((const char *)name->data.scalar.value, key) == 0) {
            return yaml_document_get_node(&document, pair->value);
        }
    }
    return NULL;
}

/* Null past the end, or if there is no list. */
static const yaml_node_t *item(const yaml_node_t *list, unsigned position)
{
    if (!list || position >= list->data.sequence.items.top - list->data.sequence.items.start) {
        return NULL;
    }
    return yaml_document_get_node(&document, list->data.sequence.items.start[position]);
}

static const yaml_node_t *section(const char *name)
{
    return find(yaml_document_get_root_node(&document), name);
}

static const char *text(const yaml_node_t *node, const char *absent)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : absent;
}

static bool is(const yaml_node_t *node, const char *word)
{
    return strcmp(text(node, ""), word) == 0;
}

static void copy(char *name, size_t size, const char *from)
{
    CHECK(snprintf(name, size, "%s", from) < (int)size);
}

/* A number or a constant; 0 if it is absent or any other word. */
static unsigned number(const yaml_node_t *node)
{
    const yaml_node_t *constant = find(find(section("constants"), text(node, "")), "value");
    return (unsigned)strtoul(text(constant ? constant : node, "0"), NULL, 10);
}

static SketchType read_type(const yaml_node_t *node)
{
    const yaml_node_t *named = find(node, "type");
    if (is(named, "bool") || is(named, "float32")) {
        return (SketchType){.kind = is(named, "bool") ? SKETCH_BOOL : SKETCH_FLOAT32};
    }
    node = named ? find(section("types"), text(named, "")) : node;
    SketchType type = {.bits = number(find(node, "bits")),
                       .capacity = number(find(node, "capacity"))};
    type.kind = type.capacity ? SKETCH_CAPACITY : SKETCH_UNSIGNED;
    const yaml_node_t *flags = find(node, "flags");
    for (unsigned i = 0; item(flags, i); i++) {
        CHECK(++type.member_count <= SKETCH_MEMBER_ROOM);
        type.kind = SKETCH_FLAGS;
        copy(type.members[i].name, SKETCH_NAME_SIZE, text(item(flags, i), ""));
        type.members[i].value = UINT64_C(1) << i;
    }
    return type;
}

/* Adds the record to the sketch. Each is named by just one property. */
static const SketchRecord *read_record(Sketch *sketch, const char *name)
{
    const yaml_node_t *node = find(section("records"), name);
    SketchRecord *record = &sketch->records[sketch->record_count++];
    copy(record->name, SKETCH_NAME_SIZE, name);
    record->bits = number(find(node, "bits"));
    const yaml_node_t *fields = find(node, "fields");
    for (unsigned i = 0; item(fields, i); i++) {
        CHECK(++record->field_count <= SKETCH_MAX_FIELDS);
        copy(record->fields[i].name, SKETCH_NAME_SIZE, text(find(item(fields, i), "name"), ""));
        record->fields[i].type = read_type(item(fields, i));
    }
    return record;
}

static unsigned greater(unsigned a, unsigned b)
{
    return a > b ? a : b;
}

/* Ryzom's records allow every pattern of their bits, so they give a property only its widths. */
static void read_widths(Case *test, const yaml_node_t *from, WireNode *node, Property *property)
{
    const yaml_node_t *list = find(from, "list");
    node->bits = number(list ? find(list, "item_bits") : find(from, "bits"));
    node->length_bits = number(find(list, "length_bits"));
    node->max = number(find(list, "max"));
    node->trailer_bits = number(find(find(from, "trailer"), "bits"));
    property->given_bits = node->bits;
    const yaml_node_t *records = find(from, "records");
    for (unsigned i = 0; item(records, i); i++) {
        const SketchRecord *record = read_record(&test->sketch, text(item(records, i), ""));
        node->bits = greater(node->bits, sketch_end(&test->sketch, record));
        property->given_bits =
            greater(property->given_bits, sketch_memory_bits(&test->sketch, record));
    }
    const yaml_node_t *registered = find(from, "register");
    property->registered_bits = registered || list ? number(registered) : node->bits;
}

static int64_t read_rule(const yaml_node_t *send, const char *kind)
{
    const yaml_node_t *rule = find(send, find(send, kind) ? kind : "default");
    rule = rule ? rule : send;
    if (is(rule, "always") || is(rule, "never")) {
        return is(rule, "always") ? SEND_ALWAYS : SEND_NEVER;
    }
    return is(rule, "near") ? SEND_NEAR : (int64_t)number(rule);
}

static void read_property(Case *test, const char *name, WireNode *node, Property *property)
{
    const yaml_node_t *from = find(section("properties"), name);
    copy(property->name, TEXT_SIZE, name);
    copy(property->texts[0], TEXT_SIZE, text(find(from, "text"), name));
    node->index = number(find(from, "index"));
    for (node->slots = 1; item(find(from, "slots"), node->slots); node->slots++) {
        const yaml_node_t *slot = item(find(from, "slots"), node->slots);
        CHECK(node->slots < MAX_SLOTS);
        copy(property->texts[node->slots], TEXT_SIZE,
             text(find(slot, "text"), text(find(slot, "name"), "")));
    }
    read_widths(test, from, node, property);
    property->is_continuous = is(find(from, "continuous"), "true");
    property->threshold = number(find(from, "threshold"));
    for (unsigned kind = 0; kind < test->kind_count; kind++) {
        property->rules[kind] =
            read_rule(find(from, "send"), text(item(section("kinds"), kind), ""));
    }
}

static void read_tree(Case *test, const yaml_node_t *from)
{
    unsigned position = test->tree.count++;
    if (from->type == YAML_SCALAR_NODE) {
        read_property(test, text(from, ""), &test->tree.nodes[position],
                      &test->properties[position]);
    } else {
        for (unsigned i = 0; item(from, i); i++) {
            read_tree(test, item(from, i));
        }
    }
    test->tree.nodes[position].end = test->tree.count;
}

void make_ryzom(Case *test, const char *root)
{
    char line[4096];
    snprintf(line, sizeof line, "%s/schema/ryzom.yaml", root);
    FILE *file = fopen(line, "r");
    CHECK(file);
    yaml_parser_t parser;
    CHECK(yaml_parser_initialize(&parser));
    yaml_parser_set_input_file(&parser, file);
    CHECK(yaml_parser_load(&parser, &document));
    yaml_parser_delete(&parser);
    while (item(section("kinds"), test->kind_count)) {
        CHECK(++test->kind_count <= MAX_KINDS);
    }
    read_tree(test, section("tree"));
    yaml_document_delete(&document);

    /* The copy has the drivers' prefix, and no history to drop records from. */
    CHECK(fseek(file, 0, SEEK_SET) == 0);
    while (fgets(line, sizeof line, file)) {
        if (strstr(line, "dropped:") != line) {
            fputs(strstr(line, "prefix:") == line ? "prefix: t_\n" : line, test->schema);
        }
    }
    CHECK(fclose(file) == 0);
}
