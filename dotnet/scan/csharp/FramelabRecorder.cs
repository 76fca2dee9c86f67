// framelab's recorder. Add this file to your mod's project, and start the mod's OnFrameUpdate with:
//
//     using var recording = FramelabRecorder.Frame(this, dt);
//
// Any other event can be timed too, by starting its method with such a line:
//
//     using var recording = FramelabRecorder.Event("IOnHeroUpdate");
//
// After WaitSeconds, which is your time to get into a level, it records for twice StageSeconds:
// 1. With no hook of its own: each frame's time, garbage and collections, into frames-N.csv.
// 2. With a handler on each of your hooks: their calls, and your own time and garbage, into hooks-N.csv.
// Then it takes its handlers off. A fault in it only ends the recording. Remove it before you publish the mod.
#nullable enable

global using FramelabRecorder = FramelabRecording.FramelabRecorder;

// With its own namespace and these inside it, no name in the mod or the game can hide one of .NET's.
namespace FramelabRecording;

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

/// <summary>Records what a mod costs in the real game.</summary>
internal static class FramelabRecorder
{
    private const double StageSeconds = 30;

    // <scan>
    private const double WaitSeconds = 1;
    private const string Folder = "";
    private const string Header = "";
    private const string Footer = "";

    private static (string Class, string Name, int Length, string Uses)[] Scanned() => Array.Empty<(string, string, int, string)>();

    private static Row[] Listed() => Array.Empty<Row>();
    // </scan>

    private const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    private const int MostFrames = 200_000;
    private const double SecondsBetweenSaves = 5;

    private static readonly Stack<Action> Undo = new();
    private static readonly Dictionary<string, Row> Rows = new();
    private static Stage stage;
    private static int gameThread;
    private static int number;
    private static long countedFrames;
    private static double seconds;
    private static double savedAt;
    private static double ticksOfReading;
    private static Reading lastFrame;
    private static Reading lastSwitch;
    private static List<Reading> frames = new();

    /// <summary>The row whose code is running, or null for the game's.</summary>
    private static Row? running;

    private enum Stage
    {
        Waiting,
        Timing,
        Counting,
        Done,
    }

    /// <summary>Marks a frame, and times the rest of the calling method as the frame event.</summary>
    /// <param name="mod">The mod's object, in which its handlers are looked for.</param>
    /// <param name="dt">What OnFrameUpdate was given.</param>
    public static Scope Frame(object? mod, double dt)
    {
        if (stage != Stage.Done)
        {
            Guarded(static it => Advance(it.mod, it.dt), (mod, dt));
        }

        return Event("IOnFrameUpdate");
    }

    /// <summary>Times the rest of the calling method as the event of this interface.</summary>
    public static Scope Event(string name) => stage == Stage.Counting && Rows.TryGetValue(name ?? "", out var row) ? Enter(row) : default;

    private static void Guarded<T>(Action<T> work, T argument)
    {
        try
        {
            work(argument);
        }
#pragma warning disable CA1031 // No fault may reach the game.
        catch (Exception fault)
#pragma warning restore CA1031
        {
            Stop();
            Say($"it has stopped, because of {fault.GetType().Name}: {fault.Message}");
        }
    }

    private static void Advance(object? mod, double dt)
    {
        var now = Reading.Now();
        var wall = lastFrame.Ticks == 0 ? 0 : (double)(now.Ticks - lastFrame.Ticks) / Stopwatch.Frequency;
        lastFrame = now;

        // Rates are by the game's own time, which under framelab is not the wall's.
        seconds += dt is > 0 and < 0.1 ? dt : wall;
        switch (stage)
        {
            case Stage.Waiting when seconds >= WaitSeconds:
                Say($"recording for {2 * StageSeconds} s; keep playing");
                (stage, seconds, frames) = (Stage.Timing, 0, new(MostFrames));
                break;
            case Stage.Timing when seconds < StageSeconds && frames.Count < MostFrames:
                frames.Add(now);
                break;
            case Stage.Timing:
                SaveFrames();
                StartCounting(mod);
                break;
            case Stage.Counting:
                CountFrame();
                break;
            default:
                break;
        }
    }

    private static void StartCounting(object? mod)
    {
        if (!Scanned().All(it => Methods(it.Class, it.Name).Any(method => IsUnchanged(method, it.Length, it.Uses))))
        {
            stage = Stage.Done;
            Say("it counts no calls, as this is not the build that was scanned; for those, scan it again");
            return;
        }

        foreach (var row in Listed())
        {
            Rows[row.Name] = row;
            row.Attach?.Invoke(row, mod);
        }

        // The quickest of several tries is the one that nothing disturbed.
        ticksOfReading = Enumerable.Range(0, 20).Min(_ => TicksOfOneReading());
        (stage, seconds, gameThread) = (Stage.Counting, 0, Environment.CurrentManagedThreadId);
    }

    /// <summary>Whether its code is as long as the scan found it, and names the same hooks and methods in the same places.</summary>
    private static bool IsUnchanged(MethodBase method, int length, string uses)
    {
        var code = method.GetMethodBody()?.GetILAsByteArray();
        return code?.Length == length && uses.Split(' ', StringSplitOptions.RemoveEmptyEntries).Select(it => it.Split(':', 2)).All(use =>
        {
            var token = BitConverter.ToInt32(code, int.Parse(use[0], CultureInfo.InvariantCulture));
            var used = method.Module.ResolveMethod(token, method.DeclaringType?.GetGenericArguments(), method.IsGenericMethod ? method.GetGenericArguments() : null);
            return Unnumbered($"{used?.DeclaringType?.Name}.{used?.Name}") == Unnumbered(use[1]);
        });
    }

    /// <summary>The names that the compiler makes hold the place of a method in its class, which a new method may shift.</summary>
    private static string Unnumbered(string name) => Regex.Replace(name, @"(__|DisplayClass|\|)\d+_", "$1");

    private static double TicksOfOneReading()
    {
        const int Readings = 100;
        var start = Stopwatch.GetTimestamp();
        for (var count = 0; count < Readings; count++)
        {
            lastSwitch = Reading.Brief();
        }

        return (double)(Stopwatch.GetTimestamp() - start) / Readings;
    }

    private static void CountFrame()
    {
        countedFrames++;
        foreach (var row in Rows.Values)
        {
            row.BusyFrames += row.Calls > row.CallsBeforeFrame ? 1 : 0;
            row.CallsBeforeFrame = row.Calls;
        }

        // The table is saved as it grows, so that a game that ends early still leaves one.
        if (seconds >= savedAt + SecondsBetweenSaves || seconds >= StageSeconds)
        {
            var path = Path.Combine(Destination(), $"hooks-{number}.csv");
            File.WriteAllText(path, $"{Header}\n{string.Concat(Rows.Values.Select(it => Line(it) + "\n"))}{Footer}");
            if (savedAt == 0)
            {
                Say($"writing {path}");
            }

            savedAt = seconds;
        }

        if (seconds >= StageSeconds)
        {
            Stop();
            Say("done");
        }
    }

    private static void Stop()
    {
        stage = Stage.Done;
        while (Undo.TryPop(out var undo))
        {
            Guarded(static it => it(), undo);
        }
    }

    private static void Say(string text)
    {
        try
        {
            Console.WriteLine($"framelab's recorder: {text}");
        }
        catch (IOException)
        {
            // A game may have no console.
        }
    }

    private static string Destination() => Directory.Exists(Folder) ? Folder : Directory.GetCurrentDirectory();

    private static void SaveFrames()
    {
        string PathOf(string kind) => Path.Combine(Destination(), $"{kind}-{number}.csv");
        for (number = 1; File.Exists(PathOf("frames")) || File.Exists(PathOf("hooks"));)
        {
            number++;
        }

        var lines = frames.Zip(frames.Skip(1)).Select((it, frame) => FormattableString.Invariant(
            $"{frame},{(it.Second.Ticks - it.First.Ticks) * 1e3 / Stopwatch.Frequency:0.0000},{it.Second.Bytes - it.First.Bytes},{it.Second.Collections - it.First.Collections},{(it.Second.Paused - it.First.Paused).TotalMilliseconds:0.0000}"));
        File.WriteAllLines(PathOf("frames"), lines.Prepend("frame,frame_ms,garbage_bytes,collections,pause_ms"));
        frames = new();
        Say($"wrote {PathOf("frames")}");
    }

    private static string Line(Row row)
    {
        static string Figure(double value) => Math.Max(value, 0).ToString(value < 10 ? "0.####" : "0.#", CultureInfo.InvariantCulture);
        if (row.Calls == 0)
        {
            // With no call seen, three in that time is the most that is likely.
            return row.Attach is null ? row.Guess : $"{row.Name},0..{Figure(3 / seconds)},second,{row.Handlers},,,,recorded: never called";
        }

        var calls = (double)row.Calls / (row.IsTimedAlone ? row.Handlers : 1);
        var isEachFrame = !row.FollowsClock || (row.BusyFrames > 0.9 * countedFrames && countedFrames > 40 * seconds);
        var rate = isEachFrame ? $"{Figure(calls / countedFrames)},frame" : $"{Figure(calls / seconds)},second";
        var us = Math.Max(row.Ticks * 1e6 / Stopwatch.Frequency / calls / row.Handlers, 0.01);
        var bytes = Figure(Math.Min(row.Bytes / calls / row.Handlers, 1e6));
        if (row.IsTimedAlone || row.Attach is null)
        {
            return $"{row.Name},{rate},{row.Handlers},{Figure(us)},{bytes},,recorded";
        }

        // The game's own code makes no managed garbage, but the loader does for the hooks inside it.
        var most = Math.Max(Math.Min(us, row.MostUs / row.Handlers), 0.01);
        bytes = row.HasHooksInside && row.Bytes > 0 ? $"0..{bytes}" : bytes;
        return $"{row.Name},{rate},{row.Handlers},{Figure(most / 10)}..{Figure(most)},{bytes},,recorded together with the game's own code";
    }

    /// <summary>Bills what follows to <paramref name="row"/>, as one more call.</summary>
    private static Scope Enter(Row row)
    {
        if (stage != Stage.Counting || Environment.CurrentManagedThreadId != gameThread)
        {
            return default;
        }

        row.Calls++;
        if (running is not null)
        {
            running.HasHooksInside = true;
        }

        return new(SwitchTo(row));
    }

    /// <summary>Bills what follows to nobody, as it is the original.</summary>
    internal static Scope Leave() => stage == Stage.Counting && Environment.CurrentManagedThreadId == gameThread ? new(SwitchTo(null)) : default;

    /// <summary>Gives the row that was running. A collection's pause is no part of any handler's time.</summary>
    private static Row? SwitchTo(Row? next)
    {
        var (now, before) = (Reading.Brief(), running);
        if (before is not null)
        {
            before.Ticks += now.Ticks - lastSwitch.Ticks - ticksOfReading - ((now.Paused - lastSwitch.Paused).TotalSeconds * Stopwatch.Frequency);
            before.Bytes += now.Bytes - lastSwitch.Bytes;
        }

        (lastSwitch, running) = (now, next);
        return before;
    }

    /// <summary>
    /// How to get onto one hook. The mod's own <paramref name="handlers"/> are swapped for timed ones, which tells
    /// their time from the game's. If one is not found, or none is named, a further handler counts the calls.
    /// </summary>
    internal static Action<Row, object?> Hook<T>(Action<T> add, Action<T> remove, Func<Row, T> counter, Func<Row, T, T>? timed = null, params (string Class, string Name)[] handlers)
        where T : Delegate => (row, mod) =>
    {
        var own = handlers.Select(it => Handler<T>(it.Class, it.Name, mod)).OfType<T>().ToArray();
        row.IsTimedAlone = timed is not null && own.Length == handlers.Length;

        // Each step is undone in turn, so the newest handler goes first and comes back last.
        foreach (var handler in Enumerable.Reverse(own).Where(_ => row.IsTimedAlone))
        {
            remove(handler);
            Undo.Push(() => add(handler));
        }

        foreach (var handler in row.IsTimedAlone ? own.Select(it => timed!(row, it)) : new[] { counter(row) })
        {
            add(handler);
            Undo.Push(() => remove(handler));
        }
    };

    /// <summary>A delegate that equals the one which the mod has added.</summary>
    private static T? Handler<T>(string className, string name, object? mod)
        where T : Delegate
    {
        var fitting = Methods(className, name).OfType<MethodInfo>().Where(it => !it.ContainsGenericParameters).Select(method =>
        {
            var target = method.IsStatic ? null : OnlyObject(method.DeclaringType!, mod);
            return method.IsStatic ? Delegate.CreateDelegate(typeof(T), method, false)
                : target is null ? null : Delegate.CreateDelegate(typeof(T), target, method, false);
        });
        var found = fitting.OfType<T>().ToArray();
        return found.Length == 1 ? found[0] : null;
    }

    private static IEnumerable<MethodBase> Methods(string className, string name)
    {
        var members = typeof(FramelabRecorder).Assembly.GetType(className) ?? AppDomain.CurrentDomain.GetAssemblies().Select(it => it.GetType(className)).FirstOrDefault(it => it is not null);
        return (members?.GetMembers(Declared) ?? Array.Empty<MemberInfo>()).OfType<MethodBase>().Where(it => Unnumbered(it.Name) == Unnumbered(name));
    }

    /// <summary>The one object of a class: in a static field of its own, or within three fields of the mod.</summary>
    private static object? OnlyObject(Type type, object? mod)
    {
        IEnumerable<object> Held(Type owner, object? instance) => owner.GetFields(Declared)
            .Where(field => field.IsStatic == (instance is null) && !field.IsLiteral && !field.FieldType.IsValueType)
            .Select(field => field.GetValue(instance)).OfType<object>().Where(it => it.GetType().Assembly == type.Assembly);
        var near = Held(type, null).Concat(mod is null ? Array.Empty<object>() : Held(mod.GetType(), null).Append(mod)).ToList();
        for (var depth = 0; depth < 3 && !near.Exists(type.IsInstanceOfType); depth++)
        {
            near = near.SelectMany(it => Held(it.GetType(), it)).Distinct(ReferenceEqualityComparer.Instance).OfType<object>().ToList();
        }

        return near.Find(type.IsInstanceOfType);
    }

    /// <summary>Disposing of it bills what follows to whoever was running before.</summary>
    internal readonly struct Scope : IDisposable
    {
        private readonly Row? outer;
        private readonly bool isOpen;

        public Scope(Row? outer) => (this.outer, isOpen) = (outer, true);

        public void Dispose()
        {
            if (isOpen)
            {
                SwitchTo(outer);
            }
        }
    }

    private readonly record struct Reading(long Ticks, long Bytes, TimeSpan Paused, int Collections)
    {
        /// <summary>With the garbage of every thread, all of which brings a collection nearer.</summary>
        public static Reading Now() => new(Stopwatch.GetTimestamp(), GC.GetTotalAllocatedBytes(), GC.GetTotalPauseDuration(), GC.CollectionCount(0));

        public static Reading Brief() => new(Stopwatch.GetTimestamp(), GC.GetAllocatedBytesForCurrentThread(), GC.GetTotalPauseDuration(), 0);
    }

    /// <summary>One hook or event. <c>Guess</c> is its line of the scan's table, which stands if it cannot be recorded.</summary>
    internal sealed record Row(string Name, int Handlers, bool FollowsClock, double MostUs, string Guess, Action<Row, object?>? Attach)
    {
        public long Calls { get; set; }

        public long CallsBeforeFrame { get; set; }

        public long BusyFrames { get; set; }

        public double Ticks { get; set; }

        public long Bytes { get; set; }

        public bool IsTimedAlone { get; set; }

        public bool HasHooksInside { get; set; }
    }
}
