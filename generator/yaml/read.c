/* A file to a tree: in pieces if that works, and otherwise whole, which also reports any errors. */
#include "yaml/pieces.h"

static Encoding encoding_of(const yaml_parser_t *parser)
{
    return parser->encoding == YAML_UTF16LE_ENCODING   ? ENCODING_UTF16LE
           : parser->encoding == YAML_UTF16BE_ENCODING ? ENCODING_UTF16BE
                                                       : ENCODING_UTF8;
}

static bool parse_whole(TreeBuilder *builder, Source *source)
{
    yaml_parser_t parser;
    bool is_good = yaml_parser_initialize(&parser);
    if (is_good) {
        yaml_parser_set_input_string(&parser, (const unsigned char *)source->bytes, source->size);
    }
    for (bool has_more = true; is_good && has_more;) {
        yaml_event_t raw;
        is_good = yaml_parser_parse(&parser, &raw);
        if (is_good) {
            Event event;
            event_read(&event, &raw, source);
            has_more = event.type != YAML_STREAM_END_EVENT;
            is_good = tree_take(builder, &event);
            yaml_event_delete(&raw);
        }
    }
    source->encoding = encoding_of(&parser);
    if (parser.error) {
        report_parser_error(builder->diag, source, &parser);
    }
    yaml_parser_delete(&parser);
    return is_good;
}

typedef bool Parse(TreeBuilder *builder, Source *source);

static const Node *build(Parse *parse, Arena *arena, Diag *diag, Source *source,
                         size_t *alias_bytes)
{
    TreeBuilder builder = {
        .arena = arena,
        .diag = diag,
        .alias_bytes = *alias_bytes,
        .root = {.kind = NODE_SCALAR, .plain = true, .text = "", .span = {source, 0, 0}}};
    bool is_good = parse(&builder, source);
    arena_free(&builder.scratch);
    *alias_bytes = builder.alias_bytes;
    return is_good ? arena_copy(arena, &builder.root) : NULL;
}

const Node *yaml_read(Arena *arena, Diag *diag, Source *source, size_t *alias_bytes)
{
    ArenaMark mark = arena_mark(arena);
    size_t earlier_alias_bytes = *alias_bytes;
    const Node *root = build(pieces_parse, arena, &(Diag){.arena = arena}, source, alias_bytes);
    if (root) {
        return root;
    }
    arena_rewind(arena, mark);
    *alias_bytes = earlier_alias_bytes;
    return build(parse_whole, arena, diag, source, alias_bytes);
}
