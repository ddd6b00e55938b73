#!/usr/bin/env bash
# guests.sh MAKE_CASE BUILD: headers, histories and migrations are good guests in other people's builds.
# shellcheck source=tests/support/test.sh
source "$ROOT/tests/support/test.sh"

cat >past.yaml <<'END'
layoutc: 1
prefix: p_
version: 1
records:
  R:
    fields:
      - {name: port, bits: 16, endian: big}
      - {name: heat, range: [-5, 5]}
      - {name: share, real: [0, 1], bits: 8}
  F: {fields: [{name: speed, type: float32}]}
END
layoutc release past.yaml
sed -i 's/version: 1/version: 2/; s/-5, 5/-4, 20/; s/bits: 8}/bits: 10}/; s/type: float32/bits: 9/' past.yaml
layoutc generate past.yaml -o include --target c --target history
layoutc migrate past.released/1.yaml past.yaml -o include/past_old.h
"$1" schema 1000 >random.yaml
for schema in random.yaml "$ROOT"/schema/{gro,ryzom}.yaml "$HERE"/schemas/{edges,many,names}.yaml; do
    layoutc generate "$schema" -o include
done
printf '#include "%s"\n' include/*.h >all.h

case $2 in
freestanding)
    need gcc
    cat >works.c <<'END'
#include "all.h"
bool works(void)
{
    p_v1_R old = {0x1234};
    p_R now;
    return p_migrate_v1_R(old, &now) && p_R_set_share(&now, 0.3) && p_R_get_share(&now) > 0.3 &&
           p_R_get_port(&now) == 0x3412 && layoutc_order_text("a\xe9", "ab") > 0 &&
           layoutc_order_text("a", "ab") < 0 && layoutc_same_text("ab", "ab");
}
END
    gcc -std=c99 "${STRICT[@]}" -ffreestanding -nostdinc -isystem "$(gcc -print-file-name=include)" -c works.c
    echo '_Bool works(void); int main(void) { return !works(); }' | gcc works.o -x c - -o program
    ./program
    ;;
strict)
    need g++ clang++
    cat >main.cpp <<'END'
typedef union ry_Bars ry_Bars;
typedef struct ry_property_set ry_property_set;
typedef struct gro_tables gro_tables;
typedef struct gro_index gro_index;
typedef struct gro_lookup_result gro_lookup_result;
typedef struct p_v1_R p_v1_R;
extern "C" {
#include "all.h"
}
void ignore_result(ry_Bars *bars) { ry_Bars_set_Sap(bars, 1); }
END
    flags=(-std=c++11 "${STRICT[@]}" -Wold-style-cast -Wzero-as-null-pointer-constant -fsyntax-only)
    g++ "${flags[@]}" -Wuseless-cast main.cpp
    clang++ "${flags[@]}" main.cpp
    g++ "${flags[@]}" -O2 '-Dnoinline=__attribute__((noinline))' '-Dunused=__attribute__((unused))' main.cpp
    ;;
windows)
    need x86_64-w64-mingw32-gcc
    # A field for each macro of windows.h that is in lower case, or a word of up to 11 capitals.
    {
        printf 'layoutc: 1\nprefix: w_\nrecords:\n'
        echo '#include <windows.h>' | x86_64-w64-mingw32-gcc -dM -E - | cut -d' ' -f2 |
            LC_ALL=C grep -xE '[a-z][a-z0-9_]*|[A-Z]{1,11}' |
            awk '{ printf "  R%d: {fields: [{name: \"%s\", bits: 1}]}\n", NR, $1 }'
        echo '  Camera: {fields: [{name: near, bits: 8}, {name: small, bits: 1}, {name: max, bits: 1}]}'
    } >words.yaml
    has words.yaml '"interface"'
    layoutc generate words.yaml -o .
    printf '#include %s\n' '<windows.h>' '"all.h"' '"words.h"' >main.c
    echo 'int sum(w_Camera c) { return c.fields.near_ + c.fields.small_ + c.fields.max; }' >>main.c
    x86_64-w64-mingw32-gcc "${STRICT[@]}" -fsyntax-only main.c
    ;;
*) fail "unknown build: $2" ;;
esac
