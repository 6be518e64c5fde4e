#include "base/rules.h"

#include <string.h>

#include "base/bits.h"

static const struct goldpipe_rule rules[] = {
#define RULE(id, name, kind, system, when_on, when_off, evidence)                                  \
    {name, GOLDPIPE_##kind, GOLDPIPE_##system, when_on, when_off, evidence},
#include "base/rules.def"
#undef RULE
};

_Static_assert(RULE_COUNT <= 8 * sizeof(struct goldpipe_rule_set), "a set holds every row");

size_t goldpipe_rule_count(void)
{
    return RULE_COUNT;
}

const struct goldpipe_rule *goldpipe_rule_at(size_t index)
{
    return index < RULE_COUNT ? &rules[index] : NULL;
}

size_t goldpipe_rule_find(const char *name)
{
    size_t index = 0;
    while (index < RULE_COUNT && strcmp(rules[index].name, name) != 0)
        index++;
    return index;
}

void goldpipe_rule_set_add(struct goldpipe_rule_set *set, size_t index)
{
    if (index < RULE_COUNT)
        set->bits[index / 64] |= UINT64_C(1) << index % 64;
}

bool goldpipe_rule_set_has(const struct goldpipe_rule_set *set, size_t index)
{
    return index < RULE_COUNT && bit(set->bits[index / 64], (int)(index % 64));
}

const char *goldpipe_profile_name(enum goldpipe_profile profile)
{
    if (profile == GOLDPIPE_PROFILE_OF_SCENE)
        return NULL;
    return profile == GOLDPIPE_DOCUMENTED ? "documented" : "hardware";
}

struct goldpipe_rule_set get_active_rules(enum goldpipe_profile profile,
                                          const struct goldpipe_rule_set *deviations)
{
    struct goldpipe_rule_set on = {0};
    for (size_t index = 0; index < RULE_COUNT; index++) {
        const bool in_profile =
            profile == GOLDPIPE_DOCUMENTED && rules[index].kind == GOLDPIPE_PROFILE_RULE;
        if (in_profile != goldpipe_rule_set_has(deviations, index))
            goldpipe_rule_set_add(&on, index);
    }
    return on;
}
