/* WebAssembly has no pages to advise on: without MADV_HUGEPAGE, core/memory.c does not try. */
