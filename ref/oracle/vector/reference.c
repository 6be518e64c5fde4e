#include "oracle/vector/reference.h"

#include <string.h>

#include "n64/f3dex/microcode.h"
#include "oracle/io/text.h"
#include "sdk/call.h"

static const char introduction[] =
    "# Calls and constants\n\n"
    "Every name that a [vector](vectors.md) may use. `goldpipe list calls --markdown` writes this "
    "page\nfrom the tables in `ref/sdk`.\n\n"
    "| In a parameter | Meaning |\n|---|---|\n"
    "| `guest` | Data that the console reads or writes, or a plain address |\n"
    "| `token` | A bare name, as `gbi.h` takes it |\n"
    "| `?` | It may be `NULL` |\n"
    "| A family, such as `GXCompare` | One of the constants listed under that name, or any "
    "integer |\n\n"
    "A *pure* call only computes, when the vector is read. *Needs* are the capabilities that it "
    "adds to\nthe vector's tags. Each `gs` macro also has the form without the `s`, whose first "
    "argument is ignored.\n";

/* In a Markdown table, | must be escaped even inside a code span. */
static void add_cell_text(struct buffer *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        buffer_printf(out, "%s%c", text[i] == '|' ? "\\" : "", text[i]);
}

static void add_words(struct buffer *out, const char *words)
{
    for (const char *separator = ""; words != NULL && *words != '\0'; separator = " ") {
        const size_t length = strcspn(words, " ");
        buffer_printf(out, "%s`%.*s`", separator, (int)length, words);
        words += length + strspn(words + length, " ");
    }
}

static void add_calls(struct buffer *out, const struct call *calls)
{
    text_add(out, "\n| Call | Also | Needs | Notes |\n|---|---|---|---|\n");
    for (const struct call *call = calls; call->name != NULL; call++) {
        buffer_printf(out, "| `%s%s%s(", call->result != NULL ? call->result : "",
                      call->result != NULL ? " " : "", call->name);
        add_cell_text(out, call->parameters, strlen(call->parameters));
        text_add(out, ")` | ");
        add_words(out, call->aliases);
        buffer_printf(out, " | %s | %s",
                      call->required_features != NULL ? call->required_features : "",
                      (call->flags & CALL_PURE) != 0 ? "Pure. " : "");
        add_cell_text(out, call->note, call->note != NULL ? strlen(call->note) : 0);
        text_add(out, " |\n");
    }
}

static void add_constant_value(struct buffer *out, const struct call_constant *constant,
                               uint32_t generation)
{
    const unsigned value = constant->value[generation];
    if (call_constant_exists(constant, generation))
        buffer_printf(out, value < 256 ? " %u" : " 0x%x", value);
    else
        text_add(out, " undefined");
}

static void add_constants(struct buffer *out, const struct call_constant *constants, bool is_gx)
{
    const char *family = NULL;
    text_add(out, "\n| Family | Constants |\n|---|---|");
    for (const struct call_constant *constant = constants; constant->name != NULL; constant++) {
        const char *constant_family = constant->family != NULL ? constant->family : "";
        if (family == NULL || strcmp(family, constant_family) != 0)
            buffer_printf(out, "%s\n| %s | ", family != NULL ? " |" : "", constant_family);
        else
            text_add(out, ", ");
        family = constant_family;
        buffer_printf(out, "`%s`%s", constant->name,
                      constant->aliases != NULL && *constant->aliases ? " or " : "");
        add_words(out, constant->aliases);
        if (constant->token)
            continue;
        add_constant_value(out, constant, 0);
        for (uint32_t generation = 1; !is_gx && generation < CALL_GENERATION_COUNT; generation++) {
            if (constant->value[generation] == constant->value[0])
                continue;
            text_add(out, generation == F3DEX_2 ? " (F3DEX2:" : " (Fast3D:");
            add_constant_value(out, constant, generation);
            text_add(out, ")");
        }
    }
    text_add(out, " |\n");
}

static void add_macros(struct buffer *out, const struct call_macro *macros)
{
    text_add(out, "\n| Macro | Stands for |\n|---|---|\n");
    for (const struct call_macro *macro = macros; macro->name != NULL; macro++) {
        buffer_printf(out, "| `%s", macro->name);
        if (macro->parameters != NULL)
            buffer_printf(out, "(%s)", macro->parameters);
        text_add(out, *macro->text != '\0' ? "` | `" : "` | Nothing");
        add_cell_text(out, macro->text, strlen(macro->text));
        text_add(out, *macro->text != '\0' ? "` |\n" : " |\n");
    }
}

static void add_table(struct buffer *out, const char *title, const struct call_table *table)
{
    buffer_printf(out, "\n## %s\n", title);
    for (const struct call_object *object = table->objects; object != NULL && object->name != NULL;
         object++)
        buffer_printf(out, "%s`%s` (%u words)%s", object == table->objects ? "\nObjects: " : "",
                      object->name, (unsigned)object->words, object[1].name != NULL ? ", " : ".\n");
    for (const struct call_group *const *entry = table->groups; *entry != NULL; entry++) {
        const struct call_group *group = *entry;
        buffer_printf(out, "\n### %s\n", group->title);
        if (group->calls != NULL && group->calls->name != NULL)
            add_calls(out, group->calls);
        if (group->constants != NULL && group->constants->name != NULL)
            add_constants(out, group->constants, table == &sdk_calls);
        if (group->macros != NULL && group->macros->name != NULL)
            add_macros(out, group->macros);
    }
}

void write_call_reference(struct buffer *out)
{
    text_add(out, introduction);
    add_table(out, "GX", &sdk_calls);
    add_table(out, "N64", &gbi_calls);
}
