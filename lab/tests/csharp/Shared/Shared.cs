using dc.en;

namespace Shared;

/// <summary>A library of the mod's own, with a hook and with garbage.</summary>
public static class Doors
{
    public static object? Last;

    public static void Install() => Hook_Door.open += (orig, self) => Log(self.life);

    public static void Log(int number) => Last = new int[number];
}
