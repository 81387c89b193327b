void echo(void);
int main(void) { echo(); }
