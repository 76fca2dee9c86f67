// The way out of managed code that will never return.
//
// .NET cannot stop an endless loop, and it ends the process on a stack overflow. To finish the frame
// and save the run, framelab then gives the runtime up for lost: it jumps over the managed frames on
// the stack, and never enters the runtime again. Rust's frames between them return as usual, since each
// jump goes only to the nearest `framelab_enter`. This is C because Rust has no `sigsetjmp`.

// A fortified jump refuses to leave the separate stack on which .NET reports an overflow.
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE

#include <stdint.h>
#include <stdlib.h>

// As `Loss` in src/clr/guard.rs.
enum { NOT_LOST, STACK_OVERFLOW, ABORTED, EXITED };

typedef int (*Function)(int);

static Function answer_callback;

#ifdef _WIN32

// Windows has no guard, so a mod that overflows or never returns takes the process with it.
static volatile int loss;

void framelab_guard(Function callback, size_t stack_left) { answer_callback = callback; }
int framelab_loss(void) { return loss; }
void framelab_lose(int cause) { loss = loss ? loss : cause; }
void framelab_report_exit(void) { _Exit(3); }
void framelab_interrupt(void) { _Exit(3); }
int framelab_enter(Function serve, int request) { return serve(request); }
int framelab_call_back(int callback) { return answer_callback(callback); }

#else

#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

// What one Lua state may need, and some more. Rust must never be the one to overflow.
#define STACK_FOR_RUST (768 << 10)
// How far the game's thread may be above the frame that started the runtime.
#define STACK_ABOVE (1 << 20)
// .NET turns a null reference into an exception on this stack, and Rust's own is too small for that.
#define SIGNAL_STACK (256 << 10)
// After so many interrupts that all found it in the C library, the thread is waiting there.
#define MOST_TRIES 100

static atomic_int loss;
static pthread_t game_thread;
static uintptr_t stack_bottom, stack_top;
static sigset_t usual_signals;
// Where to jump to. It is set only while the game's thread is in managed code.
static sigjmp_buf *volatile way_out;

int framelab_loss(void) { return loss; }

// Only the first cause is kept.
void framelab_lose(int cause) {
    int none = NOT_LOST;
    atomic_compare_exchange_strong(&loss, &none, cause);
}

void framelab_report_exit(void) { framelab_lose(EXITED); }

static int has_stack(uintptr_t bytes) {
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    return stack_bottom + bytes < here && here < stack_top;
}

static void on_abort(int number) {
    if (!pthread_equal(pthread_self(), game_thread)) {
        framelab_lose(ABORTED);
        for (;;) pause();
    }
    if (way_out) {
        framelab_lose(has_stack(0) ? ABORTED : STACK_OVERFLOW);
        siglongjmp(*way_out, 1);
    }
    // It is framelab's own abort.
    signal(number, SIG_DFL);
}

// The thread may hold one of the C library's locks, such as malloc's, which Rust would then wait for.
static int is_in_c_library(const ucontext_t *context) {
#if defined(__GLIBC__) && (defined(__x86_64__) || defined(__aarch64__))
#ifdef __x86_64__
    void *address = (void *)context->uc_mcontext.gregs[REG_RIP];
#else
    void *address = (void *)context->uc_mcontext.pc;
#endif
    Dl_info here, library;
    return dladdr(address, &here) && dladdr((void *)malloc, &library) && here.dli_fbase == library.dli_fbase;
#else
    (void)context;
    return 0;
#endif
}

static void on_interrupt(int number, siginfo_t *info, void *context) {
    static int tries;
    (void)number, (void)info;
    if (loss && way_out && pthread_equal(pthread_self(), game_thread)
        && (!is_in_c_library(context) || ++tries > MOST_TRIES)) {
        siglongjmp(*way_out, 1);
    }
}

// Asks the game's thread to leave managed code, once the runtime is lost. It may take several calls.
void framelab_interrupt(void) {
    if (way_out) pthread_kill(game_thread, SIGUSR2);
}

// Call it on the game's thread before the runtime starts, since .NET passes an abort on to the handler that it found.
void framelab_guard(Function callback, size_t stack_left) {
    static char signal_stack[SIGNAL_STACK];
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    answer_callback = callback;
    game_thread = pthread_self();
    stack_bottom = here - stack_left;
    stack_top = here + STACK_ABOVE;
    pthread_sigmask(SIG_SETMASK, NULL, &usual_signals);
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, NULL);
    sigaction(SIGUSR2, &(struct sigaction){.sa_sigaction = on_interrupt, .sa_flags = SA_SIGINFO | SA_RESTART}, NULL);
}

// Calls into managed code. The result means nothing if the runtime is then lost.
int framelab_enter(Function serve, int request) {
    sigjmp_buf here;
    if (!has_stack(STACK_FOR_RUST)) framelab_lose(STACK_OVERFLOW);
    if (loss) return 0;
    if (sigsetjmp(here, 0)) {
        way_out = NULL;
        pthread_sigmask(SIG_SETMASK, &usual_signals, NULL);
        return 0;
    }
    way_out = &here;
    int status = serve(request);
    way_out = NULL;
    return status;
}

// What managed code calls to reach Rust.
int framelab_call_back(int callback) {
    sigjmp_buf *out = way_out;
    way_out = NULL;
    if (!has_stack(STACK_FOR_RUST)) framelab_lose(STACK_OVERFLOW);
    int status = loss ? 0 : answer_callback(callback);
    if (loss) siglongjmp(*out, 1);
    way_out = out;
    return status;
}

#endif

// Ends the process with none of the runtime's clean-up, which could wait for a lost thread.
void framelab_exit(int code) { _Exit(code); }
