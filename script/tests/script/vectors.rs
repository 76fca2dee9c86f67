use framelab_script::{Bindings, Options};

use crate::{with_mod, with_options};

const ARITHMETIC: &str = "
    local kept = Vector3Box(Vector3(1, 2, 3))
    function update()
        local b, sum = kept:unbox()
        for _ = 1, 1000 do sum = 2 * b + Vector3(1, 0, 0) end
        kept:store(sum / 2)
    end";

fn boxed() -> Options {
    Options { bindings: Bindings::Boxed, ..Options::default() }
}

#[test]
fn a_thousand_sums_a_frame_make_no_garbage_unless_they_are_boxed() {
    let [light, boxed] = [Options::default(), boxed()].map(|options| {
        let mut arena = with_options(ARITHMETIC, options);
        arena.frames(100);
        arena.heap().allocated.0 / 100
    });
    assert!(light == 0 && boxed > 150_000, "{light} and {boxed}");
}

#[test]
fn vectors_compute_the_same_with_either_bindings() {
    for options in [Options::default(), boxed()] {
        let mut arena = with_options("a, b = Vector3(3, 4), Vector3(1, 2, 2)", options);
        for (code, expected) in [
            ("a + b, a - b, -b", "Vector3(4, 6, 2)\tVector3(2, 2, -2)\tVector3(-1, -2, -2)"),
            (
                "2 * b, b * 0.5, b / 4",
                "Vector3(2, 4, 4)\tVector3(0.5, 1, 1)\tVector3(0.25, 0.5, 0.5)",
            ),
            (
                "a:length(), b:length_squared(), a:dot(b), a.x, a.y, a.z",
                "5.0\t9.0\t11.0\t3.0\t4.0\t0.0",
            ),
            ("a:cross(b), a:lerp(b, 0.5)", "Vector3(8, -6, 2)\tVector3(2, 3, 1)"),
            (
                "Vector3.zero():normalize(), Vector3(0, 7):normalize()",
                "Vector3(0, 0, 0)\tVector3(0, 1, 0)",
            ),
            ("a:equal(Vector3(3, 4)), a == Vector3(3, 4), a == a", "true\tfalse\ttrue"),
            ("a.z = 9; return a:to_elements()", "3.0\t4.0\t9.0"),
            ("World.hero() == World.hero(), Vector3Box(a)", "true\tVector3Box(3, 4, 9)"),
        ] {
            assert_eq!(arena.lua(code), expected, "{code}");
        }
    }
}

#[test]
fn a_rewind_makes_room_and_leaves_older_vectors_alone() {
    let mut arena = with_mod("");
    let code = "local old, mark = Vector3(7, 0), Script.temp_count()
        for i = 1, 100000 do local _ = old * i; Script.set_temp_count(mark) end
        return old.x, Script.temp_count()";
    assert_eq!(arena.lua(code), "7.0\t1");
}

#[test]
fn a_pass_through_handler_and_a_search_into_a_table_make_no_garbage() {
    let mut arena = with_mod(
        "Hook.add('Entity.canUpdate', function(orig, unit) return orig(unit) end)
        local found = {}
        function update()
            for _, unit in ipairs(World.units_near(Unit.position(World.hero()), 500, 'enemy', found)) do
                Gui.text(unit:position().x, 10, (unit:life()))
            end
        end",
    );
    (12..20).for_each(|column| _ = arena.enemy("archer", column, 7));
    arena.frames(200);
    assert_eq!(arena.heap().last.allocated.0, 0);
    assert!(arena.heap().allocated.0 < 300);
}
