// The memory that this assembly shares with framelab. src/clr/mailbox.rs has the same layout.

using System.Runtime.InteropServices;

namespace Framelab;

/// <summary>What framelab asks of this assembly.</summary>
internal enum Request
{
    Nothing,
    Cross,
    Allocate,
    Collect,
    KeepAlive,
    ForgetSetUp,
    LoadMod,
    InitializeMod,
    RaiseFrameEvent,
    RunHandler,
}

/// <summary>What this assembly asks of framelab, while it serves a request.</summary>
internal enum Callback
{
    RunHandlers,
    CallApi,
    CallOriginal,
    AddHandler,
    RemoveHandler,
    Print,
}

internal enum Kind
{
    Nil,
    Bool,
    Integer,
    Number,
    Text,
    Vector,
    Object,
}

/// <summary>One value of a message. A text's bits are the address of its UTF-16.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly record struct Slot(Kind Kind, int Length, long Bits);

/// <summary>The runtime's own counts, since it started. Times are in nanoseconds.</summary>
[StructLayout(LayoutKind.Sequential)]
internal struct Counters
{
    public long Allocated;
    public long Padding;
    public long Compiling;
    public long Paused;

    /// <summary>Each count includes the collections of older generations.</summary>
    public long Gen0, Gen1, Gen2;

    /// <summary>Of the last gen0 or gen1 collection.</summary>
    public long Survivors, Finalizers;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Mailbox
{
    /// <summary>The last message, from either side. It lasts until the next.</summary>
    public Slot* Message;
    public long Length;
    public Counters Counters;

    /// <summary>Gives 0, or else leaves an error's text as the message.</summary>
    public delegate* unmanaged<Callback, int> CallBack;

    /// <summary>Tells framelab that a mod is ending the process.</summary>
    public delegate* unmanaged<void> ReportExit;
}
