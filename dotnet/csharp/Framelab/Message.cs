using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Framelab;

// A message is in the mailbox, so this struct is empty. It is there for calls to be chained.
#pragma warning disable CA1822

/// <summary>Writes and reads the mailbox's message. Neither makes garbage, as reading a field of the real game makes none.</summary>
internal readonly unsafe struct Message
{
    private const int MostValues = 8;

    /// <summary>For all the texts of one message. What does not fit is cut off.</summary>
    private const int MostLetters = 16_384;

    /// <summary>The API's texts are a few names. Only errors could fill the pool.</summary>
    private const int MostPooledTexts = 256;

    private static readonly Slot* Slots = (Slot*)NativeMemory.Alloc(MostValues, (nuint)sizeof(Slot));
    private static readonly char* Letters = (char*)NativeMemory.Alloc(MostLetters, sizeof(char));
    private static readonly HashSet<string> Pool = [];
    private static int lettersUsed;

    public int Length => (int)Host.Mailbox->Length;

    public static Message Begin()
    {
        if (!Host.IsGameThread)
        {
            throw new InvalidOperationException("The game can be reached only from its own thread.");
        }

        Host.Mailbox->Message = Slots;
        Host.Mailbox->Length = lettersUsed = 0;
        return default;
    }

    public Message With(bool value) => Add(new(Kind.Bool, 0, value ? 1 : 0));

    public Message With(long? value) => Add(value is { } it ? new(Kind.Integer, 0, it) : default);

    public Message With(double? value) => Add(value is { } it ? new(Kind.Number, 0, BitConverter.DoubleToInt64Bits(it)) : default);

    public Message With(Vector2 value) => Add(new(Kind.Vector, 0, Unsafe.BitCast<Vector2, long>(value)));

    public Message With(string? value) => value is null ? Add(default) : With(value.AsSpan());

    public Message With(ReadOnlySpan<char> value)
    {
        var start = Letters + lettersUsed;
        var length = Math.Min(value.Length, MostLetters - lettersUsed);
        value[..length].CopyTo(new Span<char>(start, length));
        lettersUsed += length;
        return Add(new(Kind.Text, length, (long)start));
    }

    /// <summary>A handle of 0 is that of a struct that was never assigned.</summary>
    public Message WithObject(long handle) => Add(handle == 0 ? default : new(Kind.Object, 0, handle));

    public Message Send(Callback callback) => Host.Call(callback);

    public bool IsNil(int index) => At(index).Kind == Kind.Nil;

    public bool Bool(int index) => At(index).Bits != 0;

    /// <summary>An integer, or an object's handle.</summary>
    public long Integer(int index) => At(index).Bits;

    public double Number(int index) => At(index).Kind == Kind.Number ? BitConverter.Int64BitsToDouble(At(index).Bits) : At(index).Bits;

    public Vector2 Vector(int index) => Unsafe.BitCast<long, Vector2>(At(index).Bits);

    public string Text(int index)
    {
        var letters = new ReadOnlySpan<char>((char*)At(index).Bits, At(index).Length);
        if (!Pool.GetAlternateLookup<ReadOnlySpan<char>>().TryGetValue(letters, out var text))
        {
            text = letters.ToString();
            _ = Pool.Count < MostPooledTexts && Pool.Add(text);
        }

        return text;
    }

    /// <summary>All the values, as units in <paramref name="into"/> or else in a new list.</summary>
    public List<dc.Unit> Units(List<dc.Unit>? into)
    {
        into ??= new(Length);
        into.Clear();
        for (var index = 0; index < Length; index++)
        {
            into.Add(new(Integer(index)));
        }

        return into;
    }

    private static Slot At(int index) => index < Host.Mailbox->Length ? Host.Mailbox->Message[index] : default;

    private static Message Add(Slot slot)
    {
        Slots[Host.Mailbox->Length++] = slot;
        return default;
    }
}
