using System;
using System.Linq;
using System.Reflection.Emit;

namespace Framelab;

/// <summary>
/// The delegates of a hooked function with some number of arguments. The real loader joins delegates of different
/// types with emitted adapters, three for each handler, and making those is most of its toll.
/// </summary>
internal sealed class Signature
{
    private static readonly Signature[] All =
    [
        new((Action)RunHandlers, (Action<Action>)(orig => orig())),
        new((Action<long>)(_ => RunHandlers()), (Action<Action<long>, long>)((orig, a) => orig(a))),
        new((Action<long, long>)((_, _) => RunHandlers()), (Action<Action<long, long>, long, long>)((orig, a, b) => orig(a, b))),
        new(
            (Action<long, long, long>)((_, _, _) => RunHandlers()),
            (Action<Action<long, long, long>, long, long, long>)((orig, a, b, c) => orig(a, b, c))),
    ];

    private readonly Type plainType;
    private readonly Delegate standIn;
    private readonly DynamicMethod passOn;
    private readonly DynamicMethod passOnWithOriginal;

    private Signature(Delegate original, Delegate standIn)
    {
        (Original, plainType, this.standIn) = (original, original.GetType(), standIn);
        Arguments = plainType.GenericTypeArguments.Length;
        passOn = EmitAdapter(plainType);
        passOnWithOriginal = EmitAdapter(standIn.GetType());
    }

    public int Arguments { get; }

    /// <summary>The end of every chain.</summary>
    public Delegate Original { get; }

    public static Signature With(int arguments) => All[arguments];

    /// <summary>Calls a chain with no boxing.</summary>
    public static void Call(Delegate chain, long a, long b, long c)
    {
        (chain as Action)?.Invoke();
        (chain as Action<long>)?.Invoke(a);
        (chain as Action<long, long>)?.Invoke(a, b);
        (chain as Action<long, long, long>)?.Invoke(a, b, c);
    }

    /// <summary>Adapts <paramref name="chain"/> to be a handler's original, binds the two, and adapts that to be called.</summary>
    public Delegate PutHandlerBefore(Delegate chain)
    {
        var original = passOn.CreateDelegate(plainType, new Adapted(chain, null));
        var bound = passOnWithOriginal.CreateDelegate(plainType, new Adapted(standIn, original));
        return passOn.CreateDelegate(plainType, new Adapted(bound, null));
    }

    private static void RunHandlers() => Message.Begin().Send(Callback.RunHandlers);

    /// <summary>A method that calls the target of an <see cref="Adapted"/>, which is of type <paramref name="target"/>.</summary>
    private DynamicMethod EmitAdapter(Type target)
    {
        Type[] parameters = [typeof(Adapted), .. Enumerable.Repeat(typeof(long), Arguments)];
        var adapter = new DynamicMethod("Adapter", null, parameters, typeof(Adapted), skipVisibility: true);
        var code = adapter.GetILGenerator();
        void Load(string property, Type type)
        {
            code.Emit(OpCodes.Ldarg_0);
            code.Emit(OpCodes.Call, typeof(Adapted).GetProperty(property)!.GetMethod!);
            code.Emit(OpCodes.Castclass, type);
        }

        Load(nameof(Adapted.Target), target);
        if (target != plainType)
        {
            Load(nameof(Adapted.Original), plainType);
        }

        for (short argument = 1; argument <= Arguments; argument++)
        {
            code.Emit(OpCodes.Ldarg, argument);
        }

        code.Emit(OpCodes.Callvirt, target.GetMethod(nameof(Action.Invoke))!);
        code.Emit(OpCodes.Ret);
        return adapter;
    }

    private sealed record Adapted(Delegate Target, Delegate? Original);
}
