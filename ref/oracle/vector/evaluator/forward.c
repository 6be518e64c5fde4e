#include "oracle/vector/evaluator/forward.h"

#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/variable.h"

struct forward_declaration {
    struct symbol *symbol;
    bool is_implicit;
    uint64_t max_offset;             /* of its references, in bytes; a negative one wraps */
    struct source_location location; /* of the first reference with that offset */
    struct forward_declaration *next;
};

static bool is_unsized(const struct node *declarator)
{
    return declarator->a != NULL && declarator->a->kind == NODE_EMPTY;
}

bool is_forward_declaration(const struct compiler *c, const struct node *declarator)
{
    return declarator->b == NULL && ((declarator->operation & DECLARED_EXTERN) != 0 ||
                                     (c->scope_depth == 0 && is_unsized(declarator)));
}

/* An array type of count 0 and size 0. */
static const struct type *create_incomplete_type(struct compiler *c, const struct type *array)
{
    struct type *type = compiler_allocate(c, &c->program->arena, sizeof *type);
    *type = *array;
    type->count = type->size = 0;
    return type;
}

static struct forward_declaration *add_forward_variable(struct compiler *c, const struct node *name,
                                                        const struct type *type)
{
    struct symbol *symbol = name->symbol;
    if (!reserve_global_name(symbol))
        raise_error(c, name->location, "'%s' is already declared", symbol->text);
    struct forward_declaration *forward =
        compiler_allocate(c, &c->persistent_arena, sizeof *forward);
    forward->symbol = symbol;
    symbol->global = compiler_allocate(c, &c->program->arena, sizeof(struct variable));
    *symbol->global = (struct variable){symbol->text, type, .forward = forward};
    return forward;
}

void declare_forward_variable(struct compiler *c, const struct node *declarator)
{
    struct variable *existing = declarator->symbol->global;
    if (existing != NULL && (existing->forward == NULL || !existing->forward->is_implicit))
        return;
    const struct type *type = evaluate_declared_type(c, declarator, 1);
    if (is_unsized(declarator))
        type = create_incomplete_type(c, type);
    if (existing == NULL) {
        (void)add_forward_variable(c, declarator, type);
        return;
    }
    existing->type = type;
    existing->forward->is_implicit = false;
}

void declare_if_unknown_in_list(struct compiler *c, const struct node *argument)
{
    if (c->system != GOLDPIPE_N64 || c->list == c->task || argument->kind != NODE_NAME ||
        argument->symbol->kind != SYMBOL_UNDECLARED || find_variable(c, argument->symbol) != NULL)
        return;
    const struct type *bytes = create_array_type(c, argument->location, &type_u8, 1);
    add_forward_variable(c, argument, create_incomplete_type(c, bytes))->is_implicit = true;
}

void record_forward_reference(struct compiler *c, struct source_location location,
                              struct value lvalue)
{
    struct variable *variable = lvalue.variable;
    struct forward_declaration *forward = variable->forward;
    if (forward->is_implicit && lvalue.integer != 0)
        raise_error(c, location, "the element type of '%s' is unknown: declare it with extern",
                    variable->name);
    if (!variable->is_emitted || (uint64_t)lvalue.integer > forward->max_offset) {
        forward->max_offset = (uint64_t)lvalue.integer;
        forward->location = location;
    }
    if (variable->is_emitted)
        return;
    append_program_variable(c, variable);
    *(c->last_forward_use != NULL ? &c->last_forward_use->next : &c->first_forward_use) = forward;
    c->last_forward_use = forward;
}

void require_definition(struct compiler *c, struct source_location location,
                        const struct variable *variable)
{
    if (variable->forward != NULL)
        raise_error(c, location, "this use of '%s' requires its definition to come first",
                    variable->name);
}

void check_forward_references(struct compiler *c)
{
    for (const struct forward_declaration *forward = c->first_forward_use; forward != NULL;
         forward = forward->next) {
        struct symbol *symbol = forward->symbol;
        const struct variable *variable = symbol->global;
        if (variable->forward != NULL && forward->is_implicit)
            raise_unknown_name(c, &(struct node){.location = forward->location, .symbol = symbol},
                               false);
        if (variable->forward != NULL)
            raise_error(c, forward->location,
                        "'%s' is declared but never defined: include the file that defines it",
                        symbol->text);
        if (type_get_base(variable->type)->kind == TYPE_OBJECT)
            raise_error(c, forward->location,
                        "'%s' must be data for the console, not a library object", symbol->text);
        check_guest_reference(c, forward->location, variable, (int64_t)forward->max_offset);
    }
}
