#include "oracle/vector/parser/directive.h"

#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "oracle/vector/compiler/files.h"
#include "oracle/vector/compiler/prelude.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/parser/parser.h"
#include "oracle/vector/preprocessor/preprocessor.h"

static bool ends_line(const struct token *token)
{
    return token->starts_line || token->kind == ';' || token->kind == '}';
}

const char *parse_directive_word(struct compiler *c)
{
    while (!ends_line(&c->token) && c->token.kind == ',')
        consume_token(c);
    if (ends_line(&c->token))
        return NULL;
    c->scratch.size = 0;
    do {
        if (c->token.kind == TOKEN_STRING)
            raise_syntax_error(c, "a word");
        memcpy(compiler_extend_buffer(c, &c->scratch, c->token.length), c->token.text,
               c->token.length);
        consume_token(c);
    } while (!ends_line(&c->token) && !c->token.follows_space && c->token.kind != ',');
    return compiler_copy_string(c, c->scratch.data, c->scratch.size);
}

/* Returns true for `second` and false for `first`. Does not consume the token. */
static bool match_either_word(struct compiler *c, const char *first, const char *second)
{
    const struct token *token = &c->token;
    if (!token->starts_line && (token_has_name(token, first) || token_has_name(token, second)))
        return token_has_name(token, second);
    struct suggestion suggestion =
        suggestion_create(token->text, token->starts_line ? 0 : token->length);
    suggestion_add_candidate(&suggestion, first);
    suggestion_add_candidate(&suggestion, second);
    raise_error(c, token->starts_line ? c->call_site : token->location, "expected '%s' or '%s'%s",
                first, second, suggestion_format_hint(&suggestion));
}

static uint32_t parse_unsigned(struct compiler *c, const char *description)
{
    struct node node = {0};
    if (c->token.starts_line)
        raise_error(c, c->call_site, "expected %s on this line", description);
    if (c->token.kind == TOKEN_NUMBER && memchr(c->token.text + 1, 'x', c->token.length - 1) &&
        c->token.text[0] != '0')
        raise_error(c, c->token.location,
                    "write the width and the height with a space between them");
    if (c->token.kind == TOKEN_NUMBER)
        parse_number_literal(c, &c->token, &node);
    if (node.kind != NODE_INTEGER)
        raise_syntax_error(c, description);
    consume_token(c);
    return (uint32_t)min_u64((uint64_t)node.integer, UINT32_MAX);
}

static void parse_version(struct compiler *c)
{
    const uint32_t version = parse_unsigned(c, "a version number");
    if (version == 0 || version > VECTOR_VERSION)
        raise_error(c, c->call_site,
                    "the vector has format version %u, and goldpipe %s reads version %d%s",
                    (unsigned)version, goldpipe_version(), VECTOR_VERSION,
                    version == 0 ? "" : "; get a newer goldpipe");
}

static void parse_system(struct compiler *c)
{
    if (c->table != NULL)
        raise_error(c, c->call_site, "the system is already set");
    c->system = match_either_word(c, "gx", "n64") ? GOLDPIPE_N64 : GOLDPIPE_GX;
    c->table = c->system == GOLDPIPE_GX ? &sdk_calls : &gbi_calls;
    symbols_add_table(c);
    prelude_add_declarations(c);
    consume_token(c);
}

static void parse_size(struct compiler *c)
{
    const uint32_t max_height = c->system == GOLDPIPE_GX ? 528 : 480;
    if (c->width != 0)
        raise_error(c, c->call_site, "the size is already set");
    c->width = parse_unsigned(c, "a width");
    (void)accept_token(c, ',');
    c->height = parse_unsigned(c, "a height");
    if (c->width < 1 || c->width > 640 || c->height < 1 || c->height > max_height)
        raise_error(c, c->call_site, "the size must be from 1 x 1 to 640 x %u",
                    (unsigned)max_height);
}

static void parse_profile(struct compiler *c)
{
    const enum goldpipe_profile profile =
        match_either_word(c, "hardware", "documented") ? GOLDPIPE_DOCUMENTED : GOLDPIPE_HARDWARE;
    if (c->is_first_pass && c->metadata->info.profile != GOLDPIPE_PROFILE_OF_SCENE)
        raise_error(c, c->call_site, "the profile is already set");
    if (c->is_first_pass)
        c->metadata->info.profile = profile;
    consume_token(c);
}

uint32_t find_microcode_index(struct compiler *c, struct source_location location, const char *name)
{
    const struct f3dex_microcode *microcode = f3dex_find_microcode(name);
    struct suggestion suggestion = suggestion_create(name, strlen(name));
    for (uint32_t i = 0; i < f3dex_get_microcode_count(); i++) {
        if (f3dex_get_microcode(i) == microcode)
            return i;
        suggestion_add_candidate(&suggestion, f3dex_get_microcode(i)->name);
    }
    raise_error(c, location, "unknown microcode '%.60s'%s", name,
                suggestion_format_hint(&suggestion));
}

/* Consuming the first name reads the next token, which may follow an #if on the generation, so
 * the generation is set first. */
static void peek_generation(struct compiler *c)
{
    char name[32];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(c->token.text, " \t\r\n,;/"),
                   c->token.text);
    const struct f3dex_microcode *microcode = f3dex_find_microcode(name);
    if (c->generation < 0 && microcode != NULL)
        c->generation = (int)microcode->generation;
    c->program->generation = c->generation < 0 ? 0 : (uint32_t)c->generation;
}

static void parse_microcodes(struct compiler *c)
{
    peek_generation(c);
    for (;;) {
        const struct source_location location = c->token.location;
        const char *name = parse_directive_word(c);
        if (name == NULL)
            break;
        const struct f3dex_microcode *microcode =
            f3dex_get_microcode(find_microcode_index(c, location, name));
        c->has_microcode = true;
        if (!c->is_first_pass)
            continue;
        for (size_t i = 0; i < c->metadata->info.microcode_count; i++)
            if (c->metadata->microcodes[i] == microcode->name)
                raise_error(c, location, "'%s' is already listed", microcode->name);
        c->metadata->microcodes[c->metadata->info.microcode_count++] = microcode->name;
        c->generation = c->generation < 0 ? (int)microcode->generation : c->generation;
    }
    if (!c->has_microcode)
        raise_error(c, c->call_site, "expected the name of a microcode, such as F3DEX2");
}

static void parse_framebuffer(struct compiler *c)
{
    c->pixel_bits = parse_unsigned(c, "16 or 32");
    if (c->pixel_bits != 16 && c->pixel_bits != 32)
        raise_error(c, c->call_site, "a framebuffer has 16 or 32 bits per pixel");
}

static void parse_tags(struct compiler *c)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    for (const char *tag; (tag = parse_directive_word(c)) != NULL;) {
        if (tag[strspn(tag, allowed)] != '\0')
            raise_error(c, c->call_site,
                        "a tag may contain only letters, digits, '-', '_' and '.'");
        compiler_add_tags(c, tag);
    }
}

static void parse_disputed(struct compiler *c)
{
    if (c->token.kind != TOKEN_STRING || c->token.starts_line)
        raise_error(c, c->call_site, "'disputed' requires a reason as a string literal");
    const char *reason = parse_string_literal(c, &c->token);
    if (c->is_first_pass) {
        c->scratch.size = 0;
        text_add_printable(&c->scratch, reason);
        const char *text = c->scratch.size != 0 ? buffer_get_text(&c->scratch) : "";
        c->metadata->info.disputed = compiler_copy_string(c, text, strlen(text));
    }
    consume_token(c);
}

static void parse_include(struct compiler *c)
{
    if (c->token.kind != TOKEN_STRING || c->token.starts_line)
        raise_error(c, c->call_site, "'include' requires a file name as a string literal");
    include_source_file(c, c->token.location, parse_string_literal(c, &c->token), INCLUDE_ONCE);
    consume_token(c);
    c->token.starts_line = true; /* the rest of the line follows the included text */
}

static void parse_include_path(struct compiler *c)
{
    do {
        if (c->token.kind != TOKEN_STRING || c->token.starts_line)
            raise_error(c, c->call_site, "'include_path' requires directories as string literals");
        add_include_directory(c, c->token.location, parse_string_literal(c, &c->token));
        consume_token(c);
    } while (!ends_line(&c->token));
}

enum { REQUIRES_SYSTEM = 1, BEFORE_STATEMENTS = 2, N64_ONLY = 4 };

static const struct directive {
    const char *name;
    void (*parse)(struct compiler *c);
    int constraints;
} directives[] = {
    {"version", parse_version, 0},
    {"system", parse_system, 0},
    {"size", parse_size, REQUIRES_SYSTEM | BEFORE_STATEMENTS},
    {"profile", parse_profile, 0},
    {"microcode", parse_microcodes, REQUIRES_SYSTEM | BEFORE_STATEMENTS | N64_ONLY},
    {"framebuffer", parse_framebuffer, REQUIRES_SYSTEM | BEFORE_STATEMENTS | N64_ONLY},
    {"tags", parse_tags, 0},
    {"disputed", parse_disputed, 0},
    {"include", parse_include, REQUIRES_SYSTEM},
    {"include_path", parse_include_path, 0},
};

void suggest_directives(struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        suggestion_add_candidate(suggestion, directives[i].name);
    suggestion_add_candidate(suggestion, "expect");
    suggestion_add_candidate(suggestion, "task");
}

bool parse_directive(struct compiler *c)
{
    if (accept_token(c, ';'))
        return true;
    const struct symbol *symbol = c->token.symbol;
    if (symbol == NULL || symbol->kind != SYMBOL_UNDECLARED || symbol->global != NULL)
        return false;
    const struct directive *directive = directives;
    while (strcmp(directive->name, symbol->text) != 0)
        if (++directive == directives + COUNT_OF(directives))
            return false;

    if ((directive->constraints & REQUIRES_SYSTEM) != 0 && c->table == NULL)
        raise_error(c, c->call_site, "'system gx' or 'system n64' must come before '%s'",
                    directive->name);
    if ((directive->constraints & N64_ONLY) != 0 && c->system != GOLDPIPE_N64)
        raise_error(c, c->call_site, "'%s' is only for 'system n64'", directive->name);
    if ((directive->constraints & BEFORE_STATEMENTS) != 0 && c->has_started)
        raise_error(c, c->call_site, "'%s' must come before the first statement or include",
                    directive->name);
    consume_token(c);
    directive->parse(c);
    if (!ends_line(&c->token))
        raise_syntax_error(c, "the end of the line");
    return true;
}
