/* Renders long lists on several threads. Each takes a batch of items into a buffer of its own, and
 * hands that on when the batch's turn has come. */
#include "base/parallel.h"
#include "template/renderer.h"

enum {
    SAMPLE_BYTES = 16 << 10, /* of output, which show how large a list's items are */
    BATCH_BYTES = DRAINING_CAPACITY * 3 / 4,
    FEWEST_BATCHES = 6 /* that repay starting threads */
};

typedef struct Batches Batches;

typedef struct {
    _Alignas(CACHE_LINE) Renderer renderer;
    Block *block;
    Buffer out;
    Diag diag;
    Turn *turn;
    const Batches *batches;
} Worker;

struct Batches {
    Renderer *owner; /* only the thread whose turn it is may use it */
    Block *block;
    const Loop *loop;
    size_t first, size;
    Worker *workers;
};

static void hand_on(void *context, const char *bytes, size_t size)
{
    const Worker *worker = context;
    turn_await(worker->turn);
    buffer_add(worker->batches->owner->out, bytes, size);
}

static void forget_faults(Worker *worker)
{
    Faults *faults = &worker->renderer.faults;
    worker->diag = (Diag){.arena = &faults->arena};
    worker->renderer.stopped = false;
    faults_start(faults, &worker->diag, faults->tag_count);
}

static void start_worker(Worker *worker)
{
    Renderer *renderer = &worker->renderer;
    worker->out = buffer_draining(&renderer->scratch, hand_on, worker);
    worker->block =
        cookbook_block(&renderer->book, &renderer->scratch, worker->batches->block->first,
                       worker->batches->block->indentation);
    renderer->out = &worker->out;
    forget_faults(worker);
}

static void render_batch(void *context, Turn *turn)
{
    const Batches *batches = context;
    Worker *worker = &batches->workers[turn->thread];
    size_t first = batches->first + turn->task * batches->size;
    size_t end = LEAST(first + batches->size, batches->loop->list->count);
    worker->turn = turn;
    if (!worker->block) {
        start_worker(worker);
    }
    render_items(&worker->renderer, worker->block, batches->loop, first, end);
    buffer_flush(&worker->out);
    if (worker->diag.errors.count) {
        /* The owner meets the same faults, and knows which of them it has reported. */
        render_items(batches->owner, batches->block, batches->loop, first, end);
        forget_faults(worker);
    }
}

static void render_batches(Batches batches, size_t count)
{
    Renderer *owner = batches.owner;
    Worker workers[MOST_THREADS];
    unsigned threads = parallel_threads();
    for (unsigned i = 0; i < threads; i++) {
        workers[i] = (Worker){
            .renderer = {.depth = owner->depth, .faults.tag_count = owner->faults.tag_count},
            .batches = &batches};
    }
    batches.workers = workers;
    parallel_run(count, threads, render_batch, &batches);
    for (unsigned i = 0; i < threads; i++) {
        renderer_free(&workers[i].renderer);
    }
}

static void render_list(Renderer *renderer, Block *block, const Loop *loop)
{
    size_t count = loop->list->count;
    size_t start = buffer_total(renderer->out);
    size_t done = 0;
    size_t written = 0;
    for (; done < count && written < SAMPLE_BYTES; done++) {
        render_items(renderer, block, loop, done, done + 1);
        written = buffer_total(renderer->out) - start;
    }
    /* Items larger than a batch are left to the lists inside them. */
    size_t size = done < count ? BATCH_BYTES * done / written : 0;
    if (!size || (count - done) / size < FEWEST_BATCHES || parallel_threads() == 1) {
        render_items(renderer, block, loop, done, count);
        return;
    }
    renderer->render_list = NULL;
    render_batches((Batches){renderer, block, loop, done, size, NULL},
                   (count - done + size - 1) / size);
    renderer->render_list = render_list;
}

bool template_render_parallel(const Template *template, Value data, Buffer *out, Diag *diag)
{
    return renderer_run(&(Renderer){.out = out, .render_list = render_list}, template, data, diag);
}
