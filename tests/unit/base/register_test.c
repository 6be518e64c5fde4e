#include "unit.h"

#include "base/register.h"

#define SAMPLE_FIELDS(X)                                                                           \
    X(bool, on, 0, 0, NULL)                                                                        \
    X(uint32_t, mode, 2, 1, "A B - D")                                                             \
    X(int32_t, bias, 10, 3, NULL)
DEFINE_REGISTER(sample, SAMPLE_FIELDS)

static const struct field_case {
    const char *name;
    uint32_t word;
    struct sample fields;
} field_cases[] = {
    {"each field has its own bits", 0x02d, {true, 2, 5}},
    {"an int32_t field is signed", 0x7f8, {false, 0, -1}},
    {"the most negative value survives", 0x406, {false, 3, -128}},
};

static void check_fields(void **state)
{
    const struct field_case *c = *state;
    const struct sample decoded = sample_decode(c->word);

    assert_int_equal(decoded.on, c->fields.on);
    assert_int_equal(decoded.mode, c->fields.mode);
    assert_true(decoded.bias == c->fields.bias);
    assert_int_equal(sample_encode(c->fields), c->word);
}

int main(void)
{
    return RUN_TABLE(field_cases, check_fields);
}
