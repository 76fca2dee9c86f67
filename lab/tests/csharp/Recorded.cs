namespace Recorded;

/// <summary>A mod for the recorder's tests, with a handler of each kind that it treats differently.</summary>
public sealed class Recorded : ModBase, IOnFrameUpdate
{
    private readonly Sprites sprites = new();
    private object? kept;

    public override void Initialize()
    {
        Hook_Mob.canUpdate += CanUpdate;
        Hook_Entity.takeHit += (orig, self, damage, side) => orig(self, damage + 1, side);
        Hook_Entity.takeHit += (orig, self, damage, side) => orig(self, damage * 2, side);
        Hook_Level.update += Update;
        Hook_Hero.onDie += (orig, self) => orig(self);
        sprites.Install();
        try
        {
            // This fails, so the recorder must not take the handler for one that is on.
            System.IO.File.Delete("no folder/no file");
            Hook_Hero.move += (orig, self, across, along) => orig(self, 1, along);
        }
        catch (System.IO.IOException)
        {
        }

        if (kept is null)
        {
            // A scan cannot tell that this always runs, so the recorder must leave the handler where it is.
            Hook_Hero.updateBodyHeight += (orig, self) =>
            {
                kept = new byte[2_000];
                orig(self);
            };
            Hook_Mob.postUpdate += (orig, self) =>
            {
                kept = new byte[200];
                orig(self);
            };
        }
    }

    public void OnFrameUpdate(double dt)
    {
        // The recorder's line goes here.
        kept = new byte[5_000];
    }

    internal bool CanUpdate(Hook_Mob.orig_canUpdate orig, Mob self)
    {
        kept = self;
        return orig(self);
    }

    internal bool Cheaper(Hook_Mob.orig_canUpdate orig, Mob self) => kept != this && orig(self);

    private void Update(Hook_Level.orig_update orig)
    {
        kept = new byte[1_000];
        orig();
    }

    private sealed class Sprites
    {
        public object? Kept { get; private set; }

        public void Install() => Hook_HSprite.draw += Draw;

        private void Draw(Hook_HSprite.orig_draw orig, HSprite self)
        {
            Kept = new byte[100];
            orig(self);
        }
    }
}
