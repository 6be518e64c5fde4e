#include "oracle/diagnose/instrument.h"

#include <stdlib.h>

#include "base/env.h"

void *instrument_create_observer(struct instrument *instrument, const struct goldpipe_scene *scene)
{
    instrument->frame = scene->frame;
    return goldpipe_scene_system(scene) == GOLDPIPE_GX ? gx_create_interceptor(instrument)
                                                       : n64_create_interceptor(instrument);
}

enum goldpipe_status instrument_render(struct instrument *instrument,
                                       const struct goldpipe_scene *scene, struct env *env,
                                       uint32_t outputs, struct goldpipe_frame *frame)
{
    void *observer = instrument_create_observer(instrument, scene);
    *frame = (struct goldpipe_frame){0};
    if (observer == NULL)
        return GOLDPIPE_NO_MEMORY;
    env->command_observer = observer;
    const enum goldpipe_status status = scene_render_frame(scene, env, outputs, frame);
    env->command_observer = NULL;
    free(observer);
    return status;
}

bool instrument_begin_draw(struct instrument *instrument, const struct env *env, uint32_t draw)
{
    const struct draw_selection *selection = &instrument->selection;
    const int32_t frame = env->logger.location.frame; /* negative in a scene without frames */

    instrument->draw = draw;
    instrument->is_own_frame = frame < 0 || (uint32_t)frame == instrument->frame;
    if (instrument->add_feature != NULL)
        return false;
    if (!instrument->is_own_frame)
        return (uint32_t)frame >= selection->first_frame;

    bool is_selected = selection->count == 0;
    for (uint32_t i = 0; i < selection->count; i++)
        is_selected |= selection->draws[i] == draw;
    return is_selected;
}

static void add_features(const struct instrument *instrument, uint32_t parameter_index,
                         uint64_t word, uint64_t live_mask)
{
    const struct parameter *parameter = &instrument->table->parameters[parameter_index];
    const uint32_t first_feature = parameter_index * VALUES_PER_PARAMETER;

    for (uint64_t mask = parameter->field_mask; mask != 0; mask &= mask - 1) {
        const struct field *field = &parameter->description->fields[__builtin_ctzll(mask)];
        const uint32_t value = field_read(field, word);
        const bool is_named = value < NAMED_VALUE_COUNT && bit(parameter->value_mask, (int)value);
        if ((field_get_mask(field) & live_mask) == 0)
            continue;
        if (is_named && (value != 0 || parameter->description->kind == REGISTER_STATE))
            instrument->add_feature(instrument->user, first_feature + value, instrument->draw);

        /* Only the first value of a short list is likely to be a default. */
        if (value != 0 && field_get_width(field) > 1 &&
            (parameter->value_names == NULL ||
             (field_get_width(field) <= 3 && parameter->description->kind == REGISTER_STATE)))
            instrument->add_feature(instrument->user, first_feature + NONZERO_VALUE,
                                    instrument->draw);
    }
}

uint64_t instrument_visit(struct instrument *instrument, uint32_t register_index, uint64_t word,
                          uint64_t live_mask, uint64_t sibling_word)
{
    const struct parameter_table *table = instrument->table;
    const struct mutation *mutation = &instrument->mutation;

    if (instrument->add_feature == NULL)
        return table->parameters[mutation->parameter_index].register_index == register_index
                   ? mutation_apply(table, mutation, word, live_mask, sibling_word)
                   : word;
    for (uint32_t index = table->first_index[register_index];
         index < table->first_index[register_index + 1]; index++)
        add_features(instrument, index, word, live_mask);
    return word;
}
