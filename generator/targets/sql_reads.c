#include "targets/sql_reads.h"

bool term_reads(const Term *term, size_t column)
{
    if (!term) {
        return false;
    }
    bool reads = term->kind == TERM_COLUMN && term->column == column;
    vec_each(const TermPart, part, &term->parts) {
        reads = reads || term_reads(part->value, column);
    }
    return reads || term_reads(term->a, column) || term_reads(term->b, column) ||
           term_reads(term->c, column);
}

bool term_keeps_null(const Term *term)
{
    if (!term) {
        return false;
    }
    if (term->kind == TERM_CHOICE) {
        return term_keeps_null(term->b) && term_keeps_null(term->c);
    }
    if (term->kind == TERM_BOTH || term->kind == TERM_EITHER) {
        bool is_case = term->kind == TERM_BOTH && term->b->calculates; /* with ELSE FALSE */
        return !is_case && term_keeps_null(term->a) && term_keeps_null(term->b);
    }
    bool keeps = term->kind == TERM_COLUMN;
    vec_each(const TermPart, part, &term->parts) {
        keeps = keeps || term_keeps_null(part->value);
    }
    return keeps || term_keeps_null(term->a) || term_keeps_null(term->b);
}

bool term_needs_value(const Term *condition)
{
    return condition->kind == TERM_BOTH
               ? term_needs_value(condition->a) || term_needs_value(condition->b)
               : term_keeps_null(condition);
}
