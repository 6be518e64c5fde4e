/* Exports vectors as input for other backends, with their goldens and a manifest. See
 * docs/reference/export.md. An export is built in memory, so an error in any vector leaves the
 * output directory unchanged. One thread at a time may use an exporter. */
#ifndef GOLDPIPE_EXPORT_H
#define GOLDPIPE_EXPORT_H

#include <goldpipe/scene.h>

enum goldpipe_export_format {
    GOLDPIPE_EXPORT_C,     /* both systems: C99 with SDK calls or gbi.h macros */
    GOLDPIPE_EXPORT_DFF,   /* GX: a Dolphin FIFO log */
    GOLDPIPE_EXPORT_RDRAM, /* N64: an RDRAM image with display lists */
    GOLDPIPE_EXPORT_RDP,   /* N64: an RDPDUMP2 file */
};

/* "c", "dff", "rdram" or "rdp"; NULL for any other value. */
GOLDPIPE_API const char *goldpipe_export_get_format_name(enum goldpipe_export_format format);
GOLDPIPE_API bool goldpipe_export_supports_system(enum goldpipe_export_format format,
                                                  enum goldpipe_system system);

struct goldpipe_exporter;

/* `reporter` receives the exporter's own errors. After a failure *exporter is NULL. */
GOLDPIPE_API enum goldpipe_status goldpipe_export_create(enum goldpipe_export_format format,
                                                         struct goldpipe_reporter reporter,
                                                         struct goldpipe_exporter **exporter);
/* `exporter` may be NULL. */
GOLDPIPE_API void goldpipe_export_destroy(struct goldpipe_exporter *exporter);

/* Adds `scene`, which must be a vector, under the microcode that it was opened with. `name` is a
 * unique relative path without an extension. `options` may be NULL; its reporter receives the
 * diagnostics of rendering. A vector that the format cannot represent is skipped, and listed in the
 * manifest's `left_out`. After a failure, goldpipe_export_add and goldpipe_export_write fail. */
GOLDPIPE_API enum goldpipe_status goldpipe_export_add(struct goldpipe_exporter *exporter,
                                                      const char *name,
                                                      const struct goldpipe_scene *scene,
                                                      const struct goldpipe_options *options);

/* Makes goldpipe_export_write fail instead of overwriting `path`, under any of its names. The
 * source files of each added vector are protected automatically. */
GOLDPIPE_API enum goldpipe_status goldpipe_export_protect_file(struct goldpipe_exporter *exporter,
                                                               const char *path);

GOLDPIPE_API size_t goldpipe_export_get_scene_count(const struct goldpipe_exporter *exporter);
GOLDPIPE_API size_t goldpipe_export_get_skipped_count(const struct goldpipe_exporter *exporter);

/* Creates `directory` and writes every file into it, once per exporter. An existing manifest is
 * removed first and the new one is written last, so a directory with a manifest is complete. */
GOLDPIPE_API enum goldpipe_status goldpipe_export_write(struct goldpipe_exporter *exporter,
                                                        const char *directory);

#endif
