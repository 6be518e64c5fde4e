/* The C file with the table of a target's scenes, and the support files. */
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "oracle/export/c_text.h"
#include "oracle/export/formats.h"
#include "oracle/export/templates.h"

#define SYMBOL_LENGTH_LIMIT 120

static const struct {
    const char *file, *preamble;
} targets[] = {
    [C_GX] = {"scenes_gx.c", "#include \"gx_support.h\"\n"},
    [C_F3DEX] = {"scenes_f3dex.c", "#undef F3DEX_GBI_2\n#ifndef F3DEX_GBI\n#define F3DEX_GBI\n"
                                   "#endif\n#include \"n64_support.h\"\n"},
    [C_F3DEX2] = {"scenes_f3dex2.c", "#ifndef F3DEX_GBI_2\n#define F3DEX_GBI_2\n#endif\n"
                                     "#include \"n64_support.h\"\n"},
    [C_FAST3D] = {"scenes_fast3d.c",
                  "#undef F3DEX_GBI\n#undef F3DEX_GBI_2\n#include \"n64_support.h\"\n"},
};

enum c_target c_get_target(const struct assembly *assembly)
{
    static const enum c_target n64_targets[] = {
        [F3DEX_1] = C_F3DEX, [F3DEX_2] = C_F3DEX2, [F3DEX_FAST3D] = C_FAST3D};
    return assembly->microcode == NULL ? C_GX : n64_targets[assembly->microcode->generation];
}

const char *c_get_target_file(enum c_target target)
{
    return targets[target].file;
}

/* A symbol also names a file, and some file systems ignore case. */
static char *copy_lowercase(const char *symbol)
{
    char *copy = text_format("%s", symbol);
    for (char *cursor = copy; cursor != NULL && *cursor != '\0'; cursor++)
        *cursor = (char)(*cursor >= 'A' && *cursor <= 'Z' ? *cursor - 'A' + 'a' : *cursor);
    return copy;
}

char *c_create_unique_symbol(struct strings *used_symbols, const char *name)
{
    struct buffer symbol = {0};
    c_add_identifier(&symbol, name);
    char *candidate = text_format("%.*s", SYMBOL_LENGTH_LIMIT, buffer_get_text(&symbol));
    char *key = candidate != NULL ? copy_lowercase(candidate) : NULL;
    for (size_t number = 2; key != NULL && strings_contain(used_symbols, key); number++) {
        free(candidate);
        free(key);
        candidate = text_format("%.*s_%zu", SYMBOL_LENGTH_LIMIT, buffer_get_text(&symbol), number);
        key = candidate != NULL ? copy_lowercase(candidate) : NULL;
    }
    strings_add_owned(used_symbols, key);
    if (symbol.failed || used_symbols->items.failed) {
        free(candidate);
        candidate = NULL;
    }
    buffer_free(&symbol);
    return candidate;
}

/* A macro can exclude a scene by its symbol, or by any capability or call that it requires. An N64
 * call has a static form, gsSPVertex, and a dynamic form, gSPVertex. */
static void add_guard(struct buffer *out, const struct c_scene *scene, const struct strings *calls)
{
    buffer_printf(out, "#if !defined(GOLDPIPE_SKIP_%s)", scene->symbol);
    for (size_t i = 0; i < scene->info->tag_count; i++) {
        text_add(out, " \\\n    && !defined(GOLDPIPE_WITHOUT_");
        c_add_identifier(out, scene->info->tags[i]);
        text_add(out, ")");
    }
    for (size_t i = 0; i < strings_get_count(calls); i++) {
        const char *call = strings_get(calls, i);
        buffer_printf(out, " \\\n    && !defined(GOLDPIPE_WITHOUT_%s)", call);
        if (text_starts_with(call, "gs"))
            buffer_printf(out, " && !defined(GOLDPIPE_WITHOUT_g%s)", call + strlen("gs"));
    }
    text_add(out, "\n");
}

void c_program_add(struct c_program *program, const struct c_scene *scene,
                   const struct strings *calls)
{
    const struct vector_info *info = scene->info;
    const struct f3dex_microcode *microcode = scene->assembly->microcode;
    add_guard(&program->includes, scene, calls);
    buffer_printf(&program->includes,
                  "#include \"scenes/%s.inc\"\n#else\n#define draw_%s NULL\n#endif\n\n",
                  scene->symbol, scene->symbol);

    struct buffer *entry = &program->table_entries;
    text_add(entry, "    {");
    c_add_string(entry, scene->name);
    buffer_printf(entry, ", %u, %u, \"", (unsigned)info->width, (unsigned)info->height);
    for (size_t i = 0; i < info->tag_count; i++)
        buffer_printf(entry, "%s%s", i > 0 ? " " : "", info->tags[i]);
    text_add(entry, "\", ");
    if (microcode != NULL)
        c_add_string(entry, microcode->name);
    buffer_printf(entry, "%s, %u, draw_%s},\n", microcode != NULL ? "" : "NULL",
                  (unsigned)scene->assembly->program->pixel_bits, scene->symbol);
}

void c_program_write(struct c_program *program, enum c_target target, struct buffer *out)
{
    buffer_printf(out,
                  "/* Written by goldpipe export. Link it with harness.c and your backend. */\n"
                  "%s\n%sconst struct goldpipe_case goldpipe_cases[] = {\n%s"
                  "    {NULL, 0, 0, NULL, NULL, 0, NULL},\n};\n",
                  targets[target].preamble, buffer_get_text(&program->includes),
                  buffer_get_text(&program->table_entries));
    out->failed |= program->includes.failed || program->table_entries.failed;
}

void c_program_free(struct c_program *program)
{
    buffer_free(&program->includes);
    buffer_free(&program->table_entries);
}

/* A table lists libogc's name first. The SDK's own aliases do not start with GX_. */
static void add_libogc_name(struct buffer *out, const char *name, const char *aliases)
{
    if (aliases == NULL || !text_starts_with(aliases, "GX_"))
        return;
    buffer_printf(out, "#ifndef %s\n#define %s %.*s\n#endif\n", name, name,
                  (int)strcspn(aliases, " "), aliases);
}

static void add_libogc_names(struct buffer *out)
{
    text_add(out, "/* Written by goldpipe export: the SDK's names in libogc's spelling. */\n"
                  "#define GXFogAdjTable GXFogAdjTbl\n"
                  "#define GXSetTlutRegionCallback GX_SetTlutRegionCallback\n");
    for (const struct call_group *const *group = sdk_calls.groups; *group != NULL; group++) {
        for (const struct call *call = (*group)->calls; call != NULL && call->name != NULL; call++)
            if ((call->flags & CALL_PURE) == 0)
                add_libogc_name(out, call->name, call->aliases);
        for (const struct call_constant *constant = (*group)->constants;
             constant != NULL && constant->name != NULL; constant++)
            add_libogc_name(out, constant->name, constant->aliases);
    }
}

const char *c_add_support_file(size_t index, struct buffer *out)
{
    static const struct {
        const char *name;
        const char *const *lines;
    } files[] = {
        {"harness.h", harness_h},         {"harness.c", harness_c}, {"gx_support.h", gx_support_h},
        {"n64_support.h", n64_support_h}, {"libogc_names.h", NULL},
    };
    if (index >= COUNT_OF(files))
        return NULL;
    if (files[index].lines == NULL)
        add_libogc_names(out);
    for (const char *const *line = files[index].lines; line != NULL && *line != NULL; line++)
        buffer_printf(out, "%s\n", *line);
    return files[index].name;
}
