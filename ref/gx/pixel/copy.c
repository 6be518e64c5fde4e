/* Decodes and validates an EFB copy, and distributes its rows (copy_rows.c) among threads. */
#include "base/env.h"
#include "base/image.h"
#include "gx/pixel/gamma.h"
#include "gx/pixel/pipeline_private.h"

#define ROWS_PER_TASK 32
#define MIN_PARALLEL_PIXELS 65536

/* Indexed by copy format. The RGB5A3 entry is the opaque encoding without its top bit.
 * Evidence: emulator (Dolphin). */
static const struct gx_copy_format formats[] = {
    {GX_TEXEL_I4, {{GX_R, 4}}},
    {GX_TEXEL_I8, {{GX_R, 8}}},
    {GX_TEXEL_IA4, {{GX_A, 4}, {GX_R, 4}}},
    {GX_TEXEL_IA8, {{GX_A, 8}, {GX_R, 8}}},
    {GX_TEXEL_RGB565, {{GX_R, 5}, {GX_G, 6}, {GX_B, 5}}},
    {GX_TEXEL_RGB5A3, {{GX_R, 5}, {GX_G, 5}, {GX_B, 5}}},
    {GX_TEXEL_RGBA8, {{GX_A, 8}, {GX_R, 8}}},
    {GX_TEXEL_I8, {{GX_A, 8}}},
    {GX_TEXEL_I8, {{GX_R, 8}}},
    {GX_TEXEL_I8, {{GX_G, 8}}},
    {GX_TEXEL_I8, {{GX_B, 8}}},
    {GX_TEXEL_IA8, {{GX_G, 8}, {GX_R, 8}}},
    {GX_TEXEL_IA8, {{GX_B, 8}, {GX_G, 8}}},
};

struct goldpipe_rect gx_get_copy_source(const uint32_t *bp)
{
    const struct gx_copy_source origin = gx_copy_source_decode(bp[GX_BP_COPY_SOURCE]);
    const struct gx_copy_size size = gx_copy_size_decode(bp[GX_BP_COPY_SIZE]);
    return (struct goldpipe_rect){origin.x, origin.y, size.width_minus_1 + 1,
                                  size.height_minus_1 + 1};
}

struct goldpipe_rect gx_clip_to_efb(struct goldpipe_rect rect)
{
    const uint32_t x = min_u32(rect.x, GX_EFB_WIDTH);
    const uint32_t y = min_u32(rect.y, GX_EFB_HEIGHT);
    return (struct goldpipe_rect){x, y, min_u32(rect.width, GX_EFB_WIDTH - x),
                                  min_u32(rect.height, GX_EFB_HEIGHT - y)};
}

/* The memory that a copy writes: `count` rows of `size` bytes, job->stride apart. */
struct extent {
    uint32_t count, size;
};

/* Reports that the register at `address` makes the whole copy undefined. */
#define report_undefined_copy(env, job, address, format, ...)                                      \
    ((job)->is_undefined = true,                                                                   \
     env_report_undefined(env, "BP 0x%02x (%s): " format "; the copy's output is undefined",       \
                          (unsigned)(address), gx_bp_name(address).text, __VA_ARGS__))

static enum goldpipe_status plan_texture(struct env *env, struct gx_copy_job *job,
                                         struct extent *extent)
{
    uint32_t code = 8 * job->control.format_high + job->control.format_low;
    if (code >= COUNT_OF(formats)) {
        TRY(report_undefined_copy(env, job, GX_BP_COPY, "copy format %u is undefined", code));
        code = GX_TEXEL_I8;
    }

    const uint32_t scale = job->control.half_scale ? 2 : 1;
    const struct gx_tile tile = gx_get_tile(formats[code].read_as);
    job->format = &formats[code];
    job->width = round_up(job->source.width, scale * tile.width) / scale;
    job->height = round_up(job->source.height, scale * tile.height) / scale;
    *extent = (struct extent){job->height / tile.height, job->width / tile.width * tile.bytes};
    return GOLDPIPE_OK;
}

/* Rule:     a copy of one field reads only the even or the odd EFB rows.
 * Evidence: documented (GXSetDispCopyFrame2Field); that it writes consecutive lines is our
 *           choice. */
static enum goldpipe_status plan_display(struct env *env, const uint32_t *bp,
                                         struct gx_copy_job *job, struct extent *extent)
{
    job->step = job->control.y_scale ? gx_copy_y_scale_decode(bp[GX_BP_COPY_Y_SCALE]).step : 256;
    if (job->step == 0) {
        TRY(report_undefined_copy(env, job, GX_BP_COPY_Y_SCALE,
                                  "a vertical step of %u is undefined", job->step));
        job->step = 256;
    }
    if (job->control.lines == 1 || job->control.half_scale)
        TRY(report_undefined_copy(env, job, GX_BP_COPY, "a display copy of %s is not modelled",
                                  job->control.half_scale ? "half scale" : "line mode 1"));

    const bool one_field = job->control.lines >= 2;
    const uint32_t skipped = one_field ? (job->source.y ^ job->control.lines) & 1 : 0;
    job->first_row = job->source.y + skipped;
    job->row_step = one_field ? 2 : 1;
    job->row_count = max_u32(divide_up(job->source.height - skipped, job->row_step), 1);
    job->width = round_up(job->source.width, 2);
    job->height = gx_count_xfb_lines(job->row_count, job->step);
    *extent = (struct extent){job->height, 2 * job->width};
    return GOLDPIPE_OK;
}

static struct gx_copy_job decode_copy_job(struct gx_pixel_pipeline *pipeline)
{
    const uint32_t *bp = pipeline->registers.bp;
    const enum gx_efb_format format = gx_pe_control_decode(bp[GX_BP_PE_CONTROL]).format;
    const struct gx_copy control = gx_copy_decode(bp[GX_BP_COPY]);
    const struct gx_copy_filter_0 first = gx_copy_filter_0_decode(bp[GX_BP_COPY_FILTER_0]);
    const struct gx_copy_filter_1 last = gx_copy_filter_1_decode(bp[GX_BP_COPY_FILTER_1]);
    const uint8_t *const gammas[] = {NULL, gx_gamma_1_7, gx_gamma_2_2, gx_gamma_2_2};

    return (struct gx_copy_job){
        .efb = pipeline->efb,
        .sample_count = gx_count_readable_samples(pipeline),
        .control = control,
        .source = gx_get_copy_source(bp),
        .from_depth = format == GX_EFB_Z24,
        .layout = gx_efb_get_layout(format),
        .filter = {(int16_t)(first.w0 + first.w1), (int16_t)(first.w2 + first.w3 + last.w4),
                   (int16_t)(last.w5 + last.w6)},
        .sample_weights = {(int16_t)first.w0, (int16_t)first.w1, (int16_t)first.w2,
                           (int16_t)first.w3, (int16_t)last.w4, (int16_t)last.w5, (int16_t)last.w6},
        .gamma = gammas[control.gamma],
        .variation = pipeline->env->variation,
        .stride = gx_copy_stride_decode(bp[GX_BP_COPY_STRIDE]).stride_32 * GX_LINE,
        .clear = gx_decode_clear(pipeline->env, bp),
    };
}

/* A function to run on `count` rows, in tasks of `per_task` rows. */
struct row_tasks {
    const struct gx_copy_job *job;
    enum goldpipe_isa isa;
    uint32_t count, per_task;
    void (*run)(const struct row_tasks *rows, uint32_t row);
};

static void copy_row(const struct row_tasks *rows, uint32_t row)
{
    SELECT_STAGE(rows->isa, gx_copy_row)(rows->job, row);
}

static void clear_rows(const struct row_tasks *rows, uint32_t pair)
{
    SELECT_STAGE(rows->isa, gx_clear_rows)(rows->job, (rows->job->source.y / 2 + pair) * 2);
}

static void run_task(void *user, uint32_t task, uint32_t worker)
{
    const struct row_tasks *rows = user;
    (void)worker;
    for (uint32_t row = task * rows->per_task;
         row < min_u32((task + 1) * rows->per_task, rows->count); row++)
        rows->run(rows, row);
}

static void run_rows(struct gx_pixel_pipeline *pipeline, struct row_tasks rows, bool independent)
{
    const bool parallel = independent && rows.count * rows.job->source.width >= MIN_PARALLEL_PIXELS;
    rows.isa = pipeline->env->cpu.isa;
    rows.per_task = parallel ? ROWS_PER_TASK : GX_COPY_MAX_SIDE;
    thread_pool_run(pipeline->pool, divide_up(rows.count, rows.per_task), run_task, &rows);
}

void gx_clear_rect(struct gx_pixel_pipeline *pipeline, struct goldpipe_rect rect,
                   struct gx_clear clear)
{
    struct gx_copy_job job = {.source = gx_clip_to_efb(rect), .clear = clear};
    const uint32_t pairs = (job.source.y % 2 + job.source.height + 1) / 2;
    gx_prepare_samples(pipeline, job.source.y + job.source.height);
    for (uint32_t sample = 0; sample < pipeline->decoder.efb_sample_count; sample++) {
        job.efb = &pipeline->efb[sample];
        run_rows(pipeline, (struct row_tasks){&job, .count = pairs, .run = clear_rows}, true);
    }
}

static enum goldpipe_status check_source(struct env *env, const uint32_t *bp,
                                         struct gx_copy_job *job)
{
    const enum gx_efb_format format = gx_pe_control_decode(bp[GX_BP_PE_CONTROL]).format;
    const struct goldpipe_rect inside = gx_clip_to_efb(job->source);
    if (format > GX_EFB_Z24)
        TRY(report_undefined_copy(env, job, GX_BP_PE_CONTROL,
                                  "EFB format %u, a YUV format, is not modelled",
                                  (unsigned)format));
    job->exceeds_efb = inside.width != job->source.width || inside.height != job->source.height;
    if (job->exceeds_efb)
        TRY(env_report_undefined(
            env, "a copy reads beyond the EFB, where the values are undefined on a console"));
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_copy_and_clear(struct gx_pixel_pipeline *pipeline)
{
    struct env *env = pipeline->env;
    const uint32_t *bp = pipeline->registers.bp;
    struct gx_copy_job job = decode_copy_job(pipeline);
    struct extent extent;
    TRY(check_source(env, bp, &job));
    TRY(job.control.to_xfb ? plan_display(env, bp, &job, &extent)
                           : plan_texture(env, &job, &extent));

    const uint32_t address = gx_bp_pointer_decode(bp[GX_BP_COPY_ADDRESS]).address_32 * GX_LINE;
    const struct gx_copy_origin origin = {env->logger.location, job.source, address};
    TRY(env_spend_work(env, (uint64_t)job.source.width * max_u32(job.source.height, job.height)));
    job.destination =
        gx_memory_write_copy(&pipeline->memory, origin, extent.count, extent.size, job.stride);
    if (job.destination == NULL) {
        TRY(report_undefined_copy(env, &job, GX_BP_COPY_ADDRESS,
                                  "a copy of %u bytes to 0x%08x is outside memory",
                                  (extent.count - 1) * job.stride + extent.size, address));
    } else {
        if (job.control.to_xfb)
            pipeline->xfb = (struct gx_xfb){address, job.stride, job.source.width, job.height};
        /* Tile padding and the vertical filter read rows below the source rectangle. */
        gx_prepare_samples(pipeline, job.source.y + round_up(job.source.height, 16) + 2);
        run_rows(pipeline, (struct row_tasks){&job, .count = job.height, .run = copy_row},
                 job.stride >= extent.size);
    }

    pipeline->decoder.textures.frame += job.control.to_xfb;
    if (job.control.clear) {
        gx_clear_rect(pipeline, job.source, job.clear);
        gx_observe_clear(&pipeline->observer, &job);
    }
    return GOLDPIPE_OK;
}

/* Converts limited-range BT.601 YUV to an opaque RGBA8 pixel. */
static void store_yuv(uint8_t *pixel, int32_t y, int32_t u, int32_t v)
{
    const int32_t luma = 298 * (y - 16) + 128;
    const int32_t rgb[] = {luma + 409 * (v - 128), luma - 100 * (u - 128) - 208 * (v - 128),
                           luma + 516 * (u - 128)};
    for (int c = GX_R; c < GX_A; c++)
        pixel[c] = (uint8_t)clamp_i32(rgb[c] >> 8, 0, 255);
    pixel[GX_A] = 255;
}

enum goldpipe_status gx_read_xfb(struct env *env, const struct gx_memory *memory, struct gx_xfb xfb,
                                 struct goldpipe_image *image)
{
    if (xfb.lines == 0)
        return env_fail(env, GOLDPIPE_BAD_INPUT, "there is no XFB: nothing has been copied to one");

    const uint8_t *bytes = gx_memory_read(memory, xfb.address, 1);
    TRY(image_create(&env->logger, xfb.width, xfb.lines, image));
    for (uint32_t y = 0; y < xfb.lines; y++) {
        for (uint32_t x = 0; x < xfb.width; x++) {
            const uint8_t *pair = bytes + y * xfb.stride + x / 2 * 4;
            store_yuv(image_get_pixel(image, x, y), pair[x % 2 * 2], pair[1], pair[3]);
        }
    }
    return GOLDPIPE_OK;
}
