/* Statements. Semicolons are optional. */
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/expect/expect.h"
#include "oracle/vector/parser/parser.h"
#include "oracle/vector/preprocessor/preprocessor.h"

struct node *parse_block(struct compiler *c)
{
    struct node *block = create_node(c, NODE_BLOCK);
    consume_token(c);
    for (struct node **link = &block->a; !accept_token(c, '}'); link = &(*link)->next) {
        if (c->token.kind == TOKEN_END)
            raise_error(c, block->location, "'{' has no matching '}'");
        *link = parse_statement(c);
    }
    return block;
}

static struct node *parse_condition(struct compiler *c)
{
    require_token(c, '(', "'('");
    struct node *node = parse_expression(c);
    require_token(c, ')', "')'");
    return node;
}

static struct node *parse_if(struct compiler *c)
{
    struct node *node = create_node(c, NODE_IF);
    consume_token(c);
    node->a = parse_condition(c);
    node->b = parse_statement(c);
    if (token_get_keyword(&c->token) == KEYWORD_ELSE) {
        consume_token(c);
        node->c = parse_statement(c);
    }
    return node;
}

/* The initialization or increment clause of a `for`. */
static struct node *parse_for_clause(struct compiler *c, int closing_token)
{
    struct node *node = token_starts_type(&c->token) ? parse_declaration(c) : NULL;
    if (node == NULL) {
        node = create_node(c, NODE_SEQUENCE);
        for (struct node **link = &node->a; c->token.kind != closing_token; link = &(*link)->next) {
            *link = parse_expression(c);
            if (!accept_token(c, ','))
                break;
        }
    }
    require_token(c, closing_token, closing_token == ';' ? "';'" : "')'");
    return node;
}

static struct node *parse_loop(struct compiler *c, enum keyword keyword)
{
    struct node *node = create_node(c, NODE_LOOP);
    node->operation = (int)keyword;
    consume_token(c);
    if (keyword == KEYWORD_FOR) {
        require_token(c, '(', "'('");
        node->a = parse_for_clause(c, ';');
        node->b = c->token.kind != ';' ? parse_expression(c) : NULL;
        require_token(c, ';', "';'");
        node->c = parse_for_clause(c, ')');
    } else if (keyword == KEYWORD_WHILE) {
        node->b = parse_condition(c);
    }
    c->loop_depth++;
    node->d = parse_statement(c);
    c->loop_depth--;
    if (keyword == KEYWORD_DO) {
        if (token_get_keyword(&c->token) != KEYWORD_WHILE)
            raise_syntax_error(c, "'while'");
        consume_token(c);
        node->b = parse_condition(c);
    }
    return node;
}

static struct node *parse_label(struct compiler *c)
{
    struct node *node = create_node(c, NODE_LABEL);
    const bool is_case = token_get_keyword(&c->token) == KEYWORD_CASE;
    consume_token(c);
    node->a = is_case ? parse_conditional_expression(c) : NULL;
    require_token(c, ':', "':'");
    return node;
}

static struct node *parse_switch(struct compiler *c)
{
    struct node *node = create_node(c, NODE_SWITCH);
    consume_token(c);
    node->a = parse_condition(c);
    require_token(c, '{', "'{'");
    c->switch_depth++;
    for (struct node **link = &node->b; !accept_token(c, '}'); link = &(*link)->next) {
        if (c->token.kind == TOKEN_END)
            raise_error(c, node->location, "'switch' has no closing '}'");
        const bool is_label = token_get_keyword(&c->token) == KEYWORD_CASE ||
                              token_get_keyword(&c->token) == KEYWORD_DEFAULT;
        *link = is_label ? parse_label(c) : parse_statement(c);
    }
    c->switch_depth--;
    return node;
}

static struct node *parse_jump(struct compiler *c, enum keyword keyword)
{
    struct node *node = create_node(c, NODE_JUMP);
    const bool is_return = keyword == KEYWORD_RETURN;
    node->operation = (int)keyword;
    const uint32_t depth = c->loop_depth + (keyword == KEYWORD_BREAK ? c->switch_depth : 0);
    if (is_return ? !c->in_function : depth == 0)
        raise_error(c, node->location, "'%s' is outside a %s", c->token.symbol->text,
                    is_return ? "function" : "loop");
    consume_token(c);
    if (is_return && c->token.kind != ';' && c->token.kind != '}' && !c->token.starts_line)
        node->a = parse_initializer(c);
    return node;
}

/* An expression without side effects is an error: it is usually a misspelled directive or
 * type. */
static struct node *parse_expression_statement(struct compiler *c)
{
    struct node *node = parse_expression(c);
    const struct node *operand = node->kind == NODE_CAST ? node->b : node;
    const bool is_increment =
        operand->operation == TOKEN_INCREMENT || operand->operation == TOKEN_DECREMENT;
    if (node->kind == NODE_CAST || node->kind == NODE_CALL || node->kind == NODE_ASSIGN ||
        node->kind == NODE_CONDITIONAL || is_increment)
        return node;
    const struct node *first = node->kind == NODE_BINARY ? node->a : node;
    if (first->kind == NODE_NAME && first->symbol->kind == SYMBOL_API_CALL)
        raise_error(c, first->location, "'%s' requires an argument list in parentheses",
                    first->symbol->text);
    if (first->kind == NODE_NAME && first->symbol->kind == SYMBOL_UNDECLARED &&
        first->symbol->global == NULL)
        raise_unknown_name(c, first, false);
    raise_error(c, node->location,
                "statement has no effect: expected a call, a declaration or an assignment");
}

static bool is_directive(const struct token *token, const char *name)
{
    return token->kind == TOKEN_NAME && token->symbol->kind == SYMBOL_UNDECLARED &&
           token->symbol->global == NULL && token_has_name(token, name);
}

static struct node *parse_statement_body(struct compiler *c)
{
    const enum keyword keyword = token_get_keyword(&c->token);
    if (c->token.kind == ';')
        return create_node(c, NODE_SEQUENCE);
    if (c->token.kind == '{')
        return parse_block(c);
    if (keyword == KEYWORD_IF)
        return parse_if(c);
    if (keyword == KEYWORD_FOR || keyword == KEYWORD_WHILE || keyword == KEYWORD_DO)
        return parse_loop(c, keyword);
    if (keyword == KEYWORD_SWITCH)
        return parse_switch(c);
    if (keyword == KEYWORD_CASE || keyword == KEYWORD_DEFAULT)
        raise_error(c, c->token.location, "'%s' must be directly inside the braces of a switch",
                    c->token.symbol->text);
    if (keyword == KEYWORD_BREAK || keyword == KEYWORD_CONTINUE || keyword == KEYWORD_RETURN)
        return parse_jump(c, keyword);
    if (token_starts_type(&c->token))
        return parse_declaration(c);
    if (is_directive(&c->token, "expect"))
        return parse_expectation(c);
    if (is_directive(&c->token, "task")) {
        struct node *node = create_node(c, NODE_TASK);
        consume_token(c);
        return node;
    }
    if (is_directive(&c->token, "include"))
        raise_error(c, c->token.location,
                    "'include' is allowed only at the top level; inside braces, write #include");
    return parse_expression_statement(c);
}

struct node *parse_statement(struct compiler *c)
{
    compiler_enter_nesting(c, c->token.location);
    struct node *node = parse_statement_body(c);
    if (!accept_token(c, ';'))
        (void)accept_token(c, ',');
    compiler_leave_nesting(c);
    return node;
}
