#include "base/os.h"
#include "cli/cli.h"

int main(int argc, char **argv)
{
    os_start();
    return (int)cli_main((size_t)argc - 1, (const char *const *)argv + 1);
}
