/* Results and diagnostics. The library never prints and never exits. */
#ifndef GOLDPIPE_STATUS_H
#define GOLDPIPE_STATUS_H

#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define GOLDPIPE_VISIBLE __attribute__((visibility("default")))
#else
#define GOLDPIPE_VISIBLE
#endif

#ifdef __cplusplus
#define GOLDPIPE_API extern "C" GOLDPIPE_VISIBLE
#else
#define GOLDPIPE_API GOLDPIPE_VISIBLE
#endif

/* Every status but GOLDPIPE_OK comes with one GOLDPIPE_ERROR diagnostic that gives the cause. */
enum goldpipe_status {
    GOLDPIPE_OK,
    GOLDPIPE_BAD_INPUT,    /* a malformed file, stream or argument */
    GOLDPIPE_NOT_MODELLED, /* a hardware state that goldpipe does not model */
    GOLDPIPE_HANG,         /* a state that hangs the console */
    GOLDPIPE_AMBIGUOUS,    /* the profiles give different results and none was selected */
    GOLDPIPE_LIMIT,        /* a limit of docs/reference/limits.md was exceeded */
    GOLDPIPE_NO_MEMORY,
    GOLDPIPE_IO,
};

enum goldpipe_severity {
    GOLDPIPE_WARNING,
    GOLDPIPE_ASSERTION, /* the SDK's debug build would stop here; an error when strict */
    GOLDPIPE_ERROR,
};

/* The address space of goldpipe_place.offset. */
enum goldpipe_space {
    GOLDPIPE_NO_OFFSET,
    GOLDPIPE_STREAM_OFFSET, /* bytes into a frame's GX command stream */
    GOLDPIPE_FILE_OFFSET,   /* bytes into the file */
    GOLDPIPE_ADDRESS,       /* an address in the console's memory */
};

/* A source location. Every member is optional. */
struct goldpipe_place {
    const char *file;      /* or NULL */
    uint32_t line, column; /* from 1, or 0 */
    int32_t frame;         /* from 0, or -1 */
    enum goldpipe_space space;
    uint64_t offset;
};

/* The caller's settings that a diagnostic can refer to. */
enum goldpipe_setting {
    GOLDPIPE_SETTING_PROFILE = 1 << 0,       /* goldpipe_options.profile */
    GOLDPIPE_SETTING_MICROCODE = 1 << 1,     /* goldpipe_scene_options.microcode */
    GOLDPIPE_SETTING_DISPLAY_LISTS = 1 << 2, /* goldpipe_scene_options.display_lists */
    GOLDPIPE_SETTING_BYTE_SWAPPED = 1 << 3,  /* goldpipe_scene_options.byte_swapped */
    GOLDPIPE_SETTING_SIZE = 1 << 4,          /* goldpipe_scene_options.width and height */
    GOLDPIPE_SETTING_LAST_DRAW = 1 << 5,     /* goldpipe_trace.stop and last_draw */
    GOLDPIPE_SETTING_TRACE_SUBJECT = 1 << 6, /* goldpipe_trace.subject */
    GOLDPIPE_SETTING_RSP = 1 << 7,           /* goldpipe_scene_options.rsp */
};

/* The strings are valid only during the callback. */
struct goldpipe_diagnostic {
    enum goldpipe_severity severity;
    struct goldpipe_place place;
    const char *message;       /* the cause */
    const char *text;          /* location, severity and cause */
    uint32_t related_settings; /* a mask of the goldpipe_setting values that can resolve it */
};

/* Receives diagnostics, on the thread that called the library. `report` may be NULL. */
struct goldpipe_reporter {
    void (*report)(void *user, const struct goldpipe_diagnostic *diagnostic);
    void *user;
};

/* The library's version, such as "0.1.0". */
GOLDPIPE_API const char *goldpipe_version(void);

#endif
