/* MATLAB files, through matio. The graph is Moler's `G`, whose columns are the sources and whose
 * names are in `U`; or the SuiteSparse collection's `Problem.A`; or the only square matrix. */
#include <matio.h>
#include <stdio.h>

#include "core/library.h"
#include "io/formats/mat_file.h"
#include "io/formats/mat_values.h"

/* clang-format off */
#define MATIO_FUNCTIONS(X) \
    X(Mat_LogInitFunc) X(Mat_Open) X(Mat_Close) X(Mat_Rewind) X(Mat_VarReadNextInfo) \
    X(Mat_VarRead) X(Mat_VarFree) X(Mat_VarGetStructFieldByName) X(Mat_VarGetCell) X(Mat_SizeOf)
/* clang-format on */
PERRON_LIBRARY(matio, MATIO, MATIO_FUNCTIONS)

enum {
    NAME_BYTES = 64 /* MATLAB's limit */
};

typedef struct workspace {
    perron_reader *reader;
    matio_api api;
    mat_t *file;
    double largest;                             /* bytes that a variable can have */
    char chosen[NAME_BYTES], rival[NAME_BYTES]; /* square matrices */
    char oblong[NAME_BYTES];
    bool has_g, has_u, has_problem;
} workspace;

/* matio tells of damage only through its log, which has no context. */
static _Thread_local perron_text_window *listener;

static void keep_error(int level, const char *message) {
    if (listener && level <= MATIO_LOG_LEVEL_WARNING) {
        perron_text_fail(listener, PERRON_BAD_INPUT, "the MATLAB file is truncated or corrupt (%s)",
                         message);
    }
}

static bool refuse_damage(const workspace *space) {
    return PERRON_REFUSE(space->reader->text, "the MATLAB file is truncated or corrupt");
}

static bool is_matrix(const matvar_t *variable) {
    return variable && variable->rank == 2 && variable->dims &&
           variable->class_type >= MAT_C_SPARSE && variable->class_type <= MAT_C_UINT64;
}

static void consider(workspace *space, const matvar_t *variable) {
    const char *name = variable->name ? variable->name : "";
    space->has_u |= strcmp(name, "U") == 0;
    space->has_problem |= strcmp(name, "Problem") == 0 && variable->class_type == MAT_C_STRUCT;
    if (!is_matrix(variable) || !*name) {
        return;
    }
    if (variable->class_type != MAT_C_SPARSE &&
        (double)variable->dims[0] * (double)variable->dims[1] > space->largest) {
        refuse_damage(space);
    }
    space->has_g |= strcmp(name, "G") == 0;
    if (variable->dims[0] > 1 && variable->dims[1] > 1) {
        char *slot = variable->dims[0] != variable->dims[1] ? space->oblong
                     : *space->chosen                       ? space->rival
                                                            : space->chosen;
        (void)snprintf(slot, NAME_BYTES, "%s", name);
    }
}

/* Returns the name of the variable to read, or NULL. */
static const char *choose(workspace *space) {
    perron_text_window *text = space->reader->text;
    for (matvar_t *variable = NULL;
         !text->status && (variable = space->api.Mat_VarReadNextInfo(space->file));) {
        consider(space, variable);
        space->api.Mat_VarFree(variable);
    }
    space->api.Mat_Rewind(space->file);
    if (text->status) {
        return NULL;
    }
    if (space->has_problem || (space->has_g && (space->has_u || !*space->chosen))) {
        return space->has_problem ? "Problem" : "G";
    }
    if (*space->rival) {
        perron_text_fail(text, PERRON_BAD_INPUT,
                         "both %s and %s are square matrices; save the graph on its own",
                         space->chosen, space->rival);
    } else if (!*space->chosen && !*space->oblong) {
        perron_text_fail(text, PERRON_BAD_INPUT, "the MATLAB file holds no square matrix");
    }
    return text->status ? NULL : *space->chosen ? space->chosen : space->oblong;
}

static bool add_entry(perron_reader *reader, uint32_t row, uint32_t column, double value) {
    if (reader->options.graph.ignore_weights) {
        value = value != 0;
    }
    if (!(value >= 0 && isfinite(value))) {
        return PERRON_REFUSE(reader->text, "entry (%u, %u) is %g, and a weight cannot be %s",
                             row + 1, column + 1, value, value < 0 ? "negative" : "non-finite");
    }
    return value == 0 || perron_builder_join(&reader->builder, row, column, value, false);
}

static bool take_sparse(const workspace *space, const matvar_t *matrix) {
    const mat_sparse_t *sparse = matrix->data;
    uint32_t nodes = space->reader->builder.nodes;
    bool done = (sparse->jc && sparse->njc == nodes + 1) || refuse_damage(space);
    for (uint32_t column = 0; done && column < nodes; column++) {
        size_t end = sparse->jc[column + 1];
        done = (sparse->jc[column] <= end && end <= sparse->nir && end <= sparse->ndata &&
                (!end || (sparse->ir && sparse->data))) ||
               refuse_damage(space);
        for (size_t k = sparse->jc[column]; done && k < end; k++) {
            done = (sparse->ir[k] < nodes || refuse_damage(space)) &&
                   add_entry(space->reader, sparse->ir[k], column,
                             perron_mat_number(sparse->data, matrix->data_type, k));
        }
    }
    return done;
}

static bool holds(const workspace *space, const matvar_t *array, size_t count) {
    size_t size = space->api.Mat_SizeOf(array->data_type);
    return count == 0 || (array->data && size && array->nbytes / size >= count) ||
           refuse_damage(space);
}

static bool take_dense(const workspace *space, const matvar_t *matrix) {
    size_t nodes = space->reader->builder.nodes;
    bool done = holds(space, matrix, nodes * nodes);
    for (size_t k = 0; done && k < nodes * nodes; k++) {
        done = add_entry(space->reader, (uint32_t)(k % nodes), (uint32_t)(k / nodes),
                         perron_mat_number(matrix->data, matrix->data_type, k));
    }
    return done;
}

static bool take_matrix(const workspace *space, const matvar_t *matrix, const char *name) {
    perron_reader *reader = space->reader;
    if (!is_matrix(matrix) || matrix->isComplex) {
        return PERRON_REFUSE(reader->text, "%s is not a real matrix", name);
    }
    if (matrix->dims[0] != matrix->dims[1]) {
        return PERRON_REFUSE(reader->text, "%s is not square: it has %zu rows and %zu columns",
                             name, matrix->dims[0], matrix->dims[1]);
    }
    bool done = perron_builder_declare(&reader->builder, 1, matrix->dims[0]) &&
                (matrix->data || refuse_damage(space)) &&
                (matrix->class_type == MAT_C_SPARSE ? take_sparse(space, matrix)
                                                    : take_dense(space, matrix));
    perron_builder_drop_unit_weights(&reader->builder);
    return done;
}

static bool take_rows(const workspace *space, const matvar_t *letters, uint32_t first,
                      size_t count) {
    return holds(space, letters, letters->dims[0] * letters->dims[1]) &&
           perron_mat_name_nodes(&space->reader->builder, letters, first, count);
}

static bool is_text(const matvar_t *variable) {
    return variable && variable->class_type == MAT_C_CHAR && variable->rank == 2 && variable->dims;
}

/* `names` is a cell array of strings, or an array of characters with a row for each node. */
static bool take_names(const workspace *space, matvar_t *names) {
    perron_reader *reader = space->reader;
    uint32_t nodes = reader->builder.nodes;
    bool cells = names && names->class_type == MAT_C_CELL && names->rank == 2 && names->data;
    if (!cells && !is_text(names)) {
        return true;
    }
    size_t count = cells ? names->dims[0] * names->dims[1] : names->dims[0];
    bool done = count == nodes ||
                PERRON_REFUSE(reader->text, "there are %zu names for %u nodes", count, nodes);
    if (!cells) {
        return done && take_rows(space, names, 0, nodes);
    }
    for (uint32_t node = 0; done && node < nodes; node++) {
        const matvar_t *name = space->api.Mat_VarGetCell(names, (int)node);
        done = !is_text(name) || take_rows(space, name, node, 1);
    }
    return done;
}

static bool take_graph(workspace *space, const char *name) {
    const matio_api *api = &space->api;
    perron_reader *reader = space->reader;
    matvar_t *variable = api->Mat_VarRead(space->file, name);
    matvar_t *names = NULL;
    bool done = variable || refuse_damage(space);
    if (done && space->has_problem) {
        done = take_matrix(space, api->Mat_VarGetStructFieldByName(variable, "A", 0), "Problem.A");
    } else if (done) {
        bool moler = strcmp(name, "G") == 0;
        if (moler && !reader->options.sources) {
            reader->summary.sources = PERRON_SOURCES_COLUMNS;
        }
        names = moler && space->has_u ? api->Mat_VarRead(space->file, "U") : NULL;
        done = take_matrix(space, variable, name) && take_names(space, names);
    }
    api->Mat_VarFree(names);
    api->Mat_VarFree(variable);
    return done;
}

static bool read_path(workspace *space, const char *path) {
    listener = space->reader->text;
    /* Older releases of matio declare the message without const. */
    __extension__ space->api.Mat_LogInitFunc("perron", (void *)keep_error);
    space->file = space->api.Mat_Open(path, MAT_ACC_RDONLY);
    bool done = space->file || PERRON_REFUSE(listener, "this is not a MATLAB file, or is corrupt");
    if (done) {
        const char *name = choose(space);
        done = name && take_graph(space, name);
        space->api.Mat_Close(space->file);
    }
    listener = NULL;
    return done;
}

bool perron_read_mat(perron_reader *reader) {
    perron_text_window *text = reader->text;
    workspace space = {reader};
    perron_mat_file file;
    bool done = perron_mat_file_open(reader, &file) &&
                perron_text_check(text, matio_load(&space.api, &text->scratch));
    space.largest = file.largest;
    done = done && read_path(&space, file.path);
    perron_mat_file_close(&file);
    return done;
}
