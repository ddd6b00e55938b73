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

static Node scalar_of(const yaml_event_t *raw)
{
    yaml_scalar_style_t style = raw->data.scalar.style;
    uint8_t tag = standard_tag(raw->data.scalar.tag, TAG_STR);
    bool is_only_a_tag = !raw->data.scalar.length && (tag == TAG_SEQ || tag == TAG_MAP);
    return (Node){.kind = NODE_SCALAR,
                  .tag = is_only_a_tag ? TAG_NONE : tag,
                  .block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE,
                  .plain = raw->data.scalar.plain_implicit || is_only_a_tag,
                  .text = (const char *)raw->data.scalar.value};
}

void event_read(Event *event, const yaml_event_t *raw, Source *source)
{
    const yaml_char_t *anchor = NULL;
    Node node = {0};
    event->indentation = NO_INDENTATION;
    if (raw->type == YAML_SCALAR_EVENT) {
        anchor = raw->data.scalar.anchor;
        node = scalar_of(raw);
        event->size = (uint32_t)raw->data.scalar.length;
    } else if (raw->type == YAML_MAPPING_START_EVENT) {
        anchor = raw->data.mapping_start.anchor;
        node = (Node){NODE_MAPPING, standard_tag(raw->data.mapping_start.tag, TAG_NONE),
                      .flow = raw->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE};
        if (!node.flow && !anchor && !raw->data.mapping_start.tag) {
            event->indentation = (uint32_t)raw->start_mark.column;
        }
    } else if (raw->type == YAML_SEQUENCE_START_EVENT) {
        anchor = raw->data.sequence_start.anchor;
        node = (Node){NODE_LIST, standard_tag(raw->data.sequence_start.tag, TAG_NONE),
                      .flow = raw->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE};
    } else if (raw->type == YAML_ALIAS_EVENT) {
        anchor = raw->data.alias.anchor;
    }
    node.span = (Span){source, (uint32_t)raw->start_mark.index, (uint32_t)raw->end_mark.index};
    event->type = raw->type;
    event->node = node;
    event->anchor = (const char *)anchor;
}
