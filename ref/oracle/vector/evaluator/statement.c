#include "oracle/vector/evaluator/statement.h"

#include "oracle/vector/compiler/prelude.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/forward.h"
#include "oracle/vector/evaluator/initializer.h"
#include "oracle/vector/evaluator/operator.h"
#include "oracle/vector/evaluator/variable.h"
#include "oracle/vector/expect/expect.h"

static enum control_flow execute_sequence(struct compiler *c, const struct node *first)
{
    enum control_flow flow = FLOW_NEXT;
    for (const struct node *node = first; node != NULL && flow == FLOW_NEXT; node = node->next)
        flow = execute_statement(c, node);
    return flow;
}

static enum control_flow execute_block(struct compiler *c, const struct node *block)
{
    const struct scope scope = open_scope(c);
    const enum control_flow flow = execute_sequence(c, block->a);
    close_scope(c, scope);
    return flow;
}

/* The name is bound before the body executes, so a list can reference itself. */
static void declare_gfx_list(struct compiler *c, const struct node *node)
{
    struct variable *variable = allocate_variable(c, node->symbol->text, &type_gfx);
    variable->type = create_array_type(c, node->location, &type_gfx, 1);
    variable->bytes = NULL;
    variable->is_address_taken = true;
    bind_variable(c, node->location, node->symbol, variable);
    variable = find_variable(c, node->symbol); /* a forward declaration's, if there is one */
    if (node->b == NULL)
        return;
    if (node->b->kind != NODE_BLOCK)
        raise_error(c, node->b->location, "a Gfx list requires its commands in braces");

    if (node->location.file == c->main_file)
        c->last_definition = node->location;
    struct step_list *const outer = c->list;
    c->list = variable->list = compiler_allocate(c, &c->program->arena, sizeof(struct step_list));
    if (execute_block(c, node->b) != FLOW_NEXT)
        raise_error(c, node->location, "break, continue and return cannot leave a Gfx list");
    if (c->list->first == NULL)
        raise_error(c, node->location, "'%s' contains no command", variable->name);
    c->list = outer;
}

static void execute_declaration(struct compiler *c, const struct node *node)
{
    if (is_forward_declaration(c, node)) {
        declare_forward_variable(c, node);
        return;
    }
    if (node->type == &type_gfx) {
        declare_gfx_list(c, node);
        return;
    }
    /* Only a non-const static scalar persists between calls. Each execution of any other
     * declaration creates a new variable. */
    const bool is_persistent = node->static_variable != NULL && node->a == NULL &&
                               node->type->depth == 0 && (node->operation & DECLARED_CONST) == 0;
    struct variable *variable = is_persistent ? *node->static_variable : NULL;
    if (variable == NULL)
        variable = create_initialized_variable(c, node, node->b);
    if (is_persistent) {
        *node->static_variable = variable;
        variable->is_address_taken = true;
    }
    variable->is_const = (node->operation & DECLARED_CONST) != 0;
    bind_variable(c, node->location, node->symbol, variable);
}

static bool evaluate_condition(struct compiler *c, const struct node *condition)
{
    return condition == NULL ||
           value_is_true(c, condition->location, evaluate_rvalue(c, condition));
}

static enum control_flow execute_loop(struct compiler *c, const struct node *node)
{
    const struct scope scope = open_scope(c);
    enum control_flow flow = execute_sequence(c, node->a);
    for (bool skips_test = node->operation == KEYWORD_DO;
         skips_test || evaluate_condition(c, node->b); skips_test = false) {
        const struct scope body = open_scope(c);
        flow = execute_statement(c, node->d);
        close_scope(c, body);
        if (flow == FLOW_BREAK || flow == FLOW_RETURN)
            break;
        (void)execute_sequence(c, node->c);
    }
    close_scope(c, scope);
    return flow == FLOW_RETURN ? FLOW_RETURN : FLOW_NEXT;
}

static const struct node *find_matching_label(struct compiler *c, const struct node *node)
{
    const struct value value = evaluate_rvalue(c, node->a);
    const struct node *default_label = NULL;
    for (const struct node *item = node->b; item != NULL; item = item->next) {
        compiler_spend_work(c, item->location, 1);
        if (item->kind != NODE_LABEL)
            continue;
        if (item->a == NULL)
            default_label = item;
        else if (value_is_true(c, item->location,
                               apply_binary_operator(c, item->location, TOKEN_EQUAL, value,
                                                     evaluate_rvalue(c, item->a))))
            return item;
    }
    return default_label;
}

static enum control_flow execute_switch(struct compiler *c, const struct node *node)
{
    const struct node *label = find_matching_label(c, node);
    const struct scope scope = open_scope(c);
    const enum control_flow flow = execute_sequence(c, label);
    close_scope(c, scope);
    return flow == FLOW_BREAK ? FLOW_NEXT : flow;
}

static enum control_flow execute_jump(struct compiler *c, const struct node *node)
{
    if (node->operation != KEYWORD_RETURN)
        return node->operation == KEYWORD_BREAK ? FLOW_BREAK : FLOW_CONTINUE;
    const struct value value = node->a != NULL ? evaluate_as_type(c, node->a, c->function->type)
                                               : (struct value){VALUE_VOID, &type_void};
    if (value.kind == VALUE_LVALUE && value.variable != NULL)
        value.variable->is_address_taken = true;
    c->return_value = value;
    return FLOW_RETURN;
}

static enum control_flow execute_node(struct compiler *c, const struct node *node)
{
    switch (node->kind) {
    case NODE_SEQUENCE:
        return execute_sequence(c, node->a);
    case NODE_BLOCK:
        return execute_block(c, node);
    case NODE_IF:
        return execute_sequence(c, evaluate_condition(c, node->a) ? node->b : node->c);
    case NODE_LOOP:
        return execute_loop(c, node);
    case NODE_SWITCH:
        return execute_switch(c, node);
    case NODE_LABEL:
        return FLOW_NEXT;
    case NODE_JUMP:
        return execute_jump(c, node);
    case NODE_DECLARATOR:
        execute_declaration(c, node);
        return FLOW_NEXT;
    case NODE_TASK:
        prelude_start_next_task(c, node->location);
        return FLOW_NEXT;
    case NODE_EXPECT:
        evaluate_expectation(c, node);
        return FLOW_NEXT;
    default:
        (void)evaluate_expression(c, node);
        return FLOW_NEXT;
    }
}

enum control_flow execute_statement(struct compiler *c, const struct node *node)
{
    compiler_spend_work(c, node->location, 1);
    compiler_enter_nesting(c, node->location);
    const enum control_flow flow = execute_node(c, node);
    compiler_leave_nesting(c);
    return flow;
}

struct source_location get_call_site(const struct compiler *c, struct source_location location)
{
    const bool is_in_included_function =
        c->frame != 0 && location.file != c->main_file && c->call_site.file == c->main_file;
    return location.line == 0 || is_in_included_function ? c->call_site : location;
}

struct value call_function_with_values(struct compiler *c, struct source_location location,
                                       const struct node *function, const struct value *arguments)
{
    const struct source_location outer_call_site = c->call_site;
    const struct node *const outer_function = c->function;
    const char *const outer_families = c->expected_families;
    const uint32_t outer_frame = c->frame;
    const struct scope scope = open_scope(c);
    c->call_site = get_call_site(c, location);
    c->function = function;
    c->expected_families = NULL;
    c->frame = ++c->frame_count;

    for (const struct node *parameter = function->a; parameter != NULL;
         parameter = parameter->next, arguments++) {
        if (parameter->symbol == NULL)
            continue;
        struct variable *variable = allocate_variable(c, parameter->symbol->text, parameter->type);
        store_value(c, location, make_lvalue(variable), *arguments);
        bind_variable(c, parameter->location, parameter->symbol, variable);
    }
    struct value value = {VALUE_VOID, &type_void};
    if (execute_statement(c, function->b) == FLOW_RETURN)
        value = c->return_value;

    close_scope(c, scope);
    c->frame = outer_frame;
    c->expected_families = outer_families;
    c->function = outer_function;
    c->call_site = outer_call_site;
    if (value.kind == VALUE_VOID && function->type->kind != TYPE_VOID)
        raise_error(c, location, "'%s' ended without returning a value", function->symbol->text);
    return value;
}

struct value call_user_function(struct compiler *c, const struct node *call)
{
    const struct node *function = call->symbol->function;
    const uint32_t count = (uint32_t)function->integer;
    if (count_nodes(call->a) != count)
        raise_error(c, call->location, "'%s' takes %u argument%s, not %u; it is defined at %s:%u",
                    call->symbol->text, (unsigned)count, count == 1 ? "" : "s",
                    (unsigned)count_nodes(call->a), function->location.file,
                    (unsigned)function->location.line);
    struct value arguments[CALL_MAX_ARGUMENTS];
    const struct node *argument = call->a;
    const struct node *parameter = function->a;
    for (uint32_t i = 0; parameter != NULL;
         i++, argument = argument->next, parameter = parameter->next)
        arguments[i] = evaluate_as_type(c, argument, parameter->type);
    return call_function_with_values(c, call->location, function, arguments);
}
