/* The types of the vector language. Data has the console's layout: big-endian, with each scalar
 * aligned to its size. */
#ifndef ORACLE_VECTOR_TYPE_H
#define ORACLE_VECTOR_TYPE_H

#include <stdbool.h>
#include <stdint.h>

enum type_kind {
    TYPE_VOID,
    TYPE_INTEGER,
    TYPE_FLOAT,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT, /* or union */
    TYPE_OBJECT, /* an opaque library object, whose contents exist only during playback */
    TYPE_GFX,
};

struct field {
    const char *name;
    const struct type *type;
    uint32_t offset;
    const struct field *next;
};

struct type {
    enum type_kind kind;
    const char *name; /* its name in the SDK's headers, or NULL */
    uint32_t size, alignment;
    bool is_signed;
    bool is_union; /* initializers and exports use only its first field */
    bool has_pointers;
    uint32_t depth;             /* of nested arrays, structs and pointers */
    const struct type *element; /* of an array or a pointer */
    uint32_t count;             /* of an array */
    const struct field *fields;
};

extern const struct type type_void, type_u8, type_s8, type_u16, type_s16, type_u32, type_s32,
    type_u64, type_s64, type_f32, type_color, type_gfx;

/* The type without its array dimensions. */
const struct type *type_get_base(const struct type *type);
/* The type of the first scalar or object in `type`. */
const struct type *type_get_first_scalar(const struct type *type);
uint32_t type_count_scalars(const struct type *type);

/* Truncates `value` to the type's width, then sign-extends or zero-extends it. */
int64_t type_wrap(const struct type *type, uint64_t value);
/* An integer, or the bits of a float. */
int64_t type_load(const struct type *type, const uint8_t *bytes);
void type_store(const struct type *type, uint8_t *bytes, int64_t value);

/* Convert between the big-endian layout and one word per scalar. They return the word count. */
uint32_t type_to_words(const struct type *type, const uint8_t *bytes, uint32_t *words);
uint32_t type_from_words(const struct type *type, const uint32_t *words, uint8_t *bytes);

#endif
