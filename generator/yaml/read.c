/* libyaml's events to a tree. An alias shares its anchor's nodes, so nothing is ever expanded. */
#include "base/map.h"
#include "yaml/mapping.h"

#include <yaml.h>

/* What a node counts for, beside its text, when aliases are weighed. */
enum {
    NODE_BYTES = 16
};

/* A node's size with its aliases expanded. */
typedef struct {
    size_t bytes;
    unsigned height;
} Extent;

typedef struct {
    Node node;
    Extent extent;
    bool complete;
} Anchor;

typedef struct {
    Arena *arena;
    Arena scratch;
    Diag *diag;
    Source *source;
    size_t *alias_bytes;
    yaml_parser_t parser;
    yaml_event_t event;
    Nodes stack; /* the children of the collections that are still open */
    Vec(Anchor) anchors;
    Map anchor_names;
} Reader;

static Span span_between(const Reader *reader, yaml_mark_t start, yaml_mark_t end)
{
    return (Span){reader->source, (uint32_t)start.index, (uint32_t)end.index};
}

static Span event_span(const Reader *reader)
{
    return span_between(reader, reader->event.start_mark, reader->event.end_mark);
}

/* The first `character` in the span's lines, or nowhere. */
static Span find_in_line(Span span, uint32_t character)
{
    Span line = span_lines(span);
    for (uint32_t at = line.start; at < line.end; at++) {
        if (source_at(span.source, at) == character) {
            return (Span){span.source, at, at};
        }
    }
    return NOWHERE;
}

/* A tab is at fault if it is the problem itself, or in the indentation before it. */
static bool report_tab(Diag *diag, Span problem)
{
    Span tab = find_in_line(problem, '\t');
    bool indents = tab.source != NULL;
    for (uint32_t at = span_lines(problem).start; at < tab.start; at++) {
        indents &= source_at(problem.source, at) == ' ';
    }
    if (!indents && source_at(problem.source, problem.start) != '\t') {
        return false;
    }
    diag_error(diag, RULE_YAML_SYNTAX, indents ? tab : problem, "YAML does not allow a tab here");
    diag_mend(diag, "indent with spaces");
    return true;
}

/* A no-break space looks like a space, but YAML takes it for text. */
static bool report_no_break_space(Diag *diag, Span near)
{
    /* Text that should have been a key runs on, so the trouble often shows a line later. */
    uint32_t start = span_lines(near).start;
    Span space = find_in_line((Span){near.source, start ? start - 1 : 0, near.start + 1}, 0xA0);
    if (space.source) {
        diag_error(diag, RULE_YAML_SYNTAX, space, "this is a no-break space (U+00A0)");
        diag_mend(diag, "replace it with a plain space");
    }
    return space.source != NULL;
}

/* Text that was pasted from a page or a chat often keeps the fence around it. */
static bool report_fence(Diag *diag, Span problem)
{
    Span fence = {problem.source, problem.start, problem.start + 3};
    for (uint32_t at = fence.start; at < fence.end; at++) {
        if (source_at(fence.source, at) != '`') {
            return false;
        }
    }
    diag_error(diag, RULE_YAML_SYNTAX, fence, "this is a Markdown code fence, not YAML");
    diag_mend(diag, "delete this line, and the one that closes the fence");
    return true;
}

static void report_parser_error(Reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        Span span = source_span(reader->source, parser->problem_offset, parser->problem_offset);
        diag_error(reader->diag, RULE_YAML_ENCODING, span, "%s", problem);
        return;
    }
    Span span = span_between(reader, parser->problem_mark, parser->problem_mark);
    Span context = span_between(reader, parser->context_mark, parser->context_mark);
    if (report_fence(reader->diag, span) || report_tab(reader->diag, span) ||
        report_no_break_space(reader->diag, span) ||
        (parser->context && report_no_break_space(reader->diag, context))) {
        return;
    }
    diag_error(reader->diag, RULE_YAML_SYNTAX, span, "%s", problem);
    if (parser->context && parser->context_mark.index != parser->problem_mark.index) {
        diag_related(reader->diag, context, "%s that starts here", parser->context);
    }
    if (strchr(problem, ':') || strstr(problem, "mapping values")) {
        diag_mend(reader->diag, "put a space after a key's `:`, and quote text that holds `: `");
    }
}

static bool advance(Reader *reader)
{
    yaml_event_delete(&reader->event);
    bool parsed = yaml_parser_parse(&reader->parser, &reader->event);
    yaml_encoding_t encoding = reader->parser.encoding;
    reader->source->encoding = encoding == YAML_UTF16LE_ENCODING   ? ENCODING_UTF16LE
                               : encoding == YAML_UTF16BE_ENCODING ? ENCODING_UTF16BE
                                                                   : ENCODING_UTF8;
    if (!parsed) {
        report_parser_error(reader);
    }
    return parsed;
}

static bool within_depth(Reader *reader, unsigned depth)
{
    if (depth > MAX_YAML_DEPTH) {
        diag_error(reader->diag, RULE_LIMIT, event_span(reader),
                   "YAML is nested more than %d levels deep", MAX_YAML_DEPTH);
        diag_mend(reader->diag, "make it flatter");
    }
    return depth <= MAX_YAML_DEPTH;
}

static bool read_alias(Reader *reader, unsigned depth, Node *node, Extent *extent)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    size_t position = map_find(&reader->anchor_names, name);
    if (position == MAP_ABSENT || !reader->anchors.items[position].complete) {
        diag_error(reader->diag, RULE_YAML_ALIAS, event_span(reader), "the alias `*%s` %s", name,
                   position == MAP_ABSENT ? "has no anchor above it in this file"
                                          : "is inside its own anchor");
        return false;
    }
    *node = reader->anchors.items[position].node;
    *extent = reader->anchors.items[position].extent;
    node->span = event_span(reader);
    node->block = false;
    *reader->alias_bytes += extent->bytes;
    if (*reader->alias_bytes > (size_t)MAX_ALIAS_MIB << 20) {
        diag_error(reader->diag, RULE_LIMIT, node->span, "aliases expand to more than %d MiB",
                   MAX_ALIAS_MIB);
        return false;
    }
    return within_depth(reader, depth + extent->height);
}

/* libyaml has expanded `!!` and any %TAG handle. A lone `!` gives the tag `bare`. */
static uint8_t standard_tag(const yaml_char_t *written, Tag bare)
{
    static const char prefix[] = "tag:yaml.org,2002:";
    const char *tag = written ? (const char *)written : "";
    int choice = text_starts_with(tag, prefix) ? text_choice(tag + strlen(prefix), tag_names) : -1;
    return (uint8_t)(choice >= 0 ? (Tag)choice : text_equal(tag, "!") ? bare : TAG_NONE);
}

static void read_scalar(Reader *reader, Node *node, Extent *extent)
{
    const yaml_event_t *event = &reader->event;
    size_t size = event->data.scalar.length;
    node->kind = NODE_SCALAR;
    node->plain = event->data.scalar.plain_implicit;
    node->text = text_copy(reader->arena, (const char *)event->data.scalar.value, size);
    extent->bytes += size;
    node->tag = standard_tag(event->data.scalar.tag, TAG_STR);
    node->block = event->data.scalar.style == YAML_LITERAL_SCALAR_STYLE ||
                  event->data.scalar.style == YAML_FOLDED_SCALAR_STYLE;
    if (!size && (node->tag == TAG_SEQ || node->tag == TAG_MAP)) { /* a tag with nothing after it */
        node->plain = true;
        node->tag = TAG_NONE;
    }
    if (event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE && strlen(node->text) < size) {
        diag_error(reader->diag, RULE_BAD_VALUE, node->span, "text cannot hold a NUL character");
        diag_mend(reader->diag, "remove the `\\0`, or use single quotes to keep the backslash");
    }
}

static bool read_node(Reader *reader, unsigned depth, bool shared, Node *node, Extent *extent);

static bool read_collection(Reader *reader, unsigned depth, Node *node, Extent *extent)
{
    const yaml_event_t *event = &reader->event;
    bool is_list = event->type == YAML_SEQUENCE_START_EVENT;
    node->kind = is_list ? NODE_LIST : NODE_MAPPING;
    node->flow = is_list ? event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
                         : event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    node->tag = standard_tag(
        is_list ? event->data.sequence_start.tag : event->data.mapping_start.tag, TAG_NONE);
    if (!within_depth(reader, depth + 1) || !advance(reader)) {
        return false;
    }
    size_t start = reader->stack.count;
    while (event->type != YAML_SEQUENCE_END_EVENT && event->type != YAML_MAPPING_END_EVENT) {
        Node child;
        Extent inner;
        if (!read_node(reader, depth + 1, node->shared, &child, &inner) || !advance(reader)) {
            return false;
        }
        vec_push(&reader->scratch, &reader->stack, child);
        extent->bytes += inner.bytes;
        extent->height = inner.height > extent->height ? inner.height : extent->height;
        node->span.end = child.span.end;
    }
    extent->height++;
    if (node->flow) { /* a block's end event lies past any comments that follow it */
        node->span.end = event_span(reader).end;
    }
    if (!is_list) {
        mapping_settle(&reader->scratch, reader->diag, &reader->stack, start);
    }
    size_t count = reader->stack.count - start;
    node->count = (uint32_t)(is_list ? count : count / 2);
    node->items = count ? arena_extend(reader->arena, &reader->stack.items[start],
                                       count * sizeof(Node), count * sizeof(Node))
                        : NULL;
    reader->stack.count = start;
    return true;
}

/* The position of the anchor that the current event defines, or MAP_ABSENT. */
static size_t open_anchor(Reader *reader)
{
    const yaml_event_t *event = &reader->event;
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                              : event->type == YAML_SEQUENCE_START_EVENT
                                  ? event->data.sequence_start.anchor
                                  : event->data.mapping_start.anchor;
    if (!name) {
        return MAP_ABSENT;
    }
    const char *key = text_join(&reader->scratch, (const char *)name);
    if (map_add(&reader->scratch, &reader->anchor_names, key, reader->anchors.count) ==
        MAP_ABSENT) {
        vec_push(&reader->scratch, &reader->anchors, (Anchor){0});
    }
    size_t position = map_find(&reader->anchor_names, key);
    reader->anchors.items[position].complete = false;
    return position;
}

/* node: ALIAS | SCALAR | SEQUENCE-START node* SEQUENCE-END | MAPPING-START (node node)* MAPPING-END
 * It starts on the node's first event, and stops on its last. */
static bool read_node(Reader *reader, unsigned depth, bool shared, Node *node, Extent *extent)
{
    if (reader->event.type == YAML_ALIAS_EVENT) {
        return read_alias(reader, depth, node, extent);
    }
    size_t anchor = open_anchor(reader);
    *node = (Node){.span = event_span(reader), .shared = shared || anchor != MAP_ABSENT};
    *extent = (Extent){NODE_BYTES, 0};
    if (reader->event.type == YAML_SCALAR_EVENT) {
        read_scalar(reader, node, extent);
    } else if (!read_collection(reader, depth, node, extent)) {
        return false;
    }
    if (anchor != MAP_ABSENT) {
        reader->anchors.items[anchor] = (Anchor){*node, *extent, true};
    }
    return true;
}

/* stream: STREAM-START (DOCUMENT-START node DOCUMENT-END)* STREAM-END
 * Empty documents, as after a closing `---`, are passed over. */
static bool read_stream(Reader *reader, Node *root)
{
    *root = (Node){.kind = NODE_SCALAR, .plain = true, .text = "", .span = {reader->source, 0, 0}};
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            return true;
        }
        if (reader->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        Span start = event_span(reader);
        Node document;
        Extent extent;
        if (!advance(reader) || !read_node(reader, 0, false, &document, &extent)) {
            return false;
        }
        if (node_is_blank(root)) {
            *root = document;
        } else if (!node_is_blank(&document)) {
            diag_error(reader->diag, RULE_YAML_SYNTAX, start, "a second YAML document starts here");
            diag_mend(reader->diag, "move it to a file of its own, and `include` that");
            return false;
        }
    }
    return false;
}

const Node *yaml_read(Arena *arena, Diag *diag, Source *source, size_t *alias_bytes)
{
    Reader reader = {.arena = arena, .diag = diag, .source = source};
    reader.alias_bytes = alias_bytes;
    if (!yaml_parser_initialize(&reader.parser)) {
        report_parser_error(&reader);
        return NULL;
    }
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)source->bytes,
                                 source->size);
    Node *root = arena_new(arena, Node);
    bool usable = read_stream(&reader, root);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    arena_free(&reader.scratch);
    return usable ? root : NULL;
}
