using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.Loader;
using ModCore.Events.Interfaces.Game;
using ModCore.Mods;

namespace Framelab;

/// <summary>Loading mods, and giving them their events.</summary>
internal static class Mods
{
    private const int MostFramesShown = 8;

    private static readonly Assembly Own = typeof(Mods).Assembly;
    private static readonly List<Mod> All = [];

    /// <summary>Checks and loads an assembly, runs none of its code, and leaves the mod's number as the message.</summary>
    public static void Load(string name, string path, string libraries)
    {
        var types = new ModContext(libraries).LoadFromAssemblyPath(path).GetTypes();
        var classes = Array.FindAll(types, type => !type.IsAbstract && type.IsSubclassOf(typeof(ModBase)));
        if (classes.Length == 0)
        {
            throw new RefusalException("it has no class that derives from ModBase");
        }

        All.Add(new(new(name), Array.ConvertAll(classes, Constructor), []));
        Message.Begin().With(All.Count - 1);
    }

    /// <summary>Leaves whether the mod listens to the frame event as the message.</summary>
    public static void Initialize(long number)
    {
        var mod = All[(int)number];
        foreach (var constructor in mod.Constructors)
        {
            object[] arguments = constructor.GetParameters().Length == 0 ? [] : [mod.Info];
            var made = (ModBase)constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, arguments, null);
            made.Initialize();
            if (made is IOnFrameUpdate listener)
            {
                mod.Listeners.Add(listener);
            }
        }

        Message.Begin().With(mod.Listeners.Count > 0);
    }

    public static void RaiseFrameEvent(long number, double dt)
    {
        foreach (var listener in All[(int)number].Listeners)
        {
            listener.OnFrameUpdate(dt);
        }
    }

    /// <summary>The exception and those inside it, each with the mod's own lines of its stack.</summary>
    public static string Describe(Exception exception)
    {
        if (exception is RefusalException)
        {
            return exception.Message;
        }

        var frames = new StackTrace(exception, fNeedFileInfo: true).GetFrames()
            .Where(frame => frame.GetMethod() is { } method && AssemblyLoadContext.GetLoadContext(method.Module.Assembly) is ModContext);
        var lines = frames.Take(MostFramesShown).Select(frame =>
        {
            var place = frame.GetFileName() is { } file ? $" ({Path.GetFileName(file)}:{frame.GetFileLineNumber()})" : "";
            return $"\n  at {frame.GetMethod()?.DeclaringType?.Name}.{frame.GetMethod()?.Name}{place}";
        });
        var inner = exception.InnerException is { } cause ? $"\nbecause of {Describe(cause)}" : "";
        return $"{exception.GetType().Name}: {exception.Message.TrimEnd()}{string.Concat(lines)}{inner}";
    }

    private static ConstructorInfo Constructor(Type type)
    {
        const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        return type.GetConstructor(Any, [typeof(ModInfo)]) ?? type.GetConstructor(Any, [])
            ?? throw new RefusalException($"the class {type.Name} needs a constructor that takes a ModInfo, or nothing");
    }

    private sealed record Mod(ModInfo Info, ConstructorInfo[] Constructors, List<IOnFrameUpdate> Listeners);

    /// <summary>Each load has a context of its own, so that no static field lasts from one run into the next.</summary>
    private sealed class ModContext(string libraries) : AssemblyLoadContext
    {
        protected override Assembly? Load(AssemblyName assemblyName)
        {
            var beside = Path.Combine(libraries, $"{assemblyName.Name}.dll");
            return assemblyName.Name == Own.GetName().Name ? Own
                : libraries.Length > 0 && File.Exists(beside) ? LoadFromAssemblyPath(beside) : null;
        }
    }

    private sealed class RefusalException(string message) : Exception(message);
}
