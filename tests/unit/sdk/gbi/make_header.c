/* Prints gbi_macros.h, the part of ultra64.h that is generated from the table in ref/sdk/gbi.
 * recorded_test.c checks the result against words recorded from the SDK's gbi.h. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "sdk/call.h"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void print_constant(const struct call_constant *constant)
{
    printf("#define %s%s%s ", constant->token ? constant->family : "", constant->token ? "_" : "",
           constant->name);
    printf("GBI_HOST_SELECT(0x%" PRIx32 ", 0x%" PRIx32 ", 0x%" PRIx32 ")\n", constant->value[0],
           constant->value[1], constant->value[2]);
}

static void print_macro(const struct call_macro *macro)
{
    if (macro->parameters == NULL)
        printf("#define %s %s\n", macro->name, macro->text);
    else
        printf("#define %s(%s) %s\n", macro->name, macro->parameters, macro->text);
}

/* The expression that turns argument `n` into its word. */
static void print_argument(const char *parameter, int n)
{
    const char *second_word = strchr(parameter, ' ') + 1;
    if (starts_with(parameter, "token "))
        printf("%.*s_##a%d", (int)strcspn(second_word, " "), second_word, n);
    else if (starts_with(parameter, "f32 "))
        printf("gbi_host_float((float)(a%d))", n);
    else if (!starts_with(parameter, "guest "))
        printf("(u32)(a%d)", n);
    else if (starts_with(second_word, "Lights"))
        printf("GBI_HOST_ADDRESS(&(a%d), GBI_HOST_BYTES)", n);
    else if (starts_with(second_word, "void"))
        printf("GBI_HOST_ADDRESS(a%d, GBI_HOST_LAYOUT(a%d))", n, n);
    else
        printf("GBI_HOST_ADDRESS(a%d, GBI_HOST_LAYOUT((%.*s *)0))", n,
               (int)strcspn(second_word, " "), second_word);
}

static const char *get_next_parameter(const char *parameter)
{
    parameter += strcspn(parameter, ",");
    return parameter + strspn(parameter, ", ");
}

static void print_call(const struct call *call)
{
    const size_t prefix = strlen("gs");
    if (call->export_as != NULL) {
        printf("#define g%s(...) g%s(__VA_ARGS__)\n", call->name + prefix,
               call->export_as + prefix);
        return;
    }
    int count = 0;
    printf("#define g%s(pkt", call->name + prefix);
    for (const char *cursor = call->parameters; *cursor != '\0';
         cursor = get_next_parameter(cursor))
        printf(", a%d", count++);
    printf(") GBI_HOST_PUT(pkt, \"%s\"%s", call->name, count == 0 ? ", 0" : "");
    count = 0;
    for (const char *cursor = call->parameters; *cursor != '\0';
         cursor = get_next_parameter(cursor)) {
        printf(", ");
        print_argument(cursor, count++);
    }
    printf(")\n");
}

int main(void)
{
    /* gbi.h has names such as _gsDPLoadTextureBlock. */
    printf("/* NOLINTBEGIN(bugprone-reserved-identifier) */\n");
    for (const struct call_group *const *cursor = gbi_calls.groups; *cursor != NULL; cursor++) {
        const struct call_group *group = *cursor;
        printf("\n/* %s */\n", group->title);
        for (size_t i = 0; group->constants != NULL && group->constants[i].name != NULL; i++)
            print_constant(&group->constants[i]);
        for (size_t i = 0; group->macros != NULL && group->macros[i].name != NULL; i++)
            print_macro(&group->macros[i]);
        for (size_t i = 0; group->calls != NULL && group->calls[i].name != NULL; i++)
            if (group->calls[i].flags == 0)
                print_call(&group->calls[i]);
    }
    printf("/* NOLINTEND(bugprone-reserved-identifier) */\n");
    return fflush(stdout) != 0;
}
