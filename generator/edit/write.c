/* The editor's passes, and the proof that comes before any file is written. */

#include "base/os.h"
#include "check/check.h"
#include "diff/diff.h"
#include "edit/editor.h"
#include "load/load.h"
#include "model/fingerprint.h"
#include "render/outputs.h"

#include <errno.h>

static const char *former_path(Arena *arena, const Arrival *arrival)
{
    return text_join(arena, arrival->from.record->def.name, ".", arrival->from.field->def.name);
}

const char *arrival_text(Arena *arena, const Arrival *arrival)
{
    const char *record = arrival->record->def.name;
    const char *place = text_join(arena, "the end of ", record);
    if (arrival->before) {
        const char *next = arrival->before->def.name;
        place = text_join(arena, record, ", before ", next ? next : "the reserved bits with `at`");
    }
    if (!arrival->from.field) {
        return text_format(arena, "add `{name: %s, capacity: %s}` to %s", arrival->name,
                           int_text(arena, int_unsigned(arrival->capacity)), place);
    }
    const char *path = former_path(arena, arrival);
    return text_join(arena, "move ", path, " to ", place,
                     arrival->needs_was ? text_join(arena, ", with `was: ", path, "`") : "");
}

/* Readies a record's list for a change. False after reporting that it is shared. */
static bool open_list(Editor *editor, const Record *record, const Arrival *arrival)
{
    Site *site = editor_site(editor, &record->def, record->def.name);
    const Node *list = node_find(site->body, "fields");
    if (node_is_reused(editor, list ? node_key_of(list) : site->body) ||
        (list && node_is_reused(editor, list))) {
        refuse_reused(editor, record->def.span, arrival_text(editor->arena, arrival));
        return false;
    }
    if (!site->slots) {
        site->slots = arena_array(editor->arena, BlockEntries, record->fields.count + 1);
    }
    return true;
}

/* From here on, edits to a field that moves are kept apart from its file's. */
static void prepare_arrival(Editor *editor, const Arrival *arrival)
{
    if (!open_list(editor, arrival->record, arrival) || !arrival->from.field ||
        !open_list(editor, arrival->from.record, arrival)) {
        return;
    }
    const char *path = former_path(editor->arena, arrival);
    Site *field = editor_site(editor, &arrival->from.field->def, path);
    if (tree_is_reused(editor, field->body)) {
        refuse_reused(editor, field->name->span, arrival_text(editor->arena, arrival));
        return;
    }
    field->leaves = true;
    field->splices = arena_new(editor->arena, Splices);
    if (arrival->needs_was) {
        add_former_name(editor, field, path);
    }
}

static void queue_arrival(Editor *editor, const Arrival *arrival)
{
    const Record *record = arrival->record;
    const Site *site = editor_site(editor, &record->def, record->def.name);
    size_t count = record->fields.count;
    size_t slot = arrival->before ? (size_t)(arrival->before - record->fields.items) : count;
    BlockEntry entry;
    if (arrival->from.field) {
        const Record *from = arrival->from.record;
        const Site *home = editor_site(editor, &from->def, from->def.name);
        size_t index = (size_t)(arrival->from.field - from->fields.items);
        entry = moved_entry(editor->arena, node_find(home->body, "fields"), index,
                            home[1 + index].splices);
    } else {
        entry = added_entry(editor->arena, arrival, count ? site[slot ? slot : 1].body : NULL);
    }
    vec_push(editor->arena, &site->slots[slot], entry);
}

/* libyaml also ends a line at three characters that editors, and these edits, take for text. */
static bool has_plain_lines(Diag *diag, const Schema *schema)
{
    vec_each(Source *const, each, &schema->sources) {
        Source *source = *each;
        for (uint32_t at = 0, character; (character = source_at(source, at)); at++) {
            if (character == 0x85 || character == 0x2028 || character == 0x2029) {
                diag_error(diag, RULE_UNSAFE_EDIT, (Span){source, at, at},
                           "U+%04X is a line break to YAML, and cannot be edited around",
                           (unsigned)character);
                diag_mend(
                    diag,
                    "replace it with an ordinary line break, or with an escape in double quotes");
                return false;
            }
        }
    }
    return true;
}

bool edits_apply(Arena *arena, Diag *diag, const Schema *schema, const Edits *edits,
                 EditedFiles *files)
{
    size_t errors = diag->errors.count;
    Editor editor = {.arena = arena, .diag = diag, .schema = schema};
    if (!has_plain_lines(diag, schema) || !editor_open(&editor)) {
        return false;
    }
    vec_each(const Arrival, arrival, &edits->arrivals) {
        prepare_arrival(&editor, arrival);
    }
    vec_each(const ValueEdit, edit, &edits->values) {
        edit_value(&editor, edit);
    }
    if (diag->errors.count > errors) {
        return false;
    }
    vec_each(const Arrival, arrival, &edits->arrivals) {
        queue_arrival(&editor, arrival);
    }
    vec_each(const Site, site, &editor.sites) {
        if (site->slots) {
            edit_fields(&editor, site);
        }
    }
    for (size_t i = 0; i < schema->sources.count; i++) {
        if (editor.files[i].count) {
            Source *source = schema->sources.items[i];
            Buffer text = spliced_file(arena, source, &editor.files[i]);
            vec_push(arena, files, (EditedFile){source, text.bytes, text.size});
        }
    }
    return diag->errors.count == errors;
}

/* The disk, as it would be with the edited files written. */
typedef struct {
    const EditedFiles *files;
    Map positions;
} Overlay;

static FileContent read_overlaid(void *context, Arena *arena, const char *path, size_t limit)
{
    const Overlay *overlay = context;
    size_t position = map_find(&overlay->positions, path);
    if (position == MAP_ABSENT) {
        return file_read(arena, path, limit);
    }
    const EditedFile *file = &overlay->files->items[position];
    return (FileContent){.bytes = file->bytes, .size = file->size};
}

/* A constant is edited in place of its one use, and a real's default is rounded anew. */
static bool is_side_effect(const Schema *schema, const Change *change)
{
    if (change->rule != CHANGE_DEFAULT_CHANGED) {
        return change->rule == CHANGE_CONSTANT_CHANGED;
    }
    const Record *record = schema_record(schema, change->subject.outer);
    const Field *field = record ? record_field(record, change->subject.name) : NULL;
    return field && field_scalar(field) && field_scalar(field)->kind == SCALAR_REAL;
}

/* How the edited schema departs from the plan, or null. */
static const char *find_departure(Arena *arena, const Schema *schema, const EditedFiles *files,
                                  const Schema *planned)
{
    Overlay overlay = {.files = files};
    for (size_t i = 0; i < files->count; i++) {
        map_add(arena, &overlay.positions, files->items[i].source->path, i);
    }
    Files overlaid = {disk_files.identify, read_overlaid, &overlay};
    Diag diag = {.arena = arena};
    const Schema *edited = schema_load(arena, &diag, &overlaid, schema->sources.items[0]->path);
    if (edited) {
        schema_check(edited, &diag);
    }
    Diff diff;
    if (diag.errors.count || !diff_schemas(arena, &diag, planned, edited, &diff)) {
        return diag.errors.items[0].what.text;
    }
    vec_each(Change *, change, &diff.changes) {
        if (!is_side_effect(planned, *change)) {
            return text_join(arena, subject_path(arena, (*change)->subject), " ",
                             change_message(arena, *change));
        }
    }
    return schema_fingerprint(edited) == schema_fingerprint(planned) ? NULL : "the layout differs";
}

static const char *edits_text(Arena *arena, const Edits *edits)
{
    Buffer out = {.arena = arena};
    vec_each(const ValueEdit, edit, &edits->values) {
        buffer_item(&out, "; ", value_edit_text(arena, edit));
    }
    vec_each(const Arrival, arrival, &edits->arrivals) {
        buffer_item(&out, "; ", arrival_text(arena, arrival));
    }
    return buffer_string(&out);
}

/* A rename would replace even a read-only file, so the file itself is opened for writing. */
static void check_replaceable(Arena *arena, Diag *diag, const Source *source)
{
    FILE *file = fopen(source->path, "r+b");
    if (!file) {
        diag_error(diag, RULE_FILE_WRITE, NOWHERE, "cannot write `%s`: %s", source->path,
                   strerror(errno));
        return;
    }
    FileContent now = stream_read(arena, file, source->size);
    fclose(file);
    if (now.error || now.size != source->size || memcmp(now.bytes, source->bytes, now.size) != 0) {
        diag_error(diag, RULE_FILE_WRITE, NOWHERE, "`%s` has changed since it was read",
                   source->path);
        diag_mend(diag, "run the command again");
    }
}

/* The locks keep two plans from undoing each other's edits. */
static void write_files(Arena *arena, Diag *diag, const EditedFiles *files)
{
    Outputs outputs = {.arena = arena, .diag = diag, .mode = STAGE_SYNC};
    int *locks = arena_array(arena, int, files->count);
    for (size_t i = 0; i < files->count; i++) {
        const EditedFile *file = &files->items[i];
        if (os_lock(file->source->path, &locks[i])) {
            check_replaceable(arena, diag, file->source);
        } else {
            diag_error(diag, RULE_FILE_WRITE, NOWHERE, "another plan is writing `%s`",
                       file->source->path);
            diag_mend(diag, "run the command again when that has ended");
        }
        buffer_add(outputs_open(&outputs, file->source->path), file->bytes, file->size);
    }
    outputs_finish(&outputs);
    for (size_t i = 0; i < files->count; i++) {
        os_unlock(locks[i]);
    }
}

bool edits_write(Arena *arena, Diag *diag, const Schema *schema, const Edits *edits,
                 const Schema *planned)
{
    EditedFiles files = {0};
    if (!edits_apply(arena, diag, schema, edits, &files)) {
        return false;
    }
    const char *departure = find_departure(arena, schema, &files, planned);
    if (departure) {
        diag_error(diag, RULE_UNSAFE_EDIT, NOWHERE, "the edited schema would not be the plan: %s",
                   departure);
        diag_mend(diag, "by hand, %s", edits_text(arena, edits));
        return false;
    }

    write_files(arena, diag, &files);
    return !diag->errors.count;
}
