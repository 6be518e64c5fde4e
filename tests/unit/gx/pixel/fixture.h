/* A pixel pipeline without a command processor: tests write raw BP registers and draw triangles
 * in EFB coordinates. */
#ifndef TESTS_GX_PIXEL_FIXTURE_H
#define TESTS_GX_PIXEL_FIXTURE_H

#include "unit.h"

#include "gx/pixel/pixel_pipeline.h"
#include "gx/texture/format.h"

#define TEXTURE_ADDRESS 0x100000U
#define PALETTE_ADDRESS 0x300000U
#define COPY_ADDRESS 0x400000U

struct fixture {
    struct diagnostic_log diagnostics;
    struct env env;
    struct thread_pool *pool;
    struct gx_pixel_pipeline *pipeline;
    uint32_t draw_count;
};

/* A w or a q of 0 means 1. s and t are in texels until a test sets a scale. */
struct vertex {
    double x, y, z, w;
    uint32_t rgba;
    double s, t, q;
};

/* The initial state draws the vertex color to the whole RGB8 EFB, with no tests, blending or
 * copy filter. `options` may be NULL. */
struct fixture *fixture_create(const struct goldpipe_options *options);
void fixture_destroy(struct fixture *fixture);

enum goldpipe_status fixture_try_write(struct fixture *fixture, uint32_t address, uint32_t value);
void fixture_write(struct fixture *fixture, uint32_t address, uint32_t value);
/* SET_BP(fixture, GX_BP_ZMODE, gx_zmode, .test = true) */
#define SET_BP(fixture, address, type, ...)                                                        \
    fixture_write(fixture, address, type##_encode((struct type){__VA_ARGS__}))

void fixture_upload(struct fixture *fixture, uint32_t address, const void *bytes, size_t size);
void fixture_set_register(struct fixture *fixture, uint32_t number, bool konst,
                          const int32_t rgba[4]);
void fixture_set_stage_count(struct fixture *fixture, uint32_t count);

/* Makes TEV stage 0 output map 0, at TEXTURE_ADDRESS, with nearest filtering. */
void fixture_bind_texture(struct fixture *fixture, enum gx_texel_format format, uint32_t width,
                          uint32_t height);

/* Loads `count` entries with the values `first`, `first` + 1, ... */
void fixture_load_palette(struct fixture *fixture, uint32_t base, uint32_t count, uint32_t first);

/* Three vertices for each triangle, in one flush. */
enum goldpipe_status fixture_try_draw(struct fixture *fixture, const struct vertex *vertices,
                                      uint32_t count);
void fixture_draw(struct fixture *fixture, const struct vertex *vertices, uint32_t count);
/* Draws a rectangle with its top left at attributes.x, attributes.y and constant attributes. */
void fixture_fill(struct fixture *fixture, struct vertex attributes, double width, double height);

void fixture_copy(struct fixture *fixture, struct goldpipe_rect source, uint32_t stride,
                  struct gx_copy control);

uint32_t fixture_read_color(struct fixture *fixture, uint32_t x, uint32_t y);
uint32_t fixture_read_depth(struct fixture *fixture, uint32_t x, uint32_t y);

/* Returns the TEV's RGBA output for a fragment with `attributes`. Overwrites pixel (0, 0). */
uint32_t fixture_shade(struct fixture *fixture, struct vertex attributes);

#define RGBA(r, g, b, a)                                                                           \
    ((uint32_t)(r) | (uint32_t)(g) << 8 | (uint32_t)(b) << 16 | (uint32_t)(a) << 24)
#define RGB(r, g, b) RGBA(r, g, b, 255)
#define GRAY(v) RGB(v, v, v)

#endif
