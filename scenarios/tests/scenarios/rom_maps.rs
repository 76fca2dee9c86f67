use crate::load_files;

pub(crate) const MAP: &str = include_str!("../../../kirby/guest/pip.map.ron");

fn refusal_with(from: &str, to: &str) -> String {
    assert!(MAP.contains(from), "{from}");
    let map = MAP.replace(from, to);
    load_files(&[("my.ron", b"(rom_map: \"map.ron\")"), ("map.ron", map.as_bytes())]).unwrap_err()
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_cause() {
    for (from, to, line, cause) in [
        ("0x022002A0", "0x04000000", 6, "0x04000000 is outside main RAM, which is 0x02000000 to"),
        ("0x022002A0", "-1", 6, "is outside main RAM"),
        ("0x022002A4", "0x023FFFFE", 7, "4 bytes at 0x023ffffe are outside"),
        ("0x022002B8", "0x02400000", 8, "is outside main RAM"),
        ("0x022002B8, type: u8", "0x023FFFFF, type: u16", 8, "2 bytes at 0x023fffff"),
        ("per_pixel: 256", "per_pixel: 0", 6, "`per_pixel` must be a number other than 0"),
        ("type: u8", "type: f32", 8, "unknown type"),
        ("[Start]", "[Strat]", 5, "Start"),
        ("frames: 10", "frames: 20000", 5, "take over 36000 frames"),
        ("(0, 6)", "(6, 0)", 11, "the first sprite, and then the last"),
        ("(0, 6)", "(0, 128)", 11, "from 0 to 127"),
        ("version: 1", "version: 2", 3, "needs a newer framelab"),
    ] {
        let refusal = refusal_with(from, to);
        assert!(refusal.starts_with(&format!("map.ron:{line}:")), "{refusal}");
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(refusal_with("feet: (128, 176),", "").contains("say where the hero is on the screen"));
}

#[test]
fn a_map_that_reads_what_the_console_lacks_is_refused() {
    let refusal = refusal_with("0x022002A0", "0x02000000");
    assert!(refusal.starts_with("map.ron: on the console `native`, 4 bytes at"), "{refusal}");
}

#[test]
fn a_saved_scenario_holds_its_map() {
    let files: [(&str, &[u8]); 2] =
        [("my.ron", b"(rom_map: \"maps/pip.ron\")"), ("maps/pip.ron", MAP.as_bytes())];
    let saved = load_files(&files).unwrap().to_one_file();
    assert_eq!(crate::load(&saved).unwrap().rom_map_name().unwrap(), "pip.ron");
}
