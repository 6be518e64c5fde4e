/* The visits of N64 commands. */
#ifndef ORACLE_DIAGNOSE_N64_VISITOR_H
#define ORACLE_DIAGNOSE_N64_VISITOR_H

#include "n64/rdp/command_observer.h"
#include "oracle/diagnose/instrument.h"
#include "oracle/diagnose/n64_registers.h"

#define ALL_LIVE UINT64_MAX
/* LIVE(rdp_set_tile, .size = 3): the bits of those fields. */
#define LIVE(name, ...) name##_encode((struct name){__VA_ARGS__})

struct n64_visitor {
    struct n64_command_observer observer; /* first, so that its address is the allocation's */
    struct instrument *instrument;
    const struct f3dex *f3dex; /* while it runs a primitive's command, otherwise NULL */
};

static inline uint64_t n64_visit_word(const struct n64_visitor *visitor,
                                      enum n64_visited_register index, uint64_t word,
                                      uint64_t live_mask)
{
    return instrument_visit(visitor->instrument, index, word, live_mask, word);
}

/* Returns the geometry mode that `f3dex` is to use. */
uint32_t n64_visit_geometry_state(const struct n64_visitor *visitor, const struct f3dex *f3dex);

enum goldpipe_status n64_intercept_list_command(void *user, struct f3dex *f3dex,
                                                enum goldpipe_status (*run)(struct f3dex *));

#endif
