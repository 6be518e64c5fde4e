/* Expressions. */
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/parser/parser.h"
#include "oracle/vector/preprocessor/preprocessor.h"

static struct node *parse_unary(struct compiler *c);

struct node *create_node(struct compiler *c, enum node_kind kind)
{
    struct node *node = compiler_allocate(c, c->node_arena, sizeof *node);
    node->kind = kind;
    node->location = c->token.location;
    return node;
}

/* Consumes the current token as the operator of a new node. */
static struct node *consume_operator(struct compiler *c, enum node_kind kind, struct node *a)
{
    struct node *node = create_node(c, kind);
    node->operation = c->token.kind;
    node->a = a;
    consume_token(c);
    return node;
}

static struct symbol *parse_field_name(struct compiler *c)
{
    struct symbol *symbol = c->token.symbol;
    require_token(c, TOKEN_NAME, "the name of a field");
    return symbol;
}

static struct node *parse_designated(struct compiler *c)
{
    if (c->token.kind != '.' && c->token.kind != '[')
        return parse_initializer(c);
    struct node *node = consume_operator(c, NODE_DESIGNATOR, NULL);
    if (node->operation == '.') {
        node->symbol = parse_field_name(c);
    } else {
        node->a = parse_expression(c);
        require_token(c, ']', "']'");
    }
    require_token(c, '=', "'='");
    node->b = parse_initializer(c);
    return node;
}

/* A comma-separated list up to `closing_token`, with an optional trailing comma. */
static struct node *parse_list(struct compiler *c, int closing_token)
{
    const bool in_expect_operands = c->in_expect_operands;
    struct node *first = NULL;
    compiler_enter_nesting(c, c->token.location);
    c->in_expect_operands = false;
    for (struct node **link = &first; c->token.kind != closing_token; link = &(*link)->next) {
        *link = closing_token == '}' ? parse_designated(c) : parse_initializer(c);
        if (!accept_token(c, ','))
            break;
    }
    require_token(c, closing_token, closing_token == '}' ? "',' or '}'" : "',' or ')'");
    c->in_expect_operands = in_expect_operands;
    compiler_leave_nesting(c);
    return first;
}

struct node *parse_initializer(struct compiler *c)
{
    if (c->token.kind != '{')
        return parse_expression(c);
    struct node *node = consume_operator(c, NODE_INITIALIZER_LIST, NULL);
    node->a = parse_list(c, '}');
    return node;
}

static struct node *parse_name(struct compiler *c)
{
    struct node *node = create_node(c, NODE_NAME);
    node->symbol = c->token.symbol;
    if (node->symbol->keyword == KEYWORD_GOTO)
        raise_error(c, node->location, "'goto' is not supported; use break, continue or return");
    if (node->symbol->keyword != KEYWORD_NONE || node->symbol->kind == SYMBOL_TYPE)
        raise_syntax_error(c, "a value");
    consume_token(c);
    const bool is_callable =
        node->symbol->kind == SYMBOL_API_CALL || node->symbol->kind == SYMBOL_FUNCTION;
    const bool is_separated =
        c->token.starts_line || (c->in_expect_operands && c->token.follows_space);
    if ((is_callable || !is_separated) && accept_token(c, '(')) {
        node->kind = NODE_CALL;
        node->a = parse_list(c, ')');
    }
    return node;
}

static struct node *parse_primary(struct compiler *c)
{
    if (c->token.kind == TOKEN_NAME)
        return parse_name(c);
    struct node *node = create_node(c, NODE_STRING);
    if (accept_token(c, '(')) {
        if (c->token.kind == ')')
            raise_syntax_error(c, "a value");
        node->kind = NODE_TUPLE;
        node->a = parse_list(c, ')');
        return node->a->next == NULL ? node->a : node;
    }
    if (c->token.kind == TOKEN_STRING)
        node->text = parse_string_literal(c, &c->token);
    else if (c->token.kind == TOKEN_NUMBER || c->token.kind == TOKEN_COLOR)
        parse_number_literal(c, &c->token, node);
    else
        raise_syntax_error(c, "a value");
    consume_token(c);
    return node;
}

/* Semicolons are optional, so ++ or -- at the start of a line begins a new statement. */
static struct node *parse_postfix(struct compiler *c, struct node *node)
{
    for (;;) {
        const int kind = c->token.kind;
        if (kind == '[') {
            node = consume_operator(c, NODE_INDEX, node);
            node->b = parse_expression(c);
            require_token(c, ']', "']'");
        } else if (kind == '.' || kind == TOKEN_ARROW) {
            node = consume_operator(c, NODE_MEMBER, node);
            node->symbol = parse_field_name(c);
        } else if ((kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT) && !c->token.starts_line) {
            node = consume_operator(c, NODE_POSTFIX, node);
        } else {
            return node;
        }
    }
}

static bool is_at_parenthesized_type(struct compiler *c)
{
    return c->token.kind == '(' && token_starts_type(peek_token(c));
}

static struct node *parse_parenthesized_type(struct compiler *c)
{
    consume_token(c);
    struct node *type = parse_type_name(c);
    require_token(c, ')', "')'");
    return type;
}

static struct node *parse_prefixed(struct compiler *c)
{
    const int kind = c->token.kind;
    struct node *node;
    if (kind == '-' || kind == '+' || kind == '~' || kind == '!' || kind == '&' || kind == '*' ||
        kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT) {
        node = consume_operator(c, NODE_UNARY, NULL);
        node->a = parse_unary(c);
    } else if (kind == TOKEN_NAME && c->token.symbol->keyword == KEYWORD_SIZEOF) {
        node = consume_operator(c, NODE_SIZEOF, NULL);
        node->a = is_at_parenthesized_type(c) ? parse_parenthesized_type(c) : parse_unary(c);
    } else if (is_at_parenthesized_type(c)) {
        node = create_node(c, NODE_CAST);
        node->a = parse_parenthesized_type(c);
        const bool is_literal = c->token.kind == '{';
        node->b = is_literal ? parse_initializer(c) : parse_unary(c);
        node = is_literal ? parse_postfix(c, node) : node;
    } else {
        node = parse_postfix(c, parse_primary(c));
    }
    return node;
}

static struct node *parse_unary(struct compiler *c)
{
    compiler_enter_nesting(c, c->token.location);
    struct node *node = parse_prefixed(c);
    compiler_leave_nesting(c);
    return node;
}

/* Returns 0 if `kind` is not a binary operator. */
static int get_precedence(int kind)
{
    switch (kind) {
    case '*':
    case '/':
    case '%':
        return 10;
    case '+':
    case '-':
        return 9;
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return 8;
    case '<':
    case '>':
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL:
        return 7;
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
        return 6;
    case '&':
        return 5;
    case '^':
        return 4;
    case '|':
        return 3;
    case TOKEN_AND:
        return 2;
    case TOKEN_OR:
        return 1;
    default:
        return 0;
    }
}

static struct node *parse_binary(struct compiler *c, int outer_precedence)
{
    struct node *node = parse_unary(c);
    for (int precedence; (precedence = get_precedence(c->token.kind)) > outer_precedence;) {
        node = consume_operator(c, NODE_BINARY, node);
        node->b = parse_binary(c, precedence);
    }
    return node;
}

struct node *parse_conditional_expression(struct compiler *c)
{
    struct node *node = parse_binary(c, 0);
    if (c->token.kind != '?')
        return node;
    compiler_enter_nesting(c, c->token.location);
    node = consume_operator(c, NODE_CONDITIONAL, node);
    node->b = parse_expression(c);
    require_token(c, ':', "':'");
    node->c = parse_conditional_expression(c);
    compiler_leave_nesting(c);
    return node;
}

struct node *parse_expression(struct compiler *c)
{
    struct node *node = parse_conditional_expression(c);
    if (c->token.kind != '=' && c->token.kind < TOKEN_COMPOUND_ASSIGN)
        return node;
    compiler_enter_nesting(c, c->token.location);
    node = consume_operator(c, NODE_ASSIGN, node);
    node->operation = node->operation == '=' ? 0 : node->operation - TOKEN_COMPOUND_ASSIGN;
    node->b = parse_initializer(c);
    compiler_leave_nesting(c);
    return node;
}
