/* Writes values as C source. Users' text is escaped. */
#ifndef ORACLE_EXPORT_C_TEXT_H
#define ORACLE_EXPORT_C_TEXT_H

#include "oracle/io/text.h"
#include "oracle/vector/type.h"

/* A string literal, including the quotes. */
void c_add_string(struct buffer *out, const char *text);
/* A whole comment, wrapped into lines. */
void c_add_comment(struct buffer *out, const char *text);
/* Each character that cannot be in an identifier becomes '_'. */
void c_add_identifier(struct buffer *out, const char *text);

/* An integer, or a float from its bits. */
void c_add_scalar(struct buffer *out, const struct type *type, int64_t value);
/* Such as "f32 m[3][4]". */
void c_add_declaration(struct buffer *out, const struct type *type, const char *name);
/* The initialiser for big-endian data. With `multiline`, a long array takes several lines. */
void c_add_initializer(struct buffer *out, const struct type *type, const uint8_t *bytes,
                       bool multiline);

/* Whether the data holds a float that has no C literal: an infinity or a NaN. */
bool c_has_non_finite_float(const struct type *type, const uint8_t *bytes);

#endif
