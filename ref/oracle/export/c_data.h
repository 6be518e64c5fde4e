/* A scene's variables in C. Vertex data and matrices keep their types, so they take the host's byte
 * order. Textures, palettes and command bytes are arrays of bytes in the console's order. */
#ifndef ORACLE_EXPORT_C_DATA_H
#define ORACLE_EXPORT_C_DATA_H

#include "oracle/vector/program.h"

enum c_form { C_UNUSED, C_TYPED, C_BYTES };

struct c_data {
    const struct program *program;
    bool is_gx;
    uint8_t *forms; /* enum c_form, by a variable's number; initially zero */
};

/* Records the forms that `step` requires of its variables. */
void c_data_record_uses(struct c_data *data, const struct step *step);
void c_data_declare(const struct c_data *data, struct buffer *out);

void c_add_variable_name(struct buffer *out, const struct variable *variable);
/* Appends the lvalue or address of `argument`, in the form that `parameter` requires. */
void c_data_add_reference(const struct c_data *data, const struct parameter *parameter,
                          const struct argument *argument, struct buffer *out);

/* The number of commands to reserve for a list. A backend's macros may be longer than the
 * console's. */
static inline uint32_t c_get_list_capacity(const struct step_list *list)
{
    return list->size / 8 * 2;
}

#endif
