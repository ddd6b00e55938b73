/* bench_codec [ROUNDS]: times four codecs of Ryzom's updates, after checking that they agree.
 * With 0 rounds it only checks, on fewer updates. */
#include "bench/codec.h"
#include "bench/clock.h"
#include "support/test.h"

enum {
    MAX_UPDATES = 65536,
    CHECKED_UPDATES = 4096,
    UPDATE_BYTES = 160,
    PACKET_BYTES = 1200,
    SPARE_BYTES = 8
};
enum {
    GENERATED,
    UNCHECKED,
    TABLE,
    CONVENTIONAL,
    CODECS
};
typedef enum {
    SPARSE,
    HALF,
    FULL,
    MIXES
} Mix;

static const Codec *const codecs[CODECS] = {&generated_codec, &unchecked_codec, &table_codec,
                                            &conventional_codec};
static const char *const mix_names[MIXES] = {"sparse", "half", "full"};

#define LEAF(index, bits) [index] = bits,
#define BRANCH(left, right) left right
static const uint8_t widths[ry_PROPERTY_COUNT] = {TREE_LEFT TREE_RIGHT};

typedef struct {
    size_t offset, size, first, end; /* its bytes, and its updates */
} Packet;

typedef struct {
    ry_update updates[MAX_UPDATES];
    Packet packets[MAX_UPDATES];
    size_t update_count, packet_count, capacity;
    uint8_t expected[2 * MAX_UPDATES * UPDATE_BYTES], written[2 * MAX_UPDATES * UPDATE_BYTES];
} Traffic;

static unsigned percent_present(Mix mix, unsigned index)
{
    static const unsigned sparse[ry_PROPERTY_COUNT] = {[ry_PROPERTY_POSITION] = 70,
                                                       [ry_PROPERTY_ORIENTATION] = 30,
                                                       [ry_PROPERTY_BEHAVIOUR] = 10,
                                                       [ry_PROPERTY_BARS] = 10};
    if (mix == SPARSE) {
        return sparse[index] ? sparse[index] : 2;
    }
    return mix == HALF ? 50 : 100;
}

/* Whatever is absent is zero, so that updates compare with memcmp. */
static void randomize(ry_update *update, Mix mix, Random *random)
{
    memset(update, 0, sizeof *update);
    for (unsigned index = 0; index < ry_PROPERTY_COUNT; index++) {
        if (widths[index] && random_chance(random, percent_present(mix, index))) {
            ry_property_set_add(&update->present, index);
            update->value[index] = random_next(random) >> (64 - widths[index]);
        }
    }
    if (ry_property_set_has(&update->present, ry_PROPERTY_SHEET) && random_chance(random, 50)) {
        update->SHEET_has_alias = true;
        update->SHEET_alias = random_next(random) >> (64 - ALIAS_BITS);
    }
    if (ry_property_set_has(&update->present, ry_PROPERTY_TARGET_LIST)) {
        update->value[ry_PROPERTY_TARGET_LIST] = 0;
        update->TARGET_LIST_length = random_between(random, 0, LIST_MAX);
        for (size_t i = 0; i < update->TARGET_LIST_length; i++) {
            update->TARGET_LIST_items[i] = (uint8_t)random_next(random);
        }
    }
}

/* Has the conventional codec cut the updates into packets, which every codec must then match. */
static void plan_packets(Traffic *traffic, size_t capacity)
{
    traffic->capacity = capacity;
    traffic->packet_count = 0;
    for (size_t next = 0, offset = 0; next < traffic->update_count;
         offset += capacity + SPARE_BYTES) {
        Writer writer;
        size_t first = next;
        conventional_codec.start_writing(&writer, traffic->expected + offset, capacity);
        while (next < traffic->update_count &&
               conventional_codec.write(&writer, &traffic->updates[next])) {
            next++;
        }
        traffic->packets[traffic->packet_count++] =
            (Packet){offset, conventional_codec.finish(&writer), first, next};
    }
}

/* A checked codec writes until it is refused; the unchecked one is told where to stop. */
static void write_packet(const Codec *codec, Traffic *traffic, const Packet *packet)
{
    Writer writer;
    size_t next = packet->first, end = codec->is_checked ? traffic->update_count : packet->end;
    codec->start_writing(&writer, traffic->written + packet->offset, traffic->capacity);
    while (next < end && codec->write(&writer, &traffic->updates[next])) {
        next++;
    }
    CHECK_EQUAL(next, packet->end);
    CHECK_EQUAL(codec->finish(&writer), packet->size);
}

static void read_packet(const Codec *codec, Traffic *traffic, const Packet *packet)
{
    Reader reader;
    ry_update update;
    codec->start_reading(&reader, traffic->expected + packet->offset, packet->size);
    for (size_t i = packet->first; i < packet->end; i++) {
        CHECK(codec->read(&reader, &update));
    }
}

static bool are_equal(const ry_update *a, const ry_update *b)
{
    return a->present.words[0] == b->present.words[0] &&
           !memcmp(a->value, b->value, sizeof a->value) &&
           a->SHEET_has_alias == b->SHEET_has_alias && a->SHEET_alias == b->SHEET_alias &&
           a->TARGET_LIST_length == b->TARGET_LIST_length &&
           !memcmp(a->TARGET_LIST_items, b->TARGET_LIST_items, a->TARGET_LIST_length);
}

static void check_packet(const Codec *codec, Traffic *traffic, const Packet *packet)
{
    uint8_t *written = traffic->written + packet->offset;
    memset(written, 0xa5, traffic->capacity);
    write_packet(codec, traffic, packet);
    CHECK(!memcmp(written, traffic->expected + packet->offset, packet->size));

    Reader reader;
    codec->start_reading(&reader, written, packet->size);
    for (size_t i = packet->first; i < packet->end; i++) {
        ry_update update = {0};
        CHECK(codec->read(&reader, &update));
        CHECK(are_equal(&update, &traffic->updates[i]));
    }
}

/* Does `job` on every packet, and returns the nanoseconds an update. */
static double run(void (*job)(const Codec *, Traffic *, const Packet *), const Codec *codec,
                  Traffic *traffic)
{
    double start = clock_nanoseconds();
    for (size_t i = 0; i < traffic->packet_count; i++) {
        job(codec, traffic, &traffic->packets[i]);
    }
    return (clock_nanoseconds() - start) / (double)traffic->update_count;
}

static void print_heading(void)
{
    printf("%-20s", "ns an update");
    for (size_t i = 0; i < CODECS; i++) {
        printf(" %12s", codecs[i]->name);
    }
    printf(" %14s %10s %17s\n", "ours/unchecked", "table/ours", "conventional/ours");
}

static void print_row(Mix mix, const Traffic *traffic, const char *job, const double *times)
{
    printf("%-6s %-7s %-5s", mix_names[mix],
           traffic->capacity == PACKET_BYTES ? "packets" : "buffer", job);
    for (size_t i = 0; i < CODECS; i++) {
        printf(" %12.1f", times[i]);
    }
    double ours = times[GENERATED];
    printf(" %14.2f %10.2f %17.2f\n", ours / times[UNCHECKED], times[TABLE] / ours,
           times[CONVENTIONAL] / ours);
}

static void compare_codecs(Traffic *traffic, Mix mix, size_t capacity, unsigned rounds)
{
    plan_packets(traffic, capacity);
    for (size_t i = 0; i < CODECS; i++) {
        run(check_packet, codecs[i], traffic);
    }
    double writing[CODECS] = {0}, reading[CODECS] = {0};
    for (unsigned round = 0; round < rounds; round++) {
        for (size_t i = 0; i < CODECS; i++) {
            keep_best(&writing[i], run(write_packet, codecs[i], traffic));
            keep_best(&reading[i], run(read_packet, codecs[i], traffic));
        }
    }
    if (rounds) {
        print_row(mix, traffic, "write", writing);
        print_row(mix, traffic, "read", reading);
    }
}

int main(int argc, char **argv)
{
    static Traffic traffic;
    unsigned rounds = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 9;
    traffic.update_count = rounds ? MAX_UPDATES : CHECKED_UPDATES;
    if (rounds) {
        print_heading();
    }
    for (Mix mix = SPARSE; mix < MIXES; mix++) {
        Random random = {mix};
        for (size_t i = 0; i < traffic.update_count; i++) {
            randomize(&traffic.updates[i], mix, &random);
        }
        compare_codecs(&traffic, mix, traffic.update_count * UPDATE_BYTES, rounds);
        compare_codecs(&traffic, mix, PACKET_BYTES, rounds);
    }
    compare_arbiters(traffic.update_count, rounds);
    return 0;
}
