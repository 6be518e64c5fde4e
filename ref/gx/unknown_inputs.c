#include "gx/unknown_inputs.h"

#include "base/env.h"

void gx_set_word_origin(struct gx_unknown_xf *xf, uint32_t address, enum gx_word_origin origin,
                        uint32_t source_address)
{
    if (address >= GX_XF_MEMORY_END)
        return;
    xf->count -= xf->origins[address] != GX_WORD_KNOWN;
    xf->count += origin != GX_WORD_KNOWN;
    xf->origins[address] = origin;
    xf->source_addresses[address] = source_address;
}

static uint32_t find_max_index(struct gx_input input, const uint8_t *vertices, uint32_t vertex_size,
                               uint32_t count)
{
    uint32_t max_index = 0;
    for (const uint8_t *end = vertices + count * vertex_size; vertices < end;
         vertices += vertex_size)
        max_index = max_u32(max_index, gx_read_input_index(&input, vertices));
    return max_index;
}

/* The slow path: a log may supply only the elements that are in use. */
static void check_each_element(const struct gx_memory *memory, const struct gx_layout *layout,
                               int id, struct gx_draw_inputs *inputs)
{
    const struct gx_input *input = &layout->input[id];

    for (uint32_t v = 0; v < inputs->vertex_count; v++) {
        const uint32_t index = gx_read_input_index(input, inputs->vertices + v * layout->size);
        const uint32_t offset = index * input->stride;
        if (bit(inputs->outside, id) ? offset + input->size > input->available_size
                                     : gx_memory_count_supplied(memory, input->address + offset,
                                                                input->size) < input->size) {
            inputs->missing |= 1U << id;
            inputs->missing_indices[id] = index;
            return;
        }
    }
}

void gx_find_missing_elements(const struct gx_memory *memory, struct gx_layout *layout,
                              struct gx_draw_inputs *inputs)
{
    for (uint32_t remaining = layout->may_overrun; remaining != 0; remaining &= remaining - 1) {
        const int id = __builtin_ctz(remaining);
        struct gx_input *input = &layout->input[id];
        const uint32_t end =
            find_max_index(*input, inputs->vertices, layout->size, inputs->vertex_count) *
                input->stride +
            input->size;

        if (end <= input->supplied_size)
            continue;
        if (end > input->available_size)
            inputs->outside |= 1U << id;
        else
            input->supplied_size += gx_memory_count_supplied(
                memory, input->address + input->supplied_size, end - input->supplied_size);
        if (end > input->supplied_size)
            check_each_element(memory, layout, id, inputs);
    }
}

void gx_redirect_arrays(struct gx_layout *layout, uint32_t outside)
{
    static const uint8_t zeros[3 * sizeof(f32)];

    for (; outside != 0; outside &= outside - 1) {
        layout->input[__builtin_ctz(outside)].base = zeros;
        layout->input[__builtin_ctz(outside)].stride = 0;
    }
}

static enum goldpipe_status report_element(struct env *env, const struct gx_input *input,
                                           const struct gx_draw_inputs *inputs, int id)
{
    const uint32_t index = inputs->missing_indices[id];
    const uint32_t address = input->address + index * input->stride;

    if (bit(inputs->outside, id))
        return env_report_undefined(env,
                                    "draw %u is undefined: index %u of the array at CP 0x%02x "
                                    "(ARRAY_BASE) is outside memory, at 0x%08x",
                                    inputs->draw, index, GX_CP_ARRAY_BASE + input->array, address);
    return env_report_undefined(
        env,
        "draw %u is undefined: the log never supplied the memory at 0x%08x, "
        "index %u of the array at CP 0x%02x (ARRAY_BASE)",
        inputs->draw, address, index, GX_CP_ARRAY_BASE + input->array);
}

static enum goldpipe_status report_absent_color(struct env *env, uint32_t draw, uint32_t colors)
{
    if (bit(colors, GX_IN_COLOR0))
        return env_report_undefined(env,
                                    "draw %u is undefined: channel 0 reads a vertex colour that "
                                    "the vertex lacks, and fewer "
                                    "than 16 earlier vertices had one to inherit; white is drawn",
                                    draw);
    return env_report_undefined(
        env, "draw %u is undefined: channel 1 reads a second vertex colour that the vertex lacks",
        draw);
}

/* A search of the XF memory that a draw reads. */
struct word_search {
    const struct gx_unknown_xf *xf;
    enum gx_unknown_extent extent;
    uint32_t address; /* of the first unknown word, if any */
};

static void search_words(struct word_search *search, uint32_t first, uint32_t count,
                         enum gx_unknown_extent extent)
{
    for (uint32_t address = first; address < first + count && search->extent < extent; address++)
        if (search->xf->origins[address] != GX_WORD_KNOWN)
            *search = (struct word_search){search->xf, extent, address};
}

/* Bit n is set if matrix slot `slot` selects row n for one of the draw's vertices. */
static uint64_t collect_first_rows(const struct gx_vertex_state *state,
                                   const struct gx_draw_inputs *inputs, uint32_t slot)
{
    const struct gx_layout *layout = &state->layout;
    const int offset = __builtin_popcount(layout->matrix_indices & ((1U << slot) - 1));
    uint64_t rows = 0;

    if (!bit(layout->matrix_indices, (int)slot))
        return UINT64_C(1) << state->rows.row[slot] % GX_XF_MATRIX_ROWS;
    for (uint32_t v = 0; v < inputs->vertex_count; v++)
        rows |= UINT64_C(1) << (inputs->vertices + v * layout->size)[offset] % GX_XF_MATRIX_ROWS;
    return rows;
}

/* Searches the matrices of `row_count` rows at `first_rows`, in the region at `base`. */
static void search_matrices(struct word_search *search, enum gx_xf_address base,
                            uint64_t first_rows, uint32_t row_count, enum gx_unknown_extent extent)
{
    const uint32_t width = base == GX_XF_NORMAL_MATRICES ? 3 : 4;
    const uint32_t height = base == GX_XF_NORMAL_MATRICES ? GX_XF_NORMAL_ROWS : GX_XF_MATRIX_ROWS;

    for (; first_rows != 0; first_rows &= first_rows - 1)
        for (uint32_t row = 0; row < row_count; row++)
            search_words(search,
                         base + width * (((uint32_t)__builtin_ctzll(first_rows) + row) % height),
                         width, extent);
}

static void search_used_words(struct word_search *search, const struct gx_vertex_state *state,
                              const struct gx_draw_inputs *inputs)
{
    const uint64_t position_rows = collect_first_rows(state, inputs, 0);

    search_matrices(search, GX_XF_MATRICES, position_rows, 3, GX_GEOMETRY_UNKNOWN);
    if (state->used.normal || state->used.basis)
        search_matrices(search, GX_XF_NORMAL_MATRICES, position_rows, 3, GX_COLORS_UNKNOWN);
    for (uint32_t n = 0; n < GX_XF_LIGHT_COUNT; n++)
        if (bit(state->used.lights, (int)n))
            search_words(search, GX_XF_LIGHTS + GX_LIGHT_WORDS * n + GX_LIGHT_COLOR,
                         GX_LIGHT_WORDS - GX_LIGHT_COLOR, GX_COLORS_UNKNOWN);
    for (uint32_t n = 0; n < GX_COORDS; n++) {
        const struct gx_regular_texgen *texgen = &state->texgen[n].regular;
        if (!bit(state->used.coords, (int)n) || state->texgen[n].type != GX_TEXGEN_REGULAR)
            continue;
        search_matrices(search, GX_XF_MATRICES, collect_first_rows(state, inputs, 1 + n),
                        texgen->stq ? 3 : 2, GX_COLORS_UNKNOWN);
        if (texgen->post)
            search_matrices(search, GX_XF_POST_MATRICES, UINT64_C(1) << texgen->post_row, 3,
                            GX_COLORS_UNKNOWN);
    }
}

enum goldpipe_status gx_report_unknown_inputs(struct env *env, const struct gx_vertex_state *state,
                                              const struct gx_layout *layout,
                                              const struct gx_unknown_xf *xf,
                                              const struct gx_draw_inputs *inputs,
                                              enum gx_unknown_extent *extent)
{
    const uint32_t missing = inputs->missing & state->used.inputs;
    const uint32_t colors = gx_get_undefined_colors(state);
    struct word_search search = {xf};

    if (xf->count > 0)
        search_used_words(&search, state, inputs);
    *extent = search.extent;
    if (bit(missing, GX_IN_POSITION))
        *extent = GX_GEOMETRY_UNKNOWN;
    else if (*extent == GX_NOTHING_UNKNOWN && (missing | colors) != 0)
        *extent = GX_COLORS_UNKNOWN;

    if (missing != 0)
        TRY(report_element(env, &layout->input[__builtin_ctz(missing)], inputs,
                           __builtin_ctz(missing)));
    if (colors != 0)
        TRY(report_absent_color(env, inputs->draw, colors));
    if (search.extent == GX_NOTHING_UNKNOWN || xf->origins[search.address] != GX_WORD_NOT_SUPPLIED)
        return GOLDPIPE_OK;
    return env_report_undefined(
        env,
        "draw %u is undefined: the log never supplied the memory at 0x%08x, "
        "which an indexed load copied to XF 0x%04x",
        inputs->draw, xf->source_addresses[search.address], search.address);
}
