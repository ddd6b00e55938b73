/* Stand-ins for the Ryzom classes that hold the generated fragments. For one file of a program. */
#ifndef LAYOUTC_TESTS_NEL_SERVER_H
#define LAYOUTC_TESTS_NEL_SERVER_H

#include "ryzom_nel_properties.h"
#include "support/test.h"

#include <string>
#include <vector>

namespace CLFECOMMON
{
struct TVPNodeBase {
    TVPNodeBase *VPA;
    TVPNodeBase *VPB;
    TPropIndex PropIndex;

    void makeChildren()
    {
        static TVPNodeBase nodes[2 * NB_VISUAL_PROPERTIES];
        static uint used;
        CHECK(!VPA && used < 2 * NB_VISUAL_PROPERTIES);
        VPA = &nodes[used++];
        VPB = &nodes[used++];
    }

#include "ryzom_nel_tree.inl"
};

struct CActionSint64 {
    uint widths[NB_VISUAL_PROPERTIES];

    void registerNumericPropertiesRyzom();

    void registerNumericProperty(TPropIndex index, uint bits)
    {
        CHECK_EQUAL(widths[index], 0);
        widths[index] = bits;
    }
};

#include "ryzom_nel_registration.inl"
} // namespace CLFECOMMON

typedef size_t TPropertyIndex;
const TPropertyIndex INVALID_PROPERTY_INDEX = 0xffff;

struct CMirroredDataSet {
    std::vector<std::string> names;

    TPropertyIndex getPropertyIndex(const char *name)
    {
        names.push_back(name);
        return names.size() - 1;
    }
};

#define nlverify CHECK
#include "ryzom_nel_mirror.h"
#include "ryzom_nel_mirror.inl"

#endif
