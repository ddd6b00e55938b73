#!/usr/bin/env bash
# reals.sh MAKE_REALS BUILD: reals and float32s have the reference's codes, values and text there.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"
# shellcheck source=tests/support/platform.sh
source "$ROOT/tests/support/platform.sh"

"$1" 1
layoutc generate reals.yaml -o .

# The checker does no arithmetic of its own, so flags can change only what the header does.
cat >check.c <<'END'
#include "reals.h"
#include "support/test.h"

#include <locale.h>

static uint64_t given, code, step;
static unsigned allowed;
static char expected[64], text[64];

#define RECORD(N)                                                 \
    case N: {                                                     \
        t_R##N r = {0}, unchecked = {0};                          \
        CHECK_EQUAL(t_R##N##_set_x(&r, value), allowed);          \
        CHECK_EQUAL(r.raw, allowed ? code : 0);                   \
        t_R##N##_set_x_unchecked(&unchecked, value);              \
        CHECK_EQUAL(unchecked.raw, code);                         \
        value = t_R##N##_get_x(&unchecked);                       \
        t_R##N##_format(&unchecked, text, sizeof text);           \
        break;                                                    \
    }

static void check_real(unsigned record)
{
    double value;
    memcpy(&value, &given, sizeof value);
    switch (record) {
#include "records.inc"
    }
    memcpy(&given, &value, sizeof value);
    CHECK_EQUAL(given, step);
    CHECK_TEXT(text, expected);
}

int main(int argc, char **argv)
{
    CHECK(argc == 1 || (setlocale(LC_NUMERIC, argv[1]) && *localeconv()->decimal_point != '.'));
    FILE *cases = fopen("cases", "r"), *floats = fopen("floats", "r");
    unsigned record;
    while (fscanf(cases, "%u %" SCNx64 " %u %" SCNx64 " %" SCNx64 " %*s %63s", &record, &given,
                  &allowed, &code, &step, expected) == 6) {
        check_real(record);
    }
    for (t_F f; fscanf(floats, "%" SCNx32 " %63s", &f.raw, expected) == 2;) {
        t_F_format(&f, text, sizeof text);
        CHECK_TEXT(text, expected);
    }
    CHECK(feof(cases) && feof(floats));
    return fclose(cases) || fclose(floats);
}
END

# passes COMPILER FLAG...
passes() {
    need "$1"
    echo "$*"
    "$1" -std=gnu11 "${STRICT[@]}" -I. -I"$ROOT/tests" "${@:2}" -o check check.c
    ./check
}

check_commands() {
    local record allowed code value text
    while read -r record _ allowed code _ value text; do
        if ((allowed)); then
            (($(layoutc encode reals.yaml "R$record" "x=$value") == 0x$code)) || fail "R$record: $value"
        fi
        spells "R$record" "$code" "$text"
    done < <(awk 'NR <= 12 || NR % 1500 == 10 || NR % 997 == 0' cases)
    while read -r code text; do
        spells F "$code" "$text"
    done < <(head -n 80 floats)

    # Released results, and spellings that the manual shows.
    (($(layoutc encode reals.yaml R0 x=0.3) == 77)) || fail "0.3 is not step 77"
    spells R2 ff x=6.283185307179586
    spells F 3dcccccd x=0.1
    spells F ff800001 x=-nan:0x1
    for text in nan:0x0 nan:0x800000 nan: 3.5e38 --1; do
        exits 2 layoutc encode reals.yaml F "x=$text"
    done
}

# spells RECORD HEX TEXT: in both directions.
spells() {
    [[ $(layoutc decode reals.yaml "$1" "0x$2") == "$3" ]] || fail "$1 0x$2 is not $3"
    (($(layoutc encode reals.yaml "$1" "$3") == 0x$2)) || fail "$1 $3 is not 0x$2"
}

case $2 in
gcc | clang)
    passes "$2" -O2
    passes "$2" -O3 -ffast-math
    ;;
fma)
    grep -qw fma /proc/cpuinfo || skip "this processor has no FMA"
    passes gcc -O2 -mfma -ffp-contract=fast
    passes clang -O2 -mfma -ffast-math
    ;;
x87)
    echo 'int main(void) { return 0; }' | gcc -m32 -x c - -o empty || skip "gcc -m32 cannot link"
    passes gcc -O2 -mfpmath=387
    passes gcc -m32 -O2
    passes gcc -m32 -O0 -std=c11
    passes gcc -m32 -O2 -ffast-math
    passes clang -m32 -O2 -march=i686
    ;;
big-endian)
    use_platform big-endian
    compile -O2 -ffast-math -ffp-contract=fast -o check check.c
    run ./check
    ;;
locales)
    need localedef
    [[ -f /usr/share/i18n/locales/ps_AF ]] || skip "the sources of locales are not installed"
    passes gcc "${SANITIZE[@]}"
    for locale in de_DE ps_AF; do # a comma, and a decimal point of two bytes
        localedef -i $locale -f UTF-8 "$PWD/$locale"
        LOCPATH=$PWD ./check $locale
        LOCPATH=$PWD LC_ALL=$locale exits 0 layoutc decode reals.yaml F 0x3fc00000
        has out x=1.5
    done
    ;;
avr)
    need avr-gcc
    exits 1 avr-gcc -fsyntax-only -x c reals.h
    has err 'needs a 64-bit double'
    sed -i '/real:/d' reals.yaml
    layoutc generate reals.yaml -o .
    avr-gcc -fsyntax-only -x c reals.h
    ;;
commands) check_commands ;;
*) fail "unknown build: $2" ;;
esac
