/* Relocation of the memory that the RDP reads and writes. Images that overlap share one variable,
 * so that aliasing is preserved. A texture outside them is copied at each load. */
#include <string.h>

#include "oracle/convert/n64/describe.h"
#include "oracle/convert/statement.h"
#include "oracle/io/text.h"

#define REGION_ALIGNMENT 64U /* fill mode depends on the position within such a block */
#define SUBSTITUTE_ROW_SIZE 64U
#define SUBSTITUTE_MAX_ROWS 1024U

static size_t count_regions(const struct memory_map *map)
{
    return BUFFER_COUNT(&map->regions, struct image_region);
}

static const struct image_region *find_region(const struct memory_map *map, uint32_t start,
                                              uint32_t end)
{
    const struct image_region *regions = map->regions.data;
    for (size_t i = 0; i < count_regions(map); i++)
        if (start < regions[i].end && regions[i].start < end)
            return &regions[i];
    return NULL;
}

static void add_region(struct memory_map *map, uint32_t start, uint32_t end)
{
    struct image_region *regions = map->regions.data;
    struct image_region merged = {start / REGION_ALIGNMENT * REGION_ALIGNMENT,
                                  min_u32(round_up(end, REGION_ALIGNMENT), RDRAM_MAX_SIZE)};

    if (merged.start >= merged.end)
        return;
    for (const struct image_region *found;
         (found = find_region(map, merged.start, merged.end)) != NULL;) {
        merged = (struct image_region){min_u32(merged.start, found->start),
                                       max_u32(merged.end, found->end)};
        regions[found - regions] = regions[count_regions(map) - 1];
        map->regions.size -= sizeof merged;
    }
    buffer_append(&map->regions, &merged, sizeof merged);
}

static void add_image(struct memory_map *map, const struct rdp_surface *image,
                      struct rdp_scissor scissor)
{
    const uint32_t last_row = max_u32(divide_up(scissor.y1, 4), 1) - 1;
    const uint32_t row_end = max_u32(divide_up(scissor.x1, 4), image->width);
    add_region(map, image->address,
               rdp_get_pixel_address(image, (int32_t)row_end, (int32_t)last_row));
}

void memory_map_add_command(struct memory_map *map, const struct rdp *rdp, uint64_t word64)
{
    const struct rdp_registers *registers = &rdp->registers;
    const uint32_t opcode = rdp_get_opcode(word64);

    map->color_image =
        opcode == RDP_SET_COLOR_IMAGE ? rdp_surface_decode(word64) : registers->color_image;
    map->depth_address = registers->z_image_set ? registers->z_address : UINT32_MAX;
    if (rdp_is_primitive(opcode)) {
        add_image(map, &registers->color_image, registers->scissor);
        if (registers->other.z_test || registers->other.z_write) {
            const struct rdp_surface depth =
                rdp_make_depth_surface(registers->z_address, registers->color_image.width);
            add_image(map, &depth, registers->scissor);
        }
    } else if (opcode == RDP_LOAD_TLUT || opcode == RDP_LOAD_BLOCK || opcode == RDP_LOAD_TILE) {
        const struct tmem_load plan = tmem_plan_load(registers, word64);
        const struct rdram_range source = tmem_get_load_source(&plan);
        const uint32_t address = registers->texture_image.address % RDRAM_MAX_SIZE;
        uint32_t *end = &map->texture_ends[address / 8];
        *end = clamp_u32(source.address + source.size, max_u32(*end, address + 1), RDRAM_MAX_SIZE);
        if (find_region(map, address, *end) != NULL)
            add_region(map, address, *end);
    }
}

static bool is_zero(const uint8_t *bytes, size_t size)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* The name of the vector's own image that stands for `address`, or NULL. */
static const char *find_vector_image(const struct n64_recorder *recorder, uint32_t address)
{
    if (!recorder->uses_vector_images)
        return NULL;
    if (address == recorder->map.color_image.address)
        return "color_image";
    return address == recorder->map.depth_address ? "depth_image" : NULL;
}

void n64_record_regions(struct n64_recorder *recorder, struct rdram *rdram)
{
    const struct rdp_surface *output = &recorder->map.color_image;

    add_region(&recorder->map, output->address,
               rdp_get_pixel_address(output, 0, (int32_t)recorder->script->height));
    struct image_region *regions = recorder->map.regions.data;
    for (size_t i = 0; i < count_regions(&recorder->map); i++) {
        const uint32_t size = regions[i].end - regions[i].start;
        const uint8_t *bytes = rdram_map_read(rdram, regions[i].start, size);
        struct blob *blob = script_add_blob(recorder->script, "image", NULL, size);
        regions[i].blob = blob;
        if (blob == NULL || bytes == NULL || is_zero(bytes, size))
            continue;
        struct buffer zeros = {0};
        buffer_printf(&zeros, "{[%" PRIu32 "] = 0}", size - 1);
        script_add_substitute(recorder->script, blob, &zeros);
        script_fill_blob(recorder->script, blob, bytes);
    }
}

struct blob_address n64_locate_image(struct n64_recorder *recorder, uint32_t address)
{
    const char *name = find_vector_image(recorder, address);
    const struct image_region *region = find_region(&recorder->map, address, address + 1);

    if (name == NULL && region != NULL && region->blob != NULL)
        return (struct blob_address){region->blob->index, address - region->start};

    /* An image outside the regions is never accessed, so any address will do. */
    const struct blob *blob = script_add_blob(recorder->script, name != NULL ? name : "depth_image",
                                              (const uint8_t *)"", 0);
    return (struct blob_address){blob != NULL ? blob->index : 0};
}

struct blob_address n64_locate_texture(struct n64_recorder *recorder, struct rdram *rdram,
                                       uint32_t address)
{
    static const char *const patterns[] = {"G_IM_FMT_I, G_IM_SIZ_8b, 64, %u, count())",
                                           "G_IM_FMT_RGBA, G_IM_SIZ_16b, 32, %u, grid())"};
    const uint32_t start = address % RDRAM_MAX_SIZE / 8 * 8;
    const uint32_t size = round_up(
        max_u32(recorder->map.texture_ends[start / 8], start + 1) - start, REGION_ALIGNMENT);
    const uint8_t *bytes = rdram_map_read(rdram, start, size);

    if (bytes == NULL || find_region(&recorder->map, address, address + 1) != NULL)
        return n64_locate_image(recorder, address);
    struct blob *blob = script_add_blob(recorder->script, "texture", bytes, size);
    const uint32_t row_count = divide_up(size, SUBSTITUTE_ROW_SIZE);
    if (blob == NULL)
        return (struct blob_address){0};
    for (size_t i = 0;
         i < COUNT_OF(patterns) && blob->substitutes[i] == NULL && row_count <= SUBSTITUTE_MAX_ROWS;
         i++) {
        struct buffer text = {0};
        text_add(&text, "texture(");
        statement_format(&text, recorder->script, patterns[i], &row_count);
        script_add_substitute(recorder->script, blob, &text);
    }
    return (struct blob_address){blob->index, address % 8};
}
