/* The syntax tree. */
#ifndef ORACLE_VECTOR_PARSER_NODE_H
#define ORACLE_VECTOR_PARSER_NODE_H

#include "oracle/vector/program.h"

/* The comments show the node's members; "a..." is a list linked by `next`. */
enum node_kind {
    NODE_EMPTY,
    NODE_INTEGER,
    NODE_FLOAT,
    NODE_COLOR,
    NODE_STRING,
    NODE_NAME,
    NODE_CALL,             /* symbol(a...) */
    NODE_INDEX,            /* a[b] */
    NODE_MEMBER,           /* a.symbol */
    NODE_UNARY,            /* operation a */
    NODE_BINARY,           /* a operation b */
    NODE_ASSIGN,           /* a operation= b */
    NODE_POSTFIX,          /* a++ */
    NODE_CONDITIONAL,      /* a ? b : c */
    NODE_CAST,             /* (a)b, where a is a declarator without a name */
    NODE_SIZEOF,           /* of a, a declarator or an expression */
    NODE_TUPLE,            /* (a...) */
    NODE_INITIALIZER_LIST, /* {a...} */
    NODE_DESIGNATOR,       /* .symbol = b, or [a] = b */
    NODE_DECLARATOR,       /* type symbol[a]... = b */
    NODE_SEQUENCE,         /* a... */
    NODE_BLOCK,            /* {a...} */
    NODE_IF,               /* if (a) b else c */
    NODE_LOOP,             /* for (a; b; c) d; operation is the keyword */
    NODE_SWITCH,           /* switch (a) {b...} */
    NODE_LABEL,            /* case a:, or default: */
    NODE_JUMP,             /* operation is the keyword; return a */
    NODE_FUNCTION,         /* type symbol(a...) b */
    NODE_TASK,
    NODE_EXPECT, /* operands a..., name b..., value c, tolerance d */
};

/* Flags in the `operation` of a declarator. */
enum {
    DECLARED_CONST = 1,
    DECLARED_STATIC = 2,
    DECLARED_POINTER_TO_ARRAY = 4,
    DECLARED_TYPEDEF = 8,
    DECLARED_EXTERN = 16,
};

struct node {
    enum node_kind kind;
    int operation;
    struct source_location location;
    struct node *a, *b, *c, *d, *next;
    struct symbol *symbol;
    const struct type *type;
    union {
        int64_t integer;
        const char *text;
        struct variable **static_variable;
        const struct expectation *partial_expectation; /* the members that need no evaluation */
    };
};

static inline uint32_t count_nodes(const struct node *list)
{
    uint32_t count = 0;
    for (; list != NULL; list = list->next)
        count++;
    return count;
}

#endif
