#include "oracle/vector/playback/assembly.h"

#include <stdlib.h>
#include <string.h>

#include "capture/rdram_image/player.h"
#include "gx/play.h"
#include "n64/context.h"

static struct call_argument resolve_argument(const struct player *player,
                                             const struct parameter *parameter,
                                             const struct argument *argument, uint32_t *words)
{
    if (argument->kind == ARGUMENT_NUMBER)
        return (struct call_argument){argument->word};
    if (argument->kind == ARGUMENT_RESULT)
        return (struct call_argument){player->results[argument->word - 1]};
    if (argument->kind == ARGUMENT_WORDS)
        return (struct call_argument){
            .words = memcpy(words, argument->words, argument->word * sizeof(uint32_t))};

    const struct variable *variable = argument->variable;
    if (parameter->form == PARAMETER_OBJECT)
        return (struct call_argument){.words =
                                          player->objects + variable->address + argument->word / 4};
    const bool is_size_unknown = variable->list != NULL || variable->forward != NULL;
    const uint32_t size = is_size_unknown ? 0 : variable->type->size - argument->word;
    return (struct call_argument){variable->address + argument->word, size};
}

enum goldpipe_status player_execute_step(struct player *player, const struct step *step)
{
    const struct signature *signature = step->signature;
    struct call_argument arguments[CALL_MAX_ARGUMENTS];
    uint32_t words[CALL_MAX_ARGUMENTS][CALL_MAX_WORDS];
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        arguments[i] =
            resolve_argument(player, &signature->parameters[i], &step->arguments[i], words[i]);
    TRY(signature->call->run(&player->machine, arguments));
    if (step->result != 0 && player->results != NULL)
        player->results[step->result - 1] = player->machine.result;
    if (player->machine.stream->size > PLAYER_STREAM_LIMIT)
        return env_fail(player->machine.env, GOLDPIPE_LIMIT, "past the limit of %d MiB of commands",
                        PLAYER_STREAM_LIMIT >> 20);
    return player->machine.stream->failed ? env_no_memory(player->machine.env) : GOLDPIPE_OK;
}

enum goldpipe_status assembly_open(const struct vector *vector, struct env *env,
                                   const char *microcode, struct assembly *assembly)
{
    *assembly = (struct assembly){vector->programs[0]};
    if (vector->info.system == GOLDPIPE_GX)
        return GOLDPIPE_OK;
    TRY(n64_find_microcode(&env->logger, microcode != NULL ? microcode : vector->info.microcodes[0],
                           &assembly->microcode));
    const enum f3dex_generation generation = assembly->microcode->generation;
    if (vector->programs[generation] == NULL)
        TRY(program_compile(&env->logger, vector, NULL, (int)generation, &assembly->owned_program));
    assembly->program =
        assembly->owned_program != NULL ? assembly->owned_program : vector->programs[generation];
    return GOLDPIPE_OK;
}

static void add_probe(struct assembly *assembly, const struct player *player,
                      const struct expectation *expectation)
{
    struct probe probe = {expectation, assembly->stream.size};
    if (expectation->kind == EXPECT_OBJECT)
        memcpy(probe.words, player->objects + expectation->index,
               expectation->count * sizeof(uint32_t));
    buffer_append(&assembly->probes, &probe, sizeof probe);
}

/* The SDK asserts on a copy of odd size. The prelude's copies must not report that for a vector
 * of odd size. */
static enum goldpipe_status execute_step_quietly(struct player *player, const struct step *step)
{
    struct env *const env = player->machine.env;
    struct env quiet =
        env_create_minimal(logger_filter_errors(&env->logger.reporter), env->logger.location.file);
    player->machine.env = &quiet;
    const enum goldpipe_status status = player_execute_step(player, step);
    player->machine.env = env;
    return status;
}

/* `base` is the offset of the list's first byte in assembly->lines. */
static enum goldpipe_status run_list(struct assembly *assembly, struct player *player,
                                     const struct step_list *list, uint32_t base)
{
    struct source_location last = {NULL};
    for (const struct step *step = list->first; step != NULL; step = step->next) {
        const struct source_location location = step->location;
        const size_t start = assembly->stream.size;
        player->machine.env->logger.location = to_log_location(location);
        if (step->expectation != NULL)
            add_probe(assembly, player, step->expectation);
        else
            TRY(location.line != 0 ? player_execute_step(player, step)
                                   : execute_step_quietly(player, step));
        if (assembly->stream.size == start ||
            (location.line == last.line && location.column == last.column &&
             location.file == last.file))
            continue;
        const struct source_line line = {base + start, location.file, location.line,
                                         location.column};
        buffer_append(&assembly->lines, &line, sizeof line);
        last = location;
    }
    return GOLDPIPE_OK;
}

static enum goldpipe_status store_list(struct assembly *assembly, struct player *player,
                                       const struct step_list *list)
{
    assembly->stream.size = 0;
    TRY(run_list(assembly, player, list, list->address));
    if (assembly->stream.size != list->size)
        return env_fail(player->machine.env, GOLDPIPE_BAD_INPUT,
                        "a macro's length changed with the address of a list");
    memcpy(player->machine.memory + list->address, assembly->stream.data, list->size);
    return GOLDPIPE_OK;
}

static enum goldpipe_status run_program(struct assembly *assembly, struct player *player,
                                        const struct call_table *table, uint32_t flags)
{
    const struct program *program = assembly->program;
    for (const struct variable *variable = program->variables; variable != NULL;
         variable = variable->next)
        if (variable->bytes != NULL && type_get_base(variable->type)->kind != TYPE_OBJECT)
            memcpy(player->machine.memory + variable->address, variable->bytes,
                   variable->type->size);
    if (table->start != NULL)
        TRY(table->start(&player->machine, NULL));

    if (assembly->microcode == NULL) {
        TRY(run_list(assembly, player, program->tasks, 0));
        return (flags & ASSEMBLY_DISPLAY_COPY) != 0
                   ? run_list(assembly, player, &program->display_copy, 0)
                   : GOLDPIPE_OK;
    }
    for (const struct variable *variable = program->variables; variable != NULL;
         variable = variable->next)
        if (variable->list != NULL)
            TRY(store_list(assembly, player, variable->list));
    for (const struct step_list *task = program->tasks; task != NULL; task = task->next) {
        TRY(store_list(assembly, player, task));
        buffer_append(&assembly->tasks, &task->address, sizeof task->address);
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status assembly_build(struct assembly *assembly, struct env *env, uint32_t flags)
{
    const struct program *program = assembly->program;
    const struct call_table *table = assembly->microcode == NULL ? &sdk_calls : &gbi_calls;
    const struct goldpipe_place saved_location = env->logger.location;
    struct player player = {
        .machine =
            {
                .env = env,
                .stream = &assembly->stream,
                .memory = buffer_extend(&assembly->memory, program->memory_size),
                .memory_size = program->memory_size,
                .inline_lists = (flags & ASSEMBLY_INLINE_LISTS) != 0,
                .generation = program->generation,
                .state = calloc(1, table->state_size + 1),
            },
        .objects = calloc(program->object_words + 1, sizeof(uint32_t)),
        .results = calloc(program->result_count + 1, sizeof(uint32_t)),
    };
    const bool has_memory = player.machine.memory != NULL && player.machine.state != NULL &&
                            player.objects != NULL && player.results != NULL;
    enum goldpipe_status status = GOLDPIPE_NO_MEMORY;
    if (has_memory)
        status = run_program(assembly, &player, table, flags);
    else
        log_error(&env->logger, "out of memory");
    env->logger.location = saved_location;
    if (status == GOLDPIPE_OK &&
        (assembly->lines.failed || assembly->probes.failed || assembly->tasks.failed))
        status = env_no_memory(env);
    free(player.machine.state);
    free(player.objects);
    free(player.results);
    return status;
}

uint32_t assembly_get_required_flags(const struct assembly *assembly, uint32_t outputs)
{
    const bool needs_copy =
        (outputs & GOLDPIPE_OUTPUT_XFB) != 0 && !assembly->program->copies_display;
    return needs_copy ? (uint32_t)ASSEMBLY_DISPLAY_COPY : 0U;
}

static enum goldpipe_status draw_gx(const struct assembly *assembly, struct env *env,
                                    const struct playback *playback)
{
    const struct gx_memory_update update = {0, 0, assembly->memory.data, assembly->memory.size};
    const struct gx_stream stream = {assembly->stream.data, assembly->stream.size, &update, 1};
    struct goldpipe_frame frame;
    TRY(gx_render_stream(env, &stream, playback->width, playback->height, playback->outputs,
                         &frame));
    const enum goldpipe_status status = playback->take(playback->user, &frame);
    goldpipe_frame_free(&frame);
    return status;
}

enum goldpipe_status assembly_draw(const struct vector *vector, const struct assembly *assembly,
                                   struct env *env, const struct playback *playback)
{
    const struct goldpipe_place saved_location = env->logger.location;
    const struct n64_program program = {
        .starts_at_reset = true,
        .rdram = assembly->memory.data,
        .size = assembly->memory.size,
        .microcode = assembly->microcode,
        .tasks = assembly->tasks.data,
        .task_count = BUFFER_COUNT(&assembly->tasks, uint32_t),
    };
    struct playback sized = *playback;
    sized.width = vector->info.width;
    sized.height = vector->info.height;

    env->logger.location = (struct goldpipe_place){vector->info.path, .frame = -1};
    env->logger.lines = assembly->lines.data;
    env->logger.line_count = BUFFER_COUNT(&assembly->lines, struct source_line);
    const enum goldpipe_status status = assembly->microcode == NULL
                                            ? draw_gx(assembly, env, &sized)
                                            : n64_play_program(env, &program, &sized);
    env->logger.lines = NULL;
    env->logger.line_count = 0;
    env->logger.location = saved_location;
    return status;
}

void assembly_free(struct assembly *assembly)
{
    program_free(assembly->owned_program);
    buffer_free(&assembly->memory);
    buffer_free(&assembly->stream);
    buffer_free(&assembly->tasks);
    buffer_free(&assembly->lines);
    buffer_free(&assembly->probes);
}
