/* measure COMMAND...: runs it silently, and prints its microseconds, peak KiB and exit status. */
#include "bench/clock.h"
#include "support/test.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    CHECK(argc > 1);
    double start = clock_nanoseconds();
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        int nowhere = open("/dev/null", O_WRONLY);
        CHECK(nowhere >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0 &&
              dup2(nowhere, STDERR_FILENO) >= 0);
        execvp(argv[1], argv + 1);
        _exit(127);
    }
    int status;
    struct rusage usage;
    CHECK(wait4(child, &status, 0, &usage) == child && WIFEXITED(status));
    printf("%.0f %ld %d\n", (clock_nanoseconds() - start) / 1e3, usage.ru_maxrss,
           WEXITSTATUS(status));
    return 0;
}
