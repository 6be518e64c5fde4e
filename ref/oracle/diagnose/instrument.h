/* An instrument intercepts the draws of one render. It visits the registers that each draw reads,
 * to collect their features or to mutate them for that draw, and it can skip draws. */
#ifndef ORACLE_DIAGNOSE_INSTRUMENT_H
#define ORACLE_DIAGNOSE_INSTRUMENT_H

#include "oracle/diagnose/mutation.h"
#include "oracle/scene/scene.h"

#define NO_DRAW UINT32_MAX
#define MAX_SELECTED_DRAWS 8

/* All zeros selects every draw of every frame. */
struct draw_selection {
    uint32_t first_frame; /* the draws of earlier frames are skipped */
    uint32_t count;       /* if not 0, only these draws of the scene's own frame are drawn */
    uint32_t draws[MAX_SELECTED_DRAWS];
};

struct instrument {
    const struct parameter_table *table;
    struct draw_selection selection;
    struct mutation mutation;

    /* If set, it receives the features of the scene's own frame, and nothing is drawn. `draw` is
     * NO_DRAW for a command that draws nothing itself. */
    void (*add_feature)(void *user, uint32_t feature, uint32_t draw);
    void *user;

    /* Set during the render. */
    uint32_t frame; /* the scene's */
    uint32_t draw;
    bool is_own_frame;
    bool is_invalid; /* the mutation cannot be applied */
};

/* scene_render_frame through the instrument. */
enum goldpipe_status instrument_render(struct instrument *instrument,
                                       const struct goldpipe_scene *scene, struct env *env,
                                       uint32_t outputs, struct goldpipe_frame *frame);

/* An env.command_observer, allocated, for any number of renders. NULL if memory is exhausted. */
void *instrument_create_observer(struct instrument *instrument, const struct goldpipe_scene *scene);

/* For the consoles' interceptors. */

void *gx_create_interceptor(struct instrument *instrument);
void *n64_create_interceptor(struct instrument *instrument);

/* Call before the visits of a draw or command. Returns whether the draw is to be drawn. */
bool instrument_begin_draw(struct instrument *instrument, const struct env *env, uint32_t draw);

/* Whether instrument_visit has any effect for the current draw. */
static inline bool instrument_is_visiting(const struct instrument *instrument, bool is_drawn)
{
    return instrument->add_feature != NULL ? instrument->is_own_frame
                                           : is_drawn && instrument->mutation.kind != MUTATION_NONE;
}

/* Returns the word that the draw is to use. `live_mask` has the bits that can affect the draw. */
uint64_t instrument_visit(struct instrument *instrument, uint32_t register_index, uint64_t word,
                          uint64_t live_mask, uint64_t sibling_word);

#endif
