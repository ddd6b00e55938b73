#include "migrate/tables.h"

#include "match/members.h"
#include "migrate/numbers.h"

static bool is_flags(const Scalar *scalar)
{
    return scalar->kind == SCALAR_FLAGS;
}

/* "Role", or "Record.field" for a field's own members. */
static const char *members_home(Arena *arena, const Leaf *leaf)
{
    const NamedType *owner = leaf->scalar->members->owner;
    return owner ? owner->def.name
                 : text_join(arena, leaf->path.record->def.name, ".", leaf->path.field->def.name);
}

static void report_lost(const Carry *carry, const Member *member)
{
    const char *path =
        text_join(carry->arena, members_home(carry->arena, carry->old), ".", member->def.name);
    diag_error(carry->diag, RULE_MEMBER_DROPPED, member->def.span,
               "`%s` has no successor, so the rows that hold it would be lost", path);
    diag_mend(carry->diag,
              "add `was: %s` to its successor, or list %s under `dropped`, or pass --drop %s",
              member->def.name, path, path);
}

/* A combination of flags is only a name, unless it becomes a member of an enum. */
static bool is_value(const Scalar *old, const Member *member)
{
    return !is_flags(old) || member_is_one_bit(member);
}

static int compare_rows(const void *left, const void *right)
{
    return COMPARE(((const TableRow *)left)->from, ((const TableRow *)right)->from);
}

/* An open type's unknown numbers keep their meaning, unless a member has moved onto one. */
static void add_unknown_numbers(const Carry *carry, MemberMatch match, CodeTable *table)
{
    const Scalar *old = carry->old->scalar;
    const Scalar *now = carry->now->scalar;
    uint64_t common = low_mask(LEAST(old->bits, now->bits));
    uint64_t named = 0;
    table->passed = now->is_open ? common : 0;
    vec_each(const TableRow, row, &table->rows) {
        named |= is_flags(old) ? row->from : 0;
    }
    vec_each(const Member, member, &now->members->by_value) {
        bool has_moved = match.predecessors[member_position(now->members, member)] != NULL;
        if (is_flags(old) && member_is_one_bit(member)) {
            table->passed = has_moved ? table->passed & ~member->value
                                      : table->passed | (member->value & common);
        } else if (!is_flags(old) && member->value <= common && has_moved == now->is_open &&
                   !member_with_value(old->members, member->value)) {
            vec_push(carry->arena, &table->rows,
                     (TableRow){member->def.name, member->value, member->value, has_moved});
        }
    }
    table->passed &= ~named;
    vec_sort(&table->rows, compare_rows);
}

/* Adds the table, or something simpler that does the same. */
static void add_table(const Carry *carry, Recode *recode, RecodeKind kind, const CodeTable *table)
{
    bool keeps_all = true;
    uint64_t bits = table->passed;
    vec_each(const TableRow, row, &table->rows) {
        keeps_all &= !row->is_refused && row->from == row->to;
        bits |= row->from;
    }
    size_t count = table->rows.count;
    uint64_t last = count ? table->rows.items[count - 1].from : 0;
    uint64_t widest = low_mask(carry->old->scalar->bits);
    Operation operation = {kind, .table = table};
    if (keeps_all && (kind == RECODE_FLAGS || (table->passed && bits == table->passed))) {
        operation = (Operation){RECODE_MASK, .value = bits};
        last = bits;
    } else if (keeps_all && !table->passed && count && last == count - 1) {
        operation =
            (Operation){RECODE_WITHIN, .bounds = {.has_max = true, .max = int_unsigned(last)}};
    }
    if (operation.table || last != widest) {
        vec_push(carry->arena, &recode->operations, operation);
    }
}

static CodeTable *new_table(Arena *arena, const Leaf *leaf)
{
    CodeTable *table = arena_new(arena, CodeTable);
    table->name = members_home(arena, leaf);
    return table;
}

void recode_members(const Carry *carry, Recode *recode)
{
    const Scalar *old = carry->old->scalar;
    const Scalar *now = carry->now->scalar;
    bool by_flag = is_flags(old) && is_flags(now);
    MemberMatch match = match_members(carry->arena, carry->diag, old->members, now->members);
    CodeTable *table = new_table(carry->arena, carry->old);
    vec_each(const Member, member, &old->members->by_value) {
        const Member *successor = match.successors[member_position(old->members, member)];
        TableRow row = {member->def.name, member->value, .to = successor ? successor->value : 0};
        if (drops_have_member(carry->drops, &carry->old->path, member)) {
            row.to = by_flag ? 0 : carry->fallback;
        } else if (!successor && is_value(old, member)) {
            report_lost(carry, member);
        } else if (!successor) {
            continue;
        }
        if (!by_flag || member_is_one_bit(member)) {
            vec_push(carry->arena, &table->rows, row);
        }
    }
    if (old->is_open && old->kind == now->kind) {
        add_unknown_numbers(carry, match, table);
    }
    add_table(carry, recode, by_flag ? RECODE_FLAGS : RECODE_MEMBERS, table);
    if (is_flags(old) && !by_flag) {
        recode->refuses = "is no member of the enum, but none or several of its flags";
    } else if (old->is_open && recode->operations.count) {
        recode->refuses = "has an unknown number for which there is no longer room";
    }
}

/* The members that the other side allows too, each under its own number. */
static void recode_enum(const Carry *carry, Recode *recode)
{
    const Leaf *named = carry->old->scalar->members ? carry->old : carry->now;
    const Scalar *other = (named == carry->old ? carry->now : carry->old)->scalar;
    CodeTable *table = new_table(carry->arena, named);
    const Member *refused = NULL;
    vec_each(const Member, member, &named->scalar->members->by_value) {
        bool is_dropped = drops_have_member(carry->drops, &carry->old->path, member);
        if (is_dropped || scalar_allows_integer(other, int_unsigned(member->value))) {
            vec_push(carry->arena, &table->rows,
                     (TableRow){member->def.name, member->value,
                                .to = is_dropped ? carry->fallback : member->value});
        } else {
            refused = refused ? refused : member;
        }
    }
    add_table(carry, recode, RECODE_MEMBERS, table);
    if (named == carry->old && refused) {
        recode->refuses =
            text_format(carry->arena, "is `%s`, or another member whose number is not %s",
                        refused->def.name, scalar_describe(carry->arena, other));
    } else if (named == carry->now && table->rows.count < scalar_capacity(other)) {
        recode->refuses = "is not the number of a member";
    }
}

/* Flags as a plain number: those that are dropped are cleared first. */
static void keep_old_flags(const Carry *carry, Recode *recode)
{
    const Scalar *old = carry->old->scalar;
    CodeTable *table = new_table(carry->arena, carry->old);
    table->passed = old->max.bits;
    vec_each(const Member, flag, &old->members->by_value) {
        if (member_is_one_bit(flag) && drops_have_member(carry->drops, &carry->old->path, flag)) {
            vec_push(carry->arena, &table->rows, (TableRow){flag->def.name, .from = flag->value});
            table->passed &= ~flag->value;
        }
    }
    add_table(carry, recode, RECODE_FLAGS, table);
}

void recode_numbered(const Carry *carry, Recode *recode)
{
    const Scalar *old = carry->old->scalar;
    const Scalar *now = carry->now->scalar;
    const Scalar *named = old->members ? old : now;
    if (!is_flags(named) && !named->is_open) {
        recode_enum(carry, recode);
        return;
    }
    if (is_flags(old)) {
        keep_old_flags(carry, recode);
    }
    recode_number(carry->arena, recode, old, now);
    if (is_flags(now) &&
        low_mask(bit_length(LEAST(old->max.bits, now->max.bits))) & ~now->max.bits) {
        vec_push(carry->arena, &recode->operations,
                 (Operation){RECODE_MASK, .value = now->max.bits});
        recode->refuses = "is not made of the new flags";
    }
}
