//! Installing the Python package with pip, as users do. `make test-python` tests what it does.

use crate::outside::Outside;

fn with_a_fresh_environment(name: &str) -> Outside {
    let place = Outside::new(name);
    place.lend_cargo();
    place.sh("python3 -m venv venv");
    place
}

fn pip(place: &Outside, arguments: &str) {
    place.sh(&format!("unset MAKEFLAGS; CARGO=\"$PWD/cargo\" PIP_NO_INDEX=1 venv/bin/pip -q {arguments}"));
}

fn assert_works_alone(place: &Outside) {
    let script = "import parlor; print(parlor.__version__, parlor.Pattern('R-pentomino')[1103].population)";
    let printed =
        place.sh(&format!("env -i venv/bin/python -c \"{script}\"; ls venv/lib/*/*/parlor/py.typed"));
    assert!(printed.starts_with(concat!(env!("CARGO_PKG_VERSION"), " 116\n")), "{printed}");
    assert!(place.sh("env -i venv/bin/game_of_life r-pentomino -g 1103 --info").contains("population: 116"));
}

#[test]
#[ignore = "needs git and Python"]
fn pip_installs_a_wheel_that_outlives_its_checkout_and_uninstalls_it() {
    let place = with_a_fresh_environment("wheel");
    place.sh("git clone -q \"file://$ROOT\" clone");
    pip(&place, "wheel ./clone");
    assert_eq!(place.sh("git -C clone status --porcelain; rm -rf clone"), "");
    pip(&place, "install parlor-*-py3-none-linux_*.whl");
    assert_works_alone(&place);
    pip(&place, "uninstall -y parlor");
    assert_eq!(place.sh("find venv ! -type d -path '*parlor*'"), "");
}

#[test]
#[ignore = "needs git and Python"]
fn pip_installs_from_a_git_url_with_or_without_the_folder() {
    let place = with_a_fresh_environment("git-url");
    for folder in ["", "#subdirectory=python"] {
        pip(&place, &format!("install \"git+file://$ROOT{folder}\""));
        assert_works_alone(&place);
        pip(&place, "uninstall -y parlor");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_sdist_makes_the_same_sdist_and_installs_in_place() {
    let place = with_a_fresh_environment("sdist");
    let sdist = |source: &str, folder: &str| {
        let script = "import backend, sys; backend.build_sdist(sys.argv[1])";
        place.sh(&format!(
            "mkdir {folder}; PYTHONPATH=\"{source}/python\" python3 -B -c '{script}' {folder} >&2
            cd {folder}; tar xzf *.tar.gz; mv parlor-*/ source; find source | sort"
        ))
    };
    let first = sdist("$ROOT", "first");
    assert!(first.contains("source/PKG-INFO") && first.contains("source/src/ffi/lib.rs"));
    assert_eq!(sdist("first/source", "second"), first);

    pip(&place, "install -e second/source");
    place.sh("echo 'edited = 7' >>second/source/python/parlor/__init__.py");
    assert_eq!(place.sh("venv/bin/python -c 'import parlor; print(parlor.edited)'"), "7\n");
}
