/* The recursive-descent parser of the C subset. Each function starts at c->token. */
#ifndef ORACLE_VECTOR_PARSER_PARSER_H
#define ORACLE_VECTOR_PARSER_PARSER_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

struct node *create_node(struct compiler *c, enum node_kind kind);

/* Sets the kind, type and value of `node` from a TOKEN_NUMBER or TOKEN_COLOR. */
void parse_number_literal(struct compiler *c, const struct token *token, struct node *node);
const char *parse_string_literal(struct compiler *c, const struct token *token);

struct node *parse_expression(struct compiler *c);
/* An expression without assignment. */
struct node *parse_conditional_expression(struct compiler *c);
struct node *parse_initializer(struct compiler *c);

bool token_starts_type(const struct token *token);
struct node *parse_type_name(struct compiler *c);
struct node *parse_declaration(struct compiler *c);

struct node *parse_statement(struct compiler *c);
struct node *parse_block(struct compiler *c);

#endif
