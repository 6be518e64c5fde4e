/* The limit on work. A few bytes of lists, loops or shared frames can request millions of draws
 * that each fill the screen, so every expensive operation is charged before it runs.
 *
 * The unit is a pixel drawn, copied or loaded. Other costs are estimates, and depend on neither the
 * thread count nor the instruction set. */
#ifndef BASE_WORK_BUDGET_H
#define BASE_WORK_BUDGET_H

#include <inttypes.h>

#include "base/logger.h"

#ifdef GOLDPIPE_FUZZING /* long runs would time out */
#define WORK_LIMIT (UINT64_C(1) << 21)
#define WORK_PER_BYTE 1
#else
#define WORK_LIMIT (UINT64_C(1) << 29) /* per frame. A game's frame costs a few million */
#define WORK_PER_BYTE 1024             /* of that frame's commands, in a capture */
#endif

enum {
    WORK_PER_VERTEX = 16,
    WORK_PER_COMMAND = 16,
    WORK_PER_DRAW = 128, /* including the state that it may decode */
};

struct work_budget {
    uint64_t spent;
    uint64_t limit; /* 0, for no limit, except from work_budget_begin to work_budget_end */
};

static inline void work_budget_begin(struct work_budget *budget)
{
    *budget = (struct work_budget){.limit = WORK_LIMIT};
}

static inline void work_budget_end(struct work_budget *budget)
{
    budget->limit = 0;
}

static inline void work_budget_extend(struct work_budget *budget, size_t command_byte_count)
{
    budget->limit += (uint64_t)command_byte_count * WORK_PER_BYTE;
}

static inline enum goldpipe_status work_budget_spend(struct work_budget *budget,
                                                     struct logger *logger, uint64_t cost)
{
    budget->spent += cost;
    if (budget->spent <= budget->limit || budget->limit == 0)
        return GOLDPIPE_OK;
    return log_failure(
        logger, GOLDPIPE_LIMIT,
        "the frame asks for more work than the limit of %" PRIu64
        " pixels drawn, copied or loaded; does it repeat a list or a loop by mistake?",
        budget->limit);
}

#endif
