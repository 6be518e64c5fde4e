#include "oracle/suite/capabilities.h"

#include <string.h>
#include <strings.h>

#include "oracle/suite/calls.h"
#include "oracle/suite/cases.h"

const char *get_system_capability(enum goldpipe_system system)
{
    return system == GOLDPIPE_GX ? "gx" : "n64";
}

bool scene_requires_capability(const struct goldpipe_scene_info *info, const char *capability)
{
    for (size_t i = 0; i < info->capability_count; i++) {
        if (strcasecmp(capability, info->capabilities[i]) == 0)
            return true;
    }
    return strcasecmp(capability, get_system_capability(info->system)) == 0 ||
           (info->microcode != NULL && strcasecmp(capability, info->microcode) == 0);
}

void collect_builtin_capabilities(struct strings *capabilities)
{
    for (enum goldpipe_system system = GOLDPIPE_GX; system <= GOLDPIPE_N64; system++)
        strings_add(capabilities, get_system_capability(system));
    for (size_t i = 0; get_microcode_suffix(i) != NULL; i++)
        strings_add(capabilities, get_microcode_suffix(i));
    collect_call_capabilities(capabilities);
}

enum goldpipe_status warn_about_misspelled_features(struct logger *logger,
                                                    const struct strings *features,
                                                    struct strings *capabilities)
{
    collect_builtin_capabilities(capabilities);
    for (size_t i = 0; i < strings_get_count(features); i++) {
        const char *feature = strings_get(features, i);
        struct suggestion suggestion = suggestion_create(feature, strlen(feature));
        for (size_t k = 0; k < strings_get_count(capabilities); k++)
            suggestion_add_candidate(&suggestion, strings_get(capabilities, k));
        if (suggestion.name != NULL && strcasecmp(suggestion.name, feature) != 0)
            log_warning(logger, "lacking '%.60s' skips nothing%s", feature,
                        suggestion_format_hint(&suggestion));
    }
    return capabilities->items.failed ? log_no_memory(logger) : GOLDPIPE_OK;
}
