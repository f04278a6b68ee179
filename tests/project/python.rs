//! Installing the Python package with pip, from the last commit. `make test-python` tests what it does.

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
    assert_eq!(place.sh("find venv -name '*parlor*'"), "");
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
