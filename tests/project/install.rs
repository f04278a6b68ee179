//! From a source archive or a git URL to an installed library.

use std::path::Path;

use crate::outside::Outside;
use crate::support::{files_under, run, under_valgrind};

const PACKAGE: &str = concat!("parlor-", env!("CARGO_PKG_VERSION"));

fn assert_plays_the_gun(place: &Outside, prefix: &str) {
    let frames = place.sh(&format!("cd '{prefix}'; bin/game_of_life < share/parlor/patterns/gun.txt"));
    assert!(frames.contains("repeats with period 30"));
}

#[test]
#[ignore = "needs pkg-config, CMake and valgrind"]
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
    for file in [
        "bin/cards",
        "bin/yalda",
        "include/parlor.h",
        "lib/cmake/parlor/parlor-config-version.cmake",
        "lib/libparlor.a",
        "lib/libparlor.so.1",
        "lib/pkgconfig/parlor.pc",
        "share/bash-completion/completions/game_of_life",
        "share/doc/parlor/docs/formats.md",
        "share/fish/vendor_completions.d/cards.fish",
        "share/man/man1/game_of_life.1",
        "share/zsh/site-functions/_yalda",
    ] {
        place.sh(&format!("test -s 'staged here/opt/parlor/{file}'"));
    }
    let notices = place.sh("cat 'staged here/opt/parlor/share/doc/parlor/NOTICES'");
    assert!(notices.contains("= memchr-") && notices.contains("Andrew Gallant"));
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
#[ignore = "needs CMake"]
fn cmake_heeds_a_range_of_versions_and_has_a_shared_target() {
    let place = Outside::new("cmake");
    place.sh("make -C \"$ROOT\" -o all install PREFIX=\"$PWD/usr\"");
    let build = |versions: &str| {
        place.sh(&format!(
            r#"rm -rf cmake; echo 'cmake_minimum_required(VERSION 3.19)
            project(glider C)
            find_package(parlor {versions} REQUIRED)
            add_executable(glider $ENV{{ROOT}}/c/examples/glider.c)
            target_link_libraries(glider parlor::shared)' >CMakeLists.txt
            cmake -B cmake -DCMAKE_PREFIX_PATH="$PWD/usr" >&2 || exit 0
            cmake --build cmake >&2; ldd cmake/glider | grep -c libparlor.so; cmake/glider"#
        ))
    };
    assert!(build("0.9...<2").starts_with("1\n5 cells at generation 8"));
    assert_eq!(build("1.0...1.1"), "");
    assert_eq!(build(concat!("1.0...<", env!("CARGO_PKG_VERSION"))), "");
}
