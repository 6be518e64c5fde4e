#include "oracle/vector/compiler/symbols.h"

#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "oracle/vector/builtin/builtin.h"
#include "oracle/vector/evaluator/variable.h"
#include "oracle/vector/parser/directive.h"

#define NAME_LENGTH_LIMIT 200
#define INITIAL_BUCKET_COUNT 2048

static const struct {
    const char *names;
    enum keyword keyword;
    const struct type *type;
} reserved_words[] = {
    {"if", KEYWORD_IF},
    {"else", KEYWORD_ELSE},
    {"for", KEYWORD_FOR},
    {"while", KEYWORD_WHILE},
    {"break", KEYWORD_BREAK},
    {"continue", KEYWORD_CONTINUE},
    {"return", KEYWORD_RETURN},
    {"sizeof", KEYWORD_SIZEOF},
    {"do", KEYWORD_DO},
    {"switch", KEYWORD_SWITCH},
    {"case", KEYWORD_CASE},
    {"default", KEYWORD_DEFAULT},
    {"goto", KEYWORD_GOTO},
    {"typedef", KEYWORD_TYPEDEF},
    {"struct", KEYWORD_STRUCT},
    {"union", KEYWORD_UNION},
    {"enum", KEYWORD_ENUM},
    {"const", KEYWORD_CONST},
    {"static", KEYWORD_STATIC},
    {"extern", KEYWORD_EXTERN},
    {"volatile inline register", KEYWORD_IGNORED},
    {"signed", KEYWORD_SIGNED},
    {"unsigned", KEYWORD_UNSIGNED},
    {"char", KEYWORD_CHAR},
    {"short", KEYWORD_SHORT},
    {"int", KEYWORD_INT},
    {"long", KEYWORD_LONG},
    {"void", KEYWORD_NONE, &type_void},
    {"u8 uint8_t", KEYWORD_NONE, &type_u8},
    {"s8 int8_t", KEYWORD_NONE, &type_s8},
    {"u16 uint16_t", KEYWORD_NONE, &type_u16},
    {"s16 int16_t", KEYWORD_NONE, &type_s16},
    {"u32 uint32_t size_t uintptr_t", KEYWORD_NONE, &type_u32},
    {"s32 int32_t bool BOOL", KEYWORD_NONE, &type_s32},
    {"u64 uint64_t", KEYWORD_NONE, &type_u64},
    {"s64 int64_t", KEYWORD_NONE, &type_s64},
    {"f32 float f64 double", KEYWORD_NONE, &type_f32},
    {"GXColor", KEYWORD_NONE, &type_color},
};

/* FNV-1a. */
static uint32_t hash_name(const char *text, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * 16777619U;
    return hash ^ hash >> 16;
}

static struct symbol *find_symbol(const struct compiler *c, const char *text, size_t length,
                                  uint32_t hash)
{
    struct symbol *symbol = c->buckets[hash & (c->bucket_count - 1)];
    while (symbol != NULL && (symbol->hash != hash || strncmp(symbol->text, text, length) != 0 ||
                              symbol->text[length] != '\0'))
        symbol = symbol->next;
    return symbol;
}

static void link_symbol(struct compiler *c, struct symbol *symbol)
{
    struct symbol **bucket = &c->buckets[symbol->hash & (c->bucket_count - 1)];
    symbol->next = *bucket;
    *bucket = symbol;
}

static void set_bucket_count(struct compiler *c, uint32_t count)
{
    struct symbol **const old = c->buckets;
    const uint32_t old_count = c->bucket_count;
    c->buckets = compiler_allocate(c, &c->persistent_arena, count * sizeof(struct symbol *));
    c->bucket_count = count;
    for (uint32_t i = 0; i < old_count; i++)
        for (struct symbol *symbol = old[i], *next; symbol != NULL; symbol = next) {
            next = symbol->next;
            link_symbol(c, symbol);
        }
}

/* `is_static_text`: `text` is NUL-terminated at `length` and outlives the program, so it is not
 * copied. */
static struct symbol *find_or_add_symbol(struct compiler *c, const char *text, size_t length,
                                         bool is_static_text)
{
    const uint32_t hash = hash_name(text, length);
    struct symbol *symbol = find_symbol(c, text, length, hash);
    if (symbol != NULL)
        return symbol;
    if (++c->symbol_count > 2 * c->bucket_count)
        set_bucket_count(c, 4 * c->bucket_count);
    symbol = compiler_allocate(c, &c->persistent_arena, sizeof *symbol);
    symbol->text = is_static_text ? text : compiler_copy_string(c, text, length);
    symbol->hash = hash;
    link_symbol(c, symbol);
    return symbol;
}

/* gSPVertex(packet, ...) means gsSPVertex(...). */
static void alias_static_form(struct compiler *c, struct symbol *symbol)
{
    char name[NAME_LENGTH_LIMIT + 2];
    const size_t length = (size_t)snprintf(name, sizeof name, "gs%s", symbol->text + 1);
    const struct symbol *static_form = find_symbol(c, name, length, hash_name(name, length));
    if (static_form == NULL || static_form->has_packet_parameter ||
        (static_form->kind != SYMBOL_API_CALL && static_form->table_macro == NULL))
        return;
    symbol->kind = static_form->kind;
    symbol->call = static_form->call;
    symbol->table_macro = static_form->table_macro;
    symbol->has_packet_parameter = true;
}

struct symbol *intern_symbol(struct compiler *c, const char *text, size_t length)
{
    if (length > NAME_LENGTH_LIMIT)
        raise_limit_error(c, c->call_site, "characters in a name", NAME_LENGTH_LIMIT);
    const uint32_t count = c->symbol_count;
    struct symbol *symbol = find_or_add_symbol(c, text, length, false);
    if (c->symbol_count != count && c->table == &gbi_calls && text[0] == 'g')
        alias_static_form(c, symbol);
    return symbol;
}

/* Copies `definition` to each of the space-separated `names`. */
static void define_names(struct compiler *c, const char *names, const struct symbol *definition)
{
    while (names != NULL && *names != '\0') {
        const size_t length = strcspn(names, " ");
        struct symbol *symbol = find_or_add_symbol(c, names, length, names[length] == '\0');
        if (symbol->kind == SYMBOL_UNDECLARED && symbol->keyword == KEYWORD_NONE) {
            symbol->keyword = definition->keyword;
            symbol->kind = definition->kind;
            symbol->type = definition->type; /* copies any member of the union */
            symbol->table_macro = definition->table_macro;
        }
        names += length + (names[length] != '\0');
    }
}

static void define_type(struct compiler *c, const char *names, const struct type *type)
{
    define_names(c, names, &(struct symbol){.kind = SYMBOL_TYPE, .type = type});
}

void symbols_init(struct compiler *c)
{
    set_bucket_count(c, INITIAL_BUCKET_COUNT);
    for (size_t i = 0; i < COUNT_OF(reserved_words); i++) {
        if (reserved_words[i].type != NULL)
            define_type(c, reserved_words[i].names, reserved_words[i].type);
        else
            define_names(c, reserved_words[i].names,
                         &(struct symbol){.keyword = reserved_words[i].keyword});
    }
    symbols_mark_library_types(c);
}

static void add_group(struct compiler *c, const struct call_group *group)
{
    for (const struct call *call = group->calls; call != NULL && call->name != NULL; call++) {
        const struct symbol definition = {.kind = SYMBOL_API_CALL, .call = call};
        define_names(c, call->name, &definition);
        define_names(c, call->aliases, &definition);
    }
    const char *family = NULL;
    for (const struct call_constant *constant = group->constants;
         constant != NULL && constant->name != NULL; constant++) {
        if (constant->token)
            continue;
        const struct symbol definition = {.kind = SYMBOL_CONSTANT, .constant = constant};
        define_names(c, constant->name, &definition);
        define_names(c, constant->aliases, &definition);
        /* The SDK's families are its enum types. gbi.h has none. */
        if (constant->family != family && c->system == GOLDPIPE_GX)
            define_type(c, constant->family, &type_u32);
        family = constant->family;
    }
    for (const struct call_macro *macro = group->macros; macro != NULL && macro->name != NULL;
         macro++)
        define_names(c, macro->name, &(struct symbol){.table_macro = macro});
}

void symbols_mark_library_types(struct compiler *c)
{
    for (uint32_t i = 0; i < c->bucket_count; i++)
        for (struct symbol *symbol = c->buckets[i]; symbol != NULL; symbol = symbol->next)
            if (symbol->kind == SYMBOL_TYPE && symbol->library_type == NULL) {
                symbol->library_type = symbol->type;
                symbol->is_unused_library_type = c->table != NULL;
            }
}

void undeclare_unused_library_type(struct symbol *symbol)
{
    if (symbol->is_unused_library_type)
        symbol->kind = SYMBOL_UNDECLARED;
    symbol->is_unused_library_type = false;
}

bool reserve_global_name(struct symbol *symbol)
{
    if ((symbol->kind == SYMBOL_CONSTANT && symbol->names == NULL) ||
        (symbol->kind == SYMBOL_API_CALL && symbol->signature == NULL)) {
        symbol->kind = SYMBOL_UNDECLARED;
        symbol->has_packet_parameter = false;
    }
    return symbol->kind == SYMBOL_UNDECLARED && symbol->global == NULL;
}

void symbols_add_table(struct compiler *c)
{
    for (const struct call_object *object = c->table->objects;
         object != NULL && object->name != NULL; object++) {
        struct type *type = compiler_allocate(c, &c->program->arena, sizeof *type);
        *type = (struct type){TYPE_OBJECT, object->name, 4 * object->words, 4};
        define_type(c, object->name, type);
    }
    if (c->system == GOLDPIPE_N64)
        define_type(c, "Gfx", &type_gfx);
    for (const struct call_group *const *group = c->table->groups; *group != NULL; group++)
        add_group(c, *group);
}

const struct constant_names *append_constant_name(struct compiler *c,
                                                  const struct call_constant *constant,
                                                  const struct constant_names *list)
{
    struct constant_names *names = compiler_allocate(c, &c->program->arena, sizeof *names);
    *names = (struct constant_names){constant, list};
    return names;
}

void suggest_constants(const struct compiler *c, const char *families,
                       struct suggestion *suggestion)
{
    for (const struct call_group *const *group = c->table->groups; *group != NULL; group++)
        for (const struct call_constant *constant = (*group)->constants;
             constant != NULL && constant->name != NULL; constant++)
            if (constant_is_in_families(constant, families))
                suggestion_add_candidate(suggestion, constant->name);
}

static bool is_suggestion_candidate(const struct compiler *c, const struct symbol *symbol,
                                    bool is_called)
{
    if (symbol->macro != NULL || symbol->table_macro != NULL)
        return true;
    if (is_called)
        return symbol->kind == SYMBOL_API_CALL || symbol->kind == SYMBOL_FUNCTION;
    return symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_TYPE ||
           find_variable(c, symbol) != NULL;
}

/* Finds the suggestion for "gSPVertx" through the static form, "gsSPVertx". */
static void suggest_packet_form(struct compiler *c, const struct node *node, size_t distance)
{
    char name[NAME_LENGTH_LIMIT + 2];
    const size_t length = (size_t)snprintf(name, sizeof name, "gs%s", node->symbol->text + 1);
    struct suggestion suggestion = suggestion_create(name, length);
    for (const struct call_group *const *group = c->table->groups; *group != NULL; group++)
        for (const struct call *call = (*group)->calls; call != NULL && call->name != NULL; call++)
            if (text_starts_with(call->name, "gs"))
                suggestion_add_candidate(&suggestion, call->name);
    if (suggestion.name != NULL && suggestion.distance < distance)
        raise_error(c, node->location, "unknown call '%s'; did you mean 'g%s'?", node->symbol->text,
                    suggestion.name + 2);
}

/* Unsupported names that are common in real programs, with advice in place of a spelling
 * suggestion. */
static const struct {
    const char *name, *advice;
} unsupported_names[] = {
    {"GXInit", "it has already run, so remove the call"},
    {"GX_Init", "it has already run, so remove the call"},
    {"GXRenderModeObj", "use WIDTH and HEIGHT"},
    {"GXRModeObj", "use WIDTH and HEIGHT"},
    {"malloc", "declare an array"},
    {"memalign", "declare an array"},
};

void raise_unknown_name(struct compiler *c, const struct node *node, bool is_called)
{
    const char *name = node->symbol->text;
    for (size_t i = 0; i < COUNT_OF(unsupported_names); i++)
        if (strcmp(name, unsupported_names[i].name) == 0)
            raise_error(c, node->location, "'%s' is not supported: %s", name,
                        unsupported_names[i].advice);

    struct suggestion suggestion = suggestion_create(name, strlen(name));
    if (!is_called && c->expected_families != NULL)
        suggest_constants(c, c->expected_families, &suggestion);
    if (is_called)
        suggest_builtins(&suggestion);
    else
        suggest_directives(&suggestion);
    for (uint32_t i = 0; i < c->bucket_count; i++)
        for (const struct symbol *symbol = c->buckets[i]; symbol != NULL; symbol = symbol->next)
            if (symbol != node->symbol && is_suggestion_candidate(c, symbol, is_called))
                suggestion_add_candidate(&suggestion, symbol->text);
    if (is_called && c->system == GOLDPIPE_N64 && name[0] == 'g' && name[1] != 's')
        suggest_packet_form(c, node, suggestion.name != NULL ? suggestion.distance : SIZE_MAX);

    const bool is_gx = text_starts_with(name, "GX");
    const bool is_n64 = text_starts_with(name, "G_") || text_starts_with(name, "gsSP") ||
                        text_starts_with(name, "gsDP");
    if (c->system == GOLDPIPE_GX ? is_n64 && suggestion.distance != 1 : is_gx)
        raise_error(c, node->location,
                    "'%s' belongs to the other console: this vector has 'system %s'", name,
                    c->system == GOLDPIPE_GX ? "gx" : "n64");
    raise_error(c, node->location, "unknown %s '%s'%s", is_called ? "call" : "name", name,
                suggestion_format_hint(&suggestion));
}
