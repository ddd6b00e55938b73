/* A schema is a few sections, such as `records`, of many definitions. The text is cut before some
 * of those, and libyaml parses each piece as a document, under a made-up section:
 *
 *     records:        |  _:
 *       First: ...    |    Second: ...
 *                     |  pools: ...
 *
 * Indentation only suggests the cuts. What proves one is that the piece before it ends without an
 * error inside a section of that indentation, and so not inside quotes or brackets. */
#include "yaml/pieces.h"

#include "base/parallel.h"

#include <ctype.h>

#define LEAD "_:\n"

enum {
    PIECE_BYTES = 12 << 10,
    FEWEST_PIECES = 4, /* that repay starting threads */
    HELD_EVENTS = 1 << 13,
    LEAD_EVENTS = 5,   /* the starts of the stream, the document and the root, `_`, and its start */
    CLOSING_EVENTS = 4 /* the ends of the section, the root, the document and the stream */
};

/* A piece ends with the next one's indentation, so that what ends at the next key has its place. */
typedef struct {
    size_t start; /* of a line */
    uint32_t indentation;
} Cut;

typedef Vec(Cut) Cuts;

typedef struct {
    _Alignas(CACHE_LINE) Arena arena;
} Worker;

typedef struct {
    Source *source;
    Cuts cuts; /* the first is at the start of the file, and the last at its end */
    Worker workers[MOST_THREADS];

    /* Only for the piece whose turn it is. */
    TreeBuilder *builder;
    uint32_t characters; /* before that piece */
    bool has_failed;
} Pieces;

typedef struct {
    Pieces *pieces;
    const Turn *turn;
    const char *lead, *at, *end; /* what libyaml has yet to read */
    Event *events;               /* those that wait for the turn */
    size_t count;
} Piece;

static Cuts find_cuts(Arena *arena, const Source *source)
{
    Cuts cuts = {0};
    vec_push(arena, &cuts, (Cut){0});
    size_t section = 0; /* its indentation, once its first line has been seen */
    const char *end = source->bytes + source->size;
    for (const char *line = source->bytes; (line = memchr(line, '\n', (size_t)(end - line)));) {
        const char *word = ++line;
        while (word < end && *word == ' ') {
            word++;
        }
        if (word == end || *word == '#' || *word == '\r' || *word == '\n') {
            continue;
        }
        Cut cut = {(size_t)(line - source->bytes), (uint32_t)(word - line)};
        if (!cut.indentation || !section) {
            section = cut.indentation;
        } else if (cut.indentation == section && isalpha((unsigned char)*word) &&
                   cut.start - cuts.items[cuts.count - 1].start >= PIECE_BYTES) {
            vec_push(arena, &cuts, cut);
        }
    }
    vec_push(arena, &cuts, (Cut){source->size, 0});
    return cuts;
}

static int read_piece(void *context, unsigned char *buffer, size_t room, size_t *size)
{
    Piece *piece = context;
    const char **from = *piece->lead ? &piece->lead : &piece->at;
    size_t left = *piece->lead ? strlen(piece->lead) : (size_t)(piece->end - piece->at);
    *size = LEAST(left, room);
    memcpy(buffer, *from, *size);
    *from += *size;
    return 1;
}

/* From libyaml's count of the piece's characters to a place in the file. It may wrap around. */
static uint32_t offset_of(const Piece *piece)
{
    return piece->pieces->characters - (piece->turn->task ? (uint32_t)strlen(LEAD) : 0);
}

/* Waits for the turn, and gives the builder all the events but the last `kept`. */
static bool hand_on(Piece *piece, size_t kept)
{
    turn_await(piece->turn);
    if (piece->pieces->has_failed || piece->count < kept) {
        return false;
    }
    uint32_t offset = offset_of(piece);
    Event *event = piece->events;
    for (; piece->count > kept; piece->count--, event++) {
        event->node.span.start += offset;
        event->node.span.end += offset;
        if (!tree_take(piece->pieces->builder, event)) {
            return false;
        }
    }
    memmove(piece->events, event, kept * sizeof *event);
    return true;
}

/* Directives, and the end of a document, would bear on the pieces that follow. */
static bool reaches_further(const yaml_event_t *raw)
{
    return (raw->type == YAML_DOCUMENT_START_EVENT &&
            raw->data.document_start.tag_directives.start) ||
           (raw->type == YAML_DOCUMENT_END_EVENT && !raw->data.document_end.implicit);
}

static void hold(Piece *piece, Arena *arena, const yaml_event_t *raw)
{
    Event *event = &piece->events[piece->count++];
    event_read(event, raw, piece->pieces->source);
    if (event->type == YAML_SCALAR_EVENT) {
        event->node.text = text_copy(arena, event->node.text, event->size);
    }
    if (event->anchor) {
        event->anchor = text_join(arena, event->anchor);
    }
}

static bool parse_events(Piece *piece, Arena *arena, yaml_parser_t *parser, const Cut *cut)
{
    bool is_last = !cut[1].indentation;
    for (size_t number = 1;; number++) {
        yaml_event_t raw;
        if (!yaml_parser_parse(parser, &raw)) {
            return false;
        }
        hold(piece, arena, &raw);
        bool is_usable = is_last || !reaches_further(&raw);
        yaml_event_delete(&raw);
        const Event *event = &piece->events[piece->count - 1];
        if (!is_usable || event->type == YAML_STREAM_END_EVENT) {
            return is_usable;
        }
        if (cut->indentation && number == LEAD_EVENTS) {
            if (event->type != YAML_MAPPING_START_EVENT || event->indentation != cut->indentation) {
                return false;
            }
            piece->count = 0;
        } else if (piece->count == HELD_EVENTS && !hand_on(piece, CLOSING_EVENTS)) {
            return false;
        }
    }
}

/* Hands on the rest, but for what only the cut has closed. */
static bool join_next(Piece *piece, const Cut *next)
{
    if (!next->indentation) {
        return hand_on(piece, 0);
    }
    if (!hand_on(piece, CLOSING_EVENTS)) {
        return false;
    }
    const Event *stream_end = &piece->events[CLOSING_EVENTS - 1];
    piece->pieces->characters = offset_of(piece) + stream_end->node.span.end - next->indentation;
    return tree_is_in_section(piece->pieces->builder, next->indentation);
}

static void parse_piece(void *context, Turn *turn)
{
    Pieces *pieces = context;
    Arena *arena = &pieces->workers[turn->thread].arena;
    const Cut *cut = &pieces->cuts.items[turn->task];
    const char *bytes = pieces->source->bytes;
    Piece piece = {.pieces = pieces,
                   .turn = turn,
                   .lead = turn->task ? LEAD : "",
                   .at = bytes + cut->start,
                   .end = bytes + cut[1].start + cut[1].indentation,
                   .events = arena_alloc(arena, HELD_EVENTS * sizeof(Event))};
    yaml_parser_t parser;
    bool is_good = yaml_parser_initialize(&parser);
    if (is_good) {
        yaml_parser_set_input(&parser, read_piece, &piece);
        is_good = parse_events(&piece, arena, &parser, cut) &&
                  parser.encoding == YAML_UTF8_ENCODING && join_next(&piece, cut + 1);
        yaml_parser_delete(&parser);
    }
    arena_rewind(arena, (ArenaMark){0});
    if (!is_good) {
        turn_await(turn);
        turn_cancel_rest(turn);
        pieces->has_failed = true;
    }
}

bool pieces_parse(TreeBuilder *builder, Source *source)
{
    if (source->size < (size_t)FEWEST_PIECES * PIECE_BYTES || parallel_threads() == 1) {
        return false;
    }
    Pieces pieces = {source, find_cuts(&builder->scratch, source), .builder = builder};
    size_t count = pieces.cuts.count - 1;
    if (count < FEWEST_PIECES) {
        return false;
    }
    parallel_run(count, parallel_threads(), parse_piece, &pieces);
    for (size_t i = 0; i < MOST_THREADS; i++) {
        arena_free(&pieces.workers[i].arena);
    }
    return !pieces.has_failed && !builder->diag->errors.count;
}
