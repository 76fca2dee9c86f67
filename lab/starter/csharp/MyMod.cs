// Shows the damage of each hit, and counts the hits.
//
// A mod in C# is trusted code: it runs inside framelab, and can do all that you can.

namespace Starter;

/// <summary>framelab makes one object of each class that derives from ModBase.</summary>
public sealed class MyMod(ModInfo info) : ModBase(info), IOnFrameUpdate
{
    private int hits;

    /// <summary>Runs once, before the first frame.</summary>
    public override void Initialize()
    {
        // A handler runs in place of one of the game's functions, and calls it as `orig`.
        // `framelab list hooks` lists the functions that can be hooked.
        Hook_Entity.takeHit += (orig, self, damage, side) =>
        {
            // Read the position before the hit, which may kill the victim.
            Vector2? head = self.isAlive() ? self.position() - new Vector2(0, 50) : null;
            var wasHurt = orig(self, damage, side);
            if (wasHurt && head is { } place)
            {
                hits++;

                // This string is real garbage, which .NET will really collect.
                Fx.label(place, $"-{damage:0}", 0xFFD060);
            }

            return wasHurt;
        };
    }

    /// <summary>Runs in every frame. It is not a hook, so it has none of the loader's overhead.</summary>
    public void OnFrameUpdate(double dt)
    {
        Gui.text(8, 30, "Hits");
        Gui.text(38, 30, hits, 0xFFD060);
    }
}
