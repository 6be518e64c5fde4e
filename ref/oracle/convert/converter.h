/* A scene's frame as a script, with the vector that the script currently compiles to. */
#ifndef ORACLE_CONVERT_CONVERTER_H
#define ORACLE_CONVERT_CONVERTER_H

#include <goldpipe/scene.h>

#include "oracle/convert/vector_file.h"

struct converter {
    struct logger *logger;
    struct goldpipe_options options; /* with a resolved profile, and no reporter */
    struct script *script;
    char *directory;   /* temporary */
    char *vector_path; /* in it */

    /* From the last converter_compile. */
    struct script_text text;
    struct goldpipe_scene *scene; /* NULL if the script does not compile or render */
    struct goldpipe_frame frame;
    uint32_t diagnostic_count;
    char error[LOG_MESSAGE_SIZE];
};

/* Records the scene's selected frame. It fails unless the script renders the same pixels.
 * Call converter_close after a failure too. */
enum goldpipe_status converter_open(struct converter *converter, struct logger *logger,
                                    const struct goldpipe_scene *scene,
                                    const struct goldpipe_options *options);
void converter_close(struct converter *converter);

/* Saves the script at vector_path, opens it and renders it. An invalid script is no error. */
enum goldpipe_status converter_compile(struct converter *converter);

#endif
