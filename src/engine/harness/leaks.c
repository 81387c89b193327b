/* Fails a program that ends with memory which it has not freed and can no longer reach. It is
 * linked with AddressSanitizer and `--wrap=exit`, as C or as C++. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
/* For glibc, if a header that was forced in has already been read. */
#undef __USE_GNU
#define __USE_GNU 1
#include <dlfcn.h>
#include <link.h>
#include <sanitizer/asan_interface.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
void __real_exit(int) __attribute__((noreturn));
void __wrap_exit(int) __attribute__((noreturn));
extern void *__libc_stack_end;
#ifdef __cplusplus
}
#endif

#define UNCHECKED __attribute__((no_sanitize_address)) static

/* A hash table of the blocks in use, outside the memory that is searched for pointers. */
typedef struct {
    uintptr_t start;
    size_t size;
} Block;
static Block *grader_blocks;
static size_t grader_room, grader_count;
static char grader_is_busy, grader_has_ended;
static void *grader_stack;

UNCHECKED Block *grader_table(size_t room) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void *table = mmap(NULL, room * sizeof(Block) + 1, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (table == MAP_FAILED) _exit(1);
    return (Block *)table;
}

UNCHECKED size_t grader_home(uintptr_t start) {
    return (size_t)(start * 0x9E3779B97F4A7C15ull >> 32) & (grader_room - 1);
}

/* Where the block is, or would go. */
UNCHECKED size_t grader_slot(uintptr_t start) {
    size_t slot = grader_home(start);
    while (grader_blocks[slot].start && grader_blocks[slot].start != start) slot = (slot + 1) & (grader_room - 1);
    return slot;
}

UNCHECKED void grader_allocated(const volatile void *start, size_t size) {
    if (grader_has_ended || !start) return;
    while (__atomic_test_and_set(&grader_is_busy, __ATOMIC_ACQUIRE)) {}
    if (++grader_count * 4 > grader_room * 3) {
        Block *old = grader_blocks;
        size_t old_room = grader_room;
        grader_blocks = grader_table(grader_room *= 2);
        for (size_t at = 0; at < old_room; at++)
            if (old[at].start) grader_blocks[grader_slot(old[at].start)] = old[at];
        munmap(old, old_room * sizeof(Block) + 1);
    }
    Block *block = &grader_blocks[grader_slot((uintptr_t)start)];
    block->start = (uintptr_t)start;
    block->size = size;
    __atomic_clear(&grader_is_busy, __ATOMIC_RELEASE);
}

UNCHECKED void grader_freed(const volatile void *start) {
    if (grader_has_ended) return;
    while (__atomic_test_and_set(&grader_is_busy, __ATOMIC_ACQUIRE)) {}
    size_t hole = grader_slot((uintptr_t)start), mask = grader_room - 1;
    if (grader_blocks[hole].start) {
        grader_count--;
        /* Later blocks move up, so that no search stops short at the hole. */
        for (size_t at = (hole + 1) & mask; grader_blocks[at].start; at = (at + 1) & mask) {
            if (((at - grader_home(grader_blocks[at].start)) & mask) >= ((at - hole) & mask)) {
                grader_blocks[hole] = grader_blocks[at];
                hole = at;
            }
        }
        grader_blocks[hole].start = 0;
    }
    __atomic_clear(&grader_is_busy, __ATOMIC_RELEASE);
}

/* The search keeps the blocks sorted, and those that it has reached in a queue. */
static Block *grader_reached;
static size_t grader_reached_count;
#define REACHED ((size_t)1 << (sizeof(size_t) * 8 - 1))

UNCHECKED void grader_sink(size_t at, size_t count) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && grader_blocks[child].start < grader_blocks[child + 1].start;
        if (grader_blocks[at].start >= grader_blocks[child].start) return;
        Block held = grader_blocks[at];
        grader_blocks[at] = grader_blocks[child];
        grader_blocks[child] = held;
    }
}

/* A heapsort, since `qsort` allocates. */
UNCHECKED void grader_sort(void) {
    size_t count = 0;
    for (size_t at = 0; at < grader_room; at++)
        if (grader_blocks[at].start) grader_blocks[count++] = grader_blocks[at];
    grader_count = count;
    for (size_t at = count / 2; at-- > 0;) grader_sink(at, count);
    while (count-- > 1) {
        Block last = grader_blocks[count];
        grader_blocks[count] = grader_blocks[0];
        grader_blocks[0] = last;
        grader_sink(0, count);
    }
}

UNCHECKED void grader_search(uintptr_t from, size_t size) {
    uintptr_t end = from + size;
    for (from = (from + 7) & ~(uintptr_t)7; from + sizeof from <= end; from += sizeof from) {
        uintptr_t pointer = *(uintptr_t *)from;
        if (pointer < grader_blocks[0].start) continue;
        size_t low = 0, high = grader_count;
        while (high - low > 1) {
            size_t middle = (low + high) / 2;
            if (grader_blocks[middle].start <= pointer) low = middle;
            else high = middle;
        }
        Block *block = &grader_blocks[low];
        if (!(block->size & REACHED) && (pointer == block->start || pointer - block->start < block->size)) {
            grader_reached[grader_reached_count++] = *block;
            block->size |= REACHED;
        }
    }
}

UNCHECKED int grader_search_variables(struct dl_phdr_info *library, size_t size, void *nothing) {
    (void)size, (void)nothing;
    for (int at = 0; at < library->dlpi_phnum && !strstr(library->dlpi_name, "san.so"); at++) {
        const ElfW(Phdr) *part = &library->dlpi_phdr[at];
        if (part->p_type == PT_LOAD && part->p_flags & PF_W)
            grader_search(library->dlpi_addr + part->p_vaddr, part->p_memsz);
        if (part->p_type == PT_TLS && library->dlpi_tls_data)
            grader_search((uintptr_t)library->dlpi_tls_data, part->p_memsz);
    }
    return 0;
}

/* The loader keeps what it allocates for a thread in that thread's stack. */
UNCHECKED int grader_is_the_loaders(Block block) {
    void *callers[2];
    int thread;
    Dl_info caller;
    return __asan_get_alloc_stack((void *)block.start, callers, 2, &thread) == 2 &&
           dladdr(callers[1], &caller) && strstr(caller.dli_fname, "/ld-");
}

__attribute__((constructor(101))) static void grader_start(void) {
    grader_blocks = grader_table(grader_room = 1024);
    __sanitizer_install_malloc_and_free_hooks(grader_allocated, grader_freed);
}

/* Once `main` has returned, what is left on the stack is no longer anyone's. */
void __wrap_exit(int code) {
    grader_stack = __builtin_frame_address(0);
    if (gettid() != getpid()) grader_has_ended = 1;
    __real_exit(code);
}

__attribute__((destructor(101))) UNCHECKED void grader_end(void) {
    if (grader_has_ended) return;
    while (__atomic_test_and_set(&grader_is_busy, __ATOMIC_ACQUIRE)) {}
    grader_has_ended = 1;
    grader_sort();
    if (!grader_count) return;
    grader_reached = grader_table(grader_count);
    dl_iterate_phdr(grader_search_variables, NULL);
    if (grader_stack) grader_search((uintptr_t)grader_stack, (uintptr_t)__libc_stack_end - (uintptr_t)grader_stack);
    for (size_t at = 0; at < grader_reached_count; at++)
        grader_search(grader_reached[at].start, grader_reached[at].size);
    size_t bytes = 0, count = 0;
    uintptr_t first = 0;
    for (size_t at = 0; at < grader_count; at++) {
        Block block = grader_blocks[at];
        if (block.size & REACHED || (count < 100 && grader_is_the_loaders(block))) continue;
        first = count++ ? first : block.start;
        bytes += block.size;
    }
    if (!count) return;
    fflush(stdout);
    fprintf(stderr, "\nERROR: AddressSanitizer: memory-leak on exit: %zu bytes in %zu blocks\n", bytes, count);
    __asan_describe_address((void *)first);
    _exit(1);
}
