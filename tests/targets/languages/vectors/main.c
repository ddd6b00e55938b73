/* make_vectors CASE ROOT: writes the files layout.yaml, requests and expected.
 * make_vectors --list: prints the usual cases. Those with a number take any other as a seed.
 * The case full-SEED has 1,024 properties, and is too slow to be a usual one. */
#include "vectors.h"

void print_bytes(FILE *out, const uint8_t *bytes, size_t size)
{
    fputs(size ? "" : "-", out);
    for (size_t i = 0; i < size; i++) {
        fprintf(out, "%02x", bytes[i]);
    }
}

static void make(Case *test, const char *name, const char *root)
{
    const char *dash = strchr(name, '-');
    unsigned seed = dash ? (unsigned)strtoul(dash + 1, NULL, 10) : 0;
    test->random = (Random){seed};
    if (strstr(name, "records-") == name) {
        make_records(test, seed);
    } else if (strstr(name, "tree-") == name) {
        wire_random_tree(&test->tree, seed);
        make_tree(test);
    } else if (strstr(name, "full-") == name) {
        wire_full_tree(&test->tree, seed);
        make_tree(test);
    } else if (strcmp(name, "names") == 0) {
        make_names(test);
    } else if (strcmp(name, "edges") == 0) {
        make_edges(test);
    } else {
        CHECK_TEXT(name, "ryzom");
        make_ryzom(test, root);
    }
}

int main(int argc, char **argv)
{
    static Case test;
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        puts("ryzom\nedges\nrecords-1000\nnames\ntree-2\ntree-4");
        return 0;
    }
    CHECK_EQUAL(argc, 3);
    test.schema = fopen("layout.yaml", "w");
    test.requests = fopen("requests", "w");
    test.expected = fopen("expected", "w");
    CHECK(test.schema && test.requests && test.expected);
    make(&test, argv[1], argv[2]);
    ask_about_records(&test);
    ask_about_properties(&test);
    CHECK(fclose(test.schema) == 0 && fclose(test.requests) == 0 && fclose(test.expected) == 0);
    return 0;
}
