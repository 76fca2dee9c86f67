using System;
using System.Collections.Generic;

namespace Framelab;

/// <summary>What a loader does in each crossing. src/loader.rs sends these.</summary>
[Flags]
internal enum Habits
{
    None = 0,
    BoxesArguments = 1,
    RebuildsChain = 2,
    MakesFinalizer = 4,
    SuppressesFinalizer = 8,
}

/// <summary>
/// Our re-creation of the real loader's work in one crossing: it boxes the arguments, builds a chain with a link
/// for each handler, and calls through that chain. The handlers may be in any language, so each link holds
/// a stand-in that passes the call on, and at the chain's end framelab runs the handlers themselves.
/// </summary>
internal static class Loader
{
    /// <summary>A crossing's message is the habits, the handlers, the bytes for each, and then the arguments.</summary>
    private const int FirstArgument = 3;

    private static readonly Dictionary<(int Arguments, int Handlers), Delegate> CachedChains = [];

    public static void Cross(Message crossing)
    {
        var (habits, handlers) = ((Habits)crossing.Integer(0), (int)crossing.Integer(1));
        var signature = Signature.With(crossing.Length - FirstArgument);
        var (a, b, c) = (crossing.Integer(FirstArgument), crossing.Integer(FirstArgument + 1), crossing.Integer(FirstArgument + 2));

        var rebuilds = habits.HasFlag(Habits.RebuildsChain);
        var chain = rebuilds ? signature.Original : CachedChain(signature, handlers);
        for (var handler = 0; handler < handlers; handler++)
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            chain = Link(signature, chain, habits);
            Pad(crossing.Integer(2) - (GC.GetAllocatedBytesForCurrentThread() - before));
        }

        if (habits.HasFlag(Habits.BoxesArguments))
        {
            _ = chain.DynamicInvoke(signature.Arguments switch
            {
                0 => [],
                1 => [a],
                2 => [a, b],
                _ => [a, b, c],
            });
        }
        else
        {
            Signature.Call(chain, a, b, c);
        }
    }

    /// <summary>What the loader does for one handler in each crossing. Gives the chain's new start.</summary>
    private static Delegate Link(Signature signature, Delegate chain, Habits habits)
    {
        var start = habits.HasFlag(Habits.RebuildsChain) ? signature.PutHandlerBefore(chain) : chain;
        if (habits.HasFlag(Habits.MakesFinalizer))
        {
            var callback = new FinalizedCallback(start);
            if (habits.HasFlag(Habits.SuppressesFinalizer))
            {
                callback.Dispose();
            }

            Heap.Sink = callback;
        }
        else if (habits.HasFlag(Habits.RebuildsChain))
        {
            Heap.Sink = new NativeCallback(start);
        }

        return start;
    }

    private static Delegate CachedChain(Signature signature, int handlers)
    {
        if (!CachedChains.TryGetValue((signature.Arguments, handlers), out var chain))
        {
            chain = handlers == 0 ? signature.Original : signature.PutHandlerBefore(CachedChain(signature, handlers - 1));
            CachedChains[(signature.Arguments, handlers)] = chain;
        }

        return chain;
    }

    /// <summary>The real loader allocates more than this one, in ways that were not published.</summary>
    private static unsafe void Pad(long bytes)
    {
        if (bytes > 0)
        {
            Heap.Allocate(bytes, mostInAnObject: 1024);
            Host.Mailbox->Counters.Padding += bytes;
        }
    }

    /// <summary>The object through which native code would call a link.</summary>
    private class NativeCallback(Delegate target)
    {
        public Delegate? Target { get; protected set; } = target;
    }

    /// <summary>Until its finalizer has run, it keeps its link alive, and with that every older link.</summary>
    private sealed class FinalizedCallback(Delegate target) : NativeCallback(target), IDisposable
    {
        ~FinalizedCallback() => Target = null;

        public void Dispose() => GC.SuppressFinalize(this);
    }
}
