//! Working as a user does, away from the checkout.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, process};

use crate::support::{root, run};

/// A folder outside the checkout, for as long as this lives.
pub struct Outside(pub PathBuf);

impl Outside {
    pub fn new(name: &str) -> Self {
        let folder = env::temp_dir().join(format!("parlor-{name}-{}", process::id()));
        fs::create_dir(&folder).unwrap();
        Self(folder)
    }

    /// Makes `cargo` here: a stand-in that hands over what is already built, which spares minutes of compiling.
    pub fn lend_cargo(&self) {
        self.sh(r#"printf '#!/bin/sh\n(cd "$ROOT"; tar cf - target/*/libparlor.a target/*/deps/*.d) | tar xf -\n' >cargo
            chmod +x cargo"#);
    }

    /// Runs a script here, with the checkout in `$ROOT`, and gives its output.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        run(Command::new("sh").current_dir(&self.0).env("ROOT", root()).args(["-ec", script]), "").ok()
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}
