/* members: {NAME: value | {value, was, doc, extra}, ...} | [NAME | {name, was, doc, extra}, ...] */
#include "load/loader.h"
#include "model/fingerprint.h"

static bool read_listed_member(Loader *loader, const Node *node, size_t index, ScalarKind kind,
                               Member *member)
{
    Keys keys;
    keys_read_short(&keys, loader->diag, node, PLACE_LISTED_MEMBER, KEY_NAME);
    member->def = read_definition(loader, keys_require(&keys, loader->diag, KEY_NAME), &keys);
    member->was = read_former_names(loader, keys.at[KEY_WAS], false);
    if (kind == SCALAR_FLAGS && index >= 64) {
        diag_error(loader->diag, RULE_BAD_VALUE, node->span, "there is no room for a 65th flag");
        diag_mend(loader->diag, "split the flags between two fields");
        return false;
    }
    member->value = kind == SCALAR_FLAGS ? UINT64_C(1) << index : index;
    return member->def.name != NULL;
}

static bool read_mapped_member(Loader *loader, const Node *node, Member *member)
{
    Keys keys;
    keys_read_short(&keys, loader->diag, node, PLACE_MEMBER, KEY_VALUE);
    member->def = read_definition(loader, node_key_of(node), &keys);
    member->was = read_former_names(loader, keys.at[KEY_WAS], false);
    return member->def.name && read_bounded(loader, keys_require(&keys, loader->diag, KEY_VALUE),
                                            KEY_VALUE, 0, UINT64_MAX, &member->value);
}

static int compare_values(const void *left, const void *right)
{
    const Member *a = left;
    const Member *b = right;
    return a->value != b->value ? COMPARE(a->value, b->value)
                                : COMPARE(a->def.span.start, b->def.span.start);
}

static int compare_names(const void *left, const void *right)
{
    const Member *a = *(const Member *const *)left;
    const Member *b = *(const Member *const *)right;
    int order = strcmp(a->def.name, b->def.name);
    return order ? order : COMPARE(a->value, b->value);
}

static void check_distinct(Loader *loader, const Members *members)
{
    for (size_t i = 1; i < members->by_value.count; i++) {
        const Member *member = &members->by_value.items[i];
        const Member *before = member - 1;
        if (member->value == before->value) {
            diag_error(loader->diag, RULE_DUPLICATE_VALUE, member->def.span,
                       "`%s` has the same value as `%s`", member->def.name, before->def.name);
            diag_related(loader->diag, before->def.span, "`%s` is here", before->def.name);
        }
        member = members->by_name.items[i];
        before = members->by_name.items[i - 1];
        if (text_equal(member->def.name, before->def.name)) {
            report_duplicate(loader, "member", member->def.name, member->def.span,
                             before->def.span);
        }
    }
}

/* In order of value, the flags that a combination is made of come before it. */
static void check_flags(Loader *loader, const Members *members)
{
    uint64_t named_bits = 0;
    vec_each(const Member, flag, &members->by_value) {
        if (member_is_one_bit(flag)) {
            named_bits |= flag->value;
        } else if (flag->value & ~named_bits) {
            diag_error(loader->diag, RULE_BAD_VALUE, flag->def.span,
                       "the flag `%s` is neither one bit nor made of other flags", flag->def.name);
            diag_mend(loader->diag, "give it a power of two, or use `enum`");
        }
    }
}

Members *read_members(Loader *loader, const Node *node, ScalarKind kind)
{
    if (node->kind == NODE_SCALAR || !node->count) {
        diag_error(loader->diag, RULE_WRONG_SHAPE, node->span, "expected at least one member");
        diag_mend(loader->diag, "write `[A, B]` or `{A: 1, B: 2}`");
        return NULL;
    }
    size_t errors = loader->diag->errors.count;
    Members *members = arena_new(loader->arena, Members);
    vec_reserve(loader->arena, &members->by_value, node->count);
    for (size_t i = 0; i < node->count; i++) {
        Member member = {0};
        if (node->kind == NODE_LIST ? read_listed_member(loader, &node->items[i], i, kind, &member)
                                    : read_mapped_member(loader, node_value(node, i), &member)) {
            vec_push(loader->arena, &members->by_value, member);
        }
    }
    vec_sort(&members->by_value, compare_values);
    vec_each(const Member, member, &members->by_value) {
        vec_push(loader->arena, &members->by_name, member);
    }
    vec_sort(&members->by_name, compare_names);
    check_distinct(loader, members);
    if (members->by_value.count < node->count) {
        return NULL;
    }
    if (kind == SCALAR_FLAGS) {
        check_flags(loader, members);
    }
    members->fingerprint = members_fingerprint(members);
    return loader->diag->errors.count == errors ? members : NULL;
}
