// bench_cpp_accessors [ROUNDS]: times the classes of target `cpp` against hand-written shifts,
// and then against other ways to pack bits, after checking that they agree. With 0 rounds it only
// checks.
#include "accessors.hpp"

#include "bench/clock.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#include "bench/accessors_shapes_by_hand.h"
#pragma GCC diagnostic pop

#include "bench/cpp_libraries.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <random>
#include <vector>

namespace
{

constexpr std::size_t RECORDS = 256; // few enough to stay in the first cache
constexpr std::size_t STRIDE = 24;
constexpr unsigned PASSES = 200, SAMPLES_A_ROUND = 20;

// What the loops read and write, with the classes or with C's structs as its records.
template <typename Record> struct Data {
    Record records[RECORDS];
    std::uint64_t values[RECORDS], small[RECORDS];
    double reals[RECORDS];
    std::uint8_t bytes[RECORDS][STRIDE];
    b_Trees trees[RECORDS];
    b_Part parts[RECORDS];
};

// Both sides are timed in this one place, so that their addresses favour neither.
alignas(64) unsigned char memory[sizeof(Data<b_Wide>)];

// A few of the values are more than `level` allows, and a few reals lie outside one turn.
template <typename Record> Data<Record> &random_data()
{
    static_assert(sizeof(Data<Record>) <= sizeof memory);
    auto &data = *new (memory) Data<Record>;
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): both sides get the same data
    for (unsigned char &byte : memory) {
        byte = static_cast<unsigned char>(random());
    }
    for (std::size_t i = 0; i < RECORDS; ++i) {
        data.values[i] &= 1023;
        data.small[i] %= 5;
        data.reals[i] = static_cast<double>(data.values[i]) * 0.36 - 4;
    }
    return data;
}

// Loops are called through a volatile pointer, so neither their sums nor their stores can go.
template <typename Record> using Loop = std::uint64_t (*volatile)(Data<Record> &);

// The nanoseconds a call.
template <typename Record> double run(Loop<Record> loop)
{
    auto &data = *std::launder(reinterpret_cast<Data<Record> *>(memory));
    const double start = clock_nanoseconds();
    for (unsigned pass = 0; pass < PASSES; ++pass) {
        loop(data);
    }
    return (clock_nanoseconds() - start) / (PASSES * RECORDS);
}

template <typename Class, typename Struct>
void compare(const char *name, unsigned rounds, Loop<Class> ours, Loop<Struct> by_hand)
{
    static_assert(sizeof(Class) == sizeof(Struct));
    const std::uint64_t sum = ours(random_data<Class>());
    const std::vector<unsigned char> left(std::begin(memory), std::end(memory));
    if (sum != by_hand(random_data<Struct>()) ||
        std::memcmp(left.data(), memory, sizeof memory) != 0) {
        std::fprintf(stderr, "%s disagrees with its rival\n", name);
        std::exit(1);
    }
    double our_time = 0, hand_time = 0;
    for (unsigned sample = 0; sample < rounds * SAMPLES_A_ROUND; ++sample) {
        keep_best(&our_time, run<Class>(ours));
        keep_best(&hand_time, run<Struct>(by_hand));
    }
    if (rounds) {
        std::printf("%-30s %8.2f %8.2f %10.2f\n", name, our_time, hand_time, our_time / hand_time);
    }
}

// Keeps a value if there is one, as the hand-written functions do with their last argument.
template <typename Target, typename Class>
bool keep(Target &target, const std::optional<Class> &value)
{
    if (value) {
        target = Target(value->to_c());
    }
    return value.has_value();
}

} // namespace

#define LOOP(Record, step)                          \
    [](Data<Record> &data) {                        \
        std::uint64_t sum = 0;                      \
        for (std::size_t i = 0; i < RECORDS; ++i) { \
            Record &r = data.records[i];            \
            step;                                   \
        }                                           \
        return sum;                                 \
    }
#define CASE(R, job, ours, by_hand) \
    compare<b::R, b_##R>(#R "::" #job, rounds, LOOP(b::R, ours), LOOP(b_##R, by_hand))

#define GET(R, F)                                        \
    CASE(R, F, sum += static_cast<std::uint64_t>(r.F()), \
         sum += static_cast<std::uint64_t>(hand_##R##_get_##F(&r)))
#define GET_REAL(R, F) CASE(R, F, data.reals[i] = r.F(), data.reals[i] = hand_##R##_get_##F(&r))
#define SET(R, F, from) \
    CASE(R, set_##F, sum += r.set_##F(data.from[i]), sum += hand_##R##_set_##F(&r, data.from[i]))
#define BYTES(R)                                                                          \
    CASE(R, to_bytes, r.to_bytes(data.bytes[i]), hand_##R##_to_bytes(&r, data.bytes[i])); \
    CASE(R, from_bytes, sum += keep(r, b::R::from_bytes(data.bytes[i], STRIDE)),          \
         sum += hand_##R##_from_bytes(&r, data.bytes[i], STRIDE))
#define PACKED(R)          \
    GET(R, height);        \
    GET(R, level);         \
    SET(R, level, values); \
    GET(R, id);            \
    GET(R, lean);          \
    SET(R, time, reals);   \
    CASE(R, lanes, sum += r.lanes(data.small[i]), sum += hand_##R##_get_lanes(&r, data.small[i]))
#define VARIANT(R)                                                                \
    CASE(R, data_trees, sum += keep(data.trees[i], r.data_trees()),               \
         sum += hand_##R##_get_data_trees(&r, &data.trees[i]));                   \
    CASE(R, set_data_trees, sum += r.set_data_trees(b::Trees(data.trees[i])),     \
         sum += hand_##R##_set_data_trees(&r, data.trees[i]));                    \
    CASE(R, set_kind, sum += r.set_kind(static_cast<b::R##_kind>(data.small[i])), \
         sum += hand_##R##_set_kind(&r, static_cast<std::uint8_t>(data.small[i])))

#define RIVAL(R, F, Rival, name)                                                 \
    compare<b::R, Rival>(#R "::" #F ", " name, rounds, LOOP(b::R, sum += r.F()), \
                         LOOP(Rival, sum += r.get()));                           \
    compare<b::R, Rival>(#R "::set_" #F ", " name, rounds,                       \
                         LOOP(b::R, sum += r.set_##F(data.values[i])),           \
                         LOOP(Rival, sum += r.set(data.values[i])))

static void compare_libraries(unsigned rounds)
{
    if (rounds) {
        std::printf("\n%-30s %8s %8s %10s\n", "ns a call", "ours", "rival", "ours/rival");
    }
#if LAYOUTC_LITTLE_ENDIAN_HOST
    RIVAL(Word, level, BitFieldWord, "bit-field");
#endif
    RIVAL(Word, level, InBitset<Level>, "std::bitset");
    RIVAL(Wide, across, InBitset<Across>, "std::bitset");
#ifdef HAS_SDSL
    RIVAL(Word, level, InSdsl<Level>, "SDSL");
    RIVAL(Wide, across, InSdsl<Across>, "SDSL");
#else
    std::puts("SDSL is left out, because libsdsl-dev is not installed.");
#endif
}

int main(int argc, char **argv)
{
    const unsigned rounds =
        argc > 1 ? static_cast<unsigned>(std::strtoul(argv[1], nullptr, 10)) : 9;
    if (rounds) {
        std::printf("%-30s %8s %8s %10s\n", "ns a call", "ours", "by hand", "ours/hand");
    }
    GET(Word, level);
    GET(Word, lean);
    GET(Wide, across);
    SET(Word, level, values);
    SET(Wide, across, values);
    BYTES(Word);
    BYTES(BigWord);
    BYTES(Three);
    BYTES(BigSeven);
    BYTES(Wide);
    BYTES(BigWide);
    GET(Ship, crew);
    SET(Ship, crew, small);
    GET(Ship, slope);
    GET_REAL(Ship, x);
    SET(Ship, x, reals);
    SET(Ship, cut, reals);
    GET_REAL(Ship, fuel);
    SET(Ship, fuel, reals);
    GET_REAL(Ship, yaw);
    SET(Ship, yaw, reals);
    PACKED(Cell);
    PACKED(BigCell);
    VARIANT(Tile);
    VARIANT(PackedTile);
    CASE(Save, part, data.parts[i] = r.part().to_c(), data.parts[i] = hand_Save_get_part(&r));
    CASE(Save, set_part, sum += r.set_part(b::Part(data.parts[i])),
         sum += hand_Save_set_part(&r, data.parts[i]));
    compare_libraries(rounds);
}
