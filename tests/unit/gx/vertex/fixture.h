/* The GX test fixture: a context, command writers and a recorded trace. */
#ifndef TESTS_GX_VERTEX_FIXTURE_H
#define TESTS_GX_VERTEX_FIXTURE_H

#include "unit.h"

#include "base/buffer.h"
#include "gx/play.h"
#include "gx/state/bp.h"
#include "gx/state/xf.h"

#define IDENTITY_ROW 60
#define POST_IDENTITY_ROW 61
#define NO_RULE RULE_COUNT
#define WHITE 0xffffffffU

struct fixture {
    struct diagnostic_log diagnostics;
    struct env env;
    struct goldpipe_trace trace;
    struct goldpipe_gx *gx;   /* created lazily, so that a test can change the env first */
    struct buffer stream;     /* not yet fed */
    struct buffer trace_text; /* the trace: a line "group/name: values" for each value */
    char path[256];
};

/* The stream starts with state that draws the vertex color in a 100 x 100 viewport at the EFB's
 * origin. Clip coordinates equal positions, and a vertex is one float position. */
struct fixture *fixture_create(enum goldpipe_subject subject);
void fixture_destroy(struct fixture *fixture);
void fixture_enable_rule(struct fixture *fixture, enum rule rule);
struct goldpipe_gx *fixture_get_context(struct fixture *fixture);

/* Feeds the stream and ends the frame. */
enum goldpipe_status fixture_run(struct fixture *fixture);
#define assert_runs(fixture)                                                                       \
    do {                                                                                           \
        if (fixture_run(fixture) != GOLDPIPE_OK)                                                   \
            fail_msg("%s", (fixture)->diagnostics.text);                                           \
    } while (0)

/* 0xRRGGBB. */
uint32_t fixture_read_pixel(struct fixture *fixture, uint32_t x, uint32_t y);
/* A hash of the top left 200 x 200 pixels. */
uint64_t fixture_hash_image(struct fixture *fixture);

/* Checks a traced value, such as "vertex 0/texcoord 1", with a tolerance of 1e-5 x max(1,
 * |expected|). */
#define assert_traced(fixture, name, ...) check_traced(fixture, name, FLOATS(__VA_ARGS__))
void check_traced(const struct fixture *fixture, const char *name, const float *expected,
                  size_t count);
#define assert_trace_contains(fixture, line)                                                       \
    assert_contains((const char *)(fixture)->trace_text.data, line)

#define FLOATS(...)                                                                                \
    (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float)
#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})

uint32_t float_to_bits(float value);
void put_bytes(struct fixture *fixture, const uint8_t *bytes, size_t count);
void put_word(struct fixture *fixture, uint32_t word);
void put_floats(struct fixture *fixture, const float *values, size_t count);
void put_bp(struct fixture *fixture, uint32_t address, uint32_t value);
void put_cp(struct fixture *fixture, uint32_t address, uint32_t value);
void put_xf(struct fixture *fixture, uint32_t address, uint32_t value);
void put_xf_floats(struct fixture *fixture, uint32_t address, const float *values, size_t count);
void put_draw(struct fixture *fixture, enum gx_primitive primitive, uint32_t count);

void put_viewport(struct fixture *fixture, float x, float y, float width, float height);
void put_counts(struct fixture *fixture, uint32_t channels, uint32_t texgens, enum gx_cull cull);
void put_matrix_rows(struct fixture *fixture, struct gx_matrix_rows rows);
/* Vertex format 0, with the XF register that must agree with it. */
void put_format(struct fixture *fixture, struct gx_vcd vcd, struct gx_vat vat);
/* Direct floats: a position, 0, 1 or 3 normals, an RGBA8 color or none, and texcoords. */
void put_float_format(struct fixture *fixture, uint32_t normals, bool color, uint32_t texcoords);

#endif
