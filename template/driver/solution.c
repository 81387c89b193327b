#include <stdlib.h>

#include "list.h"

Node *list_push(Node *list, int value) {
    Node *node = malloc(sizeof *node);
    node->value = value;
    node->next = list;
    return node;
}

int list_sum(const Node *list) {
    return list ? list->value + list_sum(list->next) : 0;
}

void list_free(Node *list) {
    while (list) {
        Node *next = list->next;
        free(list);
        list = next;
    }
}
