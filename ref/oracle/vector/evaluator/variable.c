#include "oracle/vector/evaluator/variable.h"

#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/forward.h"

#define DATA_ALIGNMENT_GX 32
#define DATA_ALIGNMENT_N64 16

/* The binding that a local variable shadows. */
struct binding {
    struct symbol *symbol;
    struct variable *shadowed;
    uint32_t shadowed_frame;
};

static void assign_address(struct compiler *c, struct source_location location,
                           struct variable *variable);

struct variable *allocate_variable(struct compiler *c, const char *name, const struct type *type)
{
    struct variable *variable = c->free_variables;
    if (variable != NULL)
        c->free_variables = variable->next;
    else
        variable = compiler_allocate(c, &c->program->arena, sizeof *variable);
    *variable = (struct variable){.name = name, .type = type};
    variable->bytes = type->size <= sizeof variable->inline_bytes
                          ? variable->inline_bytes
                          : compiler_allocate(c, &c->program->arena, type->size);
    compiler_spend_work(c, c->call_site, type->size / 64);
    return variable;
}

/* Unreferenced variables are reused, so loops and pattern functions run in constant memory. */
void release_variable(struct compiler *c, struct variable *variable)
{
    if (variable->is_address_taken || variable->is_emitted)
        return;
    variable->next = c->free_variables;
    c->free_variables = variable;
}

struct variable *find_variable(const struct compiler *c, const struct symbol *symbol)
{
    const bool is_local_visible = symbol->local != NULL && symbol->frame == c->frame;
    return is_local_visible ? symbol->local : symbol->global;
}

struct scope open_scope(struct compiler *c)
{
    const struct scope scope = {c->scope_start};
    c->scope_start = BUFFER_COUNT(&c->bindings, struct binding);
    c->scope_depth++;
    return scope;
}

void close_scope(struct compiler *c, struct scope scope)
{
    const struct binding *bindings = c->bindings.data;
    for (size_t i = BUFFER_COUNT(&c->bindings, struct binding); i-- > c->scope_start;) {
        struct symbol *symbol = bindings[i].symbol;
        release_variable(c, symbol->local);
        symbol->local = bindings[i].shadowed;
        symbol->frame = bindings[i].shadowed_frame;
    }
    c->bindings.size = c->scope_start * sizeof(struct binding);
    c->scope_start = scope.outer_start;
    c->scope_depth--;
}

/* Earlier calls and pointers refer to `declared`, so the definition moves into it. */
static void define_forward_variable(struct compiler *c, struct source_location location,
                                    struct variable *declared, const struct variable *definition)
{
    const struct variable previous = *declared;
    *declared = *definition;
    if (definition->bytes == definition->inline_bytes)
        declared->bytes = declared->inline_bytes;
    declared->is_address_taken = true;
    declared->is_emitted = previous.is_emitted;
    declared->index = previous.index;
    declared->next = previous.next;
    if (declared->is_emitted && declared->bytes != NULL)
        assign_address(c, location, declared);
}

void bind_variable(struct compiler *c, struct source_location location, struct symbol *symbol,
                   struct variable *variable)
{
    if (symbol->kind == SYMBOL_TYPE)
        raise_error(c, location, "'%s' is already the name of a type", symbol->text);
    if (c->scope_depth == 0 && symbol->global != NULL && symbol->global->forward != NULL) {
        define_forward_variable(c, location, symbol->global, variable);
        return;
    }
    if (c->scope_depth == 0) {
        if (!reserve_global_name(symbol))
            raise_error(c, location, "'%s' is already declared", symbol->text);
        symbol->global = variable;
        return;
    }
    *(struct binding *)compiler_extend_buffer(c, &c->bindings, sizeof(struct binding)) =
        (struct binding){symbol, symbol->local, symbol->frame};
    symbol->local = variable;
    symbol->frame = c->frame;
}

void define_integer_constant(struct compiler *c, struct source_location location,
                             struct symbol *symbol, int64_t value)
{
    const struct type *type = value > INT32_MAX ? &type_u32 : &type_s32;
    struct variable *variable = allocate_variable(c, symbol->text, type);
    type_store(type, variable->bytes, value);
    variable->is_const = true;
    bind_variable(c, location, symbol, variable);
}

static struct type *create_derived_type(struct compiler *c, struct source_location location,
                                        enum type_kind kind, const struct type *element)
{
    if (element->depth >= VECTOR_TYPE_DEPTH_LIMIT)
        raise_limit_error(c, location, "levels in a type", VECTOR_TYPE_DEPTH_LIMIT);
    struct type *type = compiler_allocate(c, &c->program->arena, sizeof *type);
    *type = (struct type){kind, .element = element, .depth = element->depth + 1};
    return type;
}

const struct type *create_pointer_type(struct compiler *c, struct source_location location,
                                       const struct type *element)
{
    struct type *type = create_derived_type(c, location, TYPE_POINTER, element);
    type->size = type->alignment = 4;
    type->has_pointers = true;
    return type;
}

const struct type *create_array_type(struct compiler *c, struct source_location location,
                                     const struct type *element, uint64_t count)
{
    if (count == 0)
        raise_error(c, location, "the array requires a size or an initializer");
    if (element->kind == TYPE_VOID)
        raise_error(c, location, "an array cannot have void elements");
    if (count * element->size > VECTOR_VARIABLE_LIMIT)
        raise_limit_error(c, location, "bytes in a variable", VECTOR_VARIABLE_LIMIT);
    struct type *type = create_derived_type(c, location, TYPE_ARRAY, element);
    type->count = (uint32_t)count;
    type->size = type->count * element->size;
    type->alignment = element->alignment;
    type->has_pointers = element->has_pointers;
    return type;
}

static const struct type *apply_dimensions(struct compiler *c, const struct type *type,
                                           const struct node *dimension, uint32_t default_count)
{
    if (dimension == NULL)
        return type;
    const int64_t count = dimension->kind == NODE_EMPTY
                              ? default_count
                              : evaluate_in_range(c, dimension, 1, INT32_MAX, "an array's size");
    return create_array_type(c, dimension->location, apply_dimensions(c, type, dimension->next, 0),
                             (uint64_t)count);
}

const struct type *evaluate_declared_type(struct compiler *c, const struct node *declarator,
                                          uint32_t default_count)
{
    const struct type *type = apply_dimensions(c, declarator->type, declarator->a, default_count);
    return (declarator->operation & DECLARED_POINTER_TO_ARRAY) != 0
               ? create_pointer_type(c, declarator->location, type)
               : type;
}

static void assign_address(struct compiler *c, struct source_location location,
                           struct variable *variable)
{
    struct program *program = c->program;
    const bool is_gx = c->system == GOLDPIPE_GX;
    const uint32_t alignment = is_gx ? DATA_ALIGNMENT_GX : DATA_ALIGNMENT_N64;
    const uint32_t limit = is_gx ? PROGRAM_GX_DATA_LIMIT : PROGRAM_N64_DATA_LIMIT;
    if (variable->type->has_pointers || variable->result != 0)
        raise_error(c, location,
                    "'%s' contains a pointer or a call result, which the console cannot read",
                    variable->name);
    variable->address = program->memory_size;
    program->memory_size += (variable->type->size + alignment - 1) / alignment * alignment;
    if (program->memory_size > limit)
        raise_limit_error(c, location, "bytes of data in the console's memory", (long)limit);
}

void check_guest_reference(struct compiler *c, struct source_location location,
                           const struct variable *variable, int64_t offset)
{
    if (type_get_base(variable->type)->kind == TYPE_GFX && variable->list == NULL)
        raise_error(c, location,
                    "'%s' contains no commands: list them in braces where it is declared",
                    variable->name);
    if (offset < 0 ||
        offset > (variable->list != NULL ? variable->list->size : variable->type->size))
        raise_error(c, location, "the pointer is out of the bounds of '%s'", variable->name);
}

/* A Gfx list gets its address in prelude_finish_program; a built-in image has a fixed
 * address. */
void emit_variable(struct compiler *c, struct source_location location, struct variable *variable)
{
    struct program *program = c->program;
    require_definition(c, location, variable);
    if (variable->is_emitted)
        return;
    if (type_get_base(variable->type)->kind == TYPE_OBJECT) {
        variable->address = program->object_words;
        program->object_words += variable->type->size / 4;
    } else if (variable->bytes != NULL) {
        assign_address(c, location, variable);
    }
    append_program_variable(c, variable);
}

void append_program_variable(struct compiler *c, struct variable *variable)
{
    struct program *program = c->program;
    variable->is_emitted = true;
    variable->index = program->variable_count++;
    variable->next = NULL;
    *(c->last_variable != NULL ? &c->last_variable->next : &program->variables) = variable;
    c->last_variable = variable;
}
