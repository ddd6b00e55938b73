/* The inputs of a run as a Makefile rule. */
#include "render/outputs.h"

static void write_make_path(Outputs *outputs, Buffer *out, const char *path)
{
    if (strpbrk(path, "\t\r\n")) {
        diag_error(outputs->diag, RULE_USAGE, NOWHERE, "a depfile cannot name `%s`", path);
        diag_mend(outputs->diag, "take the tab or line break out of the path");
    }
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        bool is_drive = at == path + 1 && (at[1] == '/' || at[1] == '\\');
        if (*at == ' ' || *at == '#' || (*at == ':' && !is_drive)) {
            buffer_repeat(out, '\\', backslashes + 1);
        } else if (*at == '$') {
            buffer_char(out, '$');
        }
        buffer_char(out, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

/* Ninja allows a depfile no comment, and so no banner. Ours is known by its form: one rule with an
 * input on each line, and then only empty rules. */
static bool is_depfile(const char *text)
{
    size_t inputs = 0;
    size_t empty_rules = 0;
    for (const char *line = text, *next; (next = strchr(line, '\n')); line = next + 1) {
        const char *end = next > line && next[-1] == '\r' ? next - 1 : next;
        if (line == text) {
            if (end - line < 3 || !text_starts_with(end - 3, ": \\")) {
                return false;
            }
        } else if (!empty_rules && text_starts_with(line, "  ")) {
            inputs++;
        } else if (end > line && end[-1] == ':') {
            empty_rules++;
        } else {
            return false;
        }
    }
    return inputs && inputs == empty_rules;
}

void outputs_add_depfile(Outputs *outputs, const char *path, Strings inputs)
{
    size_t targets = outputs->files.count;
    Buffer *out = outputs_open(outputs, path);
    outputs_require(outputs, is_depfile);
    for (size_t i = 0; i < targets; i++) {
        buffer_text(out, i ? " " : "");
        write_make_path(outputs, out, outputs->files.items[i]->path);
    }
    buffer_char(out, ':');
    vec_each(const char *, input, &inputs) {
        buffer_text(out, " \\\n  ");
        write_make_path(outputs, out, *input);
    }
    buffer_char(out, '\n');
    /* An empty rule for each input lets Make go on when that file is gone. */
    vec_each(const char *, input, &inputs) {
        write_make_path(outputs, out, *input);
        buffer_text(out, ":\n");
    }
}
