#include "model/describe.h"

#include "model/literal.h"

enum {
    DESCRIBED_MEMBERS = 4
};

static void describe_members(Buffer *out, const Type *type)
{
    size_t count = type->members->by_value.count;
    size_t shown = count > DESCRIBED_MEMBERS ? DESCRIBED_MEMBERS - 1 : count;
    buffer_text(out, type->kind == TYPE_ENUM ? "one of " : "any of ");
    for (size_t i = 0; i < shown; i++) {
        buffer_format(out, "%s%s", i ? ", " : "", type->members->by_value.items[i].def.name);
    }
    if (shown < count) {
        buffer_format(out, " and %zu more", count - shown);
    }
}

const char *type_describe(Arena *arena, const Type *type)
{
    Buffer out = {.arena = arena};
    switch (type->kind) {
    case TYPE_BOOL:
        return "true or false";
    case TYPE_FLOAT32:
        return "a float32";
    case TYPE_RECORD:
        return text_join(arena, "the record ", type->record->def.name);
    case TYPE_ENUM:
    case TYPE_FLAGS:
        describe_members(&out, type);
        break;
    default:
        buffer_text(&out, type->kind == TYPE_REAL ? "a real from " : "");
        code_write(&out, type, type->min.bits & low_mask(type->bits));
        buffer_text(&out, " to ");
        code_write(&out, type, type->max.bits & low_mask(type->bits));
    }
    return buffer_string(&out);
}

const char *field_describe(Arena *arena, const Field *field)
{
    const char *values = type_describe(arena, &field->type);
    return field->is_array ? text_format(arena, "%u x %s", field->count, values) : values;
}

const char *run_describe(Arena *arena, BitRun run)
{
    Buffer out = {.arena = arena};
    int_write(&out, int_unsigned(run.low));
    if (run.bits > 1) {
        buffer_char(&out, '-');
        int_write(&out, int_unsigned(run.low + run.bits - 1));
    }
    return buffer_string(&out);
}

const char *field_describe_place(Arena *arena, const Record *record, const Field *field)
{
    return run_describe(arena, field_run(record, field));
}

const char *send_rule_text(Arena *arena, const SendRule *rule)
{
    static const char *const words[] = {
        [SEND_ALWAYS] = "always", [SEND_NEAR] = "near", [SEND_NEVER] = "never"};
    return rule->mode == SEND_WITHIN ? int_text(arena, int_unsigned(rule->threshold.value))
                                     : words[rule->mode];
}

const char *send_describe(Arena *arena, const Schema *schema, const Property *property)
{
    size_t votes[SEND_WITHIN + 1] = {0};
    const SendRule *usual = property->send;
    for (size_t kind = 0; kind < schema->kinds.count; kind++) {
        const SendRule *rule = &property->send[kind];
        usual = ++votes[rule->mode] > votes[usual->mode] ? rule : usual;
    }
    Buffer out = {.arena = arena};
    buffer_text(&out, send_rule_text(arena, usual));
    for (size_t kind = 0; kind < schema->kinds.count; kind++) {
        const SendRule *rule = &property->send[kind];
        if (rule->mode != usual->mode || send_reach(rule) != send_reach(usual)) {
            buffer_format(&out, "; %s: %s", schema->kinds.items[kind].name,
                          send_rule_text(arena, rule));
        }
    }
    return buffer_string(&out);
}

const char *column_describe(Arena *arena, const Column *column)
{
    return column->is_text ? "text" : type_describe(arena, &column->type);
}

const char *operand_describe(Arena *arena, const Operand *operand)
{
    if (operand->kind == OPERAND_LITERAL) {
        return operand->constant ? operand->constant : int_text(arena, operand->value);
    }
    return operand->kind == OPERAND_INPUT ? text_join(arena, "$", operand->source->def.name)
                                          : "$prev";
}

const char *step_describe(Arena *arena, const LookupStep *step)
{
    Buffer conditions = {.arena = arena};
    vec_each(const Condition, condition, &step->conditions) {
        buffer_item(&conditions, ", ",
                    text_join(arena, condition->column->def.name, " = ",
                              operand_describe(arena, &condition->operand)));
    }
    return text_join(arena, step->table->def.name, "(", buffer_string(&conditions), ").",
                     step->take->def.name);
}
