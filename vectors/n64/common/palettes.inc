// Palettes of hues, with the TLUT on.
include "common/textures.inc"

int first_hue = 0;
GXColor entries(int x, int y) { return hue(first_hue + x); }

// Entry i of the bank becomes hue(first + i).
void load_bank(int bank, int first)
{
    first_hue = first;
    u8 tlut[] = palette(G_TT_RGBA16, 16, entries);
    gsDPPipeSync();
    gsDPLoadTLUT_pal16(bank, tlut);
}

// The same for all 256 entries.
void load_all_banks(int first)
{
    first_hue = first;
    u8 tlut[] = palette(G_TT_RGBA16, 256, entries);
    gsDPPipeSync();
    gsDPLoadTLUT_pal256(tlut);
}

void tlut_mode(u32 mode)
{
    gsDPPipeSync();
    gsDPSetTextureLUT(mode);
}

// Texel i is i in the first, and 17 i in the second.
u8 nibbles[] = texture(G_IM_FMT_CI, G_IM_SIZ_4b, 16, 4, columns);
u8 bytes[] = texture(G_IM_FMT_CI, G_IM_SIZ_8b, 16, 4, steps_of_17);

tlut_mode(G_TT_RGBA16);
