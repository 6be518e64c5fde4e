/* The copy pipeline, one row at a time: EFB read, vertical filter, scaling, gamma, YUV,
 * encoding.
 * Evidence: console (Dolphin's hwtests); emulator (Dolphin) for the encoding; our choice for
 *           scaling and the XFB's chroma. */
#include <string.h>

#include "base/bytes.h"
#include "gx/pixel/copy.h"
#include "gx/pixel/variation.h"

/* Copies `count` values of EFB row y from quad order to linear order. Returns the address of
 * column `left` within `pixels`. */
ALWAYS_INLINE const uint32_t *gather_row(uint32_t *restrict pixels, const uint32_t *restrict buffer,
                                         uint32_t left, uint32_t y, uint32_t count)
{
    const uint32_t *quads = buffer + gx_efb_get_address(left & ~1U, y);
    FOR_EACH_LANE(i, count / 2 + LANE_STEP)
        for (int k = 0; k < 2; k++)
            pixels[2 * i + k] = quads[4 * i + k];
    return pixels + left % 2;
}

void STAGE(gx_read_colors)(const struct gx_efb *efb, const struct gx_efb_layout *layout, uint32_t x,
                           uint32_t y, uint32_t count, uint8_t *rgba)
{
    const struct gx_efb_layout local_layout = *layout;
    LANE_ALIGNED uint32_t pixels[GX_COPY_ROW_CAPACITY];
    LANE_ALIGNED uint8_t bytes[4 * GX_COPY_ROW_CAPACITY];
    const uint32_t *stored = gather_row(pixels, efb->color, x, y, count);

    FOR_EACH_LANE(i, count)
        store_le32(bytes + 4 * i, gx_efb_unpack_color(local_layout, stored[i]));
    memcpy(rgba, bytes, 4 * (size_t)count);
}

/* Under READING_LOW and READING_HIGH, sets pixels first..end - 1 to that extreme. */
static void fill_undefined(struct gx_color_row *row, const struct gx_copy_job *job, uint32_t first,
                           uint32_t end)
{
    for (uint32_t c = 0; job->variation.reading != READING_BEST && c < GX_COMPONENTS; c++)
        for (uint32_t x = first; x < end; x++)
            row->at[c][x] = job->variation.reading == READING_HIGH ? 255 : 0;
}

/* Reads outside the EFB are undefined on a console. Here y is clamped, and columns past the
 * right edge are 0. */
static void read_row(struct gx_color_row *restrict row, const struct gx_copy_job *restrict job,
                     uint32_t sample, int32_t y, uint32_t count)
{
    const struct gx_efb *efb = &job->efb[sample];
    const uint32_t left = min_u32(job->source.x, GX_EFB_WIDTH);
    const uint32_t inside = min_u32(count, GX_EFB_WIDTH - left);
    const struct gx_efb_layout layout = job->layout;

    LANE_ALIGNED uint32_t pixels[GX_COPY_ROW_CAPACITY];
    const uint32_t *stored = gather_row(pixels, job->from_depth ? efb->depth : efb->color, left,
                                        (uint32_t)clamp_i32(y, 0, GX_EFB_HEIGHT - 1), inside);
    FOR_EACH_LANE(i, inside)
        for (uint32_t c = 0; c < GX_COMPONENTS; c++)
            row->at[c][i] = (int16_t)gx_efb_unpack_component(layout, c, stored[i]);
    for (uint32_t c = 0; c < GX_COMPONENTS; c++)
        memset(&row->at[c][inside], 0, (count + 2 * LANE_STEP - inside) * sizeof(int16_t));
    if (job->is_undefined || job->exceeds_efb)
        fill_undefined(row, job, job->is_undefined || y >= GX_EFB_HEIGHT ? 0 : inside, count);
}

/* Rule:     with multisampling, the seven weights apply to samples 1 and 2 of the row above, the
 *           three samples of the row, and samples 0 and 1 of the row below.
 * Evidence: documented (GXSetCopyFilter) as a filter of samples; our choice for their order.
 * `rows` is the y above, of the row, and below. */
static void filter_samples(struct gx_color_row *restrict row,
                           const struct gx_copy_job *restrict job, const int32_t rows[3],
                           uint32_t count)
{
    uint16_t sums[GX_A][GX_COPY_ROW_CAPACITY] = {{0}};
    for (uint32_t tap = 0; tap < GX_FILTER_TAPS; tap++) {
        read_row(row, job, (tap + 1) % GX_SAMPLES, rows[(tap + 1) / GX_SAMPLES], count);
        for (uint32_t c = GX_R; c < GX_A; c++)
            FOR_EACH_LIVE_LANE(i, count)
                sums[c][i] = (uint16_t)(sums[c][i] + row->at[c][i] * job->sample_weights[tap]);
    }
    for (uint32_t c = GX_R; c < GX_A; c++)
        FOR_EACH_LIVE_LANE(i, count)
            row->at[c][i] = min_i16((int16_t)(sums[c][i] >> 6 & 511), 255);
}

/* For R, G and B: min((above x filter[0] + row x filter[1] + below x filter[2]) >> 6 & 511, 255) */
static void filter_row(struct gx_color_row *restrict row, const struct gx_copy_job *restrict job,
                       uint32_t y, uint32_t count)
{
    const int16_t weight[3] = {job->filter[0], job->filter[1], job->filter[2]};
    const bool at_top = job->control.clamp_top && y == job->source.y;
    const bool at_bottom = job->control.clamp_bottom && y == job->source.y + job->source.height - 1;
    const int32_t rows[3] = {(int32_t)y - !at_top, (int32_t)y, (int32_t)y + !at_bottom};
    if (job->sample_count > 1) {
        filter_samples(row, job, rows, count);
        return;
    }
    read_row(row, job, 0, rows[1], count);
    if (weight[0] == 0 && weight[1] == 64 && weight[2] == 0)
        return;

    struct gx_color_row above;
    struct gx_color_row below;
    read_row(&above, job, 0, rows[0], count);
    read_row(&below, job, 0, rows[2], count);
    for (uint32_t c = GX_R; c < GX_A; c++) {
        FOR_EACH_LANE(i, count) {
            const uint16_t sum = (uint16_t)(above.at[c][i] * weight[0] + row->at[c][i] * weight[1] +
                                            below.at[c][i] * weight[2]);
            row->at[c][i] = min_i16((int16_t)(sum >> 6 & 511), 255);
        }
    }
}

/* Each texel is the mean of 2x2 pixels, rounded down. */
static void downsample_rows(struct gx_color_row *restrict row,
                            const struct gx_copy_job *restrict job, uint32_t line)
{
    struct gx_color_row upper;
    struct gx_color_row lower;
    filter_row(&upper, job, job->source.y + 2 * line, 2 * job->width);
    filter_row(&lower, job, job->source.y + 2 * line + 1, 2 * job->width);
    for (uint32_t c = 0; c < GX_COMPONENTS; c++) {
        FOR_EACH_LANE(i, job->width) {
            const int16_t sum = (int16_t)(upper.at[c][2 * i] + upper.at[c][2 * i + 1] +
                                          lower.at[c][2 * i] + lower.at[c][2 * i + 1]);
            row->at[c][i] = (int16_t)(sum >> 2);
        }
    }
    GX_VARY(job, color,
            STAGE(gx_vary_copy_row)(job, row, job->layout.width[GX_A] > 0 ? GX_COMPONENTS : GX_A));
}

/* XFB line `line` is a linear interpolation of the two source rows around line x step / 256. */
static void scale_rows(struct gx_color_row *restrict row, const struct gx_copy_job *restrict job,
                       uint32_t line)
{
    const uint32_t position = min_u32(line * job->step, (job->row_count - 1) * 256);
    const uint32_t y = job->first_row + position / 256 * job->row_step;
    const int16_t weight = (int16_t)(position % 256);
    filter_row(row, job, y, job->width);
    if (weight == 0)
        return;

    struct gx_color_row next;
    filter_row(&next, job, y + job->row_step, job->width);
    for (uint32_t c = GX_R; c < GX_A; c++) {
        FOR_EACH_LANE(i, job->width) {
            const int16_t delta = (int16_t)(next.at[c][i] - row->at[c][i]);
            row->at[c][i] = (int16_t)((uint16_t)(row->at[c][i] * 256 + delta * weight + 128) >> 8);
        }
    }
}

static void correct_gamma(struct gx_color_row *row, const uint8_t *gamma, uint32_t count)
{
    for (uint32_t c = GX_R; c < GX_A; c++)
        FOR_EACH_LIVE_LANE(i, count)
            row->at[c][i] = gamma[row->at[c][i]];
}

/* BT.601, limited range, in place: components 0, 1 and 2 become Y, U and V. */
static void convert_to_yuv(struct gx_color_row *restrict row, uint32_t count)
{
    FOR_EACH_LANE(i, count) {
        const int16_t r = row->at[GX_R][i];
        const int16_t g = row->at[GX_G][i];
        const int16_t b = row->at[GX_B][i];
        row->at[0][i] = (int16_t)(((uint16_t)(66 * r + 129 * g + 25 * b + 128) >> 8) + 16);
        row->at[1][i] = (int16_t)(((int16_t)(-38 * r - 74 * g + 112 * b + 128) >> 8) + 128);
        row->at[2][i] = (int16_t)(((int16_t)(112 * r - 94 * g - 18 * b + 128) >> 8) + 128);
    }
}

/* A pixel pair is the bytes Y0, U, Y1, V. U and V are filtered with weights 1, 2, 1 centered on
 * the even pixel. */
static void write_display_line(const struct gx_copy_job *restrict job,
                               struct gx_color_row *restrict row, uint32_t line)
{
    LANE_ALIGNED int16_t chroma[2][GX_COPY_ROW_CAPACITY];
    LANE_ALIGNED uint8_t bytes[2 * GX_COPY_ROW_CAPACITY];
    for (int k = 0; k < 2; k++) {
        const int16_t *value = row->at[1 + k];
        memset(&chroma[k][job->width], 0, 2 * LANE_STEP * sizeof(int16_t));
        chroma[k][0] = (int16_t)((3 * value[0] + value[1]) >> 2);
        FOR_EACH_LANE(i, job->width)
            chroma[k][i + 1] =
                (int16_t)((int16_t)(value[i] + 2 * value[i + 1] + value[i + 2]) >> 2);
    }
    FOR_EACH_LANE(i, job->width / 2) {
        bytes[4 * i] = (uint8_t)row->at[0][2 * i];
        bytes[4 * i + 1] = (uint8_t)chroma[0][2 * i];
        bytes[4 * i + 2] = (uint8_t)row->at[0][2 * i + 1];
        bytes[4 * i + 3] = (uint8_t)chroma[1][2 * i];
    }
    memcpy(job->destination + line * job->stride, bytes, 2 * job->width);
}

/* For each field in turn: texel = texel << width | component >> (8 - width) */
static void pack_fields(uint16_t *restrict texels, const struct gx_color_row *restrict row,
                        const struct gx_copy_field fields[GX_COMPONENTS], uint32_t count)
{
    memset(texels, 0, (count + 2 * LANE_STEP) * sizeof *texels);
    for (uint32_t n = 0; n < GX_COMPONENTS && fields[n].width > 0; n++) {
        const int16_t *value = row->at[fields[n].component];
        const uint16_t factor = (uint16_t)(1U << fields[n].width);
        FOR_EACH_LANE(i, count)
            texels[i] = (uint16_t)(texels[i] * factor + ((uint16_t)(value[i] * factor) >> 8));
    }
}

/* A texel is opaque if the top three bits of its alpha are set. */
static void finish_rgb5a3(uint16_t *restrict texels, const struct gx_color_row *restrict row,
                          uint32_t count)
{
    static const struct gx_copy_field fields[] = {{GX_A, 3}, {GX_R, 4}, {GX_G, 4}, {GX_B, 4}};
    LANE_ALIGNED uint16_t translucent[GX_COPY_ROW_CAPACITY];
    pack_fields(translucent, row, fields, count);
    FOR_EACH_LANE(i, count) {
        const uint16_t opaque = texels[i] | 0x8000;
        texels[i] = translucent[i] >= 0x7000 ? opaque : translucent[i];
    }
}

/* Scatters a row of texels to consecutive tiles. `to` is the row's address in the first tile. */
static void write_tiles(uint8_t *restrict to, const uint16_t *restrict texels, struct gx_tile tile,
                        uint32_t count)
{
    LANE_ALIGNED uint8_t bytes[2 * GX_COPY_ROW_CAPACITY];
    const uint32_t texel_bits = 8 * GX_LINE / (tile.width * tile.height);
    if (texel_bits == 4) {
        FOR_EACH_LANE(i, count / 2)
            bytes[i] = (uint8_t)(texels[2 * i] << 4 | texels[2 * i + 1]);
    } else if (texel_bits == 8) {
        FOR_EACH_LANE(i, count)
            bytes[i] = (uint8_t)texels[i];
    } else {
        FOR_EACH_LANE(i, count) {
            bytes[2 * i] = (uint8_t)(texels[i] >> 8);
            bytes[2 * i + 1] = (uint8_t)texels[i];
        }
    }

    for (size_t n = 0; n < count / tile.width; n++) {
        if (texel_bits == 4)
            memcpy(to + n * tile.bytes, bytes + 4 * n, 4);
        else
            memcpy(to + n * tile.bytes, bytes + 8 * n, 8);
    }
}

static void write_texture_row(const struct gx_copy_job *job, const struct gx_color_row *row,
                              uint32_t line)
{
    static const struct gx_copy_field second_line[GX_COMPONENTS] = {{GX_G, 8}, {GX_B, 8}};
    const enum gx_texel_format format = job->format->read_as;
    const struct gx_tile tile = gx_get_tile(format);
    uint8_t *to = job->destination + line / tile.height * job->stride +
                  line % tile.height * (GX_LINE / tile.height);

    LANE_ALIGNED uint16_t texels[GX_COPY_ROW_CAPACITY];
    pack_fields(texels, row, job->format->fields, job->width);
    if (format == GX_TEXEL_RGB5A3)
        finish_rgb5a3(texels, row, job->width);
    write_tiles(to, texels, tile, job->width);
    if (format == GX_TEXEL_RGBA8) {
        pack_fields(texels, row, second_line, job->width);
        write_tiles(to + GX_LINE, texels, tile, job->width);
    }
}

void STAGE(gx_copy_row)(const struct gx_copy_job *job, uint32_t row)
{
    const struct gx_copy control = job->control;
    struct gx_color_row colors;
    if (control.to_xfb)
        scale_rows(&colors, job, row);
    else if (control.half_scale)
        downsample_rows(&colors, job, row);
    else
        filter_row(&colors, job, job->source.y + row, job->width);

    if (job->gamma != NULL)
        correct_gamma(&colors, job->gamma, job->width);
    if (control.to_xfb || (control.intensity && control.convert)) {
        convert_to_yuv(&colors, job->width);
        GX_VARY(job, color, STAGE(gx_vary_copy_row)(job, &colors, GX_A));
    }

    if (control.to_xfb)
        write_display_line(job, &colors, row);
    else
        write_texture_row(job, &colors, row);
}

/* stored = value, in the bits of `mask`, for the pixels of rows `top` and `top` + 1 inside
 * `rect`. Other threads clear other rows, so the loop must not store outside these two. */
static void fill_row_pair(uint32_t *restrict quads, struct goldpipe_rect rect, uint32_t top,
                          uint32_t value, uint32_t mask)
{
    const uint32_t first = rect.x / 2 * 4 / LANE_STEP * LANE_STEP;
    uint32_t *stored = quads + first;
    FOR_EACH_LANE(i, (rect.x + rect.width + 1) / 2 * 4 - first) {
        const uint32_t at = first + (uint32_t)i;
        const uint32_t x = at / 4 * 2 + at % 2;
        const uint32_t y = top + at / 2 % 2;
        const uint32_t changed =
            ((x - rect.x < rect.width) & (y - rect.y < rect.height)) != 0 ? mask : 0;
        stored[i] = (stored[i] & ~changed) | (value & changed);
    }
}

void STAGE(gx_clear_rows)(const struct gx_copy_job *job, uint32_t top)
{
    const struct goldpipe_rect rect = gx_clip_to_efb(job->source);
    const struct gx_clear clear = job->clear;
    fill_row_pair(job->efb->color + gx_efb_get_address(0, top), rect, top, clear.color,
                  clear.color_mask);
    fill_row_pair(job->efb->depth + gx_efb_get_address(0, top), rect, top, clear.depth,
                  clear.depth_mask);
}
