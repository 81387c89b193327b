#ifndef LIST_H
#define LIST_H

typedef struct Node {
    int value;
    struct Node *next;
} Node;

/* Returns the list with a new node at its front. An empty list is NULL. */
Node *list_push(Node *list, int value);
int list_sum(const Node *list);
void list_free(Node *list);

#endif
