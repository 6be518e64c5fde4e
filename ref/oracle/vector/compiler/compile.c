#include "oracle/vector/compiler/compile.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/vector/compiler/prelude.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/forward.h"
#include "oracle/vector/evaluator/statement.h"
#include "oracle/vector/parser/directive.h"
#include "oracle/vector/parser/parser.h"
#include "oracle/vector/preprocessor/preprocessor.h"

static void execute_source(struct compiler *c, struct source source)
{
    struct preprocessor *const outer_preprocessor = c->preprocessor;
    const struct token outer_token = c->token;
    struct preprocessor preprocessor = {.sources = {source}, .source_count = 1};
    c->preprocessor = &preprocessor;

    for (consume_token(c); c->token.kind != TOKEN_END;) {
        if (!c->in_prelude) {
            c->call_site = c->token.location;
            arena_reset(&c->statement_arena);
            if (parse_directive(c))
                continue;
            prelude_start_program(c);
            c->call_site = c->token.location;
        }
        (void)execute_statement(c, parse_statement(c));
    }
    c->preprocessor = outer_preprocessor;
    c->token = outer_token;
}

void execute_prelude_text(struct compiler *c, const char *text)
{
    const struct source_location call_site = c->call_site;
    c->in_prelude = true;
    c->call_site = (struct source_location){c->main_file};
    execute_source(c, source_create(c->main_file, text, strlen(text), 0));
    c->call_site = call_site;
    c->in_prelude = false;
}

static void compile_main_file(struct compiler *c)
{
    if (setjmp(c->error_jump) != 0)
        return;
    symbols_init(c);
    execute_source(c, source_create(c->main_file, c->vector->text.data, c->vector->text.size, 1));
    c->token.location = c->call_site = (struct source_location){c->main_file, 1, 1};
    prelude_start_program(c);
    check_forward_references(c);
    prelude_finish_program(c);
}

enum goldpipe_status program_compile(struct logger *logger, const struct vector *vector,
                                     struct vector *metadata, int generation,
                                     struct program **program)
{
    const struct goldpipe_place saved_location = logger->location;
    struct compiler c = {
        .logger = logger,
        .vector = vector,
        .metadata = metadata,
        .is_first_pass = generation < 0,
        .main_file = vector->info.path,
        .program = calloc(1, sizeof(struct program)),
        .node_arena = &c.statement_arena,
        .generation = generation,
        .call_site = {vector->info.path},
    };
    *program = NULL;
    if (c.program == NULL)
        return log_no_memory(logger);

    compile_main_file(&c);

    arena_free(&c.persistent_arena);
    arena_free(&c.statement_arena);
    buffer_free(&c.expanded_tokens);
    buffer_free(&c.argument_tokens);
    buffer_free(&c.bindings);
    buffer_free(&c.pointers);
    buffer_free(&c.scratch);
    strings_free(&c.included_paths);
    goldpipe_image_free(&c.png_image);
    logger->location = saved_location;
    if (c.status == GOLDPIPE_OK)
        *program = c.program;
    else
        program_free(c.program);
    return c.status;
}

void program_free(struct program *program)
{
    if (program != NULL)
        arena_free(&program->arena);
    free(program);
}
