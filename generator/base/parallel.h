/* Numbered tasks on several threads, whose results are still taken in order. */
#ifndef LAYOUTC_BASE_PARALLEL_H
#define LAYOUTC_BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

#define THREADS_VARIABLE "LAYOUTC_THREADS"

enum {
    MOST_THREADS = 8,
    CACHE_LINE = 64 /* what two threads write should lie this far apart */
};

/* From 1 to MOST_THREADS: what THREADS_VARIABLE says, or else one for each processor. */
unsigned parallel_threads(void);

/* False if THREADS_VARIABLE holds something other than a number from 1 up. */
bool parallel_setting_is_valid(void);

typedef struct {
    struct Line *line;
    size_t task;
    unsigned thread; /* from 0; it runs one task at a time */
} Turn;

typedef void Task(void *context, Turn *turn);

/* Runs `count` tasks on up to `threads` threads, of which the caller is one. */
void parallel_run(size_t count, unsigned threads, Task *task, void *context);

/* Waits until all earlier tasks have ended. From then on, no other task is past this call. */
void turn_await(const Turn *turn);

/* Drops the tasks that have not started. */
void turn_cancel_rest(const Turn *turn);

#endif
