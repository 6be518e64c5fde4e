/* The library call by call, as a program uses it that tunes nothing:
 *     api gx|n64 contexts COUNT MEMORY COMMANDS   a context for each drawing of the commands
 *     api gx|n64 pieces SIZE MEMORY COMMANDS      the commands, SIZE bytes a call
 *     api gx|n64 writes SIZE MEMORY COMMANDS      and a small memory write after each piece
 *     api gx|n64 reads SIZE MEMORY COMMANDS       and a small read-back after each piece
 *     api n64 tasks COUNT MEMORY MICROCODE ADDRESS
 *     api gx sdk COUNT                            draws through the SDK header
 *     api gx|n64 scenes COUNT SCENE               open, render, check and close */
#include <stdlib.h>

#include <goldpipe/goldpipe.h>
#include <goldpipe/gx_sdk.h>

#include "oracle/io/file.h"

enum { SYSTEM = 1, MODE, NUMBER, FIRST_FILE, SECOND_FILE, ADDRESS };

#define SIDE 8            /* of a read-back */
#define SPARE 0x300000U   /* an address that no scene uses */
#define SPARE_SIZE 0x100U /* of a write */

static const struct goldpipe_options options = {.profile = GOLDPIPE_HARDWARE,
                                                .reporter = {goldpipe_gx_sdk_print}};

/* One of the two is NULL. */
struct console {
    struct goldpipe_gx *gx;
    struct goldpipe_n64 *n64;
};

static void require_success(enum goldpipe_status status)
{
    if (status != GOLDPIPE_OK)
        exit(2);
}

static struct buffer read_input(const char *path)
{
    struct logger logger = logger_create(options.reporter, NULL);
    struct buffer bytes;
    require_success(file_read(&logger, path, FILE_CAPTURE_LIMIT, &bytes));
    return bytes;
}

static void write_memory(struct console console, uint32_t address, const void *bytes, size_t size)
{
    require_success(console.gx != NULL
                        ? goldpipe_gx_write_memory(console.gx, address, bytes, size)
                        : goldpipe_n64_write_rdram(console.n64, address, bytes, size));
}

static void feed_stream(struct console console, const void *bytes, size_t size)
{
    require_success(console.gx != NULL ? goldpipe_gx_feed(console.gx, bytes, size)
                                       : goldpipe_n64_feed_rdp(console.n64, bytes, size));
}

static void read_back(struct console console)
{
    const struct goldpipe_rect region = {0, 0, SIDE, SIDE};
    struct goldpipe_image image;
    require_success(console.gx != NULL
                        ? goldpipe_gx_read(console.gx, GOLDPIPE_COLOR, &region, &image)
                        : goldpipe_n64_read_plane(console.n64, GOLDPIPE_COLOR, SIDE, SIDE, &image));
    goldpipe_image_free(&image);
}

static struct console create_console(bool gx, const struct buffer *memory)
{
    struct console console = {0};
    require_success(gx ? goldpipe_gx_create(&options, GOLDPIPE_GAMECUBE, &console.gx)
                       : goldpipe_n64_create(&options, &console.n64));
    write_memory(console, 0, memory->data, memory->size);
    return console;
}

static void finish_console(struct console console)
{
    read_back(console);
    goldpipe_gx_destroy(console.gx);
    goldpipe_n64_destroy(console.n64);
}

static void feed_chunks(struct console console, const char *mode, size_t chunk_size,
                        const struct buffer *commands)
{
    static const uint8_t spare[SPARE_SIZE];
    const bool writes = strcmp(mode, "writes") == 0;
    const bool reads = strcmp(mode, "reads") == 0;

    for (size_t at = 0; at < commands->size; at += chunk_size) {
        const size_t left = commands->size - at;
        feed_stream(console, (const uint8_t *)commands->data + at,
                    left < chunk_size ? left : chunk_size);
        if (writes)
            write_memory(console, SPARE, spare, sizeof spare);
        if (reads)
            read_back(console);
    }
}

static void run_commands(char **argv, size_t number)
{
    const bool gx = strcmp(argv[SYSTEM], "gx") == 0;
    const bool contexts = strcmp(argv[MODE], "contexts") == 0;
    struct buffer memory = read_input(argv[FIRST_FILE]);
    struct buffer commands = read_input(argv[SECOND_FILE]);

    for (size_t i = 0; i < (contexts ? number : 1); i++) {
        const struct console console = create_console(gx, &memory);
        feed_chunks(console, argv[MODE], contexts ? commands.size : number, &commands);
        finish_console(console);
    }
    buffer_free(&memory);
    buffer_free(&commands);
}

static void run_tasks(char **argv, size_t count)
{
    struct buffer memory = read_input(argv[FIRST_FILE]);
    const struct console console = create_console(false, &memory);
    const uint32_t address = (uint32_t)strtoul(argv[ADDRESS], NULL, 0);

    for (size_t i = 0; i < count; i++)
        require_success(goldpipe_n64_run_task(console.n64, argv[SECOND_FILE], address));
    finish_console(console);
    buffer_free(&memory);
}

/* Each draw loads a matrix, changes a colour and takes its corners from an array. */
static void draw_with_sdk(size_t count)
{
    static const f32 corners[][3] = {{0, 0, -0.5F}, {6, 0, -0.5F}, {0, 6, -0.5F}};
    struct goldpipe_image image;
    Mtx44 projection;
    Mtx place;

    GXInit(NULL, 0);
    MTXOrtho(projection, 0, 480, 0, 640, 0, 1);
    GXSetProjection((const f32(*)[4])projection, GX_ORTHOGRAPHIC);
    GXSetNumTexGens(0);
    GXSetNumChans(1);
    GXSetChanCtrl(GX_COLOR0A0, GX_FALSE, GX_SRC_REG, GX_SRC_REG, GX_LIGHT_NULL, GX_DF_NONE,
                  GX_AF_NONE);
    GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD_NULL, GX_TEXMAP_NULL, GX_COLOR0A0);
    GXSetTevOp(GX_TEVSTAGE0, GX_PASSCLR);
    GXSetVtxDesc(GX_VA_POS, GX_INDEX8);
    GXSetArray(GX_VA_POS, corners, sizeof corners[0]);
    for (size_t i = 0; i < count; i++) {
        MTXTrans(place, (f32)(i * 37 % 634), (f32)(i * 11 % 474), 0);
        GXLoadPosMtxImm((const f32(*)[4])place, GX_PNMTX0);
        GXSetChanMatColor(GX_COLOR0A0, (GXColor){(u8)i, (u8)(i >> 8), 128, 255});
        GXBegin(GX_TRIANGLES, GX_VTXFMT0, 3);
        for (u8 region = 0; region < 3; region++)
            GXPosition1x8(region);
        GXEnd();
    }
    require_success(goldpipe_gx_sdk_read(goldpipe_gx_sdk_current, GOLDPIPE_COLOR, NULL, &image));
    goldpipe_image_free(&image);
    goldpipe_gx_sdk_destroy(goldpipe_gx_sdk_current);
}

static void check_scene(const char *path)
{
    struct goldpipe_scene *scene;
    struct goldpipe_frame frame;
    struct goldpipe_verdict verdict;

    require_success(goldpipe_scene_open(path, NULL, options.reporter, &scene));
    require_success(goldpipe_scene_render(scene, &options, GOLDPIPE_OUTPUT_COLOR, &frame));
    require_success(goldpipe_check(scene, &options, NULL, &frame.planes[GOLDPIPE_COLOR], &verdict));
    goldpipe_verdict_free(&verdict);
    goldpipe_frame_free(&frame);
    goldpipe_scene_close(scene);
}

int main(int argc, char **argv)
{
    const size_t number = argc > NUMBER ? strtoul(argv[NUMBER], NULL, 0) : 0;
    if (number == 0)
        return 2;

    if (strcmp(argv[MODE], "sdk") == 0) {
        draw_with_sdk(number);
    } else if (strcmp(argv[MODE], "scenes") == 0 && argc > FIRST_FILE) {
        for (size_t i = 0; i < number; i++)
            check_scene(argv[FIRST_FILE]);
    } else if (strcmp(argv[MODE], "tasks") == 0 && argc > ADDRESS) {
        run_tasks(argv, number);
    } else if (argc > SECOND_FILE) {
        run_commands(argv, number);
    } else {
        return 2;
    }
    return 0;
}
