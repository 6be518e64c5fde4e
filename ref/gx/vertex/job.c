#include "gx/vertex/job.h"

#include <stdlib.h>
#include <string.h>

#include "gx/vertex/mesh.h"

/* Odd, so that multiplication by it is a bijection. */
#define HASH_FACTOR UINT64_C(0x9e3779b97f4a7c15)

struct gx_workspace *gx_workspace_create(struct gx_pixel_pipeline *pixel_pipeline, uint32_t worker,
                                         enum goldpipe_isa isa)
{
    /* Zero-initialized, since the padding lanes read the arrays too. */
    char *allocation = calloc(1, sizeof(struct gx_workspace) + _Alignof(struct gx_workspace));
    if (allocation == NULL)
        return NULL;
    struct gx_workspace *workspace = align_up(allocation, _Alignof(struct gx_workspace));

    workspace->allocation = allocation;
    workspace->pixel_pipeline = pixel_pipeline;
    workspace->worker = worker;
    workspace->isa = isa;
    return workspace;
}

void gx_workspace_destroy(struct gx_workspace *workspace)
{
    if (workspace != NULL)
        free(workspace->allocation);
}

/* Vertices of up to 8 bytes have equal hashes only if they are equal. */
static uint64_t hash_vertex(const uint8_t *vertex, uint32_t size)
{
    uint64_t hash = 0;
    for (; size > 8; size -= 8, vertex += 8)
        hash = (hash ^ hash >> 32 ^ load_be64(vertex)) * HASH_FACTOR;
    return (hash ^ hash >> 32 ^ load_be64(vertex) >> (64 - 8 * size)) * HASH_FACTOR;
}

/* Deduplicates the job's vertices, so that each is transformed once. A duplicate that was
 * evicted from the hash table is transformed again. Returns the number of distinct vertices. */
static uint32_t deduplicate_vertices(struct gx_workspace *workspace)
{
    const struct gx_job *job = workspace->job;
    const uint32_t size = job->state->layout.size;
    uint32_t distinct_count = 0;

    for (uint32_t vertex_index = 0; vertex_index < job->vertex_count; vertex_index++) {
        const uint8_t *vertex = job->vertices + vertex_index * size;
        const uint64_t hash = hash_vertex(vertex, size);
        uint16_t *entry = &workspace->hash_table[hash >> (64 - GX_HASH_BITS)]; /* may be stale */

        if (*entry >= distinct_count || workspace->hashes[*entry] != hash ||
            (size > 8 && memcmp(vertex, job->vertices + workspace->first_job_index[*entry] * size,
                                size) != 0)) {
            workspace->hashes[distinct_count] = hash;
            workspace->first_job_index[distinct_count] = (uint16_t)vertex_index;
            *entry = (uint16_t)distinct_count++;
        }
        workspace->mesh_index[vertex_index] = *entry;
    }
    return distinct_count;
}

void gx_job_run(struct gx_workspace *workspace, const struct gx_job *job, uint32_t number)
{
    const enum goldpipe_view view = job->env != NULL ? job->env->trace->view : GOLDPIPE_VIEW_NONE;
    struct gx_vertex_batch *batch = &workspace->batch;
    struct gx_job_mesh *mesh = &workspace->mesh;

    workspace->job = job;
    workspace->job_number = number;
    workspace->triangle_number = job->first_triangle;
    mesh->has_views = view == GOLDPIPE_VIEW_BUMP_OFFSET || view == GOLDPIPE_VIEW_HANDEDNESS;
    mesh->input_vertex_count = deduplicate_vertices(workspace);

    for (mesh->vertex_count = 0; mesh->vertex_count < mesh->input_vertex_count;) {
        const uint16_t *vertex_indices = &workspace->first_job_index[mesh->vertex_count];
        batch->count = (int)min_u32(mesh->input_vertex_count - mesh->vertex_count, GX_VERTEX_LANES);
        FOR_EACH_LIVE_LANE(i, batch->count)
            batch->vertex[i] = job->vertices + vertex_indices[i] * job->state->layout.size;
        SELECT_STAGE(workspace->isa, gx_process_vertices)(job->state, batch);
        gx_mesh_add_batch(workspace);
    }

    for (uint32_t r = 0, first = 0; r < job->run_count; first += job->runs[r++].count)
        gx_assemble_primitives(workspace, job->runs[r], first);
    gx_mesh_flush(workspace);
}
