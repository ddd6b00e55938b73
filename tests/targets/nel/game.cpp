/* Runs the masks, the save list and the front end's lists in stand-ins for the game's code, and
 * prints what they did. */
#include "ryzom_nel_fields.h"
#include "ryzom_nel_frontend.h"
#include "ryzom_nel_saved.h"
#include "ryzom_nel_structs.h"
#include "server.h"

#include <map>

using namespace CLFECOMMON;

template <typename Record> struct Mirrored {
    Record value;

    const Record &operator()() const
    {
        return value;
    }
};

/* Saves a character whose every bit is set, and loads that into an empty one. */
struct Character {
    // NOLINTBEGIN(bugprone-reserved-identifier): these are the game's names
    Mirrored<SPropVisualA> _VisualPropertyA;
    Mirrored<SPropVisualB> _VisualPropertyB;
    Mirrored<SPropVisualC> _VisualPropertyC;
    // NOLINTEND(bugprone-reserved-identifier)

    void fill(uint64 word)
    {
        _VisualPropertyA.value = word;
        _VisualPropertyB.value = word;
        _VisualPropertyC.value = word;
    }

#define SET_STRUCT_MEMBER(mirrored, member, to) mirrored.value.member = to
#define PROP2(name, Type, getter, setter)                                     \
    {                                                                         \
        fill(~UINT64_C(0));                                                   \
        Type val = static_cast<Type>(getter);                                 \
        fill(0);                                                              \
        setter;                                                               \
        printf("saved " #name " %" PRIu64 "\n", static_cast<uint64>(getter)); \
    }

#pragma GCC diagnostic ignored "-Wconversion"
    void save_and_load()
    {
        SAVED_VISUAL_FIELDS
    }
};

/* A fill function writes its own name. */
typedef std::string TOutBox;
DECLARE_FILL_FUNCTIONS

#define DEFINE_FILL(name)                        \
    void fill##name(TOutBox &outbox, TPropIndex) \
    {                                            \
        outbox = #name;                          \
    }
FOR_EACH_PLAIN_PROPERTY(DEFINE_FILL)
DEFINE_FILL(SHEET)
DEFINE_FILL(TARGET_LIST)
DEFINE_FILL(MODE)
DEFINE_FILL(VisualPropertyABC)
DEFINE_FILL(RowProperty)

typedef uint32 TDataSetRow;

template <typename Type> struct CMirrorPropValueRO {
    void init(std::vector<TPropertyIndex> &bound, TDataSetRow, TPropertyIndex index)
    {
        bound.push_back(index);
    }
};

enum {
    PSOReadOnly = 1,
    PSONotifyChanges = 2
};

struct FrontEnd {
    std::map<std::string, int> declared;
    std::string mirrors[NB_VISUAL_PROPERTIES];
    void (*FlatVPTree[NB_VISUAL_PROPERTIES])(TOutBox &, TPropIndex);
    DECLARE_VP_MEMBERS

    void declareProperty(const char *name, int options)
    {
        declared[name] = options;
        if (options & PSONotifyChanges) {
            printf("notified of %s\n", name);
        }
    }

    TPropertyIndex mapVisualPropIndex(const char *name, TPropIndex index)
    {
        CHECK(declared[name] & PSOReadOnly);
        mirrors[index] = name;
        return index;
    }

#define SET_FILLFUNC2(name, function) FlatVPTree[PROPERTY_##name] = fill##function

    void start()
    {
        DECLARE_VISUAL_PROPERTIES(*this);
        MAP_VISUAL_PROPERTIES();
        SET_FILL_FUNCTIONS();
        std::vector<TPropertyIndex> bound;
        INIT_VP_MEMBERS(bound, 0);
        size_t next = 0;
        for (TPropIndex index = FIRST_DISCREET_PROPINDEX; index < NB_VISUAL_PROPERTIES; index++) {
            CHECK(mirrors[index].empty() || bound.at(next++) == index);
            TOutBox outbox;
            FlatVPTree[index](outbox, index);
            printf("index %d: %s, filled by %s\n", index, mirrors[index].c_str(), outbox.c_str());
        }
    }
};

int main()
{
    printf("Aura 0x%" PRIx64 ", Link 0x%" PRIx64 ", Stamina 0x%" PRIx64 "\n",
           LAYOUT::VisualFx::Aura::mask(), LAYOUT::VisualFx::Link::mask(),
           LAYOUT::Bars::Stamina::mask());
    Character().save_and_load();

    CMirroredDataSet dataset;
    bindVisualProperties(dataset);
    static FrontEnd front_end;
    front_end.start();
    return 0;
}
