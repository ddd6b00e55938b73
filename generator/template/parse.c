/* A template's text to operations:
 *
 *     template = (text | tag | section)*
 *     tag      = "{{" ("&"? expression | "{" expression "}" | ">" partial | "!" comment
 *                      | "=" open close "=") "}}"
 *     section  = "{{" ("#" | "^") name "}}" template "{{/" name "}}"
 */
#include "template/syntax.h"

typedef struct {
    size_t op;
    const char *name;
} OpenSection;

typedef struct {
    Arena *arena;
    Diag *diag;
    PartialFinder *find;
    void *context;
    Template *root, *template;

    Slice file;
    const char *at;
    const char *open, *close;
    Vec(OpenSection) sections;

    /* The last tag, from which the next one's characters are counted. */
    const char *counted;
    uint32_t characters;
} Parser;

typedef struct {
    char sigil; /* 0 for a plain value */
    Slice whole, content;
} Tag;

static const char *search(Slice text, const char *wanted)
{
    size_t size = strlen(wanted);
    for (Slice skipped; slice_cut(&text, wanted[0], &skipped);) {
        if ((size_t)(text.end - skipped.end) >= size && memcmp(skipped.end, wanted, size) == 0) {
            return skipped.end;
        }
    }
    return NULL;
}

/* Must be asked in the order of the file, which it then reads only once. */
static Span span_of(Parser *parser, Slice text)
{
    Source rest = {.bytes = parser->counted, .size = (size_t)(text.end - parser->counted)};
    Span span = source_span(&rest, (size_t)(text.start - parser->counted), rest.size);
    span = (Span){parser->template->source, parser->characters + span.start,
                  parser->characters + span.end};
    parser->counted = text.start;
    parser->characters = span.start;
    return span;
}

/* Finds the end of the tag that opens at `start`. False after an error. */
static bool read_tag(Parser *parser, const char *start, Tag *tag)
{
    const char *inside = start + strlen(parser->open);
    const char *first = slice_trim((Slice){inside, parser->file.end}).start;
    *tag = (Tag){0};
    if (*first && strchr("#^/>!=&{", *first)) {
        tag->sigil = *first;
        inside = first + 1;
    }
    const char *twin = tag->sigil == '{' ? "}" : tag->sigil == '=' ? "=" : "";
    const char *close =
        *twin ? text_format(parser->arena, "%s%s", twin, parser->close) : parser->close;
    const char *end = search((Slice){inside, parser->file.end}, close);
    if (!end) {
        diag_error(parser->diag, RULE_TEMPLATE_SYNTAX, span_of(parser, (Slice){start, inside}),
                   "this tag has no closing `%s`", close);
        return false;
    }
    tag->whole = (Slice){start, end + strlen(close)};
    tag->content = slice_trim((Slice){inside, end});
    return true;
}

static bool starts_line(const Parser *parser, const char *at)
{
    return at == parser->file.start || at[-1] == '\n';
}

/* If the tag has its line to itself, drops that line from the output. */
static void drop_standalone_line(Parser *parser, Op *op, Slice tag)
{
    const char *start = tag.start;
    while (start > op->text.start && isblank((unsigned char)start[-1])) {
        start--;
    }
    const char *end = tag.end + strspn(tag.end, " \t");
    size_t line_break = end[0] == '\n' ? 1 : end[0] == '\r' && end[1] == '\n' ? 2 : 0;
    if (starts_line(parser, start) && (line_break || end == parser->file.end)) {
        op->standalone = true;
        op->indentation = (Slice){start, tag.start};
        op->text.end = start;
        parser->at = end + line_break;
    }
}

static bool set_delimiters(Parser *parser, const Op *op, Slice content)
{
    static const char spaces[] = " \t\n\v\f\r";
    char *open = slice_copy(parser->arena, content);
    char *gap = open + strcspn(open, spaces);
    const char *close = gap + strspn(gap, spaces);
    if (!*close || strpbrk(close, spaces) || strchr(open, '=')) {
        diag_error(parser->diag, RULE_TEMPLATE_SYNTAX, op->span, "expected two delimiters");
        diag_mend(parser->diag, "write them as in {{=<%% %%>=}}");
        return false;
    }
    *gap = '\0';
    parser->open = open;
    parser->close = close;
    return true;
}

static bool open_section(Parser *parser, Op *op, Tag tag)
{
    if (parser->sections.count == MAX_SECTION_DEPTH) {
        diag_error(parser->diag, RULE_LIMIT, op->span, "sections nest more than %d deep",
                   MAX_SECTION_DEPTH);
        diag_mend(parser->diag, "move the inner sections to a partial");
        return false;
    }
    const char *name = slice_copy(parser->arena, tag.content);
    if (tag.sigil == '#' && text_equal(name, "@error")) {
        op->kind = OP_ERROR;
    } else {
        op->kind = tag.sigil == '#' ? OP_SECTION : OP_INVERTED;
        parse_name(parser->arena, parser->diag, op, tag.content);
    }
    vec_push(parser->arena, &parser->sections, (OpenSection){parser->template->ops.count, name});
    return true;
}

static bool close_section(Parser *parser, Op *op, Slice content)
{
    const char *name = slice_copy(parser->arena, content);
    if (!parser->sections.count) {
        diag_error(parser->diag, RULE_TEMPLATE_SYNTAX, op->span, "no section `%s` is open", name);
        return false;
    }
    OpenSection section = parser->sections.items[--parser->sections.count];
    Op *opener = &parser->template->ops.items[section.op];
    if (!text_equal(name, section.name)) {
        diag_error(parser->diag, RULE_TEMPLATE_SYNTAX, op->span,
                   "this closes `%s`, but the open section is `%s`", name, section.name);
        diag_related(parser->diag, opener->span, "it opens here");
        return false;
    }
    op->kind = OP_END;
    opener->length = parser->template->ops.count - section.op;
    return true;
}

/* The template of `source`. A new one joins the list of those to parse. */
static Template *template_of(Parser *parser, Source *source)
{
    Template **link = &parser->root;
    while (*link && (*link)->source != source) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = arena_new(parser->arena, Template);
        (*link)->source = source;
    }
    return *link;
}

/* A finder cannot list its partials, so the candidates are those that are named elsewhere. */
static void suggest_partial(Parser *parser, const char *name)
{
    Nearest nearest = {.wanted = name};
    for (const Template *template = parser->root; template; template = template->next) {
        vec_each(const Op, op, &template->ops) {
            if (op->partial) {
                nearest_offer(&nearest, op->name.text);
            }
        }
    }
    diag_suggest(parser->diag, &nearest);
}

static void link_partial(Parser *parser, Op *op, Slice content)
{
    op->kind = OP_PARTIAL;
    op->name.text = slice_copy(parser->arena, content);
    Source *source = parser->find(parser->context, parser->template->source, op->name.text);
    if (source) {
        op->partial = template_of(parser, source);
    }
}

/* False after an error that leaves the rest of the file without a sure meaning. */
static bool parse_tag(Parser *parser, Op *op, Tag tag)
{
    op->span = span_of(parser, tag.whole);
    parser->at = tag.whole.end;
    if (!tag.sigil || tag.sigil == '&' || tag.sigil == '{') {
        op->kind = OP_VALUE;
        parse_expression(parser->arena, parser->diag, op, tag.content);
        return true;
    }
    drop_standalone_line(parser, op, tag.whole);
    switch (tag.sigil) {
    case '#':
    case '^':
        return open_section(parser, op, tag);
    case '/':
        return close_section(parser, op, tag.content);
    case '=':
        return set_delimiters(parser, op, tag.content);
    case '>':
        link_partial(parser, op, tag.content);
        return true;
    default:
        return true;
    }
}

static void start_file(Parser *parser)
{
    const Source *source = parser->template->source;
    char *copy =
        arena_extend(parser->arena, source->bytes, source->size, source->size + TEXT_PADDING);
    memset(copy + source->size, 0, TEXT_PADDING);
    parser->at = copy + (text_starts_with(copy, "\xEF\xBB\xBF") ? 3 : 0);
    parser->file = (Slice){parser->at, copy + source->size};
    parser->open = "{{";
    parser->close = "}}";
    parser->sections.count = 0;
    parser->counted = copy;
    parser->characters = 0;
}

static void parse_file(Parser *parser)
{
    start_file(parser);
    for (bool more = true; more;) {
        Op op = {.text = {parser->at, parser->file.end},
                 .starts_line = starts_line(parser, parser->at)};
        const char *start = search(op.text, parser->open);
        more = start != NULL;
        if (more) {
            Tag tag;
            op.text.end = start;
            if (!read_tag(parser, start, &tag) || !parse_tag(parser, &op, tag)) {
                return;
            }
        } else {
            op.kind = OP_END;
            op.standalone = true;
        }
        op.has_line_start = op.starts_line || memchr(op.text.start, '\n', slice_size(op.text));
        vec_push(parser->arena, &parser->template->ops, op);
    }
    vec_each(const OpenSection, section, &parser->sections) {
        diag_error(parser->diag, RULE_TEMPLATE_SYNTAX,
                   parser->template->ops.items[section->op].span, "section `%s` is never closed",
                   section->name);
    }
}

static void report_unknown_partials(Parser *parser, const Template *template)
{
    vec_each(const Op, op, &template->ops) {
        if (op->kind == OP_PARTIAL && !op->partial) {
            diag_error(parser->diag, RULE_TEMPLATE_NAME, op->span, "unknown partial `%s`",
                       op->name.text);
            diag_mend(parser->diag, "{{>x}} is the file _x.mustache in the target's folder");
            if (diag_wants_advice(parser->diag)) {
                suggest_partial(parser, op->name.text);
            }
        }
    }
}

Template *template_parse(Arena *arena, Diag *diag, Source *source, PartialFinder *find,
                         void *context)
{
    size_t errors = diag->errors.count;
    Parser parser = {.arena = arena, .diag = diag, .find = find, .context = context};
    for (parser.template = template_of(&parser, source); parser.template;
         parser.template = parser.template->next) {
        parse_file(&parser);
    }
    for (const Template *template = parser.root; template; template = template->next) {
        report_unknown_partials(&parser, template);
    }
    return diag->errors.count == errors ? parser.root : NULL;
}
