use crate::binding::bindings;

bindings! {
    /// The temporary vectors of this frame.
    mod Script;

    /// How many temporary vectors are in use.
    fn temp_count(stack) -> i64 {
        stack.script.temporaries.borrow().count() as i64
    }

    /// Rewinds to a count that `temp_count` returned in this frame. Every vector made since is then stale.
    fn set_temp_count(stack, count: u32) {
        let mut temporaries = stack.script.temporaries.borrow_mut();
        if count as usize > temporaries.count() {
            return Err(format!("it can only rewind, and {} are in use, not {count}", temporaries.count()).into());
        }
        temporaries.rewind(count as usize)
    }
}
