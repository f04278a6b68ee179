//! From a source archive or a git URL to an installed library. Both start from the last commit.

use std::path::Path;

use crate::outside::Outside;
use crate::support::{files_under, run, under_valgrind};

const PACKAGE: &str = concat!("parlor-", env!("CARGO_PKG_VERSION"));

fn assert_plays_the_gun(place: &Outside, prefix: &str) {
    let frames = place.sh(&format!("cd '{prefix}'; bin/game_of_life < share/parlor/patterns/gun.txt"));
    assert!(frames.contains("repeats with period 30"));
}

#[test]
#[ignore = "needs git, pkg-config, CMake and valgrind"]
fn the_source_archive_installs_a_library_that_pkg_config_and_cmake_find() {
    let place = Outside::new("archive");
    place.sh(&format!("make -C \"$ROOT\" dist; tar xzf \"$ROOT/build/{PACKAGE}.tar.gz\""));
    // Many distributions' compilers fortify by default, which brings more warnings.
    place.sh(&format!("make -C {PACKAGE} install PREFIX=\"$PWD/usr\" CPPFLAGS=-D_FORTIFY_SOURCE=2"));
    place.sh(&format!("mv {PACKAGE}/c/examples .; rm -r {PACKAGE}"));
    assert_plays_the_gun(&place, "usr");

    place.sh("cmake -S examples -B cmake -DCMAKE_PREFIX_PATH=\"$PWD/usr\"; cmake --build cmake");
    for source in files_under("c/examples").iter().filter(|path| path.ends_with(".c")) {
        let name = Path::new(source).file_stem().unwrap().display();
        place.sh(&format!(
            "export PKG_CONFIG_PATH=usr/lib/pkgconfig; cc examples/{name}.c $(pkg-config --cflags --libs parlor) -o {name}"
        ));
        if source.ends_with("play.c") {
            // It needs a terminal, which the player's tests give it.
            continue;
        }
        let outputs = [format!("{name}"), format!("cmake/{name}")]
            .map(|built| run(&mut under_valgrind(place.0.join(built)), "").ok());
        assert!(!outputs[0].is_empty() && outputs[0] == outputs[1], "{name}");
    }
}

#[test]
#[ignore = "needs git"]
fn a_clone_installs_under_destdir_without_gnu_binutils_and_uninstalls() {
    let place = Outside::new("clone");
    place.lend_cargo();
    place.sh(
        "git clone -q \"file://$ROOT\" clone; make -C clone CARGO=\"$PWD/cargo\" OBJCOPY=false CFLAGS=-g",
    );
    assert_eq!(place.sh("git -C clone status --porcelain"), "");

    // Cargo may not be on root's path, so installing what is built must not need it.
    let target = "DESTDIR=\"$PWD/staged here\" PREFIX=/opt/parlor CARGO=false";
    place.sh(&format!("make -C clone install {target}"));
    assert_plays_the_gun(&place, "staged here/opt/parlor");
    assert_eq!(
        place.sh("cd 'staged here/opt/parlor'; find * -type f ! -path 'share/parlor/*' | LC_ALL=C sort"),
        "bin/cards\nbin/game_of_life\nbin/yalda\ninclude/parlor.h\n\
         lib/cmake/parlor/parlor-config-version.cmake\nlib/cmake/parlor/parlor-config.cmake\n\
         lib/libparlor.a\nlib/libparlor.so.1\nlib/pkgconfig/parlor.pc\n\
         share/man/man1/cards.1\nshare/man/man1/game_of_life.1\nshare/man/man1/yalda.1\n"
    );
    assert_eq!(place.sh("grep -rlF 'staged here' 'staged here' || true"), "");
    place.sh(&format!("make -C clone uninstall {target}"));
    assert_eq!(place.sh("find 'staged here' ! -type d"), "");
}

#[test]
#[ignore = "needs pkg-config and CMake"]
fn a_prefix_is_usable_where_it_was_staged_and_after_it_is_moved() {
    for layout in ["", "LIBDIR=/opt/parlor/lib/deeper/ INCLUDEDIR=/opt/parlor/headers"] {
        let place = Outside::new("moved");
        // What is built is installed as it is, whatever its profile.
        place.sh(&format!(
            "make -C \"$ROOT\" -o all install DESTDIR=\"$PWD/staged\" PREFIX=/opt/parlor {layout}"
        ));
        place.sh("mkdir source; cp \"$ROOT\"/c/examples/glider.c \"$ROOT\"/c/examples/CMakeLists.txt source");
        let libdir = if layout.is_empty() { "lib" } else { "lib/deeper" };
        for (prefix, then) in [("staged/opt/parlor", "mv staged/opt/parlor 'moved here'"), ("moved here", "")]
        {
            let printed = place.sh(&format!(
                r#"export PKG_CONFIG_PATH="$PWD/{prefix}/{libdir}/pkgconfig"
                eval "cc source/glider.c $(pkg-config --cflags --libs parlor) -o glider"
                eval "test -f $(pkg-config --variable=patternsdir parlor)/gun.txt"
                cmake -S source -B cmake -Dparlor_DIR="$PWD/{prefix}/{libdir}/cmake/parlor" >&2
                cmake --build cmake >&2; ./glider; cmake/glider
                if ldd glider cmake/glider | grep libparlor; then exit 1; fi; rm -r glider cmake; {then}"#
            ));
            assert_eq!(printed.matches("5 cells at generation 8").count(), 2, "{prefix} {layout}");
        }
    }
}

#[test]
#[ignore = "needs GNU binutils"]
fn the_shared_library_has_a_soname_exports_only_the_header_and_runs_a_program() {
    let place = Outside::new("shared");
    place.sh("make -C \"$ROOT\" -o all install PREFIX=\"$PWD/usr\"");
    assert!(place.sh("readelf -d usr/lib/libparlor.so").contains("soname: [libparlor.so.1]"));
    assert_eq!(
        place.sh("nm -D --defined-only usr/lib/libparlor.so | cut -d' ' -f3 | sort"),
        place.sh("sh \"$ROOT/packaging/functions.sh\" usr/include/parlor.h | sort")
    );
    place.sh("cc \"$ROOT/c/examples/glider.c\" -Iusr/include -Lusr/lib -lparlor -o glider");
    assert!(place.sh("readelf -d glider").contains("[libparlor.so.1]"));
    assert!(place.sh("LD_LIBRARY_PATH=usr/lib ./glider").starts_with("5 cells at generation 8"));
}

#[test]
fn freezing_keeps_each_frozen_caller_and_leaves_out_the_player() {
    let place = Outside::new("freeze");
    place.sh("for each in Makefile Cargo.toml packaging include c src; do cp -R \"$ROOT/$each\" .; done
        mkdir tests; cp -R \"$ROOT/tests/library\" tests; cp -R tests/library/frozen before
        echo '// Changed.' >>c/examples/glider.c; make freeze CARGO=true");
    let changes = place.sh("diff -rq -x parlor.h before tests/library/frozen || true");
    assert!(changes.lines().all(|line| line.starts_with("Only in tests/library/frozen")), "{changes}");
    assert!(!changes.contains("play.c"));
    assert!(place.sh("ls tests/library/frozen").contains(concat!(
        "glider-",
        env!("CARGO_PKG_VERSION"),
        ".c"
    )));
}
