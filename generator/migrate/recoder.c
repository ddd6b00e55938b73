#include "migrate/recoder.h"

#include "migrate/numbers.h"
#include "migrate/tables.h"
#include "model/variant.h"

#include <inttypes.h>

static const Recode copy = {0};

static void report_no_rule(Diag *diag, const Leaf *old, const Leaf *now)
{
    diag_error(diag, RULE_NO_CONVERSION, now->path.field->def.span,
               "cannot convert to `%s.%s`: no rule turns %s into %s", now->path.record->def.name,
               now->path.field->def.name, scalar_kind_name(old->scalar->kind),
               scalar_kind_name(now->scalar->kind));
    diag_related(diag, old->path.field->def.span, "it was `%s.%s`", old->path.record->def.name,
                 old->path.field->def.name);
}

static void add_to_key(Buffer *key, uint64_t number)
{
    int_write(key, int_unsigned(number));
    buffer_char(key, ' ');
}

static void add_scalar_to_key(Buffer *key, const Scalar *scalar)
{
    add_to_key(key, scalar->kind);
    add_to_key(key, scalar->bits);
    add_to_key(key, scalar->is_signed);
    add_to_key(key, scalar->min.bits);
    add_to_key(key, scalar->max.bits);
    add_to_key(key, scalar->bias.bits);
    add_to_key(key, scalar->bias.negative);
    add_to_key(key, scalar->step.numerator);
    add_to_key(key, scalar->step.denominator);
    add_to_key(key, scalar->is_open);
    add_to_key(key, (uintptr_t)scalar->members);
    if (!scalar_is_discrete(scalar)) {
        buffer_format(key, "%a %a ", scalar->low, scalar->high);
    }
}

/* All that the conversion depends on. */
static const char *key_of(Arena *arena, const Carry *carry)
{
    Buffer key = {.arena = arena};
    add_scalar_to_key(&key, carry->old->scalar);
    add_scalar_to_key(&key, carry->now->scalar);
    vec_each(const Member *const, member, &carry->drops->members) {
        if (carry->old->scalar->members &&
            drops_have_member(carry->drops, &carry->old->path, *member)) {
            add_to_key(&key, (uintptr_t)*member);
            add_to_key(&key, carry->fallback);
        }
    }
    return buffer_string(&key);
}

/* The conversion for a key that was made after `mark`. If it `is_new`, it is still to be filled. */
static KnownRecode *recode_for(Recoder *recoder, ArenaMark mark, const char *key, bool *is_new)
{
    size_t position = map_find(&recoder->positions, key);
    *is_new = position == MAP_ABSENT;
    if (!*is_new) {
        arena_rewind(&recoder->keys, mark);
        return recoder->known.items[position];
    }
    KnownRecode *known = arena_new(recoder->arena, KnownRecode);
    vec_reserve(recoder->arena, &known->recode.operations, 1);
    map_add(&recoder->keys, &recoder->positions, key, recoder->known.count);
    vec_push(&recoder->keys, &recoder->known, known);
    return known;
}

static KnownRecode *find_or_make(Recoder *recoder, const Leaf *old, const Leaf *now)
{
    const Scalar *from = old->scalar;
    const Scalar *to = now->scalar;
    bool may_drop = from->members && recoder->drops->members.count;
    if (!may_drop && from == recoder->last_from && to == recoder->last_to) {
        return recoder->last;
    }
    Carry carry = {
        recoder->arena, recoder->diag, recoder->drops, old, now, may_drop ? leaf_default(now) : 0};
    ArenaMark mark = arena_mark(&recoder->keys);
    bool is_new;
    KnownRecode *known = recode_for(recoder, mark, key_of(&recoder->keys, &carry), &is_new);
    if (is_new && from->members && to->members) {
        recode_members(&carry, &known->recode);
    } else if (is_new && (from->members || to->members)) {
        recode_numbered(&carry, &known->recode);
    } else if (is_new) {
        recode_number(recoder->arena, &known->recode, from, to);
    }
    recoder->last_from = from;
    recoder->last_to = to;
    return recoder->last = known;
}

const Recode *recoder_choose(Recoder *recoder, const Leaf *old, const Leaf *now)
{
    const Scalar *from = old->scalar;
    if (!scalar_converts(from, now->scalar)) {
        report_no_rule(recoder->diag, old, now);
        return &copy;
    }
    if (!from->members && !scalar_is_constrained(from) && scalar_equal(from, now->scalar)) {
        return &copy;
    }
    return &find_or_make(recoder, old, now)->recode;
}

static void add_image(Arena *arena, KnownRecode *known, const Scalar *to, uint64_t code)
{
    vec_push(arena, &known->images, recode_member(&known->recode, code) & low_mask(to->bits));
}

Codes recoder_images(Recoder *recoder, const Leaf *old, const Leaf *now)
{
    KnownRecode *known = find_or_make(recoder, old, now);
    if (known->images.count) {
        return known->images;
    }
    const Scalar *from = old->scalar;
    const Scalar *to = now->scalar;
    vec_each(const Member, member, &from->members->by_value) {
        add_image(&recoder->keys, known, to, member_code(from, member));
    }
    vec_each(const Member, member, &to->members->by_value) {
        if (from->is_open && !member_with_code(from, member_code(from, member))) {
            add_image(&recoder->keys, known, to, member_code(from, member));
        }
    }
    codes_sort(&known->images);
    return known->images;
}

const Recode *recoder_require(Recoder *recoder, uint64_t code)
{
    ArenaMark mark = arena_mark(&recoder->keys);
    bool is_new;
    Recode *recode =
        &recode_for(recoder, mark, text_format(&recoder->keys, "=%" PRIu64, code), &is_new)->recode;
    if (is_new) {
        vec_push(recoder->arena, &recode->operations, (Operation){RECODE_EQUAL, .value = code});
        recode->refuses = "is not its default, as there is no place for it";
    }
    return recode;
}

static int compare_with_code(const void *code, const void *row)
{
    return COMPARE(*(const uint64_t *)code, ((const TableRow *)row)->from);
}

uint64_t recode_member(const Recode *recode, uint64_t code)
{
    vec_each(const Operation, operation, &recode->operations) {
        if (operation->kind == RECODE_EXTEND && code >> (operation->value - 1)) {
            code |= ~low_mask((unsigned)operation->value);
        }
        const CodeTable *table = operation->table;
        const TableRow *row = table && table->rows.count
                                  ? bsearch(&code, table->rows.items, table->rows.count,
                                            sizeof *row, compare_with_code)
                                  : NULL;
        code = row ? row->to : code;
    }
    return code;
}

bool recode_only_checks(const Recode *recode)
{
    vec_each(const Operation, operation, &recode->operations) {
        RecodeKind kind = operation->kind;
        if (kind != RECODE_EXTEND && kind != RECODE_WITHIN && kind != RECODE_MASK &&
            !(operation->table && operation->table->keeps_rows)) {
            return false;
        }
    }
    return !recode->refuses;
}
