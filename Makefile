# make            the libraries and the programs; with PROFILE=dev, sooner built and slower to run
# make mpi        life_mpi, which needs an MPI's mpicc
# make test       every test that needs only Rust, a C compiler and make; make check is the same
# make test-all   also those that need the packages in .ci/run, and the public test files
# make test-python  the Python package's tests; PYTHON names the interpreter
# make wheel      the Python package, as a wheel in build/
# make lint       rustfmt, clippy, cppcheck, cpplint, clang-format, the assignment's rules, ruff and mypy
# make memcheck   the programs' and C callers' tests under valgrind
# make bench      speed and memory, as ratios to other programs; SECTIONS="plane yalda" runs only those
# make header     rewrite include/parlor.h from src/ffi/
# make freeze     make today's header and C callers the ones that later versions must keep working
# make install    and uninstall, with PREFIX and DESTDIR; make dist for a source archive
CARGO ?= cargo
PYTHON ?= python3
MPICC ?= mpicc
PROFILE := release
CFLAGS ?= -O2
STRICT := -std=c11 -Wall -Wextra -Werror -pedantic
INCLUDES := -D_XOPEN_SOURCE=700 -Iinclude -Ic
SYSTEM_LIBS := -lpthread -lm -ldl

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
SONAME := libparlor.so.$(firstword $(subst ., ,$(VERSION)))
# Apple's linker makes no ELF libraries.
SHARED := $(if $(filter Darwin,$(shell uname)),,build/libparlor.so build/python-lib/libparlor.so)
PROGRAMS := $(filter-out life_mpi,$(patsubst c/%.c,%,$(wildcard c/*.c)))
RUST_ARCHIVE := target/$(if $(filter dev,$(PROFILE)),debug,$(PROFILE))/libparlor.a
C_FILES = $(shell find c include tests benches -name '*.[ch]' ! -path '*/frozen/*' 2>/dev/null)
PYTHON_FILES = $(shell find python benches -name '*.py')
CPPCHECK = cppcheck --quiet --enable=all --suppress=missingIncludeSystem --error-exitcode=1 $(INCLUDES)
objects = $(patsubst %.c,build/%.o,$(wildcard $(1)))

# A plain `make` compiles the C while Cargo works.
ifeq ($(MAKECMDGOALS)$(MAKELEVEL),0)
MAKEFLAGS += -j2
endif

.DELETE_ON_ERROR:
.PHONY: all mpi test check test-all test-python wheel lint memcheck bench header freeze clean
all: build/libparlor.a $(SHARED) $(PROGRAMS) build/NOTICES

# Cargo runs only when a source has changed, so that `sudo make install` does not need it. It is not
# told of make's job limit, and uses every core.
$(RUST_ARCHIVE): Cargo.toml Cargo.lock $(shell find src)
	MAKEFLAGS= MFLAGS= $(CARGO) build --locked --package parlor --profile $(PROFILE) --target-dir target
	@touch $@

build/$(PROFILE).profile:
	@mkdir -p $(@D) && rm -f build/*.profile && touch $@

build/libparlor.a: $(RUST_ARCHIVE) include/parlor.h build/$(PROFILE).profile packaging/archive.sh packaging/sections.ld
	sh packaging/archive.sh $< include/parlor.h $@

# The folder is made here so that it is not root's after `sudo make install`.
build/NOTICES: build/libparlor.a packaging/notices.sh
	@mkdir -p build/completions
	sh packaging/notices.sh $(dir $(RUST_ARCHIVE))deps >$@

# Flags that are meant for the programs alone are left out. Python's also has the programs' handling of files.
build/$(SONAME) build/python-lib/libparlor.so: build/libparlor.a packaging/shared.sh
	@mkdir -p $(@D)
	SYSTEM_LIBS="$(SYSTEM_LIBS)" sh packaging/shared.sh build/libparlor.a include/parlor.h $@ \
	    $(CC) $(filter-out -static -static-pie -pie -no-pie,$(CFLAGS) $(LDFLAGS)) $(filter %.o,$^)
build/python-lib/libparlor.so: $(call objects,c/files/*.c)
build/c/files/%.o: STRICT += -fPIC

build/libparlor.so: build/$(SONAME)
	ln -sf $(SONAME) $@

build/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(STRICT) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

game_of_life: $(call objects,c/life/*.c c/life/*/*.c)
life_search: $(call objects,c/search/*.c)
yalda: $(call objects,c/yalda/*.c)
cards: $(call objects,c/cards/*.c)
$(PROGRAMS): %: build/c/%.o $(call objects,c/common/*.c c/files/*.c) build/libparlor.a
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) build/libparlor.a $(SYSTEM_LIBS) -o $@

# It shares the batch runs in c/life, which are compiled again to bear its name.
mpi: life_mpi
build/mpi/%.o: %.c
	$(if $(shell command -v $(MPICC)),,$(error there is no $(MPICC); install libopenmpi-dev and openmpi-bin, or load an MPI module))
	@mkdir -p $(@D)
	$(MPICC) $(STRICT) $(INCLUDES) -DLIFE_MPI $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

life_mpi: $(patsubst %.c,build/mpi/%.o,$(wildcard c/life_mpi.c c/mpi/*.c c/life/*.c c/search/*.c)) $(call objects,c/common/*.c c/files/*.c) build/libparlor.a
	$(MPICC) $(CFLAGS) $(LDFLAGS) $^ $(SYSTEM_LIBS) -o $@

test check: all
	$(CARGO) test

test-all: all mpi test-python
	$(CARGO) test -- --include-ignored

test-python: all
	PYTHONPATH=python $(PYTHON) -m unittest discover -s python/tests

wheel:
	$(PYTHON) -m pip wheel --quiet --no-index --wheel-dir build .

# The library's unit tests start no program, so valgrind has nothing to say of them.
memcheck: all
	PARLOR_MEMCHECK=1 $(CARGO) test --package parlor-tests --test '*'

# The fuzz targets are a workspace of their own, and start from the library's locked versions.
lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets -- -D warnings
	$(CARGO) fmt --check --manifest-path fuzz/Cargo.toml
	cp Cargo.lock fuzz/
	$(CARGO) clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
	$(CARGO) test --package parlor-tests --test project assignment_rules
	clang-format --dry-run --Werror $(C_FILES)
	cpplint --quiet --extensions=c,h $(C_FILES)
	$(CPPCHECK) c
	$(CPPCHECK) -Itests/support $(filter-out c/% %.h,$(C_FILES))
	ruff check --no-cache --config python/pyproject.toml $(PYTHON_FILES)
	ruff format --no-cache --config python/pyproject.toml --check $(PYTHON_FILES)
	mypy --strict --cache-dir=build/mypy $(filter-out python/tests/%,$(PYTHON_FILES))

# The harness only starts the programs, so it need not be optimised itself.
bench: all
	$(CARGO) bench --profile dev -- $(SECTIONS)

header:
	PARLOR_WRITE_HEADER=1 $(CARGO) test --package parlor-tests --test header
	clang-format -i include/parlor.h

# For a release: from then on, the tests hold the library to this header, and to the callers of its new calls.
freeze:
	$(CARGO) test --package parlor-tests --test library abi::all_that_the_frozen_header_declares
	for caller in $(wildcard tests/library/callers/*.c); do git mv $$caller tests/library/frozen/ || exit; done
	cp include/parlor.h tests/library/frozen/

clean:
	rm -rf build target $(PROGRAMS) life_mpi

include packaging/install.mk
-include $(wildcard build/c/*.d build/c/*/*.d build/c/*/*/*.d build/mpi/c/*.d build/mpi/c/*/*.d)
