# `make install`, `make uninstall` and `make dist`.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
PATTERNSDIR = $(DATADIR)/parlor/patterns
SAMPLESDIR = $(DATADIR)/parlor/samples
DOCDIR ?= $(DATADIR)/doc/parlor

BUILT_MPI = $(wildcard life_mpi)
INSTALLED = $(PROGRAMS) $(BUILT_MPI)
MAN_PAGES := $(wildcard docs/man/*.1)
PATTERNS := $(wildcard patterns/*)
TEMPLATES := $(patsubst packaging/%.in,build/%,$(wildcard packaging/*.in))

# Calls $(1) with each kind of file: the files, their folder and their mode.
define each_installed
$(call $(1),$(INSTALLED),$(BINDIR),755)
$(call $(1),build/libparlor.a,$(LIBDIR),644)
$(if $(SHARED),$(call $(1),build/$(SONAME),$(LIBDIR),755))
$(call $(1),include/parlor.h,$(INCLUDEDIR),644)
$(call $(1),$(filter %.pc,$(TEMPLATES)),$(LIBDIR)/pkgconfig,644)
$(call $(1),$(filter %.cmake,$(TEMPLATES)),$(LIBDIR)/cmake/parlor,644)
$(call $(1),$(MAN_PAGES),$(DATADIR)/man/man1,644)
$(call $(1),README.md CHANGELOG.md LICENSE build/NOTICES,$(DOCDIR),644)
$(call $(1),$(wildcard docs/*.*),$(DOCDIR)/docs,644)
$(call $(1),$(INSTALLED:%=build/completions/%),$(DATADIR)/bash-completion/completions,644)
$(call $(1),$(INSTALLED:%=build/completions/_%),$(DATADIR)/zsh/site-functions,644)
$(call $(1),$(INSTALLED:%=build/completions/%.fish),$(DATADIR)/fish/vendor_completions.d,644)
$(call $(1),$(PATTERNS),$(PATTERNSDIR),644)
$(call $(1),$(wildcard samples/*),$(SAMPLESDIR),644)
endef
place = (umask 022 && mkdir -p "$(DESTDIR)$(2)") && install -m $(3) $(1) "$(DESTDIR)$(2)"
remove = rm -f $(foreach file,$(notdir $(1)),"$(DESTDIR)$(2)/$(file)")

.PHONY: install uninstall dist completions $(TEMPLATES)
install: all completions $(TEMPLATES)
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path, such as $(HOME)/.local))
	$(call each_installed,place)
	ln -sf libparlor.a "$(DESTDIR)$(LIBDIR)/libparlor-static.a"
	$(if $(SHARED),ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libparlor.so")

uninstall: BUILT_MPI = life_mpi
uninstall:
	$(call each_installed,remove)
	$(call remove,libparlor-static.a libparlor.so,$(LIBDIR))
	@for folder in "$(LIBDIR)/cmake/parlor" "$(PATTERNSDIR)" "$(SAMPLESDIR)" "$(DATADIR)/parlor" \
	    "$(DOCDIR)/docs" "$(DOCDIR)"; do \
	    rmdir "$(DESTDIR)$$folder" 2>/dev/null || true; done

# Removed first, since `sudo make install` leaves them to root.
$(TEMPLATES): build/%: packaging/%.in
	@mkdir -p $(@D) && rm -f $@
	@$(foreach name,PREFIX LIBDIR INCLUDEDIR PATTERNSDIR VERSION SONAME SYSTEM_LIBS,$(name)="$($(name))") \
	    sh packaging/describe.sh $< >$@

# Each program writes its own, from its table of flags.
completions: all
	@for program in $(INSTALLED); do \
	    for script in bash:$$program zsh:_$$program fish:$$program.fish; do \
	        file=build/completions/$${script#*:}; \
	        rm -f $$file && ./$$program --completion $${script%:*} >$$file || exit; done; done

# The sources as they stand, so it needs no git.
SOURCES := .ci .clang-format .gitignore CHANGELOG.md CPPLINT.cfg Cargo.lock Cargo.toml LICENSE Makefile \
    README.md benches c cbindgen.toml docs fuzz include packaging patterns pyproject.toml python \
    rustfmt.toml samples src tests
LEFT_OUT := __pycache__ fuzz/target fuzz/corpus fuzz/artifacts fuzz/coverage fuzz/Cargo.lock
dist:
	@rm -rf build/dist && mkdir -p build/dist && ln -s ../.. build/dist/parlor-$(VERSION)
	@tar -czf build/parlor-$(VERSION).tar.gz -C build/dist $(LEFT_OUT:%=--exclude=%) $(SOURCES:%=parlor-$(VERSION)/%)
	@rm -r build/dist && echo "wrote build/parlor-$(VERSION).tar.gz"
