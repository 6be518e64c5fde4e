/* A compiled vector: data, flat lists of calls with evaluated arguments, and expectations. This
 * is the input of playback and export. */
#ifndef ORACLE_VECTOR_PROGRAM_H
#define ORACLE_VECTOR_PROGRAM_H

#include "base/arena.h"
#include "n64/f3dex/microcode.h"
#include "oracle/io/text.h"
#include "oracle/vector/type.h"
#include "oracle/vector/vector.h"
#include "sdk/call.h"

/* Console memory layout: data, then N64 display lists. The built-in images start at the
 * limit. */
#define PROGRAM_DATA_START 0x2000
#define PROGRAM_GX_DATA_LIMIT 0x1600000
#define PROGRAM_N64_DATA_LIMIT 0x200000
#define PROGRAM_N64_DEPTH_IMAGE 0x340000

#define EXPECT_MAX_NUMBERS 16

struct source_location {
    const char *file;
    uint32_t line, column;
};

static inline struct goldpipe_place to_log_location(struct source_location location)
{
    return (struct goldpipe_place){location.file, location.line, location.column, .frame = -1};
}

/* The named constants that were combined with | to form an integer, last operand first. */
struct constant_names {
    const struct call_constant *constant;
    const struct constant_names *previous;
};

struct variable {
    const char *name;
    const struct type *type;
    uint8_t *bytes;         /* NULL for a Gfx list, and for an image that only the console writes */
    struct step_list *list; /* a Gfx list's commands */

    /* Set when a call receives its address. `address` is in console memory; for a library object
     * it is an index in the player's object words. */
    bool is_emitted;
    uint32_t address;
    uint32_t index; /* index in program.variables */
    struct variable *next;

    /* Used only during compilation. */
    bool is_const, is_address_taken;
    struct forward_declaration *forward; /* not NULL until the variable is defined */
    const struct constant_names *names;  /* of its integer value */
    uint32_t result;                     /* if nonzero, its value is the result with this ID */
    uint8_t inline_bytes[8];
};

enum parameter_form {
    PARAMETER_NUMBER,
    PARAMETER_TOKEN,
    PARAMETER_COLOR,
    PARAMETER_WORDS,
    PARAMETER_BYTES,
    PARAMETER_OBJECT,
    PARAMETER_GUEST,
};

struct parameter {
    enum parameter_form form;
    const char *name;
    const char *families;    /* |-separated, or NULL */
    const struct type *type; /* of the value, or of the pointee */
    bool is_const, is_pointer, may_be_null;
    bool is_unsized; /* m[][4]: the third row is optional */
};

/* An entry of a call table, with its parameter list parsed. */
struct signature {
    const struct call *call;
    const struct type *result; /* or NULL */
    uint32_t parameter_count;
    struct parameter parameters[];
};

enum argument_kind {
    ARGUMENT_NUMBER,   /* `word` and `names`; also a null pointer */
    ARGUMENT_RESULT,   /* `word` is the result ID of an earlier step */
    ARGUMENT_WORDS,    /* `words`, with `word` elements */
    ARGUMENT_VARIABLE, /* offset `word` in `variable` */
};

struct argument {
    enum argument_kind kind;
    uint32_t word;
    union {
        const struct constant_names *names;
        const uint32_t *words;
        struct variable *variable;
    };
};

/* A call, or the probe of an expectation on an object, a register or the bounding box. */
struct step {
    const struct signature *signature;
    const struct expectation *expectation;
    struct source_location location; /* line 0 for a step of the prelude */
    uint32_t result;                 /* the 1-based ID of its result, or 0 */
    struct step *next;
    struct argument arguments[];
};

struct step_list {
    struct step *first, *last;
    uint32_t address, size; /* N64 */
    struct step_list *next; /* the next task */
};

enum expectation_kind {
    EXPECT_PIXELS,
    EXPECT_DEPTH,
    EXPECT_VERTEX,
    EXPECT_TRIANGLE,
    EXPECT_OBJECT,
    EXPECT_REGISTER,
    EXPECT_BOUNDS,
    EXPECT_DIAGNOSTIC,
    EXPECT_NO_DIAGNOSTIC,
    EXPECT_ERROR,
};

struct expectation {
    enum expectation_kind kind;
    struct source_location location;
    uint32_t id;                   /* index in program.expectations */
    enum goldpipe_profile profile; /* GOLDPIPE_PROFILE_OF_SCENE: both */
    uint32_t microcodes;           /* bit mask of microcode indices; 0: all */

    struct goldpipe_rect rect;
    uint32_t index;   /* of the vertex, triangle, register or object word */
    const char *name; /* of the traced value, the register's unit or the object */

    const char *text; /* the expected text, or NULL if `numbers` applies */
    double numbers[EXPECT_MAX_NUMBERS];
    uint32_t count;
    bool is_color;
    double tolerance; /* negative: the default */
    struct expectation *next;
};

struct program {
    struct arena arena;
    uint32_t generation;
    uint32_t pixel_bits;           /* N64: of color_image */
    struct step_list *tasks;       /* GX has one */
    struct step_list display_copy; /* GX: copies the image to the XFB */
    uint32_t task_count;
    struct variable *variables; /* the emitted variables, in order */
    uint32_t variable_count;
    uint32_t memory_size; /* end address of the data and lists */
    uint32_t object_words, result_count;
    struct expectation *expectations;
    uint32_t expectation_count;
    bool uses_addresses; /* calls address(), so its data is not relocatable */
    bool copies_display; /* GX */
};

struct vector {
    struct vector_info info;
    struct program
        *programs[CALL_GENERATION_COUNT]; /* by generation; only those that its microcodes need */
    char *path, *suite_directory;
    struct buffer description;
    struct buffer text;
    struct strings tags, files;
    const char *microcodes[32];
};

/* `families` is |-separated. */
bool constant_is_in_families(const struct call_constant *constant, const char *families);

/* Compiles vector->text. A negative `generation` selects that of the first microcode, and stores
 * the directives in `metadata`. Tags and files are stored whenever `metadata` is not NULL. */
enum goldpipe_status program_compile(struct logger *logger, const struct vector *vector,
                                     struct vector *metadata, int generation,
                                     struct program **program);
void program_free(struct program *program);

#endif
