/* Declarations. Types and functions are defined during parsing, because the grammar depends on
 * them. Their names are global. */
#include "base/bits.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/variable.h"
#include "oracle/vector/parser/parser.h"
#include "oracle/vector/preprocessor/preprocessor.h"

#define FIELD_COUNT_LIMIT 256

static const struct type *parse_specifiers(struct compiler *c, int *flags);

bool token_starts_type(const struct token *token)
{
    return token_get_keyword(token) >= KEYWORD_TYPEDEF ||
           (token->kind == TOKEN_NAME && token->symbol->kind == SYMBOL_TYPE);
}

static struct symbol *parse_optional_name(struct compiler *c)
{
    struct symbol *symbol = c->token.symbol;
    if (c->token.kind != TOKEN_NAME || token_get_keyword(&c->token) != KEYWORD_NONE)
        return NULL;
    consume_token(c);
    return symbol;
}

static struct node *parse_declarator(struct compiler *c, const struct type *type, int flags)
{
    while (accept_token(c, '*')) {
        type = create_pointer_type(c, c->token.location, type);
        flags &= ~DECLARED_CONST;
        while (token_get_keyword(&c->token) == KEYWORD_CONST ||
               token_get_keyword(&c->token) == KEYWORD_IGNORED)
            consume_token(c);
    }
    const bool is_parenthesized = c->token.kind == '(' && peek_token(c)->kind == '*';
    if (is_parenthesized) {
        consume_token(c);
        consume_token(c);
        flags = (flags & ~DECLARED_CONST) | DECLARED_POINTER_TO_ARRAY;
    }
    struct node *node = create_node(c, NODE_DECLARATOR);
    node->type = type;
    node->operation = flags;
    node->symbol = parse_optional_name(c);
    if (is_parenthesized)
        require_token(c, ')', "')'");

    uint32_t count = 0;
    for (struct node **link = &node->a; accept_token(c, '['); link = &(*link)->next) {
        if (++count > VECTOR_TYPE_DEPTH_LIMIT)
            raise_limit_error(c, node->location, "levels in a type", VECTOR_TYPE_DEPTH_LIMIT);
        const bool is_unsized = c->token.kind == ']' && link == &node->a && !is_parenthesized;
        *link = is_unsized ? create_node(c, NODE_EMPTY) : parse_expression(c);
        require_token(c, ']', "']'");
    }
    return node;
}

static struct node *parse_named_declarator(struct compiler *c, const struct type *type, int flags)
{
    struct node *node = parse_declarator(c, type, flags);
    if (node->symbol == NULL)
        raise_syntax_error(c, "a name");
    return node;
}

struct node *parse_type_name(struct compiler *c)
{
    int flags = 0;
    const struct type *type = parse_specifiers(c, &flags);
    return parse_declarator(c, type, flags);
}

static struct field *add_field(struct compiler *c, struct type *type, const struct node *declarator)
{
    struct field *field = compiler_allocate(c, &c->program->arena, sizeof *field);
    field->name = declarator->symbol->text;
    field->type = evaluate_declared_type(c, declarator, 0);
    const struct type *base = type_get_base(field->type);
    if (base->kind == TYPE_OBJECT || base->kind == TYPE_GFX || base->kind == TYPE_VOID)
        raise_error(c, declarator->location, "a struct cannot contain a %s, only a pointer to one",
                    base->name);

    const uint32_t alignment = field->type->alignment;
    field->offset = type->is_union ? 0 : (type->size + alignment - 1) / alignment * alignment;
    type->size = max_u32(type->size, field->offset + field->type->size);
    type->alignment = max_u32(type->alignment, alignment);
    type->depth = max_u32(type->depth, field->type->depth + 1);
    type->has_pointers |= field->type->has_pointers;
    if (type->size > VECTOR_VARIABLE_LIMIT)
        raise_limit_error(c, declarator->location, "bytes in a variable", VECTOR_VARIABLE_LIMIT);
    if (type->depth > VECTOR_TYPE_DEPTH_LIMIT)
        raise_limit_error(c, declarator->location, "levels in a type", VECTOR_TYPE_DEPTH_LIMIT);
    return field;
}

static const struct type *parse_struct(struct compiler *c, bool is_union)
{
    const struct source_location location = c->token.location;
    struct symbol *tag = parse_optional_name(c);
    if (tag != NULL && c->token.kind != '{') {
        if (tag->tag == NULL)
            raise_error(c, location, "unknown struct '%s'", tag->text);
        return tag->tag;
    }
    require_token(c, '{', "'{'");
    compiler_enter_nesting(c, location);
    struct type *type = compiler_allocate(c, &c->program->arena, sizeof *type);
    *type = (struct type){TYPE_STRUCT, .alignment = 1, .is_union = is_union};
    const struct field **link = &type->fields;
    uint32_t count = 0;
    do {
        int flags = 0;
        const struct type *base = parse_specifiers(c, &flags);
        do {
            if (++count > FIELD_COUNT_LIMIT)
                raise_limit_error(c, location, "fields in a struct", FIELD_COUNT_LIMIT);
            struct field *field = add_field(c, type, parse_named_declarator(c, base, 0));
            *link = field;
            link = &field->next;
        } while (accept_token(c, ','));
        (void)accept_token(c, ';');
    } while (!accept_token(c, '}'));
    compiler_leave_nesting(c);
    type->size = (type->size + type->alignment - 1) / type->alignment * type->alignment;
    if (tag != NULL)
        tag->tag = type;
    return type;
}

static const struct type *parse_enum(struct compiler *c)
{
    (void)parse_optional_name(c);
    if (!accept_token(c, '{'))
        return &type_s32;
    for (int64_t value = 0; c->token.kind != '}'; value++) {
        const struct token name = c->token;
        require_token(c, TOKEN_NAME, "a name");
        undeclare_unused_library_type(name.symbol);
        if (accept_token(c, '='))
            value = evaluate_in_range(c, parse_conditional_expression(c), INT32_MIN, UINT32_MAX,
                                      "an enumerator value");
        define_integer_constant(c, name.location, name.symbol, value);
        if (!accept_token(c, ','))
            break;
    }
    require_token(c, '}', "',' or '}'");
    return &type_s32;
}

/* As on both consoles, char is unsigned and long has 32 bits. `counts` is indexed by keyword. */
static const struct type *get_integer_type(const int *counts)
{
    const bool is_unsigned = counts[KEYWORD_UNSIGNED] > 0;
    if (counts[KEYWORD_CHAR] > 0)
        return counts[KEYWORD_SIGNED] > 0 ? &type_s8 : &type_u8;
    if (counts[KEYWORD_SHORT] > 0)
        return is_unsigned ? &type_u16 : &type_s16;
    if (counts[KEYWORD_LONG] > 1)
        return is_unsigned ? &type_u64 : &type_s64;
    return is_unsigned ? &type_u32 : &type_s32;
}

static const struct type *parse_specifiers(struct compiler *c, int *flags)
{
    int counts[KEYWORD_LONG + 1] = {0};
    const struct type *type = NULL;
    bool is_integer = false;
    while (token_starts_type(&c->token)) {
        struct symbol *symbol = c->token.symbol;
        const enum keyword keyword = symbol->keyword;
        const bool is_qualifier = keyword >= KEYWORD_CONST && keyword <= KEYWORD_IGNORED;
        if (!is_qualifier && (type != NULL || (is_integer && keyword < KEYWORD_SIGNED)))
            break;
        consume_token(c);
        counts[keyword]++;
        symbol->is_unused_library_type = false;
        is_integer |= keyword >= KEYWORD_SIGNED;
        if (keyword == KEYWORD_STRUCT || keyword == KEYWORD_UNION)
            type = parse_struct(c, keyword == KEYWORD_UNION);
        else if (keyword == KEYWORD_ENUM)
            type = parse_enum(c);
        else if (keyword == KEYWORD_NONE)
            type = symbol->type;
    }
    *flags = (counts[KEYWORD_CONST] > 0 ? DECLARED_CONST : 0) |
             (counts[KEYWORD_STATIC] > 0 ? DECLARED_STATIC : 0) |
             (counts[KEYWORD_EXTERN] > 0 ? DECLARED_EXTERN : 0) |
             (counts[KEYWORD_TYPEDEF] > 0 ? DECLARED_TYPEDEF : 0);
    if (type == NULL && !is_integer && c->token.kind == TOKEN_NAME &&
        peek_token(c)->kind == TOKEN_NAME && c->token.symbol->kind == SYMBOL_UNDECLARED)
        raise_unknown_name(
            c, &(struct node){.location = c->token.location, .symbol = c->token.symbol}, false);
    if (type == NULL && !is_integer)
        raise_syntax_error(c, "a type");
    return type != NULL ? type : get_integer_type(counts);
}

static void declare_global_symbol(struct compiler *c, const struct node *declarator,
                                  enum symbol_kind kind)
{
    struct symbol *symbol = declarator->symbol;
    if (!reserve_global_name(symbol))
        raise_error(c, declarator->location, "'%s' is already declared", symbol->text);
    symbol->kind = kind;
}

static void define_type(struct compiler *c, const struct node *declarator)
{
    const struct type *type = evaluate_declared_type(c, declarator, 0);
    if (declarator->symbol->kind == SYMBOL_TYPE && declarator->symbol->type == type)
        return;
    if (c->in_prelude && type->name == NULL) {
        struct type *named = compiler_allocate(c, &c->program->arena, sizeof *named);
        *named = *type;
        named->name = declarator->symbol->text;
        type = named;
    }
    declare_global_symbol(c, declarator, SYMBOL_TYPE);
    declarator->symbol->type = type;
}

/* An array parameter decays to a pointer. */
static struct node *parse_parameter(struct compiler *c)
{
    struct node *node = parse_type_name(c);
    const struct type *type = evaluate_declared_type(c, node, 1);
    node->type =
        type->kind == TYPE_ARRAY ? create_pointer_type(c, node->location, type->element) : type;
    if (type->kind == TYPE_VOID || type->kind == TYPE_OBJECT || type->kind == TYPE_GFX)
        raise_error(c, node->location, "a %s cannot be passed, only a pointer to one", type->name);
    return node;
}

static void parse_function(struct compiler *c, const struct node *declarator)
{
    if (c->in_function || c->nesting_depth > 1)
        raise_error(c, declarator->location, "a function may be defined only at the top level");
    c->node_arena = &c->persistent_arena;
    struct node *function = create_node(c, NODE_FUNCTION);
    function->location = declarator->location;
    function->symbol = declarator->symbol;
    function->type = declarator->type;
    consume_token(c);
    if (token_has_name(&c->token, "void") && peek_token(c)->kind == ')')
        consume_token(c);
    for (struct node **link = &function->a; c->token.kind != ')'; link = &(*link)->next) {
        if (++function->integer > CALL_MAX_ARGUMENTS)
            raise_limit_error(c, c->token.location, "parameters of a function", CALL_MAX_ARGUMENTS);
        *link = parse_parameter(c);
        if (!accept_token(c, ','))
            break;
    }
    require_token(c, ')', "',' or ')'");
    if (c->token.kind == '{') { /* otherwise it is a prototype */
        declare_global_symbol(c, declarator, SYMBOL_FUNCTION);
        declarator->symbol->function = function;
        if (function->location.file == c->main_file)
            c->last_definition = function->location;
        c->in_function = true;
        function->b = parse_block(c);
        c->in_function = false;
    }
    c->node_arena = &c->statement_arena;
}

static bool is_at_unknown_type(struct compiler *c)
{
    if (token_get_keyword(&c->token) != KEYWORD_STRUCT)
        return c->token.kind == TOKEN_NAME && !token_starts_type(&c->token);
    const struct token *tag = peek_token(c);
    return tag->kind == TOKEN_NAME && tag->symbol->tag == NULL;
}

/* Consumes a leading `extern` and `const`, and returns their flags. */
static int parse_extern_prefix(struct compiler *c)
{
    if (token_get_keyword(&c->token) != KEYWORD_EXTERN)
        return 0;
    consume_token(c);
    if (token_get_keyword(&c->token) != KEYWORD_CONST)
        return DECLARED_EXTERN;
    consume_token(c);
    return DECLARED_EXTERN | DECLARED_CONST;
}

static void skip_declaration(struct compiler *c)
{
    while (c->token.kind != ';') {
        if (c->token.kind == TOKEN_END || c->token.kind == '{')
            raise_syntax_error(c, "';' after an extern declaration of an unknown type");
        consume_token(c);
    }
}

struct node *parse_declaration(struct compiler *c)
{
    struct node *sequence = create_node(c, NODE_SEQUENCE);
    /* A model's header also declares data of the game's own types, which no list uses. */
    const int extern_flags = parse_extern_prefix(c);
    if (extern_flags != 0 && is_at_unknown_type(c)) {
        skip_declaration(c);
        return sequence;
    }
    const bool may_omit_declarator = token_get_keyword(&c->token) >= KEYWORD_STRUCT &&
                                     token_get_keyword(&c->token) <= KEYWORD_ENUM;
    int flags = 0;
    const struct type *type = parse_specifiers(c, &flags);
    flags |= extern_flags;
    if (may_omit_declarator && (c->token.kind == ';' || c->token.starts_line))
        return sequence;

    struct node **link = &sequence->a;
    do {
        struct node *node = parse_named_declarator(c, type, flags);
        undeclare_unused_library_type(node->symbol);
        if ((flags & DECLARED_TYPEDEF) != 0) {
            define_type(c, node);
            continue;
        }
        if (c->token.kind == '(' && !c->token.starts_line) {
            parse_function(c, node);
            break;
        }
        if (accept_token(c, '='))
            node->b = node->type == &type_gfx && c->token.kind == '{' ? parse_block(c)
                                                                      : parse_initializer(c);
        if ((flags & DECLARED_STATIC) != 0)
            node->static_variable = compiler_allocate(c, c->node_arena, sizeof(struct variable *));
        *link = node;
        link = &node->next;
    } while (accept_token(c, ','));
    return sequence;
}
