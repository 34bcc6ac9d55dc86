# shellcheck shell=bash disable=SC2034 # the tests and the benchmark export these
# Lets Open MPI run any number of ranks, as any user, over loopback and shared memory only.
OMPI_ALLOW_RUN_AS_ROOT=1
OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
OMPI_MCA_rmaps_base_oversubscribe=1
OMPI_MCA_oob_tcp_if_include=lo
PMIX_MCA_ptl_tcp_if_include=lo
OMPI_MCA_btl=self,vader
OMPI_MCA_pml=ob1
OMPI_MCA_osc=sm
HWLOC_COMPONENTS=-gl,-opencl
