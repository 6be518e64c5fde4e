/* A program as a C function that makes the same calls through the user's own headers. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "oracle/export/c_data.h"
#include "oracle/export/c_text.h"
#include "oracle/export/formats.h"

#define GX_LIST_ALIGNMENT 32

struct writer {
    struct c_data data;
    const struct call_table *table;
    struct buffer *out;
    struct spool *spool;
    const char *main_file;
    bool has_copies;   /* GX: the scene makes a copy, so it depends on the prelude's copy state */
    struct player raw; /* runs CALL_RAW steps for their bytes */
};

static const char *get_c_name(const struct call *call)
{
    return call->export_as != NULL ? call->export_as : call->name;
}

static bool is_call(const struct step *step, const char *prefix)
{
    return step->signature != NULL && text_starts_with(step->signature->call->name, prefix);
}

static bool is_raw(const struct step *step)
{
    return step != NULL && step->signature != NULL &&
           (step->signature->call->flags & CALL_RAW) != 0;
}

static bool makes_copies(const struct program *program)
{
    for (const struct step *step = program->tasks->first; step != NULL; step = step->next)
        if (step->location.line != 0 && (is_call(step, "GXCopy") || is_raw(step)))
            return true;
    return false;
}

/* The backend's set-up clears the EFB, so that a backend without copies can run most scenes. */
static bool is_written(const struct step *step, bool has_copies)
{
    if (step->signature == NULL)
        return false;
    if (step->location.line != 0 || !is_call(step, "GX"))
        return true;
    return strstr(step->signature->call->name, "Copy") == NULL ||
           (has_copies && !is_call(step, "GXCopy"));
}

/* Calls visit(user, list) for each list: the Gfx arrays first, then the tasks. */
static void visit_lists(const struct program *program,
                        void (*visit)(void *user, const struct step_list *list), void *user)
{
    for (const struct variable *variable = program->variables; variable != NULL;
         variable = variable->next)
        if (variable->list != NULL)
            visit(user, variable->list);
    for (const struct step_list *task = program->tasks; task != NULL; task = task->next)
        visit(user, task);
}

struct call_lister {
    struct strings *names;
    bool has_copies;
};

static void add_unique_name(struct strings *names, const char *name)
{
    if (!strings_contain(names, name))
        strings_add(names, name);
}

static void list_calls(void *user, const struct step_list *list)
{
    const struct call_lister *lister = user;
    for (const struct step *step = list->first; step != NULL; step = step->next) {
        if (!is_written(step, lister->has_copies))
            continue;
        const char *name = is_raw(step) && !is_call(step, "gs") ? "GXCallDisplayList"
                                                                : get_c_name(step->signature->call);
        add_unique_name(lister->names, name);
        if (is_call(step, "use_tlut_region")) /* gx_support.h implements it with this call */
            add_unique_name(lister->names, "GXSetTlutRegionCallback");
    }
}

void export_list_c_calls(const struct program *program, struct strings *names)
{
    visit_lists(program, list_calls, &(struct call_lister){names, makes_copies(program)});
    strings_sort(names);
}

static void add_names(struct buffer *out, const struct constant_names *names)
{
    if (names->previous != NULL) {
        add_names(out, names->previous);
        text_add(out, " | ");
    }
    text_add(out, names->constant->name);
}

/* gbi.h token-pastes some arguments, so a number must be written as its constant's name. */
static const char *find_constant_name(const struct writer *writer, const char *families,
                                      uint32_t value)
{
    const struct call_constant *found = NULL;
    for (const struct call_group *const *group = writer->table->groups; *group != NULL; group++) {
        for (const struct call_constant *constant = (*group)->constants; constant && constant->name;
             constant++) {
            if (constant->value[writer->data.program->generation] != value ||
                !call_constant_exists(constant, writer->data.program->generation) ||
                !constant_is_in_families(constant, families))
                continue;
            if (found != NULL && writer->data.is_gx)
                return NULL; /* ambiguous */
            found = found != NULL ? found : constant;
        }
    }
    return found != NULL ? found->name : NULL;
}

static void add_number(const struct writer *writer, const struct parameter *parameter,
                       const struct argument *argument)
{
    struct buffer *out = writer->out;
    const uint32_t word = argument->word;
    const char *name = argument->names == NULL && parameter->families != NULL
                           ? find_constant_name(writer, parameter->families, word)
                           : NULL;
    if (parameter->form == PARAMETER_COLOR)
        buffer_printf(out, "SCENE_COLOR(%u, %u, %u, %u)", bits(word, 31, 24), bits(word, 23, 16),
                      bits(word, 15, 8), bits(word, 7, 0));
    else if (parameter->form == PARAMETER_GUEST && (word != 0 || !writer->data.is_gx))
        buffer_printf(out, "SCENE_ADDRESS(0x%08" PRIx32 ")", word);
    else if (parameter->form > PARAMETER_COLOR)
        text_add(out, "NULL");
    else if (argument->names != NULL)
        add_names(out, argument->names);
    else if (name != NULL)
        text_add(out, name);
    else
        c_add_scalar(out, parameter->type, type_wrap(parameter->type, word));
}

/* Headers differ in whether a matrix is const, and C99 converts to both only from void *. */
static const char *get_host_array_prefix(const struct parameter *parameter)
{
    const struct type *type = parameter->type;
    if (type->kind == TYPE_ARRAY && type->element->kind == TYPE_ARRAY)
        return "(void *)";
    return parameter->is_pointer ? "&" : "";
}

static void add_argument(const struct writer *writer, const struct step *step, uint32_t index)
{
    const struct parameter *parameter = &step->signature->parameters[index];
    const struct argument *argument = &step->arguments[index];
    if (argument->kind == ARGUMENT_NUMBER)
        add_number(writer, parameter, argument);
    else if (argument->kind == ARGUMENT_RESULT)
        buffer_printf(writer->out, "result%" PRIu32, argument->word);
    else if (argument->kind == ARGUMENT_WORDS)
        buffer_printf(writer->out, "%s%s", get_host_array_prefix(parameter), parameter->name);
    else
        c_data_add_reference(&writer->data, parameter, argument, writer->out);
}

/* Opens a block for the step's host arrays, if it has any. */
static bool declare_host_arrays(struct buffer *out, const struct step *step)
{
    bool is_open = false;
    for (uint32_t i = 0; i < step->signature->parameter_count; i++) {
        const struct parameter *parameter = &step->signature->parameters[i];
        uint8_t bytes[8 * CALL_MAX_WORDS] = {0};
        if (step->arguments[i].kind != ARGUMENT_WORDS)
            continue;
        text_add(out, is_open ? "        " : "    {\n        ");
        is_open = true;
        (void)type_from_words(parameter->type, step->arguments[i].words, bytes);
        c_add_declaration(out, parameter->type, parameter->name);
        text_add(out, " = ");
        c_add_initializer(out, parameter->type, bytes, false);
        text_add(out, ";\n");
    }
    return is_open;
}

/* Some backends need an array's size and byte order too. */
static void add_array_details(const struct writer *writer, const struct argument *array)
{
    const bool has_variable = array->kind == ARGUMENT_VARIABLE;
    buffer_printf(writer->out, ", %" PRIu32 ", %s",
                  has_variable ? array->variable->type->size - array->word : 0,
                  has_variable && writer->data.forms[array->variable->index] == C_TYPED
                      ? "SCENE_HOST_ORDER"
                      : "SCENE_CONSOLE_ORDER");
}

static void add_call(const struct writer *writer, const struct step *step)
{
    struct buffer *out = writer->out;
    const char *name = get_c_name(step->signature->call);
    const bool is_array = strcmp(name, "GXSetArray") == 0;
    const bool has_block = declare_host_arrays(out, step);
    text_add(out, has_block ? "        " : "    ");
    if (step->result != 0)
        buffer_printf(out, "result%" PRIu32 " = ", step->result);
    if (writer->data.is_gx)
        buffer_printf(out, "%s(", is_array ? "SCENE_SET_ARRAY" : name);
    else
        buffer_printf(out, "g%s(gfx++", name + 2);
    for (uint32_t i = 0; i < step->signature->parameter_count; i++) {
        text_add(out, i > 0 || !writer->data.is_gx ? ", " : "");
        add_argument(writer, step, i);
    }
    if (is_array)
        add_array_details(writer, &step->arguments[1]);
    text_add(out, has_block ? ");\n    }\n" : ");\n");
    if (step->result != 0)
        buffer_printf(out, "    (void)result%" PRIu32 ";\n", step->result);
}

/* Appends and clears the bytes that raw steps wrote to the stream. */
static void add_raw(const struct writer *writer)
{
    struct buffer *stream = writer->raw.machine.stream;
    struct buffer *out = writer->out;
    if (writer->data.is_gx) {
        (void)buffer_extend(stream, (0 - stream->size) % GX_LIST_ALIGNMENT); /* zeros are NOPs */
        const struct type type = {TYPE_ARRAY, .element = &type_u8, .count = (uint32_t)stream->size};
        text_add(out, "    {\n    static SCENE_ALIGNED u8 raw[] = ");
        c_add_initializer(out, &type, stream->data, true);
        text_add(out, ";\n    GXCallDisplayList(raw, sizeof raw);\n    }\n");
    }
    for (size_t offset = 0; !writer->data.is_gx && offset < stream->size; offset += 8)
        buffer_printf(out, "    SCENE_RAW(gfx++, 0x%08" PRIx32 ", 0x%08" PRIx32 ");\n",
                      load_be32((const uint8_t *)stream->data + offset),
                      load_be32((const uint8_t *)stream->data + offset + 4));
    out->failed |= stream->failed;
    stream->size = 0;
}

static void add_steps(struct writer *writer, const struct step_list *list)
{
    uint32_t line = 0;
    bool is_group = false; /* several calls come from this line */
    for (const struct step *step = list->first; step != NULL; step = step->next) {
        if (!is_written(step, writer->has_copies))
            continue;
        spool_drain(writer->spool, writer->out);
        if (step->location.line != line) {
            text_add(writer->out, is_group ? "\n" : "");
            line = step->location.line;
            is_group = line != 0 && step->location.file == writer->main_file &&
                       step->next != NULL && step->next->location.line == line;
            if (is_group)
                buffer_printf(writer->out, "    /* line %" PRIu32 " */\n", line);
        }
        if (!is_raw(step))
            add_call(writer, step);
        else if (player_execute_step(&writer->raw, step) != GOLDPIPE_OK)
            writer->out->failed = true;
        else if (!is_raw(step->next))
            add_raw(writer);
    }
}

static void record_variables(void *user, const struct step_list *list)
{
    struct writer *writer = user;
    for (const struct step *step = list->first; step != NULL; step = step->next)
        if (is_written(step, writer->has_copies))
            c_data_record_uses(&writer->data, step);
}

static void add_n64_lists(struct writer *writer)
{
    const struct program *program = writer->data.program;
    struct buffer *out = writer->out;
    text_add(out, "    Gfx *gfx;\n");
    for (const struct variable *variable = program->variables; variable != NULL;
         variable = variable->next) {
        if (variable->list == NULL)
            continue;
        text_add(out, "\n    gfx = ");
        c_add_variable_name(out, variable);
        text_add(out, ";\n");
        add_steps(writer, variable->list);
    }
    uint32_t number = 0;
    for (const struct step_list *task = program->tasks; task != NULL; task = task->next, number++) {
        buffer_printf(out,
                      "\n    static SCENE_ALIGNED Gfx task%u[%" PRIu32 "];\n"
                      "    SCENE_DATA(task%u, sizeof task%u);\n"
                      "    gfx = task%u;\n",
                      number, c_get_list_capacity(task), number, number, number);
        add_steps(writer, task);
    }
    text_add(out, "\n");
    for (number = 0; number < program->task_count; number++)
        buffer_printf(out, "    goldpipe_backend_task(scene, task%u);\n", number);
}

static void add_function(struct writer *writer, const struct c_scene *scene)
{
    const struct program *program = writer->data.program;
    struct buffer *out = writer->out;
    char *title = text_format("%s%s%s", scene->name, *scene->info->description != '\0' ? ": " : "",
                              scene->info->description);
    c_add_comment(out, title != NULL ? title : "");
    out->failed |= title == NULL;
    free(title);
    buffer_printf(out, "static void draw_%s(const struct goldpipe_case *scene)\n{\n",
                  scene->symbol);

    visit_lists(program, record_variables, writer);
    c_data_declare(&writer->data, out);
    for (uint32_t result = 1; result <= program->result_count; result++)
        buffer_printf(out, "    u32 result%" PRIu32 ";\n", result);
    if (writer->data.is_gx) {
        text_add(out, "    scene_start(scene);\n");
        add_steps(writer, program->tasks);
    } else {
        add_n64_lists(writer);
    }
    text_add(out, "}\n");
}

enum goldpipe_status export_c_scene(struct logger *logger, const struct c_scene *scene,
                                    struct spool *spool, struct buffer *out)
{
    const struct program *program = scene->assembly->program;
    const bool is_gx = scene->info->system == GOLDPIPE_GX;
    const struct call_table *table = is_gx ? &sdk_calls : &gbi_calls;
    struct env silent_env = env_create_minimal((struct goldpipe_reporter){NULL}, NULL);
    struct buffer stream = {0};
    struct writer writer = {
        .data = {program, is_gx, calloc(program->variable_count + 1, 1)},
        .table = table,
        .out = out,
        .spool = spool,
        .main_file = scene->info->path,
        .has_copies = makes_copies(program),
        .raw.machine = {.env = &silent_env,
                        .stream = &stream,
                        .generation = program->generation,
                        .state = calloc(1, table->state_size + 1)},
        .raw.results = calloc(program->result_count + 1, sizeof(uint32_t)),
    };
    const bool has_memory =
        writer.data.forms != NULL && writer.raw.machine.state != NULL && writer.raw.results != NULL;
    if (has_memory)
        add_function(&writer, scene);
    free(writer.data.forms);
    free(writer.raw.machine.state);
    free(writer.raw.results);
    buffer_free(&stream);
    if (!has_memory)
        return log_no_memory(logger);
    return GOLDPIPE_OK;
}
