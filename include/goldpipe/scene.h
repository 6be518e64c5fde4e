/* Scenes: vectors, Dolphin FIFO logs, RDP dumps, N64 save states and RDRAM images. Several threads
 * may use one scene at once through a const pointer. */
#ifndef GOLDPIPE_SCENE_H
#define GOLDPIPE_SCENE_H

#include <goldpipe/image.h>
#include <goldpipe/options.h>

struct goldpipe_scene;

/* What runs the graphics tasks of a save state or an RDRAM image. */
enum goldpipe_rsp {
    GOLDPIPE_RSP_AUTO, /* a model of the exact release, else the interpreter, else the nearest model
                        */
    GOLDPIPE_RSP_MODEL,       /* the nearest model */
    GOLDPIPE_RSP_INTERPRETER, /* the capture's own microcode */
};

/* Options for opening a scene. A zeroed struct selects the defaults. For a save state or an RDRAM
 * image, those are the most recent graphics task and its own microcode. */
struct goldpipe_scene_options {
    const char *microcode;         /* the model for an N64 vector, a save state or an RDRAM image */
    const uint32_t *display_lists; /* save state or RDRAM image: each task's list, in order */
    size_t display_list_count;
    bool byte_swapped;      /* an RDRAM image in little-endian 32-bit words */
    uint32_t width, height; /* N64 captures: the image size */
    bool has_frame;         /* if false, the last frame is selected */
    uint32_t frame;         /* from 0 */
    const char *suite;      /* the suite's vectors directory, last in the include path */
    const char *const *task_microcodes; /* instead of `microcode`: a name for each display list */
    enum goldpipe_rsp rsp;
};

struct goldpipe_bytes {
    uint8_t *data;
    size_t size;
};

/* The outputs of a frame. Plane p is bit p. */
enum goldpipe_output {
    GOLDPIPE_OUTPUT_COLOR = 1 << GOLDPIPE_COLOR,
    GOLDPIPE_OUTPUT_DEPTH = 1 << GOLDPIPE_DEPTH,
    GOLDPIPE_OUTPUT_XFB = 1 << GOLDPIPE_XFB,
    GOLDPIPE_OUTPUT_VIEW = 1 << GOLDPIPE_VIEW,
    GOLDPIPE_OUTPUT_RAW_COLOR = 1 << GOLDPIPE_PLANES,
    GOLDPIPE_OUTPUT_RAW_DEPTH = 2 << GOLDPIPE_PLANES,
    GOLDPIPE_OUTPUT_RDP_COMMANDS = 4 << GOLDPIPE_PLANES,
};

struct goldpipe_frame {
    uint32_t number;
    uint32_t color_bits; /* bits in the color buffer's narrowest channel: 8, 6 or 5 */
    struct goldpipe_image planes[GOLDPIPE_PLANES];
    struct goldpipe_bytes raw_color, raw_depth; /* N64: big-endian memory */
    struct goldpipe_bytes rdp_commands;         /* N64: big-endian 64-bit words */
};

/* A scene's properties. The pointers are valid until the scene is closed. */
struct goldpipe_scene_info {
    const char *path;
    enum goldpipe_system system;
    /* The selected model. If a capture's tasks differ, a name for each, separated by commas. NULL
     * if no display list is run, or if uses_interpreter is set. */
    const char *microcode;
    uint32_t frame; /* the selected frame */
    bool is_vector; /* if false, the members from here to expectation_count are zero */

    uint32_t width, height;
    enum goldpipe_profile profile; /* of its `profile` line, or GOLDPIPE_PROFILE_OF_SCENE */
    const char *description;       /* its first comment as one line, or "" */
    const char *disputed;          /* the reason that its result is disputed, or NULL */
    const char *const *microcodes; /* of its `microcode` line; none for GX */
    size_t microcode_count;
    const char *const *capabilities; /* that a backend must support; sorted */
    size_t capability_count;
    const char *const *input_files; /* the vector, its includes and its textures */
    size_t input_file_count;
    size_t expectation_count;

    bool uses_interpreter; /* for at least one task */
    /* For a save state or an RDRAM image, lines that say which tasks run and on what, and which
     * others were found. NULL if the options left nothing to choose. */
    const char *task_summary;
};

/* Reads a scene of any kind, plain, gzipped or zipped. `options` may be NULL. */
GOLDPIPE_API enum goldpipe_status goldpipe_scene_open(const char *path,
                                                      const struct goldpipe_scene_options *options,
                                                      struct goldpipe_reporter reporter,
                                                      struct goldpipe_scene **scene);
/* Opens a scene from uncompressed `data`, which is copied. `path` is not read: it appears in
 * diagnostics, its extension indicates the kind, and a vector's includes and textures are relative
 * to it. If `path` is NULL, a vector can read files only from options->suite. */
GOLDPIPE_API enum goldpipe_status
goldpipe_scene_open_memory(const char *path, const void *data, size_t size,
                           const struct goldpipe_scene_options *options,
                           struct goldpipe_reporter reporter, struct goldpipe_scene **scene);
GOLDPIPE_API void goldpipe_scene_close(struct goldpipe_scene *scene);

/* Selects another microcode for an N64 vector, a save state or an RDRAM image. After a failure the
 * scene is unchanged. */
GOLDPIPE_API enum goldpipe_status goldpipe_scene_set_microcode(struct goldpipe_scene *scene,
                                                               const char *microcode,
                                                               struct goldpipe_reporter reporter);

GOLDPIPE_API struct goldpipe_scene_info goldpipe_scene_get_info(const struct goldpipe_scene *scene);
GOLDPIPE_API enum goldpipe_system goldpipe_scene_system(const struct goldpipe_scene *scene);
GOLDPIPE_API uint32_t goldpipe_scene_frame_count(const struct goldpipe_scene *scene);

/* Renders the selected frame and fills `outputs` (a mask of goldpipe_output values). If neither
 * the options nor a vector name a profile, and the two give different results, the status is
 * GOLDPIPE_AMBIGUOUS. After a failure the frame is empty. */
GOLDPIPE_API enum goldpipe_status goldpipe_scene_render(const struct goldpipe_scene *scene,
                                                        const struct goldpipe_options *options,
                                                        uint32_t outputs,
                                                        struct goldpipe_frame *frame);
GOLDPIPE_API void goldpipe_frame_free(struct goldpipe_frame *frame);

/* Receives each frame, which is valid only during the callback. An error status stops playback. */
struct goldpipe_frame_sink {
    enum goldpipe_status (*take)(void *user, const struct goldpipe_frame *frame);
    void *user;
};

/* Like goldpipe_scene_render, for every frame up to the selected frame. */
GOLDPIPE_API enum goldpipe_status goldpipe_scene_play(const struct goldpipe_scene *scene,
                                                      const struct goldpipe_options *options,
                                                      uint32_t outputs,
                                                      struct goldpipe_frame_sink sink);

#endif
