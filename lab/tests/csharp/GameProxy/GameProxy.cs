// Our own stand-ins for the game's classes and the loader, in the shape that the real loader gives them.

namespace dc.en
{
    public class Mob
    {
        public int life { get; set; }
        public void heal(int amount) => life += amount;
    }

    public static class Hook_Mob
    {
        public delegate bool orig_canUpdate(Mob self);
        public delegate bool hook_canUpdate(orig_canUpdate orig, Mob self);
        public static event hook_canUpdate canUpdate { add { } remove { } }
        public delegate void orig_onDamage(Mob self, int amount);
        public delegate void hook_onDamage(orig_onDamage orig, Mob self, int amount);
        public static event hook_onDamage onDamage { add { } remove { } }
        public delegate void orig_preUpdate(Mob self);
        public delegate void hook_preUpdate(orig_preUpdate orig, Mob self);
        public static event hook_preUpdate preUpdate { add { } remove { } }
        public delegate void orig_postUpdate(Mob self);
        public delegate void hook_postUpdate(orig_postUpdate orig, Mob self);
        public static event hook_postUpdate postUpdate { add { } remove { } }
        public delegate void orig_fixedUpdate(Mob self);
        public delegate void hook_fixedUpdate(orig_fixedUpdate orig, Mob self);
        public static event hook_fixedUpdate fixedUpdate { add { } remove { } }
        public delegate void orig_onDie(Mob self);
        public delegate void hook_onDie(orig_onDie orig, Mob self);
        public static event hook_onDie onDie { add { } remove { } }
        public delegate void orig_onTouch(Mob self);
        public delegate void hook_onTouch(orig_onTouch orig, Mob self);
        public static event hook_onTouch onTouch { add { } remove { } }
        public delegate void orig_init(Mob self);
        public delegate void hook_init(orig_init orig, Mob self);
        public static event hook_init init { add { } remove { } }
        public delegate void orig_lock(Mob self);
        public delegate void hook_lock(orig_lock orig, Mob self);
        public static event hook_lock @lock { add { } remove { } }
    }

    public static class Hook__Mob
    {
        public delegate void orig___constructor__(Mob self, int life);
        public delegate void hook___constructor__(orig___constructor__ orig, Mob self, int life);
        public static event hook___constructor__ __constructor__ { add { } remove { } }
    }

    public static class Hook_Hero
    {
        public delegate void orig_preUpdate(Mob self);
        public delegate void hook_preUpdate(orig_preUpdate orig, Mob self);
        public static event hook_preUpdate preUpdate { add { } remove { } }
        public delegate void orig_postUpdate(Mob self);
        public delegate void hook_postUpdate(orig_postUpdate orig, Mob self);
        public static event hook_postUpdate postUpdate { add { } remove { } }
        public delegate void orig_onDie(Mob self);
        public delegate void hook_onDie(orig_onDie orig, Mob self);
        public static event hook_onDie onDie { add { } remove { } }
        public delegate void orig_onDamage(Mob self);
        public delegate void hook_onDamage(orig_onDamage orig, Mob self);
        public static event hook_onDamage onDamage { add { } remove { } }
        public delegate void orig_wakeup(Mob self);
        public delegate void hook_wakeup(orig_wakeup orig, Mob self);
        public static event hook_wakeup wakeup { add { } remove { } }
        public delegate void orig_init(Mob self);
        public delegate void hook_init(orig_init orig, Mob self);
        public static event hook_init init { add { } remove { } }
        public delegate void orig_kill(Mob self);
        public delegate void hook_kill(orig_kill orig, Mob self);
        public static event hook_kill kill { add { } remove { } }
        public delegate void orig_heal(Mob self);
        public delegate void hook_heal(orig_heal orig, Mob self);
        public static event hook_heal heal { add { } remove { } }
        public delegate void orig_curse(Mob self);
        public delegate void hook_curse(orig_curse orig, Mob self);
        public static event hook_curse curse { add { } remove { } }
    }

    public static class Hook_Door
    {
        public delegate void orig_open(Mob self);
        public delegate void hook_open(orig_open orig, Mob self);
        public static event hook_open open { add { } remove { } }
    }
}

namespace dc.ui
{
    public static class Hook_Door
    {
        public delegate void orig_open();
        public delegate void hook_open(orig_open orig);
        public static event hook_open open { add { } remove { } }
    }
}

namespace dc.tool
{
    public static class Hook__Save
    {
        public delegate string orig_fileName(int? slot);
        public delegate string hook_fileName(orig_fileName orig, int? slot);
        public static event hook_fileName fileName { add { } remove { } }
    }

    public class _Key
    {
        public int held { get; set; }
        public Func<int, bool> isDown => key => key == held;
    }

    public static class Key
    {
        public static _Key Class { get; } = new();
    }
}

namespace ModCore.Mods
{
    public abstract class ModBase
    {
        public virtual void Initialize() { }
    }
}

namespace ModCore.Modules
{
    public class HashlinkHooks
    {
        public static HashlinkHooks Instance { get; } = new();
        public object CreateHook(string type, string function, Delegate handler, bool enable = true) => new();
    }

    public static class Strings
    {
        public static object AsHaxeString(this string text) => text;
    }
}

namespace ModCore.Events.Interfaces.Game
{
    public interface IOnFrameUpdate
    {
        void OnFrameUpdate(double dt);
    }

    public interface IOnHeroUpdate
    {
        void OnHeroUpdate(double dt);
    }
}
