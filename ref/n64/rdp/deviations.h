/* The palette and fill deviations of rules/rdp.def, as rewrites of a decoded mode. */
#ifndef N64_RDP_DEVIATIONS_H
#define N64_RDP_DEVIATIONS_H

#include "n64/rdp/mode.h"

#define RDP_CACHED_TEXTURES 256

/* Models a backend's texture cache: the palette state of each texture's first draw. Textures
 * beyond RDP_CACHED_TEXTURES are not cached. */
struct rdp_texture_cache {
    uint32_t count;
    struct rdp_cached_texture *textures; /* allocated on first use */
};

enum goldpipe_status rdp_apply_deviations(struct env *env, struct rdp_texture_cache *cache,
                                          const struct tmem *tmem, const struct tmem_log *log,
                                          struct rdp_mode *mode);
void rdp_texture_cache_free(struct rdp_texture_cache *cache);

#endif
