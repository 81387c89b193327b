#include <stdlib.h>

#include "list.h"

Node *list_push(Node *list, int value) {
    Node *node = malloc(sizeof *node);
    node->value = value;
    node->next = list;
    return node;
}

int list_sum(const Node *list) {
    return list && list->next ? list->value + list_sum(list->next) : 0;
}

void list_free(Node *list) {
    if (list) list_free(list->next);
    free(list);
}
