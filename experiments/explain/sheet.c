#include "experiments/explain/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "experiments/explain/latex.h"
#include "io/write/escape.h"
#include "io/write/number.h"

enum {
    LONGEST_PRINTED_FRACTION = 60, /* characters; in LaTeX, a longer one gives way to its decimal */
    ROWS_ON_A_PAGE = 35,
    LINE_WIDTH = 80,
    INDENT = 4,
};

typedef struct spelling {
    const char *text;
    bool number;
    char *fraction; /* to free */
    perron_number_buffer buffer;
} spelling;

static FILE *stream(const perron_sheet *sheet) {
    return perron_writer_stream(sheet->writer);
}

static bool on_paper(const perron_sheet *sheet) {
    return perron_writer_format(sheet->writer) == PERRON_WRITE_TABLE;
}

static char *fraction_text(perron_sheet *sheet, const fmpq *fraction) {
    const flint_api *flint = sheet->flint;
    size_t digits = flint->fmpz_sizeinbase(fmpq_numref(fraction), 10) +
                    flint->fmpz_sizeinbase(fmpq_denref(fraction), 10);
    if (sheet->latex && digits > LONGEST_PRINTED_FRACTION) {
        return NULL;
    }
    char *text = malloc(digits + 3);
    sheet->out_of_memory |= !text;
    return text ? flint->fmpq_get_str(text, 10, fraction) : NULL;
}

static void spell(perron_sheet *sheet, perron_item item, char style, spelling *s) {
    s->number = item.cell.kind != PERRON_CELL_TEXT;
    s->fraction = sheet->flint && item.fraction ? fraction_text(sheet, item.fraction) : NULL;
    if (s->fraction) {
        s->text = s->fraction;
    } else if (on_paper(sheet) && style == '%' && item.cell.kind == PERRON_CELL_REAL) {
        snprintf(s->buffer.text, sizeof s->buffer.text, "%.1f%%", 100 * item.cell.real);
        s->text = s->buffer.text;
    } else {
        const perron_column rounded = {.style = style == 'r' ? 'f' : style,
                                       .digits = style == 'e'   ? 2
                                                 : style == 'r' ? 3
                                                                : 6};
        s->text = perron_cell_spell(item.cell, on_paper(sheet) ? &rounded : NULL, "", &s->buffer);
    }
}

void perron_sheet_begin(perron_sheet *sheet) {
    fputs(sheet->latex ? perron_latex_opening : "", stream(sheet));
}

void perron_sheet_end(perron_sheet *sheet) {
    fputs(sheet->latex ? perron_latex_closing : "", stream(sheet));
}

static void leave_a_gap(perron_sheet *sheet) {
    fputs(sheet->written ? "\n" : "", stream(sheet));
    sheet->written = true;
}

void perron_sheet_paragraph(perron_sheet *sheet) {
    if (on_paper(sheet)) {
        leave_a_gap(sheet);
    }
}

void perron_sheet_item(perron_sheet *sheet) {
    if (on_paper(sheet)) {
        fputs(sheet->latex ? "\\par\\quad " : "    ", stream(sheet));
        sheet->column = INDENT;
        sheet->indented = true;
    }
}

void perron_sheet_heading(perron_sheet *sheet, const char *heading) {
    perron_sheet_paragraph(sheet);
    if (sheet->latex) {
        fprintf(stream(sheet), "\\subsection*{%s}\n", heading);
    } else if (on_paper(sheet)) {
        fprintf(stream(sheet), "%s\n%.*s\n", heading, (int)strlen(heading),
                "----------------------------------------");
    }
    perron_sheet_paragraph(sheet);
}

static void say_in_latex(perron_sheet *sheet, const char *words, const perron_item *items) {
    while (*words) {
        if (*words == '@') {
            spelling s;
            spell(sheet, *items++, 'g', &s);
            perron_latex_item(stream(sheet), s.text, s.number);
            free(s.fraction);
            words++;
        } else {
            words += perron_latex_symbol(stream(sheet), words);
        }
    }
}

/* Writes `length` bytes of `word`, moving *items on, and returns their width. With no stream, it
 * only measures. */
static size_t put_word(perron_sheet *sheet, FILE *out, const char *word, size_t length,
                       const perron_item **items) {
    size_t width = 0;
    for (const char *c = word; c < word + length; c++) {
        if (*c == '@') {
            spelling s;
            spell(sheet, *(*items)++, 'g', &s);
            width += perron_put_visible(out, s.text);
            free(s.fraction);
        } else if (*c != '$') {
            width += (*c & 0xC0) != 0x80; /* the first byte of a character */
            if (out) {
                fputc(*c, out);
            }
        }
    }
    return width;
}

/* A formula in a sentence is one word. One on a line of its own may be broken. */
static size_t word_length(const perron_sheet *sheet, const char *words) {
    size_t length = *words == '$' && !sheet->indented ? 1 + strcspn(words + 1, "$") : 0;
    return length + strcspn(words + length, " \n");
}

static void say_in_text(perron_sheet *sheet, const char *words, const perron_item *items) {
    FILE *out = stream(sheet);
    for (size_t length = 0; *words; words += length) {
        bool separated = *words == ' ' || *words == '\n';
        bool ended = *words == '\n';
        words += separated;
        length = word_length(sheet, words);
        size_t width = put_word(sheet, NULL, words, length, &(const perron_item *){items});
        if (ended || (separated && sheet->column + width >= LINE_WIDTH)) {
            sheet->indented &= !ended;
            sheet->column = sheet->indented ? 2 * INDENT : 0;
            fprintf(out, "\n%*s", (int)sheet->column, "");
        } else if (separated) {
            fputc(' ', out);
            sheet->column++;
        }
        sheet->column += put_word(sheet, out, words, length, &items);
    }
}

void perron_sheet_say(perron_sheet *sheet, const char *words, const perron_item *items) {
    if (on_paper(sheet)) {
        (sheet->latex ? say_in_latex : say_in_text)(sheet, words, items);
    }
}

static size_t width_of(const perron_sheet *sheet, const perron_field *field) {
    return field->per_node ? perron_graph_nodes(sheet->graph) : !field->omitted;
}

static void put_line(perron_sheet *sheet, const spelling *cells, size_t count) {
    FILE *out = stream(sheet);
    const char *texts[PERRON_MAX_COLUMNS];
    for (size_t k = 0; k < count; k++) {
        texts[k] = cells[k].text;
        if (sheet->latex) {
            perron_latex_item(out, texts[k], cells[k].number);
            fputs(k + 1 < count ? " & " : " \\\\\n", out);
        } else if (!on_paper(sheet)) {
            if (cells[k].number) {
                fputs(texts[k], out);
            } else {
                perron_put_csv(out, texts[k], false);
            }
            fputc(k + 1 < count ? ',' : '\n', out);
        }
    }
    if (on_paper(sheet) && !sheet->latex) {
        sheet->out_of_memory |= !perron_grid_add(&sheet->aligned, texts);
    }
}

static void open_tabular(const perron_sheet *sheet) {
    fputs("\\fit{\\begin{tabular}{", stream(sheet));
    for (size_t k = 0; k < sheet->aligned.count; k++) {
        fputs(k == 1 ? "|" : "", stream(sheet));
        fputc(sheet->aligned.left[k] ? 'l' : 'r', stream(sheet));
    }
    fputs("}\n", stream(sheet));
}

void perron_sheet_table(perron_sheet *sheet, const char *key, const char *corner,
                        const perron_field *fields) {
    sheet->fields = fields;
    sheet->rows = 0;
    if (perron_writer_format(sheet->writer) == PERRON_WRITE_JSON) {
        perron_write_list(sheet->writer, key);
        return;
    }
    perron_grid *aligned = &sheet->aligned;
    *aligned = (perron_grid){.stream = stream(sheet)};
    spelling headings[PERRON_MAX_COLUMNS] = {0};
    perron_label_buffer labels[PERRON_EXPLAIN_MAX_NODES];
    for (const perron_field *field = fields; field->key; field++) {
        for (uint32_t i = 0; i < width_of(sheet, field); i++) {
            aligned->left[aligned->count] = field->style == 't';
            headings[aligned->count++].text =
                field->per_node ? perron_graph_label(sheet->graph, i, &labels[i]) : field->key;
        }
    }
    if (corner) {
        headings[0].text = on_paper(sheet) ? corner : key;
    }
    leave_a_gap(sheet);
    if (sheet->latex) {
        open_tabular(sheet);
    }
    put_line(sheet, headings, aligned->count);
    fputs(sheet->latex ? "\\hline\n" : "", stream(sheet));
}

static void json_row(perron_sheet *sheet, const perron_item *items) {
    perron_write_object(sheet->writer, NULL);
    for (const perron_field *field = sheet->fields; field->key; field++) {
        items += field->omitted;
        if (field->per_node) {
            perron_write_list(sheet->writer, field->key);
        }
        for (size_t k = 0; k < width_of(sheet, field); k++, items++) {
            char *fraction =
                sheet->flint && items->fraction ? fraction_text(sheet, items->fraction) : NULL;
            perron_write_field(sheet->writer, field->per_node ? NULL : field->key,
                               fraction ? perron_text(fraction) : items->cell);
            free(fraction);
        }
        if (field->per_node) {
            perron_write_end(sheet->writer);
        }
    }
    perron_write_end(sheet->writer);
}

void perron_sheet_row(perron_sheet *sheet, const perron_item *items) {
    if (perron_writer_format(sheet->writer) == PERRON_WRITE_JSON) {
        json_row(sheet, items);
        return;
    }
    if (sheet->latex && sheet->rows > 0 && sheet->rows % ROWS_ON_A_PAGE == 0) {
        perron_sheet_table_end(sheet); /* a box cannot run on to the next page */
        open_tabular(sheet);
    }
    sheet->rows++;
    spelling cells[PERRON_MAX_COLUMNS];
    size_t count = 0;
    for (const perron_field *field = sheet->fields; field->key; field++) {
        items += field->omitted;
        for (size_t k = 0; k < width_of(sheet, field); k++) {
            spell(sheet, *items++, field->style, &cells[count++]);
        }
    }
    put_line(sheet, cells, count);
    for (size_t k = 0; k < count; k++) {
        free(cells[k].fraction);
    }
}

void perron_sheet_table_end(perron_sheet *sheet) {
    if (sheet->latex) {
        fputs("\\end{tabular}}\n", stream(sheet));
    } else if (on_paper(sheet)) {
        perron_grid_flush(&sheet->aligned);
    } else if (perron_writer_format(sheet->writer) == PERRON_WRITE_JSON) {
        perron_write_end(sheet->writer);
    }
}
