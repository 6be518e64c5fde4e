/* A script is one frame in a form that can be edited and written as a vector: a list of
 * operations, each with the state that it depends on. Equal statements are one object, so the
 * writer emits only the state that changed, and an edit applies wherever a statement is used.
 *
 * No function here reports an error. An allocation failure sets script.failed. */
#ifndef ORACLE_CONVERT_SCRIPT_H
#define ORACLE_CONVERT_SCRIPT_H

#include <goldpipe/rules.h>

#include "base/arena.h"
#include "base/bits.h"
#include "base/buffer.h"

#define STATEMENT_MAX_ARGUMENTS 64

/* One or more lines of a vector. statement.h describes `format`. */
struct statement {
    const char *format; /* a string literal */
    uint32_t index;     /* the stage, map or tile that it sets */
    uint32_t key;       /* equal for statements that set the same state */
    uint32_t is_removed;
    struct statement *next; /* in its hash bucket */
    uint32_t argument_count;
    uint32_t arguments[];
};

#define BLOB_SUBSTITUTE_COUNT 2

/* The C type of a blob's elements. `layout` has a character for each argument of `format`: its size
 * in bytes. An argument that `format` prints with %d is signed. */
struct element_type {
    const char *name, *format, *layout;
    uint32_t size;
};

/* An array in the console's memory. One of size 0 stands for a name that every vector has. */
struct blob {
    const char *kind; /* the variable's name, without its index */
    uint32_t index;
    const uint8_t *bytes; /* NULL for zeros */
    size_t size;
    uint32_t checksum;
    const struct element_type *type;                /* NULL for bytes */
    const char *substitutes[BLOB_SUBSTITUTE_COUNT]; /* synthetic initializers, or NULL */
    uint32_t substitute;                            /* 0: `bytes`; n: substitutes[n - 1] */
    struct blob *next;                              /* in its hash bucket */
};

/* One call in each vertex of a GX draw. */
struct vertex_column {
    const char *format;
    uint32_t argument_count, argument_size; /* the size is that in the FIFO, in bytes */
    const struct statement *descriptor;     /* without it, the column is omitted; or NULL */
};

struct vertex_block {
    uint32_t opcode; /* of the draw command */
    const struct vertex_column *columns;
    uint32_t column_count;
    uint32_t stride; /* arguments per vertex */
    uint32_t *arguments;
    uint32_t first, count; /* the vertices that are drawn. A fan's first is always vertex 0 */
    bool is_synthetic;
};

struct operation {
    struct statement *const *state;
    uint32_t state_count;
    struct statement *command;     /* or NULL */
    struct vertex_block *vertices; /* or NULL */
    const struct blob *output; /* if set, the operation is omitted unless a later one reads it */
    uint32_t is_removed;
};

#define SCRIPT_BUCKET_COUNT 65536

struct script {
    enum goldpipe_system system;
    enum goldpipe_profile profile;
    uint32_t width, height;
    const char *microcode; /* N64 */
    uint32_t generation;   /* N64: that of the microcode */
    uint32_t pixel_bits;   /* N64 */

    struct buffer operations; /* struct operation */
    struct buffer blobs;      /* struct blob * */
    struct buffer keys;       /* const struct statement *: the first with each key */
    struct buffer defaults;   /* struct statement *: the state in which a vector starts */
    struct buffer pending;    /* struct statement *: the state of the next operation */
    struct arena arena;
    bool is_unsupported; /* the method of recording cannot express the scene */
    bool failed;
    struct statement *statement_buckets[SCRIPT_BUCKET_COUNT];
    struct blob *blob_buckets[SCRIPT_BUCKET_COUNT];
};

/* NULL if allocation fails. */
struct script *script_create(enum goldpipe_system system);
void script_destroy(struct script *script);
bool script_has_failed(const struct script *script);

/* Zeroed memory that lasts as long as the script, or NULL. */
void *script_allocate(struct script *script, size_t size);

#define SCRIPT_ARGUMENTS(...)                                                                      \
    (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

/* The key is `index` with the start of `format`, up to its first '(' or '|'. NULL on failure. */
struct statement *script_intern(struct script *script, uint32_t index, const char *format,
                                const uint32_t *arguments, size_t count);
#define SCRIPT_COMMAND(script, format, ...)                                                        \
    script_intern(script, 0, format, SCRIPT_ARGUMENTS(__VA_ARGS__))

/* Interns a statement and adds it to the state of the next operation. */
struct statement *script_set_state(struct script *script, uint32_t index, const char *format,
                                   const uint32_t *arguments, size_t count);
#define SCRIPT_SET(script, index, format, ...)                                                     \
    script_set_state(script, index, format, SCRIPT_ARGUMENTS(__VA_ARGS__))

/* Appends `operation` with the pending state, which is then empty. */
void script_add_operation(struct script *script, struct operation operation);
/* Makes the pending state the defaults. */
void script_commit_defaults(struct script *script);

/* Copies `bytes`, or returns an equal blob of the same kind. With NULL for `bytes`, the result is
 * always a new blob of zeros. NULL on failure. */
struct blob *script_add_blob(struct script *script, const char *kind, const uint8_t *bytes,
                             size_t size);
/* Gives a blob of zeros a copy of `bytes` as its contents. */
void script_fill_blob(struct script *script, struct blob *blob, const uint8_t *bytes);
/* Sets the blob's next substitute to a copy of `text`, which it frees. */
void script_add_substitute(struct script *script, struct blob *blob, struct buffer *text);

static inline size_t script_count_operations(const struct script *script)
{
    return BUFFER_COUNT(&script->operations, struct operation);
}

static inline struct operation *script_get_operation(const struct script *script, size_t index)
{
    return (struct operation *)script->operations.data + index;
}

static inline size_t script_count_blobs(const struct script *script)
{
    return script->blobs.size / sizeof(void *);
}

static inline struct blob *script_get_blob(const struct script *script, size_t index)
{
    return ((struct blob **)script->blobs.data)[index];
}

#endif
