#!/usr/bin/env bash
# classes.sh COMPILER: from C++, the functions take and fill classes, and only the right ones.
# shellcheck source=tests/history/common.sh
source "$ROOT/tests/history/common.sh"
need "$1"
compiler=$1

# `class` and `linux` are names that no class can have, and must not spoil the header.
cat >game.yaml <<'END'
layoutc: 1
prefix: g_
version: 1
records:
  Body: {bits: 64, fields: [{name: size, bits: 8}, {name: hat, bits: 4}]}
  Kit: {bits: 16, fields: [{name: boots, bits: 4}]}
  Wide: {bits: 128, fields: [{name: far, bits: 4}, {name: rest, bits: 4}]}
  class: {fields: [{name: one, bits: 1}]}
  linux: {fields: [{name: two, bits: 1}]}
END
exits 0 layoutc release game.yaml
sed -i 's/version: 1/version: 2/; s/size, bits: 8}, {name: hat, bits: 4/size, bits: 7/
        s/Kit: {\(.*\)]}/Gear: {was: Kit, \1, {name: hat, bits: 4, was: Body.hat}]}/
        s/{name: far, bits: 4}, //; s/name: one, bits: 1}/&, {name: far, bits: 4, was: Wide.far}/' game.yaml
exits 0 layoutc generate game.yaml -o made --target c --target history
exits 0 layoutc migrate game.released/1.yaml game.yaml -o made/old.h

cat >classes.cpp <<'END'
extern "C" {
#include "game_history.h"
}
#include "old.h"

#include <assert.h>

// On most systems, this is not the type that uint64_t is.
typedef unsigned long long Word;

struct Holder {
    explicit Holder(Word value) : word(value)
    {
    }
    Word get() const
    {
        return word;
    }
    void set(const Word &value)
    {
        word = value;
    }
    Word word;
};

struct Body : Holder {
    explicit Body(Word value) : Holder(value)
    {
    }
};

namespace game
{
class Gear : public Holder
{
  public:
    explicit Gear(Word value) : Holder(value)
    {
    }
};
} // namespace game

struct Outfit : Holder {
    typedef Outfit Gear;
    Outfit() : Holder(0)
    {
    }
};

int main()
{
    Body body(0x512);
    game::Gear gear(3);
#ifdef WRONG
    WRONG;
#endif
    Outfit outfit;
    assert(g_upgrade_Gear(1, body, gear, &outfit) && outfit.get() == 0x53);
    assert(g_upgrade_Gear(1, 0x600, gear, &outfit) && outfit.get() == 0x63);
    g_v1_Kit kit = {7};
    assert(g_migrate_v1_Gear(body, kit, &outfit) && outfit.get() == 0x57);
    assert(g_migrate_old_Gear(body, gear, &outfit) && outfit.get() == 0x53);
    g_Gear plain = {0};
    assert(g_migrate_v1_Gear(body, gear, &plain) && plain.raw == 0x53);
    assert(g_upgrade_Gear(1, 0x100, 2, &plain) && plain.raw == 0x12);

    assert(!g_upgrade_Body(1, Body(0x80), &body) && body.get() == 0x512);
    assert(!g_upgrade_Body(9, body, &body) && body.get() == 0x512);
    assert(g_upgrade_Body(1, body, &body) && body.get() == 0x12);
    return 0;
}
END

compile() { "$compiler" "${STRICT[@]}" -Wno-long-long -Imade classes.cpp "$@"; }
for standard in gnu++03 c++20; do
    compile -std=$standard -Wold-style-cast -o classes
    ./classes
done
for wrong in 'g_upgrade_Gear(1, gear, body, &gear)' 'g_upgrade_Gear(1, body, gear, &body)' \
    'g_migrate_v1_Body(gear, &body)'; do
    exits 1 compile -std=c++03 -fsyntax-only "-DWRONG=$wrong"
    has err accept
done
