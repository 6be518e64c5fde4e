/* The vertex pipeline: the stages in order. Each writes its own arrays of the batch (batch.h).
 *
 * The path of one texcoord, from the FIFO to triangle setup:
 *   gx/fifo.c     splits the stream into commands
 *   layout.c      finds the attribute's offset, type and array from the VCD and VAT
 *   gx/draw.c     queues the vertex bytes with the decoded state (state.c)
 *   job.c         divides the vertices into batches and calls gx_process_vertices
 *   loader.c      converts the bytes to binary32, in batch->input[GX_IN_TEX0 + k]
 *   texgen.c      computes batch->texgen[n].result = (s, t, q)
 *   mesh.c        copies that to gx_job_mesh.texcoord[n]
 *   assemble.c    forms triangles; clip.c adds vertices, whose texcoords mesh.c interpolates
 *   mesh.c        passes the triangles to gx_pixel_add_triangles (gx/pixel/bands.c)
 * gx/pixel/shade.c lists the rest of the path. */
#include "gx/vertex/batch.h"

void STAGE(gx_process_vertices)(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    gx_load_vertices(state, batch);
    gx_transform_vertices(state, batch);
    gx_deviate_transform_arrays(state, batch);
    gx_light_vertices(state, batch);
    gx_deviate_lighting_arrays(state, batch);

    /* In ascending order, since a bump texgen reads the result of an earlier texgen. */
    for (uint32_t remaining = state->required.coords; remaining != 0; remaining &= remaining - 1) {
        const uint32_t n = (uint32_t)__builtin_ctz(remaining);
        gx_generate_texcoord(state, batch, n);
        gx_deviate_texgen_arrays(state, batch, n);
    }
}
