#!/usr/bin/env bash
# The proof holds for the header that was imported, and fails after any one thing in it changes.
source "$(dirname "$0")/../support/test.sh"
source "$HERE/common.sh"
need gcc g++

cat >original <<'END'
#include <stdint.h>
struct Spot { uint16_t x : 9; uint16_t y : 5; };
struct Look {
    uint32_t hat : 10;
    int32_t lean : 6;
    uint32_t : 3;
    uint32_t last : 7;
    struct Spot spots[2];
    uint8_t dyes[3];
    float scale;
};
END

holds() { "${compiler[@]}" -I. "proof.$suffix" -o proof && ./proof; }

# is_caught EDIT: the proof no longer compiles, or it exits with a failure.
is_caught() {
    sed "$1" original >"$header"
    ! cmp -s original "$header" || fail "$1 changes nothing"
    "${compiler[@]}" -fsyntax-only "$header"
    ! holds >log 2>&1 || fail "the proof in $header holds after $1"
}

start() {
    header=$1 suffix=$2 compiler=("${@:3}")
    cp original "$header"
    import_types "$header" --type Look --proof "proof.$suffix"
    holds || fail "the proof of $header does not hold"
}

start look.h c gcc -std=c11 -Wall -Wextra -Werror
is_caught 's/hat : 10/hat : 11/'
has log hat
is_caught 's/last : 7/last : 8/' # it grows into padding, and nothing else moves
is_caught 's/last : 7/last : 6/'
is_caught 's/y : 5/y : 6/'
is_caught 's/_t : 3/_t : 4/'
is_caught 's/ int32_t lean/ uint32_t lean/'
is_caught 's/dyes\[3\]/dyes[4]/'
is_caught 's/float scale/uint32_t scale/'
is_caught 's/float scale;/& uint8_t more;/'

start look.hpp cpp g++ -std=c++11 -Wall -Wextra -Werror
is_caught 's/last : 7/last : 8/'
is_caught 's/x : 9/x : 8/'

# Unions of alternatives, named and anonymous, narrower and wider than an integer.
cat >original <<'END'
#include <stdint.h>
struct Look {
    union { uint16_t id; struct { uint8_t x : 3, y : 4; } spot; float scale; } small;
    union { struct { uint32_t a, b, c; }; struct { uint16_t d : 9; }; };
    union { uint8_t bytes[16]; uint32_t words[4]; } wide[2];
    struct { union { uint16_t half; float whole; } only; } holder;
};
END
start look.h c gcc -std=c11 -Wall -Wextra -Werror
is_caught 's/y : 4/y : 5/'
is_caught 's/d : 9/d : 8/'

# A signed enum that grows into padding reads the same for every small value.
cat >original <<'END'
enum Lean { LEFT = -1, UPRIGHT, RIGHT };
struct Look { enum Lean lean : 3; };
END
start look.h c gcc -std=gnu11 -Wall -Wextra -Werror
is_caught 's/lean : 3/lean : 4/'

# The members of enums: named, anonymous, and held only by an array in a struct without a name.
cat >original <<'END'
enum Lean { LEFT = -1, UPRIGHT, RIGHT };
struct Look {
    enum Lean lean;
    struct { enum { IDLE, BUSY, WORKING = BUSY } states[2]; } parts[2];
};
END
for language in 'look.h c gcc -std=c11' 'look.hpp cpp g++ -std=c++11'; do
    # shellcheck disable=SC2086
    start $language -Wall -Wextra -Werror
    is_caught 's/UPRIGHT, RIGHT/RIGHT, UPRIGHT/'
    has log 'Lean.UPRIGHT has another value'
    is_caught 's/IDLE, BUSY/IDLE, NEW, BUSY/'
    has log BUSY
    is_caught 's/WORKING = BUSY/WORKING/'
    is_caught 's/IDLE/RESTING/'
done
