# shellcheck shell=bash
# Installs what is missing and builds. Other scripts source this file. Nothing here writes to
# standard output or reads standard input, so that both stay the caller's.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# Debian's names for what building and running perron need.
build_packages=(
    gcc libc6-dev binutils cmake ninja-build
    libopenblas-dev liblapacke-dev libsuitesparse-dev libarpack2-dev libflint-dev
    libxxhash-dev libutf8proc-dev libmatio-dev
    zlib1g-dev libzstd-dev libbz2-dev liblzma-dev
    libcurl4-openssl-dev ca-certificates liburiparser-dev libxml2-dev libsqlite3-dev nettle-dev
    gnuplot-nox fonts-liberation
)
# And for the page that `perron view` writes, besides Node.js and npm.
page_packages=(clang lld wasi-libc libclang-rt-dev-wasm32)
# And for perron-mpi. They are large, so only its tests and its benchmark install them.
# shellcheck disable=SC2034 # they use this
mpi_packages=(libpetsc-real-dev libopenmpi-dev openmpi-bin pkg-config)
# The libraries that the benchmarks race, from conda-forge.
# shellcheck disable=SC2034 # the benchmarks use this
peer_packages=(python=3.13 python-igraph networkit graph-tool-base scipy numpy)

say() {
    printf '%s\n' "$*" >&2
}

has() {
    command -v "$1" >/dev/null
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    say "$output"
    return 1
}

# exclusively COMMAND...: waits for any other set-up, as in `scripts/run ... | scripts/run ...`.
exclusively() {
    mkdir -p "$root/.tools" || return
    (
        flock 9
        "$@"
    ) 9>"$root/.tools/lock"
}

# missing_packages PACKAGE...: prints those that no installed package is or provides.
missing_packages() {
    local installed package
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' |
        sed -n 's/^installed//p' | tr ',\n' '  ')
    for package; do
        [[ $installed == *" $package "* ]] || printf '%s\n' "$package"
    done
}

# install_packages PACKAGE...: installs the Debian packages that are missing. On a system without
# apt it does nothing, and the build names what it lacks.
install_packages() {
    has dpkg-query && has apt-get || return 0
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
    if (($(id -u) != 0)); then
        if ! has sudo; then
            say "Packages are missing. As root, run: apt-get install ${missing[*]}"
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    say "Installing ${missing[*]}"
    quietly "${apt[@]}" update || say "Going on with the package lists that there are."
    quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# install_conda NAME SPEC...: puts these conda-forge packages in .tools/NAME, unless they are there.
# It fails, saying why, where there is no micromamba, mamba or conda.
install_conda() {
    local prefix=$root/.tools/$1 manager
    shift
    [[ -f $prefix/.specs && $(<"$prefix/.specs") == "$*" ]] && return
    for manager in micromamba mamba conda; do
        has "$manager" || continue
        say "Installing $* from conda-forge into $prefix"
        rm -rf "$prefix"
        quietly "$manager" create -y -p "$prefix" --override-channels -c conda-forge "$@" || return
        printf '%s\n' "$*" >"$prefix/.specs"
        return
    done
    say "Installing $* needs micromamba, mamba or conda."
    return 1
}

# install_page_tools [NPM_OPTION...]: installs what building the playground needs, unless
# node_modules is already from this lock file, and from these options or none.
install_page_tools() {
    local stamp=$root/node_modules/.installed node=() lock
    has npm || node=(nodejs npm)
    install_packages "${page_packages[@]}" "${node[@]}" || return
    [[ -f $root/package-lock.json ]] || return 0
    lock=$(cksum <"$root/package-lock.json")
    grep -qsxF -e "$lock " -e "$lock $*" "$stamp" && return
    say "Installing the npm packages of package-lock.json"
    (cd "$root" && quietly npm ci --ignore-scripts --fetch-retries=0 "$@") || return
    printf '%s\n' "$lock $*" >"$stamp"
}

# configure FOLDER [CMAKE_OPTION...]: sets up a build folder of the project. One that exists keeps
# its generator, unless the project has been moved or copied since.
configure() {
    local folder=$root/$1 generator=()
    shift
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
        say "Building in $folder"
        rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
        if has ninja; then
            generator=(-G Ninja)
        fi
    elif (($# == 0)) && [[ -f $folder/build.ninja || -f $folder/Makefile ]]; then
        return 0
    fi
    quietly cmake -S "$root" -B "$folder" "${generator[@]}" "$@"
}

# compile FOLDER [TARGET]
compile() {
    quietly cmake --build "$root/$1" --parallel "$(nproc)" --target "${2:-all}"
}

# Makes build/perron, with whatever that needs.
build_perron() {
    install_packages "${build_packages[@]}" || return
    install_page_tools --omit=dev || say "Going on without what perron view needs."
    configure build && compile build perron
}
