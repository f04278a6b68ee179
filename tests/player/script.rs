//! One game that uses every feature in turn. Under `make memcheck` it must free every byte.

use crate::session::{DOWN, LEFT, RIGHT, Session, UP, player};
use crate::support::{root, scratch};

#[test]
fn a_whole_game_on_the_torus_and_on_the_plane() {
    for (pattern, arguments) in [("gun.txt", "--speed 30"), ("acorn.rle", "--unicode")] {
        let mut command = player(arguments);
        let mut game =
            Session::start(command.arg(root().join("patterns").join(pattern)).current_dir(scratch()), 80, 24);
        game.until("it run", |game| game.generation() > 2).press("aazp").expect("paused");
        game.press("r").expect("gen 0 ").press("   ").expect("gen 3 ").press("b").expect("gen 2 ");
        game.press("g2^12\r")
            .expect("gen 4096 ")
            .press("b")
            .expect("gen 4095 ")
            .press(if pattern == "gun.txt" { "yy" } else { "y" })
            .expect("population");
        game.press(&[UP, DOWN, LEFT, RIGHT, "[[[]f", "t"].concat()).expect("fit").resize(120, 40).press("t");
        game.press("i").expect("kind: ").press("\x1b[6~x?").expect("TIME").press("x").expect("gen 4095 ");
        game.press("ec")
            .expect("gen 0 pop 0 ")
            .press("\tom ")
            .expect("pop 5 ")
            .press("\x1b")
            .expect_no("glider");
        game.click(50, 5)
            .expect("pop 6 ")
            .press("u")
            .expect("pop 5 ")
            .press("q")
            .expect("unsaved")
            .press("n");
        game.press("sgame.mc.gz\r").expect("saved game.mc.gz").press("sgame.mc.gz\r").expect("overwrite");
        game.press("y").expect("saved game.mc.gz").press("sno/such.rle\r").expect("not saved");
        game.press("e%")
            .expect("--seed")
            .press("\x0cp")
            .until("it run", |game| game.generation() > 2)
            .quit("q");
    }
}
