#include <goldpipe/export.h>

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "n64/f3dex/microcode.h"
#include "oracle/export/capture.h"
#include "oracle/export/directory.h"
#include "oracle/export/formats.h"
#include "oracle/export/output_kinds.h"
#include "oracle/io/image_file.h"
#include "oracle/io/json.h"
#include "oracle/scene/profile.h"

#define MANIFEST_NAME "manifest.json"
#define EXPORT_MANIFEST_VERSION 1
#define EXPORT_SIZE_LIMIT ((size_t)1 << 30) /* bytes, over all files */

struct goldpipe_exporter {
    struct logger logger;
    bool is_closed; /* written, or incomplete after a failure */
    struct file_guard inputs;
    enum goldpipe_export_format format;
    struct buffer files; /* struct export_file */
    size_t size, scene_count;
    struct buffer manifest;
    struct json json;
    struct strings names;
    struct strings skipped; /* pairs of a name and a reason */
    struct strings symbols;
    struct c_program programs[C_TARGET_COUNT];
};

/* The case that is being added. */
struct item {
    const char *name;
    const struct goldpipe_scene *scene;
    const struct vector_info *info;
    struct goldpipe_options options;
    struct goldpipe_frame frame;
    struct assembly assembly;
};

const char *goldpipe_export_get_format_name(enum goldpipe_export_format format)
{
    static const char *const names[] = {"c", "dff", "rdram", "rdp"};
    return (size_t)format < COUNT_OF(names) ? names[format] : NULL;
}

bool goldpipe_export_supports_system(enum goldpipe_export_format format,
                                     enum goldpipe_system system)
{
    return format == GOLDPIPE_EXPORT_C ||
           (format == GOLDPIPE_EXPORT_DFF) == (system == GOLDPIPE_GX);
}

enum goldpipe_status goldpipe_export_create(enum goldpipe_export_format format,
                                            struct goldpipe_reporter reporter,
                                            struct goldpipe_exporter **exporter)
{
    struct logger logger = logger_create(reporter, NULL);
    *exporter = NULL;
    if (goldpipe_export_get_format_name(format) == NULL)
        return log_failure(&logger, GOLDPIPE_BAD_INPUT, "unknown export format %d", (int)format);
    *exporter = calloc(1, sizeof **exporter);
    if (*exporter == NULL)
        return log_no_memory(&logger);
    (*exporter)->logger = logger;
    (*exporter)->format = format;

    struct json *json = &(*exporter)->json;
    json->out = &(*exporter)->manifest;
    json_open_object(json, NULL);
    json_put_int(json, "version", EXPORT_MANIFEST_VERSION);
    json_put_string(json, "goldpipe", goldpipe_version());
    json_put_string(json, "format", goldpipe_export_get_format_name(format));
    json_open_array(json, "scenes");
    return GOLDPIPE_OK;
}

static size_t get_file_count(const struct goldpipe_exporter *exporter)
{
    return BUFFER_COUNT(&exporter->files, struct export_file);
}

static struct export_file *get_file(const struct goldpipe_exporter *exporter, size_t index)
{
    return (struct export_file *)exporter->files.data + index;
}

void goldpipe_export_destroy(struct goldpipe_exporter *exporter)
{
    if (exporter == NULL)
        return;
    struct export_file *files = exporter->files.data;
    for (size_t i = 0; i < get_file_count(exporter); i++) {
        free(files[i].name);
        buffer_free(&files[i].contents);
        spool_free(&files[i].spool);
    }
    for (int target = 0; target < C_TARGET_COUNT; target++)
        c_program_free(&exporter->programs[target]);
    buffer_free(&exporter->files);
    buffer_free(&exporter->manifest);
    strings_free(&exporter->skipped);
    strings_free(&exporter->symbols);
    strings_free(&exporter->names);
    file_guard_free(&exporter->inputs);
    free(exporter);
}

/* Takes ownership of `name` and `contents`. Unless `key` is NULL, the manifest lists the file under
 * that key. */
static enum goldpipe_status add_file(struct goldpipe_exporter *exporter, const char *key,
                                     const struct output_kind *kind, char *name,
                                     struct buffer *contents)
{
    struct export_file *file =
        name != NULL && !contents->failed ? BUFFER_ADD(&exporter->files, struct export_file) : NULL;
    if (file == NULL) {
        free(name);
        buffer_free(contents);
        return log_no_memory(&exporter->logger);
    }
    *file = (struct export_file){name, kind, *contents};
    *contents = (struct buffer){0};
    if (key != NULL)
        json_put_string(&exporter->json, key, name);
    exporter->size += file->contents.size;
    if (exporter->size > EXPORT_SIZE_LIMIT)
        return log_failure(&exporter->logger, GOLDPIPE_LIMIT,
                           "the export exceeds the limit of %u MiB",
                           (unsigned)(EXPORT_SIZE_LIMIT >> 20));
    return GOLDPIPE_OK;
}

static void put_string_array(struct json *json, const char *key, const char *const *strings,
                             size_t count)
{
    json_open_inline_array(json, key);
    for (size_t i = 0; i < count; i++)
        json_put_string(json, NULL, strings[i]);
    json_close(json);
}

static void describe_item(struct goldpipe_exporter *exporter, const struct item *item)
{
    const struct vector_info *info = item->info;
    const struct f3dex_microcode *microcode = item->assembly.microcode;
    struct json *json = &exporter->json;
    json_put_string(json, "name", item->name);
    json_put_string(json, "description", info->description);
    json_put_string(json, "system", info->system == GOLDPIPE_GX ? "gx" : "n64");
    json_put_int(json, "width", info->width);
    json_put_int(json, "height", info->height);
    json_put_string(json, "profile", goldpipe_profile_name(item->options.profile));
    put_string_array(json, "needs", info->tags, info->tag_count);
    json_put_string(json, "disputed", info->disputed);
    if (microcode == NULL)
        return;
    json_put_string(json, "microcode", microcode->name);
    json_put_string(json, "encoding", f3dex_get_encoding_name(microcode->generation));
    json_put_int(json, "pixel_bits", item->assembly.program->pixel_bits);
    if (exporter->format == GOLDPIPE_EXPORT_C)
        return;
    json_put_int(json, "color_image", PROGRAM_N64_DATA_LIMIT);
    json_put_int(json, "depth_image", PROGRAM_N64_DEPTH_IMAGE);
    if (exporter->format == GOLDPIPE_EXPORT_RDP)
        return;
    json_open_inline_array(json, "display_lists");
    for (const struct step_list *task = item->assembly.program->tasks; task != NULL;
         task = task->next)
        json_put_int(json, NULL, task->address);
    json_close(json);
}

static enum goldpipe_status add_c_scene(struct goldpipe_exporter *exporter, const struct item *item,
                                        const char *symbol)
{
    const struct c_scene scene = {item->name, symbol, item->info, &item->assembly};
    const enum c_target target = c_get_target(&item->assembly);
    struct strings calls = {0};
    export_list_c_calls(item->assembly.program, &calls);
    exporter->manifest.failed |= calls.items.failed;
    put_string_array(&exporter->json, "calls", calls.items.data, strings_get_count(&calls));
    c_program_add(&exporter->programs[target], &scene, &calls);
    strings_free(&calls);
    json_put_string(&exporter->json, "program", c_get_target_file(target));
    json_put_string(&exporter->json, "symbol", symbol);

    struct buffer text = {0};
    struct spool spool = {0};
    enum goldpipe_status status = export_c_scene(&exporter->logger, &scene, &spool, &text);
    exporter->size += spool.size;
    if (status == GOLDPIPE_OK)
        status = add_file(exporter, "file", &c_scene_output, text_format("scenes/%s.inc", symbol),
                          &text);
    if (status == GOLDPIPE_OK)
        get_file(exporter, get_file_count(exporter) - 1)->spool = spool;
    else
        spool_free(&spool);
    buffer_free(&text);
    return status;
}

static enum goldpipe_status add_scene(struct goldpipe_exporter *exporter, const struct item *item)
{
    if (exporter->format == GOLDPIPE_EXPORT_C) {
        char *symbol = c_create_unique_symbol(&exporter->symbols, item->name);
        if (symbol == NULL)
            return log_no_memory(&exporter->logger);
        const enum goldpipe_status status = add_c_scene(exporter, item, symbol);
        free(symbol);
        return status;
    }
    struct buffer bytes = {0};
    if (exporter->format == GOLDPIPE_EXPORT_DFF)
        export_dff(&item->assembly, &bytes);
    else if (exporter->format == GOLDPIPE_EXPORT_RDP)
        export_rdp(&item->assembly, item->frame.rdp_commands, &bytes);
    else
        buffer_append(&bytes, item->assembly.memory.data, item->assembly.memory.size);
    const char *extension = exporter->format == GOLDPIPE_EXPORT_RDRAM
                                ? "bin"
                                : goldpipe_export_get_format_name(exporter->format);
    static const struct output_kind *const kinds[] = {
        [GOLDPIPE_EXPORT_DFF] = &dff_output,
        [GOLDPIPE_EXPORT_RDRAM] = &rdram_output,
        [GOLDPIPE_EXPORT_RDP] = &rdp_dump_output,
    };
    return add_file(exporter, "file", kinds[exporter->format],
                    text_format("scenes/%s.%s", item->name, extension), &bytes);
}

static enum goldpipe_status add_golden(struct goldpipe_exporter *exporter, const struct item *item)
{
    struct buffer png = {0};
    const enum goldpipe_status status =
        image_encode_png(&exporter->logger, &item->frame.planes[GOLDPIPE_COLOR], 0, &png);
    if (status == GOLDPIPE_OK)
        return add_file(exporter, "golden", &png_output, text_format("golden/%s.png", item->name),
                        &png);
    buffer_free(&png);
    return status;
}

static enum goldpipe_status skip_scene(struct goldpipe_exporter *exporter, const char *name,
                                       const char *reason)
{
    strings_add(&exporter->skipped, name);
    strings_add(&exporter->skipped, reason);
    return GOLDPIPE_OK;
}

static bool expects_error(const struct item *item, const char *microcode,
                          enum goldpipe_profile profile)
{
    const struct vector *vector = item->scene->vector;
    profile = profile != GOLDPIPE_PROFILE_OF_SCENE ? profile : item->info->profile;
    if (profile != GOLDPIPE_PROFILE_OF_SCENE)
        return vector_expects_error(vector, profile, microcode);
    return vector_expects_error(vector, GOLDPIPE_HARDWARE, microcode) &&
           vector_expects_error(vector, GOLDPIPE_DOCUMENTED, microcode);
}

static enum goldpipe_status add_item(struct goldpipe_exporter *exporter, struct item *item,
                                     const struct goldpipe_options *options)
{
    const struct goldpipe_scene *scene = item->scene;
    const char *microcode = scene->microcode != NULL ? scene->microcode->name : NULL;
    const uint32_t outputs =
        GOLDPIPE_OUTPUT_COLOR |
        (exporter->format == GOLDPIPE_EXPORT_RDP ? GOLDPIPE_OUTPUT_RDP_COMMANDS : 0);
    if (expects_error(item, microcode, options->profile))
        return skip_scene(exporter, item->name, "it expects an error, so it has no image");

    struct env env;
    TRY(scene_resolve_and_render(scene, options, outputs, &item->options, &env, &item->frame));

    TRY(export_assemble(scene, &env, &item->assembly));
    if (exporter->format == GOLDPIPE_EXPORT_C && item->assembly.program->uses_addresses)
        return skip_scene(exporter, item->name, "it uses the address of its data as a number");

    json_open_object(&exporter->json, NULL);
    describe_item(exporter, item);
    TRY(add_scene(exporter, item));
    TRY(add_golden(exporter, item));
    json_close(&exporter->json);
    exporter->scene_count++;
    return GOLDPIPE_OK;
}

static enum goldpipe_status add_capture(struct goldpipe_exporter *exporter, struct item *item,
                                        const struct goldpipe_options *options)
{
    struct buffer bytes = {0};
    struct env env;

    TRY(scene_resolve_and_render(item->scene, options, GOLDPIPE_OUTPUT_COLOR, &item->options, &env,
                                 &item->frame));
    json_open_object(&exporter->json, NULL);
    json_put_string(&exporter->json, "name", item->name);
    json_put_string(&exporter->json, "profile", goldpipe_profile_name(item->options.profile));
    export_capture(item->scene, &item->frame.planes[GOLDPIPE_COLOR], &exporter->json, &bytes);
    TRY(add_file(exporter, "file", &rdram_output, text_format("scenes/%s.bin", item->name),
                 &bytes));
    TRY(add_golden(exporter, item));
    json_close(&exporter->json);
    exporter->scene_count++;
    return GOLDPIPE_OK;
}

static bool is_contained_path(const char *name)
{
    for (const char *part = name;; part += strcspn(part, "/\\") + 1) {
        const size_t length = strcspn(part, "/\\");
        if (length == 0 || (length == 2 && text_starts_with(part, "..")))
            return false;
        if (part[length] == '\0')
            return true;
    }
}

static enum goldpipe_status require_open(struct goldpipe_exporter *exporter)
{
    if (exporter->is_closed)
        return log_failure(&exporter->logger, GOLDPIPE_BAD_INPUT,
                           "the export has already failed or been written");
    return GOLDPIPE_OK;
}

static enum goldpipe_status validate_scene(struct goldpipe_exporter *exporter, const char *name,
                                           const struct goldpipe_scene *scene)
{
    const enum goldpipe_system system = goldpipe_scene_system(scene);
    if (!is_contained_path(name))
        return log_failure(&exporter->logger, GOLDPIPE_BAD_INPUT,
                           "scene name '%s' is not a relative path inside the output directory",
                           name);
    if (scene->vector == NULL &&
        (scene->kind != SCENE_RDRAM || exporter->format != GOLDPIPE_EXPORT_RDRAM))
        return log_failure(&exporter->logger, GOLDPIPE_BAD_INPUT,
                           "'%s' is not a vector; only the format rdram takes a capture, which is "
                           "a save state or an RDRAM image",
                           name);
    if (!goldpipe_export_supports_system(exporter->format, system))
        return log_failure(&exporter->logger, GOLDPIPE_BAD_INPUT,
                           "format %s does not support the %s scene '%s'",
                           goldpipe_export_get_format_name(exporter->format),
                           system == GOLDPIPE_GX ? "GX" : "N64", name);
    return GOLDPIPE_OK;
}

enum goldpipe_status goldpipe_export_protect_file(struct goldpipe_exporter *exporter,
                                                  const char *path)
{
    return file_guard_add(&exporter->logger, &exporter->inputs, path);
}

enum goldpipe_status goldpipe_export_add(struct goldpipe_exporter *exporter, const char *name,
                                         const struct goldpipe_scene *scene,
                                         const struct goldpipe_options *options)
{
    static const struct goldpipe_options defaults;
    TRY(require_open(exporter));
    exporter->is_closed = true; /* until the scene is complete */
    TRY(validate_scene(exporter, name, scene));

    struct item item = {name, scene, scene->vector != NULL ? vector_get_info(scene->vector) : NULL};
    TRY(goldpipe_export_protect_file(exporter, scene->path));
    for (size_t i = 0; item.info != NULL && i < item.info->file_count; i++)
        TRY(goldpipe_export_protect_file(exporter, item.info->files[i]));
    strings_add(&exporter->names, name);
    const enum goldpipe_status status = (item.info != NULL ? add_item : add_capture)(
        exporter, &item, options != NULL ? options : &defaults);
    goldpipe_frame_free(&item.frame);
    assembly_free(&item.assembly);
    exporter->is_closed = status != GOLDPIPE_OK;
    return status;
}

size_t goldpipe_export_get_scene_count(const struct goldpipe_exporter *exporter)
{
    return exporter->scene_count;
}

size_t goldpipe_export_get_skipped_count(const struct goldpipe_exporter *exporter)
{
    return strings_get_count(&exporter->skipped) / 2;
}

static enum goldpipe_status add_c_files(struct goldpipe_exporter *exporter)
{
    struct buffer text = {0};
    for (int target = 0; target < C_TARGET_COUNT; target++) {
        if (exporter->programs[target].table_entries.size == 0 &&
            !exporter->programs[target].table_entries.failed)
            continue;
        c_program_write(&exporter->programs[target], (enum c_target)target, &text);
        TRY(add_file(exporter, NULL, &c_support_output,
                     text_format("%s", c_get_target_file((enum c_target)target)), &text));
    }
    const char *name;
    for (size_t i = 0; (name = c_add_support_file(i, &text)) != NULL; i++)
        TRY(add_file(exporter, NULL, &c_support_output, text_format("%s", name), &text));
    return GOLDPIPE_OK;
}

static enum goldpipe_status add_manifest(struct goldpipe_exporter *exporter)
{
    struct json *json = &exporter->json;
    json_close(json);
    json_open_array(json, "left_out");
    for (size_t i = 0; i < goldpipe_export_get_skipped_count(exporter); i++) {
        json_open_object(json, NULL);
        json_put_string(json, "name", strings_get(&exporter->skipped, 2 * i));
        json_put_string(json, "reason", strings_get(&exporter->skipped, 2 * i + 1));
        json_close(json);
    }
    json_close(json);
    json_close(json);
    exporter->manifest.failed |= exporter->skipped.items.failed;
    return add_file(exporter, NULL, &manifest_output, text_format(MANIFEST_NAME),
                    &exporter->manifest);
}

static enum goldpipe_status require_unique_names(struct goldpipe_exporter *exporter)
{
    struct strings *names = &exporter->names;
    if (names->items.failed)
        return log_no_memory(&exporter->logger);
    strings_sort(names);
    for (size_t i = 1; i < strings_get_count(names); i++) {
        if (strcmp(strings_get(names, i - 1), strings_get(names, i)) == 0)
            return log_failure(&exporter->logger, GOLDPIPE_BAD_INPUT, "duplicate scene name '%s'",
                               strings_get(names, i));
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status goldpipe_export_write(struct goldpipe_exporter *exporter,
                                           const char *directory)
{
    TRY(require_open(exporter));
    exporter->is_closed = true;
    TRY(require_unique_names(exporter));
    if (exporter->format == GOLDPIPE_EXPORT_C)
        TRY(add_c_files(exporter));
    TRY(add_manifest(exporter));
    for (size_t i = 0; i < get_file_count(exporter); i++) {
        struct export_file *file = get_file(exporter, i);
        TRY(spool_restore(&exporter->logger, &file->spool, &file->contents));
    }
    return export_write_directory(&exporter->logger, directory, exporter->files.data,
                                  get_file_count(exporter), &exporter->inputs);
}
