using System;
using System.Collections.Generic;

namespace Framelab;

/// <summary>The handlers that mods in C# have added to hook points.</summary>
internal static class Handlers
{
    private static readonly Dictionary<long, Handler> ById = [];
    private static long lastId;

    /// <summary>Adds a handler. <paramref name="run"/> reads its arguments from a message, calls it, and leaves its results.</summary>
    public static void Add(string point, Delegate? handler, Action<Delegate, Message> run)
    {
        if (handler is not null)
        {
            Message.Begin().With(++lastId).With(point).Send(Callback.AddHandler);
            ById[lastId] = new(point, handler, run);
        }
    }

    /// <summary>As with any event, it removes the last handler that is equal to this one, if any is.</summary>
    public static void Remove(string point, Delegate? handler)
    {
        var message = Message.Begin();
        long last = 0;
        foreach (var (id, added) in ById)
        {
            last = added.Point == point && added.Delegate.Equals(handler) ? Math.Max(last, id) : last;
        }

        if (ById.Remove(last))
        {
            message.With(last).Send(Callback.RemoveHandler);
        }
    }

    /// <summary>The message is the handler's id, and then the call's arguments.</summary>
    public static void Run(Message call)
    {
        var handler = ById[call.Integer(0)];
        handler.Run(handler.Delegate, call);
    }

    private readonly record struct Handler(string Point, Delegate Delegate, Action<Delegate, Message> Run);
}
