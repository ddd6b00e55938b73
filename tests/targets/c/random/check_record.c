#include "targets/c/random/check.h"

enum {
    ROUNDS = 12,
    TEXT_SIZE = 1 << 16,
};

/* A block of exactly `size` bytes, so that ASan sees a step past its end. */
static uint8_t *tight_block(size_t size)
{
    uint8_t *block = malloc(size);
    CHECK(block != NULL);
    return memset(block, 0xa5, size);
}

static void check_constants(const Trial *trial, const RecordProbe *probe)
{
    unsigned bits = sketch_record_bits(trial->sketch, trial->record);
    CHECK_EQUAL(probe->bits, bits);
    CHECK_EQUAL(probe->used_bits, sketch_used_bits(trial->sketch, trial->record));
    CHECK_EQUAL(probe->bytes, (bits + 7) / 8);
    CHECK_EQUAL(probe->size * 8, sketch_memory_bits(trial->sketch, trial->record));
    CHECK(!trial->record->is_packed || probe->alignment == 1);
}

static void check_default(const Trial *trial, const RecordProbe *probe)
{
    SketchBits expected = sketch_default(trial->sketch, trial->record);
    SketchBits actual = dirty_memory(trial);
    probe->make_default(&actual);
    CHECK_BITS(actual, expected);
    CHECK(probe->is_valid(&actual));
}

static void check_to_bytes(const Trial *trial, const RecordProbe *probe, const SketchBits *value)
{
    uint8_t expected[SKETCH_MAX_BITS / 8];
    size_t size = sketch_to_bytes(trial->sketch, trial->record, value, expected);
    uint8_t *actual = tight_block(size);
    probe->to_bytes(value, actual);
    CHECK(memcmp(actual, expected, size) == 0);
    free(actual);
}

static void check_from_bytes(const Trial *trial, const RecordProbe *probe, const SketchBits *value)
{
    SketchBits padded = *value;
    sketch_put(&padded, probe->bits, probe->bytes * 8 - probe->bits, random_next(trial->random));
    uint8_t *bytes = tight_block(probe->bytes);
    sketch_to_bytes(trial->sketch, trial->record, &padded, bytes);

    const SketchBits before = dirty_memory(trial);
    SketchBits actual = before;
    CHECK(!probe->from_bytes(&actual, bytes + 1, probe->bytes - 1));
    CHECK_BITS(actual, before);

    bool valid = sketch_is_valid(trial->sketch, trial->record, value);
    CHECK_EQUAL(probe->is_valid(value), valid);
    CHECK_EQUAL(probe->from_bytes(&actual, bytes, probe->bytes), valid);
    CHECK_BITS(actual, *(valid ? value : &before));
    free(bytes);
}

/* Like snprintf, it returns the whole length whatever the room, and cuts the text short. */
static void check_short_format(const Trial *trial, const RecordProbe *probe,
                               const SketchBits *value)
{
    static char whole[TEXT_SIZE];
    int length = probe->format(value, whole, sizeof whole);
    CHECK_EQUAL(length, strlen(whole));
    CHECK_EQUAL(probe->format(value, NULL, 0), length);

    size_t size = random_between(trial->random, 1, (unsigned)length + 1);
    char *part = (char *)tight_block(size);
    CHECK_EQUAL(probe->format(value, part, size), length);
    whole[size - 1] = '\0';
    CHECK_TEXT(part, whole);
    free(part);
}

static void check_spelling(const Trial *trial, const RecordProbe *probe, const SketchBits *value)
{
    static char expected[TEXT_SIZE];
    static char actual[TEXT_SIZE];
    FILE *file = tmpfile();
    CHECK(file != NULL);
    sketch_print_value(file, trial->sketch, trial->record, value, " ");
    rewind(file);
    expected[fread(expected, 1, sizeof expected - 1, file)] = '\0';
    fclose(file);
    probe->format(value, actual, sizeof actual);
    CHECK_TEXT(actual, expected);
}

static void check_codec(const Trial *trial, const SketchBits *value)
{
    uint64_t received = value->words[0];
    CHECK_EQUAL(send_property((unsigned)(trial->record - trial->sketch->records), &received),
                sketch_is_valid(trial->sketch, trial->record, value));
    CHECK_EQUAL(received, value->words[0]);
}

static void check_value(const Trial *trial, const RecordProbe *probe, const SketchBits *value)
{
    check_to_bytes(trial, probe, value);
    check_from_bytes(trial, probe, value);
    check_short_format(trial, probe, value);
    if (probe->bits <= 64) {
        check_codec(trial, value);
    }
}

void check_record(const Trial *trial, const RecordProbe *probe)
{
    check_constants(trial, probe);
    check_default(trial, probe);
    for (unsigned round = 0; round < ROUNDS; round++) {
        SketchBits value = sketch_random_value(trial->sketch, trial->record, trial->random);
        check_value(trial, probe, &value);
        check_spelling(trial, probe, &value);

        unsigned flipped = random_between(trial->random, 0, probe->bits - 1);
        sketch_put(&value, flipped, 1, ~sketch_get(&value, flipped, 1));
        check_value(trial, probe, &value);

        value = noise(trial->random, probe->bits);
        check_value(trial, probe, &value);
    }
}
