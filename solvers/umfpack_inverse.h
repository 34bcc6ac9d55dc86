/* UMFPACK's factors, for a method that builds on them. */
#ifndef PERRON_SOLVERS_UMFPACK_INVERSE_H
#define PERRON_SOLVERS_UMFPACK_INVERSE_H

#include "solvers/direct.h"

/* Its state comes from the `analyse` and `factor` of perron_umfpack_method. */
perron_inverse perron_umfpack_inverse;

#endif
