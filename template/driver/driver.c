#include <stdio.h>

#include "list.h"

int main(void) {
    Node *list = NULL;
    for (int value; scanf("%d", &value) == 1;) list = list_push(list, value);
    for (const Node *node = list; node; node = node->next) printf("%d ", node->value);
    printf("\nsum %d\n", list_sum(list));
    list_free(list);
    return 0;
}
