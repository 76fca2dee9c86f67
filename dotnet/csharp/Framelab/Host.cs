using System;
using System.IO;
using System.Runtime;
using System.Runtime.InteropServices;
using System.Threading;

namespace Framelab;

/// <summary>The border with framelab: every way in, and every way out.</summary>
internal static unsafe class Host
{
    [ThreadStatic]
    private static bool isGameThread;

    public static Mailbox* Mailbox { get; private set; }

    public static bool IsGameThread => isGameThread;

    [UnmanagedCallersOnly]
    public static void Start(Mailbox* mailbox)
    {
        Mailbox = mailbox;
        isGameThread = true;

        // Standard output is for framelab's results, and standard input is not the mod's to read.
        var output = new ModOutput();
        Console.SetOut(output);
        Console.SetError(output);
        Console.SetIn(TextReader.Null);

        AppDomain.CurrentDomain.ProcessExit += (_, _) =>
        {
            Mailbox->ReportExit();
            Thread.Sleep(Timeout.Infinite);
        };
    }

    /// <summary>Gives 0, or else leaves an exception's text as the message.</summary>
    [UnmanagedCallersOnly]
    public static int Serve(Request request)
    {
        var status = 0;
        try
        {
            Dispatch(request);
        }
        // An exception that crossed the border would end the process.
#pragma warning disable CA1031
        catch (Exception exception)
#pragma warning restore CA1031
        {
            var text = Mods.Describe(exception);
            Message.Begin().With(text);
            status = 1;
        }

        ReadCounters();
        return status;
    }

    /// <summary>Sends the message that has been begun, and gives framelab's answer.</summary>
    public static Message Call(Callback callback)
    {
        ReadCounters();
        return Mailbox->CallBack(callback) == 0 ? default : throw new InvalidOperationException(default(Message).Text(0));
    }

    private static void Dispatch(Request request)
    {
        Message message = default;
        switch (request)
        {
            case Request.Cross:
                Loader.Cross(message);
                break;
            case Request.Allocate:
                Heap.Allocate(message.Integer(0));
                break;
            case Request.Collect:
                GC.Collect(1, GCCollectionMode.Optimized, blocking: true);
                break;
            case Request.KeepAlive:
                Heap.KeepAlive(message.Integer(0));
                break;
            case Request.ForgetSetUp:
                Heap.ForgetSetUp();
                break;
            case Request.LoadMod:
                Mods.Load(message.Text(0), message.Text(1), message.Text(2));
                return;
            case Request.InitializeMod:
                Mods.Initialize(message.Integer(0));
                return;
            case Request.RaiseFrameEvent:
                Mods.RaiseFrameEvent(message.Integer(0), message.Number(1));
                break;
            case Request.RunHandler:
                Handlers.Run(message);
                return;
            case Request.Nothing:
            default:
                break;
        }

        Mailbox->Length = 0;
    }

    private static void ReadCounters()
    {
        ref var counters = ref Mailbox->Counters;

        // The details allocate, so they are read only after a collection. That may set off another.
        while (counters.Gen0 != GC.CollectionCount(0))
        {
            (counters.Gen0, counters.Gen1, counters.Gen2) = (GC.CollectionCount(0), GC.CollectionCount(1), GC.CollectionCount(2));
            counters.Paused = GC.GetTotalPauseDuration().Ticks * TimeSpan.NanosecondsPerTick;
            var last = GC.GetGCMemoryInfo(GCKind.Ephemeral);
            (counters.Survivors, counters.Finalizers) = (last.PromotedBytes, last.FinalizationPendingCount);
        }

        counters.Allocated = GC.GetAllocatedBytesForCurrentThread();
        counters.Compiling = JitInfo.GetCompilationTime(currentThread: true).Ticks * TimeSpan.NanosecondsPerTick;
    }
}
