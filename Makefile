# `make` builds the library and the three programs. `make PROFILE=dev` builds them faster, to run slower.
CARGO ?= cargo
PROFILE ?= release
CFLAGS ?= -O2
STRICT := -std=c11 -Wall -Wextra -Werror -pedantic
INCLUDES := -D_XOPEN_SOURCE=700 -Iinclude -Ic
LDLIBS := -lpthread -lm -ldl

PROGRAMS := $(basename $(notdir $(wildcard c/*.c)))
RUST_ARCHIVE := target/$(if $(filter dev,$(PROFILE)),debug,$(PROFILE))/libparlor.a
objects = $(patsubst %.c,build/%.o,$(wildcard $(1)))

.PHONY: all test header clean FORCE
all: build/libparlor.a $(PROGRAMS)

$(RUST_ARCHIVE): FORCE
	$(CARGO) rustc --lib --crate-type staticlib --profile $(PROFILE) --target-dir target

build/libparlor.a: $(RUST_ARCHIVE) FORCE
	@mkdir -p $(@D)
	@cmp -s $< $@ || cp $< $@

build/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(STRICT) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -MMD -c $< -o $@

game_of_life: $(call objects,c/life/*.c)
$(PROGRAMS): %: build/c/%.o $(call objects,c/common/*.c) build/libparlor.a
	$(CC) $(LDFLAGS) $(filter %.o,$^) build/libparlor.a $(LDLIBS) -o $@

test: all
	$(CARGO) test

header:
	PARLOR_WRITE_HEADER=1 $(CARGO) test --test header

clean:
	rm -rf build target $(PROGRAMS)

-include $(wildcard build/c/*.d build/c/*/*.d)
