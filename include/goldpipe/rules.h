/* The table of rules and deviations, and the two profiles. See docs/reference/rules.md. */
#ifndef GOLDPIPE_RULES_H
#define GOLDPIPE_RULES_H

#include <stdbool.h>
#include <stddef.h>

#include <goldpipe/status.h>

enum goldpipe_system { GOLDPIPE_GX, GOLDPIPE_N64 };

enum goldpipe_profile {
    GOLDPIPE_PROFILE_OF_SCENE, /* hardware for a capture; for a vector, its `profile` line */
    GOLDPIPE_HARDWARE,         /* the best evidence on the consoles */
    GOLDPIPE_DOCUMENTED,       /* the public documents, read literally */
};

enum goldpipe_rule_kind {
    GOLDPIPE_PROFILE_RULE, /* on under `documented`, off under `hardware` */
    GOLDPIPE_DEVIATION,    /* an error that backends commonly make */
    GOLDPIPE_DISPUTED,     /* a deviation that might be right: it warns and never fails */
};

/* One rule: a boolean switch, with the behavior of each state. */
struct goldpipe_rule {
    const char *name;
    enum goldpipe_rule_kind kind;
    enum goldpipe_system system;
    const char *when_on;
    const char *when_off;
    const char *evidence; /* for when_off: its grade, then its source */
};

/* A set of rules, by index. All zeros is the empty set. */
struct goldpipe_rule_set {
    uint64_t bits[8];
};

GOLDPIPE_API size_t goldpipe_rule_count(void);
/* NULL if `index` is out of range. */
GOLDPIPE_API const struct goldpipe_rule *goldpipe_rule_at(size_t index);
/* The rule's index, or goldpipe_rule_count() if no rule has that name. */
GOLDPIPE_API size_t goldpipe_rule_find(const char *name);

GOLDPIPE_API void goldpipe_rule_set_add(struct goldpipe_rule_set *set, size_t index);
GOLDPIPE_API bool goldpipe_rule_set_has(const struct goldpipe_rule_set *set, size_t index);

/* "hardware" or "documented"; NULL for GOLDPIPE_PROFILE_OF_SCENE. */
GOLDPIPE_API const char *goldpipe_profile_name(enum goldpipe_profile profile);

#endif
