/* State that a capture's tasks read before they set it. See rdp_enable_inherited_state. */
#ifndef N64_RDP_INHERITED_H
#define N64_RDP_INHERITED_H

#include "n64/rdp/rdp.h"
#include "n64/rdp/usage.h"

#define RDP_TRACKED_IMAGES 64

struct rdp_inherited_state {
    bool is_enabled, has_run_prepass;
    struct rdp_state_source source;
    uint32_t scissor_y; /* the bottom of the assumed scissor, u10.2, or 0 */
    uint64_t reported_registers;

    /* Of the current mode. */
    uint64_t unset_registers;
    bool may_read_unloaded_words;

    /* The addresses of the last color images that were drawn to, as a ring buffer. */
    uint32_t drawn_images[RDP_TRACKED_IMAGES];
    uint32_t drawn_image_count;
};

/* These are called only while rdp->inherited.is_enabled. */

/* After rdp->mode was decoded. If it reads unset registers, reports them and decodes it again. */
enum goldpipe_status rdp_resolve_inherited_mode(struct rdp *rdp);
/* Before a load. */
enum goldpipe_status rdp_resolve_inherited_load(struct rdp *rdp, uint64_t word64);
/* Before and after rdp->pending is drawn. */
void rdp_override_inherited(struct rdp *rdp);
enum goldpipe_status rdp_check_drawn_primitive(struct rdp *rdp);
/* Before `height` rows of the output image are read. */
enum goldpipe_status rdp_check_output_is_drawn(struct rdp *rdp, uint32_t height);

#endif
