/* The words of the SDK's objects, as goldpipe fills them. */
#ifndef GOLDPIPE_SDK_OBJECTS_H
#define GOLDPIPE_SDK_OBJECTS_H

/* The location of a buffer. A host pointer occupies two words. */
enum goldpipe_data_word {
    GOLDPIPE_DATA_HOST,
    GOLDPIPE_DATA_ADDRESS = 2,
    GOLDPIPE_DATA_SIZE, /* bytes, or 0 if unknown */
    GOLDPIPE_DATA_WORDS
};

/* GXTexObj. It starts with the image's data words. */
enum goldpipe_tex_word {
    GOLDPIPE_TEX_WIDTH = GOLDPIPE_DATA_WORDS,
    GOLDPIPE_TEX_HEIGHT,
    GOLDPIPE_TEX_FORMAT,
    GOLDPIPE_TEX_WRAP_S,
    GOLDPIPE_TEX_WRAP_T,
    GOLDPIPE_TEX_MIPMAP,
    GOLDPIPE_TEX_MINIFY,
    GOLDPIPE_TEX_MAGNIFY,
    GOLDPIPE_TEX_MIN_LOD, /* 1/16 level */
    GOLDPIPE_TEX_MAX_LOD,
    GOLDPIPE_TEX_LOD_BIAS, /* 1/32 level, signed */
    GOLDPIPE_TEX_BIAS_CLAMP,
    GOLDPIPE_TEX_EDGE_LOD,
    GOLDPIPE_TEX_ANISOTROPY,
    GOLDPIPE_TEX_HAS_TLUT,
    GOLDPIPE_TEX_TLUT,
    GOLDPIPE_TEX_USER_DATA, /* a pointer */
    GOLDPIPE_TEX_WORDS = GOLDPIPE_TEX_USER_DATA + 2
};

/* GXTlutObj. It starts with the entries' data words. */
enum goldpipe_tlut_word {
    GOLDPIPE_TLUT_FORMAT = GOLDPIPE_DATA_WORDS,
    GOLDPIPE_TLUT_ENTRIES,
    GOLDPIPE_TLUT_WORDS
};

/* GXTlutRegion. The first three are r[0..2] of libPorpoise's page on GXInitTlutRegion. */
enum goldpipe_tlut_region_word {
    GOLDPIPE_TLUT_REGION_LOAD,    /* the BP 0x65 command */
    GOLDPIPE_TLUT_REGION_SIZE,    /* entries / 16 */
    GOLDPIPE_TLUT_REGION_ADDRESS, /* in TMEM */
    GOLDPIPE_TLUT_REGION_LOADED,  /* BP 0x98 for the palette that was last loaded */
    GOLDPIPE_TLUT_REGION_WORDS
};

/* GXTexRegion. */
enum goldpipe_tex_region_word {
    GOLDPIPE_TEX_REGION_EVEN, /* in TMEM */
    GOLDPIPE_TEX_REGION_ODD,
    GOLDPIPE_TEX_REGION_EVEN_SIZE, /* bytes */
    GOLDPIPE_TEX_REGION_ODD_SIZE,
    GOLDPIPE_TEX_REGION_PRELOADED,
    GOLDPIPE_TEX_REGION_RGBA8_MIPMAP,
    GOLDPIPE_TEX_REGION_WORDS
};

/* GXLightObj: the words of a light in XF memory. */
enum goldpipe_light_word {
    GOLDPIPE_LIGHT_COLOR = 3,
    GOLDPIPE_LIGHT_ANGLE,
    GOLDPIPE_LIGHT_DISTANCE = 7,
    GOLDPIPE_LIGHT_POSITION = 10,
    GOLDPIPE_LIGHT_DIRECTION = 13,
    GOLDPIPE_LIGHT_WORDS = 16
};

#endif
