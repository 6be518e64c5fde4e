/* The words of each macro, derived from the two encodings. */
#include "unit.h"

#include <inttypes.h>

#include "base/bytes.h"
#include "find_call.h"

#define MINUS(n) ((uint32_t)(-(n)))

enum { F_2 = 0x40000000, F_4 = 0x40800000, F_6 = 0x40c00000, F_2_25 = 0x40100000 };

struct invocation {
    const char *macro;
    uint32_t arguments[CALL_MAX_ARGUMENTS];
};

/* Formats the commands as text, such as "bf000000:00020406". Every pointer has `size` bytes. */
static enum goldpipe_status encode_macro(const struct invocation *invocation, uint32_t generation,
                                         uint32_t size, struct diagnostic_log *diagnostics,
                                         struct buffer *text)
{
    struct env env = create_test_env(diagnostics);
    struct buffer stream = {0};
    struct call_context machine = {.env = &env, .stream = &stream, .generation = generation};
    struct call_argument arguments[CALL_MAX_ARGUMENTS];
    for (size_t i = 0; i < CALL_MAX_ARGUMENTS; i++)
        arguments[i] = (struct call_argument){.word = invocation->arguments[i], .size = size};
    const struct call *call = find_gbi_call(invocation->macro);
    assert_non_null(call);
    const enum goldpipe_status status = call->run(&machine, arguments);
    const uint8_t *bytes = stream.data;
    for (size_t offset = 0; offset < stream.size; offset += 8)
        buffer_printf(text, "%s%08" PRIx32 ":%08" PRIx32, offset == 0 ? "" : " ",
                      load_be32(bytes + offset), load_be32(bytes + offset + 4));
    buffer_free(&stream);
    return status;
}

#define SAME NULL

/* clang-format off */
static const struct encoding {
    struct invocation invocation;
    const char *words[2]; /* by generation; "" where it lacks the macro */
} encodings[] = {
    {{"gsSPVertex", {0x1000, 4, 3}}, {"0406103f:00001000", "0100400e:00001000"}},
    {{"gsSPVertex", {0x1000, 32, 0}}, {"040081ff:00001000", "01020040:00001000"}},
    {{"gsSPModifyVertex", {5, 0x14, 7}}, {"b214000a:00000007", "0214000a:00000007"}},
    {{"gsSP1Triangle", {1, 2, 3, 0}}, {"bf000000:00020406", "05020406:00000000"}},
    {{"gsSP1Triangle", {1, 2, 79, 2}}, {"bf000000:009e0204", "059e0204:00000000"}},
    {{"gsSP2Triangles", {1, 2, 3, 1, 4, 5, 6, 0}}, {"b1040602:00080a0c", "06040602:00080a0c"}},
    {{"gsSP1Quadrangle", {1, 2, 3, 4, 3}}, {"b1080204:00080406", "07080204:00080406"}},
    {{"gsSPLine3D", {1, 2, 1}}, {"b5000000:00040200", "08040200:00000000"}},
    {{"gsSPLineW3D", {1, 2, 9, 0}}, {"b5000000:00020409", "08020409:00000000"}},
    {{"gsSPSetGeometryMode", {5}}, {"b7000000:00000005", "d9ffffff:00000005"}},
    {{"gsSPClearGeometryMode", {5}}, {"b6000000:00000005", "d9fffffa:00000000"}},
    {{"gsSPGeometryMode", {1, 4}}, {"", "d9fffffe:00000004"}},
    {{"gsSPLoadGeometryMode", {4}}, {"", "d9000000:00000004"}},
    {{"gsSPTexture", {0x8000, 0xffff, 2, 3, 1}}, {"bb001301:8000ffff", "d7001302:8000ffff"}},
    {{"gsSPDisplayList", {0x06000010}}, {"06000000:06000010", "de000000:06000010"}},
    {{"gsSPBranchList", {0x10}}, {"06010000:00000010", "de010000:00000010"}},
    {{"gsSPEndDisplayList", {0}}, {"b8000000:00000000", "df000000:00000000"}},
    {{"gsSPCullDisplayList", {1, 7}}, {"be000002:0000000e", "03000002:0000000e"}},
    /* Half way from 2 to 6, without perspective: 511 of the 1022 steps. */
    {{"gsSPBranchLessZ", {0x10, 3, F_4, F_2, F_6, 1}},
     {"b4000000:00000010 b000f006:01ff0000", "e1000000:00000010 0400f006:01ff0000"}},
    {{"gsSPSegment", {6, 0x2000}}, {"bc001806:00002000", "db060018:00002000"}},
    {{"gsDPNoOp", {0}}, {"c0000000:00000000", "00000000:00000000"}},
    {{"gsRaw", {0x12345678, 9}}, {"12345678:00000009", SAME}},
    /* 3 is a projection load in the first generation, and a pushing load in the second. */
    {{"gsSPMatrix", {0x40, 3}}, {"01030040:00000040", "da380002:00000040"}},
    {{"gsSPPopMatrix", {0}}, {"bd000000:00000000", "d8380002:00000040"}},
    {{"gsSPPopMatrixN", {0, 3}}, {"", "d8380002:000000c0"}},
    {{"gsSPForceMatrix", {0x40}},
     {"039e0010:00000040 03980010:00000050 039a0010:00000060 039c0010:00000070",
      "dc38000e:00000040 db0c0000:00010000"}},
    {{"gsSPInsertMatrix", {0x18, 5}}, {"bc001800:00000005", ""}},
    {{"gsSPPerspNormalize", {0x80}}, {"bc00000e:00000080", "db0e0000:00000080"}},
    {{"gsSPViewport", {0x40}}, {"03800010:00000040", "dc080008:00000040"}},
    {{"gsSPClipRatio", {3}},
     {"bc000404:00000003 bc000c04:00000003 bc001404:0000fffd bc001c04:0000fffd",
      "db040004:00000003 db04000c:00000003 db040014:0000fffd db04001c:0000fffd"}},
    {{"gsSPSetLights1", {0x40}},
     {"bc000002:80000040 03860010:00000048 03880010:00000040",
      "db020000:00000018 dc08060a:00000048 dc08090a:00000040"}},
    {{"gsSPLightColor", {2, 0xff}},
     {"bc00200a:000000ff bc00240a:000000ff", "db0a0018:000000ff db0a001c:000000ff"}},
    {{"gsSPLookAt", {0x40}},
     {"03840010:00000040 03820010:00000050", "dc08000a:00000040 dc08030a:00000050"}},
    /* 128000 / 100 = 1280, and -400 x 256 / 100 = -1024. */
    {{"gsSPFogPosition", {900, 1000}}, {"bc000008:0500fc00", "db080000:0500fc00"}},
    {{"gsDPSetCycleType", {3 << 20}}, {"ba001402:00300000", "e3000a01:00300000"}},
    {{"gsDPSetTextureLUT", {2 << 14}}, {"ba000e02:00008000", "e3001001:00008000"}},
    {{"gsDPSetAlphaCompare", {1}}, {"b9000002:00000001", "e2001e01:00000001"}},
    {{"gsDPSetRenderMode", {8, 16}}, {"b900031d:00000018", "e200001c:00000018"}},
    {{"gsDPSetPrimColor", {1, 2, 3, 4, 5, 6}}, {"fa000102:03040506", SAME}},
    {{"gsDPSetKeyGB", {1, 2, 3, 4, 5, 6}}, {"ea003006:01020405", SAME}},
    {{"gsDPSetConvert", {175, MINUS(43), MINUS(89), 222, 114, 42}}, {"ec15fd5d:3b78e42a", SAME}},
    {{"gsDPSetColorImage", {0, 2, 320, 0x0f000100}}, {"ff10013f:0f000100", SAME}},
    {{"gsDPSetScissor", {3, F_2, F_2_25, F_4, F_6}}, {"ed008009:03010018", SAME}},
    {{"gsDPFillRectangle", {1, 2, 319, 239}}, {"f64fc3bc:00004008", SAME}},
    {{"gsSPTextureRectangle", {4, 8, 40, 80, 1, 32, 64, 1024, MINUS(1024)}},
     {"e4028050:01004008 b4000000:00200040 b3000000:0400fc00",
      "e4028050:01004008 e1000000:00200040 f1000000:0400fc00"}},
    /* Two pixels are clipped on the left, so s advances by two texels. */
    {{"gsSPScisTextureRectangle", {MINUS(8), 8, 40, 80, 0, 0, 0, 1024, 1024}},
     {"e4028050:00000008 b4000000:00400000 b3000000:04000400",
      "e4028050:00000008 e1000000:00400000 f1000000:04000400"}},
    {{"gsDPSetTile", {2, 1, 4, 8, 1, 2, 1, 3, 4, 2, 5, 6}}, {"f5480808:0124d256", SAME}},
    /* RGBA16, 32 x 32: 1024 texels, 8 words a row. */
    {{"gsDPLoadTextureBlock", {0x40, 0, 2, 32, 32, 0, 0, 0, 5, 5, 0, 0}},
     {"fd100000:00000040 f5100000:07014050 e6000000:00000000 f3000000:073ff100 "
      "e7000000:00000000 f5101000:00014050 f2000000:0007c07c", SAME}},
    /* CI4, 16 x 4, with palette 3: sixteen 16-bit texels, a word a row. */
    {{"gsDPLoadMultiBlock_4b", {0x40, 8, 1, 2, 16, 4, 3, 0, 0, 0, 0, 0, 0}},
     {"fd500000:00000040 f5500008:07000000 e6000000:00000000 f3000000:0700f800 "
      "e7000000:00000000 f5400208:01300000 f2000000:0103c00c", SAME}},
    /* I4, texels 16..47 of rows 1..2 of an image 64 wide, moved as bytes 8..23 of 32. */
    {{"gsDPLoadTextureTile_4b", {0x40, 4, 64, 0, 16, 1, 47, 2, 0, 0, 0, 0, 0, 0, 0}},
     {"fd88001f:00000040 f5880400:07000000 e6000000:00000000 f4020004:0705e008 "
      "e7000000:00000000 f5800400:00000000 f2040004:000bc008", SAME}},
    {{"gsDPLoadTLUT_pal16", {2, 0x40}},
     {"fd100000:00000040 e8000000:00000000 f5000120:07000000 e6000000:00000000 "
      "f0000000:0703c000 e7000000:00000000", SAME}},
};

static const struct error_case {
    struct invocation invocation;
    uint32_t size;
    enum goldpipe_status status;
    const char *message;
} error_cases[] = {
    {{"gsSPVertex", {0, 4, 0}}, 48, GOLDPIPE_OK, "reads 64 bytes, but its data ends after 48"},
    {{"gsSP1Triangle", {0, 1, 128, 0}}, 0, GOLDPIPE_OK, "v2 is 128, outside 0..127"},
    {{"gsSPClipRatio", {7}}, 0, GOLDPIPE_BAD_INPUT, "outside 1..6"},
    {{"gsSPFogPosition", {5, 5}}, 0, GOLDPIPE_BAD_INPUT, "min and max are equal"},
    {{"gsSPFogPosition", {999, 1000}}, 0, GOLDPIPE_OK, "exceed 16 bits"},
    {{"gsSPBranchLessZ", {0, 0, F_2, F_2, F_2, 1}}, 0, GOLDPIPE_BAD_INPUT, "no finite depth"},
    {{"gsSPSetOtherMode", {0xb9, 30, 3, 0}}, 0, GOLDPIPE_BAD_INPUT, "len is 3, outside 1..2"},
    {{"gsDPSetCycleType", {1}}, 0, GOLDPIPE_OK, "bits outside the mode"},
    {{"gsDPSetEnvColor", {0, 256, 0, 0}}, 0, GOLDPIPE_OK, "g is 256"},
    {{"gsDPLoadTextureBlock", {0, 4, 0, 16, 16}}, 0, GOLDPIPE_BAD_INPUT, "_4b form"},
    {{"gsDPLoadTextureBlock", {0, 0, 2, 64, 64}}, 0, GOLDPIPE_OK, "TMEM word 1024, past 512"},
    {{"gsDPLoadTextureBlock", {0, 0, 2, 6, 2}}, 0, GOLDPIPE_OK, "multiple of 64 bits"},
    {{"gsDPLoadTLUT_pal256", {0}}, 32, GOLDPIPE_OK, "reads 512 bytes"},
};
/* clang-format on */

static void check_encoding(void **state)
{
    const struct encoding *test_case = *state;
    for (uint32_t generation = 0; generation < 2; generation++) {
        const char *words = test_case->words[test_case->words[1] == SAME ? 0 : generation];
        struct diagnostic_log diagnostics;
        struct buffer text = {0};
        const enum goldpipe_status status =
            encode_macro(&test_case->invocation, generation, 0, &diagnostics, &text);
        if (words[0] == '\0') {
            assert_int_equal(status, GOLDPIPE_BAD_INPUT);
            assert_contains(diagnostics.text, "only for the F3DEX");
        } else {
            assert_string_equal(diagnostics.text, "");
            assert_string_equal(text.data, words);
        }
        buffer_free(&text);
    }
}

static void check_error(void **state)
{
    const struct error_case *test_case = *state;
    struct diagnostic_log diagnostics;
    struct buffer text = {0};
    assert_int_equal(encode_macro(&test_case->invocation, 0, test_case->size, &diagnostics, &text),
                     test_case->status);
    assert_contains(diagnostics.text, test_case->message);
    buffer_free(&text);
}

int main(void)
{
    return RUN_TABLE(encodings, check_encoding) + RUN_TABLE(error_cases, check_error);
}
