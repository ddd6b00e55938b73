#include "import/byte_order.h"

#define KEYWORD "scalar_storage_order"
#define FROM_PRAGMA "#pragma "

/* A rewritten pragma may stand in the string of a `_Pragma`, so macros spare it any quotes. */
const char byte_order_opening[] = "#define " KEYWORD "(order) __annotate__(order)\n"
                                  "#define __" KEYWORD "__(order) __annotate__(order)\n"
                                  "#define layoutc_order_big \"" FROM_PRAGMA "big-endian\"\n"
                                  "#define layoutc_order_little \"" FROM_PRAGMA "little-endian\"\n"
                                  "#define layoutc_order_default \"" FROM_PRAGMA "default\"\n"
                                  "#pragma clang attribute push\n";

const char byte_order_closing[] = "#pragma clang attribute pop\n";

/* If `text` starts with the pragma's words, this gives the order's first word and sets `end`. */
static const char *pragma_order(const char *text, const char **end)
{
    static const char *const orders[] = {"big", "little", "default"};
    text += strlen(KEYWORD);
    size_t blanks = strspn(text, " \t\r\n\\");
    for (size_t i = 0; blanks && i < COUNT_OF(orders); i++) {
        if (text_starts_with(text + blanks, orders[i])) {
            *end = text + blanks + strlen(orders[i]);
            *end += text_starts_with(*end, "-endian") ? strlen("-endian") : 0;
            return orders[i];
        }
    }
    return NULL;
}

static bool is_in_comment(const Unit *unit, CXFile file, size_t offset)
{
    CXSourceRange before =
        clang_getRange(clang_getLocationForOffset(unit->parsed, file, 0),
                       clang_getLocationForOffset(unit->parsed, file, (unsigned)offset + 1));
    CXToken *tokens;
    unsigned count;
    clang_tokenize(unit->parsed, before, &tokens, &count);
    bool is_comment = count && clang_getTokenKind(tokens[count - 1]) == CXToken_Comment;
    clang_disposeTokens(unit->parsed, tokens, count);
    return is_comment;
}

typedef struct {
    Unit *unit;
    UnsavedFiles files;
} Rewriter;

static void rewrite_file(CXFile file, CXSourceLocation *includers, unsigned depth,
                         CXClientData context)
{
    (void)includers;
    Rewriter *rewriter = context;
    Unit *unit = rewriter->unit;
    size_t size = 0;
    const char *text = depth ? clang_getFileContents(unit->parsed, file, &size) : NULL;
    const char *rest = text; /* clang ends every file with a NUL */
    Buffer copy = {.arena = unit->arena};
    for (const char *at = text; at && (at = strstr(at, KEYWORD)); at++) {
        const char *end;
        const char *order = pragma_order(at, &end);
        if (order && !is_in_comment(unit, file, (size_t)(at - text))) {
            buffer_add(&copy, rest, (size_t)(at - rest));
            buffer_format(&copy,
                          "clang attribute (__attribute__((__annotate__(layoutc_order_%s))), "
                          "apply_to = record)",
                          order);
            rest = end;
        }
    }
    if (copy.size) {
        buffer_add(&copy, rest, size - (size_t)(rest - text));
        vec_push(unit->arena, &rewriter->files,
                 (struct CXUnsavedFile){unit_text(unit, clang_getFileName(file)), copy.bytes,
                                        (unsigned long)copy.size});
    }
}

UnsavedFiles byte_order_rewrite(Unit *unit)
{
    Rewriter rewriter = {.unit = unit};
    clang_getInclusions(unit->parsed, rewrite_file, &rewriter);
    return rewriter.files;
}

/* A struct has an annotation from each pragma before it. The last counts, unless it has its own. */
bool byte_order_is_foreign(Unit *unit, CXCursor declaration)
{
    const char *order = "default";
    Cursors parts =
        clang_Cursor_hasAttrs(declaration) ? cursor_children(unit, declaration) : (Cursors){0};
    vec_each(const CXCursor, part, &parts) {
        const char *note = part->kind == CXCursor_AnnotateAttr ? cursor_name(unit, *part) : "";
        if (text_starts_with(note, FROM_PRAGMA)) {
            order = note + strlen(FROM_PRAGMA);
        } else if (text_equal(note, "big-endian") || text_equal(note, "little-endian")) {
            order = note;
            break;
        }
    }
    return text_equal(order, unit->is_big_endian ? "little-endian" : "big-endian");
}
