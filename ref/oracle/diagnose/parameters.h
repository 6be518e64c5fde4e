/* The state that a diagnosis can name. A parameter is one field of a register, or several fields
 * that share their values, such as wrap_s and wrap_t. A feature is a parameter with a value. */
#ifndef ORACLE_DIAGNOSE_PARAMETERS_H
#define ORACLE_DIAGNOSE_PARAMETERS_H

#include <goldpipe/scene.h>

#include "base/bits.h"
#include "base/buffer.h"

struct field {
    const char *name; /* NULL ends a list */
    uint8_t high, low;
    const char *value_names; /* as for trace_named */
    bool is_signed;
};

/* Expands a field list of base/register.h to the elements of a struct field array. */
#define DESCRIBE_FIELD(type, name, high, low, names)                                               \
    {#name, high, low, names, _Generic((type)0, int32_t : true, default : false)},
#define FIELD_LIST(...) ((const struct field[]){__VA_ARGS__{0}})

/* The user's names for the fields that match a glob. A field without a term is labeled with its
 * register's call and its own name. */
struct term {
    const char *glob; /* NULL ends a list */
    const char *label;
    const char *prefix;      /* of each value's name, or NULL */
    const char *value_names; /* instead of the field's, or NULL */
};
#define TERM_LIST(...) ((const struct term[]){__VA_ARGS__, {0}})

enum register_kind {
    REGISTER_STATE,
    REGISTER_RELATION, /* derived from other state, so it cannot be mutated */
    REGISTER_COMMAND,  /* its value names a command; the only mutation is to 0, which skips it */
};

struct register_description {
    const char *call;
    const struct field *fields;
    const struct term *terms; /* or NULL */
    const char *sibling;      /* names the sibling word that visits supply, or NULL */
    enum register_kind kind;
};

#define MAX_REGISTERS 64
#define MAX_PARAMETERS 320

/* A feature's value is below NAMED_VALUE_COUNT, or is NONZERO_VALUE for any value but 0. */
enum { NAMED_VALUE_COUNT = 32, NONZERO_VALUE = NAMED_VALUE_COUNT, VALUES_PER_PARAMETER };
#define FEATURE_COUNT ((size_t)MAX_PARAMETERS * VALUES_PER_PARAMETER)

struct parameter {
    const struct register_description *description;
    uint32_t register_index;
    uint64_t field_mask;       /* bit n: description->fields[n] */
    const struct field *field; /* the first of them */
    const char *label;         /* or NULL */
    const char *prefix, *value_names;
    uint32_t value_mask; /* bit n: the value n is a feature */
};

struct parameter_table {
    uint32_t count;
    struct parameter parameters[MAX_PARAMETERS];
    uint32_t first_index[MAX_REGISTERS + 1]; /* of each register's parameters */
};

/* Each list ends with a NULL `call`. */
const struct register_description *gx_get_register_descriptions(void);
const struct register_description *n64_get_register_descriptions(void);

void parameter_table_init(struct parameter_table *table, enum goldpipe_system system);

static inline uint32_t field_get_width(const struct field *field)
{
    return (uint32_t)(field->high - field->low + 1);
}

static inline uint64_t field_get_mask(const struct field *field)
{
    return (UINT64_MAX << field->low) & ~(~UINT64_C(1) << field->high);
}

static inline uint32_t field_read(const struct field *field, uint64_t word)
{
    return (uint32_t)((word & field_get_mask(field)) >> field->low);
}

static inline bool parameter_has_one_field(const struct parameter *parameter)
{
    return (parameter->field_mask & (parameter->field_mask - 1)) == 0;
}

/* The lowest value that has the name of `value`, which differs where an encoding is redundant. */
uint32_t parameter_get_canonical_value(const struct parameter *parameter, uint32_t value);

/* Such as "GXSetBlendMode's src_factor". */
void parameter_add_label(struct buffer *out, const struct parameter *parameter);
/* Such as "GX_BL_ONE". */
void parameter_add_value(struct buffer *out, const struct parameter *parameter, uint32_t value);
/* The label and the value. */
void feature_add_text(struct buffer *out, const struct parameter_table *table, uint32_t feature);

#endif
