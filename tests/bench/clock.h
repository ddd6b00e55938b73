#ifndef LAYOUTC_BENCH_CLOCK_H
#define LAYOUTC_BENCH_CLOCK_H

#include <time.h>

static inline double clock_nanoseconds(void)
{
    static time_t first; /* subtracted, so that a double keeps every nanosecond */
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    first = first ? first : now.tv_sec;
    return (double)(now.tv_sec - first) * 1e9 + (double)now.tv_nsec;
}

/* `best` starts as 0, for no time yet. */
static inline void keep_best(double *best, double time)
{
    *best = *best > 0 && *best < time ? *best : time;
}

#endif
