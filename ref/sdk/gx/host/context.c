/* The functions of goldpipe/sdk/context.h, except goldpipe_gx_sdk_ask. */
#include <stdlib.h>
#include <string.h>

#include "base/env.h"
#include "gx/play.h"
#include "sdk/gx/host/host.h"

#define MAX_SCALARS 24 /* in one argument: a sample pattern */

/* The public header passes every pointer as const, including output pointers. */
static void *remove_const(const void *pointer)
{
    void *result;
    memcpy(&result, &pointer, sizeof result);
    return result;
}

/* The encoder's diagnostics refer to a call, not to a stream offset. */
static void clear_stream_offset(struct goldpipe_gx_sdk *host)
{
    host->env.logger.location.space = GOLDPIPE_NO_OFFSET;
}

void host_process_commands(struct goldpipe_gx_sdk *host)
{
    host_drain_pipe(host);
    if (host->status == GOLDPIPE_OK)
        host->status = host_relay_commands(host);
    if (host->status != GOLDPIPE_OK)
        host->encoded.size = 0;
    clear_stream_offset(host);

    const bool done = host->draw_done;
    const bool sync = host->draw_sync;
    host->draw_done = host->draw_sync = false;
    if (sync && host->settings.draw_sync != NULL)
        host->settings.draw_sync((uint16_t)host->bp[GX_BP_TOKEN_INTERRUPT]);
    if (done && host->settings.draw_done != NULL)
        host->settings.draw_done();
}

void goldpipe_gx_sdk_init(struct goldpipe_gx_sdk *sdk)
{
    static const uint64_t white[4] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    if (sdk == NULL)
        return;
    sdk->encoded.size = 0;
    sdk->pipe_in_use = false;
    sdk->settings = (struct goldpipe_gx_sdk_settings){.alpha_read = SDK_READ_FF};
    sdk_init(sdk_begin_call(&sdk->machine, "GXInit", false),
             (struct sdk_data){remove_const(white)});
    if (sdk->status == GOLDPIPE_OK)
        sdk->status = sdk->sdk.status;
    host_process_commands(sdk);
}

static void clear_efb(struct goldpipe_gx_sdk *host)
{
    goldpipe_gx_sdk_init(host);
    sdk_GXSetCopyClear(&host->sdk, 0x000000ff, SDK_MAX_Z24);
    sdk_GXSetCopyFilter(&host->sdk, false, NULL, false, NULL);
    sdk_GXSetTexCopySrc(&host->sdk, 0, 0, GX_EFB_WIDTH, GX_EFB_HEIGHT);
    sdk_GXSetTexCopyDst(&host->sdk, GX_EFB_WIDTH, GX_EFB_HEIGHT, SDK_CTF_R4, false);
    sdk_GXCopyTex(&host->sdk, (struct sdk_data){0}, true);
    host_process_commands(host);
}

enum goldpipe_status goldpipe_gx_sdk_create(const struct goldpipe_options *options,
                                            struct goldpipe_gx_sdk **sdk)
{
    struct env env;
    *sdk = NULL;
    TRY(env_init(options, &env));
    struct goldpipe_gx_sdk *host = calloc(1, sizeof *host);
    if (host == NULL)
        return env_no_memory(&env);
    host->env = env;
    host->machine = (struct call_context){&host->env, &host->encoded, .state = &host->sdk};
    host->bp[GX_BP_MASK] = GX_BP_VALUE_MASK;
    host->status = gx_create(&host->env, GOLDPIPE_WII, &host->gx);
    clear_efb(host);
    goldpipe_gx_sdk_init(host);

    const enum goldpipe_status status = host->status;
    if (status == GOLDPIPE_OK)
        *sdk = host;
    else
        goldpipe_gx_sdk_destroy(host);
    return status;
}

void goldpipe_gx_sdk_destroy(struct goldpipe_gx_sdk *sdk)
{
    if (sdk == NULL)
        return;
    goldpipe_gx_destroy(sdk->gx);
    buffer_free(&sdk->encoded);
    buffer_free(&sdk->relayed);
    free(sdk);
}

enum goldpipe_status goldpipe_gx_sdk_status(const struct goldpipe_gx_sdk *sdk)
{
    return sdk != NULL ? sdk->status : GOLDPIPE_NO_MEMORY;
}

enum goldpipe_status host_flush(struct goldpipe_gx_sdk *host)
{
    if (host == NULL)
        return GOLDPIPE_NO_MEMORY;
    host_process_commands(host);
    if (host->status == GOLDPIPE_OK && host->encoded.size > 0)
        host->status = env_fail(&host->env, GOLDPIPE_BAD_INPUT,
                                "the last command is incomplete: a draw may lack vertices");
    return host->status;
}

enum goldpipe_status goldpipe_gx_sdk_read(struct goldpipe_gx_sdk *sdk, enum goldpipe_plane plane,
                                          const struct goldpipe_rect *rect,
                                          struct goldpipe_image *image)
{
    *image = (struct goldpipe_image){0};
    TRY(host_flush(sdk));
    return goldpipe_gx_read(sdk->gx, plane, rect, image);
}

void goldpipe_gx_sdk_on_frame(struct goldpipe_gx_sdk *sdk,
                              void (*callback)(void *user, const struct goldpipe_image *image),
                              void *user)
{
    if (sdk == NULL)
        return;
    sdk->frame_callback = callback;
    sdk->frame_user = user;
}

static size_t get_scalar_size(enum goldpipe_gx_sdk_passing passing)
{
    return passing == GOLDPIPE_SDK_BYTES                                          ? 1
           : passing == GOLDPIPE_SDK_HALVES || passing == GOLDPIPE_SDK_HALVES_OUT ? 2
                                                                                  : 4;
}

/* Copies scalars to `words`, one per word. */
static struct call_argument read_argument(const struct goldpipe_gx_sdk_argument *argument,
                                          uint32_t *words)
{
    if (argument->passing == GOLDPIPE_SDK_WORD || argument->pointer == NULL)
        return (struct call_argument){argument->passing == GOLDPIPE_SDK_WORD ? argument->word : 0};
    if (argument->passing == GOLDPIPE_SDK_OBJECT)
        return (struct call_argument){.words = remove_const(argument->pointer)};
    if (argument->passing >= GOLDPIPE_SDK_DATA)
        return (struct call_argument){argument->passing == GOLDPIPE_SDK_DATA ? 0 : HOST_BIG_ENDIAN,
                                      argument->word, .bytes = remove_const(argument->pointer)};

    const size_t size = get_scalar_size(argument->passing);
    const uint8_t *source = argument->pointer;
    for (size_t i = 0; i < min_u64(argument->word / size, MAX_SCALARS); i++, source += size) {
        uint16_t half;
        memcpy(size == 4 ? (void *)&words[i] : &half, source, size);
        words[i] = size == 1 ? *source : size == 2 ? half : words[i];
    }
    return (struct call_argument){.words = words};
}

static void write_back_argument(const struct goldpipe_gx_sdk_argument *argument,
                                const uint32_t *words)
{
    if (argument->pointer == NULL || (argument->passing != GOLDPIPE_SDK_WORDS_OUT &&
                                      argument->passing != GOLDPIPE_SDK_HALVES_OUT))
        return;
    const size_t size = get_scalar_size(argument->passing);
    uint8_t *destination = remove_const(argument->pointer);
    for (size_t i = 0; i < min_u64(argument->word / size, MAX_SCALARS); i++, destination += size) {
        const uint16_t half = (uint16_t)words[i];
        memcpy(destination, size == 4 ? (const void *)&words[i] : &half, size);
    }
}

/* A primitive with too few or too many bytes stays open, so that the call reports it. */
static void end_complete_primitive(struct sdk *sdk)
{
    if (sdk->primitive.vertex_size == 0 ||
        sdk->primitive.bytes == (uint64_t)sdk->primitive.count * sdk->primitive.vertex_size)
        sdk->primitive.open = false;
}

uint32_t goldpipe_gx_sdk_call(struct goldpipe_gx_sdk *sdk, uint32_t row,
                              const struct goldpipe_gx_sdk_argument *arguments, size_t count)
{
    if (sdk == NULL)
        return 0;
    host_drain_pipe(sdk);
    if (row >= GOLDPIPE_SDK_IMPLICIT_END) {
        row -= GOLDPIPE_SDK_IMPLICIT_END;
        end_complete_primitive(&sdk->sdk);
        if (row == SDK_CALL_INDEX_GXEnd && !sdk->sdk.primitive.open) {
            host_process_commands(sdk);
            return 0;
        }
    }
    if (row >= SDK_CALL_COUNT || sdk_call_list[row].run == NULL ||
        count > GOLDPIPE_SDK_MAX_PARAMETERS) {
        sdk->status = env_fail(&sdk->env, GOLDPIPE_BAD_INPUT,
                               "call %u is unknown: gx_sdk.h and the library differ", row);
        return 0;
    }
    struct call_argument converted[GOLDPIPE_SDK_MAX_PARAMETERS];
    uint32_t words[GOLDPIPE_SDK_MAX_PARAMETERS][MAX_SCALARS];
    for (size_t i = 0; i < count; i++)
        converted[i] = read_argument(&arguments[i], words[i]);

    const enum goldpipe_status status = sdk_call_list[row].run(&sdk->machine, converted);
    const uint32_t result = sdk->machine.result;
    if (sdk->status == GOLDPIPE_OK)
        sdk->status = status;
    if (row > SDK_GROUP_vertex && row < SDK_GROUP_stream)
        return result; /* the next call of another kind relays the vertices */
    for (size_t i = 0; i < count; i++)
        write_back_argument(&arguments[i], words[i]);
    host_process_commands(sdk);
    return result;
}

static uint32_t *call_tlut_region_callback(void *user, uint32_t name)
{
    const struct goldpipe_gx_sdk *host = user;
    struct goldpipe_gx_tlut_region *region = host->settings.tlut_region(name);
    return region != NULL ? region->word : NULL;
}

static const uint32_t *call_texture_region_callback(void *user, const uint32_t *texture,
                                                    uint32_t map)
{
    const struct goldpipe_gx_sdk *host = user;
    const struct goldpipe_gx_tex_region *region =
        host->settings.tex_region((const struct goldpipe_gx_tex_obj *)texture, (int)map);
    return region != NULL ? region->word : NULL;
}

void goldpipe_gx_sdk_exchange(struct goldpipe_gx_sdk *sdk,
                              struct goldpipe_gx_sdk_settings *previous,
                              const struct goldpipe_gx_sdk_settings *next)
{
    if (previous != NULL)
        *previous = sdk != NULL ? sdk->settings : (struct goldpipe_gx_sdk_settings){0};
    if (sdk == NULL || next == NULL)
        return;
    sdk->settings = *next;
    sdk->sdk.hooks =
        (struct sdk_hooks){next->tlut_region != NULL ? call_tlut_region_callback : NULL,
                           next->tex_region != NULL ? call_texture_region_callback : NULL, sdk};
}

struct goldpipe_gx_tlut_region *goldpipe_gx_sdk_default_tlut_region(struct goldpipe_gx_sdk *sdk,
                                                                    uint32_t name)
{
    return sdk != NULL
               ? (struct goldpipe_gx_tlut_region *)sdk_get_default_tlut_region(&sdk->sdk, name)
               : NULL;
}

struct goldpipe_gx_tex_region *
goldpipe_gx_sdk_default_tex_region(struct goldpipe_gx_sdk *sdk,
                                   const struct goldpipe_gx_tex_obj *texture, int map)
{
    if (sdk == NULL)
        return NULL;
    sdk_get_default_texture_region(texture->word, (uint32_t)map % GX_MAPS,
                                   sdk->default_region.word);
    return &sdk->default_region;
}
