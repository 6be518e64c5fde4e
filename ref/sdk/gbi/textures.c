/* Tiles, and the macros that load a texture or a palette into TMEM. */
#include <inttypes.h>

#include "sdk/gbi/framebuffer.h"

enum { RENDER_TILE = 0, LOAD_TILE = 7 };
enum { WRAP_MIRROR = 1, WRAP_CLAMP = 2 };
enum { TMEM_WORDS = 512, PALETTE_BASE = 256 }; /* in 64-bit words */
enum { DXT_FRACTION_BITS = 11, LAST_BLOCK_TEXEL = 2047 };

#define RANGE_TMEM(name) RANGE_BITS(name, 9)

/* The wrap mode, mask and shift of s and of t, in the order of the loading macros. */
enum { CMS, CMT, MASKS, MASKT, SHIFTS, SHIFTT };

static enum goldpipe_status read_wrap_arguments(struct call_context *m,
                                                const struct call_argument *a,
                                                struct rdp_set_tile *tile)
{
    CHECK(m, a, RANGE_BITS("cms", 2), RANGE_BITS("cmt", 2), RANGE_BITS("masks", 4),
          RANGE_BITS("maskt", 4), RANGE_BITS("shifts", 4), RANGE_BITS("shiftt", 4));
    tile->clamp_s = (a[CMS].word & WRAP_CLAMP) != 0;
    tile->mirror_s = (a[CMS].word & WRAP_MIRROR) != 0;
    tile->mask_s = a[MASKS].word;
    tile->shift_s = a[SHIFTS].word;
    tile->clamp_t = (a[CMT].word & WRAP_CLAMP) != 0;
    tile->mirror_t = (a[CMT].word & WRAP_MIRROR) != 0;
    tile->mask_t = a[MASKT].word;
    tile->shift_t = a[SHIFTT].word;
    return GOLDPIPE_OK;
}

static enum goldpipe_status emit_tile(struct call_context *m, struct rdp_set_tile tile)
{
    return gbi_emit_rdp(m, RDP_SET_TILE, rdp_set_tile_encode(tile));
}

GBI_MACRO(encode_set_tile)
{
    CHECK(m, a, RANGE_FORMAT, RANGE_SIZE, RANGE_TMEM("line"), RANGE_TMEM("tmem"), RANGE_TILE,
          RANGE_BITS("palette", 4));
    struct rdp_set_tile tile = {.format = (enum rdp_format)a[0].word,
                                .size = (enum rdp_size)a[1].word,
                                .line = a[2].word,
                                .base = a[3].word,
                                .tile = a[4].word,
                                .palette = a[5].word};
    const struct call_argument *t = a + 6, *s = a + 9;
    TRY(read_wrap_arguments(m, (const struct call_argument[]){s[0], t[0], s[1], t[1], s[2], t[2]},
                            &tile));
    return emit_tile(m, tile);
}

static enum goldpipe_status emit_area(struct call_context *m, enum rdp_opcode opcode,
                                      const struct call_argument *a)
{
    CHECK(m, a, RANGE_TILE, RANGE_BITS("uls", 12), RANGE_BITS("ult", 12), RANGE_BITS("lrs", 12),
          RANGE_BITS(opcode == RDP_LOAD_BLOCK ? "dxt" : "lrt", 12));
    const struct rdp_tile_size area = {
        .tile = a[0].word, .sl = a[1].word, .tl = a[2].word, .sh = a[3].word, .th = a[4].word};
    return gbi_emit_rdp(m, opcode, rdp_tile_size_encode(area));
}

GBI_MACRO(encode_set_tile_size)
{
    return emit_area(m, RDP_SET_TILE_SIZE, a);
}

GBI_MACRO(encode_load_tile)
{
    return emit_area(m, RDP_LOAD_TILE, a);
}

GBI_MACRO(encode_generic_area)
{
    REQUIRE(m, a, {"c", F3DEX_FIRST_RDP_OPCODE, 0xFF});
    return emit_area(m, (enum rdp_opcode)bits(a[0].word, 5, 0), a + 1);
}

GBI_MACRO(encode_load_block)
{
    const struct call_argument last = {.word =
                                           (uint32_t)min_i32(gbi_to_i32(a[3]), LAST_BLOCK_TEXEL)};
    return emit_area(m, RDP_LOAD_BLOCK,
                     (const struct call_argument[]){a[0], a[1], a[2], last, a[4]});
}

/* The variants of the texture loading macros. */
enum load_flag {
    MULTI = 1,    /* Multi: takes a TMEM address and a tile */
    FOUR_BIT = 2, /* _4b: there is no `siz` */
    SWAPPED = 4,  /* S: the odd rows are already in TMEM's order */
    YUV = 8,      /* half of each texel goes to the high half of TMEM */
    SUBRECT = 16, /* Tile: a rectangle of the image, by Load Tile. Otherwise all, by Load Block */
};

struct texture_load {
    struct call_argument image;
    uint32_t width, height;
    uint32_t left, top, right, bottom; /* texels, inclusive */
    struct rdp_set_tile tile;          /* the render tile */
};

static enum goldpipe_status read_load_arguments(struct call_context *m,
                                                const struct call_argument *a, uint32_t flags,
                                                struct texture_load *load)
{
    *load = (struct texture_load){.image = *a++, .tile = {.tile = RENDER_TILE}};
    if (flags & MULTI) {
        CHECK(m, a, RANGE_TMEM("tmem"), RANGE_BITS("rtile", 3));
        load->tile.base = a++->word;
        load->tile.tile = a++->word;
    }
    CHECK(m, a, RANGE_FORMAT);
    load->tile.format = (enum rdp_format)a++->word;
    if (!(flags & FOUR_BIT)) {
        if (a->word == RDP_4_BIT)
            return env_fail(m->env, GOLDPIPE_BAD_INPUT, "4-bit texels need this macro's _4b form");
        REQUIRE(m, a, RANGE_SIZE);
        load->tile.size = (enum rdp_size)a++->word;
    }
    REQUIRE(m, a, RANGE_WIDTH, {"height", flags & SUBRECT ? 0 : 1, 1024}); /* height may be 0 */
    load->width = a++->word;
    load->height = a++->word;
    load->right = load->width - 1;
    load->bottom = load->height - 1;
    if (flags & SUBRECT) {
        REQUIRE(m, a, RANGE_BITS("uls", 10), RANGE_BITS("ult", 10), {"lrs", gbi_to_i32(a[0]), 1023},
                {"lrt", gbi_to_i32(a[1]), 1023});
        load->left = a++->word;
        load->top = a++->word;
        load->right = a++->word;
        load->bottom = a++->word;
    }
    CHECK(m, a, RANGE_BITS("pal", 4));
    load->tile.palette = a++->word;
    return read_wrap_arguments(m, a, &load->tile);
}

static uint32_t get_texel_bits(enum rdp_size size)
{
    return 4U << size;
}

/* The load tile equals the render tile except for its size, line and palette. */
static enum goldpipe_status emit_load(struct call_context *m, const struct texture_load *load,
                                      enum rdp_opcode opcode, enum rdp_size size,
                                      uint32_t image_width, struct rdp_tile_size area)
{
    struct rdp_set_tile loader = load->tile;
    loader.tile = area.tile = LOAD_TILE;
    loader.size = size;
    loader.line = opcode == RDP_LOAD_BLOCK ? 0 : loader.line;
    loader.palette = 0;
    TRY(gbi_set_image(m, RDP_SET_TEXTURE_IMAGE, loader.format, size, image_width,
                      load->image.word));
    TRY(emit_tile(m, loader));
    TRY(gbi_emit_rdp(m, RDP_SYNC_LOAD, 0));
    TRY(gbi_emit_rdp(m, opcode, rdp_tile_size_encode(area)));
    return gbi_emit_rdp(m, RDP_SYNC_PIPE, 0);
}

/* 4-bit and 8-bit texels are loaded as 16-bit texels. dxt = 2048 / 64-bit words per row, rounded
 * up. */
static enum goldpipe_status emit_block_load(struct call_context *m, const struct texture_load *load,
                                            bool swapped)
{
    const enum rdp_size size = load->tile.size == RDP_32_BIT ? RDP_32_BIT : RDP_16_BIT;
    const uint32_t row_bits = load->width * get_texel_bits(load->tile.size);
    const uint32_t texels = (row_bits * load->height - 1) / get_texel_bits(size) + 1;
    const uint32_t row_words = max_u32(row_bits / 64, 1);
    const uint32_t dxt = ((1U << DXT_FRACTION_BITS) - 1) / row_words + 1;
    gbi_warn_if_overread(m, load->image, row_bits * load->height / 8);
    if (row_bits % 64 != 0 && load->height > 1)
        TRY(env_assert(m->env, "a block needs rows of a multiple of 64 bits, not %" PRIu32,
                       row_bits));
    const struct rdp_tile_size area = {.sh = min_u32(texels - 1, LAST_BLOCK_TEXEL),
                                       .th = swapped ? 0 : dxt};
    return emit_load(m, load, RDP_LOAD_BLOCK, size, 1, area);
}

/* The RDP cannot load 4-bit texels, so pairs of them are loaded as 8-bit texels. */
static enum goldpipe_status emit_tile_load(struct call_context *m, const struct texture_load *load,
                                           struct rdp_tile_size area)
{
    const uint32_t texels = load->width * load->bottom + min_u32(load->right + 1, load->width);
    gbi_warn_if_overread(m, load->image, texels * get_texel_bits(load->tile.size) / 8);
    if (load->tile.size != RDP_4_BIT)
        return emit_load(m, load, RDP_LOAD_TILE, load->tile.size, load->width, area);
    area.sl /= 2;
    area.sh /= 2;
    return emit_load(m, load, RDP_LOAD_TILE, RDP_8_BIT, load->width / 2, area);
}

static enum goldpipe_status load_texture(struct call_context *m, const struct call_argument *a,
                                         uint32_t flags)
{
    struct texture_load load;
    TRY(read_load_arguments(m, a, flags, &load));

    /* 32-bit and YUV texels are split between the halves of TMEM, with half of their bits in
     * each. */
    const bool split = load.tile.size == RDP_32_BIT || (flags & YUV);
    const uint32_t line_bits = flags & YUV ? 8 : min_u32(get_texel_bits(load.tile.size), 16);
    load.tile.line = ((load.right - load.left + 1) * line_bits / 8 + 7) / 8;
    const uint32_t end = load.tile.base + load.tile.line * (load.bottom - load.top + 1);
    const uint32_t capacity = split ? TMEM_WORDS / 2 : TMEM_WORDS;
    if (end > capacity)
        TRY(env_assert(m->env, "the texture ends at TMEM word %" PRIu32 ", past %" PRIu32, end,
                       capacity));

    const struct rdp_tile_size area = {.tile = load.tile.tile,
                                       .sl = 4 * load.left,
                                       .tl = 4 * load.top,
                                       .sh = 4 * load.right,
                                       .th = 4 * load.bottom};
    TRY(flags & SUBRECT ? emit_tile_load(m, &load, area)
                        : emit_block_load(m, &load, (flags & SWAPPED) != 0));
    TRY(emit_tile(m, load.tile));
    return gbi_emit_rdp(m, RDP_SET_TILE_SIZE, rdp_tile_size_encode(area));
}

static enum goldpipe_status emit_palette_load(struct call_context *m, uint32_t tile, uint32_t last)
{
    const struct rdp_tile_size area = {.tile = tile, .sh = 4 * last};
    return gbi_emit_rdp(m, RDP_LOAD_TLUT, rdp_tile_size_encode(area));
}

GBI_MACRO(encode_load_palette_command)
{
    CHECK(m, a, RANGE_TILE, RANGE_BITS("count", 8));
    return emit_palette_load(m, a[0].word, a[1].word);
}

static enum goldpipe_status emit_palette(struct call_context *m, uint32_t count, uint32_t base,
                                         struct call_argument entries)
{
    gbi_warn_if_overread(m, entries, 2 * (uint64_t)count);
    TRY(gbi_set_image(m, RDP_SET_TEXTURE_IMAGE, RDP_RGBA, RDP_16_BIT, 1, entries.word));
    TRY(gbi_emit_rdp(m, RDP_SYNC_TILE, 0));
    TRY(emit_tile(m, (struct rdp_set_tile){.base = base, .tile = LOAD_TILE}));
    TRY(gbi_emit_rdp(m, RDP_SYNC_LOAD, 0));
    TRY(emit_palette_load(m, LOAD_TILE, count - 1));
    return gbi_emit_rdp(m, RDP_SYNC_PIPE, 0);
}

GBI_MACRO(encode_load_palette)
{
    CHECK(m, a, {"count", 1, TMEM_WORDS - PALETTE_BASE},
          {"tmemaddr", PALETTE_BASE, TMEM_WORDS - 1});
    return emit_palette(m, a[0].word, a[1].word, a[2]);
}

GBI_MACRO(encode_load_palette_16)
{
    CHECK(m, a, RANGE_BITS("pal", 4));
    return emit_palette(m, 16, PALETTE_BASE + 16 * (a[0].word % 16), a[1]);
}

GBI_MACRO(encode_load_palette_256)
{
    return emit_palette(m, 256, PALETTE_BASE, a[0]);
}

/* clang-format off */
#define TMEM_TILE "s32 tmem, s32 rtile, "
#define SIZED "G_IM_FMT fmt, G_IM_SIZ siz, s32 width, s32 height, "
#define UNSIZED "G_IM_FMT fmt, s32 width, s32 height, "
#define AREA "s32 uls, s32 ult, s32 lrs, s32 lrt"
#define LOADS(X)                                                                       \
    X(gsDPLoadTextureBlock,      0,                         SIZED)                     \
    X(gsDPLoadTextureBlockS,     SWAPPED,                   SIZED)                     \
    X(gsDPLoadTextureBlock_4b,   FOUR_BIT,                   UNSIZED)                   \
    X(gsDPLoadTextureBlock_4bS,  FOUR_BIT | SWAPPED,         UNSIZED)                   \
    X(gsDPLoadTextureBlockYuv,   YUV,                       SIZED)                     \
    X(gsDPLoadTextureBlockYuvS,  YUV | SWAPPED,             SIZED)                     \
    X(gsDPLoadMultiBlock,        MULTI,                     TMEM_TILE SIZED)           \
    X(gsDPLoadMultiBlockS,       MULTI | SWAPPED,           TMEM_TILE SIZED)           \
    X(gsDPLoadMultiBlock_4b,     MULTI | FOUR_BIT,           TMEM_TILE UNSIZED)         \
    X(gsDPLoadMultiBlock_4bS,    MULTI | FOUR_BIT | SWAPPED, TMEM_TILE UNSIZED)         \
    X(gsDPLoadTextureTile,       SUBRECT,                      SIZED AREA ", ")           \
    X(gsDPLoadTextureTile_4b,    SUBRECT | FOUR_BIT,            UNSIZED AREA ", ")         \
    X(gsDPLoadMultiTile,         SUBRECT | MULTI,              TMEM_TILE SIZED AREA ", ") \
    X(gsDPLoadMultiTile_4b,      SUBRECT | MULTI | FOUR_BIT,    TMEM_TILE UNSIZED AREA ", ")

#define LOAD_FUNCTION(name, flags, parameters) \
    GBI_MACRO(name) { return load_texture(m, a, flags); }
LOADS(LOAD_FUNCTION)

#define LOAD_CALL(name, flags, parameters)                                          \
    GBI_CALL(#name, name, "guest void *timg, " parameters "s32 pal, G_TX cms, "    \
             "G_TX cmt, s32 masks, s32 maskt, s32 shifts, s32 shiftt"),

static const struct call calls[] = {
    GBI_CALL("gsDPSetTile", encode_set_tile,
             "G_IM_FMT fmt, G_IM_SIZ siz, s32 line, s32 tmem, s32 tile, s32 palette, "
             "G_TX cmt, s32 maskt, s32 shiftt, G_TX cms, s32 masks, s32 shifts"),
    GBI_CALL("gsDPSetTileSize", encode_set_tile_size, "s32 tile, " AREA),
    GBI_CALL("gsDPLoadTile", encode_load_tile, "s32 tile, " AREA),
    GBI_CALL("gsDPLoadTileGeneric", encode_generic_area, "Opcode c, s32 tile, " AREA),
    GBI_CALL("gsDPLoadBlock", encode_load_block, "s32 tile, s32 uls, s32 ult, s32 lrs, s32 dxt"),
    LOADS(LOAD_CALL)
    GBI_CALL("gsDPLoadTLUTCmd", encode_load_palette_command, "s32 tile, s32 count", .required_features = "tlut",
             .note = "count is one less than the number of entries."),
    GBI_CALL("gsDPLoadTLUT", encode_load_palette, "s32 count, s32 tmemaddr, guest void *dram",
             .required_features = "tlut"),
    GBI_CALL("gsDPLoadTLUT_pal16", encode_load_palette_16, "s32 pal, guest void *dram", .required_features = "tlut"),
    GBI_CALL("gsDPLoadTLUT_pal256", encode_load_palette_256, "guest void *dram", .required_features = "tlut"),
    {0},
};

static const struct call_constant constants[] = {
    GBI_CONSTANT("G_TX", "G_TX_WRAP", 0),
    GBI_CONSTANT("G_TX", "G_TX_NOMIRROR", 0),
    GBI_CONSTANT("G_TX", "G_TX_MIRROR", WRAP_MIRROR),
    GBI_CONSTANT("G_TX", "G_TX_CLAMP", WRAP_CLAMP),
    GBI_CONSTANT("Tile", "G_TX_RENDERTILE", RENDER_TILE),
    GBI_CONSTANT("Tile", "G_TX_LOADTILE", LOAD_TILE),
    GBI_CONSTANT("Tile", "G_TX_NOMASK", 0),
    GBI_CONSTANT("Tile", "G_TX_NOLOD", 0),
    GBI_CONSTANT("Limit", "G_TX_LDBLK_MAX_TXL", LAST_BLOCK_TEXEL),
    GBI_CONSTANT("FractionBits", "G_TX_DXT_FRAC", DXT_FRACTION_BITS),
    GBI_CONSTANT("FractionBits", "G_TEXTURE_IMAGE_FRAC", 2),
    GBI_CONSTANT("FractionBits", "G_TEXTURE_SCALE_FRAC", 16),
    {0},
};

#define DXT(words) "(((1 << G_TX_DXT_FRAC) - 1) / " words " + 1)"

/* A highlight's tile starts at one of a Hilite's two points (u10.2), which wrap at 12 bits. */
#define HILITE_TILE(n)                                                                             \
    {"gDPSetHilite" #n "Tile", "pkt, tile, hilite, width, height",                                 \
     "gsDPSetTileSize(tile, (hilite)->h.x" #n " & 4095, (hilite)->h.y" #n " & 4095, "              \
     "(hilite)->h.x" #n " + 4 * (width) - 4 & 4095, (hilite)->h.y" #n " + 4 * (height) - 4 & 4095)"}

/* Earlier names of the Multi macros, in both forms. */
#define OLD_LOAD(name, multi_name, tile)                                                           \
    {"_gsDP" name, "timg, tmem, ...", "gsDP" multi_name "(timg, tmem, " tile "__VA_ARGS__)"},      \
    {"_gDP" name, "pkt, timg, tmem, ...", "gDP" multi_name "(pkt, timg, tmem, " tile "__VA_ARGS__)"}
#define ROW_WORDS(words) "(" words " > 1 ? " words " : 1)"

static const struct call_macro macros[] = {
    OLD_LOAD("LoadTextureBlock", "LoadMultiBlock", "G_TX_RENDERTILE, "),
    OLD_LOAD("LoadTextureBlock_4b", "LoadMultiBlock_4b", "G_TX_RENDERTILE, "),
    OLD_LOAD("LoadTextureBlockTile", "LoadMultiBlock", ""),
    {"TXL2WORDS", "txls, b_txl", ROW_WORDS("((txls) * (b_txl) / 8)")},
    {"TXL2WORDS_4b", "txls", ROW_WORDS("((txls) / 16)")},
    HILITE_TILE(1), HILITE_TILE(2),
    {"CALC_DXT", "width, b_txl", DXT("TXL2WORDS(width, b_txl)")},
    {"CALC_DXT_4b", "width", DXT("TXL2WORDS_4b(width)")},
    {0},
};
/* clang-format on */

const struct call_group gbi_textures = {"Textures and palettes", calls, constants, macros};
