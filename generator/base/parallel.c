#include "base/parallel.h"

#include "base/number.h"
#include "base/os.h"

#include <pthread.h>

enum {
    STACK_BYTES = 8 << 20 /* as a main thread has, for templates that nest deeply */
};

typedef struct Line {
    Stage *prepare, *finish;
    void *context;

    pthread_mutex_t lock; /* of all that follows */
    pthread_cond_t has_moved;
    size_t count, started, finished;
    Turn prepared[MOST_TRAYS]; /* by task, round and round; a place without a `line` is empty */
    unsigned free_trays[MOST_TRAYS]; /* a stack, so that few are ever touched */
    unsigned free_count;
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
    while (line->finished != turn->task) {
        pthread_cond_wait(&line->has_moved, &line->lock);
    }
    pthread_mutex_unlock(&line->lock);
}

void turn_cancel_rest(const Turn *turn)
{
    pthread_mutex_lock(&turn->line->lock);
    turn->line->count = turn->line->started;
    pthread_mutex_unlock(&turn->line->lock);
}

static void run_unlocked(Stage *stage, const Turn *turn)
{
    pthread_mutex_unlock(&turn->line->lock);
    stage(turn->line->context, turn);
    pthread_mutex_lock(&turn->line->lock);
}

/* Taking a task from its place keeps other threads from finishing any until this one is done. */
static void finish_prepared(Line *line)
{
    for (Turn *next; (next = &line->prepared[line->finished % MOST_TRAYS])->line;) {
        Turn turn = *next;
        next->line = NULL;
        run_unlocked(line->finish, &turn);
        line->free_trays[line->free_count++] = turn.tray;
        line->finished++;
        pthread_cond_broadcast(&line->has_moved);
    }
}

static void *work(void *start)
{
    Turn turn = *(const Turn *)start;
    Line *line = turn.line;
    pthread_mutex_lock(&line->lock);
    while (line->started < line->count) {
        if (!line->free_count) {
            pthread_cond_wait(&line->has_moved, &line->lock);
            continue;
        }
        turn.task = line->started++;
        turn.tray = line->free_trays[--line->free_count];
        run_unlocked(line->prepare, &turn);
        line->prepared[turn.task % MOST_TRAYS] = turn;
        finish_prepared(line);
    }
    pthread_mutex_unlock(&line->lock);
    return NULL;
}

void parallel_run(size_t count, Stage *prepare, Stage *finish, void *context)
{
    Line line = {prepare, finish, context, .count = count};
    unsigned threads = parallel_threads();
    for (; line.free_count < TRAYS_PER_THREAD * threads; line.free_count++) {
        line.free_trays[line.free_count] = line.free_count;
    }
    pthread_mutex_init(&line.lock, NULL);
    pthread_cond_init(&line.has_moved, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    os_expect_threads();

    /* A thread that the system refuses leaves its tasks to the others. */
    pthread_t handles[MOST_THREADS];
    Turn starts[MOST_THREADS] = {{.line = &line}};
    unsigned running = 1;
    for (; running < LEAST(threads, count); running++) {
        starts[running] = (Turn){.line = &line, .thread = running};
        if (pthread_create(&handles[running], &attributes, work, &starts[running]) != 0) {
            break;
        }
        os_move_away(handles[running]);
    }
    work(&starts[0]);
    while (--running) {
        pthread_join(handles[running], NULL);
    }
    pthread_attr_destroy(&attributes);
    pthread_cond_destroy(&line.has_moved);
    pthread_mutex_destroy(&line.lock);
}
