#include "gx/vertex/fixture.h"

#include <math.h>
#include <stdlib.h>

#include "base/bytes.h"

static void open_group(void *user, const char *name, const struct goldpipe_place *location)
{
    struct fixture *fixture = user;
    const size_t used = strlen(fixture->path);
    (void)location;
    (void)snprintf(fixture->path + used, sizeof fixture->path - used, "%s/", name);
}

static void close_group(void *user)
{
    struct fixture *fixture = user;
    size_t end = strlen(fixture->path);
    assert_true(end > 0);
    for (end--; end > 0 && fixture->path[end - 1] != '/';)
        end--;
    fixture->path[end] = '\0';
}

static void record_value(void *user, const struct goldpipe_value *value)
{
    struct fixture *fixture = user;

    buffer_printf(&fixture->trace_text, "%s%s:", fixture->path, value->name);
    for (uint32_t n = 0; n < value->count; n++) {
        const uint32_t word = (uint32_t)value->raw[n];
        float single;
        memcpy(&single, &word, sizeof single);
        buffer_printf(&fixture->trace_text, " %.9g",
                      value->format == GOLDPIPE_BINARY32 ? single + 0.0 : (double)value->raw[n]);
    }
    buffer_printf(&fixture->trace_text, "%s%s\n", value->text != NULL ? " " : "",
                  value->text != NULL ? value->text : "");
}

static void put_pixel_setup(struct fixture *fixture)
{
    for (uint32_t n = 0; n < 4; n++)
        put_bp(fixture, GX_BP_SAMPLE_POSITIONS + n, 0x666666);
    put_bp(fixture, GX_BP_SCISSOR_TOP_LEFT, gx_scissor_encode((struct gx_scissor){342, 342}));
    put_bp(fixture, GX_BP_SCISSOR_BOTTOM_RIGHT, gx_scissor_encode((struct gx_scissor){541, 541}));
    put_bp(fixture, GX_BP_SCISSOR_OFFSET,
           gx_scissor_offset_encode((struct gx_scissor_offset){171, 171}));
    put_bp(fixture, GX_BP_TEV_COLOR, 0x08fffa); /* the raster color */
    put_bp(fixture, GX_BP_TEV_ALPHA, 0x08ffd0);
    put_bp(fixture, GX_BP_TEV_SELECT, 0x4); /* swap table 0 is R, G, B, A */
    put_bp(fixture, GX_BP_TEV_SELECT + 1, 0xe);
    put_bp(fixture, GX_BP_ALPHA_TEST, 0x3f0000);
    put_bp(fixture, GX_BP_BLEND, gx_blend_encode((struct gx_blend){.color_update = true}));
    put_bp(fixture, GX_BP_FIELD_MASK, 3);
    put_bp(fixture, GX_BP_COPY_FILTER_0, 21 << 12 | 22 << 18);
    put_bp(fixture, GX_BP_COPY_FILTER_1, 21);
}

struct fixture *fixture_create(enum goldpipe_subject subject)
{
    static const float identity[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    struct fixture *fixture = calloc(1, sizeof *fixture);

    if (fixture == NULL)
        abort();
    fixture->env = create_test_env(&fixture->diagnostics);
    fixture->trace = (struct goldpipe_trace){subject,
                                             .index = GOLDPIPE_TRACE_ALL,
                                             .open = open_group,
                                             .value = record_value,
                                             .close = close_group,
                                             .user = fixture};
    fixture->env.trace = subject != GOLDPIPE_TRACE_NOTHING ? &fixture->trace : NULL;
    buffer_printf(&fixture->trace_text, "\n");

    put_pixel_setup(fixture);
    put_xf_floats(fixture, GX_XF_MATRICES, identity, 12);
    put_xf_floats(fixture, GX_XF_MATRICES + 4 * IDENTITY_ROW, identity, 12);
    put_xf_floats(fixture, GX_XF_POST_MATRICES + 4 * POST_IDENTITY_ROW, identity, 12);
    put_xf_floats(fixture, GX_XF_NORMAL_MATRICES, FLOATS(1, 0, 0, 0, 1, 0, 0, 0, 1));
    put_xf_floats(fixture, GX_XF_PROJECTION, FLOATS(1, 0, 1, 0, 1, 0));
    put_xf(fixture, GX_XF_PROJECTION_TYPE, 1);
    put_xf(fixture, GX_XF_DUAL_TEXTURE, 1);
    for (uint32_t n = 0; n < GX_COORDS; n++)
        put_xf(fixture, GX_XF_POST_TEXGEN + n, POST_IDENTITY_ROW);
    for (uint32_t n = 0; n < 2 * GX_CHANNELS; n++)
        put_xf(fixture, GX_XF_COLOR_CONTROL + n, 1);
    put_matrix_rows(fixture, (struct gx_matrix_rows){{0, 60, 60, 60, 60, 60, 60, 60, 60}});
    put_viewport(fixture, 0, 0, 100, 100);
    put_counts(fixture, 1, 0, GX_CULLS_NONE);
    put_float_format(fixture, 0, false, 0);
    return fixture;
}

void fixture_destroy(struct fixture *fixture)
{
    goldpipe_gx_destroy(fixture->gx);
    buffer_free(&fixture->stream);
    buffer_free(&fixture->trace_text);
    free(fixture);
}

void fixture_enable_rule(struct fixture *fixture, enum rule rule)
{
    if (rule != NO_RULE)
        goldpipe_rule_set_add(&fixture->env.rules.active, rule);
}

struct goldpipe_gx *fixture_get_context(struct fixture *fixture)
{
    if (fixture->gx == NULL)
        assert_int_equal(gx_create(&fixture->env, GOLDPIPE_GAMECUBE, &fixture->gx), GOLDPIPE_OK);
    return fixture->gx;
}

enum goldpipe_status fixture_run(struct fixture *fixture)
{
    const struct gx_stream stream = {fixture->stream.data, fixture->stream.size};

    fixture->stream.size = 0;
    const enum goldpipe_status status = gx_run_stream(fixture_get_context(fixture), &stream);
    assert_string_equal(fixture->path, ""); /* every group was closed */
    return status;
}

uint32_t fixture_read_pixel(struct fixture *fixture, uint32_t x, uint32_t y)
{
    struct goldpipe_image image;

    assert_int_equal(
        goldpipe_gx_read(fixture->gx, GOLDPIPE_COLOR, &(struct goldpipe_rect){x, y, 1, 1}, &image),
        GOLDPIPE_OK);
    const uint32_t color = load_be32(image.pixels) >> 8;
    goldpipe_image_free(&image);
    return color;
}

uint64_t fixture_hash_image(struct fixture *fixture)
{
    struct goldpipe_image image;
    uint64_t hash = 0;

    assert_int_equal(goldpipe_gx_read(fixture->gx, GOLDPIPE_COLOR,
                                      &(struct goldpipe_rect){0, 0, 200, 200}, &image),
                     GOLDPIPE_OK);
    for (size_t n = 0; n < (size_t)image.width * image.height; n++)
        hash = hash * 1000003 + (load_be32(image.pixels + 4 * n) >> 8);
    goldpipe_image_free(&image);
    return hash;
}

void check_traced(const struct fixture *fixture, const char *name, const float *expected,
                  size_t count)
{
    char key[128];
    (void)snprintf(key, sizeof key, "\n%s:", name);
    char *text = strstr(fixture->trace_text.data, key);
    if (text == NULL) {
        fail_msg("the trace has no %s:%s", name, (const char *)fixture->trace_text.data);
        return;
    }

    text += strlen(key);
    for (size_t n = 0; n < count; n++) {
        const char *start = text;
        const double value = strtod(start, &text);
        if (text == start || !(fabs(value - expected[n]) <= 1e-5 * fmax(1, fabsf(expected[n]))))
            fail_msg("%s: number %d is %g, not %g", name, (int)n, value, expected[n]);
    }
}

uint32_t float_to_bits(float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

void put_bytes(struct fixture *fixture, const uint8_t *bytes, size_t count)
{
    buffer_append(&fixture->stream, bytes, count);
}

void put_word(struct fixture *fixture, uint32_t word)
{
    uint8_t bytes[4];
    store_be32(bytes, word);
    put_bytes(fixture, bytes, sizeof bytes);
}

void put_floats(struct fixture *fixture, const float *values, size_t count)
{
    for (size_t n = 0; n < count; n++)
        put_word(fixture, float_to_bits(values[n]));
}

void put_bp(struct fixture *fixture, uint32_t address, uint32_t value)
{
    put_bytes(fixture, BYTES(GX_OP_LOAD_BP));
    put_word(fixture, gx_bp_command_encode((struct gx_bp_command){value, address}));
}

void put_cp(struct fixture *fixture, uint32_t address, uint32_t value)
{
    put_bytes(fixture, BYTES(GX_OP_LOAD_CP, (uint8_t)address));
    put_word(fixture, value);
}

void put_xf(struct fixture *fixture, uint32_t address, uint32_t value)
{
    put_bytes(fixture, BYTES(GX_OP_LOAD_XF));
    put_word(fixture, address);
    put_word(fixture, value);
}

void put_xf_floats(struct fixture *fixture, uint32_t address, const float *values, size_t count)
{
    put_bytes(fixture, BYTES(GX_OP_LOAD_XF));
    put_word(fixture, gx_xf_load_encode((struct gx_xf_load){address, (uint32_t)count - 1}));
    put_floats(fixture, values, count);
}

void put_draw(struct fixture *fixture, enum gx_primitive primitive, uint32_t count)
{
    const uint32_t opcode =
        GX_OP_DRAW | gx_draw_opcode_encode((struct gx_draw_opcode){0, primitive});
    put_bytes(fixture, BYTES((uint8_t)opcode, (uint8_t)(count >> 8), (uint8_t)count));
}

void put_viewport(struct fixture *fixture, float x, float y, float width, float height)
{
    put_xf_floats(fixture, GX_XF_VIEWPORT,
                  FLOATS(width / 2, -height / 2, 16777215, x + width / 2 + 342,
                         y + height / 2 + 342, 16777215));
}

void put_counts(struct fixture *fixture, uint32_t channels, uint32_t texgens, enum gx_cull cull)
{
    put_xf(fixture, GX_XF_CHANNEL_COUNT, channels);
    put_xf(fixture, GX_XF_TEXGEN_COUNT, texgens);
    put_bp(fixture, GX_BP_GEN_MODE,
           gx_gen_mode_encode(
               (struct gx_gen_mode){.texgens = texgens, .channels = channels, .cull = cull}));
}

void put_matrix_rows(struct fixture *fixture, struct gx_matrix_rows rows)
{
    uint32_t words[2];

    gx_matrix_rows_encode(&rows, words);
    put_cp(fixture, GX_CP_MATRIX_INDEX_A, words[0]);
    put_cp(fixture, GX_CP_MATRIX_INDEX_B, words[1]);
    put_xf(fixture, GX_XF_MATRIX_INDEX_A, words[0]);
    put_xf(fixture, GX_XF_MATRIX_INDEX_B, words[1]);
}

void put_format(struct fixture *fixture, struct gx_vcd vcd, struct gx_vat vat)
{
    struct gx_vertex_spec spec = {0};
    uint32_t words[3];

    gx_vcd_encode(&vcd, words);
    put_cp(fixture, GX_CP_VCD_LOW, words[0]);
    put_cp(fixture, GX_CP_VCD_HIGH, words[1]);
    gx_vat_encode(&vat, words);
    put_cp(fixture, GX_CP_VAT_A, words[0]);
    put_cp(fixture, GX_CP_VAT_B, words[1]);
    put_cp(fixture, GX_CP_VAT_C, words[2]);

    if (vcd.mode[GX_ATTRIBUTE_NORMAL] != GX_INPUT_NONE)
        spec.normals = vat.format[GX_ATTRIBUTE_NORMAL].count != 0 ? GX_SPEC_NBT : GX_SPEC_NORMAL;
    for (int a = GX_ATTRIBUTE_COLOR0; a < GX_ATTRIBUTES; a++)
        *(a < GX_ATTRIBUTE_TEX0 ? &spec.colors : &spec.texcoords) += vcd.mode[a] != GX_INPUT_NONE;
    put_xf(fixture, GX_XF_VERTEX_SPEC, gx_vertex_spec_encode(spec));
}

void put_float_format(struct fixture *fixture, uint32_t normals, bool color, uint32_t texcoords)
{
    struct gx_vcd vcd = {.mode = {GX_INPUT_DIRECT, normals > 0, color}};
    struct gx_vat vat = {
        .format = {{1, GX_NUMBER_F32}, {normals == 3, GX_NUMBER_F32}, {1, GX_VERTEX_RGBA8}}};

    for (uint32_t n = 0; n < texcoords; n++) {
        vcd.mode[GX_ATTRIBUTE_TEX0 + n] = GX_INPUT_DIRECT;
        vat.format[GX_ATTRIBUTE_TEX0 + n] = (struct gx_attribute_format){1, GX_NUMBER_F32};
    }
    put_format(fixture, vcd, vat);
}
