#include "history/agree.h"

#include "diff/diff.h"
#include "migrate/upgrade.h"
#include "model/fingerprint.h"

#include <inttypes.h>

static Span version_place(const Schema *schema)
{
    return schema->version_span.source ? schema->version_span : schema->def.span;
}

static Remark describe_change(Arena *arena, const Change *change)
{
    change = change->cause ? change->cause : change;
    return (Remark){change->subject.span,
                    text_join(arena, "`", subject_path(arena, change->subject), "` ",
                              change_message(arena, change))};
}

/* Whether a change that breaks nothing is still one that fingerprints see. */
static bool alters_fingerprint(const Change *change)
{
    static const ChangeRule rules[] = {
        CHANGE_RECORD_ADDED,    CHANGE_RECORD_REMOVED,     CHANGE_RECORD_RENAMED,
        CHANGE_RECORD_RESIZED,  CHANGE_BYTE_ORDER_CHANGED, CHANGE_FIELD_ADDED,
        CHANGE_FIELD_REMOVED,   CHANGE_FIELD_RENAMED,      CHANGE_FIELD_MOVED,
        CHANGE_FIELD_REORDERED, CHANGE_FIELD_SHIFTED,      CHANGE_FIELD_RESIZED,
        CHANGE_FIELD_RETYPED,   CHANGE_COUNT_CHANGED,      CHANGE_RANGE_CHANGED,
        CHANGE_MEMBER_ADDED,    CHANGE_MEMBER_REMOVED,     CHANGE_MEMBER_RENUMBERED,
        CHANGE_MEMBER_RENAMED,  CHANGE_PROPERTY_RENAMED,   CHANGE_READINGS_CHANGED,
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (change->rule == rules[i]) {
            return true;
        }
    }
    return false;
}

/* The change to show for two fingerprints that differ. */
static Remark explain_fingerprint(Arena *arena, const Diff *diff)
{
    vec_each(Change *const, change, &diff->changes) {
        if (alters_fingerprint(*change)) {
            return describe_change(arena, *change);
        }
    }
    return diff->changes.count ? describe_change(arena, diff->changes.items[0])
                               : (Remark){NOWHERE, "the schema has another fingerprint"};
}

/* It has no text if the layouts are the same. */
static Remark first_difference(Arena *arena, const Diff *diff)
{
    vec_each(Change *const, change, &diff->changes) {
        if ((*change)->impacts & (IMPACT_STORED | IMPACT_WIRE)) {
            return describe_change(arena, *change);
        }
    }
    const Schema *schema = diff->match.after.schema;
    if (schema_fingerprint(diff->match.before.schema) != schema_fingerprint(schema)) {
        return explain_fingerprint(arena, diff);
    }
    /* Its rows would be saved under a version whose migrations know nothing of them. */
    vec_each(Record *const, record, &schema->records) {
        const Record *old = record_counterpart(&diff->match.after, *record);
        if ((*record)->is_stored && old && !old->is_stored) {
            return (Remark){(*record)->def.span,
                            text_join(arena, "`", (*record)->def.name, "` is now stored")};
        }
    }
    return (Remark){0};
}

bool check_same_layout(Arena *arena, Diag *diag, const Schema *release, const Schema *schema)
{
    Diff diff;
    if (!diff_schemas(arena, diag, release, schema, &diff)) {
        return false;
    }
    Remark difference = first_difference(arena, &diff);
    if (difference.text) {
        diag_error(diag, RULE_RELEASE_CHANGED, version_place(schema),
                   "version %" PRIu64 " was released with another layout", schema->version);
        diag_related(diag, difference.span, "%s", difference.text);
        diag_mend(diag, "raise `version`, or undo the change; `layoutc diff %s %s` shows all of it",
                  release->sources.items[0]->path, schema->sources.items[0]->path);
    }
    return !difference.text;
}

void report_version_behind(Arena *arena, Diag *diag, const Schema *schema, uint64_t newest)
{
    diag_error(diag, RULE_VERSION_BEHIND, version_place(schema),
               "version %" PRIu64 " is below the newest release, `%s`", schema->version,
               release_path(arena, schema, newest));
    diag_mend(diag,
              "write `version: %" PRIu64 "` if this is that layout, and a higher number if not",
              newest);
}

/* A hash of where a migration takes the old values, whatever defaults the other fields get. False
 * if there is no such migration, which is for its users to report. */
static bool identify_migration(const Schema *old, const Schema *next, Strings drops,
                               uint64_t *identity)
{
    Arena scratch = {0};
    Upgrade upgrade;
    bool exists = upgrade_plan(&scratch, &(Diag){.arena = &scratch}, old, next, drops, &upgrade);
    if (exists) {
        Stage *last = &upgrade.stages.items[upgrade.stages.count - 1];
        for (size_t i = 0; i < next->records.count; i++) {
            last->migration.conversions[i].start = NULL;
        }
        *identity = upgrade_identity(&upgrade);
    }
    arena_free(&scratch);
    return exists;
}

bool check_same_migration(Diag *diag, const Schema *old, const Schema *release,
                          const Schema *schema, Strings drops)
{
    Schema with_history = *release;
    with_history.releases = schema->releases;
    uint64_t released;
    uint64_t current;
    if (!identify_migration(old, &with_history, drops, &released) ||
        !identify_migration(old, schema, drops, &current) || released == current) {
        return true;
    }
    diag_error(diag, RULE_RELEASE_CHANGED, version_place(schema),
               "version %" PRIu64 " was released with another migration from version %" PRIu64,
               schema->version, old->version);
    diag_mend(diag, "write `was` and `dropped` as `%s` has them, or raise `version`",
              release->sources.items[0]->path);
    return false;
}

bool history_check(Arena *arena, Diag *diag, Schema *schema, bool needs_all, Strings *paths)
{
    size_t errors = diag->errors.count;
    Versions versions = history_versions(arena, diag, schema);
    if (versions.count && schema->version < versions.items[versions.count - 1]) {
        report_version_behind(arena, diag, schema, versions.items[versions.count - 1]);
        return false;
    }
    vec_each(const uint64_t, version, &versions) {
        bool is_own = *version == schema->version;
        const Schema *release =
            is_own || needs_all ? release_load(arena, diag, schema, *version) : NULL;
        if (!release) {
            continue;
        }
        vec_push(arena, paths, release->sources.items[0]->path);
        if (is_own && check_same_layout(arena, diag, release, schema) && schema->releases.count) {
            check_same_migration(diag, schema->releases.items[schema->releases.count - 1], release,
                                 schema, (Strings){0});
        }
        if (needs_all) {
            vec_push(arena, &schema->releases, release);
        }
    }
    return diag->errors.count == errors;
}
