/* The state of a reduction. A pass edits the script, asks an oracle whether the edits are
 * acceptable, and undoes them if not. The first error or a cancellation makes every oracle answer
 * false, so passes need no status. */
#ifndef ORACLE_REDUCE_REDUCER_H
#define ORACLE_REDUCE_REDUCER_H

#include "oracle/reduce/reduce.h"

struct reducer {
    const struct reduce_config *config;
    struct converter converter;
    enum goldpipe_status status;
    struct reduce_progress progress;
    struct buffer undo_log; /* struct undo_entry */

    /* The smallest script on which the backend is known to fail. */
    struct backend_result failure;
    struct script_text text;
    uint32_t diagnostic_count;
    struct goldpipe_cause cause; /* row_count is 0 unless a diagnosis has named one */

    /* The position in the failure's image of the edited script's pixel (0, 0). */
    uint32_t origin_x, origin_y;
    struct goldpipe_rect window; /* for reducer_keeps_window */
};

/* Each saves the old value in the undo log. */
void reducer_set_bytes(struct reducer *reducer, void *field, const void *value, size_t size);
static inline void reducer_set(struct reducer *reducer, uint32_t *field, uint32_t value)
{
    reducer_set_bytes(reducer, field, &value, sizeof value);
}
/* Undoes the edits since undo_log.size was `mark`. */
void reducer_undo(struct reducer *reducer, size_t mark);

typedef bool reducer_oracle(struct reducer *reducer);

/* Whether goldpipe renders the pixels of `window` as before. It does not run the backend. */
bool reducer_keeps_window(struct reducer *reducer);
/* Whether the backend fails in the same way. If so, the script becomes the saved result. */
bool reducer_keeps_failure(struct reducer *reducer);

/* Keeps the edits since `mark` if there are any and `oracle` accepts them. */
bool reducer_try(struct reducer *reducer, size_t mark, reducer_oracle *oracle);

static inline bool reducer_is_stopped(const struct reducer *reducer)
{
    return reducer->status != GOLDPIPE_OK || *reducer->config->backend.is_canceled;
}

/* Writes the current script, with the expectations that follow from `failure`. */
enum goldpipe_status reducer_save(struct reducer *reducer);
/* The wrong pixel with the most wrong neighbors, with `radius` pixels around it. */
struct goldpipe_rect reducer_find_focus(const struct reducer *reducer, uint32_t radius);

/* passes.c */
void reducer_run_passes(struct reducer *reducer);
/* geometry.c: gives a GX draw a synthetic position for each vertex. */
void reducer_replace_positions(struct reducer *reducer, struct operation *operation,
                               bool is_mirrored);

#endif
