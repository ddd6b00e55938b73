#include "base/parallel.h"

#include "base/number.h"
#include "base/os.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    STACK_BYTES = 8 << 20 /* as a main thread has, for templates that nest deeply */
};

typedef struct Line {
    Task *task;
    void *context;
    size_t count;
    atomic_size_t started;
    size_t ended;
    pthread_mutex_t lock; /* of `ended` */
    pthread_cond_t moved;
} Line;

/* What the variable asks for, or 0 if that is no number. */
static uint64_t wanted_threads(void)
{
    const char *setting = getenv(THREADS_VARIABLE);
    Int number;
    if (!setting || !*setting) {
        return os_processors();
    }
    return int_parse(setting, &number) == PARSE_OK && !number.negative ? number.bits : 0;
}

unsigned parallel_threads(void)
{
    uint64_t wanted = wanted_threads();
    return wanted ? (unsigned)LEAST(wanted, MOST_THREADS) : 1;
}

bool parallel_setting_is_valid(void)
{
    return !getenv(THREADS_VARIABLE) || wanted_threads();
}

void turn_await(const Turn *turn)
{
    Line *line = turn->line;
    pthread_mutex_lock(&line->lock);
    while (line->ended != turn->task) {
        pthread_cond_wait(&line->moved, &line->lock);
    }
    pthread_mutex_unlock(&line->lock);
}

void turn_cancel_rest(const Turn *turn)
{
    atomic_store(&turn->line->started, turn->line->count);
}

static void *work(void *start)
{
    Turn turn = *(const Turn *)start;
    Line *line = turn.line;
    while ((turn.task = atomic_fetch_add(&line->started, 1)) < line->count) {
        line->task(line->context, &turn);
        turn_await(&turn);
        pthread_mutex_lock(&line->lock);
        line->ended++;
        pthread_mutex_unlock(&line->lock);
        pthread_cond_broadcast(&line->moved);
    }
    return NULL;
}

void parallel_run(size_t count, unsigned threads, Task *task, void *context)
{
    Line line = {.task = task, .context = context, .count = count};
    pthread_mutex_init(&line.lock, NULL);
    pthread_cond_init(&line.moved, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    os_expect_threads();

    /* A thread that the system refuses leaves its tasks to the others. */
    pthread_t handles[MOST_THREADS];
    Turn starts[MOST_THREADS] = {{.line = &line}};
    unsigned running = 1;
    for (; running < threads && running < count; running++) {
        starts[running] = (Turn){.line = &line, .thread = running};
        if (pthread_create(&handles[running], &attributes, work, &starts[running]) != 0) {
            break;
        }
    }
    work(&starts[0]);
    while (--running) {
        pthread_join(handles[running], NULL);
    }
    pthread_attr_destroy(&attributes);
    pthread_cond_destroy(&line.moved);
    pthread_mutex_destroy(&line.lock);
}
