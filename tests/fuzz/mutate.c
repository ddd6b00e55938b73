/* mutate SCHEMA SEED: prints the schema with as many awkward names and extreme numbers swapped in
 * as `check` accepts. */
#include "input.h"
#include "support/test.h"
#include "targets/registry.h"

#include <ctype.h>

enum {
    TRIES = 150,
    MOST_BYTES = 1 << 20
};

static const char *const names[] = {
    "class",         "class_",   "int",         "new",      "this",        "std",
    "NULL",          "EOF",      "errno",       "assert",   "linux",       "main",
    "defined",       "final",    "_",           "_x",       "__x",         "x_",
    "_Bool",         "__LINE__", "__cplusplus", "t",        "r",           "i",
    "raw",           "fields",   "value",       "index",    "out",         "size",
    "text",          "bytes",    "row",         "rows",     "result",      "status",
    "tables",        "table",    "field",       "present",  "update",      "count",
    "length",        "items",    "name",        "default",  "format",      "lookup",
    "is_valid",      "get",      "set",         "BITS",     "BYTES",       "MIN",
    "MAX",           "COUNT",    "SHIFT",       "VERSION",  "FINGERPRINT", "H",
    "PROPERTY",      "KIND",     "LOOKUP_OK",   "memcpy",   "memset",      "qsort",
    "snprintf",      "size_t",   "uint8_t",     "uint64_t", "UINT64_C",    "property_set",
    "layoutc_writer"};

static const char *const numbers[] = {"0",
                                      "1",
                                      "2",
                                      "7",
                                      "8",
                                      "9",
                                      "31",
                                      "32",
                                      "33",
                                      "63",
                                      "64",
                                      "65",
                                      "128",
                                      "255",
                                      "256",
                                      "1023",
                                      "4096",
                                      "65535",
                                      "65536",
                                      "2147483647",
                                      "2147483648",
                                      "4294967295",
                                      "4294967296",
                                      "9223372036854775807",
                                      "9223372036854775808",
                                      "18446744073709551615",
                                      "-1",
                                      "-128",
                                      "-2147483648",
                                      "-2147483649",
                                      "-9223372036854775808",
                                      "1e308",
                                      "-1e308",
                                      "5e-324",
                                      "3.4e38"};

static bool is_in_word(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* Words, and the runs of other characters between them. */
static Strings split_words(Arena *arena, const char *text)
{
    Strings pieces = {0};
    for (size_t size = 0; *text; text += size, size = 0) {
        while (text[size] && is_in_word(text[size]) == is_in_word(*text)) {
            size++;
        }
        vec_push(arena, &pieces, text_copy(arena, text, size));
    }
    return pieces;
}

static size_t pick(Random *random, size_t count)
{
    CHECK(count);
    return (size_t)(random_next(random) % count);
}

static size_t pick_word(Random *random, const Strings *pieces)
{
    size_t position = pick(random, pieces->count);
    return is_in_word(*pieces->items[position]) ? position : pick_word(random, pieces);
}

static const char *find_prefix(const Strings *pieces)
{
    for (size_t i = 2; i < pieces->count; i++) {
        if (text_equal(pieces->items[i - 2], "prefix")) {
            return pieces->items[i];
        }
    }
    return "";
}

/* An awkward word, or one of the schema's own, or a name that generated code might make of them. */
static const char *pick_name(Arena *arena, Random *random, const Strings *pieces)
{
    const char *awkward = names[pick(random, COUNT_OF(names))];
    const char *own = pieces->items[pick_word(random, pieces)];
    const char *choices[] = {awkward, awkward, own, text_join(arena, own, "_", awkward)};
    const char *prefix = random_chance(random, 30) ? find_prefix(pieces) : "";
    return text_join(arena, prefix, choices[pick(random, COUNT_OF(choices))]);
}

/* Replaces one number, or one name wherever it stands. */
static const char *mutate(Arena *arena, Random *random, const char *text)
{
    Strings pieces = split_words(arena, text);
    size_t chosen = pick_word(random, &pieces);
    bool is_number = isdigit((unsigned char)*pieces.items[chosen]);
    const char *replacement =
        is_number ? numbers[pick(random, COUNT_OF(numbers))] : pick_name(arena, random, &pieces);
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < pieces.count; i++) {
        bool goes = is_number ? i == chosen : text_equal(pieces.items[i], pieces.items[chosen]);
        buffer_text(&out, goes ? replacement : pieces.items[i]);
    }
    return buffer_string(&out);
}

static bool is_accepted(const char *text)
{
    Arena arena = {0};
    Input input = input_split(&arena, text, strlen(text));
    const Schema *schema = input_accept(&arena, &input, "main.yaml");
    Diag diag = {.arena = &arena};
    if (schema) {
        codec_target.check(&(Library){.arena = &arena, .diag = &diag}, &codec_target, schema);
    }
    bool accepted = schema && !diag.errors.count;
    arena_free(&arena);
    return accepted;
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    Arena arena = {0};
    Random random = {strtoull(argv[2], NULL, 10)};
    FileContent original = file_read(&arena, argv[1], MOST_BYTES);
    CHECK(!original.error && is_accepted(original.bytes));
    const char *text = original.bytes;
    for (unsigned i = 0; i < TRIES; i++) {
        const char *mutant = mutate(&arena, &random, text);
        text = is_accepted(mutant) ? mutant : text;
    }
    CHECK(!text_equal(text, original.bytes));
    CHECK(fputs(text, stdout) >= 0);
    arena_free(&arena);
    return 0;
}
