/* Load Tile, Load Block and Load TLUT. Evidence: emulator (angrylion). */
#include "n64/rdp/tmem.h"

struct tmem_load tmem_plan_load(const struct rdp_registers *registers, uint64_t command)
{
    const struct rdp_tile_size fields = rdp_tile_size_decode(command);
    struct tmem_load load = {
        .opcode = (enum rdp_opcode)rdp_get_opcode(command),
        .layout = registers->layouts[fields.tile],
        .image = registers->texture_image,
    };
    int32_t last_x;

    if (load.opcode == RDP_LOAD_BLOCK) {
        load.x = sign_extend(fields.sl, 12);
        load.y = (int32_t)(fields.tl % 1024);
        load.rows = 1;
        load.dxt = fields.th;
        last_x = (int32_t)fields.sh;
    } else {
        load.x = (int32_t)(fields.sl >> 2);
        load.y = (int32_t)(fields.tl >> 2);
        load.rows = (uint32_t)max_i32((int32_t)(fields.th >> 2) - load.y + 1, 0);
        /* For a single row with a tl fraction of 3/4, the right edge is 0. */
        last_x = load.rows == 1 && fields.tl % 4 == 3 ? 0 : (int32_t)(fields.sh >> 2);
    }

    load.texel_count = (uint32_t)(last_x - load.x + 1) % 4096;
    const uint32_t bytes = load.texel_count * rdp_get_pixel_size(&load.image);
    load.stride = load.opcode == RDP_LOAD_TLUT && load.image.size == RDP_16_BIT ? 2 : 8;
    load.transfers = divide_up(bytes, load.stride);
    return load;
}

static uint32_t get_row_address(const struct tmem_load *load, uint32_t row)
{
    const uint32_t texel = load->image.width * ((uint32_t)load->y + row) + (uint32_t)load->x;
    return load->image.address + rdp_get_pixel_size(&load->image) * texel;
}

struct rdram_range tmem_get_load_source(const struct tmem_load *load)
{
    if (load->rows == 0)
        return (struct rdram_range){0};
    const uint32_t first = get_row_address(load, 0);
    const uint32_t end = get_row_address(load, load->rows - 1) + load->transfers * load->stride + 8;
    return (struct rdram_range){first, end - first};
}

/* Eight bytes, at any alignment. */
ALWAYS_INLINE uint64_t read_transfer(const struct rdram *rdram, uint32_t address)
{
    if (address <= rdram->size - 8)
        return load_be64(rdram->bytes + address);
    uint64_t data = 0;
    for (uint32_t i = 0; i < 8; i++)
        data = data << 8 | rdram_read_byte(rdram, address + i);
    return data;
}

static uint16_t extract_word(uint64_t data, uint32_t index)
{
    return (uint16_t)(data >> (48 - 16 * index));
}

/* Bytes `first` and `first` + 2. */
static uint16_t extract_alternate_bytes(uint64_t data, uint32_t first)
{
    return (uint16_t)((data >> (48 - 8 * first) & 0xff00) | (data >> (40 - 8 * first) & 0xff));
}

/* The index, within a half of TMEM, of word `index` (0..3) of a transfer to word `target`. */
static uint32_t get_word_index(uint32_t target, uint32_t row, uint32_t index)
{
    const uint32_t carry = index == 0 && target % 2 != 0 ? 4 : 0;
    return (((target & ~3U) + index + carry) ^ 2 * (row % 2)) % TMEM_HALF_WORDS;
}

ALWAYS_INLINE void write_unsplit(struct tmem *tmem, uint32_t target, uint32_t row, uint64_t data)
{
    uint16_t *half = tmem->words + (target & TMEM_HALF_WORDS);
    uint16_t *second_pair = half + get_word_index(target, row, 2);
    half[get_word_index(target, row, 0)] = extract_word(data, 0);
    half[get_word_index(target, row, 1)] = extract_word(data, 1);
    second_pair[0] = extract_word(data, 2);
    second_pair[1] = extract_word(data, 3);
}

/* RGBA32 keeps R and G in the low half, and YUV keeps U and V there. */
static void write_split(struct tmem *tmem, uint32_t target, uint32_t row, uint64_t data, bool yuv)
{
    for (uint32_t i = 0; i < 2; i++) {
        uint16_t *low = &tmem->words[get_word_index(target, row, (target & 2) + i)];
        low[0] = yuv ? extract_alternate_bytes(data, 4 * i) : extract_word(data, 2 * i);
        low[TMEM_HALF_WORDS] =
            yuv ? extract_alternate_bytes(data, 4 * i + 1) : extract_word(data, 2 * i + 1);
    }
}

ALWAYS_INLINE void log_word64(struct tmem_log *log, uint32_t word, struct tmem_origin origin,
                              const struct goldpipe_place *location)
{
    const uint32_t word64_index = word % TMEM_WORDS / 4;
    if (log->origins[word64_index].load == origin.load)
        return;
    origin.replaced_opcode = log->origins[word64_index].opcode;
    log->origins[word64_index] = origin;
    if (location != NULL)
        log->locations[word64_index] = *location;
}

/* The TMEM column of a transfer that starts `texels` texels into its row. */
ALWAYS_INLINE int32_t get_target_column(enum rdp_opcode opcode, int32_t x, int32_t texels)
{
    if (opcode == RDP_LOAD_TILE)
        return sign_extend((uint32_t)(x + texels), 11) - x;
    return opcode == RDP_LOAD_TLUT ? 4 * texels : texels;
}

/* Inlined, so that the most common load gets a loop without these branches. */
ALWAYS_INLINE void load_row(enum rdp_opcode opcode, bool split, struct tmem *restrict tmem,
                            struct tmem_log *restrict log, const struct rdram *restrict rdram,
                            const struct tmem_load *restrict load, uint32_t image_row,
                            const struct goldpipe_place *location)
{
    const int32_t texels = (int32_t)(8 / rdp_get_pixel_size(&load->image));
    const int32_t nibbles = tmem_get_texel_nibbles(&load->layout);
    const uint32_t load_number = log->load_count;
    const bool is_defined = !log->loads_undefined_data;
    uint32_t address = get_row_address(load, image_row);
    /* A palette entry at an even address is replicated to all four 16-bit words. */
    const bool repeat = opcode == RDP_LOAD_TLUT && address % 2 == 0;

    for (uint32_t i = 0; i < load->transfers; i++, address += load->stride) {
        const struct tmem_origin origin = {load_number, address & RDRAM_ADDRESS_MASK,
                                           (uint8_t)load->opcode, 0, is_defined};
        const uint64_t read = read_transfer(rdram, address);
        const uint64_t data = repeat ? (read >> 48) * 0x0001000100010001 : read;
        const uint32_t row = opcode == RDP_LOAD_BLOCK ? i * load->dxt >> 11 : image_row;
        const int32_t column = get_target_column(opcode, load->x, (int32_t)i * texels);
        const uint32_t target =
            4 * (load->layout.line * row + load->layout.base) + (uint32_t)(column * nibbles >> 2);

        if (split) {
            write_split(tmem, target, row, data, load->layout.format == RDP_YUV);
            log_word64(log, target ^ TMEM_HALF_WORDS, origin, location);
        } else {
            write_unsplit(tmem, target, row, data);
        }
        log_word64(log, target, origin, location);
    }
}

void tmem_run_load(struct tmem *tmem, struct tmem_log *log, const struct rdram *rdram,
                   const struct tmem_load *load, const struct goldpipe_place *location)
{
    const bool split = tmem_is_split(&load->layout);

    log->load_count++;
    if (load->opcode == RDP_LOAD_TLUT)
        log->last_bank = load->layout.base / 16 % 16;
    for (uint32_t row = 0; row < load->rows; row++) {
        if (load->opcode == RDP_LOAD_BLOCK && !split)
            load_row(RDP_LOAD_BLOCK, false, tmem, log, rdram, load, row, location);
        else
            load_row(load->opcode, split, tmem, log, rdram, load, row, location);
    }
}
