/* docs/reference/rules.md, from the table of rules. */
#ifndef CLI_LIST_RULES_PAGE_H
#define CLI_LIST_RULES_PAGE_H

#include "base/buffer.h"

void rules_page_add(struct buffer *out);

#endif
