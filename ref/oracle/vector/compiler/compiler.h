/* The state of one compilation, with its error handling, memory and limits. Each top-level
 * statement is parsed into a syntax tree and executed immediately:
 *
 *   preprocessor/ -> parser/ -> evaluator/, builtin/ -> struct program
 *
 * The first two call the evaluator for constant expressions (#if, enumerators, array sizes).
 * The first error returns to program_compile by longjmp, so struct compiler owns all memory. */
#ifndef ORACLE_VECTOR_COMPILER_COMPILER_H
#define ORACLE_VECTOR_COMPILER_COMPILER_H

#include <setjmp.h>

#include "oracle/vector/compiler/limits.h"
#include "oracle/vector/evaluator/value.h"
#include "oracle/vector/preprocessor/token.h"
#include "oracle/vector/program.h"

struct compiler {
    struct logger *logger;
    jmp_buf error_jump;
    enum goldpipe_status status;
    const struct vector *vector;
    struct vector *metadata; /* receives tags, files and directives; may be NULL */
    bool is_first_pass;      /* an N64 vector is compiled once per microcode generation */
    const char *main_file;
    struct program *program;

    /* Memory and limits. */
    struct arena persistent_arena; /* symbols, macros and functions */
    struct arena statement_arena;  /* reset before each top-level statement */
    struct buffer scratch;
    struct goldpipe_image png_image;
    uint64_t work_count;
    uint32_t nesting_depth, step_count, file_count;

    /* The symbol table. */
    struct symbol **buckets;
    uint32_t bucket_count, symbol_count;

    /* The preprocessor. */
    struct preprocessor *preprocessor;
    struct buffer expanded_tokens, argument_tokens; /* struct token */
    struct strings included_paths;
    const char *include_directories[VECTOR_INCLUDE_DIRECTORY_LIMIT];
    size_t include_directory_count;

    /* The parser. */
    struct token token;       /* the current token, not yet consumed */
    struct arena *node_arena; /* persistent_arena or statement_arena */
    bool in_expect_operands;  /* where "x (y)" is two operands, not a call */
    bool in_function;
    uint32_t loop_depth, switch_depth;

    /* Values of the directives. */
    const struct call_table *table;
    enum goldpipe_system system;
    uint32_t width, height, pixel_bits;
    int generation; /* negative until known */
    bool has_microcode, has_started, in_prelude;

    /* The evaluator. */
    uint32_t frame, frame_count; /* the current call frame's ID (0: top level), and the last ID */
    uint32_t scope_depth;
    size_t scope_start;     /* index in `bindings` */
    struct buffer bindings; /* struct binding */
    struct buffer pointers; /* struct value: the pointers that were stored in variables */
    struct variable *free_variables, *last_variable;
    struct forward_declaration *first_forward_use, *last_forward_use;
    struct argument_list *free_argument_lists;
    struct expectation *last_expectation;
    const struct node *function;
    struct value return_value;
    struct source_location call_site;       /* the innermost executing line of main_file */
    struct source_location last_definition; /* the last function or Gfx list in main_file */
    struct step_list *list, *task;          /* where steps are appended; the current task */
    const char *expected_families;          /* of the parameter whose argument is being evaluated */
};

PRINTF_LIKE(3)
_Noreturn void raise_error(struct compiler *c, struct source_location location, const char *format,
                           ...);
/* "past the limit of LIMIT UNIT". */
_Noreturn void raise_limit_error(struct compiler *c, struct source_location location,
                                 const char *unit, long limit);
/* Returns only if `status` is GOLDPIPE_OK. The failure must have been logged. */
void raise_on_failure(struct compiler *c, enum goldpipe_status status);
void compiler_set_log_location(struct compiler *c, struct source_location location);

/* These return zeroed memory or raise an error. */
void *compiler_allocate(struct compiler *c, struct arena *arena, size_t size);
void *compiler_extend_buffer(struct compiler *c, struct buffer *buffer, size_t size);
/* A NUL-terminated copy in the program's arena. */
char *compiler_copy_string(struct compiler *c, const char *text, size_t length);

void compiler_spend_work(struct compiler *c, struct source_location location, uint64_t cost);
void compiler_enter_nesting(struct compiler *c, struct source_location location);

static inline void compiler_leave_nesting(struct compiler *c)
{
    c->nesting_depth--;
}

/* `tags` is space-separated, and may be NULL. */
void compiler_add_tags(struct compiler *c, const char *tags);
/* The same, but only at the first use of `symbol`. */
void compiler_add_symbol_tags(struct compiler *c, struct symbol *symbol, const char *tags);

#endif
