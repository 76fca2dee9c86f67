using System;
using System.IO;
using System.Text;

namespace Framelab;

/// <summary>The console of mods. framelab prints its lines on standard error, with the mod's name.</summary>
internal sealed class ModOutput : TextWriter
{
    public override Encoding Encoding => Encoding.Unicode;

    public override void Write(char value) => Write([value]);

    public override void Write(char[] buffer, int index, int count) => Write(buffer.AsSpan(index, count));

    public override void Write(string? value) => Write(value.AsSpan());

    public override void Write(ReadOnlySpan<char> buffer)
    {
        if (Host.IsGameThread)
        {
            Message.Begin().With(buffer).Send(Callback.Print);
        }
        else
        {
            using var error = Console.OpenStandardError();
            error.Write(Encoding.UTF8.GetBytes(buffer.ToArray()));
        }
    }
}
