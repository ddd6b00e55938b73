#include "yaml/events.h"

/* libyaml has expanded `!!` and any %TAG handle. A lone `!` gives the tag `bare`. */
static uint8_t standard_tag(const yaml_char_t *written, Tag bare)
{
    static const char prefix[] = "tag:yaml.org,2002:";
    const char *tag = (const char *)written;
    if (!tag) {
        return TAG_NONE;
    }
    int choice = text_starts_with(tag, prefix) ? text_choice(tag + strlen(prefix), tag_names) : -1;
    return (uint8_t)(choice >= 0 ? (Tag)choice : text_equal(tag, "!") ? bare : TAG_NONE);
}

static void read_scalar(const yaml_event_t *raw, Event *event)
{
    Node *node = &event->node;
    event->anchor = (const char *)raw->data.scalar.anchor;
    event->size = (uint32_t)raw->data.scalar.length;
    node->kind = NODE_SCALAR;
    node->text = (const char *)raw->data.scalar.value;
    node->plain = raw->data.scalar.plain_implicit;
    node->tag = standard_tag(raw->data.scalar.tag, TAG_STR);
    node->block = raw->data.scalar.style == YAML_LITERAL_SCALAR_STYLE ||
                  raw->data.scalar.style == YAML_FOLDED_SCALAR_STYLE;
    if (!event->size && (node->tag == TAG_SEQ || node->tag == TAG_MAP)) {
        node->plain = true; /* a tag with nothing after it */
        node->tag = TAG_NONE;
    }
}

static void read_list(const yaml_event_t *raw, Event *event)
{
    event->anchor = (const char *)raw->data.sequence_start.anchor;
    event->node.kind = NODE_LIST;
    event->node.flow = raw->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    event->node.tag = standard_tag(raw->data.sequence_start.tag, TAG_NONE);
}

static void read_mapping(const yaml_event_t *raw, Event *event)
{
    event->anchor = (const char *)raw->data.mapping_start.anchor;
    event->node.kind = NODE_MAPPING;
    event->node.flow = raw->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    event->node.tag = standard_tag(raw->data.mapping_start.tag, TAG_NONE);
    if (!event->node.flow && !event->anchor && !raw->data.mapping_start.tag) {
        event->indentation = (uint32_t)raw->start_mark.column;
    }
}

Event event_of(const yaml_event_t *raw, Source *source)
{
    Event event = {
        .type = raw->type,
        .indentation = NO_INDENTATION,
        .node.span = {source, (uint32_t)raw->start_mark.index, (uint32_t)raw->end_mark.index}};
    if (raw->type == YAML_SCALAR_EVENT) {
        read_scalar(raw, &event);
    } else if (raw->type == YAML_MAPPING_START_EVENT) {
        read_mapping(raw, &event);
    } else if (raw->type == YAML_SEQUENCE_START_EVENT) {
        read_list(raw, &event);
    } else if (raw->type == YAML_ALIAS_EVENT) {
        event.anchor = (const char *)raw->data.alias.anchor;
    }
    return event;
}
