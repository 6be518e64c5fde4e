/* The symbol table: C's keywords and types, the API's names, and the vector's declarations. */
#ifndef ORACLE_VECTOR_COMPILER_SYMBOLS_H
#define ORACLE_VECTOR_COMPILER_SYMBOLS_H

#include "oracle/vector/compiler/compiler.h"

enum keyword {
    KEYWORD_NONE,
    KEYWORD_IF,
    KEYWORD_ELSE,
    KEYWORD_FOR,
    KEYWORD_WHILE,
    KEYWORD_DO,
    KEYWORD_SWITCH,
    KEYWORD_CASE,
    KEYWORD_DEFAULT,
    KEYWORD_BREAK,
    KEYWORD_CONTINUE,
    KEYWORD_RETURN,
    KEYWORD_SIZEOF,
    KEYWORD_GOTO,
    /* Each of the following keywords starts a declaration. */
    KEYWORD_TYPEDEF,
    KEYWORD_STRUCT,
    KEYWORD_UNION,
    KEYWORD_ENUM,
    KEYWORD_CONST,
    KEYWORD_STATIC,
    KEYWORD_EXTERN,
    KEYWORD_IGNORED,
    KEYWORD_SIGNED,
    KEYWORD_UNSIGNED,
    KEYWORD_CHAR,
    KEYWORD_SHORT,
    KEYWORD_INT,
    KEYWORD_LONG,
};

enum symbol_kind {
    SYMBOL_UNDECLARED,
    SYMBOL_TYPE,
    SYMBOL_CONSTANT,
    SYMBOL_API_CALL,
    SYMBOL_FUNCTION
};

/* An interned identifier, with its meaning in each name space. */
struct symbol {
    const char *text;
    struct symbol *next; /* in its hash bucket */
    uint32_t hash;
    uint32_t frame; /* ID of the call frame that declared `local` */
    enum keyword keyword;
    enum symbol_kind kind;
    bool is_tagged;            /* its required features were added to the vector's tags */
    bool has_packet_parameter; /* gSPVertex, as opposed to gsSPVertex */
    bool is_unused_library_type;
    const struct type *library_type; /* for signatures, even if the vector redeclares the name */
    union {
        const struct type *type;
        const struct call_constant *constant;
        const struct call *call;
        const struct node *function;
    };
    union { /* created at the first use */
        const struct constant_names *names;
        const struct signature *signature;
    };
    const struct call_macro *table_macro; /* tokenized into `macro` at the first use */
    struct macro *macro;
    const struct type *tag; /* struct NAME */
    struct variable *global, *local;
};

static inline enum keyword token_get_keyword(const struct token *token)
{
    return token->kind == TOKEN_NAME ? token->symbol->keyword : KEYWORD_NONE;
}

void symbols_init(struct compiler *c);
/* False if `symbol` is already declared. A constant, call or type of the library that has not been
 * used is undeclared instead, so that a name added to the library does not break existing vectors.
 */
bool reserve_global_name(struct symbol *symbol);
/* Undeclares `symbol` if it is a library type that the vector has not used. */
void undeclare_unused_library_type(struct symbol *symbol);
/* Marks the types declared so far as the library's. Those marked before `system` are reserved. */
void symbols_mark_library_types(struct compiler *c);
/* Declares the names of c->table. */
void symbols_add_table(struct compiler *c);
struct symbol *intern_symbol(struct compiler *c, const char *text, size_t length);
/* `list` may be NULL. */
const struct constant_names *append_constant_name(struct compiler *c,
                                                  const struct call_constant *constant,
                                                  const struct constant_names *list);
void suggest_constants(const struct compiler *c, const char *families,
                       struct suggestion *suggestion);
/* Reports node->symbol as unknown, with a spelling suggestion. */
_Noreturn void raise_unknown_name(struct compiler *c, const struct node *node, bool is_called);

#endif
