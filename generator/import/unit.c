#include "import/unit.h"

#include "base/path.h"

/* The file that clang is given: it includes the header, and then asks about the target. */
#define MAIN_FILE "layoutc-import"

enum {
    BIG_ENDIAN_ANSWER,
    SIGNED_WCHAR_ANSWER,
    TARGET_ANSWERS
};

const char *unit_text(Unit *unit, CXString string)
{
    const char *bytes = clang_getCString(string);
    const char *text = text_join(unit->arena, bytes ? bytes : "");
    clang_disposeString(string);
    return text;
}

const char *cursor_name(Unit *unit, CXCursor cursor)
{
    const char *name = unit_text(unit, clang_getCursorSpelling(cursor));
    return strchr(name, '(') ? "" : name; /* from version 16, "(unnamed struct at ...)" */
}

static Span location_span(Unit *unit, CXSourceLocation location, size_t length)
{
    CXFile file;
    unsigned offset;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    size_t size = 0;
    const char *bytes = file ? clang_getFileContents(unit->parsed, file, &size) : NULL;
    if (!bytes || clang_Location_isFromMainFile(location)) {
        return NOWHERE;
    }
    const char *path = unit_text(unit, clang_getFileName(file));
    path += text_starts_with(path, "./") ? 2 : 0;
    size_t position = map_add(unit->arena, &unit->source_positions, path, unit->sources.count);
    if (position == MAP_ABSENT) {
        position = unit->sources.count;
        vec_push(unit->arena, &unit->sources,
                 source_new(unit->arena, path, text_copy(unit->arena, bytes, size), size));
    }
    return source_span(unit->sources.items[position], offset, LEAST(offset + length, size));
}

Span cursor_span(Unit *unit, CXCursor cursor)
{
    size_t length = strlen(cursor_name(unit, cursor));
    return location_span(unit, clang_getCursorLocation(cursor), GREATEST(length, 1));
}

typedef struct {
    Arena *arena;
    Cursors cursors;
} Collector;

static enum CXVisitorResult collect_field(CXCursor cursor, CXClientData context)
{
    Collector *collector = context;
    vec_push(collector->arena, &collector->cursors, cursor);
    return CXVisit_Continue;
}

static enum CXChildVisitResult collect_child(CXCursor cursor, CXCursor parent, CXClientData context)
{
    (void)parent;
    collect_field(cursor, context);
    return CXChildVisit_Continue;
}

Cursors cursor_children(Unit *unit, CXCursor cursor)
{
    Collector collector = {.arena = unit->arena};
    clang_visitChildren(cursor, collect_child, &collector);
    return collector.cursors;
}

Cursors type_fields(Unit *unit, CXType record)
{
    Collector collector = {.arena = unit->arena};
    clang_Type_visitFields(record, collect_field, &collector);
    return collector.cursors;
}

bool cursor_integer(CXCursor variable, long long *value)
{
    CXEvalResult result = clang_Cursor_Evaluate(variable);
    if (!result) {
        return false;
    }
    bool is_integer = clang_EvalResult_getKind(result) == CXEval_Int;
    *value = is_integer ? clang_EvalResult_getAsLongLong(result) : 0;
    clang_EvalResult_dispose(result);
    return is_integer;
}

CXCursor unit_ask(Unit *unit, const char *expression)
{
    size_t position =
        map_add(unit->arena, &unit->question_positions, expression, unit->questions.count);
    if (position == MAP_ABSENT) {
        vec_push(unit->arena, &unit->questions, expression);
    } else if (TARGET_ANSWERS + position < unit->answers.count) {
        return unit->answers.items[TARGET_ANSWERS + position];
    }
    return clang_getNullCursor();
}

bool unit_has_questions(const Unit *unit)
{
    return TARGET_ANSWERS + unit->questions.count > unit->answers.count;
}

/* Clang would drop GCC's byte order attribute, so it is turned into one that clang keeps. */
static const char *main_file(const Unit *unit)
{
    Buffer text = {.arena = unit->arena};
    buffer_format(&text,
                  "#define scalar_storage_order(order) __annotate__(order)\n"
                  "#define __scalar_storage_order__(order) __annotate__(order)\n"
                  "#include \"%s\"\n"
                  "#pragma clang diagnostic ignored \"-Weverything\"\n"
                  "int layoutc_big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;\n"
                  "int layoutc_signed_wchar = (__WCHAR_TYPE__)-1 < 0;\n",
                  unit->header);
    for (size_t i = 0; i < unit->questions.count; i++) {
        buffer_format(&text, "__typeof__(%s) layoutc_answer_%zu = %s;\n", unit->questions.items[i],
                      i, unit->questions.items[i]);
    }
    return buffer_string(&text);
}

/* Where clang's own <stdint.h> and the like are; null if they are not installed. Debian's libclang
 * finds them for the host, but not for a target such as MSVC. */
static const char *builtin_folder(Unit *unit)
{
    static const char text[] = "#include <stdarg.h>\nva_list list;";
    struct CXUnsavedFile probe = {"probe.c", text, sizeof text - 1};
    CXTranslationUnit parsed =
        clang_parseTranslationUnit(unit->index, probe.Filename, NULL, 0, &probe, 1, 0);
    Cursors all = cursor_children(unit, clang_getTranslationUnitCursor(parsed));
    CXFile file = NULL;
    if (all.count > 1) {
        clang_getFileLocation(clang_getCursorLocation(all.items[0]), &file, NULL, NULL, NULL);
    }
    const char *path = file ? unit_text(unit, clang_getFileName(file)) : NULL;
    clang_disposeTranslationUnit(parsed);
    return path ? path_folder(unit->arena, path) : NULL;
}

/* Null if clang does not get as far as reading. */
static CXTranslationUnit parse_as(Unit *unit, bool is_cpp)
{
    static const char *const own_flags[] = {"-fparse-all-comments",
                                            "-fretain-comments-from-system-headers", "-w", "-x"};
    Strings flags = {0};
    bool has_target = false;
    vec_each(const char *, flag, &unit->flags) {
        vec_push(unit->arena, &flags, *flag);
        has_target |= text_equal(*flag, "-target") || text_starts_with(*flag, "--target=");
    }
    const char *builtins = has_target ? builtin_folder(unit) : NULL;
    if (builtins) {
        vec_push(unit->arena, &flags, text_join(unit->arena, "-idirafter", builtins));
    }
    for (size_t i = 0; i < COUNT_OF(own_flags); i++) {
        vec_push(unit->arena, &flags, own_flags[i]);
    }
    vec_push(unit->arena, &flags, is_cpp ? "c++" : "c");
    const char *text = main_file(unit);
    struct CXUnsavedFile file = {MAIN_FILE, text, (unsigned long)strlen(text)};
    return clang_parseTranslationUnit(unit->index, MAIN_FILE, flags.items, (int)flags.count, &file,
                                      1, CXTranslationUnit_SkipFunctionBodies);
}

/* With warnings off, every diagnostic is an error. */
static unsigned error_count(CXTranslationUnit parsed)
{
    return parsed ? clang_getNumDiagnostics(parsed) : 1;
}

static void report_errors(Unit *unit)
{
    static const char *const mend = "give the flags that it compiles with after `--`, such as "
                                    "`-- -x c++ -Iinclude -DNAME`";
    if (!unit->parsed) {
        diag_error(unit->diag, RULE_BAD_HEADER, NOWHERE, "clang does not take these flags");
        diag_mend(unit->diag, "after `--`, give only flags that clang knows, and no source file");
        return;
    }
    for (unsigned i = 0; i < error_count(unit->parsed); i++) {
        CXDiagnostic error = clang_getDiagnostic(unit->parsed, i);
        diag_error(unit->diag, RULE_BAD_HEADER,
                   location_span(unit, clang_getDiagnosticLocation(error), 1), "%s",
                   unit_text(unit, clang_getDiagnosticSpelling(error)));
        diag_mend(unit->diag, "%s", mend);
        clang_disposeDiagnostic(error);
    }
}

typedef enum {
    LANGUAGE_EITHER,
    LANGUAGE_C,
    LANGUAGE_CPP
} Language;

static Language stated_language(const Unit *unit)
{
    bool is_plain = text_ends_with(unit->header, ".h") || text_ends_with(unit->header, ".c");
    Language language = is_plain && !unit->questions.count ? LANGUAGE_EITHER : LANGUAGE_CPP;
    for (size_t i = 0; i < unit->flags.count; i++) {
        const char *flag = unit->flags.items[i];
        if (text_equal(flag, "-x") && i + 1 < unit->flags.count) {
            flag = unit->flags.items[++i];
        } else if (!text_starts_with(flag, "-x") && !text_starts_with(flag, "-std=")) {
            continue;
        }
        language = strstr(flag, "++") ? LANGUAGE_CPP : LANGUAGE_C;
    }
    return language;
}

/* A `.h` is C, unless it only compiles as C++. If it is neither, the errors are those of C++, which
 * has nearly all of C's and none about `class` or `<vector>`. */
static void parse(Unit *unit)
{
    Language language = stated_language(unit);
    unit->is_cpp = language == LANGUAGE_CPP;
    unit->parsed = parse_as(unit, unit->is_cpp);
    if (language == LANGUAGE_EITHER && error_count(unit->parsed)) {
        clang_disposeTranslationUnit(unit->parsed);
        unit->is_cpp = true;
        unit->parsed = parse_as(unit, true);
    }
}

static bool answer_is_yes(const Unit *unit, size_t answer)
{
    long long value;
    return cursor_integer(unit->answers.items[answer], &value) && value;
}

bool unit_parse(Unit *unit)
{
    unit_close(unit);
    unit->index = clang_createIndex(0, 0);
    parse(unit);
    if (error_count(unit->parsed)) {
        report_errors(unit);
        return false;
    }
    Cursors all = cursor_children(unit, clang_getTranslationUnitCursor(unit->parsed));
    unit->answers.count = 0;
    vec_each(const CXCursor, cursor, &all) {
        if (cursor->kind == CXCursor_VarDecl &&
            text_starts_with(cursor_name(unit, *cursor), "layoutc_") &&
            clang_Location_isFromMainFile(clang_getCursorLocation(*cursor))) {
            vec_push(unit->arena, &unit->answers, *cursor);
        }
    }
    if (unit_has_questions(unit)) {
        diag_error(unit->diag, RULE_BAD_HEADER, NOWHERE, "clang did not read to the header's end");
        return false;
    }
    unit->is_big_endian = answer_is_yes(unit, BIG_ENDIAN_ANSWER);
    unit->has_signed_wchar = answer_is_yes(unit, SIGNED_WCHAR_ANSWER);
    return true;
}

void unit_close(Unit *unit)
{
    if (unit->index) {
        clang_disposeTranslationUnit(unit->parsed);
        clang_disposeIndex(unit->index);
    }
    unit->index = NULL;
}
