#include "oracle/convert/statement.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/softfloat.h"
#include "oracle/export/c_text.h"
#include "sdk/call.h"

struct conversion {
    char type;
    uint32_t count;
    const char *names; /* of '{' and '<' */
    const char *end;
};

static struct conversion parse_conversion(const char *percent)
{
    char *type = NULL;
    const uint32_t count = (uint32_t)strtoul(percent + 1, &type, 10);
    return (struct conversion){*type, *type == ']' ? 0 : max_u32(count, 1), type + 1,
                               (*type == '{' || *type == '<' ? strpbrk(type, "}>") : type) + 1};
}

void statement_get_types(const char *format, char types[STATEMENT_MAX_ARGUMENTS])
{
    size_t count = 0;
    memset(types, 0, STATEMENT_MAX_ARGUMENTS);
    while ((format = strchr(format, '%')) != NULL) {
        const struct conversion conversion = parse_conversion(format);
        memset(types + count, conversion.type, conversion.count);
        count += conversion.count;
        format = conversion.end;
    }
}

uint32_t statement_read_argument(const uint8_t *bytes, uint32_t size, char type)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return type == 'd' && size > 0 ? (uint32_t)sign_extend(value, 8 * (int)size) : value;
}

static const char *find_constant(const struct script *script, const char *name, size_t length,
                                 uint32_t value)
{
    const struct call_table *table = script->system == GOLDPIPE_GX ? &sdk_calls : &gbi_calls;
    for (const struct call_group *const *group = table->groups; *group != NULL; group++)
        for (const struct call_constant *c = (*group)->constants; c != NULL && c->name != NULL; c++)
            if (c->value[script->generation] == value &&
                (strncmp(c->name, name, length) == 0 ||
                 (c->family != NULL && strncmp(c->family, name, length) == 0 &&
                  c->family[length] == '\0')))
                return c->name;
    return NULL;
}

static void add_constant(struct buffer *out, const struct script *script, const char *names,
                         uint32_t value)
{
    const char *found = NULL;
    for (; found == NULL && names[-1] != '}'; names += strcspn(names, "|}") + 1)
        found = find_constant(script, names, strcspn(names, "|}"), value);
    if (found != NULL)
        text_add(out, found);
    else
        buffer_printf(out, value > UINT8_MAX ? "0x%" PRIx32 : "%" PRIu32, value);
}

static void add_flags(struct buffer *out, const struct script *script, const char *family,
                      uint32_t value)
{
    const char *separator = "";
    for (int position = 0; position < 32; position++) {
        const uint32_t mask = value & 1U << position;
        const char *name =
            mask != 0 ? find_constant(script, family, strcspn(family, ">"), mask) : NULL;
        if (name != NULL) {
            buffer_printf(out, "%s%s", separator, name);
            separator = " | ";
            value -= mask;
        }
    }
    if (value != 0 || *separator == '\0')
        buffer_printf(out, "%s%#" PRIx32, separator, value);
}

static void add_float(struct buffer *out, f32 value)
{
    const int32_t integer = f32_to_int(value);
    if (f32_from_int(integer) == value && abs_i32(integer) < 1U << 24)
        text_add_integer(out, integer);
    else if (f32_is_finite(value) && f32_exponent(value) != 0)
        c_add_scalar(out, &type_f32, value);
    else if (value == F32_SIGN)
        text_add(out, "-0.0f");
    else
        buffer_printf(out, "float_bits(0x%08" PRIx32 ")", value);
}

static void add_argument(struct buffer *out, const struct script *script,
                         const struct conversion *conversion, uint32_t value)
{
    switch (conversion->type) {
    case 'd':
        text_add_integer(out, (int32_t)value);
        break;
    case 'x':
        buffer_printf(out, "0x%" PRIx32, value);
        break;
    case 'f':
    case 'X':
    case 'Y':
        add_float(out, value);
        break;
    case 'c':
        buffer_printf(out, "#%08" PRIx32, value);
        break;
    case '{':
        add_constant(out, script, conversion->names, value);
        break;
    case '<':
        add_flags(out, script, conversion->names, value);
        break;
    case 'D':
        text_add(out, script_get_blob(script, value)->kind);
        if (script_get_blob(script, value)->size > 0)
            text_add_integer(out, value);
        break;
    case 'O':
        if (value != 0)
            buffer_printf(out, " + 0x%" PRIx32, value);
        break;
    case '_':
    case '[':
        break;
    default:
        text_add_integer(out, value);
    }
}

void statement_format(struct buffer *out, const struct script *script, const char *format,
                      const uint32_t *arguments)
{
    const size_t key_length = strcspn(format, "(|");
    bool is_visible = true;

    format += format[key_length] == '|' ? key_length + 1 : 0;
    for (;;) {
        const size_t length = strcspn(format, "%");
        buffer_append(out, format, is_visible ? length : 0);
        if (format[length] == '\0')
            return;
        const struct conversion conversion = parse_conversion(format + length);
        if (conversion.type == '[' || conversion.type == ']')
            is_visible = conversion.type == ']' || *arguments != 0;
        for (uint32_t i = 0; i < conversion.count && is_visible; i++) {
            text_add(out, i > 0 ? ", " : "");
            add_argument(out, script, &conversion, arguments[i]);
        }
        arguments += conversion.count;
        format = conversion.end;
    }
}
