using System.Numerics;
using dc.en;
using dc.tool;
using ModCore.Events.Interfaces.Game;
using ModCore.Mods;
using ModCore.Modules;

namespace Tricky;

/// <summary>Adds a handler in every way that we know of.</summary>
public class Main : ModBase, IOnFrameUpdate
{
    private static readonly Hook_Hero.hook_onDie InStaticField = HeroDies;
    private readonly List<Mob> held = [];
    private readonly Hook_Mob.hook_fixedUpdate inField;
    private readonly Feature feature = new Loud();
    private readonly Comparison<Mob> byName = (a, b) => string.CompareOrdinal($"{a.life}", "b");
    private object? last;

    public Main() => inField = Step;

    private Hook_Hero.hook_wakeup InProperty { get; } = (orig, self) => orig(self);

    public override void Initialize()
    {
        Hook_Mob.canUpdate += CanUpdate;
        Hook_Mob.onDamage += (orig, self, amount) =>
        {
            last = amount;
            last = $"hit {amount}".AsHaxeString();
            orig(self, amount);
        };
        Hook_Mob.onDamage += static (orig, self, amount) => orig(self, amount * 2);
        Hook_Mob.preUpdate += Quiet;
        Hook_Mob.postUpdate += Outer.Inner<int>.After;
        Hook_Mob.onDie += feature.OnDie;
        Hook_Mob.@lock += Clean;
        Hook__Mob.__constructor__ += (orig, self, life) => orig(self, self.life);
        Hook__Save.fileName += (orig, slot) => orig(slot);
        Hook_Hero.onDie += InStaticField;
        Hook_Hero.wakeup += InProperty;
        dc.ui.Hook_Door.open += orig => orig?.Invoke();
        Shared.Doors.Install();

        var count = 0;
        void Count(Hook_Hero.orig_init orig, Mob self) => Shared.Doors.Log(++count);
        Hook_Hero.init += Count;

        var hooks = HashlinkHooks.Instance;
        hooks.CreateHook("en.hero.Beheaded", "kill", ByName);
        hooks.CreateHook("$Boot", "main", new Action<Action>(orig => orig()));
        HookByName("Zombie", "onDie", ByName);
        HookByName("Archer", "shoot", Dynamic);
        foreach (var name in new[] { "buy", "sell" })
        {
            hooks.CreateHook("en.Merchant", name, ByName);
        }

        hooks.CreateHook(Environment.MachineName, "unknown", ByName);
        Hook_Hero.kill += held.Count > 0 ? KillOne : KillOther;
        Hook_Hero.heal += (Hook_Hero.hook_heal)Delegate.CreateDelegate(typeof(Hook_Hero.hook_heal), this, "Heal");
    }

    public void Toggle(bool isOn)
    {
        Hook_Hero.preUpdate -= Guarded;
        if (isOn)
        {
            Hook_Hero.preUpdate += Guarded;
        }

        if (held.Count > 0)
        {
            Hook_Hero.postUpdate += Sorts;
        }
        else
        {
            Hook_Hero.postUpdate += Disposes;
        }

        foreach (var mob in held)
        {
            Hook_Hero.onDamage += Throws;
        }
    }

    public void Hold() => Hook_Mob.fixedUpdate += inField;

    public void Release() => Hook_Mob.fixedUpdate -= inField;

    public void Refresh()
    {
        Hook_Hero.curse -= Curse;
        Hook_Hero.curse += Curse;
    }

    void IOnFrameUpdate.OnFrameUpdate(double dt)
    {
        if (Key.Class.isDown(Key.Class.held))
        {
            foreach (var mob in Weak())
            {
                mob.heal(1);
            }
        }
    }

    private static void HookByName(string type, string function, Action<Delegate, object> handler) =>
        HashlinkHooks.Instance.CreateHook("en.mob." + type, function, handler);

    private static void ByName(Delegate orig, object self) => orig.DynamicInvoke(self);

    private static void Dynamic(Delegate orig, object self) => ((dynamic)self).life = 1;

    private static void Quiet(Hook_Mob.orig_preUpdate orig, Mob self) => orig.Invoke(self);

    private static void HeroDies(Hook_Hero.orig_onDie orig, Mob self) => self.life = 1;

    private static void KillOne(Hook_Hero.orig_kill orig, Mob self) => self.life = 1;

    private static void KillOther(Hook_Hero.orig_kill orig, Mob self) => self.life = 2;

    private static void Curse(Hook_Hero.orig_curse orig, Mob self) => self.life = 3;

    /// <summary>Structs, a cached lambda, a list's own enumerator and a failure's text make no garbage in a usual call.</summary>
    private void Clean(Hook_Mob.orig_lock orig, Mob self)
    {
        try
        {
            self.life = (int)Vector2.Distance(new Vector2(1, 2), new Vector2(held.FindIndex(it => it.life > 0), new Pair(1, 2).A));
            foreach (var mob in held)
            {
                orig(mob);
            }
        }
        catch (InvalidOperationException failure)
        {
            last = $"failed: {failure} after {last}";
        }
    }

    private static void Guarded(Hook_Hero.orig_preUpdate orig, Mob self)
    {
        try
        {
            orig(self);
        }
        catch (InvalidOperationException)
        {
        }
    }

    private static void Throws(Hook_Hero.orig_onDamage orig, Mob self) =>
        self.life = self.life > 0 ? 1 : throw new InvalidOperationException($"{self.life} life");

    private static void Disposes(Hook_Hero.orig_postUpdate orig, Mob self)
    {
        using var scope = default(Scope);
    }

    private void Sorts(Hook_Hero.orig_postUpdate orig, Mob self) => held.Sort(byName);

    private bool CanUpdate(Hook_Mob.orig_canUpdate orig, Mob self) => !IsHeld(self) && orig(self);

    private bool IsHeld(Mob mob) => held.Any(it => it.life == mob.life);

    private void Step(Hook_Mob.orig_fixedUpdate orig, Mob self) => held.Add(self);

    private IEnumerable<Mob> Weak()
    {
        last = new Mob();
        yield return held[0];
    }

    private readonly record struct Pair(int A, int B);

    private readonly struct Scope : IDisposable
    {
        public void Dispose() => Shared.Doors.Log(1);
    }
}

public static class Outer
{
    public static class Inner<T>
    {
        public static object? Kept;

        public static void After(Hook_Mob.orig_postUpdate orig, Mob self) => Keep<List<T>>([]);

        private static void Keep<TKept>(TKept kept) => Kept = kept;
    }
}

public abstract class Feature : IOnHeroUpdate
{
    public abstract void OnDie(Hook_Mob.orig_onDie orig, Mob self);

    public abstract void OnHeroUpdate(double dt);
}

public sealed class Loud : Feature
{
    private readonly Action speak = () => Console.WriteLine(Environment.TickCount + " ms");

    public Loud() => Hook_Mob.onTouch += (orig, self) => speak();

    public override void OnDie(Hook_Mob.orig_onDie orig, Mob self) => self.life = 0;

    public override void OnHeroUpdate(double dt) => typeof(Loud).GetMethod("Speak")?.Invoke(this, null);
}
