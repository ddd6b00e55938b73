// The fields Word.level and Wide.across of accessors.yaml, as C++ and its libraries would hold
// them. Each setter makes the same check as the generated one.
#ifndef LAYOUTC_BENCH_CPP_LIBRARIES_HPP
#define LAYOUTC_BENCH_CPP_LIBRARIES_HPP

#include <bitset>
#include <cstdint>

#ifdef HAS_SDSL
#include <sdsl/bits.hpp>
#endif

struct Level {
    static constexpr unsigned WORDS = 1, SHIFT = 13, BITS = 10;
    static constexpr std::uint64_t MAX = 999;
};

struct Across {
    static constexpr unsigned WORDS = 3, SHIFT = 52, BITS = 30;
    static constexpr std::uint64_t MAX = (1U << 30) - 1;
};

// A bit-field cannot cross from one word to the next, so there is none for `across`.
struct BitFieldWord {
    std::uint64_t head : 13, level : 10, rest : 41;

    std::uint64_t get() const
    {
        return level;
    }

    bool set(std::uint64_t value)
    {
        if (value > Level::MAX) {
            return false;
        }
        level = value & 1023;
        return true;
    }
};

template <typename Field> struct InBitset {
    using Bits = std::bitset<std::size_t{64} * Field::WORDS>;
    static constexpr Bits MASK{(1ULL << Field::BITS) - 1};
    Bits bits;

    std::uint64_t get() const
    {
        return (bits >> Field::SHIFT & MASK).to_ullong();
    }

    bool set(std::uint64_t value)
    {
        if (value > Field::MAX) {
            return false;
        }
        bits = (bits & ~(MASK << Field::SHIFT)) | Bits(value) << Field::SHIFT;
        return true;
    }
};

#ifdef HAS_SDSL
template <typename Field> struct InSdsl {
    std::uint64_t words[Field::WORDS];

    std::uint64_t get() const
    {
        return sdsl::bits::read_int(words, Field::SHIFT, Field::BITS);
    }

    bool set(std::uint64_t value)
    {
        if (value > Field::MAX) {
            return false;
        }
        sdsl::bits::write_int(words, value, Field::SHIFT, Field::BITS);
        return true;
    }
};
#endif

#endif
