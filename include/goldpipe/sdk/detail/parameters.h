/* Iteration over the parameters of an entry of calls.def. Their forms:
 *
 *   none                    the call has no parameters
 *   number, integer, real   an unsigned number, a signed one, an f32
 *   flag, constant          a GXBool, a member of a family of constants.def
 *   row, axis               a matrix's name; 'x', 'y' or 'z'
 *   color, wide_color       a GXColor, a GXColorS10
 *   array, out_array        an array of f32 that the call reads, or writes
 *   rows                    the two or three rows of a texture matrix
 *   record, out_record      a pointer to a struct of f32
 *   optional_bytes          an array of u8, or NULL
 *   optional_halves, out_halves   a pointer to a struct of u16
 *   object, optional_object a pointer to an object of objects.h
 *   data                    a pointer to a buffer that the GPU reads or writes */
#ifndef GOLDPIPE_SDK_PARAMETERS_H
#define GOLDPIPE_SDK_PARAMETERS_H

#define GOLDPIPE_SDK_MAX_PARAMETERS 10

/* X(index, form, type, name, bounds, ...) for each parameter, with GAP() between them. */
#define GOLDPIPE_SDK_EACH(X, GAP, ...)                                                             \
    GOLDPIPE_SDK_RESCAN(GOLDPIPE_SDK_PICK(__VA_ARGS__, GOLDPIPE_SDK_10, GOLDPIPE_SDK_9,            \
                                          GOLDPIPE_SDK_8, GOLDPIPE_SDK_7, GOLDPIPE_SDK_6,          \
                                          GOLDPIPE_SDK_5, GOLDPIPE_SDK_4, GOLDPIPE_SDK_3,          \
                                          GOLDPIPE_SDK_2, GOLDPIPE_SDK_1, ~)(X, GAP, __VA_ARGS__))
#define GOLDPIPE_SDK_COMMA() ,
#define GOLDPIPE_SDK_NO_GAP()

#define GOLDPIPE_SDK_RESCAN(...) __VA_ARGS__
#define GOLDPIPE_SDK_PICK(a, b, c, d, e, f, g, h, i, j, chosen, ...) chosen
#define GOLDPIPE_SDK_PARTS(...) __VA_ARGS__
#define GOLDPIPE_SDK_APPLY(X, arguments) X arguments
#define GOLDPIPE_SDK_AT(X, i, p) GOLDPIPE_SDK_APPLY(X, (i, GOLDPIPE_SDK_PARTS p, , ))
/* clang-format off */
#define GOLDPIPE_SDK_1(X, G, a) GOLDPIPE_SDK_AT(X, 0, a)
#define GOLDPIPE_SDK_2(X, G, a, b) \
    GOLDPIPE_SDK_1(X, G, a) G() GOLDPIPE_SDK_AT(X, 1, b)
#define GOLDPIPE_SDK_3(X, G, a, b, c) \
    GOLDPIPE_SDK_2(X, G, a, b) G() GOLDPIPE_SDK_AT(X, 2, c)
#define GOLDPIPE_SDK_4(X, G, a, b, c, d) \
    GOLDPIPE_SDK_3(X, G, a, b, c) G() GOLDPIPE_SDK_AT(X, 3, d)
#define GOLDPIPE_SDK_5(X, G, a, b, c, d, e) \
    GOLDPIPE_SDK_4(X, G, a, b, c, d) G() GOLDPIPE_SDK_AT(X, 4, e)
#define GOLDPIPE_SDK_6(X, G, a, b, c, d, e, f) \
    GOLDPIPE_SDK_5(X, G, a, b, c, d, e) G() GOLDPIPE_SDK_AT(X, 5, f)
#define GOLDPIPE_SDK_7(X, G, a, b, c, d, e, f, g) \
    GOLDPIPE_SDK_6(X, G, a, b, c, d, e, f) G() GOLDPIPE_SDK_AT(X, 6, g)
#define GOLDPIPE_SDK_8(X, G, a, b, c, d, e, f, g, h) \
    GOLDPIPE_SDK_7(X, G, a, b, c, d, e, f, g) G() GOLDPIPE_SDK_AT(X, 7, h)
#define GOLDPIPE_SDK_9(X, G, a, b, c, d, e, f, g, h, i) \
    GOLDPIPE_SDK_8(X, G, a, b, c, d, e, f, g, h) G() GOLDPIPE_SDK_AT(X, 8, i)
#define GOLDPIPE_SDK_10(X, G, a, b, c, d, e, f, g, h, i, j) \
    GOLDPIPE_SDK_9(X, G, a, b, c, d, e, f, g, h, i) G() GOLDPIPE_SDK_AT(X, 9, j)
/* clang-format on */

#endif
