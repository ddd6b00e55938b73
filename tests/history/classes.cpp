// Built by classes.sh, with the headers that it generates.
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
