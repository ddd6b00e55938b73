/* A stand-in for the macros that the send rules call, in a world where every value has changed. */
#ifndef LAYOUTC_TESTS_NEL_PRIORITIZER_H
#define LAYOUTC_TESTS_NEL_PRIORITIZER_H

#include "ryzom_nel_rules.h"
#include "server.h"

namespace CLFECOMMON
{
enum Verdict {
    UNDECIDED,
    WITHHELD,
    SENT
};

/* One arbitration. The rules expand inside its functions, where its name finds its context. */
struct TVPNodeServer {
    struct {
        TCoord DistanceCE;
    } PrioContext;
    TVPNodeBase *root;
    Verdict verdicts[NB_VISUAL_PROPERTIES];

    TVPNodeBase *origin(TPropIndex index) const
    {
        return index <= LAST_CONTINUOUS_PROPERTY ? root : root->VPB->VPB;
    }

    /* Also checks that the property's getter has led to its leaf. */
    void decide(const TVPNodeBase *node, TPropIndex index, bool is_sent)
    {
        CHECK(node && !node->VPA);
        CHECK_EQUAL(node->PropIndex, index);
        verdicts[index] = is_sent ? SENT : WITHHELD;
    }

#define DECIDE(name, is_sent) \
    decide(origin(PROPERTY_##name)->get##name##node(), PROPERTY_##name, is_sent)
#define arbitrateNeverSendProperty(name) DECIDE(name, false)
#define arbitrateDiscreetProperty(entry, name) DECIDE(name, IS_WITHIN(THRESHOLD_##name))
#define arbitrateDiscreetPropertyWithoutThreshold(entry, name) DECIDE(name, true)
#define arbitrateTargetList(entry, name) DECIDE(name, true)
#define DEFINE_KIND(kind)        \
    void arbitrate##kind()       \
    {                            \
        ARBITRATE_##kind(entry); \
        arbitrateOwn();          \
        RESTRICT_##kind();       \
    }

    /* The server's own test for a changed angle applies that property's threshold. */
    void arbitrateOwn()
    {
        arbitrateDiscreetProperty(entry, ORIENTATION);
    }

    DEFINE_KIND(PLAYER)
    DEFINE_KIND(SELF)
    DEFINE_KIND(NPC)
    DEFINE_KIND(CREATURE)
    DEFINE_KIND(FORAGE_SOURCE)
};
} // namespace CLFECOMMON

#endif
