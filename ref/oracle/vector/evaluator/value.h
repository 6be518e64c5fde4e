/* Values: conversion, and loads and stores through lvalues. */
#ifndef ORACLE_VECTOR_EVALUATOR_VALUE_H
#define ORACLE_VECTOR_EVALUATOR_VALUE_H

#include "oracle/vector/program.h"

struct compiler;

enum value_kind {
    VALUE_VOID,
    VALUE_INTEGER,
    VALUE_FLOAT,   /* `integer` holds the binary32 bits */
    VALUE_COLOR,   /* `integer` is 0xRRGGBBAA */
    VALUE_POINTER, /* to a `type` at offset `integer` in `variable`; if that is NULL, an address */
    VALUE_LVALUE,  /* the object that such a pointer designates */
    VALUE_CALL_RESULT, /* known only during playback; `integer` is the step's `result` */
};

struct value {
    enum value_kind kind;
    const struct type *type;
    int64_t integer;
    union {
        struct variable *variable;
        const struct constant_names *names; /* of an integer */
    };
};

struct value make_integer_value(const struct type *type, uint64_t bits);
struct value make_float_value(float number);
struct value make_lvalue(struct variable *variable);
float value_to_float(struct value value);
/* Its kind, for error messages. */
const char *describe_value(struct value value);

/* Loads an lvalue of scalar or color type; an array decays to a pointer. Returns any other value
 * unchanged. */
struct value load_value(struct compiler *c, struct source_location location, struct value value);
void store_value(struct compiler *c, struct source_location location, struct value lvalue,
                 struct value value);
struct value convert_value(struct compiler *c, struct source_location location, struct value value,
                           const struct type *type);

/* Bounds-checked access to `size` bytes at an lvalue or pointer. */
const uint8_t *get_readable_bytes(struct compiler *c, struct source_location location,
                                  struct value lvalue, uint32_t size);
uint8_t *get_writable_bytes(struct compiler *c, struct source_location location,
                            struct value lvalue, uint32_t size);

#endif
