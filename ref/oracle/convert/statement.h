/* The text of a statement. Its format is vector source with conversions, after an optional
 * "KEY|". A number after the % repeats a conversion, with commas between: "%3f".
 *
 *   %u %d %x   An unsigned, signed or hexadecimal integer
 *   %n         A count, which the reducer may lower
 *   %f         A binary32, from its bits
 *   %X %Y      The same, for a horizontal or vertical position in the image
 *   %4R        A rectangle in the image: left, top, width, height
 *   %c         A GXColor, from 0xRRGGBBAA
 *   %{A|B}     A constant whose family is A or B, or whose name starts with one; else a number
 *   %<A>       A sum of single-bit constants of family A
 *   %D %O      A blob's variable, from its index; then a byte offset to add to it
 *   %_         Nothing. The argument only distinguishes statements
 *   %[...%]    The text between, unless the argument is 0 */
#ifndef ORACLE_CONVERT_STATEMENT_H
#define ORACLE_CONVERT_STATEMENT_H

#include "oracle/convert/script.h"

void statement_format(struct buffer *out, const struct script *script, const char *format,
                      const uint32_t *arguments);

/* Reads a big-endian argument of `size` bytes for a conversion of this type. */
uint32_t statement_read_argument(const uint8_t *bytes, uint32_t size, char type);

/* Sets types[i] to the conversion character of argument i. */
void statement_get_types(const char *format, char types[STATEMENT_MAX_ARGUMENTS]);

#endif
