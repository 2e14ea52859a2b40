// An application that is built with LeakSanitizer hears of its own leaks, and of none from clsl.
#include "support/library.h"

#include <sanitizer/lsan_interface.h>
#include <stdlib.h>

TEST(starting_and_stopping_leaks_nothing) {
    assert_ok(clsl_start());
    assert_ok(clsl_stop());
    assert_int_equal(__lsan_do_recoverable_leak_check(), 0);
}

TEST(nor_do_definitions_and_programs) {
    assert_ok(clsl_start());
    for (int i = 0; i < 50; i++) {
        assert_ok(load("(define-shader grey-%d :fragment () (vec4 (/ %d 255)))", i % 20, i));
        program_named("grey-0");
    }
    assert_status(load("(define-shader bad :fragment () (+ t 1))"), CLSL_ERROR_REFUSED);
    assert_ok(clsl_stop());
    assert_int_equal(__lsan_do_recoverable_leak_check(), 0);
}

// Several, since a stale register may still point to one. Their addresses are kept inverted.
TEST(the_applications_own_leaks_still_show) {
    volatile uintptr_t hidden[8];
    for (size_t i = 0; i < 8; i++)
        hidden[i] = ~(uintptr_t)malloc(100);
    assert_int_equal(__lsan_do_recoverable_leak_check(), 1);
    for (size_t i = 0; i < 8; i++)
        free((void *)~hidden[i]); // NOLINT(performance-no-int-to-ptr)
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(starting_and_stopping_leaks_nothing),
                                       cmocka_unit_test(nor_do_definitions_and_programs),
                                       cmocka_unit_test(the_applications_own_leaks_still_show)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
