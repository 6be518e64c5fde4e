#include "oracle/diagnose/evidence.h"

#include <stdlib.h>
#include <zlib.h>

#include "base/image.h"

uint32_t compute_image_checksum(const struct goldpipe_image *image)
{
    return (uint32_t)crc32_z(0, image->pixels, image_get_byte_count(image));
}

enum goldpipe_status evidence_init(struct case_evidence *evidence, struct tolerance_bounds *bounds,
                                   const struct goldpipe_image *image,
                                   const struct comparison *comparison,
                                   struct goldpipe_image *annotated)
{
    const uint8_t *reference = bounds->reference.pixels;

    evidence->system = goldpipe_scene_system(bounds->config.scene);
    evidence->is_vector = bounds->config.scene->kind == SCENE_VECTOR;
    evidence->passed = comparison->passed;
    evidence->check = *bounds->config.check;
    evidence->config = bounds->config;
    evidence->config.scene = NULL;
    evidence->config.check = NULL;
    evidence->consulted = bounds->env.rules.consulted;
    evidence->checksum = compute_image_checksum(&bounds->reference);
    evidence->width = image->width;
    evidence->height = image->height;
    evidence->wrong_count = comparison->wrong_count;

    TRY(image_copy(&bounds->env.logger, image, annotated));
    for (size_t pixel = 0; pixel < image_get_byte_count(image) / 4; pixel++) {
        const uint32_t distance =
            get_color_distance(image->pixels + 4 * pixel, reference + 4 * pixel);
        evidence->error += distance;
        annotated->pixels[4 * pixel + 3] =
            (uint8_t)(comparison->classes[pixel] == GOLDPIPE_PIXEL_WRONG ? distance : 0);
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status evidence_pack_image(struct case_evidence *evidence,
                                         const struct goldpipe_image *annotated)
{
    const uLong size = (uLong)image_get_byte_count(annotated);
    uLongf packed_size = compressBound(size);
    uint8_t *packed = malloc(packed_size);

    const bool is_packed = packed != NULL && compress2(packed, &packed_size, annotated->pixels,
                                                       size, Z_BEST_SPEED) == Z_OK;
    if (is_packed)
        buffer_append(&evidence->packed_image, packed, packed_size);
    free(packed);
    return is_packed && !evidence->packed_image.failed ? GOLDPIPE_OK : GOLDPIPE_NO_MEMORY;
}

enum goldpipe_status evidence_unpack_image(const struct case_evidence *evidence,
                                           struct goldpipe_image *annotated)
{
    struct logger logger = logger_create((struct goldpipe_reporter){0}, NULL);
    TRY(image_create(&logger, evidence->width, evidence->height, annotated));
    uLongf size = (uLongf)image_get_byte_count(annotated);
    if (uncompress(annotated->pixels, &size, evidence->packed_image.data,
                   (uLong)evidence->packed_image.size) == Z_OK)
        return GOLDPIPE_OK;
    goldpipe_image_free(annotated);
    return GOLDPIPE_NO_MEMORY;
}

void evidence_destroy(struct case_evidence *evidence)
{
    if (evidence == NULL)
        return;
    buffer_free(&evidence->packed_image);
    buffer_free(&evidence->features);
    free(evidence);
}

static int compare_features(const void *key, const void *element)
{
    const uint32_t a = *(const uint32_t *)key;
    const uint32_t b = ((const struct weighted_feature *)element)->feature;
    return (a > b) - (a < b);
}

struct weighted_feature *evidence_find_feature(const struct case_evidence *evidence,
                                               uint32_t feature)
{
    const size_t count = BUFFER_COUNT(&evidence->features, struct weighted_feature);
    return count == 0 ? NULL
                      : bsearch(&feature, evidence->features.data, count,
                                sizeof(struct weighted_feature), compare_features);
}
