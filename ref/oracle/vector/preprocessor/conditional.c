#include "oracle/vector/preprocessor/conditional.h"

#include "n64/f3dex/microcode.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/operator.h"
#include "oracle/vector/parser/parser.h"
#include "oracle/vector/preprocessor/preprocessor.h"

/* In C, gbi.h's calls and constants are macros, and the build defines F3DEX_GBI or
 * F3DEX_GBI_2, or neither for Fast3D. */
static bool is_defined(struct compiler *c, const struct token *name)
{
    if (name->kind != TOKEN_NAME)
        raise_error(c, name->location, "expected the name of a macro");
    const bool is_gbi_2 = token_has_name(name, "F3DEX_GBI_2");
    if (c->table != &sdk_calls && (is_gbi_2 || token_has_name(name, "F3DEX_GBI"))) {
        if (c->generation < 0)
            raise_error(c, name->location, "'%s' is defined only after the 'microcode' directive",
                        name->symbol->text);
        return c->generation == (is_gbi_2 ? F3DEX_2 : F3DEX_1);
    }
    const struct symbol *symbol = name->symbol;
    return symbol->macro != NULL || symbol->table_macro != NULL ||
           (symbol->kind == SYMBOL_CONSTANT &&
            call_constant_exists(symbol->constant, c->program->generation)) ||
           (symbol->kind == SYMBOL_API_CALL && c->table == &gbi_calls);
}

static bool parse_defined_operator(struct compiler *c)
{
    struct token token = read_unexpanded_token(c);
    if (token.kind != '(')
        return is_defined(c, &token);
    token = read_unexpanded_token(c);
    const bool defined = is_defined(c, &token);
    if (read_unexpanded_token(c).kind != ')')
        raise_error(c, token.location, "expected ')' after this name");
    return defined;
}

struct token resolve_condition_name(struct compiler *c, struct token name)
{
    if (name.symbol->kind == SYMBOL_CONSTANT)
        return name;
    if (token_has_name(&name, "WIDTH") || token_has_name(&name, "HEIGHT"))
        raise_error(c, name.location, "'%s' is a variable, which #if cannot evaluate; use if",
                    name.symbol->text);
    const bool is_encoding =
        token_has_name(&name, "F3DEX_GBI") || token_has_name(&name, "F3DEX_GBI_2");
    const bool is_one = token_has_name(&name, "defined") ? parse_defined_operator(c)
                                                         : is_encoding && is_defined(c, &name);
    return (struct token){TOKEN_NUMBER, 1, is_one ? "1" : "0", .location = name.location};
}

/* Saves and restores c->token, because a conditional can interrupt any construct. */
static bool evaluate_condition(struct compiler *c, const struct token *directive)
{
    const struct token outer_token = c->token;
    bool result;
    c->token = *directive;
    c->preprocessor->in_condition = true;
    if (token_has_name(directive, "ifdef") || token_has_name(directive, "ifndef")) {
        const struct token name = read_unexpanded_token(c);
        result = is_defined(c, &name) == token_has_name(directive, "ifdef");
        consume_token(c);
    } else {
        consume_token(c);
        result = value_is_true(c, directive->location,
                               evaluate_rvalue(c, parse_conditional_expression(c)));
    }
    if (c->token.kind != TOKEN_END)
        raise_syntax_error(c, "the end of the line");
    c->preprocessor->in_condition = false;
    c->token = outer_token;
    return result;
}

static bool opens_conditional(const struct token *directive)
{
    return token_has_name(directive, "if") || token_has_name(directive, "ifdef") ||
           token_has_name(directive, "ifndef");
}

static bool ends_branch(const struct token *directive)
{
    return token_has_name(directive, "elif") || token_has_name(directive, "else") ||
           token_has_name(directive, "endif");
}

/* Updates the conditional stack. Returns whether the text after `directive` is compiled. */
static bool enter_branch(struct compiler *c, const struct source *source,
                         const struct token *directive)
{
    struct preprocessor *preprocessor = c->preprocessor;
    if (opens_conditional(directive)) {
        if (preprocessor->conditional_count == VECTOR_CONDITION_DEPTH_LIMIT)
            raise_limit_error(c, directive->location, "nested #if directives",
                              VECTOR_CONDITION_DEPTH_LIMIT);
        preprocessor->conditionals[preprocessor->conditional_count++] =
            (struct conditional){directive->location};
    } else if (preprocessor->conditional_count == source->outer_conditional_count) {
        raise_error(c, directive->location, "#%s has no matching #if", directive->symbol->text);
    }
    if (token_has_name(directive, "endif")) {
        preprocessor->conditional_count--;
        return true;
    }
    struct conditional *conditional =
        &preprocessor->conditionals[preprocessor->conditional_count - 1];
    if (conditional->has_else)
        raise_error(c, directive->location, "#%s comes after an #else", directive->symbol->text);
    conditional->has_else = token_has_name(directive, "else");
    if (conditional->was_taken)
        return false;
    conditional->was_taken = conditional->has_else || evaluate_condition(c, directive);
    return conditional->was_taken;
}

/* Returns the #elif, #else or #endif that ends the skipped branch. */
static struct token skip_branch(struct compiler *c, struct source *source)
{
    for (uint32_t depth = 0;;) {
        skip_to_hash_line(c, source);
        struct token token = lex_token(c, source);
        if (token.kind == TOKEN_END)
            require_conditionals_closed(c, source);
        if (token.kind != '#' || !lex_token_on_line(c, source, &token))
            continue;
        if (depth == 0 && ends_branch(&token))
            return token;
        depth += opens_conditional(&token);
        depth -= token_has_name(&token, "endif");
    }
}

bool process_conditional(struct compiler *c, struct source *source, const struct token *directive)
{
    if (!opens_conditional(directive) && !ends_branch(directive))
        return false;
    for (struct token token = *directive; !enter_branch(c, source, &token);)
        token = skip_branch(c, source);
    for (struct token label;
         lex_token_on_line(c, source, &label);) /* a label, as in #endif DEBUG */
        compiler_spend_work(c, label.location, 1);
    return true;
}

void require_conditionals_closed(struct compiler *c, const struct source *source)
{
    const struct preprocessor *preprocessor = c->preprocessor;
    if (preprocessor->conditional_count > source->outer_conditional_count)
        raise_error(c, preprocessor->conditionals[preprocessor->conditional_count - 1].location,
                    "#if has no matching #endif");
}
