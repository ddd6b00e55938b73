#include "migrate/lower.h"

/* The move of one leaf, before neighbours are joined. */
typedef struct {
    Move move;
    const Path *old, *now; /* both null for reserved bits; `now` is null for a check */
} Piece;

typedef Vec(Piece) Pieces;

static const Recode copy = {0};

static void add_carried(Recoder *recoder, Arena *scratch, const Row *row, Pieces *pieces)
{
    for (size_t i = 0; i < row->leaves.count; i++) {
        const Leaf *now = &row->leaves.items[i];
        const Leaf *old = row->links[i].source;
        if (old) {
            Move move = {row->links[i].source_row->record,
                         {old->shift, old->scalar->bits, 0},
                         {now->shift, now->scalar->bits, 0},
                         1,
                         .recode = recoder_choose(recoder, old, now,
                                                  leaf_get(now, row->record->default_words))};
            vec_push(scratch, pieces, (Piece){move, &old->path, &now->path});
        }
    }
    vec_each(const KeptBits, kept, &row->kept_bits) {
        Move move = {kept->source_row->record,
                     {kept->from, kept->bits, 0},
                     {kept->to, kept->bits, 0},
                     1,
                     .recode = &copy};
        vec_push(scratch, pieces, (Piece){.move = move});
    }
    vec_each(const KeptBits, cut, &row->cut_bits) {
        Move move = {cut->source_row->record,
                     {cut->from, cut->bits, 0},
                     .count = 1,
                     .recode = recoder_require(recoder, 0)};
        vec_push(scratch, pieces, (Piece){.move = move});
    }
}

/* Adds to each new row's pieces the checks of the old leaves that it has no place for. */
static void add_checks(Recoder *recoder, Arena *scratch, const Row *old_row, Pieces *by_row)
{
    for (size_t i = 0; i < old_row->leaves.count; i++) {
        const Leaf *leaf = &old_row->leaves.items[i];
        if (old_row->links[i].fate == FATE_CUT) {
            Move move = {
                old_row->record,
                {leaf->shift, leaf->scalar->bits, 0},
                .count = 1,
                .recode = recoder_require(recoder, leaf_get(leaf, old_row->record->default_words))};
            vec_push(scratch, &by_row[old_row->links[i].keeper->record->position],
                     (Piece){move, .old = &leaf->path});
        }
    }
}

/* Whether a value is the same field of the same records, whatever they are called now. */
static bool has_stayed(const Match *match, const Path *old, const Path *now)
{
    return old && now ? record_counterpart(&match->after, now->record) == old->record &&
                            has_stayed(match, old->outer, now->outer)
                      : old == now;
}

/* Whether reading the predecessor's bits as they are gives just what converting them would. */
static bool is_unchanged(const Match *match, const Row *old, const Row *row, const Pieces *pieces)
{
    const Record *record = row->record;
    if (!old || old->record->bits != record->bits || old->leaves.count != row->leaves.count ||
        (record->bits > 8 && old->record->is_big_endian != record->is_big_endian)) {
        return false;
    }
    size_t carried = 0;
    vec_each(const Piece, piece, pieces) {
        const Move *move = &piece->move;
        if (move->source != old->record || move->from.shift != move->to.shift ||
            move->from.bits != move->to.bits || !has_stayed(match, piece->old, piece->now) ||
            !recode_only_checks(move->recode) ||
            (piece->now && !scalar_has_same_form(field_scalar(piece->old->field),
                                                 field_scalar(piece->now->field)))) {
            return false;
        }
        carried += piece->now != NULL;
    }
    return carried == row->leaves.count;
}

static bool is_copy(const Move *move)
{
    return !move->recode->operations.count && move->count == 1;
}

/* Widens a plain copy over its neighbour. */
static bool join_copy(Move *move, const Move *next)
{
    bool is_above = next->from.shift == move->from.shift + move->from.bits &&
                    next->to.shift == move->to.shift + move->from.bits;
    bool is_below = move->from.shift == next->from.shift + next->from.bits &&
                    move->to.shift == next->to.shift + next->from.bits;
    if (!is_copy(move) || !is_copy(next) || move->source != next->source ||
        !(is_above || is_below) || move->from.bits + next->from.bits > 64) {
        return false;
    }
    unsigned bits = move->from.bits + next->from.bits;
    move->from = (Stretch){LEAST(move->from.shift, next->from.shift), bits, 0};
    move->to = (Stretch){LEAST(move->to.shift, next->to.shift), bits, 0};
    return true;
}

/* Repeats a move once more, if `next` continues its strides. */
static bool join_repeat(Move *move, const Move *next)
{
    int count = (int)move->count;
    int from = (int)next->from.shift - (int)move->from.shift;
    int to = (int)next->to.shift - (int)move->to.shift;
    if (move->source != next->source || move->recode != next->recode ||
        move->from.bits != next->from.bits || move->to.bits != next->to.bits ||
        (count > 1 && (from != count * move->from.stride || to != count * move->to.stride))) {
        return false;
    }
    move->from.stride = from / count;
    move->to.stride = to / count;
    move->count++;
    return true;
}

/* The name of a value without its indices, which its neighbours in an array share. */
static const char *plain_path(Arena *arena, const Path *path)
{
    const char *name = path->field->def.name;
    return path->outer ? text_join(arena, plain_path(arena, path->outer), ".", name) : name;
}

static const char *piece_name(Arena *arena, const Piece *piece)
{
    return piece->old ? path_text(arena, piece->now ? piece->now : piece->old) : "reserved";
}

static bool is_in_array(const Path *path)
{
    return path && (field_is_array(path->field) || is_in_array(path->outer));
}

/* What the pieces that can share a loop have in common. */
static const char *loop_key(Arena *arena, const Piece *piece)
{
    return text_join(arena, piece->move.to.bits ? "move " : "check ",
                     plain_path(arena, piece->old));
}

/* Joins neighbouring copies, and rolls the elements of arrays up into loops. */
static void join_pieces(Arena *arena, Arena *scratch, const Pieces *pieces, Conversion *conversion)
{
    Map positions = {0};
    size_t *latest =
        arena_array(scratch, size_t, pieces->count); /* the move of each array's value */
    vec_each(const Piece, piece, pieces) {
        size_t count = conversion->moves.count;
        size_t own = (size_t)(piece - pieces->items);
        size_t first = is_in_array(piece->old)
                           ? map_add(scratch, &positions, loop_key(scratch, piece), own)
                           : MAP_ABSENT;
        size_t *array = &latest[first == MAP_ABSENT ? own : first];
        Move *joined = NULL;
        if (count && join_copy(&conversion->moves.items[count - 1], &piece->move)) {
            joined = &conversion->moves.items[count - 1];
        } else if (first != MAP_ABSENT &&
                   join_repeat(&conversion->moves.items[*array], &piece->move)) {
            joined = &conversion->moves.items[*array];
        }
        if (joined) {
            joined->last = piece_name(arena, piece);
            continue;
        }
        *array = count;
        vec_push(arena, &conversion->moves, piece->move);
        conversion->moves.items[count].first = piece_name(arena, piece);
    }
}

/* Puts the checks of values that keep their codes first, so that their copies can be joined. */
static Pieces with_checks_apart(Arena *scratch, const Pieces *pieces)
{
    Pieces checks = {0};
    Pieces rest = {0};
    vec_each(const Piece, each, pieces) {
        Piece piece = *each;
        if (!is_copy(&piece.move) && piece.move.from.bits == piece.move.to.bits &&
            recode_only_checks(piece.move.recode)) {
            Piece check = piece;
            check.move.to = (Stretch){0};
            vec_push(scratch, &checks, check);
            piece.move.recode = &copy;
        }
        vec_push(scratch, &rest, piece);
    }
    vec_each(const Piece, piece, &rest) {
        vec_push(scratch, &checks, *piece);
    }
    return checks;
}

static void add_once(Arena *arena, Arena *scratch, Map *seen, Strings *list, const char *text)
{
    if (map_add(scratch, seen, text, 0) == MAP_ABSENT) {
        vec_push(arena, list, text_join(arena, text));
    }
}

static void describe(Arena *arena, Arena *scratch, const Row *row, const Pieces *pieces,
                     Conversion *conversion)
{
    Map seen = {0};
    for (size_t i = 0; i < row->leaves.count; i++) {
        const Path *path = &row->leaves.items[i].path;
        if (!row->links[i].source) {
            const char *name = plain_path(scratch, path);
            add_once(arena, scratch, &seen, &conversion->defaulted,
                     is_in_array(path) ? text_join(scratch, "new elements of ", name) : name);
        }
    }
    vec_each(const Piece, piece, pieces) {
        if (piece->move.recode->refuses && !piece->old) {
            add_once(arena, scratch, &seen, &conversion->refusals,
                     text_join(scratch, "a cut-off element in ", piece->move.source->def.name,
                               " has a reserved bit set"));
        } else if (piece->move.recode->refuses) {
            bool is_cut = !piece->now && is_in_array(piece->old);
            add_once(arena, scratch, &seen, &conversion->refusals,
                     text_join(scratch, is_cut ? "a cut-off element of " : "",
                               piece->move.source->def.name, ".", plain_path(scratch, piece->old),
                               " ", piece->move.recode->refuses));
        }
    }
}

static void lower_row(Arena *arena, Arena *scratch, const Row *row, const Pieces *pieces,
                      Conversion *conversion)
{
    size_t size = record_words(row->record) * sizeof(uint64_t);
    uint64_t *start = arena_extend(arena, row->record->default_words, size, size);
    BitRuns swaps = record_swaps(scratch, row->record);
    vec_each(const BitRun, swap, &swaps) {
        words_reverse(start, *swap);
    }
    vec_each(const Piece, piece, pieces) {
        words_put(start, piece->move.to.shift, piece->move.to.bits, 0);
        records_add(arena, &conversion->feeds, piece->move.source);
    }
    conversion->start = start;
    Pieces apart = with_checks_apart(scratch, pieces);
    join_pieces(arena, scratch, &apart, conversion);
    describe(arena, scratch, row, pieces, conversion);
}

Conversion *lower_trace(Recoder *recoder, Arena *scratch, const Match *match, const Trace *trace)
{
    size_t count = match->after.schema->records.count;
    Conversion *conversions = arena_array(recoder->arena, Conversion, count);
    Pieces *checks = arena_array(scratch, Pieces, count);
    for (size_t i = 0; i < match->before.schema->records.count; i++) {
        add_checks(recoder, scratch, &trace->before[i], checks);
    }
    for (size_t i = 0; i < count; i++) {
        const Row *row = &trace->after[i];
        if (!row->saving) {
            continue;
        }
        ArenaMark mark = arena_mark(scratch);
        const Record *was = record_counterpart(&match->after, row->record);
        const Row *old =
            was && trace->before[was->position].saving ? &trace->before[was->position] : NULL;
        Pieces pieces = {0};
        add_carried(recoder, scratch, row, &pieces);
        vec_each(const Piece, check, &checks[i]) {
            vec_push(scratch, &pieces, *check);
        }
        Conversion *conversion = &conversions[i];
        *conversion = (Conversion){row->record, old ? was : NULL,
                                   .is_unchanged = is_unchanged(match, old, row, &pieces) &&
                                                   records_swap_alike(scratch, was, row->record)};
        if (conversion->is_unchanged) {
            records_add(recoder->arena, &conversion->feeds, was);
        } else {
            lower_row(recoder->arena, scratch, row, &pieces, conversion);
        }
        arena_rewind(scratch, mark);
    }
    return conversions;
}
