//! Misuse of the safe functions is a panic or an error, and the state works afterwards.

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use bevy_ecs::prelude::World;
use framelab_sim::{Profile, Settings, new_app};

use super::{Error, MAX_BYTES, Native, Stack, Value, enter};
use crate::script::Script;
use crate::{Options, Source};

type Outcome = Result<(), Error>;

fn new_script() -> Rc<Script> {
    let mut app = new_app(Settings::new(Profile::unpriced()));
    let script = Script::new(app.world_mut(), Source::blank("test"), Options::default());
    run(&script, |stack| stack.open_libraries()).unwrap();
    script
}

fn run<T>(script: &Script, work: impl FnOnce(Stack) -> Result<T, Error>) -> Result<T, String> {
    enter(script, &mut World::new(), work)
}

/// Runs `code` with `function` as its argument, and leaves its result on the stack.
fn run_with(stack: Stack, function: impl Native, code: &str) -> Outcome {
    assert!(stack.compile(code, c"@test"));
    stack.push_native(function);
    stack.call(1, 1)
}

#[track_caller]
fn assert_panics(message: &str, misuse: impl FnOnce(Stack) -> Outcome) {
    let script = new_script();
    let panic = catch_unwind(AssertUnwindSafe(|| run(&script, misuse))).expect_err(message);
    let said = panic.downcast_ref::<&str>().unwrap();
    assert!(said.contains(message), "{said}");

    script.vm.renew();
    let sum = run(&script, |stack| {
        run_with(stack, panics, "collectgarbage() return 1 + 1")?;
        stack.with_world(|_| stack.get(-1)).map_err(Error::from)
    });
    assert_eq!(sum, Ok(Value::Number(2.0)));
}

fn panics(stack: Stack) -> Result<c_int, Error> {
    Ok(stack.with_world(|_| panic!("on purpose"))?)
}

#[test]
fn no_push_goes_past_the_stack() {
    let pushes: [fn(Stack); 6] = [
        |stack| stack.push_number(1.0),
        |stack| stack.push_handle(1),
        |stack| stack.push_copy(-1),
        |stack| stack.push_globals(),
        |stack| stack.push_native(panics),
        |stack| _ = stack.push_text("text"),
    ];
    for push in pushes {
        assert_panics("no room", |stack| {
            (0..stack.room()).for_each(|_| push(stack));
            assert!(stack.height() >= 20);
            push(stack);
            Ok(())
        });
    }
    assert_panics("no room", |stack| {
        stack.push_nil();
        stack.call(0, 30)
    });
}

#[test]
fn text_that_is_lent_out_cannot_leave_the_stack() {
    let removals: [fn(Stack); 6] = [
        |stack| stack.pop(1),
        |stack| stack.remove(1),
        |stack| stack.get_field(1),
        |stack| _ = stack.register(10),
        |stack| _ = stack.set_element(1, 1),
        |stack| _ = stack.call(1, 0),
    ];
    for remove in removals {
        assert_panics("lent out", |stack| {
            stack.push_table()?;
            stack.push_text("text")?;
            let text = stack.text(-1);
            remove(stack);
            stack.collect_all();
            assert_eq!(text, Some(&b"text"[..]));
            Ok(())
        });
    }
}

#[test]
fn wrong_indices_and_types_are_refused() {
    let misuses: [(&str, fn(Stack)); 9] = [
        ("missing", |stack| stack.pop(2)),
        ("missing", |stack| stack.pop(-1)),
        ("missing", |stack| _ = stack.call(1, 0)),
        ("that many", |stack| _ = stack.call(-1, 0)),
        ("no value at that index", |stack| _ = stack.length_of(2)),
        ("not a table", |stack| stack.get_field(1)),
        ("not a table", |stack| stack.set_metatable(1)),
        ("not a table", |stack| _ = stack.set_element(mlua_sys::LUA_REGISTRYINDEX, 2)),
        ("Lua's own", |stack| _ = stack.register(mlua_sys::LUA_RIDX_GLOBALS)),
    ];
    for (message, misuse) in misuses {
        assert_panics(message, |stack| {
            stack.push_integer(1);
            misuse(stack);
            Ok(())
        });
    }
    let indices = [0, 1, -1, 1000, c_int::MAX, c_int::MIN];
    assert_eq!(
        run(&new_script(), |stack| Ok(indices.map(|it| stack.get(it)))),
        Ok([Value::Nil; 6])
    );
}

#[test]
fn results_and_errors_must_be_on_the_stack() {
    fn claims_results(_: Stack) -> Result<c_int, Error> {
        Ok(3)
    }
    assert_panics("results are not on", |stack| run_with(stack, claims_results, "(...)()"));
    assert_panics("error is not on", |_| Err(Error::OnTop));
}

#[test]
fn an_outer_call_cannot_use_the_stack_of_an_inner_one() {
    assert_panics("not the innermost", |outer| Ok(run(outer.script, |_| outer.push_table())?));
}

#[test]
fn a_panic_passes_through_pcall_coroutines_and_finalizers() {
    for code in [
        "while true do pcall(...) end",
        "coroutine.resume(coroutine.create(...))",
        "setmetatable({}, { __gc = ... }); collectgarbage()",
    ] {
        fn always_panics(stack: Stack) -> Result<c_int, Error> {
            _ = panics(stack);
            panic!("on purpose")
        }
        assert_panics("on purpose", |stack| run_with(stack, always_panics, code));
    }
}

#[test]
fn a_lua_error_skips_no_destructor() {
    let failures: [(&str, fn(Stack) -> Outcome); 5] = [
        ("test:1: no", |stack| run_with(stack, panics, "error('no')")),
        ("stack overflow", |stack| {
            run_with(stack, panics, "local function f() return 1 + f() end f()")
        }),
        ("MB of memory", |stack| stack.push_text(vec![0; MAX_BYTES as usize])),
        ("index is nil", |stack| {
            stack.push_table()?;
            (0..2).for_each(|_| stack.push_nil());
            stack.set_field(1)
        }),
        ("invalid key", |stack| {
            stack.push_table()?;
            stack.push_bool(true);
            stack.next_entry(1).map(drop)
        }),
    ];
    let (script, owned) = (new_script(), Rc::new(()));
    for (message, fail) in failures {
        let error = run(&script, |stack| {
            let _held = owned.clone();
            fail(stack)
        });
        assert!(error.as_ref().is_err_and(|error| error.contains(message)), "{error:?}");
        assert_eq!(Rc::strong_count(&owned), 1);
    }
}

#[test]
fn a_script_may_move_and_its_finalizers_cannot_reach_it_as_it_is_dropped() {
    thread_local!(static CALLS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    fn counts(stack: Stack) -> Result<c_int, Error> {
        assert_eq!(stack.script.name, "test");
        CALLS.set(CALLS.get() + 1);
        Ok(0)
    }
    let moved = Box::new(Rc::into_inner(new_script()).unwrap());
    let code = "kept = setmetatable({}, { __gc = ... }); (...)()";
    run(&moved, |stack| run_with(stack, counts, code)).unwrap();
    drop(moved);
    assert_eq!(CALLS.get(), 1);
}

#[test]
fn no_binary_chunk_loads_even_before_the_prelude_has_run() {
    let code = "local chunk = string.dump(function() end)
        assert(not load(chunk, 'chunk', 'b'))
        assert(not load(chunk:gmatch('.+'), 'chunk', 'b'))";
    assert_eq!(run(&new_script(), |stack| run_with(stack, panics, code)), Ok(()));
}

/// Lua's checks abort, so this runs itself in another process.
#[cfg(debug_assertions)]
#[test]
fn lua_checks_the_use_of_its_api() {
    const IS_CHILD: &str = "FRAMELAB_TEST_MISUSES_LUA";
    if std::env::var_os(IS_CHILD).is_some() {
        // SAFETY: this index is past the call's room. Without the check, Lua just finds no value.
        _ = run(&new_script(), |stack| Ok(unsafe { mlua_sys::lua_type(stack.state, 30) }));
        return;
    }
    // A core dump would land in the child's folder.
    let folder = tempfile::tempdir().unwrap();
    let child = std::process::Command::new(std::env::current_exe().unwrap())
        .arg("lua_checks_the_use_of_its_api")
        .env(IS_CHILD, "1")
        .current_dir(&folder)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&child.stderr);
    assert!(!child.status.success() && said.contains("unacceptable index"), "{said}");
}
