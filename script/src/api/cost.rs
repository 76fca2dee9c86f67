use framelab_sim::{Bytes, Nanos};

use crate::binding::bindings;

bindings! {
    /// Declares the cost of work that your real mod does and this script does not.
    mod Cost;

    /// Bills `microseconds` of time, and `bytes` of garbage on the managed heap, to the running handler or
    /// callback. The time is modelled: nothing really waits, and on the wall clock it is shown separately.
    fn spend(stack, microseconds: f32, bytes: Option<f32>) {
        let bytes = bytes.unwrap_or(0.0);
        if microseconds < 0.0 || bytes < 0.0 {
            return Err("a cost cannot be negative".into());
        }
        let time = Nanos((f64::from(microseconds) * 1e3).round() as u64);
        let (garbage, script) = (Bytes(bytes.round() as u64), stack.script);
        match &mut *script.context.borrow_mut() {
            Some(context) => {
                script.bill.allow_spending(time, garbage)?;
                context.spent = (context.spent.0 + time, context.spent.1 + garbage);
            }
            None => stack.with_world(|world| script.bill.spend(&mut world.resource_mut(), time, garbage))??,
        }
    }
}
