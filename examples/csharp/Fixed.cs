// The radar of Wasteful.cs.

namespace Radar;

/// <summary>Has no hook and makes no garbage: it asks for the enemies once a frame, in a list that it keeps.</summary>
public sealed class Fixed(ModInfo info) : ModBase(info), IOnFrameUpdate
{
    private const double Left = 8, Top = 24, Width = 100, Height = 50, PixelsADot = 40;

    private readonly List<Unit> enemies = [];

    /// <inheritdoc/>
    public void OnFrameUpdate(double dt)
    {
        if (!World.isRunning())
        {
            return;
        }

        Gui.rect(Left, Top, Width, Height, 0x081808, 0.8);
        Gui.rect(Left + (Width / 2) - 1, Top + (Height / 2) - 1, 2, 2, 0xFFF4BE);

        var hero = World.hero().position();
        foreach (var enemy in World.units("enemy", enemies))
        {
            var away = enemy.position() - hero;
            var (x, y) = ((Width / 2) + (away.X / PixelsADot), (Height / 2) + (away.Y / PixelsADot));
            if (x is >= 1 and < Width - 1 && y is >= 1 and < Height - 1)
            {
                Gui.rect(Left + x - 1, Top + y - 1, 2, 2, 0xFF5050);
            }
        }
    }
}
