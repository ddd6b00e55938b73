#include "equipment.h"

#include "ryzom_history.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* An equipment's lines, by the names of their records. */
enum {
    SPropVisualA,
    SPropVisualB,
    SPropVisualC,
    RECORDS
};

enum {
    DIGITS = 16
};

typedef struct {
    const char *start, *digits;
    int record;
    char quote; /* of the Lua string that it stands in, or 0 */
} Line;

typedef struct {
    const char *path, *text;
    uint64_t version;
    FILE *out;
    const char *copied; /* the text before this has been written */
    char quote;         /* what ends the Lua string that is being read, or 0 */

    /* The equipment that is being read. */
    Line lines[RECORDS];
    int count;
    uint64_t saved[RECORDS]; /* the game takes a missing line for 0 */
} Level;

static bool refuse(const Level *level, const char *place, const char *reason)
{
    unsigned long number = 1;
    for (const char *at = level->text; at < place; at++) {
        number += *at == '\n';
    }
    fprintf(stderr, "%s:%lu: %s\n", level->path, number, reason);
    return false;
}

/* A field may have moved between the three, so each is made from all that it needs. */
static bool upgrade_values(const Level *level, uint64_t *values)
{
#define SAVED(record) level->saved[record]
    ry_SPropVisualA a;
    ry_SPropVisualB b;
    ry_SPropVisualC c;
    if (!ry_upgrade_SPropVisualA(level->version, ry_upgrade_SPropVisualA_COLUMNS(SAVED), &a) ||
        !ry_upgrade_SPropVisualB(level->version, ry_upgrade_SPropVisualB_COLUMNS(SAVED), &b) ||
        !ry_upgrade_SPropVisualC(level->version, ry_upgrade_SPropVisualC_COLUMNS(SAVED), &c)) {
        return false;
    }
    values[SPropVisualA] = a.raw;
    values[SPropVisualB] = b.raw;
    values[SPropVisualC] = c.raw;
    return true;
}

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static void copy_to(Level *level, const char *end)
{
    fwrite(level->copied, 1, (size_t)(end - level->copied), level->out);
    level->copied = end;
}

static void replace_digits(Level *level, const Line *line, uint64_t value)
{
    if (value != level->saved[line->record]) {
        bool is_upper = strspn(line->digits, "0123456789abcdef") < DIGITS;
        copy_to(level, line->digits);
        fprintf(level->out, is_upper ? "%016" PRIX64 : "%016" PRIx64, value);
        level->copied += DIGITS;
    }
}

/* Writes what starts another line after this one, in the manner of the text around it. */
static void write_separator(const Level *level, const Line *line)
{
    const char *feed = strchr(level->text, '\n');
    const char *line_end = feed && feed > level->text && feed[-1] == '\r' ? "\r\n" : "\n";
    const char *margin = line->start;
    while (margin > level->text && margin[-1] != '\n') {
        margin--;
    }
    const char *after = line->digits + DIGITS;
    int indent = (int)strspn(margin, " \t");
    if (starts_with(after + strspn(after, " \t\r\n"), "</STRING>")) {
        fprintf(level->out, "</STRING>%s%.*s<STRING>", line_end, indent, margin);
    } else if (line->quote == '"' || line->quote == '\'') {
        fputs("\\n", level->out);
    } else {
        fprintf(level->out, "%s%.*s", line_end, indent, margin);
    }
}

/* Writes the equipment that has been read. A missing line is added if it is no longer 0. */
static bool finish_equipment(Level *level)
{
    if (!level->count) {
        return true;
    }
    uint64_t values[RECORDS];
    if (!upgrade_values(level, values)) {
        return refuse(
            level, level->lines[0].start,
            "this equipment has a value that a layout does not allow, or the version is unknown");
    }
    for (int i = 0; i < level->count; i++) {
        replace_digits(level, &level->lines[i], values[level->lines[i].record]);
        values[level->lines[i].record] = 0;
    }
    const Line *last = &level->lines[level->count - 1];
    copy_to(level, last->digits + DIGITS);
    for (int record = 0; record < RECORDS; record++) {
        if (values[record]) {
            write_separator(level, last);
            fprintf(level->out, "VP%c:%016" PRIx64, 'A' + record, values[record]);
        }
    }
    level->count = 0;
    memset(level->saved, 0, sizeof level->saved);
    return true;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* Notes the line that starts with the word at `start`, if it is one. */
static bool read_word(Level *level, const char *start)
{
    if (strncasecmp(start, "VP", 2) != 0 || !start[2] || !strchr("ABCabc", start[2])) {
        return true;
    }
    const char *colon = start + 3 + strspn(start + 3, " \t");
    if (*colon != ':') {
        return true;
    }
    const char *digits = colon + 1 + strspn(colon + 1, " \t");
    digits += strncasecmp(digits, "0x", 2) ? 0 : 2;
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!length || (length < DIGITS && is_word_character(digits[length]))) {
        return true; /* a name, such as VPA:ARMMODEL */
    }
    if (length != DIGITS) {
        return refuse(level, start, "this value needs exactly 16 hex digits");
    }
    int record = toupper((unsigned char)start[2]) - 'A';
    for (int i = 0; i < level->count; i++) {
        if (level->lines[i].record == record) {
            return refuse(level, start, "this equipment has this line already: remove one");
        }
    }
    level->lines[level->count++] = (Line){start, digits, record, level->quote};
    level->saved[record] = strtoull(digits, NULL, 16);
    return true;
}

static const char *skip_past(const char *at, const char *end)
{
    const char *found = strstr(at, end);
    return found ? found + strlen(end) : at + strlen(at);
}

/* Each passes one piece of syntax, and says whether that ends an equipment. */
static bool pass_xml(const char **at)
{
    const char *piece = *at;
    if (starts_with(piece, "<!--")) {
        *at = skip_past(piece, "-->");
        return false;
    }
    (*at)++;
    return *piece == '<' && piece[1] != '!' && !starts_with(piece, "<STRING") &&
           !starts_with(piece, "</STRING");
}

static bool pass_lua(const char **at, char *quote)
{
    const char *piece = (*at)++;
    if (*quote == ']') {
        *quote = starts_with(piece, "]]") ? '\0' : ']';
    } else if (*quote && *piece == '\\' && piece[1]) {
        *at += starts_with(piece + 1, "\r\n") ? 2 : 1;
    } else if (*quote) {
        if (*piece == *quote || *piece == '\n') {
            *quote = '\0';
        }
    } else if (starts_with(piece, "--")) {
        *at = skip_past(piece, starts_with(piece, "--[[") ? "]]" : "\n");
    } else if (starts_with(piece, "[[")) {
        *quote = ']';
    } else if (*piece == '"' || *piece == '\'') {
        *quote = *piece;
    } else {
        return strchr("{}()=", *piece) != NULL;
    }
    return false;
}

bool upgrade_text(const char *path, const char *text, uint64_t version, FILE *out)
{
    Level level = {.path = path, .text = text, .version = version, .out = out, .copied = text};
    bool is_xml = text[strspn(text, "\xEF\xBB\xBF \t\r\n")] == '<';
    const char *at = text;
    while (*at) {
        if (is_word_character(*at)) {
            if (!read_word(&level, at)) {
                return false;
            }
            while (is_word_character(*at)) {
                at++;
            }
        } else if ((is_xml ? pass_xml(&at) : pass_lua(&at, &level.quote)) &&
                   !finish_equipment(&level)) {
            return false;
        }
    }
    if (!finish_equipment(&level)) {
        return false;
    }
    copy_to(&level, at);
    return true;
}
