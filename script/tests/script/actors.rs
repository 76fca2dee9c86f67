use framelab_script::{Bindings, Edit, Options, edit, reload};
use framelab_sim::{Ledger, Notices, StateHash};

use crate::arena::Arena;

const SPAWN: &str = "
    all = all or {}
    function init()
        for index = 1, 7 do
            all[index] = World.spawn('zombie', Unit.position(World.hero()) + Vector3(20 * index, 0))
        end
        for index, unit in ipairs(all) do
            Actor.add(unit, 'mind', { index = index, next = all[index % #all + 1] })
        end
    end";

fn on_threads(threads: usize) -> Options {
    Options { threads: threads.to_string().parse().unwrap(), ..Options::default() }
}

/// Seven actors in a ring, with `methods` in the table `M`.
fn ring(methods: &str, options: Options) -> Arena {
    let mut arena = Arena::hall();
    arena.add_mod(
        &[("my.lua", SPAWN), ("mind.lua", &format!("local M = {{}} {methods}\nreturn M"))],
        options,
    );
    arena
}

/// One field of each actor after a second, which must be the same on any number of threads.
#[track_caller]
fn fields(methods: &str, field: &str) -> String {
    fields_also_under(Options { bindings: Bindings::Boxed, ..on_threads(3) }, methods, field)
}

#[track_caller]
fn fields_also_under(more: Options, methods: &str, field: &str) -> String {
    let [first, others @ ..] = [on_threads(1), on_threads(2), on_threads(4), more].map(|options| {
        let mut arena = ring(methods, options);
        arena.play(1.0);
        assert_eq!(arena.resource::<Notices>().failure(), None);
        let list = format!("local t = {{}} for i, it in ipairs(all) do t[i] = tostring(Actor.get(it, '{field}')) end");
        (arena.lua(&format!("{list} return table.concat(t, ' ')")), arena.resource::<StateHash>().value())
    });
    assert_eq!(others, [first.clone(), first.clone(), first.clone()]);
    first.0.trim_matches('"').to_owned()
}

#[track_caller]
fn failure(methods: &str) -> String {
    let [one, four] = [1, 4].map(|threads| {
        let mut arena = ring(methods, on_threads(threads));
        arena.play(0.2);
        arena.resource::<Notices>().failure().expect(methods).to_string()
    });
    assert_eq!(one, four);
    one
}

fn count(arena: &Arena, meter: &str) -> u64 {
    arena.resource::<Ledger>().meters().find(|it| it.name == meter).unwrap().count
}

#[test]
fn reading_writing_and_calling_another_actor_look_plain() {
    let methods = "
        function M:times(a, list) return self.index * a, list.inner[2] end
        function M:think()
            local product, second = self.next:times(10, { inner = { 1, 'b' } })
            self.next.gift = self.index
            self.seen = self.next.next.index .. '/' .. product .. second .. self.gift
        end";
    assert_eq!(fields(methods, "seen"), "3/20b7 4/30b1 5/40b2 6/50b3 7/60b4 1/70b5 2/10b6");
}

#[test]
fn a_call_is_served_only_when_every_mind_has_run_even_on_one_thread() {
    let methods = "function M:think() self.step = (self.step or 0) + 1; self.lag = self.next.step - self.step end";
    assert_eq!(fields(methods, "lag"), "0 0 0 0 0 0 0");
}

#[test]
fn nothing_shows_which_actors_share_a_state() {
    let methods = "
        local upvalue = 0
        function M:bump(by) upvalue = upvalue * 3 + by; return upvalue end
        function M:think()
            global = (global or 0) + self.next:bump(math.random(9))
            local keys, sum = {}, 0
            for index = 1, 20 do keys[{}], keys[Vector3Box()] = index, -index end
            local weak = {}
            self.cache = self.cache or setmetatable({}, weak)
            weak.__mode, self.cache[#self.cache + 1] = 'v', { ('x'):rep(9000 * self.index) }
            global = global + #self.cache
            for _, index in pairs(keys) do sum = sum * 7 + index end
            self.all = global .. ':' .. sum
            return Vector3(sum % 50 - 25, 0)
        end";
    // Boxed vectors are numbered among the boxes, and so change the order of those as keys.
    let all = fields_also_under(on_threads(3), methods, "all");
    assert_eq!(all.split(' ').collect::<std::collections::BTreeSet<_>>().len(), 7, "{all}");
}

#[test]
fn a_ring_of_calls_finishes_or_is_named() {
    let finite = "
        function M:pass(left) return left == 0 and self.index or self.next:pass(left - 1) end
        function M:think() self.last = self:pass(15) end";
    assert_eq!(fields(finite, "last"), "2 3 4 5 6 7 1");
    let endless = failure(
        "function M:pass() return self.next:pass() + 1 end function M:think() self:pass() end",
    );
    assert!(
        endless.contains("(`mind`): mind.lua:1: this call of actor Unit")
            && endless.contains("in a ring?"),
        "{endless}"
    );
    let polling = failure("function M:think() while not self.next.is_ready do end end");
    assert!(
        polling.contains("actor Unit 2.1 (`mind`) is still waiting after 10000 rounds"),
        "{polling}"
    );
}

#[test]
fn a_fault_names_its_actor_and_its_line() {
    for (code, cause) in [
        ("error('no')", "mind.lua:2: no"),
        (
            "while true do pcall(function() while true do end end) end",
            "mind.lua:2: it ran for over 20 million instructions",
        ),
        ("Unit.heal(self.unit)", "mind.lua:2: Unit.heal: argument 2"),
        ("return World.hero().mood", "mind.lua:2: that unit is not an actor"),
        ("self.next.field = print", "mind.lua:2: a message: it holds a function"),
        ("local t = {} t.t = t self.next.field = t", "mind.lua:2: a message: it is too large"),
        (
            "table.sort({ 1, 2 }, function() return self.next.index end)",
            "mind.lua:2: other actors and the game cannot",
        ),
        ("math.count = 1", "mind.lua:2: a mind cannot change `math`"),
        ("return 5", "`think` must return a Vector3"),
    ] {
        let said = failure(&format!("function M:think()\nif self.index == 3 then {code} end end"));
        assert!(
            said.contains(&format!("failed in a mind: actor Unit 4.1 (`mind`): {cause}")),
            "{said}"
        );
    }
    assert!(failure("function M:think(").contains("mind.lua:2:"));
    assert!(failure("").contains("must return a table with the function `think`"));
}

#[test]
fn a_message_arrives_in_the_next_step_and_suspends_nobody() {
    let methods = "
        function M:hear(step) self.lag = self.step - step end
        function M:think() self.step = (self.step or 0) + 1; Actor.send(self.next, 'hear', self.step - 1) end";
    assert_eq!(fields(methods, "lag"), "1 1 1 1 1 1 1");
    let mut arena = ring(methods, on_threads(2));
    arena.play(1.0);
    assert_eq!(
        [count(&arena, "actor.message") + 7, count(&arena, "actor.suspension")],
        [count(&arena, "actor.think"), 0]
    );
}

#[test]
fn each_question_is_a_suspension_and_only_the_busiest_thread_is_waited_for() {
    let [one, four] = [1, 4].map(|threads| {
        let mut arena = ring("function M:think() Cost.spend(100, 10); local _ = self.next.index + Unit.life(self.unit) end", on_threads(threads));
        arena.play(0.5);
        assert_eq!(count(&arena, "actor.suspension"), 2 * count(&arena, "actor.think"));
        let ledger = arena.resource::<Ledger>();
        let bill = ledger.accounts().iter().find(|it| it.owner.is_some()).unwrap().bill;
        let steps = count(&arena, "actor.think") / 7;
        (bill.time().0 / steps, bill.garbage.0 / steps, count(&arena, "actor.overlapped_us") / steps)
    });
    assert_eq!([one, four], [(700_000, 70, 0), (200_000, 70, 500)]);
}

#[test]
fn think_steers_it_and_a_warm_step_makes_no_garbage() {
    let methods = "local near = {} function M:think() return Vector3(#Actor.near(30, 9, near) + 0 * self.next.position.x + 20, 0) end";
    let mut arena = ring(methods, on_threads(2));
    arena.play(0.3);
    let before = arena.heap().allocated;
    arena.play(0.3);
    assert_eq!(arena.heap().allocated, before);
    assert_eq!(arena.lua("Unit.velocity(all[7]).x"), "21.0");
}

#[test]
fn a_reload_gives_new_methods_to_old_actors_and_the_dead_are_forgotten() {
    let mut arena =
        ring("function M:think() self.count = (self.count or 0) + 1 end", on_threads(2));
    arena.play(0.5);
    let (count, rewrite) =
        (arena.lua("Actor.get(all[2], 'count')"), |arena: &mut Arena, text: &str| {
            let change =
                Edit { name: None, file: Some("mind.lua".to_owned()), text: text.to_owned() };
            edit(arena.app.world_mut(), &change).and_then(|()| reload(arena.app.world_mut(), "my"))
        });
    assert!(rewrite(&mut arena, "return {").unwrap_err().starts_with("mind.lua:1:"));
    rewrite(&mut arena, "return { think = function(self) self.kept = self.count end }").unwrap();
    arena.play(0.1);
    rewrite(&mut arena, "return {}").unwrap();
    arena.lua("World.destroy(all[1]) Actor.remove(all[3])");
    arena.play(0.2);
    assert_eq!(arena.lua("Actor.get(all[2], 'kept')"), count);
    let notices = arena.resource::<Notices>();
    assert!(
        notices.failure().is_none()
            && notices.warnings().last().unwrap().contains("keep the old `mind`")
    );
    assert_eq!(
        arena.lua("Actor.is_actor(all[1]), Actor.is_actor(all[2]), Actor.is_actor(all[3])"),
        "false\ttrue\tfalse"
    );
}

#[test]
fn another_actors_error_is_its_callers_to_catch() {
    let broken = "function M:snap() error('no') end";
    let catching = "function M:think() self.is_ok = pcall(function() self.next:snap() end) end";
    assert_eq!(fields(&format!("{broken} {catching}"), "is_ok"), ["false"; 7].join(" "));
    let said = failure(&format!("{broken}\nfunction M:think() self.next:snap() end"));
    assert!(
        said.contains("Unit 2.1 (`mind`): mind.lua:2: in actor Unit 3.1 (`mind`): mind.lua:1: no"),
        "{said}"
    );
}

#[test]
fn a_units_methods_work_in_a_mind_and_so_do_the_vectors_that_it_is_born_with() {
    assert_eq!(
        fields("function M:think() self.it = self.next:kind() .. World.hero():kind() end", "it"),
        ["enemyhero"; 7].join(" ")
    );
    let mut arena = ring(
        "function M:init() self.x = self.home and self.home.x end function M:think() end",
        on_threads(2),
    );
    arena.lua("Actor.add(all[1], 'mind', { home = Vector3(4, 5) })");
    arena.play(0.2);
    assert_eq!(arena.lua("Actor.get(all[1], 'x')"), "4.0");
}
