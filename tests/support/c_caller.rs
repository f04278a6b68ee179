//! Building C programs against the shipped header and archive.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::{program, root, run};

/// What a program that links the archive needs of the system, as `parlor.pc` gives it.
pub const SYSTEM_LIBRARIES: [&str; 3] = ["-lpthread", "-lm", "-ldl"];

/// The system's C or C++ compiler, with every warning an error.
pub fn compiler(cpp: bool) -> Command {
    static HOST: OnceLock<String> = OnceLock::new();
    let host = HOST.get_or_init(|| run(Command::new("rustc").args(["--print", "host-tuple"]), "").ok());
    let mut build = cc::Build::new();
    build.host(host.trim()).target(host.trim()).cargo_metadata(false).emit_rerun_if_env_changed(false);
    let mut command = build.cpp(cpp).opt_level(1).debug(true).get_compiler().to_command();
    command.args(["-Wall", "-Wextra", "-Werror", "-pedantic"]);
    command
}

/// Builds `source`, a path from the root, against the `parlor.h` in `include` and `build/libparlor.a`.
/// `#include "check.h"` gives it `REQUIRE`.
pub fn build_c_against(include: &str, source: impl AsRef<Path>) -> PathBuf {
    // Not the test's scratch folder, which it may empty at any time.
    let test = std::thread::current().name().unwrap().replace("::", "-");
    let name = source.as_ref().file_stem().unwrap().display();
    let built =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}-{test}-{name}", env!("CARGO_CRATE_NAME")));
    let mut command = compiler(false);
    command.current_dir(root()).args(["-std=c11", "-D_XOPEN_SOURCE=700", "-I", include, "-Itests/support"]);
    command.arg(source.as_ref()).arg("build/libparlor.a").args(SYSTEM_LIBRARIES).arg("-o").arg(&built);
    run(&mut command, "").ok();
    built
}

/// A command for the C program in `source`, a path from the root, newly built against today's header.
pub fn c_caller(source: impl AsRef<Path>) -> Command {
    program(build_c_against("include", source))
}
