#include "oracle/export/c_data.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "oracle/export/c_text.h"

#define FIRST_XF_ARRAY 21 /* GX_POS_MTX_ARRAY */

/* No vertex component is a 32-bit integer, so such a member is a colour, which must keep its byte
 * order. */
static bool has_wide_integer(const struct type *type)
{
    type = type_get_base(type);
    bool found = (type->kind == TYPE_INTEGER && type->size >= 4) || type->is_union;
    for (const struct field *field = type->fields; field != NULL; field = field->next)
        found |= has_wide_integer(field->type);
    return found;
}

static bool is_typed(const struct c_data *data, const struct step *step,
                     const struct variable *variable)
{
    const struct type *base = type_get_base(variable->type);
    if (base->kind == TYPE_OBJECT || base->kind == TYPE_GFX)
        return true;
    if (variable->bytes == NULL)
        return false;
    if (!data->is_gx)
        return base->kind == TYPE_STRUCT && base->name != NULL && base != &type_color;
    if (strcmp(step->signature->call->name, "GXSetArray") != 0 || base == &type_u8)
        return false;
    return step->arguments[0].word >= FIRST_XF_ARRAY ? !base->is_union : !has_wide_integer(base);
}

void c_data_record_uses(struct c_data *data, const struct step *step)
{
    for (uint32_t i = 0; i < step->signature->parameter_count; i++) {
        if (step->arguments[i].kind != ARGUMENT_VARIABLE)
            continue;
        const struct variable *variable = step->arguments[i].variable;
        uint8_t *form = &data->forms[variable->index];
        if (*form == C_UNUSED && variable->bytes != NULL &&
            c_has_non_finite_float(variable->type, variable->bytes))
            *form = C_BYTES;
        if (*form != C_BYTES)
            *form = is_typed(data, step, variable) ? C_TYPED : C_BYTES;
    }
}

static bool is_image(const struct variable *variable)
{
    return variable->bytes == NULL && variable->list == NULL;
}

/* The number prevents collisions with other variables and with names in the user's headers. */
void c_add_variable_name(struct buffer *out, const struct variable *variable)
{
    if (is_image(variable))
        buffer_printf(out, "goldpipe_%s", variable->name);
    else
        buffer_printf(out, "%s_%" PRIu32, variable->name, variable->index);
}

static bool is_zero(const struct variable *variable)
{
    for (uint32_t i = 0; variable->bytes != NULL && i < variable->type->size; i++)
        if (variable->bytes[i] != 0)
            return false;
    return true;
}

static void declare_variable(const struct c_data *data, const struct variable *variable,
                             struct buffer *out)
{
    const struct type bytes = {TYPE_ARRAY, .element = &type_u8, .count = variable->type->size};
    const struct type list = {TYPE_ARRAY, .element = &type_gfx,
                              .count =
                                  variable->list != NULL ? c_get_list_capacity(variable->list) : 0};
    const struct type *type = data->forms[variable->index] == C_BYTES ? &bytes
                              : variable->list != NULL                ? &list
                                                                      : variable->type;
    struct buffer name = {0};
    c_add_variable_name(&name, variable);
    text_add(out, type_get_base(type)->kind == TYPE_OBJECT ? "    static "
                                                           : "    static SCENE_ALIGNED ");
    c_add_declaration(out, type, buffer_get_text(&name));
    if (!is_zero(variable)) {
        text_add(out, " = ");
        c_add_initializer(out, type, variable->bytes, true);
    }
    text_add(out, ";\n");
    out->failed |= name.failed;
    buffer_free(&name);
}

void c_data_declare(const struct c_data *data, struct buffer *out)
{
    for (const struct variable *variable = data->program->variables; variable != NULL;
         variable = variable->next)
        if (data->forms[variable->index] != C_UNUSED && !is_image(variable))
            declare_variable(data, variable, out);
    for (const struct variable *variable = data->program->variables; variable != NULL;
         variable = variable->next) {
        if (data->forms[variable->index] == C_UNUSED || is_image(variable) || data->is_gx)
            continue;
        const bool is_array =
            data->forms[variable->index] == C_BYTES || variable->type->kind == TYPE_ARRAY;
        text_add(out, is_array ? "    SCENE_DATA(" : "    SCENE_DATA(&");
        c_add_variable_name(out, variable);
        for (const struct type *t = variable->type;
             data->forms[variable->index] == C_TYPED && t->depth > 0 && t->kind == TYPE_ARRAY &&
             t->element->kind == TYPE_ARRAY;
             t = t->element)
            text_add(out, "[0]");
        text_add(out, ", sizeof ");
        c_add_variable_name(out, variable);
        text_add(out, ");\n");
    }
}

/* Appends the subscripts and members that lead to `offset`, and returns the remaining byte offset.
 */
static uint32_t add_member_path(const struct type *type, uint32_t offset,
                                const struct type *target_type, struct buffer *out)
{
    for (;;) {
        const bool is_target =
            offset == 0 &&
            (type == target_type || (target_type == &type_void && type->kind != TYPE_ARRAY));
        if (!is_target && type->kind == TYPE_ARRAY) {
            buffer_printf(out, "[%" PRIu32 "]", offset / type->element->size);
            offset %= type->element->size;
            type = type->element;
            continue;
        }
        const struct field *field = type->fields;
        while (field != NULL && offset >= field->offset + field->type->size)
            field = field->next;
        if (is_target || field == NULL || type->is_union || offset < field->offset)
            return offset;
        buffer_printf(out, ".%s%s", field->name, type->name == NULL ? "_" : "");
        offset -= field->offset;
        type = field->type;
    }
}

void c_data_add_reference(const struct c_data *data, const struct parameter *parameter,
                          const struct argument *argument, struct buffer *out)
{
    const struct variable *variable = argument->variable;
    struct buffer path = {0};
    uint32_t remainder = argument->word;
    if (data->forms[variable->index] == C_TYPED)
        remainder = add_member_path(variable->type, argument->word, parameter->type, &path);

    const bool is_bytes = data->forms[variable->index] == C_BYTES;
    const bool is_first = parameter->is_pointer && strcmp(buffer_get_text(&path), "[0]") == 0;
    if (is_bytes && parameter->type != &type_void)
        buffer_printf(out, "%s(%s *)", parameter->is_pointer ? "" : "*", parameter->type->name);
    text_add(out, remainder != 0 ? "((u8 *)" : "");
    text_add(out, is_bytes || is_first || !parameter->is_pointer ? "" : "&");
    c_add_variable_name(out, variable);
    text_add(out, is_first ? "" : buffer_get_text(&path));
    if (remainder != 0)
        buffer_printf(out, " + %" PRIu32 ")", remainder);
    out->failed |= path.failed;
    buffer_free(&path);
}
