/* A file of level 5 is a header of 128 bytes and then variables, each tagged with a type and size.
 */
#include "io/formats/mat_file.h"

#include <errno.h>
#include <stdlib.h>

#include "io/codecs.h"

enum {
    HEADER = 128,
    VERSION_AT = 124,
    COMPRESSED = 15,
    BLOCK = 1 << 14,
};

/* Inflates one variable for the sake of its checksum. Returns its size, or 0. */
static double inflate_variable(FILE *stream, size_t size, void *state) {
    char in[BLOCK];
    char out[BLOCK];
    perron_flow flow = {0};
    perron_step step = PERRON_STEP_PARTIAL;
    double total = 0;
    for (bool moving = true; moving && step == PERRON_STEP_PARTIAL;) {
        if (!flow.in_left) {
            flow.in = in;
            flow.in_left = fread(in, 1, size < BLOCK ? size : BLOCK, stream);
            size -= flow.in_left;
        }
        moving = flow.in_left > 0;
        flow.out = out;
        flow.out_left = BLOCK;
        step = perron_inflater.step(state, &flow);
        total += (double)(BLOCK - flow.out_left);
    }
    return step == PERRON_STEP_WHOLE ? total : 0;
}

static bool walk_variables(perron_mat_file *file, bool swapped, void *state) {
    FILE *stream = file->stream;
    off_t end = fseeko(stream, 0, SEEK_END) ? 0 : ftello(stream);
    file->largest = 0;
    off_t at = HEADER;
    uint32_t tag[2];
    while (!fseeko(stream, at, SEEK_SET) && fread(tag, sizeof tag, 1, stream) == 1) {
        uint32_t type = swapped ? __builtin_bswap32(tag[0]) : tag[0];
        uint32_t size = swapped ? __builtin_bswap32(tag[1]) : tag[1];
        double inflated = type == COMPRESSED ? inflate_variable(stream, size, state) : size;
        if (type == COMPRESSED && inflated == 0) {
            return false;
        }
        file->largest = fmax(file->largest, inflated);
        at += (off_t)sizeof tag + size;
    }
    return at == end;
}

/* Level 4 has no header, and HDF5 looks after version 7.3. */
static bool verify(perron_text_window *text, perron_mat_file *file) {
    uint16_t version[2];
    if (fseeko(file->stream, VERSION_AT, SEEK_SET) ||
        fread(version, sizeof version, 1, file->stream) != 1) {
        return true;
    }
    bool swapped = version[0] == 0x0001 && version[1] == ('I' << 8 | 'M');
    if (!swapped && !(version[0] == 0x0100 && version[1] == ('M' << 8 | 'I'))) {
        return true;
    }
    void *state = calloc(1, perron_inflater.state_size);
    bool done = (state || PERRON_EXHAUSTED(text)) &&
                perron_text_check(text, perron_inflater.start(state, NULL, &text->scratch));
    if (done) {
        done = walk_variables(file, swapped, state) ||
               PERRON_REFUSE(text, "the MATLAB file is truncated or corrupt");
        perron_inflater.stop(state);
    }
    free(state);
    return done;
}

static bool copy_out(perron_text_window *text, FILE *copy) {
    char block[BLOCK];
    for (size_t got = 0; (got = perron_bytes_read(text->bytes, block, sizeof block));) {
        if (fwrite(block, 1, got, copy) != got) {
            return false;
        }
    }
    return fflush(copy) == 0;
}

bool perron_mat_file_open(perron_reader *reader, perron_mat_file *file) {
    perron_text_window *text = reader->text;
    bool on_disk =
        reader->path && strcmp(reader->path, "-") != 0 && perron_bytes_plain(text->bytes);
    *file = (perron_mat_file){on_disk ? reader->path : file->own_path, INFINITY,
                              on_disk ? fopen(reader->path, "re") : tmpfile()};
    if (!file->stream || (!on_disk && !copy_out(text, file->stream))) {
        perron_text_fail(text, PERRON_IO_FAILED, "%s%s",
                         on_disk ? "" : "cannot write a temporary copy: ", strerror(errno));
        return false;
    }
    (void)snprintf(file->own_path, sizeof file->own_path, "/dev/fd/%d", fileno(file->stream));
    return perron_text_check(text, perron_bytes_status(text->bytes, &text->scratch)) &&
           verify(text, file);
}

void perron_mat_file_close(perron_mat_file *file) {
    if (file->stream) {
        (void)fclose(file->stream);
    }
}
