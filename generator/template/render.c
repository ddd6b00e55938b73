#include "template/compare.h"

typedef struct {
    Buffer *out;
    Arena scratch; /* lazy items, indentation and what filters hand on; used as a stack */
    Slice indentation;
    unsigned depth;
    bool stopped;
    Trail *trails;
    Faults faults;

    /* For a template that is cut down to its declarations. */
    DeclarationVisitor *visit;
    void *context;
    size_t scope, scope_count;
} Renderer;

/* A branch or a phrase that render_block has entered without a call. */
typedef struct {
    const Op *last; /* the tag after which it goes on */
    Value dot;      /* what `.` was outside */
} Entered;

enum {
    MOST_ENTERED = 8
};

static const char nothing[] = "";

static void render_block(Renderer *renderer, const Op *op, const Scope *outer);

/* Copies whole chunks, which the padding after a template allows. */
static inline void write_template_text(Buffer *out, Slice text)
{
    size_t size = slice_size(text);
    if (size + TEXT_PADDING >= out->capacity - out->size) {
        buffer_add(out, text.start, size);
        return;
    }
    char *to = out->bytes + out->size;
    out->size += size;
    memcpy(to, text.start, TEXT_PADDING);
    for (size_t done = TEXT_PADDING; done < size; done += TEXT_PADDING) {
        memcpy(to + done, text.start + done, TEXT_PADDING);
    }
}

/* Most names are short enough for two overlapping moves, which beat a call to memcpy. */
static inline void write_data_text(Buffer *out, const char *text, size_t size)
{
    if (size < 4 || size > 16 || size >= out->capacity - out->size) {
        buffer_add(out, text, size);
        return;
    }
    char *to = out->bytes + out->size;
    out->size += size;
    if (size >= 8) {
        memcpy(to, text, 8);
        memcpy(to + size - 8, text + size - 8, 8);
    } else {
        memcpy(to, text, 4);
        memcpy(to + size - 4, text + size - 4, 4);
    }
}

/* Indents each line that starts in the operation's text, unless that line is empty. */
static void write_indented(Renderer *renderer, const Op *op)
{
    Slice rest = op->text;
    for (bool more = true, starts_line = op->starts_line; more; starts_line = true) {
        Slice line = rest;
        more = op->has_line_break && slice_size(rest) && slice_cut(&rest, '\n', &line);
        rest.start = more ? rest.start : rest.end;
        bool blank = slice_size(line) == 0 || (slice_size(line) == 1 && *line.start == '\r');
        if (starts_line && !(blank && (more || op->standalone))) {
            write_data_text(renderer->out, renderer->indentation.start,
                            slice_size(renderer->indentation));
        }
        write_template_text(renderer->out, (Slice){line.start, rest.start});
    }
}

/* Most numbers are widths and offsets. */
static inline void write_integer(Buffer *out, Value value)
{
    if (value.bits >= 100 || 2 >= out->capacity - out->size) {
        int_write(out, value_as_int(value));
        return;
    }
    char *to = out->bytes + out->size;
    bool has_tens = value.bits >= 10;
    to[0] = (char)('0' + value.bits / 10);
    to[has_tens] = (char)('0' + value.bits % 10);
    out->size += 1 + (size_t)has_tens;
}

/* False for a list or an object. */
static inline bool write_scalar(Buffer *out, Value value)
{
    if (value.kind == VALUE_TEXT) {
        write_data_text(out, value.text, value.detail);
    } else if (value.kind == VALUE_INT) {
        write_integer(out, value);
    } else if (value.kind == VALUE_REAL) {
        real_write(out, value.real, false);
    } else if (value.kind == VALUE_BOOL) {
        buffer_text(out, value.bits ? "true" : "false");
    } else {
        return value.kind == VALUE_NULL;
    }
    return true;
}

static Value loop_value(const Scope *scope, NameKind kind)
{
    if (kind == NAME_INDEX) {
        return value_uint(scope->index);
    }
    return value_bool(scope->index == (kind == NAME_FIRST ? 0 : scope->count - 1));
}

/* For a name that is not a key which is there. False after an error. */
static bool evaluate_other(Renderer *renderer, const Op *op, const Scope *scope, const Name *name,
                           Value *value)
{
    if (name->kind == NAME_DOT || (name->kind != NAME_KEYS && scope->count)) {
        *value = name->kind == NAME_DOT ? scope->dot : loop_value(scope, name->kind);
        return true;
    }
    *value = value_null();
    if (!name->optional) {
        fault_missing(&renderer->faults, op, scope, name);
    }
    return name->optional;
}

/* The value of a name, which may be put in `*spare`; null after an error. */
static inline const Value *evaluate(Renderer *renderer, const Op *op, const Scope *scope,
                                    const Name *name, Value *spare)
{
    const Value *found =
        name->keys ? frames_find(renderer->trails, scope->frames, name->keys) : NULL;
    return found ? found : evaluate_other(renderer, op, scope, name, spare) ? spare : NULL;
}

static inline bool is_container(Value value)
{
    return value.kind == VALUE_LIST || value.kind == VALUE_OBJECT;
}

static bool filter_accepts(const Filter *filter, Value value)
{
    switch (filter->takes) {
    case TAKES_INTEGER:
        return value.kind == VALUE_INT;
    case TAKES_NUMBER:
        return value.kind == VALUE_INT || (value.kind == VALUE_REAL && real_is_finite(value.real));
    case TAKES_LIST:
        return value.kind == VALUE_LIST;
    default:
        return !is_container(value);
    }
}

static Value value_of_buffer(Buffer *text)
{
    return (Value){.kind = VALUE_TEXT, .detail = (uint32_t)text->size, .text = buffer_string(text)};
}

static Slice scalar_text(Arena *arena, Value value)
{
    if (value.kind != VALUE_TEXT) {
        Buffer text = {.arena = arena};
        write_scalar(&text, value);
        value = value_of_buffer(&text);
    }
    return (Slice){value.text, value.text + value.detail};
}

/* False after an error. */
static bool evaluate_argument(Renderer *renderer, const Op *op, const Scope *scope,
                              const FilterCall *call, FilterInput *input)
{
    const Name *name = call->width_name;
    Value spare;
    const Value *found = evaluate(renderer, op, scope, name, &spare);
    if (!found) {
        return false;
    }
    Value value = *found;
    if (call->filter->width == WIDTH_WORDS) {
        if (value.kind != VALUE_TEXT) {
            fault_words(&renderer->faults, op, name);
            return false;
        }
        input->words = value.text;
        return true;
    }
    if (value.kind != VALUE_INT || value_as_int(value).negative) {
        fault_width(&renderer->faults, op, name);
        return false;
    }
    input->width = value.bits < MAX_FILTER_WIDTH ? (size_t)value.bits : MAX_FILTER_WIDTH;
    return true;
}

static void write_filtered(Renderer *renderer, const Op *op, const Scope *scope, Value value)
{
    for (const FilterCall *call = op->filters; call; call = call->next) {
        const Filter *filter = call->filter;
        if (!filter_accepts(filter, value)) {
            fault_value(&renderer->faults, op, filter, value);
            return;
        }
        if (filter->convert) {
            value = filter->convert(value);
            continue;
        }
        FilterInput input = {value, {nothing, nothing}, call->width, renderer->indentation, ""};
        if (call->width_name && !evaluate_argument(renderer, op, scope, call, &input)) {
            return;
        }
        if (filter->takes == TAKES_TEXT) {
            input.text = scalar_text(&renderer->scratch, value);
        }
        if (!call->next) {
            filter->write(renderer->out, &input);
            return;
        }
        Buffer text = {.arena = &renderer->scratch};
        filter->write(&text, &input);
        value = value_of_buffer(&text);
    }
    write_scalar(renderer->out, value);
}

static inline void render_value(Renderer *renderer, const Op *op, const Scope *scope, Value value)
{
    if (value.kind == VALUE_TEXT && !op->filters) {
        write_data_text(renderer->out, value.text, value.detail);
    } else if (value.kind == VALUE_INT && !op->filters) {
        write_integer(renderer->out, value);
    } else if (op->filters) {
        ArenaMark mark = arena_mark(&renderer->scratch);
        write_filtered(renderer, op, scope, value);
        arena_rewind(&renderer->scratch, mark);
    } else if (!write_scalar(renderer->out, value)) {
        fault_value(&renderer->faults, op, NULL, value);
    }
}

/* Renders a block with `inner.dot` as its context. Only an object adds a frame for names to walk.
 */
static void render_within(Renderer *renderer, const Op *block, Scope inner)
{
    Frame frame;
    if (inner.dot.kind == VALUE_OBJECT) {
        frame = frame_of(inner.dot.object, inner.frames);
        inner.frames = &frame;
    }
    render_block(renderer, block, &inner);
}

static void render_list(Renderer *renderer, const Op *block, const Frame *frames, const List *list)
{
    ArenaMark mark = arena_mark(&renderer->scratch);
    for (size_t i = 0; i < list->count && !renderer->stopped; i++) {
        Value item = list_item(&renderer->scratch, list, i);
        render_within(renderer, block, (Scope){item, frames, i, list->count});
        arena_rewind(&renderer->scratch, mark);
    }
}

static inline bool is_truthy(Value value)
{
    return value.kind == VALUE_BOOL   ? value.bits != 0
           : value.kind == VALUE_LIST ? value.list->count != 0
                                      : value.kind != VALUE_NULL;
}

static void render_branch(Renderer *renderer, const Op *op, const Scope *scope, Value value)
{
    if (op->kind != OP_SECTION) {
        render_block(renderer, op + 1, scope);
    } else if (value.kind == VALUE_LIST) {
        render_list(renderer, op + 1, scope->frames, value.list);
    } else {
        render_within(renderer, op + 1, (Scope){value, scope->frames, scope->index, scope->count});
    }
}

/* The {{@case}} that lists `value`, or null after an error. */
static const Op *find_case(Renderer *renderer, const Op *match, Value value)
{
    for (const Op *arm = match + match->length; value.kind == VALUE_TEXT && arm->length;
         arm += arm->length) {
        for (const Label *label = arm->labels; label; label = label->next) {
            if (slice_size(label->text) == value.detail && *label->text.start == *value.text &&
                memcmp(label->text.start, value.text, value.detail) == 0) {
                return arm;
            }
        }
    }
    fault_unmatched(&renderer->faults, match, value);
    return NULL;
}

/* The tag that starts the branch which `value` selects, or null if there is none. */
static inline const Op *choose_branch(Renderer *renderer, const Op *op, Value value)
{
    if (op->kind == OP_MATCH) {
        return find_case(renderer, op, value);
    }
    if (is_truthy(value) == (op->kind == OP_SECTION)) {
        return op;
    }
    return op->length < op->extent ? op + op->length : NULL;
}

static void render_if(Renderer *renderer, const Op *op, const Scope *scope)
{
    Value spares[2];
    const Name *name = op->comparison->name;
    const Value *left = evaluate(renderer, op, scope, &op->name, &spares[0]);
    const Value *right =
        name ? evaluate(renderer, op, scope, name, &spares[1]) : &op->comparison->literal;
    Value holds =
        left && right ? compare_values(&renderer->faults, op, *left, *right) : value_null();
    if (holds.kind == VALUE_BOOL && (holds.bits || op->length < op->extent)) {
        render_block(renderer, op + 1 + (holds.bits ? 0 : op->length), scope);
    }
}

static void render_scope(Renderer *renderer, const Op *op, const Scope *scope)
{
    size_t outer = renderer->scope;
    renderer->scope = ++renderer->scope_count;
    render_block(renderer, op + 1, scope);
    renderer->scope = outer;
}

/* Such a template writes nothing else, so the name has the output to itself. */
static void render_declaration(Renderer *renderer, const Op *op, const Scope *scope)
{
    Buffer *name = renderer->out;
    name->size = 0;
    render_block(renderer, op + 1, scope);
    if (name->size) {
        Declaration declaration = {buffer_string(name), name->size, renderer->scope,
                                   frames_definition(scope->frames), op->span};
        renderer->visit(renderer->context, &declaration);
    }
}

static void render_error(Renderer *renderer, const Op *op, const Scope *scope)
{
    Buffer *out = renderer->out;
    Buffer message = {.arena = &renderer->faults.arena};
    renderer->out = &message;
    render_block(renderer, op + 1, scope);
    renderer->out = out;
    Slice text = slice_trim(scalar_text(message.arena, value_of_buffer(&message)));
    fault_raised(&renderer->faults, op, scope, slice_copy(message.arena, text));
}

static Slice join(Arena *arena, Slice first, Slice second)
{
    if (!slice_size(first)) {
        return second;
    }
    size_t size = slice_size(first) + slice_size(second);
    char *bytes = arena_extend(arena, first.start, slice_size(first), size);
    memcpy(bytes + slice_size(first), second.start, slice_size(second));
    return (Slice){bytes, bytes + size};
}

static void stop_runaway(Renderer *renderer, const Op *op)
{
    diag_error(renderer->faults.diag, RULE_LIMIT, op->span,
               "partials and their sections nest more than %d deep", MAX_RENDER_DEPTH);
    diag_mend(renderer->faults.diag, "a partial that includes itself must do so in a section "
                                     "that ends the recursion");
    renderer->stopped = true;
}

static void render_partial(Renderer *renderer, const Op *op, const Scope *scope)
{
    if (renderer->stopped) {
        return;
    }
    if (renderer->depth > MAX_RENDER_DEPTH) {
        stop_runaway(renderer, op);
        return;
    }
    if (op->partial->is_phrase ||
        (!slice_size(renderer->indentation) && !slice_size(op->indentation))) {
        render_block(renderer, op->partial->ops.items, scope);
        return;
    }
    Slice outer = renderer->indentation;
    ArenaMark mark = arena_mark(&renderer->scratch);
    if (!op->standalone) {
        renderer->indentation.end = outer.start;
    } else if (slice_size(op->indentation)) {
        renderer->indentation = join(&renderer->scratch, outer, op->indentation);
    }
    render_block(renderer, op->partial->ops.items, scope);
    renderer->indentation = outer;
    arena_rewind(&renderer->scratch, mark);
}

/* Runs the operations from `op` to the OP_END of its branch or file. Most branches are under mere
 * conditions, and it enters those, and phrases, without a call. */
static void render_block(Renderer *renderer, const Op *op, const Scope *outer)
{
    Entered entered[MOST_ENTERED];
    Entered *next = entered;
    Scope scope = *outer;
    Buffer *out = renderer->out;
    bool indented = slice_size(renderer->indentation) > 0;
    renderer->depth++;
    for (;;) {
        if (op->has_line_start && indented) {
            write_indented(renderer, op);
        } else if (op->text.start != op->text.end) {
            write_template_text(out, op->text);
        }
        Value spare;
        const Value *value;
        const Op *branch;
        if (op->kind == OP_VALUE) { /* half of all tags, so it goes ahead of the switch */
            value = evaluate(renderer, op, &scope, &op->name, &spare);
            if (value) {
                render_value(renderer, op, &scope, *value);
            }
            op++;
            continue;
        }
        switch (op->kind) {
        case OP_SECTION:
        case OP_INVERTED:
        case OP_MATCH:
            value = evaluate(renderer, op, &scope, &op->name, &spare);
            branch = value ? choose_branch(renderer, op, *value) : NULL;
            if (!branch) {
                op += op->extent;
            } else if (next < entered + MOST_ENTERED &&
                       !(branch->kind == OP_SECTION && is_container(*value))) {
                *next++ = (Entered){op + op->extent, scope.dot};
                scope.dot = branch->kind == OP_SECTION ? *value : scope.dot;
                op = branch;
            } else {
                render_branch(renderer, branch, &scope, *value);
                op += op->extent;
            }
            break;
        case OP_END:
            if (next == entered) {
                renderer->depth--;
                return;
            }
            next--;
            scope.dot = next->dot;
            op = next->last;
            break;
        case OP_PARTIAL:
            if (op->partial->is_phrase && next < entered + MOST_ENTERED) {
                *next++ = (Entered){op, scope.dot};
                op = op->partial->ops.items;
                continue;
            }
            render_partial(renderer, op, &scope);
            break;
        case OP_IF:
            render_if(renderer, op, &scope);
            op += op->extent;
            break;
        case OP_ERROR:
            render_error(renderer, op, &scope);
            op += op->extent;
            break;
        case OP_SCOPE:
            render_scope(renderer, op, &scope);
            op += op->extent;
            break;
        case OP_DECLARE:
            render_declaration(renderer, op, &scope);
            op += op->extent;
            break;
        case OP_VALUE:
        case OP_TEXT:
            break;
        }
        op++;
    }
}

static bool run(Renderer *renderer, const Template *template, Value data, Diag *diag)
{
    size_t errors = diag->errors.count;
    Faults *faults = &renderer->faults;
    faults->diag = diag;
    faults->at_fault = arena_array(&faults->arena, bool, template->tag_count);
    renderer->trails = arena_array(&renderer->scratch, Trail, template->key_count);
    renderer->indentation = (Slice){nothing, nothing};
    render_within(renderer, template->ops.items, (Scope){.dot = data});
    arena_free(&renderer->scratch);
    arena_free(&faults->arena);
    return diag->errors.count == errors;
}

bool template_render(const Template *template, Value data, Buffer *out, Diag *diag)
{
    return run(&(Renderer){.out = out}, template, data, diag);
}

bool template_declare(const Template *declarations, Value data, DeclarationVisitor *visit,
                      void *context, Diag *diag)
{
    Arena arena = {0};
    Buffer name = {.arena = &arena};
    Renderer renderer = {.out = &name, .visit = visit, .context = context};
    bool good = run(&renderer, declarations, data, diag);
    arena_free(&arena);
    return good;
}
