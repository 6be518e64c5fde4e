#include "core/tolerance_options.h"

enum { EXACT, STEPS, PIXELS, READBACK };

const struct cli_option tolerance_options[] = {
    [EXACT] = {"exact", OPTION_FLAG, NULL, "Apply no tolerance for differences between GPUs"},
    [STEPS] = {"max-steps", OPTION_NUMBER, "N",
               "Additionally allow a channel to differ by at most N 8-bit steps",
               .max_value = UINT8_MAX},
    [PIXELS] = {"max-pixels", OPTION_NUMBER, "N", "Allow at most N wrong pixels"},
    [READBACK] = {"readback-bits", OPTION_NUMBER, "R,G,B",
                  "The bits that the backend reads back, such as 5,6,5. The default is 8 each, "
                  "or 5 for RGBA5551",
                  .min_value = 1, .max_value = 8},
    {0},
};

struct goldpipe_check_options cli_get_check_options(const struct arguments *arguments)
{
    const struct option_value *readback = find_option(arguments, &tolerance_options[READBACK]);
    struct goldpipe_check_options options = {
        .exact = find_option(arguments, &tolerance_options[EXACT]) != NULL,
        .channel_steps = get_option_number(arguments, &tolerance_options[STEPS], 0),
        .pixel_count = get_option_number(arguments, &tolerance_options[PIXELS], 0),
    };
    for (size_t i = 0; readback != NULL && i < sizeof options.readback_bits; i++)
        options.readback_bits[i] = (uint8_t)readback->numbers[i];
    return options;
}
