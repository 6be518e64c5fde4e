#include "oracle/suite/calls.h"

#include "sdk/call.h"

static const struct call_table *const tables[] = {
    [GOLDPIPE_GX] = &sdk_calls,
    [GOLDPIPE_N64] = &gbi_calls,
};

void visit_calls(void (*visit)(void *user, const struct call_summary *call), void *user)
{
    for (enum goldpipe_system system = GOLDPIPE_GX; system <= GOLDPIPE_N64; system++) {
        for (const struct call_group *const *group = tables[system]->groups; *group != NULL;
             group++) {
            for (const struct call *call = (*group)->calls; call != NULL && call->name != NULL;
                 call++)
                visit(user, &(struct call_summary){system, (*group)->title, call->name,
                                                   call->parameters, call->result, call->aliases,
                                                   call->required_features, call->note});
        }
    }
}

static void collect_group_capabilities(const struct call_group *group, struct strings *capabilities)
{
    for (const struct call *call = group->calls; call != NULL && call->name != NULL; call++)
        strings_add_words(capabilities, call->required_features);
    for (const struct call_constant *constant = group->constants;
         constant != NULL && constant->name != NULL; constant++)
        strings_add_words(capabilities, constant->required_features);
}

void collect_call_capabilities(struct strings *capabilities)
{
    for (enum goldpipe_system system = GOLDPIPE_GX; system <= GOLDPIPE_N64; system++) {
        for (const struct call_group *const *group = tables[system]->groups; *group != NULL;
             group++)
            collect_group_capabilities(*group, capabilities);
    }
}
