/* One UPDATE takes a row through all releases, and reads only the row that it writes. So a row is
 * converted whole or not at all, and the database's own locks keep other writers' changes. */
#include "targets/sql_upgrade.h"

#include "targets/sql_reads.h"
#include "targets/sql_row.h"
#include "targets/sql_spelling.h"

typedef struct {
    Arena *arena;
    Dialect dialect;
    const StorageTable *table;
    RowUpgrade row;
    Strings names; /* of the columns, quoted */
} Statement;

unsigned sql_tight_bits(Dialect dialect, const StorageColumn *column)
{
    unsigned bits = column->record->bits;
    bool has_type = dialect == SQL_MYSQL ? bits % 8 == 0 && bits <= 32
                                         : dialect == SQL_POSTGRESQL && (bits == 16 || bits == 32);
    return has_type ? bits : 0;
}

/* ---- Assignments ---- */

static bool is_assigned(const Statement *statement, size_t column)
{
    const Term *word = statement->row.contents[column].word;
    return word->kind != TERM_COLUMN || word->column != column;
}

static Value line_data(Arena *arena, const char *sql, const char *first, const char *last)
{
    return OBJECT(arena, "sql line", NULL, {"sql", value_text(sql)}, {"first", value_text(first)},
                  {"last", value_text(last)});
}

/* The operands of `|` that make a word. */
static Value lines_data(const Speller *speller, const Term *word)
{
    Arena *arena = speller->arena;
    Values lines = {0};
    vec_each(const TermPart, part, &word->parts) {
        vec_push(
            arena, &lines,
            line_data(arena, spell_part(speller, part),
                      part->first || part->value->kind != TERM_NUMBER ? part->first : "defaults",
                      part->first ? part->last : NULL));
    }
    if (!lines.count) {
        vec_push(arena, &lines, line_data(arena, spell_term(speller, word), NULL, NULL));
    }
    return value_list(arena, lines);
}

static Value assignment_data(const Statement *statement, const Speller *speller, size_t column,
                             const char *saved_as)
{
    Arena *arena = statement->arena;
    const Content *content = &statement->row.contents[column];
    const Term *word = content->word;
    unsigned bits = sql_tight_bits(statement->dialect, &statement->table->columns.items[column]);
    bool may_be_tight = bits && (word->low < 0 || word->high >> (bits - 1));
    bool loses_null = content->origin != NO_COLUMN && !term_keeps_null(word);
    Value tight = OBJECT(arena, "tight column", NULL, {"bits", value_uint(bits)},
                         {"is_short", value_bool(bits == 16)}, {"mask", value_uint(low_mask(bits))},
                         {"half", value_uint(low_mask(bits) / 2 + 1)});
    return OBJECT(arena, "assignment", NULL, {"column", value_text(statement->names.items[column])},
                  {"position", value_uint(column + 1)}, {"saved_as", value_text(saved_as)},
                  {"null_with", value_text(loses_null ? speller->columns[content->origin] : NULL)},
                  {"may_be_negative", value_bool(word->kind == TERM_PACK && word->low < 0)},
                  {"tight", value_if(may_be_tight, tight)}, {"lines", lines_data(speller, word)});
}

static bool is_read_later(const Statement *statement, const bool *is_pending, size_t column)
{
    for (size_t i = 0; i < statement->names.count; i++) {
        const Content *content = &statement->row.contents[i];
        if (is_pending[i] && i != column &&
            (content->origin == column || term_reads(content->word, column))) {
            return true;
        }
    }
    return false;
}

/* The pending column to assign next, or NO_COLUMN. In MySQL an assignment sees those before it, so
 * it is one that the rest do not read, if there is such a one. */
static size_t next_column(const Statement *statement, const bool *is_pending)
{
    size_t first = NO_COLUMN;
    for (size_t i = 0; i < statement->names.count; i++) {
        if (is_pending[i] &&
            (statement->dialect != SQL_MYSQL || !is_read_later(statement, is_pending, i))) {
            return i;
        }
        first = is_pending[i] ? LEAST(first, i) : first;
    }
    return first;
}

static Value assignments_data(const Statement *statement)
{
    Arena *arena = statement->arena;
    const char **readers = arena_array(arena, const char *, statement->names.count);
    Speller speller = {arena, statement->dialect, readers};
    bool *is_pending = arena_array(arena, bool, statement->names.count);
    for (size_t i = 0; i < statement->names.count; i++) {
        readers[i] = statement->names.items[i];
        is_pending[i] = is_assigned(statement, i);
    }
    Values assignments = {0};
    for (size_t i; (i = next_column(statement, is_pending)) != NO_COLUMN; is_pending[i] = false) {
        bool is_saved = statement->dialect == SQL_MYSQL && is_read_later(statement, is_pending, i);
        const char *variable = is_saved ? text_format(arena, "@layoutc_old_%zu", i + 1) : NULL;
        vec_push(arena, &assignments, assignment_data(statement, &speller, i, variable));
        readers[i] = is_saved ? variable : readers[i];
    }
    return value_list(arena, assignments);
}

/* ---- The rows that stay ---- */

typedef struct {
    Arena *arena;
    Values items;
    Map seen;
} Conditions;

static void add_condition(Conditions *conditions, const char *sql, const char *subject)
{
    Arena *arena = conditions->arena;
    if (map_add(arena, &conditions->seen, sql, 0) == MAP_ABSENT) {
        vec_push(arena, &conditions->items, line_data(arena, sql, subject, NULL));
    }
}

static bool is_read(const Statement *statement, size_t column)
{
    bool reads = false;
    for (size_t i = 0; i < statement->names.count; i++) {
        reads |= is_assigned(statement, i) && term_reads(statement->row.contents[i].word, column);
    }
    vec_each(const Refusal, refusal, &statement->row.refusals) {
        reads = reads || term_reads(refusal->condition, column);
    }
    return reads;
}

static const char *refusal_text(const Statement *statement, const Refusal *refusal)
{
    Arena *arena = statement->arena;
    const Term *condition = refusal->condition;
    const char *text =
        condition->kind == TERM_NUMBER
            ? "TRUE"
            : spell_term(&(Speller){arena, statement->dialect, statement->names.items}, condition);
    return refusal->origin == NO_COLUMN || term_needs_value(condition)
               ? text
               : text_join(arena, statement->names.items[refusal->origin], " IS NOT NULL AND (",
                           text, ")");
}

static Value refusals_data(const Statement *statement)
{
    Arena *arena = statement->arena;
    const char *const *names = statement->names.items;
    Conditions conditions = {.arena = arena};
    for (size_t i = 0; statement->dialect == SQL_SQLITE && i < statement->names.count; i++) {
        if (is_read(statement, i)) {
            add_condition(&conditions, text_join(arena, names[i], " <> (", names[i], " | 0)"),
                          "no integer");
        }
    }
    vec_each(const Bond, bond, &statement->row.bonds) {
        add_condition(&conditions,
                      text_join(arena, "(", names[bond->one], " IS NULL) <> (", names[bond->other],
                                " IS NULL)"),
                      "a value moves between them");
    }
    vec_each(const Refusal, refusal, &statement->row.refusals) {
        add_condition(&conditions, refusal_text(statement, refusal), refusal->subject);
    }
    return value_list(arena, conditions.items);
}

/* Whether a stage leaves every column as it is, so that its rows are as those of the next. */
static bool changes_nothing(const Stage *stage, const StorageTable *table)
{
    vec_each(const StorageColumn, column, &table->columns) {
        const Route *later = &stage[1].routes[column->record->position];
        const Route *own = &stage->routes[column->record->position];
        bool is_same = !own->ancestor == !later->ancestor;
        vec_each(const Record *const, feed, &later->feeds) {
            const Conversion *conversion = &stage->migration.conversions[(*feed)->position];
            is_same = is_same && conversion->is_unchanged;
        }
        if (!is_same) {
            return false;
        }
    }
    return true;
}

Value sql_updates_data(Arena *arena, Diag *diag, Dialect dialect, const Upgrade *upgrade,
                       const StorageTable *table)
{
    Statement statement = {arena, dialect, .table = table};
    vec_each(const StorageColumn, column, &table->columns) {
        vec_push(arena, &statement.names, sql_name(arena, dialect, column->name));
    }
    Values updates = {0};
    Values versions = {0}; /* those that share the next statement, which saves reading the table */
    for (size_t i = 0; i < upgrade->stages.count &&
                       sql_follow_row(arena, diag, upgrade, i, table, &statement.row);
         i++) {
        const Stage *stage = &upgrade->stages.items[i];
        vec_push(arena, &versions, value_uint(stage->migration.before->version));
        if (i + 1 == upgrade->stages.count || !changes_nothing(stage, table)) {
            vec_push(arena, &updates,
                     OBJECT(arena, "update", NULL, {"old_versions", value_list(arena, versions)},
                            {"has_several", value_bool(versions.count > 1)},
                            {"assignments", assignments_data(&statement)},
                            {"refusals", refusals_data(&statement)}));
            versions = (Values){0};
        }
    }
    return value_list(arena, updates);
}
