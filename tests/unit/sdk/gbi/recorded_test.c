/* ultra64.h and the macro table, against command words recorded from the SDK's gbi.h. */
#include "unit.h"

#include <inttypes.h>

#include "base/buffer.h"
#include "recorded_calls.h"

static void check_call(void **state)
{
    const struct recorded_call *call = *state;
    Gfx commands[GBI_HOST_MAX_COMMANDS];
    struct buffer actual = {0};
    const Gfx *end = call->encode(commands);
    for (const Gfx *command = commands; command < end; command++)
        buffer_printf(&actual, "%s%08" PRIx32 "%08" PRIx32, command == commands ? "" : " ",
                      command->words.w0, command->words.w1);
    assert_non_null(actual.data);
    assert_string_equal(actual.data, call->expected);
    buffer_free(&actual);
}

int main(void)
{
    const size_t size = sizeof(struct recorded_call);
    return run_table("F3DEX_GBI", recorded_f3dex, size, recorded_f3dex_count, check_call) != 0 ||
           run_table("F3DEX_GBI_2", recorded_f3dex2, size, recorded_f3dex2_count, check_call) !=
               0 ||
           run_table("Fast3D", recorded_fast3d, size, recorded_fast3d_count, check_call) != 0;
}
