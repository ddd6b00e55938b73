/* A row has the same columns in every version, so an old record is in the column of its heir. */
#include "targets/sql_row.h"

#include <inttypes.h>

typedef struct {
    Arena *arena;
    Diag *diag;
    const Upgrade *upgrade;
    const StorageTable *table;
    size_t column; /* the one that is being made */
    RowUpgrade *row;
} Follower;

static const StorageColumn *column_of(const Follower *follower)
{
    return &follower->table->columns.items[follower->column];
}

static size_t count_columns(const StorageTable *table, const Record *record, size_t *last)
{
    size_t count = 0;
    for (size_t i = 0; i < table->columns.count; i++) {
        if (table->columns.items[i].record == record) {
            *last = i;
            count++;
        }
    }
    return count;
}

static bool refuse(const Follower *follower, const Stage *stage, const char *reason,
                   const char *mend)
{
    diag_error(follower->diag, RULE_TARGET_REQUIREMENT, column_of(follower)->span,
               "SQL cannot upgrade column `%s` of `%s` from version %" PRIu64 ": %s",
               column_of(follower)->name, follower->table->def.name,
               stage->migration.before->version, reason);
    diag_mend(follower->diag, "%s, or convert these rows with target `history`", mend);
    return false;
}

static const StorageTable *table_in(const Schema *schema, const char *name)
{
    vec_each(const StorageTable, table, &schema->storage) {
        if (text_equal(table->def.name, name)) {
            return table;
        }
    }
    return NULL;
}

/* The columns that hold an old record. One that has since been merged into others is found through
 * the `storage` of its release, if the column has passed to a record that was new. */
static size_t find_columns(const Follower *follower, const Stage *stage, const Record *old,
                           size_t *last)
{
    const StorageTable *table = follower->table;
    const Record *heir = stage->heirs[old->position];
    if (heir == column_of(follower)->record) {
        *last = follower->column;
        return 1;
    }
    size_t count = count_columns(table, heir, last);
    const StorageTable *then = table_in(stage->migration.before, table->def.name);
    size_t place = 0;
    if (!count && then && count_columns(then, old, &place) == 1) {
        for (size_t i = 0; i < table->columns.count; i++) {
            if (text_equal(table->columns.items[i].name, then->columns.items[place].name)) {
                *last = i;
                count++;
            }
        }
    }
    return count;
}

static bool read_column(const Follower *follower, const Stage *stage, const Record *old,
                        Content *content)
{
    size_t position = 0;
    size_t count = find_columns(follower, stage, old, &position);
    *content = (Content){term_column(follower->arena, position), position};
    return count == 1 ||
           refuse(follower, stage,
                  text_join(follower->arena, "it takes values from `", old->def.name, "`, which ",
                            count ? "is in several columns" : "is in no column", " of that table"),
                  "give each of those records one column of the table");
}

static void add_bond(const Follower *follower, size_t a, size_t b)
{
    if (a != b && a != NO_COLUMN && b != NO_COLUMN) {
        vec_push(follower->arena, &follower->row->bonds, (Bond){LEAST(a, b), GREATEST(a, b)});
    }
}

static bool fits(const Follower *follower, const Stage *stage, const Record *record)
{
    return record->bits <= 64 ||
           refuse(follower, stage,
                  text_format(follower->arena, "`%s` had %u bits, and an integer column has 64",
                              record->def.name, record->bits),
                  "take the table out of `storage`");
}

/* Makes one record of the next version. `old` goes by the positions of the stage's old records. */
static bool take_step(const Follower *follower, const Stage *stage, const Record *record,
                      const Content *old, Content *made)
{
    Arena *arena = follower->arena;
    const Conversion *conversion = &stage->migration.conversions[record->position];
    const Term **feeds = arena_array(arena, const Term *, conversion->feeds.count);
    size_t origin = NO_COLUMN;
    for (size_t i = 0; i < conversion->feeds.count; i++) {
        const Record *feed = conversion->feeds.items[i];
        if (!fits(follower, stage, feed)) {
            return false;
        }
        feeds[i] = old[feed->position].word;
        add_bond(follower, origin, old[feed->position].origin);
        origin = LEAST(origin, old[feed->position].origin);
    }
    if (!fits(follower, stage, record)) {
        return false;
    }
    Converted converted = sql_convert(arena, conversion, feeds);
    vec_each(const RowCheck, check, &converted.checks) {
        vec_push(arena, &follower->row->refusals,
                 (Refusal){text_join(arena, record->def.name, ": ", check->subject),
                           check->condition, origin});
    }
    *made = (Content){converted.word, origin};
    return converted.word ||
           refuse(follower, stage, converted.obstacle, "give the field up under `dropped`");
}

static bool follow_column(const Follower *follower, size_t first)
{
    Arena *arena = follower->arena;
    const Record *record = column_of(follower)->record;
    const Stage *start = &follower->upgrade->stages.items[first];
    const Stage *end = follower->upgrade->stages.items + follower->upgrade->stages.count;
    const Route *route = &start->routes[record->position];
    Content *contents = arena_array(arena, Content, start->migration.before->records.count);
    vec_each(const Record *const, feed, &route->feeds) {
        if (!read_column(follower, start, *feed, &contents[(*feed)->position])) {
            return false;
        }
    }
    for (const Stage *stage = start; stage != end; stage++) {
        Content *next = arena_array(arena, Content, stage->migration.after->records.count);
        Records parts =
            stage + 1 != end ? stage[1].routes[record->position].feeds : (Records){&record, 1, 1};
        vec_each(const Record *const, part, &parts) {
            if (!take_step(follower, stage, *part, contents, &next[(*part)->position])) {
                return false;
            }
        }
        contents = next;
    }
    Content *content = &follower->row->contents[follower->column];
    *content = contents[record->position];
    if (content->origin == NO_COLUMN && route->ancestor) {
        content->origin = follower->column; /* its values were given up, and a NULL stays one */
    }
    return true;
}

/* Rewriting a column must not lose a value that belongs in a record outside the table by now. */
static bool keeps_values(Follower *follower, const Stage *stage, const Record *outsider)
{
    vec_each(const Record *const, feed, &stage->routes[outsider->position].feeds) {
        const Record *heir = stage->heirs[(*feed)->position];
        size_t position = 0;
        if (heir != outsider && find_columns(follower, stage, *feed, &position)) {
            follower->column = position;
            return refuse(follower, stage,
                          text_join(follower->arena, "some of its values have moved to `",
                                    outsider->def.name, "`, which is in no column of that table"),
                          "give that record a column of the table");
        }
    }
    return true;
}

/* Whether the column has passed from a record that still exists to another. */
static bool keeps_record(const Follower *follower, const Stage *stage)
{
    const StorageTable *then = table_in(stage->migration.before, follower->table->def.name);
    const Schema *current = follower->upgrade->current;
    for (size_t i = 0; then && i < then->columns.count; i++) {
        const StorageColumn *old = &then->columns.items[i];
        const Record *heir = stage->heirs[old->record->position];
        if (text_equal(old->name, column_of(follower)->name) &&
            heir != column_of(follower)->record && heir == schema_record(current, heir->def.name)) {
            return refuse(
                follower, stage,
                text_join(follower->arena, "it then held another record, `", heir->def.name, "`"),
                "keep each record in its column");
        }
    }
    return true;
}

/* The column of a record that did not exist yet is overwritten, so it must hold nothing of value.
 * It may be as ALTER TABLE leaves it, or hold what its release had there and has given up. */
static void guard_new_column(const Follower *follower, const Stage *stage)
{
    Arena *arena = follower->arena;
    const StorageColumn *column = column_of(follower);
    const StorageTable *then = table_in(stage->migration.before, follower->table->def.name);
    bool is_new = !stage->routes[column->record->position].ancestor;
    for (size_t i = 0; then && i < then->columns.count; i++) {
        is_new &= !text_equal(then->columns.items[i].name, column->name);
    }
    if (is_new) {
        const Term *value = term_column(arena, follower->column);
        const Term *is_blank =
            term_either(arena, term_equals(arena, value, 0),
                        term_equals(arena, value, (int64_t)column->record->default_words[0]));
        vec_push(arena, &follower->row->refusals,
                 (Refusal){text_join(arena, column->record->def.name, ": its new column is in use"),
                           term_not(arena, is_blank), follower->column});
    }
}

bool sql_follow_row(Arena *arena, Diag *diag, const Upgrade *upgrade, size_t first,
                    const StorageTable *table, RowUpgrade *row)
{
    *row = (RowUpgrade){.contents = arena_array(arena, Content, table->columns.count)};
    const Stage *stage = &upgrade->stages.items[first];
    Follower follower = {arena, diag, upgrade, table, .row = row};
    bool sound = true;
    for (size_t i = 0; i < table->columns.count; i++) {
        follower.column = i;
        sound &= keeps_record(&follower, stage) && follow_column(&follower, first);
        guard_new_column(&follower, stage);
    }
    vec_each(Record *const, each, &upgrade->current->records) {
        const Record *record = *each;
        size_t position = 0;
        if (sound && record->is_stored && (record->has_stored || !record->is_nested) &&
            !count_columns(table, record, &position)) {
            sound = keeps_values(&follower, stage, record);
        }
    }
    return sound;
}
