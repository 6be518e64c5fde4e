#include "oracle/vector/type.h"

#include <assert.h>
#include <stddef.h>

const struct type type_void = {TYPE_VOID, "void", 1, 1};
const struct type type_u8 = {TYPE_INTEGER, "u8", 1, 1};
const struct type type_s8 = {TYPE_INTEGER, "s8", 1, 1, true};
const struct type type_u16 = {TYPE_INTEGER, "u16", 2, 2};
const struct type type_s16 = {TYPE_INTEGER, "s16", 2, 2, true};
const struct type type_u32 = {TYPE_INTEGER, "u32", 4, 4};
const struct type type_s32 = {TYPE_INTEGER, "s32", 4, 4, true};
const struct type type_u64 = {TYPE_INTEGER, "u64", 8, 8};
const struct type type_s64 = {TYPE_INTEGER, "s64", 8, 8, true};
const struct type type_f32 = {TYPE_FLOAT, "f32", 4, 4};
const struct type type_gfx = {TYPE_GFX, "Gfx", 8, 8};

static const struct field color_fields[] = {
    {"r", &type_u8, 0, &color_fields[1]},
    {"g", &type_u8, 1, &color_fields[2]},
    {"b", &type_u8, 2, &color_fields[3]},
    {"a", &type_u8, 3, NULL},
};
const struct type type_color = {TYPE_STRUCT, "GXColor", 4, 1, .depth = 1, .fields = color_fields};

static const struct field *get_next_field(const struct type *type, const struct field *field)
{
    return type->is_union ? NULL : field->next;
}

const struct type *type_get_base(const struct type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

const struct type *type_get_first_scalar(const struct type *type)
{
    type = type_get_base(type);
    return type->kind == TYPE_STRUCT ? type_get_first_scalar(type->fields->type) : type;
}

uint32_t type_count_scalars(const struct type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->count * type_count_scalars(type->element);
    uint32_t count = type->kind != TYPE_STRUCT;
    for (const struct field *field = type->fields; field != NULL;
         field = get_next_field(type, field))
        count += type_count_scalars(field->type);
    return count;
}

int64_t type_wrap(const struct type *type, uint64_t value)
{
    assert(type->size >= 1 && type->size <= 8);
    const uint32_t unused_bit_count = 64 - 8 * type->size;
    return type->is_signed ? (int64_t)(value << unused_bit_count) >> unused_bit_count
                           : (int64_t)(value << unused_bit_count >> unused_bit_count);
}

int64_t type_load(const struct type *type, const uint8_t *bytes)
{
    uint64_t value = 0;
    for (uint32_t i = 0; i < type->size; i++)
        value = value << 8 | bytes[i];
    return type_wrap(type, value);
}

void type_store(const struct type *type, uint8_t *bytes, int64_t value)
{
    for (uint32_t i = 0; i < type->size; i++)
        bytes[i] = (uint8_t)(value >> 8 * (type->size - 1 - i));
}

uint32_t type_to_words(const struct type *type, const uint8_t *bytes, uint32_t *words)
{
    uint32_t count = 0;
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        words[count++] = (uint32_t)type_load(type, bytes);
    for (uint32_t i = 0; i < type->count; i++)
        count += type_to_words(type->element, bytes + i * type->element->size, words + count);
    for (const struct field *field = type->fields; field != NULL;
         field = get_next_field(type, field))
        count += type_to_words(field->type, bytes + field->offset, words + count);
    return count;
}

uint32_t type_from_words(const struct type *type, const uint32_t *words, uint8_t *bytes)
{
    uint32_t count = 0;
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        type_store(type, bytes, words[count++]);
    for (uint32_t i = 0; i < type->count; i++)
        count += type_from_words(type->element, words + count, bytes + i * type->element->size);
    for (const struct field *field = type->fields; field != NULL;
         field = get_next_field(type, field))
        count += type_from_words(field->type, words + count, bytes + field->offset);
    return count;
}
