/* The rules of rules.def by identifier, and sets of them. */
#ifndef BASE_RULES_H
#define BASE_RULES_H

#include <goldpipe/rules.h>

enum rule {
#define RULE(id, name, kind, system, when_on, when_off, evidence) RULE_##id,
#include "base/rules.def"
#undef RULE
    RULE_COUNT
};

struct rule_state {
    struct goldpipe_rule_set active;
    struct goldpipe_rule_set consulted; /* the rules passed to rule_state_query */
};

/* Whether a rule is active. Query it only in a state where it can matter: a rule that was never
 * consulted cannot change the image, so the diagnosis skips it. */
static inline bool rule_state_query(struct rule_state *state, enum rule rule)
{
    const uint64_t mask = UINT64_C(1) << rule % 64;
    state->consulted.bits[rule / 64] |= mask;
    return (state->active.bits[rule / 64] & mask) != 0;
}

static inline void rule_set_toggle(struct goldpipe_rule_set *set, size_t rule_index)
{
    set->bits[rule_index / 64] ^= UINT64_C(1) << rule_index % 64;
}

/* The active rules of `profile`, with each of `deviations` toggled. */
struct goldpipe_rule_set get_active_rules(enum goldpipe_profile profile,
                                          const struct goldpipe_rule_set *deviations);

#endif
