//! Each neighbourhood and each kind of markings, against figures from bgolly 5.1b1. The naive stepper shares the rules'
//! definitions with the engines, so this is what holds those.

use parlor_pattern::rule::ParsedRule;

use super::*;

/// Half of its cells are dead. Super's live ones have a colour for each patch, and Investigator has few fixtures.
fn soup_for(states: u32) -> Bytemap {
    let mut word = 1u32;
    let cells = (0..400).map(|at| {
        word = word.wrapping_mul(1_103_515_245).wrapping_add(12345);
        let (x, y, dice) = (at % 20, at / 20, word >> 16);
        let state = match [0, 0, 0, 0, 1, 1, dice / 8 % states, dice / 8 % states][dice as usize % 8] {
            1 if states == 26 => 1 + 2 * ((x / 5 + y / 5 * 4) % 13),
            state if states == 21 && !(dice / 8 / states).is_multiple_of(4) => state.min(1),
            state => state,
        };
        (i64::from(x) - 10, i64::from(y) - 10, state as u8)
    });
    Bytemap::from_cells(cells.collect()).unwrap()
}

/// Of the cells in reading order, from the corner of their bounding box.
fn checksum(cells: &Bytemap) -> u32 {
    let corner = cells.bounds().unwrap();
    let terms =
        cells.cells().map(|(x, y, state)| (x - corner.x) * 1000 + (y - corner.y) * 30 + i64::from(state));
    terms.fold(0, |sum, term| sum.wrapping_mul(31).wrapping_add(term as u32))
}

#[test]
fn soups_come_to_what_they_do_in_golly_5() {
    for (text, count, sum) in [
        ("R2,C3,S5-9,B4-7", 586, 0x063b_ef46),
        ("R3,C2,S5-9,B4-7,NN", 480, 0x88b6_9fec),
        ("R3,C2,S9-16,B8-12,NC", 406, 0xf0ca_46b4),
        ("R3,C2,S7-12,B6-9,N2", 350, 0x5041_cc94),
        ("R3,C2,S5-9,B5-8,NB", 414, 0x155f_6e42),
        ("R3,C2,S5-9,B5-8,ND", 510, 0xe694_3928),
        ("R3,C2,S2-5,B3-4,N+", 277, 0x968e_660d),
        ("R3,C2,S2-5,B3-4,NX", 494, 0x16d0_a5c0),
        ("R3,C2,S5-9,B5-8,N*", 440, 0x3e84_5ac6),
        ("R3,C2,S5-9,B5-8,N#", 358, 0x174c_0bf8),
        ("R3,C2,S9-16,B8-12,NH", 474, 0x6a1b_1586),
        ("R3,C2,S3-7,B4-6,NA", 377, 0x217a_dcf1),
        ("R3,C2,S2-4,B2-3,N3", 594, 0xdc42_9616),
        ("R2,C2,S9-16,B8-12,NL", 481, 0xe398_691d),
        ("R2,C2,S9-16,B8-12,NL:T21,20", 84, 0x9f07_8ade),
        ("R2,C2,S21-35,B20-30,NG", 111, 0xe525_7b85),
        ("R2,C3,M1,S21..35,B20..30,NG", 152, 0xd465_a021),
        ("R2,C2,S2-5,B3-5,N@b5b293L", 546, 0xc552_c26a),
        ("R1,C2,S3-9,B4-8,NW64952169aL", 249, 0x5018_4a49),
        ("R1,C3,M1,S9..30,B12..25,NW341144221,031", 438, 0x75f8_07dc),
        ("R2,C2,S2-11,B0-3", 235, 0x11ff_f04d),
        ("R2,C2,S17-24,B0-14,22-24", 268, 0x93db_9564),
        ("R1,C2,S3-9,B0-4,NW121232121", 27, 0xbb71_bbc9),
        ("LifeHistory", 337, 0x32b5_5127),
        ("B2/S34HSuper", 283, 0x3abb_7365),
        ("LifeSuper", 273, 0x0bda_5f31),
        ("B13/S012VInvestigator", 476, 0x39a0_70b2),
        ("LifeInvestigator", 142, 0x97e7_395e),
        ("B0123478/S01234678History", 337, 0x32b5_5127),
        ("MAPEjRWeJq83vASNFZ4mrze8AHistory", 434, 0x8955_dc9e),
    ] {
        let ParsedRule { rule, board } = Rule::parse(text).unwrap();
        let cells = Cells::FlatStates(soup_for(rule.states() as u32));
        let pattern = Pattern::new(cells, rule, board.unwrap_or(Board::Plane));
        let mut universe = Universe::new(pattern, settings(EngineChoice::Tiles)).unwrap();
        step(&mut universe, 5u8);
        let later = states_of(&universe);
        assert_eq!((later.population(), checksum(&later)), (count, sum), "{text}");
    }
}
