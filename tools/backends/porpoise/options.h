/* How the C export must be compiled for libPorpoise. Give this to the compiler with -include. */

#define GOLDPIPE_SKIP_gx_copy_filter_rows         /* it has no GX_CLAMP_NONE */
#define GOLDPIPE_SKIP_gx_texture_preloaded_levels /* no GXInitTexObjFilter */
#define GOLDPIPE_SKIP_gx_tlut_renamed             /* no GXInitTexObjTlut */
