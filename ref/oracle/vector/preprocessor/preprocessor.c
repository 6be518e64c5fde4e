#include "oracle/vector/preprocessor/preprocessor.h"

#include <string.h>

#include "base/bits.h"
#include "oracle/vector/compiler/files.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/preprocessor/conditional.h"

#define MACRO_PARAMETER_LIMIT 64

struct macro {
    struct symbol **parameters;
    uint32_t parameter_count;
    struct token *body;
    size_t length;
    bool has_parentheses;
    bool is_variadic;     /* the last parameter is __VA_ARGS__ */
    bool is_user_defined; /* invisible to the prelude */
    bool is_active;       /* being expanded, which blocks recursion */
};

static struct token read_expanded_token(struct compiler *c);

static struct token *get_token(const struct buffer *tokens, size_t index)
{
    return (struct token *)tokens->data + index;
}

static size_t count_tokens(const struct buffer *tokens)
{
    return BUFFER_COUNT(tokens, struct token);
}

static void push_token(struct compiler *c, struct buffer *tokens, struct token token)
{
    if (count_tokens(tokens) >= VECTOR_EXPANSION_LIMIT)
        raise_limit_error(c, token.location, "tokens in a macro", VECTOR_EXPANSION_LIMIT);
    compiler_spend_work(c, token.location, 1);
    *(struct token *)compiler_extend_buffer(c, tokens, sizeof token) = token;
}

/* Reads parameter names up to ')' or the end of the line. */
static void read_parameters(struct compiler *c, struct source *source, struct macro *macro)
{
    struct symbol *parameters[MACRO_PARAMETER_LIMIT];
    for (struct token token; lex_token_on_line(c, source, &token) && token.kind != ')';) {
        if (token.kind == ',')
            continue;
        if (token.kind == '.' && strncmp(token.text, "...", 3) == 0) {
            source->cursor += 2;
            token.kind = TOKEN_NAME;
            token.symbol = intern_symbol(c, "__VA_ARGS__", strlen("__VA_ARGS__"));
            macro->is_variadic = true;
        }
        if (token.kind != TOKEN_NAME)
            raise_error(c, token.location, "expected a macro parameter name");
        if (macro->parameter_count == MACRO_PARAMETER_LIMIT)
            raise_limit_error(c, token.location, "parameters of a macro", MACRO_PARAMETER_LIMIT);
        parameters[macro->parameter_count++] = token.symbol;
    }
    const size_t size = macro->parameter_count * sizeof(struct symbol *);
    macro->parameters = memcpy(compiler_allocate(c, &c->persistent_arena, size), parameters, size);
    macro->has_parentheses = true;
}

static void read_body(struct compiler *c, struct source *source, struct macro *macro)
{
    const size_t start = count_tokens(&c->argument_tokens);
    for (struct token token; lex_token_on_line(c, source, &token);)
        push_token(c, &c->argument_tokens, token);
    macro->length = count_tokens(&c->argument_tokens) - start;
    macro->body = compiler_allocate(c, &c->persistent_arena, macro->length * sizeof(struct token));
    for (size_t i = 0; i < macro->length; i++)
        macro->body[i] = *get_token(&c->argument_tokens, start + i);
    c->argument_tokens.size = start * sizeof(struct token);
}

static struct source create_builtin_source(const struct compiler *c, const char *text)
{
    struct source source = source_create(c->main_file, text, strlen(text), 0);
    source.starts_line = false;
    return source;
}

static struct macro *find_macro(struct compiler *c, struct symbol *symbol)
{
    const struct call_macro *entry = symbol->table_macro;
    if (symbol->macro == NULL && entry != NULL) {
        struct source source =
            create_builtin_source(c, entry->parameters != NULL ? entry->parameters : "");
        symbol->macro = compiler_allocate(c, &c->persistent_arena, sizeof(struct macro));
        if (entry->parameters != NULL)
            read_parameters(c, &source, symbol->macro);
        source = create_builtin_source(c, entry->text);
        read_body(c, &source, symbol->macro);
    }
    return symbol->macro != NULL && symbol->macro->is_user_defined && c->in_prelude ? NULL
                                                                                    : symbol->macro;
}

static void process_define(struct compiler *c, struct source *source, const struct token *directive)
{
    struct token name;
    if (!lex_token_on_line(c, source, &name) || name.kind != TOKEN_NAME)
        raise_error(c, directive->location, "#%s requires a macro name", directive->symbol->text);
    name.symbol->table_macro = NULL;
    name.symbol->macro = NULL;
    name.symbol->has_packet_parameter &= name.symbol->kind == SYMBOL_API_CALL;
    if (token_has_name(directive, "undef"))
        return;
    name.symbol->macro = compiler_allocate(c, &c->persistent_arena, sizeof(struct macro));
    name.symbol->macro->is_user_defined = !c->in_prelude;
    if (*source->cursor == '(') {
        source->cursor++;
        read_parameters(c, source, name.symbol->macro);
    }
    read_body(c, source, name.symbol->macro);
}

/* Inside braces, #include inserts the file's text each time. */
static void process_nested_include(struct compiler *c, struct source *source,
                                   struct source_location location)
{
    struct token name;
    if (!lex_token_on_line(c, source, &name) || name.kind != TOKEN_STRING)
        raise_error(c, location, "#include requires a file name as a string literal");
    include_source_file(c, name.location, compiler_copy_string(c, name.text + 1, name.length - 2),
                        INCLUDE_ALWAYS);
}

/* Processes the line after a leading #. Returns true for #include "..." outside braces, which
 * becomes the `include` directive in *token. */
static bool process_hash_line(struct compiler *c, struct source *source, struct token *token)
{
    const struct source_location location = token->location;
    const bool has_name = lex_token_on_line(c, source, token);
    const char after = source->cursor[strspn(source->cursor, " \t")];
    if (has_name && (token_has_name(token, "define") || token_has_name(token, "undef"))) {
        process_define(c, source, token);
    } else if (has_name && token_has_name(token, "include") && after != '<') {
        token->starts_line = true;
        if (c->preprocessor->brace_depth <= 0)
            return true;
        process_nested_include(c, source, location);
    } else if (has_name && (token_has_name(token, "include") || token_has_name(token, "pragma"))) {
        source->cursor += strcspn(source->cursor, "\r\n"); /* system declarations are built in */
    } else if (has_name && token_has_name(token, "error")) {
        raise_error(c, location, "#error%.*s", (int)min_u64(strcspn(source->cursor, "\r\n"), 200),
                    source->cursor);
    } else if (!has_name || !process_conditional(c, source, token)) {
        raise_error(c, location, "invalid preprocessor directive; write a comment with //");
    }
    return false;
}

struct token read_unexpanded_token(struct compiler *c)
{
    struct preprocessor *preprocessor = c->preprocessor;
    if (preprocessor->has_pushback) {
        preprocessor->has_pushback = false;
        return preprocessor->pushback;
    }
    while (preprocessor->expansion_count > 0) {
        struct expansion *top = &preprocessor->expansions[preprocessor->expansion_count - 1];
        if (top->index < top->end)
            return *get_token(&c->expanded_tokens, top->index++);
        top->macro->is_active = false;
        c->expanded_tokens.size = top->start * sizeof(struct token);
        preprocessor->expansion_count--;
    }
    for (;;) {
        struct source *source = &preprocessor->sources[preprocessor->source_count - 1];
        struct token token;
        if (preprocessor->in_condition)
            return lex_token_on_line(c, source, &token)
                       ? token
                       : (struct token){
                             .text = "", .location = c->token.location, .starts_line = true};
        token = lex_token(c, source);
        preprocessor->brace_depth += (token.kind == '{') - (token.kind == '}');
        if (token.kind == TOKEN_END)
            require_conditionals_closed(c, source);
        if (token.kind == TOKEN_END && preprocessor->source_count > 1)
            preprocessor->source_count--;
        else if (token.kind != '#' || !token.starts_line || process_hash_line(c, source, &token))
            return token;
    }
}

/* Appends the expanded arguments to c->argument_tokens; argument i is bounds[i] to bounds[i +
 * 1]. A comma from a nested expansion is not a separator, nor is one in argument number
 * `max_count`. */
static uint32_t read_arguments(struct compiler *c, const struct token *name, uint32_t max_count,
                               size_t *bounds)
{
    const uint32_t level = c->preprocessor->expansion_count;
    uint32_t count = 0;
    bounds[0] = count_tokens(&c->argument_tokens);
    for (int depth = 0;;) {
        const struct token token = read_expanded_token(c);
        if (token.kind == TOKEN_END)
            raise_error(c, name->location, "unterminated argument list of macro '%s'",
                        name->symbol->text);
        const bool is_separator = token.kind == ',' && c->preprocessor->expansion_count <= level &&
                                  count + 1 != max_count;
        if (depth == 0 && (token.kind == ')' || is_separator)) {
            if (count > MACRO_PARAMETER_LIMIT)
                raise_limit_error(c, token.location, "arguments of a macro", MACRO_PARAMETER_LIMIT);
            bounds[++count] = count_tokens(&c->argument_tokens);
            if (token.kind == ')')
                return count;
            continue;
        }
        depth += token.kind == '(' || token.kind == '{';
        depth -= token.kind == ')' || token.kind == '}';
        push_token(c, &c->argument_tokens, token);
    }
}

static void substitute_arguments(struct compiler *c, const struct token *name, struct macro *macro,
                                 const size_t *bounds)
{
    struct preprocessor *preprocessor = c->preprocessor;
    const size_t start = count_tokens(&c->expanded_tokens);
    if (preprocessor->expansion_count == VECTOR_MACRO_DEPTH_LIMIT)
        raise_limit_error(c, name->location, "nested macro expansions", VECTOR_MACRO_DEPTH_LIMIT);

    for (size_t i = 0; i < macro->length; i++) {
        struct token token = macro->body[i];
        uint32_t parameter = 0;
        while (parameter < macro->parameter_count && macro->parameters[parameter] != token.symbol)
            parameter++;
        token.location = name->location;
        compiler_spend_work(c, name->location, 1 + parameter / 8);
        if (parameter == macro->parameter_count)
            push_token(c, &c->expanded_tokens, token);
        else
            for (size_t index = bounds[parameter]; index < bounds[parameter + 1]; index++)
                push_token(c, &c->expanded_tokens, *get_token(&c->argument_tokens, index));
    }
    const size_t end = count_tokens(&c->expanded_tokens);
    for (size_t index = start; index < end; index++)
        get_token(&c->expanded_tokens, index)->starts_line = index == start && name->starts_line;
    if (end > start)
        get_token(&c->expanded_tokens, start)->follows_space = name->follows_space;
    macro->is_active = true;
    preprocessor->expansions[preprocessor->expansion_count++] =
        (struct expansion){macro, start, start, end};
}

/* Returns false for a function-like macro without an argument list. */
static bool expand_macro(struct compiler *c, const struct token *name, struct macro *macro)
{
    size_t bounds[MACRO_PARAMETER_LIMIT + 2] = {count_tokens(&c->argument_tokens)};
    const uint32_t skipped_count = macro->has_parentheses && name->symbol->has_packet_parameter;
    if (macro->has_parentheses) {
        const struct token after = read_unexpanded_token(c);
        if (after.kind != '(') {
            c->preprocessor->pushback = after;
            c->preprocessor->has_pushback = true;
            return false;
        }
        const uint32_t expected_count = macro->parameter_count + skipped_count;
        compiler_enter_nesting(c, name->location);
        uint32_t count = read_arguments(c, name, macro->is_variadic ? expected_count : 0, bounds);
        compiler_leave_nesting(c);
        if (macro->is_variadic && count + 1 == expected_count)
            bounds[++count] = count_tokens(&c->argument_tokens);
        count -= count == expected_count + 1 &&
                 bounds[count] == bounds[count - 1]; /* a trailing comma */
        if (count != expected_count)
            raise_error(c, name->location, "'%s' takes %u argument%s, not %u", name->symbol->text,
                        (unsigned)expected_count, expected_count == 1 ? "" : "s", (unsigned)count);
    }
    substitute_arguments(c, name, macro, bounds + skipped_count);
    c->argument_tokens.size = bounds[0] * sizeof(struct token);
    return true;
}

static struct token read_expanded_token(struct compiler *c)
{
    for (bool starts_line = false;;) { /* starts_line survives an empty expansion */
        struct token token = read_unexpanded_token(c);
        starts_line |= token.starts_line;
        token.starts_line = starts_line;
        compiler_spend_work(c, token.location, 1);
        struct macro *macro = token.kind == TOKEN_NAME && !token.is_expansion_blocked
                                  ? find_macro(c, token.symbol)
                                  : NULL;
        token.is_expansion_blocked |= macro != NULL && macro->is_active;
        if (macro != NULL && !token.is_expansion_blocked && expand_macro(c, &token, macro))
            continue;
        return c->preprocessor->in_condition && token.kind == TOKEN_NAME
                   ? resolve_condition_name(c, token)
                   : token;
    }
}

void consume_token(struct compiler *c)
{
    c->token = c->preprocessor->has_lookahead ? c->preprocessor->lookahead : read_expanded_token(c);
    c->preprocessor->has_lookahead = false;
}

const struct token *peek_token(struct compiler *c)
{
    if (!c->preprocessor->has_lookahead)
        c->preprocessor->lookahead = read_expanded_token(c);
    c->preprocessor->has_lookahead = true;
    return &c->preprocessor->lookahead;
}

bool accept_token(struct compiler *c, int kind)
{
    if (c->token.kind != kind)
        return false;
    consume_token(c);
    return true;
}

void require_token(struct compiler *c, int kind, const char *expected)
{
    if (!accept_token(c, kind))
        raise_syntax_error(c, expected);
}

void raise_syntax_error(struct compiler *c, const char *expected)
{
    const struct token *token = &c->token;
    if (token->kind == TOKEN_END)
        raise_error(c, token->location, "expected %s, but the %s ends", expected,
                    c->preprocessor->in_condition ? "line" : "file");
    if (token->kind == TOKEN_STRING)
        raise_error(c, token->location, "expected %s, not a string", expected);
    if (token->kind == '#' && token->text[1] == '#')
        raise_error(c, token->location, "token pasting with ## is not supported");
    if (token->kind == '#')
        raise_error(c, token->location, "expected %s; a color has 6 or 8 hex digits after its #",
                    expected);
    raise_error(c, token->location, "expected %s, not '%.*s'", expected,
                (int)(token->length < 60 ? token->length : 60), token->text);
}
