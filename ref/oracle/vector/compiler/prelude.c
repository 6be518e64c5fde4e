#include "oracle/vector/compiler/prelude.h"

#include <string.h>

#include "n64/f3dex/microcode.h"
#include "oracle/vector/compiler/compile.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/variable.h"
#include "oracle/vector/parser/directive.h"

static const char common_declarations[] = "#define NULL ((void *)0)\n"
                                          "#define TRUE 1\n"
                                          "#define FALSE 0\n"
                                          "#define true 1\n"
                                          "#define false 0\n"
                                          "#define M_PI 3.14159265358979f\n"
                                          "#define M_PI_2 (M_PI / 2)\n"
                                          "#define __attribute__(x)\n"
                                          "#define ATTRIBUTE_ALIGN(n)\n";

static const char gx_declarations[] = "typedef f32 Mtx[3][4], Mtx33[3][3], Mtx44[4][4];"
                                      "typedef f32 (*MtxPtr)[4], (*Mtx44Ptr)[4];"
                                      "typedef struct { f32 x, y, z; } Vec;"
                                      "typedef struct { f32 x, y, z, w; } Quaternion;"
                                      "typedef struct { s16 r, g, b, a; } GXColorS10;"
                                      "typedef struct { u16 r[10]; } GXFogAdjTable;"
                                      "typedef Vec guVector, Point3d;"
                                      "typedef Quaternion guQuaternion;"
                                      "typedef GXFogAdjTable GXFogAdjTbl;\n"
                                      "#define DCFlushRange(data, size)\n"
                                      "#define DCStoreRange(data, size)\n"
                                      "#define DCInvalidateRange(data, size)\n";

#define LIGHTS(n, count) "typedef struct { Ambient a; Light l[" #count "]; } Lights" #n ";"

static const char n64_declarations[] =
    "typedef struct { s16 ob[3]; u16 flag; s16 tc[2]; u8 cn[4]; } Vtx_t;"
    "typedef struct { s16 ob[3]; u16 flag; s16 tc[2]; s8 n[3]; u8 a; } Vtx_tn;"
    "typedef union { Vtx_t v; Vtx_tn n; s64 alignment; } Vtx;"
    "typedef union { s32 m[4][4]; s64 alignment; } Mtx;"
    "typedef f32 MtxF[4][4];"
    "typedef struct { s16 vscale[4], vtrans[4]; } Vp_t;"
    "typedef union { Vp_t vp; s64 alignment; } Vp;"
    "typedef struct { u8 col[3], pad1, colc[3], pad2; s8 dir[3], pad3; } Light_t;"
    "typedef struct { u8 col[3], pad1, colc[3], pad2; } Ambient_t;"
    "typedef union { Light_t l; s64 alignment[2]; } Light;"
    "typedef struct { u8 col[3], kc, colc[3], kl; s16 pos[3]; u8 kq, pad; } PosLight_t;"
    "typedef union { PosLight_t p; s64 alignment[2]; } PosLight;"
    "typedef struct { f32 col[3], pos[3], a1, a2; } PositionalLight;"
    "typedef union { Ambient_t l; s64 alignment; } Ambient;"
    "typedef struct { Light l[2]; } LookAt;"
    "typedef struct { s32 x1, y1, x2, y2; } Hilite_t;"
    "typedef union { Hilite_t h; s64 alignment[2]; } Hilite;" LIGHTS(0, 1) LIGHTS(1, 1) LIGHTS(2, 2)
        LIGHTS(3, 3) LIGHTS(4, 4) LIGHTS(5, 5) LIGHTS(6, 6) LIGHTS(7, 7);

/* A copy is the only way to clear the EFB. */
static const char gx_start[] = "GXSetCopyClear(#000000, 0xffffff)"
                               "GXSetTexCopySrc(0, 0, WIDTH, HEIGHT)"
                               "GXSetTexCopyDst(WIDTH, HEIGHT, GX_TF_I4, GX_FALSE)"
                               "GXCopyTex(display_buffer, GX_TRUE)"
                               "GXSetViewport(0, 0, WIDTH, HEIGHT, 0, 1)"
                               "GXSetScissor(0, 0, WIDTH, HEIGHT)";

static const char gx_display_copy[] = "GXSetDispCopySrc(0, 0, WIDTH, HEIGHT)"
                                      "GXSetDispCopyDst((WIDTH + 15) & ~15, HEIGHT)"
                                      "GXCopyDisp(display_buffer, GX_FALSE)";

static const char n64_start[] =
    "gsSPSegment(0, 0)"
    "gsDPSetScissor(G_SC_NON_INTERLACE, 0, 0, WIDTH, HEIGHT)"
    "gsDPSetCycleType(G_CYC_FILL)"
    "gsDPSetDepthImage(depth_image)"
    "gsDPSetColorImage(G_IM_FMT_RGBA, G_IM_SIZ_16b, WIDTH, depth_image)"
    "gsDPSetFillColor(0xfffcfffc)"
    "gsDPFillRectangle(0, 0, WIDTH - 1, HEIGHT - 1)"
    "gsDPPipeSync()"
    "if (sizeof color_image[0] == 2) {"
    "    gsDPSetColorImage(G_IM_FMT_RGBA, G_IM_SIZ_16b, WIDTH, color_image)"
    "    gsDPSetFillColor(0x00010001)"
    "} else {"
    "    gsDPSetColorImage(G_IM_FMT_RGBA, G_IM_SIZ_32b, WIDTH, color_image)"
    "    gsDPSetFillColor(0x000000ff)"
    "}"
    "gsDPFillRectangle(0, 0, WIDTH - 1, HEIGHT - 1)"
    "gsDPPipeSync()"
    "gsDPSetCycleType(G_CYC_1CYCLE)";

static const char n64_task_end[] = "gsDPFullSync() gsSPEndDisplayList()";

static struct symbol *intern_name(struct compiler *c, const char *name)
{
    return intern_symbol(c, name, strlen(name));
}

void prelude_add_declarations(struct compiler *c)
{
    execute_prelude_text(c, common_declarations);
    execute_prelude_text(c, c->system == GOLDPIPE_GX ? gx_declarations : n64_declarations);
    symbols_mark_library_types(c);
}

static void define_image(struct compiler *c, const char *name, const struct type *pixel,
                         uint32_t count, uint32_t address)
{
    struct variable *image = compiler_allocate(c, &c->program->arena, sizeof *image);
    image->name = name;
    image->type = create_array_type(c, c->call_site, pixel, count);
    image->address = address;
    bind_variable(c, c->call_site, intern_name(c, name), image);
}

static void start_task(struct compiler *c)
{
    struct step_list *task = compiler_allocate(c, &c->program->arena, sizeof *task);
    *(c->task != NULL ? &c->task->next : &c->program->tasks) = task;
    c->list = c->task = task;
    c->program->task_count++;
}

/* Reports a missing directive, or a misspelling if the current token resembles one. */
static void require_directive(struct compiler *c, bool is_present, const char *example)
{
    if (is_present)
        return;
    struct suggestion suggestion = suggestion_create(c->token.text, c->token.length);
    if (c->token.kind == TOKEN_NAME && c->token.symbol->kind == SYMBOL_UNDECLARED)
        suggest_directives(&suggestion);
    if (suggestion.name != NULL && suggestion.distance > 0)
        raise_error(c, c->token.location, "unknown directive '%s'%s", c->token.symbol->text,
                    suggestion_format_hint(&suggestion));
    raise_error(c, c->token.location, "a line such as '%s' must come before the first statement",
                example);
}

void prelude_start_program(struct compiler *c)
{
    if (c->has_started)
        return;
    require_directive(c, c->table != NULL, "system gx");
    require_directive(c, c->width != 0, "size 128 64");
    require_directive(c, c->has_microcode || c->system == GOLDPIPE_GX, "microcode F3DEX2");
    c->has_started = true;
    c->program->generation = c->generation < 0 ? 0 : (uint32_t)c->generation;
    c->program->memory_size = PROGRAM_DATA_START;
    if (c->is_first_pass) {
        c->metadata->info.system = c->system;
        c->metadata->info.width = c->width;
        c->metadata->info.height = c->height;
    }

    start_task(c);
    define_integer_constant(c, c->call_site, intern_name(c, "WIDTH"), c->width);
    define_integer_constant(c, c->call_site, intern_name(c, "HEIGHT"), c->height);
    if (c->system == GOLDPIPE_GX) {
        define_image(c, "display_buffer", &type_u16, 640 * 1024, PROGRAM_GX_DATA_LIMIT);
        execute_prelude_text(c, gx_start);
        c->list = &c->program->display_copy;
        execute_prelude_text(c, gx_display_copy);
        c->list = c->task;
        return;
    }
    c->program->pixel_bits = c->pixel_bits == 32 ? 32 : 16;
    const uint32_t pixels = c->width * c->height;
    define_integer_constant(c, c->call_site, intern_name(c, "F3DEX_GBI_2"),
                            c->generation == F3DEX_2);
    define_image(c, "color_image", c->pixel_bits == 32 ? &type_u32 : &type_u16, pixels,
                 PROGRAM_N64_DATA_LIMIT);
    define_image(c, "depth_image", &type_u16, pixels, PROGRAM_N64_DEPTH_IMAGE);
    compiler_add_tags(c, c->pixel_bits == 32 ? "framebuffer-32" : NULL);
    execute_prelude_text(c, n64_start);
}

void prelude_start_next_task(struct compiler *c, struct source_location location)
{
    if (c->system != GOLDPIPE_N64 || c->list != c->task || c->scope_depth != 0)
        raise_error(c, location, "'task' is allowed only at the top level of an N64 vector");
    compiler_add_tags(c, "several-tasks");
    execute_prelude_text(c, n64_task_end);
    start_task(c);
}

/* Without a terminator, the microcode would execute the memory after the list. */
static void require_list_terminator(struct compiler *c, const struct variable *variable)
{
    for (const struct step *step = variable->list->first; step != NULL; step = step->next) {
        const struct call *call = step->signature != NULL ? step->signature->call : NULL;
        if (call != NULL &&
            ((call->flags & CALL_RAW) != 0 || strcmp(call->name, "gsSPEndDisplayList") == 0 ||
             strcmp(call->name, "gsSPBranchList") == 0))
            return;
    }
    raise_error(c, variable->list->last->location,
                "the list '%s' has no gsSPEndDisplayList() after this", variable->name);
}

static void assign_list_address(struct compiler *c, struct step_list *list)
{
    list->address = c->program->memory_size;
    if (list->size > PROGRAM_N64_DATA_LIMIT - list->address)
        raise_limit_error(c, list->last->location, "bytes of data and lists",
                          PROGRAM_N64_DATA_LIMIT);
    c->program->memory_size += list->size;
}

/* A vector that only has definitions renders a black image, so it gets a warning. */
static void warn_if_no_calls(struct compiler *c)
{
    if (!c->is_first_pass || c->last_definition.line == 0)
        return;
    for (const struct step_list *task = c->program->tasks; task != NULL; task = task->next)
        for (const struct step *step = task->first; step != NULL; step = step->next)
            if (step->location.line != 0 && step->location.file == c->main_file)
                return;
    compiler_set_log_location(c, c->last_definition);
    log_warning(c->logger, "the vector draws nothing: call this at the top level%s",
                c->system == GOLDPIPE_N64 ? ", with gsSPDisplayList if it is a list" : "");
}

void prelude_finish_program(struct compiler *c)
{
    warn_if_no_calls(c);
    if (c->system == GOLDPIPE_GX)
        return;
    execute_prelude_text(c, n64_task_end);
    for (struct variable *variable = c->program->variables; variable != NULL;
         variable = variable->next) {
        if (variable->list != NULL) {
            require_list_terminator(c, variable);
            assign_list_address(c, variable->list);
            variable->address = variable->list->address;
        }
    }
    for (struct step_list *task = c->program->tasks; task != NULL; task = task->next)
        assign_list_address(c, task);
}
