/* Every file of Lua includes this, after defining its own name, such as `lvm_c`. It makes Lua count
   its work, stop when told, and run the same way in every process.

   It does so by overriding Lua's private macros, so it fits one release of Lua only. Before changing
   the version of lua-src in Cargo.toml, check each override against the new source. */

#if LUA_VERSION_RELEASE_NUM != 50409
#error "user.h was written for Lua 5.4.9"
#endif

#include <stddef.h>
#include <stdint.h>

/* src/vm/limits.rs has the same struct. */
typedef struct {
    uint64_t instructions;
    /* The watchdog's thread may set this to 0 at any time. */
    volatile uint64_t limit;
    uint64_t visits;
    unsigned char ignores_gc_metamethods;
} FramelabCounts;

/* The counts of the state that is running on this thread. */
extern _Thread_local FramelabCounts *framelab_counts
#if defined(__ELF__)
    __attribute__((tls_model("initial-exec")))
#endif
    ;

#define framelab_is_over_limit() (++framelab_counts->instructions > framelab_counts->limit)
/* Only a script's own `pcall` ever sees this text. */
#define FRAMELAB_STOPPED "stopped"

/* src/vm/memory.rs puts each object's place in the order of creation in front of it. */
#define framelab_serial(block) (((const uint32_t *)(block))[-1])
const void *framelab_identity(lua_State *L, int index);

#define luai_makeseed(L) 7u
#define l_randomizePivot() 0u

#if defined(lvm_c)
/* A debug hook would halve Lua's speed, and is switched off in finalizers. Instead this counts each
   instruction as it is dispatched, which is where the macro's argument is `i`. Past the limit, every
   instruction is an error. */
#include "lopcodes.h"
#undef GET_OPCODE
#define GET_OPCODE(name) framelab_opcode_of_##name
#define framelab_opcode(it) cast(OpCode, ((it) >> POS_OP) & MASK1(SIZE_OP, 0))
#define framelab_opcode_of_inst framelab_opcode(inst)
#define framelab_opcode_of_i                                                                      \
    (l_unlikely(framelab_is_over_limit())                                                         \
         ? (savestate(L, ci), luaG_runerror(L, FRAMELAB_STOPPED), OP_MOVE)                        \
         : framelab_opcode(i))

#elif defined(lstrlib_c)
/* A pattern can backtrack for ever without running an instruction. In this file every `l_unlikely`
   guards an error, and the matcher passes one each time it is entered. Past the limit, a search for
   plain text ends as if it had found the text. */
#undef l_unlikely
#define l_unlikely(condition) ((condition) || framelab_is_over_limit())
#undef memcmp
#define memcmp(a, b, length) (framelab_is_over_limit() ? 0 : memcmp(a, b, length))

#elif defined(ltablib_c)
/* Every loop of the table library reads elements. */
#define lua_geti(L, table, key) \
    (framelab_is_over_limit() ? luaL_error(L, FRAMELAB_STOPPED) : lua_geti(L, table, key))

#elif defined(lgc_c)
#include "lgc.h"
/* The collector uses `iscollectable` on each value that it marks, and `isdeadm` on each object that
   it sweeps. */
#undef iscollectable
#define iscollectable(value) (framelab_counts->visits++, rawtt(value) & BIT_ISCOLLECTABLE)
#undef isdeadm
#define isdeadm(white, marks) (framelab_counts->visits++, (marks) & (white))
/* The collector looks up `__mode` and `__gc`, and nothing else, with this macro. */
#undef gfasttm
#define gfasttm(g, table, event)                                                          \
    (framelab_counts->ignores_gc_metamethods || (table) == NULL || (table)->flags & (1u << (event))    \
         ? NULL                                                                           \
         : luaT_gettm(table, event, (g)->tmname[event]))

#elif defined(ldo_c)
/* What src/vm needs beyond Lua's API. It is here because only Lua's files see its private headers. */
#include "ldo.h"
#include "lgc.h"

/* src/vm/slots.rs relies on these. */
_Static_assert(offsetof(lua_State, top) == 16 && offsetof(lua_State, ci) == 32 &&
                   offsetof(CallInfo, func) == 0 && offsetof(CallInfo, top) == 8 &&
                   offsetof(TValue, tt_) == 8 && offsetof(Table, alimit) == 12 &&
                   sizeof(StackValue) == 16 && sizeof(lua_Number) == 8 && sizeof(lua_Integer) == 8 &&
                   LUA_VNIL == 0 && LUA_VFALSE == 1 && LUA_VTRUE == 17 &&
                   LUA_VLIGHTUSERDATA == 2 && LUA_VNUMINT == 3 && LUA_VNUMFLT == 19,
               "Lua's layout has changed");

/* Runs `work`, and returns the status of its error, which replaces the top `taken` values. Unlike
   `lua_pcall` it adds no call to Lua's stack, keeps the message handler and does not shrink the
   stack, so a mod's counts are the same as with no protection. */
int framelab_protect(lua_State *L, int taken, Pfunc work, void *data) {
    CallInfo *call = L->ci;
    lu_byte allowhook = L->allowhook;
    ptrdiff_t level = savestack(L, L->top.p - taken);
    int status = luaD_rawrunprotected(L, work, data);
    if (l_unlikely(status != LUA_OK)) {
        L->ci = call;
        L->allowhook = allowhook;
        status = luaD_closeprotected(L, level, status);
        luaD_seterrorobj(L, status, restorestack(L, level));
    }
    return status;
}

/* Raises such an error again, without calling the message handler a second time. */
void framelab_throw(lua_State *L, int status) { luaD_throw(L, status); }

int framelab_is_finalizing(lua_State *L) { return G(L)->gcstp & GCSTPGC; }

/* Changes the count of nested C calls, though not to below 0, and returns by how much. */
int framelab_add_c_calls(lua_State *L, int count) {
    count = (int)getCcalls(L) + count < 0 ? 0 : count;
    L->nCcalls += count;
    return count;
}

#elif defined(ltable_c)
/* No address decides the order of `pairs`. Our light userdata are handles, not addresses. */
#include "lobject.h"
static inline unsigned framelab_hash(const GCObject *object) {
    return framelab_serial((const char *)object - (object->tt == LUA_VTHREAD ? LUA_EXTRASPACE : 0));
}
#undef point2uint
#define point2uint(key)                                                    \
    _Generic((key), GCObject *: framelab_hash((const GCObject *)(size_t)(key)), \
             void *: (unsigned)(size_t)(key), default: 0u)

#elif defined(lstring_c)
/* No address decides whether a C string is found in the cache, and so whether it is allocated. */
#include "llimits.h"
#undef point2uint
#define point2uint(text) 0u
#endif

#if defined(lauxlib_c) || defined(lbaselib_c)
/* Lua does not verify a binary chunk, which could do anything. So only text is ever loaded. */
#define lua_load(L, reader, data, name, mode) ((void)(mode), lua_load(L, reader, data, name, "t"))
#endif

#if defined(lauxlib_c) || defined(lstrlib_c)
/* No address is printed by `tostring` or `%p`. */
#define lua_topointer(L, index) framelab_identity(L, index)
#endif
