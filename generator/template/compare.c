#include "template/compare.h"

static bool is_comparable(const Comparison *comparison, Value value)
{
    return value.kind == VALUE_INT ||
           (!comparison->takes_integers &&
            (value.kind == VALUE_NULL || value.kind == VALUE_BOOL || value.kind == VALUE_TEXT));
}

static Order order_of(Value left, Value right)
{
    if (left.kind != right.kind) {
        return ORDER_NONE;
    }
    if (left.kind == VALUE_TEXT) {
        bool same = left.detail == right.detail && memcmp(left.text, right.text, left.detail) == 0;
        return same ? ORDER_EQUAL : ORDER_NONE;
    }
    if (int_less(value_as_int(left), value_as_int(right))) {
        return ORDER_LESS;
    }
    return left.bits == right.bits && left.detail == right.detail ? ORDER_EQUAL : ORDER_GREATER;
}

Value compare_values(Faults *faults, const Op *op, Value left, Value right)
{
    const Comparison *comparison = op->comparison;
    if (!is_comparable(comparison, left) || !is_comparable(comparison, right)) {
        fault_comparison(faults, op, is_comparable(comparison, left) ? right : left);
        return value_null();
    }
    return value_bool((comparison->true_for & order_of(left, right)) != 0);
}
