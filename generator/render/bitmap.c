#include "render/bitmap.h"

#define UNPAINTED SIZE_MAX

typedef struct {
    char letter;
    size_t number;
} Cell;

char bitmap_letter(size_t number)
{
    static const char letters[BITMAP_LETTERS + 1] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    return letters[number % BITMAP_LETTERS];
}

const char *bitmap_paint(Arena *arena, const char *text, size_t number, bool colour)
{
    return colour ? text_format(arena, "\033[3%zum%s\033[0m", 1 + number % PALETTE_SIZE, text)
                  : text;
}

unsigned bitmap_row_top(unsigned width, size_t row)
{
    unsigned end = (unsigned)(row + 1) * BITMAP_ROW_BITS;
    return (end < width ? end : width) - 1;
}

static const char *draw_row(Arena *arena, const Cell *cells, unsigned width, size_t row,
                            bool colour)
{
    Buffer out = {.arena = arena};
    unsigned low = (unsigned)row * BITMAP_ROW_BITS;
    unsigned columns = width < BITMAP_ROW_BITS ? width : BITMAP_ROW_BITS;
    for (unsigned end = low + columns; end > low; end--) {
        Cell cell = end <= width && cells[end - 1].letter ? cells[end - 1] : (Cell){' ', UNPAINTED};
        buffer_text(&out, bitmap_paint(arena, (char[]){cell.letter, 0}, cell.number,
                                       colour && cell.number != UNPAINTED));
        if (end % 8 == 1 && end - 1 > low) {
            buffer_char(&out, ' ');
        }
    }
    return buffer_string(&out);
}

static Strings draw(Arena *arena, const Cell *cells, unsigned width, bool colour)
{
    Strings rows = {0};
    while (rows.count * BITMAP_ROW_BITS < width) {
        vec_push(arena, &rows, draw_row(arena, cells, width, rows.count, colour));
    }
    return rows;
}

static void fill(Cell *cells, unsigned start, unsigned count, Cell cell)
{
    for (unsigned i = 0; i < count; i++) {
        cells[start + i] = cell;
    }
}

Strings bitmap_rows(Arena *arena, const Record *record, BitmapStyle style)
{
    Cell *cells = arena_array(arena, Cell, style.width);
    fill(cells, 0, record->bits, (Cell){'.', UNPAINTED});
    size_t named = 0;
    for (size_t i = 0; i < record->fields.count; i++) {
        const Field *field = &record->fields.items[i];
        Cell cell = {'-', UNPAINTED};
        if (!field_is_reserved(field)) {
            cell.number = style.numbers ? style.numbers[i] : named++;
            cell.letter = bitmap_letter(cell.number);
        }
        fill(cells, field->lowest_bit, field_width(field), cell);
    }
    return draw(arena, cells, style.width, style.colour);
}

Strings bitmap_marks(Arena *arena, unsigned width, unsigned bits, char mark)
{
    Cell *cells = arena_array(arena, Cell, width);
    fill(cells, 0, bits < width ? bits : width, (Cell){mark, UNPAINTED});
    return draw(arena, cells, width, false);
}
