/* Numbers the distinct integers that it is shown, in order of first appearance. */
#ifndef PERRON_IO_NUMBER_TABLE_H
#define PERRON_IO_NUMBER_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct perron_number_slot {
    uint64_t number;
    uint32_t entry; /* its index + 1, or 0 if the slot is empty */
} perron_number_slot;

/* Zero is an empty table. */
typedef struct perron_number_table {
    perron_number_slot *slots;
    size_t size; /* a power of 2 */
    uint32_t count;
} perron_number_table;

/* Finds the index of each number, adding those that are new. False if there is no room. */
bool perron_number_table_add(perron_number_table *table, const uint64_t *numbers, size_t count,
                             uint32_t *indices);

/* Returns the numbers by index, and frees the table. NULL if there is no memory. */
uint64_t *perron_number_table_unload(perron_number_table *table);

#endif
