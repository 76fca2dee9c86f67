//! The module's functions. A worker writes a request at `request(length)`, calls `serve`, and reads
//! `reply_length` bytes at the address that it returns.

use std::cell::RefCell;

use crate::Server;

thread_local! {
    static SERVER: RefCell<Server> = RefCell::default();
    /// A request, and then its reply.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn request(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|it| {
        it.resize(length, 0);
        it.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn serve() -> *const u8 {
    MESSAGE.with_borrow_mut(|it| {
        *it = SERVER.with_borrow_mut(|server| server.serve(it));
        it.as_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn reply_length() -> usize {
    MESSAGE.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn picture() -> *const u8 {
    SERVER.with_borrow(|it| it.picture().as_ptr())
}
