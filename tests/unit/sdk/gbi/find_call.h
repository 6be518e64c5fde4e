/* Looks a macro up in the table. */
#ifndef TESTS_FIND_CALL_H
#define TESTS_FIND_CALL_H

#include <string.h>

#include "sdk/call.h"

static inline const struct call *find_gbi_call(const char *name)
{
    for (const struct call_group *const *group = gbi_calls.groups; *group != NULL; group++)
        for (const struct call *call = (*group)->calls; call != NULL && call->name != NULL; call++)
            if (strcmp(call->name, name) == 0)
                return call;
    return NULL;
}

#endif
