/* Evaluation of the operands of `expect` statements. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "oracle/vector/builtin/builtin.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/api_call.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/statement.h"
#include "oracle/vector/evaluator/variable.h"
#include "oracle/vector/expect/expect.h"

#define VALUE_NAME_LIMIT 200

/* For an object or register word (`is_word`), a float converts to its bit pattern. */
static double value_to_number(struct compiler *c, struct source_location location,
                              struct value value, bool is_word)
{
    if (value.kind != VALUE_INTEGER && value.kind != VALUE_FLOAT)
        raise_error(c, location, "expected a number, not %s", describe_value(value));
    if (is_word)
        return (uint32_t)value.integer;
    return value.kind == VALUE_FLOAT ? (double)value_to_float(value) : (double)value.integer;
}

static bool is_bare_word(const struct compiler *c, const struct node *node)
{
    return node->kind == NODE_NAME && find_variable(c, node->symbol) == NULL &&
           node->symbol->kind != SYMBOL_CONSTANT;
}

/* Alpha is compared if the literal has 8 digits. Except for pixels, it is also compared if it is
 * not 255. */
static void set_expected_color(const struct node *node, uint32_t color,
                               struct expectation *expectation)
{
    const bool has_alpha = node->kind == NODE_COLOR && node->operation != 0;
    expectation->is_color = true;
    expectation->count = has_alpha || (color & 0xff) != 0xff ? 4 : 3;
    if (expectation->kind == EXPECT_PIXELS && node->kind != NODE_COLOR)
        expectation->count = 3;
    for (int i = 0; i < 4; i++)
        expectation->numbers[i] = bits(color, 31 - 8 * i, 24 - 8 * i);
}

static void evaluate_expected_value(struct compiler *c, const struct node *node,
                                    struct expectation *expectation)
{
    const bool is_traced =
        expectation->kind == EXPECT_VERTEX || expectation->kind == EXPECT_TRIANGLE;
    if (expectation->kind >= EXPECT_DIAGNOSTIC || (is_traced && node->kind == NODE_STRING)) {
        expectation->text = evaluate_string(c, node);
        return;
    }
    if (is_traced && is_bare_word(c, node)) {
        expectation->text = node->symbol->text;
        return;
    }
    const bool is_tuple = node->kind == NODE_TUPLE;
    for (const struct node *item = is_tuple ? node->a : node; item != NULL; item = item->next) {
        const struct value value = evaluate_rvalue(c, item);
        if (value.kind == VALUE_COLOR && !is_tuple) {
            set_expected_color(item, (uint32_t)value.integer, expectation);
            return;
        }
        if (expectation->count == EXPECT_MAX_NUMBERS)
            raise_limit_error(c, item->location, "numbers in an expectation", EXPECT_MAX_NUMBERS);
        const bool is_word =
            expectation->kind == EXPECT_OBJECT || expectation->kind == EXPECT_REGISTER;
        expectation->numbers[expectation->count++] =
            value_to_number(c, item->location, value, is_word);
    }
}

/* In "texcoord k", k is replaced by its value if it names an integer variable. */
static const char *evaluate_value_name(struct compiler *c, const struct node *first)
{
    char name[VALUE_NAME_LIMIT] = "";
    for (const struct node *part = first; part != NULL; part = part->next) {
        const size_t length = strlen(name);
        const char *separator = part == first ? "" : " ";
        const struct variable *variable =
            part->kind == NODE_NAME && part != first ? find_variable(c, part->symbol) : NULL;
        const bool is_word =
            part->kind == NODE_NAME && (variable == NULL || variable->type->kind != TYPE_INTEGER);
        if (is_word || part->kind == NODE_STRING)
            (void)snprintf(name + length, sizeof name - length, "%s%s", separator,
                           is_word ? part->symbol->text : part->text);
        else
            (void)snprintf(name + length, sizeof name - length, "%s%" PRId64, separator,
                           evaluate_in_range(c, part, 0, INT32_MAX, "a number in a name"));
    }
    return compiler_copy_string(c, name, strlen(name));
}

static void evaluate_rect(struct compiler *c, const struct node *x, struct expectation *expectation)
{
    struct goldpipe_rect *rect = &expectation->rect;
    const struct node *width = x->next->next;
    rect->x = (uint32_t)evaluate_in_range(c, x, 0, c->width - 1, "x");
    rect->y = (uint32_t)evaluate_in_range(c, x->next, 0, c->height - 1, "y");
    rect->width = rect->height = 1;
    if (width != NULL) {
        rect->width = (uint32_t)evaluate_in_range(c, width, 1, c->width - rect->x, "the width");
        rect->height =
            (uint32_t)evaluate_in_range(c, width->next, 1, c->height - rect->y, "the height");
    }
    compiler_spend_work(c, x->location, rect->width * rect->height / 8);
    const bool is_depth = expectation->kind == EXPECT_DEPTH;
    if (is_depth ? expectation->count != 1 : expectation->count != 3 && expectation->count != 4)
        raise_error(c, expectation->location, "expected %s after the '='",
                    is_depth ? "one number" : "a color, such as #ff8000,");
    expectation->is_color = !is_depth;
}

static void evaluate_object(struct compiler *c, const struct node *node,
                            struct expectation *expectation)
{
    const bool is_indexed = node->kind == NODE_INDEX;
    struct value object = evaluate_expression(c, is_indexed ? node->a : node);
    const bool has_word_index = is_indexed && object.type->kind == TYPE_OBJECT;
    if (is_indexed && !has_word_index)
        object = evaluate_expression(c, node);
    if (object.type->kind != TYPE_OBJECT || object.variable == NULL || object.integer < 0 ||
        object.integer + object.type->size > object.variable->type->size ||
        type_get_base(object.variable->type) != object.type)
        raise_error(c, node->location, "expected a library object, such as a GXTlutRegion");
    const uint32_t words = object.type->size / 4;
    const uint32_t word =
        has_word_index ? (uint32_t)evaluate_in_range(c, node->b, 0, words - 1, "the word index")
                       : 0;
    if (word + expectation->count > words)
        raise_error(c, expectation->location, "a %s has only %u words", object.type->name,
                    (unsigned)words);
    emit_variable(c, node->location, object.variable);
    expectation->name = object.variable->name;
    expectation->index = object.variable->address + (uint32_t)object.integer / 4 + word;
}

static void evaluate_operands(struct compiler *c, const struct node *node,
                              struct expectation *expectation)
{
    const enum expectation_kind kind = expectation->kind;
    if (kind == EXPECT_PIXELS || kind == EXPECT_DEPTH) {
        evaluate_rect(c, node->a, expectation);
    } else if (kind == EXPECT_VERTEX || kind == EXPECT_TRIANGLE) {
        expectation->index = (uint32_t)evaluate_in_range(c, node->a, 0, INT32_MAX, "the index");
        expectation->name = evaluate_value_name(c, node->b);
    } else if (kind == EXPECT_OBJECT) {
        evaluate_object(c, node->a, expectation);
    } else if (kind == EXPECT_REGISTER) {
        const int64_t last = (expectation->name[0] == 'x' ? 0x1058 : 0x100) - expectation->count;
        expectation->index =
            (uint32_t)evaluate_in_range(c, node->a, 0, last, "the register address");
    } else if (kind == EXPECT_BOUNDS && (c->system != GOLDPIPE_GX || expectation->count != 4)) {
        raise_error(c, expectation->location,
                    "expected (left, top, right, bottom), in a GX vector");
    }
}

void evaluate_expectation(struct compiler *c, const struct node *node)
{
    struct program *program = c->program;
    struct expectation *expectation = compiler_allocate(c, &program->arena, sizeof *expectation);
    *expectation = *node->partial_expectation;
    expectation->location = get_call_site(c, node->location);

    if (node->c != NULL)
        evaluate_expected_value(c, node->c, expectation);
    evaluate_operands(c, node, expectation);
    expectation->tolerance =
        node->d != NULL ? value_to_number(c, node->d->location, evaluate_rvalue(c, node->d), false)
                        : -1;
    if (node->d != NULL && !(expectation->tolerance >= 0))
        raise_error(c, node->d->location, "a tolerance cannot be negative");
    if (expectation->kind >= EXPECT_OBJECT && expectation->kind <= EXPECT_BOUNDS)
        append_step(c, node->location, 0)->expectation = expectation;

    compiler_add_tags(c, expectation->kind == EXPECT_DIAGNOSTIC ? "misuse" : NULL);

    expectation->id = program->expectation_count++;
    *(c->last_expectation != NULL ? &c->last_expectation->next : &program->expectations) =
        expectation;
    c->last_expectation = expectation;
}
