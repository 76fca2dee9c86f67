// A radar of the level's enemies, written with whatever came to hand. Fixed.cs draws the same.
//
//     framelab compare walk --hero none --runtime dotnet --mod Wasteful.cs --try Fixed.cs

namespace Radar;

/// <summary>Pays for a hot hook, and makes garbage with boxes, closures, LINQ and strings.</summary>
public sealed class Wasteful(ModInfo info) : ModBase(info), IOnFrameUpdate
{
    private const double Left = 8, Top = 24, Width = 100, Height = 50, PixelsADot = 40;

    // A unit is a struct, so each one in here is boxed.
    private List<object> seen = [];

    /// <inheritdoc/>
    public override void Initialize()
    {
        // Every unit passes through here, so it is an easy way to meet them all: four times a frame.
        Hook_Entity.canUpdate += (orig, self) =>
        {
            seen.Add(self);
            return orig(self);
        };
    }

    /// <inheritdoc/>
    public void OnFrameUpdate(double dt)
    {
        var units = seen.Cast<Unit>().Distinct().ToList();
        seen = [];
        if (!World.isRunning())
        {
            return;
        }

        Gui.rect(Left, Top, Width, Height, 0x081808, 0.8);
        Gui.rect(Left + (Width / 2) - 1, Top + (Height / 2) - 1, 2, 2, 0xFFF4BE);

        // Each lambda that captures `hero` is a new closure, and each stage a new enumerator.
        var hero = World.hero().position();
        var dots = units
            .Where(unit => unit.isAlive() && unit.kind() == "enemy")
            .Select(unit => unit.position() - hero)
            .Select(away => new { X = (Width / 2) + (away.X / PixelsADot), Y = (Height / 2) + (away.Y / PixelsADot) })
            .Where(dot => dot is { X: >= 1 and < Width - 1, Y: >= 1 and < Height - 1 });
        dots.ToList().ForEach(dot => Gui.rect(Left + dot.X - 1, Top + dot.Y - 1, 2, 2, 0xFF5050));
    }
}
