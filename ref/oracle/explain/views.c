#include "oracle/explain/views.h"

#include <inttypes.h>

#include "base/bits.h"

/* clang-format off */
#define UNTOUCHED "black: no fragment was stored there\n"
#define NO_VALUE "dark grey: the last fragment had no such value\n" UNTOUCHED
#define COLOR_LEGEND "the image, as render writes it\n"
#define DEPTH_LEGEND "white: the nearest depth in the image\ndark grey: the farthest\n" UNTOUCHED
#define DRAW_NUMBER_LEGEND "each draw has a colour of its own; a pixel's explanation gives its number\n" UNTOUCHED
#define OVERDRAW_LEGEND                                                                                   \
    "the fragments that covered each pixel, stored or not; clears do not count\n"                  \
    "0 black, 1 blue, 2 sky blue, 3 green, 4 yellow, 5 orange, 6 red, 7 magenta, more white\n"

static const struct view views[] = {
    {"color", GOLDPIPE_VIEW_NONE, {{COLOR_LEGEND}, {COLOR_LEGEND}}},
    {"texcoord", GOLDPIPE_VIEW_TEXCOORD, {
        {"red: s, green: t; each rises from 0 to 255 across the texture, and then repeats\n"
         "blue is added outside 0..1\n" NO_VALUE, "texture coordinate", 8},
        {"red: s, green: t; each rises from 0 to 255 across the tile, and then repeats\n"
         NO_VALUE, "texel", 2}}},
    {"bump-offset", GOLDPIPE_VIEW_BUMP_OFFSET, {
        {"red: dS, green: dT; 128 is no offset, and the distance from 128 is 128 * sqrt(|offset|)\n"
         NO_VALUE}}},
    {"handedness", GOLDPIPE_VIEW_HANDEDNESS, {
        {"green: the bump basis is right-handed\nred: it is left-handed\n" NO_VALUE}}},
    {"palette-index", GOLDPIPE_VIEW_PALETTE_INDEX, {
        {"grey: the nearest texel's index, from black for 0 to white for the format's last\n"
         NO_VALUE, "TEV stage", 16},
        {"grey: the palette entry of the first tap, from 0 to 255\n" NO_VALUE, "texel", 2}}},
    {"depth", GOLDPIPE_VIEW_DEPTH, {{DEPTH_LEGEND}, {DEPTH_LEGEND}}},
    {"overdraw", GOLDPIPE_VIEW_OVERDRAW, {{OVERDRAW_LEGEND}, {OVERDRAW_LEGEND}}},
    {"draw-number", GOLDPIPE_VIEW_DRAW_NUMBER, {{DRAW_NUMBER_LEGEND}, {DRAW_NUMBER_LEGEND}}},
    {"stage", GOLDPIPE_VIEW_STAGE, {
        {"the colour that the stage output for the last fragment, clamped to 0..255\n" NO_VALUE,
         "TEV stage", 16},
        {"the colour that the cycle output for the last fragment, clamped to 0..255\n" NO_VALUE,
         "combiner cycle", 2}}},
    {"rejection-box", GOLDPIPE_VIEW_REJECTION_BOX, {
        {NULL},
        {"white frame: the screen\n"
         "yellow frame: the rejection box for a whole w, or the guard band where triangles clip\n"
         "green: drawn\n"
         "red: rejected, with a square on each vertex that is outside the box\n"
         "blue: clipped\n"
         "grey: culled\n"
         "purple: dropped, being wholly outside one plane\n"
         "a triangle that is wholly behind the eye is left out\n"}}},
    {"tmem", GOLDPIPE_VIEW_TMEM, {
        {"a cell for each 32 bytes of TMEM at the end of the frame, 256 cells to a row\n"
         "the lower, lighter half is the high bank, where a cell holds one palette entry\n"
         "each palette load has a colour of its own, and preloaded textures are white\n"
         "red lower half of a cell: a load overwrote part of another palette\n"},
        {"a cell for each 8 bytes of TMEM at the end of the frame, 32 cells to a row\n"
         "a cell has the colour of the load that wrote it, and shows its palette entry inside\n"
         "red cross: a palette and a texture overwrote each other\n"
         "dark grey: never loaded\n"}}},
    {"texture", GOLDPIPE_VIEW_TEXTURE, {
        {"the texels with their alpha, as the last draw saw them; smaller levels are at the right\n",
         "texture map", 8},
        {"the texels with their alpha, as the last draw that sampled the tile saw them\n",
         "tile", 8}}},
};
/* clang-format on */

const struct view *get_view(size_t index)
{
    return index < COUNT_OF(views) ? &views[index] : NULL;
}

static enum goldpipe_status check_request(const struct goldpipe_scene *scene, struct env *env,
                                          const struct view *view, uint32_t index)
{
    const enum goldpipe_system system = goldpipe_scene_system(scene);
    const struct view_description *description = &view->by_system[system];

    if (description->legend == NULL)
        return env_fail(env, GOLDPIPE_BAD_INPUT, "the view '%s' is for %s scenes only", view->name,
                        system == GOLDPIPE_GX ? "N64" : "GX");
    if (view->id == GOLDPIPE_VIEW_REJECTION_BOX && scene->kind == SCENE_RDP_DUMP)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "the view '%s' requires a display list, but an RDP dump holds only the "
                        "microcode's output",
                        view->name);
    if (index > 0 && description->index_name == NULL)
        return env_fail(env, GOLDPIPE_BAD_INPUT, "the view '%s' takes no index", view->name);
    if (index > 0 && index >= description->index_count)
        return env_fail(env, GOLDPIPE_BAD_INPUT,
                        "the index of the view '%s' is a %s from 0 to %" PRIu32 ", not %" PRIu32,
                        view->name, description->index_name, description->index_count - 1, index);
    return GOLDPIPE_OK;
}

enum goldpipe_status view_draw(const struct goldpipe_scene *scene,
                               const struct goldpipe_options *options, const struct view *view,
                               struct goldpipe_trace request, struct goldpipe_image *image)
{
    const enum goldpipe_plane plane =
        view->id == GOLDPIPE_VIEW_NONE ? GOLDPIPE_COLOR : GOLDPIPE_VIEW;
    struct env env = env_create_minimal(options->reporter, scene->path);
    struct goldpipe_options traced = *options;
    struct goldpipe_frame frame;

    *image = (struct goldpipe_image){0};
    TRY(check_request(scene, &env, view, request.view_index));
    request.subject = GOLDPIPE_TRACE_NOTHING;
    request.view = view->id;
    traced.trace = &request;
    TRY(goldpipe_scene_render(scene, &traced, 1U << plane, &frame));
    *image = frame.planes[plane];
    frame.planes[plane] = (struct goldpipe_image){0};
    goldpipe_frame_free(&frame);
    return GOLDPIPE_OK;
}
