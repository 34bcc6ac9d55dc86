#include "tests/io/suite.h"

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_separators),
        cmocka_unit_test(test_line_ends_and_encodings),
        cmocka_unit_test(test_comments),
        cmocka_unit_test(test_labels),
        cmocka_unit_test(test_weights),
        cmocka_unit_test(test_column_names),
        cmocka_unit_test(test_counts),
        cmocka_unit_test(test_adjacency),
        cmocka_unit_test(test_dense_matrices),
        cmocka_unit_test(test_matrix_market),
        cmocka_unit_test(test_pajek),
        cmocka_unit_test(test_gml),
        cmocka_unit_test(test_graphml),
        cmocka_unit_test(test_fuzzer_findings),
        cmocka_unit_test(test_fast_path_agrees),
        cmocka_unit_test(test_decimals_are_correctly_rounded),
        cmocka_unit_test(test_large_files_without_memory),
        cmocka_unit_test(test_side_files_without_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
