/* Runs the output of target `nel`, and prints its tree, then a row for each index: text, short
 * text, registered width, threshold, mirror name and type, and for each kind the distance from
 * which a change is no longer sent. */
#include "prioritizer.h"

using namespace CLFECOMMON;

typedef void (TVPNodeServer::*Kind)();

static const TCoord FARTHEST = 0x7fffffff;
static TVPNodeBase root;

static bool is_sent(TPropIndex index, Kind kind, TCoord distance)
{
    TVPNodeServer server = {{distance}, &root, {UNDECIDED}};
    (server.*kind)();
    CHECK(index < FIRST_DISCREET_PROPINDEX || server.verdicts[index] != UNDECIDED);
    return server.verdicts[index] != WITHHELD;
}

static TCoord first_distance_not_sent(TPropIndex index, Kind kind)
{
    TCoord near = 0;
    TCoord far = FARTHEST;
    while (far - near > 1) {
        TCoord middle = near + (far - near) / 2;
        (is_sent(index, kind, middle) ? near : far) = middle;
    }
    return far;
}

static void print_rule(TPropIndex index, Kind kind)
{
    if (!is_sent(index, kind, 0)) {
        printf(",never");
    } else if (is_sent(index, kind, FARTHEST)) {
        printf(",always");
    } else {
        printf(",%d", first_distance_not_sent(index, kind));
    }
}

static void print_rules(TPropIndex index)
{
    print_rule(index, &TVPNodeServer::arbitratePLAYER);
    print_rule(index, &TVPNodeServer::arbitrateSELF);
    print_rule(index, &TVPNodeServer::arbitrateNPC);
    print_rule(index, &TVPNodeServer::arbitrateCREATURE);
    print_rule(index, &TVPNodeServer::arbitrateFORAGE_SOURCE);
}

static void print_tree(const TVPNodeBase *node)
{
    if (!node->VPA) {
        printf("%d", node->PropIndex);
        return;
    }
    printf("[");
    print_tree(node->VPA);
    printf(",");
    print_tree(node->VPB);
    printf("]");
}

#define QUOTE(text) #text
#define EXPAND_AND_QUOTE(text) QUOTE(text)

/* For each index, "NAME,TYPE" as bound to a dataset. */
static std::vector<std::string> bind_mirrors()
{
    CMirroredDataSet dataset;
    bindVisualProperties(dataset);
    std::vector<std::string> mirrors(NB_VISUAL_PROPERTIES, ",");
#define DESCRIBE(name, text)   \
    mirrors[PROPERTY_##name] = \
        dataset.names.at(DSProperty##name) + "," EXPAND_AND_QUOTE(TYPE_##name);
    FOR_EACH_VISUAL_MIRROR_PROPERTY(DESCRIBE)
    return mirrors;
}

int main()
{
    CHECK_EQUAL(root.buildTree(), NB_VISUAL_PROPERTIES);
    print_tree(&root);
    puts("");

    static CActionSint64 action;
    static TCoord thresholds[NB_VISUAL_PROPERTIES];
    action.registerNumericPropertiesRyzom();
    initThresholdTable(thresholds);
    std::vector<std::string> mirrors = bind_mirrors();
    for (uint row = 0; row < NB_VISUAL_PROPERTIES; row++) {
        TPropIndex index = static_cast<TPropIndex>(row);
        printf("%u,%s,%s,%u,%d,%s", row, getPropText(index), getPropShortText(index),
               action.widths[index], thresholds[index], mirrors[index].c_str());
        if (thresholds[index]) {
            print_rules(index);
        }
        puts("");
    }
    return 0;
}
