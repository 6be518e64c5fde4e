/* The writers of each format. They append to buffers; the caller checks buffer.failed. */
#ifndef ORACLE_EXPORT_FORMATS_H
#define ORACLE_EXPORT_FORMATS_H

#include "oracle/io/spool.h"
#include "oracle/io/text.h"
#include "oracle/vector/playback/assembly.h"

/* streams.c */
/* Assembles a vector that has been rendered with `env`. It repeats no warning. */
enum goldpipe_status export_assemble(const struct goldpipe_scene *scene, struct env *env,
                                     struct assembly *assembly);
void export_dff(const struct assembly *assembly, struct buffer *out);
void export_rdp(const struct assembly *assembly, struct goldpipe_bytes commands,
                struct buffer *out);

/* C is one program for GX, and one for each encoding of N64 lists. */
enum c_target { C_GX, C_F3DEX, C_F3DEX2, C_FAST3D, C_TARGET_COUNT };

/* The accumulated includes and table entries of one target. */
struct c_program {
    struct buffer includes, table_entries;
};

struct c_scene {
    const char *name;
    const char *symbol; /* the name as a C identifier */
    const struct vector_info *info;
    const struct assembly *assembly;
};

/* c_scene.c: the scene's function. The start of a long one goes to `spool`. */
enum goldpipe_status export_c_scene(struct logger *logger, const struct c_scene *scene,
                                    struct spool *spool, struct buffer *out);
/* Adds the name of each library function that `program` calls. */
void export_list_c_calls(const struct program *program, struct strings *names);

/* c_program.c */
enum c_target c_get_target(const struct assembly *assembly);
const char *c_get_target_file(enum c_target target);
/* An identifier for `name` that is not in `used_symbols`, and is added to it. From malloc, or NULL.
 */
char *c_create_unique_symbol(struct strings *used_symbols, const char *name);
/* `calls` is from export_list_c_calls. */
void c_program_add(struct c_program *program, const struct c_scene *scene,
                   const struct strings *calls);
void c_program_write(struct c_program *program, enum c_target target, struct buffer *out);
void c_program_free(struct c_program *program);
/* Appends the scene-independent file `index` to `out`, and returns its name. NULL past the last. */
const char *c_add_support_file(size_t index, struct buffer *out);

#endif
