#include "oracle/vector/builtin/texture.h"

#include <inttypes.h>
#include <string.h>

#include "base/bytes.h"
#include "oracle/io/image_file.h"
#include "oracle/vector/builtin/texel.h"
#include "oracle/vector/compiler/files.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/initializer.h"
#include "oracle/vector/evaluator/statement.h"
#include "oracle/vector/evaluator/variable.h"

#define TEXTURE_MAX_SIDE 1024
#define PALETTE_MAX_ENTRIES 16384
#define GRID_BLUE 192

enum pattern_kind {
    PATTERN_SOLID,
    PATTERN_CHECKER,
    PATTERN_RAMP_S,
    PATTERN_RAMP_T,
    PATTERN_GRID,
    PATTERN_COUNT,
    PATTERN_PNG,
    PATTERN_LIST,
    PATTERN_FUNCTION
};

static const struct {
    const char *name, *parameters;
    uint32_t min_count, max_count;
} patterns[] = {
    [PATTERN_SOLID] = {"solid", "a", 1, 1},
    [PATTERN_CHECKER] = {"checker", "a, b, side", 2, 3},
    [PATTERN_RAMP_S] = {"ramp_s", "a, b", 2, 2},
    [PATTERN_RAMP_T] = {"ramp_t", "a, b", 2, 2},
    [PATTERN_GRID] = {"grid", "", 0, 0},
    [PATTERN_COUNT] = {"count", "first", 0, 1},
    [PATTERN_PNG] = {"png", "\"NAME.png\"", 1, 1},
};

struct pattern {
    enum pattern_kind kind;
    const struct node *node;
    const struct node *item; /* the next texel of a PATTERN_LIST */
    struct value a, b;
    uint32_t side;
    uint32_t width, height;
    struct texel_format format;
};

static struct value make_color_value(uint32_t color)
{
    return (struct value){VALUE_COLOR, &type_color, color};
}

static struct value evaluate_texel(struct compiler *c, const struct node *node)
{
    const struct value value = node->kind == NODE_INITIALIZER_LIST
                                   ? evaluate_as_type(c, node, &type_color)
                                   : evaluate_rvalue(c, node);
    if (value.kind != VALUE_INTEGER && value.kind != VALUE_COLOR)
        raise_error(c, node->location, "a texel is a color or an integer, not %s",
                    describe_value(value));
    return value;
}

static void read_png(struct compiler *c, const struct pattern *pattern)
{
    const struct node *name = pattern->node->a;
    const char *path = find_data_file(c, name->location, evaluate_string(c, name), ".png .PNG");
    goldpipe_image_free(&c->png_image);
    raise_on_failure(c, image_read_file(c->logger, path, NULL, &c->png_image));
    if (c->png_image.width != pattern->width || c->png_image.height != pattern->height)
        raise_error(c, name->location, "'%s' is %u x %u, not %u x %u", path,
                    (unsigned)c->png_image.width, (unsigned)c->png_image.height,
                    (unsigned)pattern->width, (unsigned)pattern->height);
}

static enum pattern_kind get_pattern_kind(struct compiler *c, const struct node *node)
{
    if (node->kind == NODE_INITIALIZER_LIST)
        return PATTERN_LIST;
    if (node->kind == NODE_NAME && node->symbol->kind == SYMBOL_FUNCTION)
        return PATTERN_FUNCTION;
    const char *name = node->kind == NODE_CALL || node->kind == NODE_NAME ? node->symbol->text : "";
    struct suggestion suggestion = suggestion_create(name, strlen(name));
    for (size_t kind = 0; kind < COUNT_OF(patterns); kind++) {
        if (strcmp(name, patterns[kind].name) == 0) {
            require_argument_count(c, node, patterns[kind].min_count, patterns[kind].max_count,
                                   patterns[kind].parameters);
            return (enum pattern_kind)kind;
        }
        suggestion_add_candidate(&suggestion, patterns[kind].name);
    }
    raise_error(c, node->location,
                "expected a pattern: solid, checker, ramp_s, ramp_t, grid, count, png, texels in "
                "braces or the name of a function%s",
                suggestion_format_hint(&suggestion));
}

static void prepare_pattern(struct compiler *c, struct pattern *pattern)
{
    const struct node *node = pattern->node;
    const struct node *first = node->a;
    pattern->kind = get_pattern_kind(c, node);
    pattern->item = first;
    pattern->side = 1;
    pattern->a = make_integer_value(&type_s32, 0);

    if (pattern->kind == PATTERN_LIST && count_nodes(first) != pattern->width * pattern->height)
        raise_error(c, node->location, "expected %u texels, not %u",
                    (unsigned)(pattern->width * pattern->height), (unsigned)count_nodes(first));
    if (pattern->kind == PATTERN_FUNCTION && node->symbol->function->integer != 2 &&
        (node->symbol->function->integer != 1 || pattern->height != 1))
        raise_error(c, node->location, "a pattern function must have the parameters x and y");
    if (pattern->kind == PATTERN_PNG)
        read_png(c, pattern);
    if (pattern->kind >= PATTERN_PNG || first == NULL)
        return;
    pattern->a = pattern->b = evaluate_texel(c, first);
    if (first->next != NULL)
        pattern->b = evaluate_texel(c, first->next);
    if (first->next != NULL && first->next->next != NULL)
        pattern->side = (uint32_t)evaluate_in_range(c, first->next->next, 1, INT32_MAX, "the side");
    if (pattern->kind != PATTERN_CHECKER && pattern->a.kind != pattern->b.kind)
        raise_error(c, node->location,
                    "the endpoints of a ramp must be two colors or two integers");
}

static uint32_t interpolate_integer(uint32_t a, uint32_t b, uint32_t position, uint32_t last)
{
    const uint64_t sum = (uint64_t)a * (last - position) + (uint64_t)b * position;
    return last == 0 ? a : (uint32_t)((2 * sum + last) / (2 * last));
}

static struct value evaluate_ramp(const struct pattern *pattern, uint32_t position, uint32_t last)
{
    const uint32_t a = (uint32_t)pattern->a.integer;
    const uint32_t b = (uint32_t)pattern->b.integer;
    if (pattern->a.kind == VALUE_INTEGER)
        return make_integer_value(&type_u32, interpolate_integer(a, b, position, last));
    uint32_t color = 0;
    for (int low = 0; low < 32; low += 8)
        color |= interpolate_integer(bits(a, low + 7, low), bits(b, low + 7, low), position, last)
                 << low;
    return make_color_value(color);
}

static struct value evaluate_pattern(struct compiler *c, struct pattern *pattern, uint32_t x,
                                     uint32_t y)
{
    const uint32_t index = y * pattern->width + x;
    const struct node *item = pattern->item;
    switch (pattern->kind) {
    case PATTERN_SOLID:
        return pattern->a;
    case PATTERN_CHECKER:
        return (x / pattern->side + y / pattern->side) % 2 == 0 ? pattern->a : pattern->b;
    case PATTERN_RAMP_S:
        return evaluate_ramp(pattern, x, pattern->width - 1);
    case PATTERN_RAMP_T:
        return evaluate_ramp(pattern, y, pattern->height - 1);
    case PATTERN_GRID:
        return make_color_value(256 * x / pattern->width << 24 | 256 * y / pattern->height << 16 |
                                GRID_BLUE << 8 | 0xff);
    case PATTERN_COUNT:
        return make_integer_value(&type_u32, bits((uint32_t)pattern->a.integer + index,
                                                  (int)pattern->format.bits - 1, 0));
    case PATTERN_PNG:
        return make_color_value(load_be32(c->png_image.pixels + 4 * (size_t)index));
    case PATTERN_LIST:
        pattern->item = item->next;
        return evaluate_texel(c, item);
    default:
        return call_function_with_values(c, pattern->node->location,
                                         pattern->node->symbol->function,
                                         (const struct value[]){make_integer_value(&type_s32, x),
                                                                make_integer_value(&type_s32, y)});
    }
}

static uint32_t encode_texel(struct compiler *c, const struct pattern *pattern, struct value texel)
{
    const struct texel_format *format = &pattern->format;
    const struct source_location location = pattern->node->location;
    if (texel.kind == VALUE_COLOR) {
        if (format->encoding == TEXEL_INDEX)
            raise_error(c, location, "the texels of this format must be integers, not colors");
        return texel_encode(format, (uint32_t)texel.integer);
    }
    if (texel.kind != VALUE_INTEGER || format->encoding == TEXEL_CMPR)
        raise_error(c, location, "a texel of this format cannot be %s", describe_value(texel));
    const uint32_t word = (uint32_t)texel.integer;
    if (format->bits < 32 && word >> format->bits != 0)
        raise_error(c, location, "texel %" PRId64 " does not fit the %u bits of this format",
                    texel.integer, (unsigned)format->bits);
    return word;
}

static struct value make_image(struct compiler *c, struct pattern pattern)
{
    const uint32_t width = pattern.width;
    const uint32_t height = pattern.height;
    compiler_spend_work(c, pattern.node->location, (uint64_t)width * height * 4);
    prepare_pattern(c, &pattern);
    uint32_t *texels = compiler_allocate(c, &c->statement_arena, sizeof(uint32_t) * width * height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            texels[y * width + x] = encode_texel(c, &pattern, evaluate_pattern(c, &pattern, x, y));

    const uint32_t size = texel_get_image_size(&pattern.format, width, height);
    struct variable *image =
        allocate_variable(c, "data", create_array_type(c, c->call_site, &type_u8, size));
    texel_store_image(&pattern.format, width, height, texels, image->bytes);
    return make_lvalue(image);
}

/* Evaluates *argument and advances it. */
static uint32_t evaluate_next_argument(struct compiler *c, const struct node **argument,
                                       uint32_t low, uint32_t high, const char *description)
{
    const struct node *node = *argument;
    *argument = node->next;
    return (uint32_t)evaluate_in_range(c, node, low, high, description);
}

struct value call_texture(struct compiler *c, const struct node *call)
{
    const bool is_gx = c->system == GOLDPIPE_GX;
    require_argument_count(c, call, is_gx ? 4 : 5, is_gx ? 4 : 5,
                           is_gx ? "format, width, height, pattern"
                                 : "format, size, width, height, pattern");
    struct pattern pattern = {.node = call->a};
    const uint32_t format = evaluate_next_argument(c, &pattern.node, 0, UINT32_MAX, "the format");
    if (!(is_gx ? find_gx_texel_format(format, &pattern.format)
                : find_n64_texel_format(
                      format, evaluate_next_argument(c, &pattern.node, 0, 3, "the texel size"),
                      &pattern.format)))
        raise_error(c, call->a->location, "expected a texture format, such as %s",
                    is_gx ? "GX_TF_RGBA8" : "G_IM_FMT_RGBA");
    pattern.width = evaluate_next_argument(c, &pattern.node, 1, TEXTURE_MAX_SIDE, "the width");
    pattern.height = evaluate_next_argument(c, &pattern.node, 1, TEXTURE_MAX_SIDE, "the height");
    return make_image(c, pattern);
}

struct value call_palette(struct compiler *c, const struct node *call)
{
    const bool is_gx = c->system == GOLDPIPE_GX;
    require_argument_count(c, call, 3, 3, "format, entries, pattern");
    struct pattern pattern = {.node = call->a, .height = 1};
    if (!find_palette_format(is_gx,
                             evaluate_next_argument(c, &pattern.node, 0, UINT32_MAX, "the format"),
                             &pattern.format))
        raise_error(c, call->a->location, "expected a palette format, such as %s",
                    is_gx ? "GX_TL_RGB565" : "G_TT_RGBA16");
    pattern.width =
        evaluate_next_argument(c, &pattern.node, 1, PALETTE_MAX_ENTRIES, "the number of entries");
    return make_image(c, pattern);
}
