/* Every file of Lua includes this, and each defines its own name first. It makes Lua count its
   work, stop when told, and run the same way in every process. */

#include <stddef.h>
#include <stdint.h>

/* src/vm/limits.rs has the same struct. */
typedef struct {
    uint64_t instructions;
    volatile uint64_t limit;
    uint64_t visits;
    unsigned char is_unseen;
} FramelabCounts;

/* Those of the state that is running on this thread. */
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
/* A hook would halve Lua's speed, and is switched off in finalizers. This counts each instruction
   as it is dispatched, where the macro's argument is `i`, and past the limit each is an error. */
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
/* A pattern can backtrack for ever with no instruction. Here each `l_unlikely` guards an error, and
   one is on the matcher's way in. A search for plain text ends as if it had found it. */
#undef l_unlikely
#define l_unlikely(condition) ((condition) || framelab_is_over_limit())
#undef memcmp
#define memcmp(a, b, length) (framelab_is_over_limit() ? 0 : memcmp(a, b, length))

#elif defined(ltablib_c)
/* Every loop of the table library reads elements. */
#define lua_geti(L, table, key) \
    (framelab_is_over_limit() ? luaL_error(L, FRAMELAB_STOPPED) : lua_geti(L, table, key))

#elif defined(lgc_c)
/* The collector asks the first of each value that it marks, and the second of each object that it
   sweeps. */
#include "lgc.h"
/* src/vm/slots.rs reads the stack by these. */
_Static_assert(offsetof(lua_State, top) == 16 && offsetof(lua_State, ci) == 32 &&
                   offsetof(CallInfo, func) == 0 && offsetof(TValue, tt_) == 8 &&
                   sizeof(StackValue) == 16 && sizeof(lua_Number) == 8 && sizeof(lua_Integer) == 8 &&
                   LUA_VLIGHTUSERDATA == 2 && LUA_VNUMINT == 3 && LUA_VNUMFLT == 19,
               "Lua's layout has changed");
#undef iscollectable
#define iscollectable(value) (framelab_counts->visits++, rawtt(value) & BIT_ISCOLLECTABLE)
#undef isdeadm
#define isdeadm(white, marks) (framelab_counts->visits++, (marks) & (white))
/* It looks up only `__mode` and `__gc` by this. */
#undef gfasttm
#define gfasttm(g, table, event)                                                          \
    (framelab_counts->is_unseen || (table) == NULL || (table)->flags & (1u << (event))    \
         ? NULL                                                                           \
         : luaT_gettm(table, event, (g)->tmname[event]))

#elif defined(ltable_c)
/* No address decides the order of `pairs`. Light userdata are handles, and no addresses. */
#include "lobject.h"
static inline unsigned framelab_hash(const GCObject *object) {
    return framelab_serial((const char *)object - (object->tt == LUA_VTHREAD ? LUA_EXTRASPACE : 0));
}
#undef point2uint
#define point2uint(key)                                                    \
    _Generic((key), GCObject *: framelab_hash((const GCObject *)(size_t)(key)), \
             void *: (unsigned)(size_t)(key), default: 0u)

#elif defined(lstring_c)
/* Nor whether a C string is found in the cache, and so whether it is allocated. */
#include "llimits.h"
#undef point2uint
#define point2uint(text) 0u
#endif

#if defined(lauxlib_c) || defined(lstrlib_c)
/* Nor what `tostring` and `%p` print. */
#define lua_topointer(L, index) framelab_identity(L, index)
#endif
