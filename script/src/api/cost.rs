use framelab_sim::{Bytes, Nanos};

use crate::binding::bindings;

bindings! {
    /// Standing in for work that your real mod does and this one does not.
    mod Cost;

    /// Bills so many microseconds, and bytes on the managed heap, to whatever is running. The time is
    /// modelled: on the wall clock it is shown apart, and nothing waits.
    fn spend(stack, microseconds: f32, bytes: Option<f32>) {
        let bytes = bytes.unwrap_or(0.0);
        if microseconds < 0.0 || bytes < 0.0 {
            return Err("a cost cannot be negative".into());
        }
        let time = Nanos((f64::from(microseconds) * 1e3).round() as u64);
        let (garbage, script) = (Bytes(bytes.round() as u64), stack.script);
        match &mut *script.turn.borrow_mut() {
            Some(turn) => {
                script.bill.allow_spending(time, garbage)?;
                turn.spent = (turn.spent.0 + time, turn.spent.1 + garbage);
            }
            None => stack.with_world(|world| script.bill.spend(&mut world.resource_mut(), time, garbage))??,
        }
    }
}
