/* Expands a weighted grammar into random text. A grammar is a list of lines:
 *
 *     # A comment.
 *     @RULE WEIGHT [CAPABILITY...]: TEXT
 *     MORE TEXT
 *
 * Each @ line starts a production of RULE, which is never selected if one of its capabilities is
 * unsupported. Expansion starts at the rule `scene`. TEXT is copied, except for these forms, which
 * nest. A line that expands to nothing is omitted.
 *
 *     $(a|b|c)       One of the alternatives, with equal probability
 *     $(-3..8)       An integer of the inclusive range
 *     $(0.50..2.00)  A number of the range, with as many decimals as both bounds have
 *     $(NAME=TEXT)   Nothing; it assigns the variable NAME
 *     $(NAME)        The value of that variable, or else a production of that rule
 *
 * Random numbers are consumed from left to right, so the text depends only on the seed. */
#ifndef ORACLE_GENERATE_GRAMMAR_H
#define ORACLE_GENERATE_GRAMMAR_H

#include "oracle/io/text.h"

struct grammar {
    const char *const *lines; /* ends with NULL */
    const struct strings *unsupported_features;
};

/* Adds the text to `out` and advances *random_state. Returns false if a rule has no supported
 * production. The caller checks out->failed. */
bool grammar_expand(const struct grammar *grammar, uint64_t *random_state, struct buffer *out);

#endif
