/* Which lines a share has. In a plain file they are those that begin in its range of bytes. A
 * compressed or recoded file cannot be entered in the middle, so the shares take turns at it. */
#include "io/share.h"

enum {
    TURN_LINES = 1 << 12,
};

/* Its multiples spread over [0, 1) as evenly as any can, so each share gets its due of turns. */
#define GOLDEN_RATIO 0.6180339887498949

typedef struct walk {
    perron_reader *reader;
    perron_row_reader *read;
    void *context;
} walk;

static bool has_lines(perron_text_window *text) {
    while (text->place.at >= text->whole && perron_text_fill(text)) {
    }
    return text->place.at < text->whole && !text->status;
}

/* The place in the window after the end of the line that holds the byte `at`. */
static size_t past_line(const perron_text_window *text, size_t at) {
    return (size_t)((const char *)memchr(text->window + at, '\n', text->whole - at) -
                    text->window) +
           1;
}

/* Shows the reader a text that ends at `stop`. */
static bool read_up_to(const walk *job, size_t stop) {
    perron_text_window *text = job->reader->text;
    const perron_records *records = &job->reader->records;
    size_t whole = text->whole;
    bool ended = text->ended;
    text->whole = stop;
    text->ended = true;
    bool done = job->read(job->context);
    if (!done && text->place.at == stop && records->unquoted_length &&
        records->unquoted[records->unquoted_length - 1] == '\n') {
        perron_error_set(text->error, "%s; a field that runs over lines " PERRON_NOT_IN_SHARES,
                         text->error->message);
    }
    text->whole = whole;
    text->ended = ended;
    return done;
}

static bool take_turns(const walk *job) {
    perron_text_window *text = job->reader->text;
    const perron_share *share = job->reader->share;
    uint64_t first = text->place.line;
    while (has_lines(text)) {
        uint64_t turn = (text->place.line - first) / TURN_LINES;
        perron_text_place stop = text->place;
        for (; stop.at < text->whole && stop.line < first + (turn + 1) * TURN_LINES; stop.line++) {
            stop.at = past_line(text, stop.at);
        }
        double lot = fmod((double)turn * GOLDEN_RATIO, 1);
        if (share->from <= lot && lot < share->to && !read_up_to(job, stop.at)) {
            return false;
        }
        text->place = stop;
    }
    return !text->status;
}

/* The offset in the file of a place in the window. The window ends a last line if the file does
 * not. */
static uint64_t offset_of(perron_text_window *text, size_t at) {
    char last[16] = "\n";
    uint64_t offset = perron_bytes_offset(text->bytes);
    if (text->ended && offset) {
        perron_bytes_seek(text->bytes, offset - 1);
        perron_bytes_read(text->bytes, last, sizeof last);
    }
    return offset + (*last != '\n') - (text->end - at);
}

/* Goes to the first line that begins at or after the offset, and gives it the next number. */
static void enter_at(perron_text_window *text, uint64_t offset, uint64_t line) {
    perron_bytes_seek(text->bytes, offset - 1);
    text->place = (perron_text_place){0, line - 1};
    text->whole = text->end = 0;
    text->ended = false;
    perron_span partial;
    perron_text_line(text, &partial);
    text->place.line = line;
}

static bool read_range(const walk *job) {
    perron_text_window *text = job->reader->text;
    perron_share *share = job->reader->share;
    uint64_t first_row = offset_of(text, text->place.at);
    double length = fmax((double)perron_bytes_size(text->bytes) - (double)first_row, 0);
    uint64_t end = share->to < 1 ? first_row + (uint64_t)(share->to * length) + 1 : UINT64_MAX;
    uint64_t line = text->place.line + share->lines_before;
    if (share->from > 0) {
        enter_at(text, first_row + (uint64_t)(share->from * length) + 1, line);
    }
    for (uint64_t at = 0; has_lines(text) && (at = offset_of(text, text->place.at)) < end;) {
        bool all = end - at >= text->whole - text->place.at;
        if (!read_up_to(job,
                        all ? text->whole : past_line(text, text->place.at + (end - at) - 1))) {
            break;
        }
    }
    share->lines = text->place.line - line;
    return !text->status;
}

/* A first row that could be counts belongs to the first share, however many comments come before
 * it. */
static void pass_comments(perron_reader *reader) {
    perron_text_window *text = reader->text;
    perron_span line;
    while (text->place.line + 1 < reader->share->counts.line && perron_text_line(text, &line)) {
    }
}

bool perron_share_lines(perron_reader *reader, perron_row_reader *read, void *context) {
    const walk job = {reader, read, context};
    reader->text->holding = false;
    pass_comments(reader);
    return perron_bytes_plain(reader->text->bytes) ? read_range(&job) : take_turns(&job);
}
