using System;

namespace Framelab;

/// <summary>Real objects for the bytes that the model only counts.</summary>
internal static class Heap
{
    /// <summary>An array's header, which makes an empty one the smallest object.</summary>
    private const int Header = 24;
    private const int Alignment = 8;
    private const int LiveSize = 1024;

    private static long owed;
    private static byte[][] live = [];

    /// <summary>A store that the JIT compiler cannot remove, and with it the allocation.</summary>
    public static object? Sink { get; set; }

    /// <summary>Makes garbage. What is too little for an object is carried over to the next call.</summary>
    public static void Allocate(long bytes, int mostInAnObject = 128)
    {
        for (owed += bytes; owed >= Header;)
        {
            var size = Math.Min(owed, mostInAnObject) / Alignment * Alignment;
            Sink = new byte[size - Header];
            owed -= size;
        }
    }

    public static void KeepAlive(long bytes)
    {
        live = new byte[bytes / LiveSize][];
        foreach (ref var block in live.AsSpan())
        {
            block = new byte[LiveSize - Header];
        }
    }

    /// <summary>The second collection frees what finalizers held, and leaves all that lives in gen2.</summary>
    public static void ForgetSetUp()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
    }
}
