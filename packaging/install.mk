# `make install`, `make uninstall` and `make dist`.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
PATTERNSDIR = $(DATADIR)/parlor/patterns
SAMPLESDIR = $(DATADIR)/parlor/samples

MAN_PAGES := $(wildcard docs/man/*.1)
PATTERNS := $(wildcard patterns/*)
TEMPLATES := $(patsubst packaging/%.in,build/%,$(wildcard packaging/*.in))

# Calls $(1) with each kind of file: the files, their folder and their mode.
define each_installed
$(call $(1),$(PROGRAMS),$(BINDIR),755)
$(call $(1),build/libparlor.a,$(LIBDIR),644)
$(if $(SHARED),$(call $(1),build/$(SONAME),$(LIBDIR),755))
$(call $(1),include/parlor.h,$(INCLUDEDIR),644)
$(call $(1),$(filter %.pc,$(TEMPLATES)),$(LIBDIR)/pkgconfig,644)
$(call $(1),$(filter %.cmake,$(TEMPLATES)),$(LIBDIR)/cmake/parlor,644)
$(call $(1),$(MAN_PAGES),$(DATADIR)/man/man1,644)
$(call $(1),$(PATTERNS),$(PATTERNSDIR),644)
$(call $(1),$(wildcard samples/*),$(SAMPLESDIR),644)
endef
place = (umask 022 && mkdir -p "$(DESTDIR)$(2)") && install -m $(3) $(1) "$(DESTDIR)$(2)"
remove = rm -f $(foreach file,$(notdir $(1)),"$(DESTDIR)$(2)/$(file)")

.PHONY: install uninstall dist $(TEMPLATES)
install: all $(TEMPLATES)
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path, such as $(HOME)/.local))
	$(call each_installed,place)
	ln -sf libparlor.a "$(DESTDIR)$(LIBDIR)/libparlor-static.a"
	$(if $(SHARED),ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libparlor.so")

uninstall:
	$(call each_installed,remove)
	$(call remove,libparlor-static.a libparlor.so,$(LIBDIR))
	@for folder in "$(LIBDIR)/cmake/parlor" "$(PATTERNSDIR)" "$(SAMPLESDIR)" "$(DATADIR)/parlor"; do \
	    rmdir "$(DESTDIR)$$folder" 2>/dev/null || true; done

# Removed first, since `sudo make install` leaves them to root.
$(TEMPLATES): build/%: packaging/%.in
	@mkdir -p $(@D) && rm -f $@
	@$(foreach name,PREFIX LIBDIR INCLUDEDIR PATTERNSDIR VERSION SYSTEM_LIBS,$(name)="$($(name))") \
	    sh packaging/describe.sh $< >$@

# The last commit, as a source archive.
dist:
	@mkdir -p build
	git archive --prefix=parlor-$(VERSION)/ -o build/parlor-$(VERSION).tar.gz HEAD
