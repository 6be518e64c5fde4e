#include "oracle/vector/evaluator/api_call.h"

#include <string.h>

#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/argument.h"
#include "oracle/vector/evaluator/signature.h"
#include "oracle/vector/evaluator/statement.h"
#include "oracle/vector/evaluator/variable.h"
#include "oracle/vector/playback/assembly.h"

/* The evaluated arguments of one call. They come from a free list, because they are too large
 * for the stack in deeply nested calls. */
struct argument_list {
    struct argument arguments[CALL_MAX_ARGUMENTS];
    struct value lvalues[CALL_MAX_ARGUMENTS];
    uint32_t words[CALL_MAX_ARGUMENTS][CALL_MAX_WORDS];
    struct argument_list *next_free;
};

static struct value execute_pure_call(struct compiler *c, const struct node *call,
                                      struct argument_list *list)
{
    const struct signature *signature = call->symbol->signature;
    struct call_argument arguments[CALL_MAX_ARGUMENTS];
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const struct parameter *parameter = &signature->parameters[i];
        const struct argument *argument = &list->arguments[i];
        if (argument->kind == ARGUMENT_RESULT || argument->kind == ARGUMENT_VARIABLE)
            raise_error(c, call->location, "%s requires arguments that are known at compile time",
                        call->symbol->text);
        arguments[i] = (struct call_argument){
            argument->word, .words = argument->kind == ARGUMENT_WORDS ? list->words[i] : NULL};
        if (parameter->form == PARAMETER_BYTES && list->lvalues[i].variable != NULL)
            arguments[i].bytes =
                get_writable_bytes(c, call->location, list->lvalues[i], parameter->type->size);
    }
    struct env env = env_create_minimal(c->logger->reporter, NULL);
    env.logger = *c->logger;
    struct call_context machine = {.env = &env, .generation = c->program->generation};
    compiler_set_log_location(c, call->location);
    compiler_spend_work(c, call->location, 100);
    raise_on_failure(c, signature->call->run(&machine, arguments));

    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const struct type *type = signature->parameters[i].type;
        if (arguments[i].words != NULL && !signature->parameters[i].is_const)
            (void)type_from_words(
                type, arguments[i].words,
                get_writable_bytes(c, call->location, list->lvalues[i], type->size));
    }
    if (signature->result == NULL)
        return (struct value){VALUE_VOID, &type_void};
    return signature->result->kind == TYPE_FLOAT
               ? (struct value){VALUE_FLOAT, &type_f32, machine.result}
               : make_integer_value(signature->result, machine.result);
}

struct step *append_step(struct compiler *c, struct source_location location,
                         uint32_t argument_count)
{
    if (++c->step_count > VECTOR_CALL_LIMIT)
        raise_limit_error(c, location, "calls in a vector", VECTOR_CALL_LIMIT);
    struct step *step = compiler_allocate(c, &c->program->arena,
                                          sizeof *step + argument_count * sizeof(struct argument));
    step->location = get_call_site(c, location);
    *(c->list->last != NULL ? &c->list->last->next : &c->list->first) = step;
    c->list->last = step;
    return step;
}

/* Executes an N64 macro to obtain its size. Its warnings are reported during playback
 * instead. */
static void add_macro_size(struct compiler *c, const struct step *step,
                           struct source_location location)
{
    compiler_set_log_location(c, location);
    struct env env = env_create_minimal(logger_filter_errors(&c->logger->reporter), NULL);
    env.logger.location = c->logger->location;
    struct player player = {
        .machine = {.env = &env, .stream = &c->scratch, .generation = c->program->generation}};
    c->scratch.size = 0;
    raise_on_failure(c, player_execute_step(&player, step));
    c->list->size += (uint32_t)c->scratch.size;
    if (c->list->size > PROGRAM_N64_DATA_LIMIT)
        raise_limit_error(c, location, "bytes of data and lists", PROGRAM_N64_DATA_LIMIT);
}

static struct value record_call(struct compiler *c, const struct node *call,
                                const struct argument_list *list)
{
    const struct signature *signature = call->symbol->signature;
    struct step *step = append_step(c, call->location, signature->parameter_count);
    step->signature = signature;
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        struct argument *argument = &step->arguments[i];
        *argument = list->arguments[i];
        if (argument->kind == ARGUMENT_WORDS) {
            const size_t size = argument->word * sizeof(uint32_t);
            argument->words =
                memcpy(compiler_allocate(c, &c->program->arena, size), argument->words, size);
        }
    }
    compiler_add_symbol_tags(c, call->symbol, signature->call->required_features);
    if (c->system == GOLDPIPE_N64)
        add_macro_size(c, step, call->location);
    c->program->copies_display |=
        !c->in_prelude && strcmp(signature->call->name, "GXCopyDisp") == 0;
    if (signature->result == NULL)
        return (struct value){VALUE_VOID, &type_void};
    step->result = ++c->program->result_count;
    return (struct value){VALUE_CALL_RESULT, signature->result, step->result};
}

/* A macro such as G_CC_SHADE expands to several arguments, so a misspelling changes the argument
 * count. */
static void reject_unknown_macros(struct compiler *c, const struct node *argument)
{
    for (; argument != NULL; argument = argument->next)
        if (argument->kind == NODE_NAME && argument->symbol->kind == SYMBOL_UNDECLARED &&
            find_variable(c, argument->symbol) == NULL &&
            text_starts_with(argument->symbol->text, "G_"))
            raise_unknown_name(c, argument, false);
}

struct value evaluate_api_call(struct compiler *c, const struct node *call)
{
    struct symbol *symbol = call->symbol;
    if (symbol->signature == NULL)
        symbol->signature = parse_signature(c, symbol->call);
    const struct signature *signature = symbol->signature;
    const uint32_t expected = signature->parameter_count + symbol->has_packet_parameter;
    if (count_nodes(call->a) != expected) {
        reject_unknown_macros(c, call->a);
        raise_error(c, call->location, "%s takes %u argument%s, not %u: (%s%s%s)", symbol->text,
                    (unsigned)expected, expected == 1 ? "" : "s", (unsigned)count_nodes(call->a),
                    symbol->has_packet_parameter ? "Gfx *packet" : "",
                    symbol->has_packet_parameter && signature->parameter_count > 0 ? ", " : "",
                    symbol->call->parameters);
    }

    struct argument_list *list = c->free_argument_lists;
    if (list != NULL)
        c->free_argument_lists = list->next_free;
    else
        list = compiler_allocate(c, &c->persistent_arena, sizeof *list);
    const char *const outer_families = c->expected_families;
    const struct node *node = symbol->has_packet_parameter ? call->a->next : call->a;
    for (uint32_t i = 0; i < signature->parameter_count; i++, node = node->next) {
        const struct argument_context context = {call, node, &signature->parameters[i]};
        c->expected_families = context.parameter->families;
        list->arguments[i] = evaluate_argument(c, context, list->words[i], &list->lvalues[i]);
    }
    c->expected_families = outer_families;

    const struct value value = (symbol->call->flags & CALL_PURE) != 0
                                   ? execute_pure_call(c, call, list)
                                   : record_call(c, call, list);
    list->next_free = c->free_argument_lists;
    c->free_argument_lists = list;
    return value;
}
