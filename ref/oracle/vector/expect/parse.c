/* Parsing of `expect` statements. */
#include <string.h>

#include "base/bits.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/expect/expect.h"
#include "oracle/vector/parser/directive.h"
#include "oracle/vector/parser/parser.h"
#include "oracle/vector/preprocessor/preprocessor.h"

static const struct subject {
    const char *name;
    enum expectation_kind kind;
    uint32_t operand_count;
} subjects[] = {
    {"pixel", EXPECT_PIXELS, 2},          {"rect", EXPECT_PIXELS, 4},
    {"depth", EXPECT_DEPTH, 2},           {"vertex", EXPECT_VERTEX, 1},
    {"triangle", EXPECT_TRIANGLE, 1},     {"object", EXPECT_OBJECT, 1},
    {"register", EXPECT_REGISTER, 1},     {"bounds", EXPECT_BOUNDS, 0},
    {"diagnostic", EXPECT_DIAGNOSTIC, 0}, {"no", EXPECT_NO_DIAGNOSTIC, 0},
    {"error", EXPECT_ERROR, 0},
};

static const struct subject *parse_subject(struct compiler *c)
{
    struct suggestion suggestion = suggestion_create(c->token.text, c->token.length);
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        if (token_has_name(&c->token, subjects[i].name)) {
            consume_token(c);
            return &subjects[i];
        }
        suggestion_add_candidate(&suggestion, subjects[i].name);
    }
    raise_error(c, c->token.location,
                "'expect' takes pixel, rect, depth, vertex, triangle, object, register, bounds, "
                "diagnostic, no diagnostic or error%s",
                suggestion_format_hint(&suggestion));
}

static bool accept_word(struct compiler *c, const char *word)
{
    return !c->token.starts_line && token_has_name(&c->token, word) && accept_token(c, TOKEN_NAME);
}

/* Any identifier, including keywords and type names. */
static struct node *parse_word(struct compiler *c)
{
    struct node *node = create_node(c, NODE_NAME);
    node->symbol = c->token.symbol;
    consume_token(c);
    return node;
}

static struct node *parse_value_name(struct compiler *c)
{
    struct node *first = NULL;
    for (struct node **link = &first; !c->token.starts_line && c->token.kind != '=';
         link = &(*link)->next)
        *link = c->token.kind == TOKEN_NAME ? parse_word(c) : parse_conditional_expression(c);
    if (first == NULL)
        raise_syntax_error(c, "the name of a traced value");
    return first;
}

static void parse_under_clause(struct compiler *c, struct expectation *partial)
{
    if (c->token.starts_line)
        raise_syntax_error(c, "a profile or a microcode on this line");
    for (;;) {
        const struct source_location location = c->token.location;
        const char *word = parse_directive_word(c);
        if (word == NULL)
            return;
        const bool is_hardware = strcmp(word, "hardware") == 0;
        if (is_hardware || strcmp(word, "documented") == 0) {
            if (partial->profile != GOLDPIPE_PROFILE_OF_SCENE)
                raise_error(c, location, "name one profile, or none for both");
            partial->profile = is_hardware ? GOLDPIPE_HARDWARE : GOLDPIPE_DOCUMENTED;
            continue;
        }
        struct suggestion suggestion = suggestion_create(word, strlen(word));
        suggestion_add_candidate(&suggestion, "hardware");
        suggestion_add_candidate(&suggestion, "documented");
        if (c->system == GOLDPIPE_GX || suggestion.name != NULL)
            raise_error(c, location, "unknown profile '%.60s'%s", word,
                        suggestion_format_hint(&suggestion));
        partial->microcodes |= 1U << find_microcode_index(c, location, word);
    }
}

static void parse_operands(struct compiler *c, const struct subject *subject, struct node *node,
                           struct expectation *partial)
{
    static const char *const units[] = {"bp", "cp", "xf"};
    for (size_t i = 0; i < COUNT_OF(units) && subject->kind == EXPECT_REGISTER; i++)
        if (partial->name == NULL && accept_word(c, units[i]))
            partial->name = units[i];
    if (subject->kind == EXPECT_REGISTER && (partial->name == NULL || c->system != GOLDPIPE_GX))
        raise_syntax_error(c, "bp, cp or xf, in a GX vector");

    struct node **link = &node->a;
    for (uint32_t i = 0; i < subject->operand_count; i++, link = &(*link)->next) {
        *link = parse_conditional_expression(c);
        (void)accept_token(c, ',');
    }
    if (subject->kind == EXPECT_VERTEX || subject->kind == EXPECT_TRIANGLE)
        node->b = parse_value_name(c);
    require_token(c, '=', "'='");
}

struct node *parse_expectation(struct compiler *c)
{
    struct node *node = create_node(c, NODE_EXPECT);
    struct expectation *partial = compiler_allocate(c, c->node_arena, sizeof *partial);
    node->partial_expectation = partial;
    consume_token(c);
    const struct subject *subject = parse_subject(c);
    partial->kind = subject->kind;

    c->in_expect_operands = true;
    if (subject->kind < EXPECT_DIAGNOSTIC)
        parse_operands(c, subject, node, partial);
    if (subject->kind == EXPECT_NO_DIAGNOSTIC) {
        if (!accept_word(c, "diagnostic"))
            raise_syntax_error(c, "'diagnostic'");
    } else if (c->token.starts_line && subject->kind >= EXPECT_DIAGNOSTIC) {
        raise_error(c, node->location,
                    "expected a substring of the message, as a string literal on this line");
    } else {
        node->c = parse_conditional_expression(c);
    }
    if (accept_word(c, "within"))
        node->d = parse_conditional_expression(c);
    if (accept_word(c, "under"))
        parse_under_clause(c, partial);
    c->in_expect_operands = false;
    if (!c->token.starts_line && c->token.kind != ';' && c->token.kind != '}')
        raise_syntax_error(c, "'within', 'under' or the end of the line");
    return node;
}
